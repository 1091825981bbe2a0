//go:build linux

package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// caps hold a run to 20 s of CPU and 3 GiB, so that a limit that fails ends the test and not the machine.
const caps = `ulimit -t 20; ulimit -d 3145728; exec purser "$@"`

func nested(open, middle, end string, depth int) string {
	return strings.Repeat(open, depth) + middle + strings.Repeat(end, depth)
}

func erb(code string) string { return "inline_template('<% " + code + " %>')" }

func aliasBomb() string {
	text := "k0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		text += fmt.Sprintf("k%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 8))
	}
	return text
}

func TestPastEachLimitComesAClearError(t *testing.T) {
	const deep, heat = 100_000, "heat_template_version: 2021-04-16\n"
	doubled := func(start, twice string) string {
		return "$x = Integer[1, 60].reduce(" + start + ") |$a, $i| { " + twice + " }\nnotice($x)"
	}
	hiera := func(backend, data string) map[string]string {
		return map[string]string{
			"hiera.yaml": "version: 5\nhierarchy: [{name: a, path: a, data_hash: " + backend + "}]", "data/a": data,
		}
	}
	for _, c := range []struct {
		name, main, want string
		files            map[string]string
		flags            []string
	}{
		{name: "puppet nesting", main: "$a = " + nested("[", "1", "]", deep), want: "nest"},
		{name: "epp nesting", main: "inline_epp('<%= " + nested("(", "1", ")", deep) + " %>')", want: "nest"},
		{name: "ruby nesting", main: erb(nested("[", "1", "]", deep)), want: "nest"},
		{name: "regex nesting", main: "notice('a' =~ /" + nested("(", "a", ")", deep) + "/)", want: "depth"},
		{name: "yaml nesting", main: "lookup(a)", files: hiera("yaml_data", "a: "+nested("[", "1", "]", deep)), want: "depth"},
		{name: "json nesting", main: "lookup(a)", files: hiera("json_data", nested(`{"a":`, "1", "}", deep)), want: "nest"},
		{name: "hocon nesting", main: "lookup(a)", files: hiera("hocon_data", nested(`a {`, "", "}", deep)), want: "nest"},
		{name: "hiera aliases", main: "lookup(k11)", files: hiera("yaml_data", aliasBomb()), want: "alias"},
		{name: "hiera recursion", main: "lookup(a)", files: hiera("yaml_data", `a: "%{lookup('a')}"`), want: "ecursive"},
		{name: "calls", main: "function f() { f() } f()", want: "deeper than 2000"},
		{name: "ruby calls", main: erb("def f = f; f"), want: "stack level too deep"},
		{name: "defines", main: `define d { d { "${title}x": } } d { x: }`, want: "more than 1000 times"},
		{name: "range", main: "Array(Integer[1, 9999999999])", want: "the limit is 16777216"},
		{name: "string", main: doubled("'x'", `"${a}${a}"`), want: "longer than 256 MiB"},
		{name: "ruby string", main: erb(`"x" * 2**40`), want: "too"},
		{name: "array", main: doubled("[1]", "[$a, $a]"), want: "more than 16,777,216 items"},
		{name: "hash", main: doubled("[1]", "{a => $a, b => $a}"), want: "more than 16,777,216 items"},
		{name: "loop", main: "Integer[1, 9999999999999].each |$i| { }", flags: []string{"--timeout=0.2"}, want: ":1:26: "},
		{name: "ruby loop", main: erb("begin; loop {}; ensure; loop {}; end"), flags: []string{"--timeout=0.2"}, want: "--timeout"},
		{name: "memory", main: erb(`a = []; loop { a << "x" * 9999 }`), flags: []string{"--max-memory=64"}, want: "64 MiB"},
		{name: "template nesting", main: "Resources: " + nested("[", "1", "]", 5000), want: "deep"},
		{name: "template aliases", main: "Resources: {}\n" + aliasBomb(), want: "alias"},
		{name: "modules", main: "Resources: {}\nModules: {A: {Source: main.yaml}}", want: "main.yaml"},
		{name: "nested stacks", main: heat + "resources: {a: {type: main.yaml}}", want: "main.yaml"},
		{name: "yaql nesting", main: heat + "outputs: {a: {value: {yaql: {data: 1, expression: '" +
			nested("(", "1", ")", deep) + "'}}}}", want: "nest"},
		{name: "resources", main: heat + "resources: {a: {type: 'OS::Heat::ResourceGroup', properties: " +
			"{count: 9999999, resource_def: {type: 'OS::Heat::None'}}}}", want: "more than 500000 resources"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			target, main := folder, "manifests/site.pp"
			if strings.HasPrefix(c.main, "Resources:") || strings.HasPrefix(c.main, heat) {
				target, main = filepath.Join(folder, "main.yaml"), "main.yaml"
			}
			writeFile(t, filepath.Join(folder, main), c.main)
			for name, text := range c.files {
				writeFile(t, filepath.Join(folder, name), text)
			}
			wantRefusal(t, c.want, append([]string{"compile", target}, c.flags...))
		})
	}
}

func TestAHugeFileIsNotRead(t *testing.T) {
	file := filepath.Join(t.TempDir(), "site.pp")
	writeFile(t, file, "")
	if err := os.Truncate(file, 1<<33); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, "larger than 256 MiB", []string{"compile", file})
}

func writeFile(t *testing.T, file, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func wantRefusal(t *testing.T, want string, args []string) {
	t.Helper()
	run := exec.Command("sh", append([]string{"-c", caps, "sh", "--no-exec"}, args...)...)
	output, _ := run.CombinedOutput()
	if status := run.ProcessState.ExitCode(); status != statusBadInput || !strings.Contains(string(output), want) {
		t.Errorf("want status 1 and %q, got %d and:\n%.600s", want, status, output)
	}
}
