package ruby_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/rubytest"
	"github.com/purser-iac/purser/internal/ruby/standard"
	"github.com/purser-iac/purser/internal/source"
)

// hostsOf returns the hosts of compiles that can require the given files, by name.
func hostsOf(libraries map[string]string) func() ruby.Host {
	files := fstest.MapFS{"other/kit.rb": {Data: []byte("OTHER = 1")}}
	for name, code := range libraries {
		files["lib/"+name+".rb"] = &fstest.MapFile{Data: []byte(code)}
	}
	store := source.NewStore(files)
	return func() ruby.Host {
		return ruby.Host{Files: store.Reader(), LoadPath: func() []string { return []string{"/lib"} }}
	}
}

func outcomeOf(code string) func(*ruby.Interpreter) string {
	return func(in *ruby.Interpreter) string {
		return fmt.Sprint(rubytest.Result(in, code), in.Host.Files.Touched())
	}
}

// runsOf plays five compiles, and returns how many ran a work.
func runsOf(work func(in *ruby.Interpreter, compile int) ruby.Value) (runs int) {
	var series rubytest.Series
	for compile := range 5 {
		series.Compile(ruby.Host{Now: time.Now}, func(in *ruby.Interpreter) string {
			_, _ = in.Reuse(ruby.Work{Name: "work"}, func() (ruby.Value, error) {
				runs++
				return work(in, compile), nil
			})
			return ""
		})
	}
	return runs
}

func TestWorkIsReusedOnlyIfItWouldGoTheSame(t *testing.T) {
	for code, want := range map[string]int{
		"class Kit; WORDS = %w[a b]; @count = 1; @@all = {}; def one = 1; end": 2,
		"$kit = Set[1]; @top = 'x'; def top = 1; require 'json'":               2,
		"Time.now.to_i":          5,
		"rand(5)":                5,
		"ENV['HOME']":            5,
		"Object.new.object_id":   5,
		"puts 1":                 5,
		"caller":                 5,
		"Thread.current[:a]":     5,
		"$kit = [1].each":        5,
		"$kit = StringIO.new":    5,
		"def -(other) = 1":       5,
		"'a'.encode('UTF-16LE')": 5,
	} {
		runs := runsOf(func(in *ruby.Interpreter, _ int) ruby.Value {
			if result := rubytest.Result(in, code); !strings.HasPrefix(result, "# =>") {
				t.Errorf("%s gives %s", code, result)
			}
			return nil
		})
		if runs != want {
			t.Errorf("%s ran in %d of five compiles, want %d", code, runs, want)
		}
	}
}

func TestWorkHasARecordingForEachAnswer(t *testing.T) {
	var series rubytest.Series
	var answer ruby.Value
	var got []string
	runs := 0
	for _, text := range strings.Fields("a a a b a b b") {
		answer = value.NewString(text)
		got = append(got, series.Compile(ruby.Host{}, func(in *ruby.Interpreter) string {
			result, _ := in.Reuse(ruby.Work{Name: "work"}, func() (ruby.Value, error) {
				runs++
				return in.Copy(in.Given(func() ruby.Value { return answer })), nil
			})
			return result.(*value.String).String()
		}))
	}
	if fmt.Sprint(got) != "[a a a b a b b]" || runs != 3 {
		t.Errorf("got %v in %d runs", got, runs)
	}
}

var keptLibraries = map[string]string{
	"kit": `module Kit
		WORDS = ['a', +'b']; TABLE = {'k' => [1]}; TEXT = +'text'; SET = Set[1]; FROZEN = [+'inner'].freeze
		LAZY = Hash.new { |hash, key| hash[key] = hash.size }
		ONE = Object.new
		@count = 0; @@all = 0
		tally = 0
		COUNTER = -> { tally += 1 }
		MATCHER = ->(text) { text =~ /(.)b/ }; LAST = -> { $1 }
		def self.count = @count += 1
		def self.all = @@all += 1
		def self.memo = @memo ||= []
		class Base; def who = :base; end
		class Part < Base; def who = [:part, super]; end
		module Extra; def who = :extra; INNER = 1; end
	end`,
	"reader":  "READ = [defined?(Kit), defined?(Late), $flag, ''.respond_to?(:shout), defined?(Base64), Object < Comparable]",
	"user":    "require 'kit'; module User; SIZE = Kit::WORDS.size; COUNT = Kit.count; WHO = Kit::Part.new.who; end",
	"patch":   "class String; def shout = upcase + '!'; end; class Late; end",
	"reopen":  "require 'kit'; class Kit::Base; def who = :reopened; end; Kit::Base.include(Kit::Extra)",
	"pusher":  "require 'kit'; Kit::WORDS << 'pushed'",
	"mover":   "$:.unshift('/other') unless $:.include?('/other')",
	"lister":  "require 'kit'; LISTED = [Kit.constants.sort, Kit::Base.instance_methods(false), Kit.instance_variables]",
	"failing": "class Half; end; raise 'no' unless $flag",
	"pair":    "require 'kit'; Pair = Struct.new(:a)",
	"lazy":    "autoload :Kit, 'kit'",
}

// keptSteps only read, or make changes that can be taken back.
var keptSteps = []string{
	"require 'kit'", "require 'reader'; READ", "require 'user'; [User::SIZE, User::COUNT, User::WHO]", "require 'patch'",
	"require 'reopen'", "require 'mover'; $:", "require 'lister'; LISTED", "require 'failing'", "require 'lazy'", "require 'base64'",
	"[Kit::WORDS, Kit::TABLE, Kit::TEXT, Kit::SET, Kit::FROZEN, Kit::LAZY, Kit::TEXT.frozen?, Kit::TEXT.encoding]",
	"[Kit::ONE.instance_variables, Kit::ONE.respond_to?(:hello), Kit::ONE.frozen?, Kit::Part.ancestors.take(4)]",
	"Kit.count", "Kit.all", "Kit.memo << 1", "Kit::Part.new.who", "Kit::Part::INNER", "require 'pair'; Pair.new(1)",
	"'a'.shout", "Late", "Half",
	"OTHER", "Base64.encode64('a')", "$flag = true", "@top = @top.to_i + 1", "def top = 1", "top", "class Late; end", "Comparable",
	"Kit::Part.prepend(Kit::Extra)", "Kit::Part.send(:remove_method, :who)", "Kit::Base.send(:private, :who)",
	"Kit.send(:remove_const, :TEXT)", "Kit.const_set(:Part, 1)", "Kit.private_constant(:WORDS)", "Object.include(Comparable)",
	"class Integer; def +(other) = 7; end", "1 + 1", "$:.clear", "Kit::MATCHER.call('ab')", "Set[1].size",
}

// breachingSteps change what has been kept, or read a match that another compile may have made.
var breachingSteps = []string{
	"require 'pusher'", "Kit::WORDS.last << 'x'", "Kit::TABLE['k'].pop", "Kit::TEXT.freeze", "Kit::TEXT.force_encoding('BINARY')",
	"Kit::SET << 2", "Kit::FROZEN[0].upcase!", "Kit::LAZY[:new]", "Kit::ONE.instance_variable_set(:@a, 1)", "Kit::ONE.freeze",
	"def (Kit::ONE).hello = 1", "Kit::TEXT.extend(Kit::Extra)", "Kit::COUNTER.call", "Kit::LAST.call", "Kit.freeze",
	"Kit::COUNTER.binding.local_variable_set(:tally, 5)", "Kit.remove_instance_variable(:@count)", "Kit::TABLE.default = 1",
	"StringIO.new(Kit::TEXT).write('over')",
}

func randomCompile(random *rand.Rand, steps []string) string {
	var code strings.Builder
	code.WriteString("seen = []\n")
	for range 1 + random.IntN(8) {
		step := steps[random.IntN(len(steps))]
		if random.IntN(5) == 0 {
			step = "require 'kit'"
		}
		fmt.Fprintf(&code, "seen << begin; %s; rescue ScriptError, StandardError => e; e.class; end.inspect\n", step)
	}
	return code.String() + "seen"
}

func TestCompilesInTurnEndAsAlone(t *testing.T) {
	newHost, random := hostsOf(keptLibraries), rand.New(rand.NewPCG(1, 2))
	play := func(steps []string, compiles int) (breaches int) {
		var series rubytest.Series
		for range compiles {
			code := randomCompile(random, steps)
			want := outcomeOf(code)(standard.Runtime().New(newHost()))
			if got := series.Compile(newHost(), outcomeOf(code)); got != want {
				t.Fatalf("%s\ngives %s\nalone %s", code, got, want)
			}
		}
		return series.Breaches
	}
	for range 10 {
		if breaches := play(keptSteps, 200); breaches > 0 {
			t.Errorf("%d compiles started again without need", breaches)
		}
	}
	for _, step := range breachingSteps {
		if play(append(keptSteps[10:14:14], step), 100) == 0 {
			t.Errorf("%s was never a breach", step)
		}
	}
}

// No built-in method may change a kept value unseen, be that its receiver or an argument.
func TestBuiltinMethodsLeaveKeptValuesAlone(t *testing.T) {
	const look = "KEPT.then { |v| [v, v.frozen?, v.class, v.instance_variables, (v.encoding if v.is_a?(String)), " +
		"([v.default, v.compare_by_identity?] if v.is_a?(Hash))] }"
	argumentLists := []string{"", "1", "'a'", "[1]", "{5 => 6}", "1, 1", "'a', 'b'", "'BINARY'", "KEPT", "1, KEPT"}
	for _, kept := range []string{"+' aBc\\n'", "[[3], nil, 1, 1]", "{1 => 2, 3 => nil}", "Set[1, 2]", "Struct.new(:a, :b).new(2)"} {
		newHost := hostsOf(map[string]string{"kept": "KEPT = " + kept})
		want := rubytest.Result(standard.Runtime().New(newHost()), "require 'kept'; "+look)
		listed := rubytest.Result(standard.Runtime().New(newHost()),
			"require 'kept'; [*KEPT.methods, :initialize, :initialize_copy].join(' ')")
		names := strings.Fields(strings.Trim(listed, `#=> "`))
		if len(names) < 50 {
			t.Fatalf("%s has only %s", kept, listed)
		}
		var in *ruby.Interpreter
		for _, name := range names {
			for _, arguments := range argumentLists {
				for _, receiver := range []string{"KEPT", "KEPT.dup"} {
					if in == nil {
						in = keeping(newHost, "require 'kept'")
					}
					code := fmt.Sprintf("require 'kept'; n = 0; %s.send(%q, %s) { break if (n += 1) > 9; 1 }", receiver, name, arguments)
					in.Resume(newHost())
					rubytest.Result(in, code)
					if in.Close(); !in.Rewind() {
						in = nil
						continue
					}
					in.Resume(newHost())
					if got := rubytest.Result(in, "require 'kept'; "+look); got != want || !in.Rewind() {
						t.Errorf("%s\nleaves %s\nwant   %s", code, got, want)
						in = nil
					}
				}
			}
		}
	}
}

// keeping returns an interpreter that has kept the work of some code.
func keeping(newHost func() ruby.Host, code string) *ruby.Interpreter {
	in := standard.Runtime().New(newHost())
	in.KeepWork(func(string) bool { return false })
	for range 2 {
		in.Resume(newHost())
		rubytest.Result(in, code)
		in.Rewind()
	}
	return in
}
