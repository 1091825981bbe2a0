package cli

import (
	"encoding/binary"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
)

const savedSite = "testdata/sites/saved.txt"

// savings are the ways in which editors and shells save a text.
func savings() map[string]func(string) string {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	wide := func(order binary.AppendByteOrder) func(string) string {
		return func(text string) string {
			var bytes []byte
			for _, unit := range utf16.Encode([]rune("\ufeff" + crlf(text))) {
				bytes = order.AppendUint16(bytes, unit)
			}
			return string(bytes)
		}
	}
	return map[string]func(string) string{
		"crlf":    crlf,
		"bom":     func(text string) string { return "\ufeff" + text },
		"utf16":   wide(binary.LittleEndian),
		"utf16be": wide(binary.BigEndian),
		"chomped": func(text string) string { return strings.TrimSuffix(text, "\n") },
		"tabs":    func(text string) string { return regexp.MustCompile(`(?m)^  `).ReplaceAllString(text, "\t") },
		"latin1": func(text string) string {
			var bytes []byte
			for _, r := range text {
				bytes = append(bytes, byte(r))
			}
			return string(bytes)
		},
	}
}

// A savedFile must give what the clean file does, however it is saved, but for the ways that it lists.
type savedFile struct {
	name, line string
	// refused and warned are ways that get a message with the file and the cause, and status other than 0 or any.
	refused, warned string
	// kept are ways that reach the result, since the real tool copies the bytes.
	kept string
}

// savedFiles agrees with OpenVox 8.26.2 and Heat 19 on the files that they read.
func savedFiles() []savedFile {
	const (
		puppet = "compile site --facts facts/web1.json --enc classifier"
		cfn    = "compile cfn/main.yaml --param-file cfn/parameters.json --state cfn/state.yaml"
		heat   = "compile heat/main.yaml --env-file heat/environment.yaml --state heat/state.json"
		web    = "site/módulos/web/"
	)
	return []savedFile{
		{name: "site/manifests/site.pp", line: puppet, refused: "bom utf16 latin1"},
		{name: web + "manifests/init.pp", line: puppet, refused: "bom utf16 latin1"},
		{name: web + "templates/page.epp", line: puppet, refused: "bom utf16 latin1"},
		{name: web + "templates/page.erb", line: puppet, refused: "utf16 latin1"},
		{name: web + "files/page.txt", line: puppet, refused: "utf16", kept: "crlf chomped latin1"},
		{name: web + "lib/puppet/functions/web/shout.rb", line: puppet, refused: "utf16 latin1"},
		{name: web + "metadata.json", line: puppet, refused: "bom utf16"},
		{name: "site/environment.conf", line: puppet, refused: "bom utf16 latin1"},
		{name: "site/Puppetfile", line: puppet},
		{name: "site/hiera.yaml", line: puppet, refused: "bom utf16 latin1 tabs"},
		{name: "site/data/common.yaml", line: puppet, refused: "bom utf16 latin1 tabs"},
		{name: "site/data/marked.yaml", line: puppet, refused: "bom utf16 latin1"},
		{name: "site/data/common.json", line: puppet, refused: "bom utf16", warned: "latin1"},
		{name: "site/data/common.conf", line: puppet, refused: "bom utf16 latin1"},
		{name: "site/.purser.yaml", line: puppet, refused: "latin1 tabs"},
		{name: "facts/web1.json", line: puppet, refused: "latin1"},
		{name: "facts/web2.yaml", line: "compile site --facts facts/web2.yaml", refused: "latin1"},
		{name: "classifier/default.yaml", line: puppet, refused: "latin1 tabs"},
		{name: "nodes.txt", line: "fleet site --facts-dir facts --nodes-file nodes.txt --log-level warning"},
		{name: "pdb.json", line: "compile site --node web1 --puppetdb pdb.json", refused: "latin1"},
		{name: "catalog.json", line: "diff catalog.json empty.json", refused: "latin1"},
		{name: "site/tests/web.txtar", line: "test site/tests", refused: "latin1"},
		{name: "cfn/main.yaml", line: cfn, refused: "latin1 tabs"},
		{name: "cfn/main.json", line: "compile cfn/main.json", refused: "latin1"},
		{name: "cfn/part.yaml", line: cfn, refused: "latin1 tabs"},
		{name: "cfn/embedded.txt", line: cfn, refused: "utf16 latin1"},
		{name: "cfn/included.json", line: cfn, refused: "latin1"},
		{name: "cfn/parameters.json", line: cfn, refused: "latin1"},
		{name: "cfn/state.yaml", line: cfn, refused: "latin1 tabs"},
		{name: "heat/main.yaml", line: heat, refused: "utf16 latin1 tabs"},
		{name: "heat/part.yaml", line: heat, refused: "utf16 latin1 tabs"},
		{name: "heat/script.sh", line: heat, kept: "crlf bom utf16 chomped latin1"},
		{name: "heat/environment.yaml", line: heat, refused: "latin1 tabs"},
		{name: "heat/state.json", line: heat, refused: "latin1"},
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	causes := map[string]string{
		"bom": "byte order mark", "utf16": "UTF-16|not UTF-8|byte order mark", "latin1": "UTF-8", "tabs": "tab character",
	}
	files := archived(t, savedSite)
	for _, file := range savedFiles() {
		t.Run(file.name, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t)
			w.writeAll(files)
			clean := w.purser(file.line)
			if clean.status != statusOK {
				t.Fatal(clean)
			}
			for way, save := range savings() {
				saved, kind := save(files[file.name]), strings.TrimSuffix(way, "be")
				if saved == files[file.name] {
					continue
				}
				w.write(file.name, saved)
				got := w.purser(file.line)
				said := got.stderr + got.stdout
				isNamed := strings.Contains(said, filepath.Base(file.name)) && regexp.MustCompile(causes[kind]).MatchString(said)
				isRight := got.status == statusOK && got.stdout == clean.stdout && headlines(got) == headlines(clean)
				switch {
				case strings.Contains(file.refused, kind):
					isRight = isNamed && (got.status == statusBadInput || got.status == statusUsage)
				case strings.Contains(file.warned, kind):
					isRight = isNamed && got.status == statusOK
				case strings.Contains(file.kept, kind):
					isRight = got.status == statusOK && got.stdout != clean.stdout
				}
				if !isRight {
					t.Errorf("%s: status %d\n%.600s%.600s", way, got.status, got.stderr, cmp.Diff(clean.stdout, got.stdout))
				}
			}
		})
	}
}

// headlines returns the log without the source lines that it quotes.
func headlines(of outcome) string {
	return regexp.MustCompile(`(?m)^ .*\n`).ReplaceAllString(of.stderr, "")
}

func TestFoldersAndMachinesAsPeopleHaveThem(t *testing.T) {
	files := archived(t, savedSite)
	results := func(w workspace) map[string]string {
		all := map[string]string{}
		for _, line := range []string{
			"check site cfn heat --format json", "fleet site --facts-dir facts --coverage", "lookup site web::a --explain",
			"why site File[/erb] content --facts facts/web1.json",
		} {
			all[line] = w.succeed(line)
		}
		for _, file := range savedFiles() {
			if all[file.line] == "" {
				all[file.line] = w.succeed(file.line)
			}
		}
		return all
	}
	plain := newWorkspace(t)
	plain.writeAll(files)
	want := results(plain)
	link := func(w workspace, name string) {
		w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o777))
		w.must(os.Symlink(plain.path(name), w.path(name)))
	}
	machine := func(variables ...string) func(*workspace) {
		return func(w *workspace) { w.root, w.variables = plain.root, append(w.variables, variables...) }
	}
	for name, prepare := range map[string]func(*workspace){
		"an odd folder": func(w *workspace) {
			w.root = w.path("Mes documents (2)/René's 日本語 [old] {a,b} 100%25 #1 & $x")
			w.writeAll(files)
		},
		"a linked root": func(w *workspace) {
			w.root = w.path("link")
			w.must(os.Symlink(plain.root, w.root))
		},
		"linked files": func(w *workspace) {
			for _, name := range slices.Sorted(maps.Keys(files)) {
				link(*w, name)
			}
		},
		"linked folders": func(w *workspace) {
			linked := []string{"facts", "classifier", "site/data", "site/manifests", "site/módulos/web"}
			for _, name := range linked {
				link(*w, name)
			}
			for name, text := range files {
				if !slices.ContainsFunc(linked, func(folder string) bool { return strings.HasPrefix(name, folder+"/") }) {
					w.write(name, text)
				}
			}
		},
		"no locale": machine("LC_ALL=C", "LANG=C", "TZ=Pacific/Kiritimati"),
		"Turkey":    machine("LC_ALL=tr_TR.ISO-8859-9", "LANG=tr_TR.ISO-8859-9", "TZ=Europe/Istanbul"),
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkspace(t)
			prepare(&w)
			if difference := cmp.Diff(want, results(w)); difference != "" {
				t.Error(difference)
			}
		})
	}
}
