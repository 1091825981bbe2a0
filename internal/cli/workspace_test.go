package cli

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// A workspace is a folder in which a test runs purser as a program.
type workspace struct {
	*testing.T
	root      string
	variables []string
}

// An outcome is how a run of purser ended.
type outcome struct {
	status         int
	stdout, stderr string
}

// newWorkspace keeps to purser's own Ruby, so that no result depends on what is installed.
func newWorkspace(t *testing.T) workspace {
	return workspace{t, t.TempDir(), []string{"PURSER_RUBY=embedded"}}
}

func (w workspace) must(err error) {
	if w.Helper(); err != nil {
		w.Fatal(err)
	}
}

func (w workspace) path(name string) string { return filepath.Join(w.root, name) }

func (w workspace) read(name string) string {
	text, err := os.ReadFile(w.path(name))
	w.must(err)
	return string(text)
}

func (w workspace) write(name, text string) {
	w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o777))
	w.must(os.WriteFile(w.path(name), []byte(text), 0o666))
}

// archived returns the files of a txtar archive. Those that are archives themselves have ">" before each line.
func archived(t *testing.T, archive string) map[string]string {
	parsed, err := txtar.ParseFile(archive)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range parsed.Files {
		if unquoted, err := txtar.Unquote(file.Data); err == nil {
			file.Data = unquoted
		}
		files[file.Name] = string(file.Data)
	}
	return files
}

func (w workspace) writeAll(files map[string]string) {
	for name, text := range files {
		w.write(name, text)
	}
}

// files returns the text of each regular file, by its name.
func (w workspace) files() map[string]string {
	files := map[string]string{}
	w.must(fs.WalkDir(os.DirFS(w.root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name] = w.read(name)
		}
		return err
	}))
	return files
}

var shellWord = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"])+`)
var shellQuotes = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)

// shellWords splits a line as a shell would, and expands nothing.
func shellWords(line string) []string {
	words := shellWord.FindAllString(line, -1)
	for i, word := range words {
		words[i] = shellQuotes.ReplaceAllString(word, "$1$2")
	}
	return words
}

func (w workspace) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir, command.Env = w.root, append(append(os.Environ(), w.variables...), "PWD="+w.root)
	return command
}

// finish runs a command, and collects its output unless that has a place already.
func (w workspace) finish(command *exec.Cmd) outcome {
	var stdout, stderr strings.Builder
	if command.Stderr = &stderr; command.Stdout == nil {
		command.Stdout = &stdout
	}
	if err := command.Run(); command.ProcessState == nil {
		w.Fatal(err)
	}
	return outcome{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func (w workspace) purser(line string) outcome {
	return w.finish(w.command("purser", shellWords(line)...))
}

// succeed returns the output of a run that must pass.
func (w workspace) succeed(line string) string {
	w.Helper()
	got := w.purser(line)
	if got.status != statusOK {
		w.Fatalf("purser %s: status %d\n%s%s", line, got.status, got.stdout, got.stderr)
	}
	return got.stdout
}
