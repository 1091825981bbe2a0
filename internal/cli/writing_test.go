//go:build linux

package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// writers are command lines that replace files, each of which is then larger than a block.
func writers() []string {
	return []string{
		"fleet site --facts-dir facts --out catalogs",
		"fleet site --facts-dir facts --result result.json --coverage",
		"fleet site --facts-dir facts --lcov coverage.info",
		"fleet site --facts-dir facts --commit --puppetdb pdb.json",
		"compile site --facts facts/web0.json --commit --puppetdb pdb.json",
		"compile site --sarif findings.sarif",
		"test site --update",
		"test site --update --junit junit.xml",
	}
}

// withOldFiles returns a site that has changed since line last ran.
func withOldFiles(t *testing.T, line string) workspace {
	w := newWorkspace(t)
	code := func(age string) (text string) {
		for i := range 200 {
			text += fmt.Sprintf("notify { '%s %d': }\n", age, i)
		}
		return text + "warning('" + age + "')"
	}
	var cases string
	for i := range 12 {
		w.write(fmt.Sprintf("facts/web%d.json", i), fmt.Sprintf(`{"clientcert": "web%d"}`, i))
		cases += fmt.Sprintf("-- case number-%d --\n", i)
	}
	w.write("site/tests/site.txtar", cases)
	w.write("site/manifests/site.pp", code("old"))
	w.succeed(line)
	w.write("site/manifests/site.pp", code("new"))
	return w
}

func TestAFullDiskLeavesTheOldFiles(t *testing.T) {
	for _, line := range writers() {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			w := withOldFiles(t, line)
			old := w.files()
			got := w.finish(w.command("sh", "-c", "ulimit -f 1; exec purser "+line))
			if got.status != statusBadInput || !strings.Contains(got.stderr, "file too large") {
				t.Errorf("status %d\n%s", got.status, got.stderr)
			}
			if difference := cmp.Diff(old, w.files()); difference != "" {
				t.Errorf("%.900s", difference)
			}
		})
	}
}

// The kill comes as soon as a scratch file shows. Wherever it lands, each file must be the old one or the new.
func TestAKillLeavesWholeFiles(t *testing.T) {
	for _, line := range writers() {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			w := withOldFiles(t, line)
			old, ended := w.files(), make(chan error, 1)
			writer := w.command("purser", shellWords(line)...)
			w.must(writer.Start())
			go func() { ended <- writer.Wait() }()
			for len(ended) == 0 && !w.hasScratchFile() {
				time.Sleep(50 * time.Microsecond)
			}
			_ = writer.Process.Kill() // it may have ended
			finished, left := <-ended == nil, w.files()
			w.succeed(line)
			for name, current := range w.files() {
				isOld := left[name] == old[name] && !finished
				if !isOld && left[name] != current && !strings.Contains(name, ".purser-") {
					t.Errorf("%s is neither old nor new: %.200s", name, left[name])
				}
			}
		})
	}
}

func (w workspace) hasScratchFile() bool {
	for _, folder := range []string{".", "catalogs", "site/tests"} {
		if found, _ := filepath.Glob(filepath.Join(w.path(folder), ".purser-*")); len(found) > 0 {
			return true
		}
	}
	return false
}

func TestOutputThatIsLostIsAFailure(t *testing.T) {
	w := withOldFiles(t, "fleet site --facts-dir facts --result result.json --commit --puppetdb pdb.json")
	w.write("site/data/common.yaml", "key: value")
	w.write("site/hiera.yaml", "version: 5")
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	w.must(err)
	reader, closed, err := os.Pipe()
	w.must(err)
	w.must(reader.Close())
	t.Cleanup(func() { _, _ = full.Close(), closed.Close() })
	operands := map[string]string{
		"compile": "site", "graph": "site", "check": "site", "test": "site --update", "fleet": "site --facts-dir facts",
		"diff": "site site", "why": "site Class[main]", "lookup": "site key", "merge": "result.json",
		"puppetdb": "nodes --puppetdb pdb.json", "completion": "bash",
	}
	lines := []string{"help", "--version", "compile --help"}
	for _, cmd := range commands() {
		line := cmd.name + " " + operands[cmd.name]
		if cmd.name == "verify" { // it needs Puppet
			continue
		}
		lines = append(lines, line)
		if f := cmd.flag("format"); f != nil {
			for _, word := range f.words[1:] {
				if more := line + " --format " + word; w.purser(more).status != statusUsage {
					lines = append(lines, more)
				}
			}
		}
	}
	for _, line := range lines {
		w.succeed(line)
		for _, lost := range []*os.File{full, closed} {
			command := w.command("purser", shellWords(line)...)
			command.Stdout = lost
			if got := w.finish(command); got.status == statusOK || lost == full && !strings.Contains(got.stderr, "no space") {
				t.Errorf("purser %s > %s: status %d\n%s", line, lost.Name(), got.status, got.stderr)
			}
		}
	}
}

func TestNamesStayInTheirFolders(t *testing.T) {
	w := newWorkspace(t)
	const outside = "beyond the fence"
	w.writeAll(map[string]string{
		"outside.json": `{"role": "` + outside + `"}`, "outside.yaml": "parameters: {role: " + outside + "}",
		"facts/web1.json": "{}", "classifier/default.yaml": "{}", "out/.keep": "",
		"site/modules/web/files/inside":      "inside",
		"site/outside/manifests/init.pp":     "notice('" + outside + "') class outside {}",
		"site/outside/files/note":            outside,
		"site/outside/templates/note.epp":    outside,
		"site/manifests/site.pp":             "notify { 'role': message => getvar('role') }",
		"empty/manifests/site.pp":            "",
		"site/modules/web/manifests/init.pp": "class web {}",
	})
	w.must(os.Symlink("../../../outside/files/note", w.path("site/modules/web/files/link")))
	w.must(os.Symlink("../../../outside/files", w.path("site/modules/web/files/folder")))
	w.must(os.Symlink("../outside.json", w.path("out/web1.json")))
	stored, err := json.Marshal(map[string]any{"format": "purser-puppetdb", "version": 1, "nodes": map[string]any{
		"../outside": map[string]any{"facts": map[string]string{}},
	}})
	w.must(err)
	w.write("pdb.json", string(stored))
	before := w.files()
	stays := func(status int, line string) {
		t.Helper()
		if got := w.purser(line); got.status != status || strings.Contains(got.stdout+got.stderr, outside) {
			t.Errorf("purser %s: status %d\n%s%s", line, got.status, got.stdout, got.stderr)
		}
	}
	stays(1, "fleet site --nodes ../outside --out out")
	stays(1, "fleet site --puppetdb pdb.json --out out")
	stays(1, "compile site --node ../outside --enc classifier")
	stays(1, "diff empty site --facts-dir facts --node ../outside")
	stays(1, "lookup site key --default '%{role}' --facts-dir facts --node ../outside")
	stays(0, "fleet site --facts-dir facts --out out")
	for _, name := range []string{"outside.json", "outside.yaml"} {
		if w.read(name) != before[name] {
			t.Errorf("%s has changed", name)
		}
	}
	for _, code := range []string{
		"include '../outside'", "include 'web::..::..::..::outside'", "notice(file('../outside/note'))",
		"notice(epp('../outside/note.epp'))",
	} {
		w.write("site/manifests/site.pp", code)
		stays(1, "compile site")
	}
	for _, source := range []string{
		"../outside/note", "web/../../../outside/files/note", "web/%2e%2e/%2e%2e/%2e%2e/outside/files/note",
		"web/link", "web/folder/note", "web/folder", "web",
	} {
		w.write("site/manifests/site.pp", "file { '/a': recurse => true, source => 'puppet:///modules/"+source+"' }")
		stays(0, "diff empty site")
	}
	w.write("site/modules/web/files/inside", outside)
	if !strings.Contains(w.succeed("diff empty site"), outside) {
		t.Error("diff does not show a file that is served")
	}
}
