package ruby_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/erb"
	"github.com/purser-iac/purser/internal/ruby/rubytest"
	"github.com/purser-iac/purser/internal/ruby/standard"
	"github.com/purser-iac/purser/internal/ruby/syntax"
	"github.com/purser-iac/purser/internal/source"
)

func TestLanguage(t *testing.T) { rubytest.Run(t, "testdata/*.rb") }

func parse(t testing.TB, code string) *ruby.Program {
	t.Helper()
	program, err := syntax.Parse("a.rb", code)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func start() *ruby.Interpreter { return standard.Runtime().New(ruby.Host{}) }

func expect(t *testing.T, in *ruby.Interpreter, code, want string) {
	t.Helper()
	if got := rubytest.Result(in, code); got != want {
		t.Errorf("%s\nwant %s\ngot  %s", code, want, got)
	}
}

func TestUnsupportedIsNeverRescued(t *testing.T) {
	for code, name := range map[string]string{
		"`ls`":                                  "Kernel#`",
		"system('ls')":                          "Kernel#system",
		"Thread.new {}":                         "Thread.new",
		"require 'open3'; Open3.capture2('ls')": "Open3.capture2",
		"require 'net/http'; Net::HTTP.new('host')": "Net::HTTP",
		"Class.new(Tempfile).new":                   "Tempfile",
		"Tempfile.open('a')":                        "Tempfile.open",
		"ARGF":                                      "ARGF",
		"Module.new { refine(String) {} }":          "Module#refine",
		"1.clone(depth: 1)":                         "the option :depth of clone",
		"2i":                                        "Complex",
	} {
		_, err := start().Run(parse(t, "begin\n"+code+"\nrescue Exception\nensure\nraise 'other'\nend"))
		want := ruby.UnsupportedError{File: "a.rb", Line: 2, Name: name}
		if e, ok := errors.AsType[*ruby.UnsupportedError](err); !ok || *e != want {
			t.Errorf("%s: got %v, want %s unsupported on line 2", code, err, name)
		}
	}
}

func TestPlaceholdersServeInRescue(t *testing.T) {
	code := "require 'open-uri'; begin; raise 'a'; rescue OpenURI::HTTPError; rescue; 1.is_a?(Net::HTTP); end"
	expect(t, start(), code, "# => false")
}

func TestForeignErrorsRunOnlyEnsure(t *testing.T) {
	in, foreign := start(), errors.New("foreign")
	in.Class("Object").Define(ruby.Method{Name: "leave", Run: func(ruby.Call) (ruby.Value, error) { return nil, foreign }})
	_, err := in.Run(parse(t, "$log = []; begin; [1].each { leave }; rescue Exception; $log << 1; ensure; $log << 2; end"))
	if !errors.Is(err, foreign) {
		t.Errorf("got %v, want the foreign error", err)
	}
	expect(t, in, "$log", "# => [2]")
}

func TestCancellationEndsLoops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, code := range []string{"loop {}", "nil while true", "begin; raise; rescue; retry; end", "1.times { redo }"} {
		if _, err := standard.Runtime().New(ruby.Host{Context: ctx}).Run(parse(t, code)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", code, err)
		}
	}
}

func TestCompilesShareNothingThatChanges(t *testing.T) {
	program := parse(t, `fresh = ["a".upcase, defined?(X), $x, "a" =~ /a/]
		class String; def upcase = 1; end; X = $x = 1; fresh << "a".upcase`)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			in := start()
			result, _ := in.Run(program)
			if text, err := in.Inspect(result); text != `["A", nil, nil, 0, 1]` {
				t.Errorf("got %s, %v", text, err)
			}
		})
	}
	group.Wait()
}

func TestLoadingFiles(t *testing.T) {
	files := fstest.MapFS{
		"lib/x/a.rb":   {Data: []byte("$runs = ($runs || 0) + 1\r\nrequire_relative 'b'\r\nreturn\r\nraise")},
		"lib/x/b.rb":   {Data: []byte("require 'x/a'\nB = [__FILE__, __dir__]")},
		"lib/x/c.rb":   {Data: []byte("module M; C = 3; end")},
		"lib/x/bad.rb": {Data: []byte("\n1 +")},
		"more/d.rb":    {Data: []byte("D = 4")},
	}
	in := standard.Runtime().New(ruby.Host{
		Files: source.NewStore(files).Reader(), LoadPath: func() []string { return []string{"/other", "/lib"} },
	})
	expect(t, in, "[require('x/a'), require('x/a.rb'), require('/lib/x/../x/a'), $runs, B]",
		`# => [true, false, false, 1, ["/lib/x/b.rb", "/lib/x"]]`)
	expect(t, in, "load 'x/a.rb'; $runs", "# => 2")
	expect(t, in, "module M; autoload :C, 'x/c'; end; M::C", "# => 3")
	expect(t, in, "require 'd'", "# !> LoadError: cannot load such file -- d")
	expect(t, in, "$:.unshift '/more'; require 'd'; D", "# => 4")
	expect(t, in, "require 'x/bad'", "# !> SyntaxError: /lib/x/bad.rb:2: syntax error, unexpected end-of-input")
}

func TestLibrariesLoadOnDemand(t *testing.T) {
	runtime := ruby.NewRuntime(append(standard.Libraries(),
		ruby.Library{
			Features: []string{"lazy"}, Constants: []string{"Lazy"}, Triggers: []string{"to_lazy"},
			Source: "$loaded = true; class Lazy; end; class Array; def to_lazy = Lazy; end",
		},
		ruby.Library{Features: []string{"hidden"}, NeedsRequire: true, Classes: []ruby.Definition{
			{Name: "Hidden"},
			{Name: "String", Methods: func() []ruby.Method {
				return []ruby.Method{{Name: "hide", Run: func(c ruby.Call) (ruby.Value, error) { return c.Self, nil }}}
			}},
		}},
	)...)
	expect(t, runtime.New(ruby.Host{}), "require 'lazy'; [$loaded, Lazy, $loaded]", "# => [nil, Lazy, true]")
	expect(t, runtime.New(ruby.Host{}), "[].to_lazy", "# => Lazy")
	expect(t, runtime.New(ruby.Host{}), "[defined?(Hidden), ''.respond_to?(:hide), require('hidden'), Hidden, 'a'.hide]",
		`# => [nil, false, true, Hidden, "a"]`)
}

type upperIvars struct{}

func (upperIvars) IvarNames() []string { return []string{"@a"} }

func (upperIvars) Ivar(name string) (ruby.Value, bool) {
	return value.NewString(strings.ToUpper(name)), name == "@a"
}

func TestLazyIvars(t *testing.T) {
	in := start()
	in.SetGlobal("$o", ruby.NewObject(in.Class("Object"), upperIvars{}))
	expect(t, in, "$o.instance_eval { @a << '!'; @c = 1; [@a, defined?(@b), instance_variables] }", `# => ["@A!", nil, [:@a, :@c]]`)
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		start()
	}
}

func BenchmarkNewRuntime(b *testing.B) {
	for b.Loop() {
		ruby.NewRuntime(standard.Libraries()...)
	}
}

func BenchmarkRun(b *testing.B) {
	template := erb.Translate(`<% h.sort.each do |k, v| -%>
<%- if v.is_a?(Array) && !v.empty? -%>
<%= k %> = <%= v.join(',') %>
<%- elsif v != 'skip' -%>
<%= "#{k}=#{v}" %>
<%- end -%>
<% end -%>`, "-", erb.Output)
	for _, test := range [][2]string{
		{"calls", "def fib(n) = n < 2 ? n : fib(n - 1) + fib(n - 2); fib(15)"},
		{"blocks", "t = 0; 1000.times { |i| t += i }; t"},
		{"misses", "100.times { 'a'.respond_to?(:unwrap) }"},
		{"template", "h = { 'a' => [1, 2], 'b' => 'x', 'c' => 'skip', 'd' => 4 };" + template},
	} {
		b.Run(test[0], func(b *testing.B) {
			in, program := start(), parse(b, test[1])
			for b.Loop() {
				if _, err := in.Run(program); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
