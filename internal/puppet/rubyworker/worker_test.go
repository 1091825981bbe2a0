//go:build external && unix

package rubyworker_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// That the worker gives Puppet's answers is tested by running fixtures/puppet on it. These tests are of the rest.

type files map[string]string

// site writes an environment whose manifest is given, and whose module m has the other files.
func site(t *testing.T, manifest string, module files) puppet.Options {
	t.Helper()
	root := t.TempDir()
	write := func(name, text string) {
		file := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text), 0o700)); err != nil {
			t.Fatal(err)
		}
	}
	write("manifests/site.pp", manifest)
	for name, text := range module {
		write("modules/m/"+name, text)
	}
	return puppet.Options{Target: root, Ruby: puppet.RubyAuto, LogLevel: catalog.LevelInfo}
}

func function(name, parameters, body string) string {
	return fmt.Sprintf("Puppet::Functions.create_function(:%s) do\ndef %[1]s(%s)\n%s\nend\nend\n", name, parameters, body)
}

func load(t *testing.T, options puppet.Options) *puppet.Environment {
	t.Helper()
	environment, err := puppet.Load(options)
	if err != nil {
		t.Fatal(err)
	}
	return environment
}

func compile(t *testing.T, environment *puppet.Environment, node string) *catalog.Catalog {
	t.Helper()
	result, err := environment.Compile(t.Context(), puppet.Node{Name: node})
	if err != nil {
		t.Error(err)
	}
	return result
}

func logged(result *catalog.Catalog, code string) string {
	var texts []string
	for _, message := range result.Log {
		if message.Code == code {
			texts = append(texts, message.Text)
		}
	}
	return strings.Join(texts, "|")
}

func expect(t *testing.T, result *catalog.Catalog, want string) {
	t.Helper()
	if got := logged(result, "user"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExternalWhatTheInterpreterLacks(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("up")) }))
	defer server.Close()
	gems := t.TempDir()
	if err := os.WriteFile(gems+"/some_gem.rb", []byte("SomeGem = 'gem'"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("RUBYLIB", gems)
	for body, want := range map[string]string{
		"require 'open3'; Open3.capture2('cat', stdin_data: 'piped').first":            "piped",
		"Puppet::Util::Execution.execute(%w[echo ran]).then { [_1, _1.exitstatus] }":   "[ran\n, 0]",
		"require 'net/http'; Net::HTTP.get(URI('" + server.URL + "'))":                 "up",
		"begin; require 'some_gem'; SomeGem; rescue LoadError; 'missing'; end":         "gem",
		"begin; require 'no_such_gem'; rescue LoadError; 'missing'; end":               "missing",
		"require 'tempfile'; Tempfile.create { _1.write('x'); _1.flush; _1.size }":     "1",
		"%w[a b c].map { |s| Thread.new { call_function('upcase', s) } }.map(&:value)": "[A, B, C]",
		"puts 'noise'; warn 'noise'; [`true`, 2**62, 1e20, \"\\xff\".b.bytesize, /a/]": "[, 4611686018427387904, 1.0e+20, 1, /a/]",
	} {
		result := compile(t, load(t, site(t, `notice("${f()}")`, files{"lib/puppet/functions/f.rb": function("f", "", body)})), "n")
		expect(t, result, want)
		if first := result.Log[0]; first.Code != "ruby-hand-over" || first.Position.Line != 3 ||
			!strings.HasSuffix(first.Position.File, "/f.rb") {
			t.Errorf("%s: the log starts with %+v", body, first)
		}
	}
}

func TestExternalYAMLOfPuppetsValuesIsRefused(t *testing.T) {
	for _, made := range []string{"Deferred('g')", "Timestamp(0)", "SemVer('1.0.0')", "Integer[1]", "Binary('YQ==')"} {
		module := files{"lib/puppet/functions/f.rb": function("f", "given", "require 'yaml'; given.to_yaml")}
		_, err := load(t, site(t, "f({ a => "+made+" })", module)).Compile(t.Context(), puppet.Node{Name: "n"})
		if err == nil || !strings.Contains(err.Error(), "does not support YAML of a ") {
			t.Errorf("%s: %v", made, err)
		}
	}
}

func TestExternalMarshalCopiesPuppetsValues(t *testing.T) {
	module := files{"lib/puppet/functions/f.rb": function("f", "given", "Marshal.load(Marshal.dump(given))")}
	manifest := "$copy = f([Timespan(1), SemVer('1.0.0'), Sensitive('hidden')]) notice($copy[0, 2], $copy[2].unwrap.length)"
	expect(t, compile(t, load(t, site(t, manifest, module)), "n"), "[0-00:00:01.0, 1.0.0] 6")
}

func TestExternalStateAndControlCross(t *testing.T) {
	options := site(t, `
		$list = [2, 1]
		notice(inline_template('<% $kept = 1; @list.sort!; scope["made"] = (h = {}); h["k"] = +"a" %>'))
		notice(f($made) |$x| { "${x}${made}" }, $list, $made)
		notice([1, 2, 3].map |$n| { g() || { if $n == 2 { break() } } })`,
		files{
			"lib/puppet/functions/f.rb": `Puppet::Functions.create_function(:f) do
				dispatch(:f) { param 'Hash', :h; block_param }
				def f(h)
					h['k'] << ` + "`printf b`" + `
					[yield($kept), catch(:out) { call_function('each', [7, 8]) { |n| throw :out, n } }]
				end
			end`,
			"lib/puppet/functions/g.rb": `Puppet::Functions.create_function(:g) do
				dispatch(:g) { block_param }
				def g = (yield; 'done')
			end`,
		})
	expect(t, compile(t, load(t, options), "n"), "|[1{k => ab}, 7] [1, 2] {k => ab}|[done]")
}

func TestExternalNodesDoNotSeeEachOther(t *testing.T) {
	environment := load(t, site(t, `notice(f($trusted['certname']))`, files{
		"lib/puppet/functions/f.rb": function("f", "name", "`true` if name == 'far'; $count = ($count || 0) + 1"),
	}))
	var all sync.WaitGroup
	for range 2 {
		all.Go(func() {
			for _, name := range []string{"far", "near", "far", "far"} {
				result := compile(t, environment, name)
				expect(t, result, "1")
				if handed := logged(result, "ruby-hand-over") != ""; handed != (name == "far") {
					t.Errorf("%s: handed over: %t", name, handed)
				}
			}
		})
	}
	all.Wait()
}

func TestExternalProgramsRunOnce(t *testing.T) {
	options, runs := site(t, "notice(generate('/bin/x'), inline_template('<%= `printf b` %>'))", nil), 0
	options.RunProgram = func(context.Context, string, []string) (string, error) {
		runs++
		return "a", nil
	}
	if expect(t, compile(t, load(t, options), "n"), "a b"); runs != 1 {
		t.Errorf("the program ran %d times", runs)
	}
}

func TestExternalTypeHandsOverButRunsNothingToJudge(t *testing.T) {
	mark := filepath.Join(t.TempDir(), "mark")
	result := compile(t, load(t, site(t, `thing { 'a': found => 1 }`, files{
		"lib/puppet/type/thing.rb": "Puppet::Type.newtype(:thing) do\nnewparam(:name)\n" +
			"newparam(`printf found`.to_sym) { validate { |_| system('touch', '" + mark + "') } }\nend",
	})), "n")
	if result.Resource("Thing[a]") == nil || !strings.Contains(logged(result, "agent"), "a program on the node") {
		t.Errorf("the log is %v", result.Log)
	}
	if _, err := os.Stat(mark); err == nil {
		t.Error("a validation ran a program")
	}
}

func TestExternalDeathFailsOneNode(t *testing.T) {
	environment := load(t, site(t, "\nnotice(f($trusted['certname']))", files{
		"lib/puppet/functions/f.rb": function("f", "name", "`true`; name == 'fine' ? name : eval(name.tr('-', ' '))"),
	}))
	for node, want := range map[string]string{
		"exit!-3": "died (exit status 3)", "Process.kill-9,$$": "died (signal KILL)", "exit!-0": "ruby ended",
	} {
		_, err := environment.Compile(t.Context(), puppet.Node{Name: node})
		if failure, ok := errors.AsType[*catalog.Error](err); !ok || !strings.Contains(failure.Text, want) ||
			failure.Position.Line != 2 {
			t.Errorf("%s: got %v, want %q on line 2", node, err, want)
		}
		expect(t, compile(t, environment, "fine"), "fine")
	}
}

func TestExternalCancellingEndsAllThatTheWorkerStarted(t *testing.T) {
	mark := filepath.Join(t.TempDir(), "ids")
	environment := load(t, site(t, "f()", files{"lib/puppet/functions/f.rb": function("f", "",
		`File.write('`+mark+`', "#{Process.ppid} #{$$} #{spawn('sleep', '600')}"); sleep`)}))
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() {
		_, err := environment.Compile(ctx, puppet.Node{Name: "n"})
		done <- err
	}()
	var ids []string
	await(t, "the worker to start", func() bool {
		text, _ := os.ReadFile(mark)
		ids = strings.Fields(string(text))
		return len(ids) == 3
	})
	if cancel(); !errors.Is(<-done, context.Canceled) {
		t.Error("the compile was not cancelled")
	}
	await(t, "the processes to end", func() bool { return !slices.ContainsFunc(ids, isRunning) })
}

func isRunning(id string) bool {
	number, _ := strconv.Atoi(id)
	status, _ := os.ReadFile("/proc/" + id + "/stat")
	return syscall.Kill(number, 0) == nil && !strings.Contains(string(status), ") Z ")
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatal("waited in vain for " + what)
		}
	}
}

func TestExternalWorkerSeesTheCompilesFiles(t *testing.T) {
	const reader = `require 'helper'
		folder = File.expand_path('../../../files', __dir__)
		[Helper, File.read("#{folder}/a"), File.exist?("#{folder}/gone"), Dir["#{folder}/*"] == ["#{folder}/a"],
		 Dir.children(folder), Pathname(folder).join('a').read, run && %x(cat #{folder}/a)]`
	for _, runs := range []bool{false, true} {
		options := site(t, "", files{"files/a": "old", "files/gone": "", "lib/helper.rb": "Helper = 'old'"})
		module, revision := options.Target+"/modules/m/", fstest.MapFS{}
		for name, text := range (files{
			options.Target + "/manifests/site.pp": fmt.Sprintf("notice(f(%t))", runs),
			module + "files/a":                    "new",
			module + "lib/helper.rb":              "Helper = 'new'",
			module + "lib/puppet/functions/f.rb":  function("f", "run", reader),
		}) {
			revision[name[1:]] = &fstest.MapFile{Data: []byte(text)}
		}
		options.Files, options.Ruby = revision, puppet.RubySystem
		result := compile(t, load(t, options), "n")
		expect(t, result, "[new, new, false, true, [a], new, "+map[bool]string{false: "false]", true: "new]"}[runs])
		for _, name := range []string{"files", "files/a", "files/gone", "lib/helper.rb"} {
			if !slices.Contains(result.Files, module+name) {
				t.Errorf("%s is not among the files", name)
			}
		}
		if result.FilesIncomplete != runs {
			t.Errorf("FilesIncomplete is %t", result.FilesIncomplete)
		}
	}
}

func TestExternalClockAndChanceCanBeFixed(t *testing.T) {
	options := site(t, `notice(inline_template('<%= [Time.now.to_i, rand(1 << 60), SecureRandom.hex, Random.new.rand] %>'))`, nil)
	options.Ruby, options.Repeatable, options.Now = puppet.RubySystem, true, func() time.Time { return time.Unix(86400, 0) }
	environment := load(t, options)
	first := logged(compile(t, environment, "a"), "user")
	expect(t, compile(t, environment, "a"), first)
	if !strings.HasPrefix(first, "[86400, ") || logged(compile(t, environment, "b"), "user") == first {
		t.Errorf("got %s, for another node too", first)
	}
}
