package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/purser-iac/purser/interpreter"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"purser": func() { os.Exit(Main()) }})
}

// TestScripts runs the scripts in testdata and in each of its folders but external.
func TestScripts(t *testing.T) {
	runScripts(t, "testdata")
	entries, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		folder := filepath.Join("testdata", entry.Name())
		if scripts, _ := filepath.Glob(filepath.Join(folder, "*.txtar")); len(scripts) > 0 && entry.Name() != "external" {
			t.Run(entry.Name(), func(t *testing.T) { runScripts(t, folder) })
		}
	}
}

// runScripts gives each script $PROJECT, the root of this repository, and $EXAMPLE, the Puppet example in it.
func runScripts(t *testing.T, folder string) {
	project, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 folder,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PROJECT", project)
			env.Setenv("PURSER_RUBY", "embedded")
			env.Setenv("BARE_PATH", filepath.SplitList(env.Getenv("PATH"))[0]) // has only purser
			env.Setenv("EXAMPLE", filepath.Join(project, "fixtures", "example"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is the script command "exits STATUS ARG...", which runs purser and checks its exit status.
func exits(script *testscript.TestScript, _ bool, args []string) {
	status := 0
	if failed, ok := errors.AsType[interface {
		error
		ExitCode() int
	}](script.Exec("purser", args[1:]...)); ok {
		status = failed.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		script.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func TestFaultHasItsOwnStatus(t *testing.T) {
	if got := statusOf(fmt.Errorf("wrapped: %w", &interpreter.Fault{})); got != statusFault {
		t.Errorf("got %d", got)
	}
}

func TestInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	const example = "../../fixtures/example"
	for _, args := range [][]string{{"compile", example}, {"fleet", example, "--facts-dir", example + "/facts"}} {
		var stderr strings.Builder
		got := run(ctx, args, io.Discard, &stderr)
		if got != statusInterrupted || !strings.Contains(stderr.String(), "Interrupted") {
			t.Errorf("%s: got %d and %q", args[0], got, &stderr)
		}
	}
}
