package cli

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	urfave "github.com/urfave/cli/v2"
)

const projectRoot = "../.."

// manualPages returns the text of the README and of each page in docs, by its path in the project.
func manualPages(t *testing.T) map[string]string {
	project, pages := workspace{T: t, root: projectRoot}, map[string]string{}
	pages["README.md"] = project.read("README.md")
	project.must(fs.WalkDir(os.DirFS(projectRoot), "docs", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".md") {
			pages[name] = project.read(name)
		}
		return err
	}))
	return pages
}

// A shownCommand is a line of a code block that runs purser. After a "$", the rest of the block is its output.
type shownCommand struct {
	line   string
	output []string
}

var runsPurser = regexp.MustCompile(`^(\$ )?(?:purser|\./purser|go run \.) (.*)`)

func shownCommands(page string) (all []*shownCommand) {
	var fenced bool
	var prompted *shownCommand
	for line := range strings.SplitSeq(strings.ReplaceAll(page, " \\\n", " "), "\n") {
		code, isCode := line, true
		if strings.HasPrefix(line, "```") {
			fenced, isCode = !fenced, false
		} else if !fenced && line != "" {
			code, isCode = strings.CutPrefix(line, "    ")
		}
		switch match := runsPurser.FindStringSubmatch(strings.TrimLeft(code, " ")); {
		case isCode && match != nil:
			all, prompted = append(all, &shownCommand{line: match[2]}), nil
			if match[1] != "" {
				prompted = all[len(all)-1]
			}
		case !isCode || strings.HasPrefix(code, "$ "):
			prompted = nil
		case prompted != nil:
			prompted.output = append(prompted.output, code)
		}
	}
	return all
}

// lacking says why a command cannot run among the examples, or returns "". Such a one is only parsed.
func lacking(line string) string {
	for need, pattern := range map[string]string{
		"a server":            `https://`,
		"Puppet":              `^verify `,
		"the shell's output":  `\$\(`,
		"third-party modules": `--compat 7 --facts-dir facts`, // those of bench/control
	} {
		if regexp.MustCompile(pattern).MatchString(line) {
			return need
		}
	}
	return ""
}

var (
	synopsis = regexp.MustCompile(`\[flags\]|\bTARGET\b`)
	// shellTail is a comment, a pipe or a redirection.
	shellTail = regexp.MustCompile(`\s+[#|>] .*`)
)

func TestTheManualsCommandsRun(t *testing.T) {
	pages := manualPages(t)
	if len(shownCommands(pages["README.md"])) == 0 {
		t.Error("no command is found in the README")
	}
	for name, page := range pages {
		if shown := shownCommands(page); shown != nil {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				w := sceneOf(t, name)
				for _, command := range shown {
					w.follow(command)
				}
			})
		}
	}
}

func (w workspace) follow(shown *shownCommand) {
	line := shellTail.ReplaceAllString(shown.line, "")
	if name := shellWords(line)[0]; synopsis.MatchString(line) {
		if name != "COMMAND" && commandNamed(name, commands()) == nil {
			w.Errorf("purser %s: no such command", line)
		}
		return
	}
	if need := lacking(line); need != "" {
		w.Logf("purser %s: only parsed, since it needs %s", line, need)
		if err := parseCommandLine(shellWords(line)); err != nil {
			w.Errorf("purser %s: %v", line, err)
		}
		return
	}
	got, want, status := w.purser(line), strings.TrimSpace(strings.Join(shown.output, "\n")), statusOK
	if strings.Contains(want, "FAIL ") || strings.Contains(want, " error: ") {
		status = statusBadInput
	}
	// A line that is only "…" stands for any lines.
	pattern := regexp.MustCompile(`(?m)^ *…\n`).ReplaceAllLiteralString(regexp.QuoteMeta(want), `(?:.*\n)*`)
	isShown := regexp.MustCompile(`^\s*` + pattern + `\s*$`).MatchString
	if got.status != status || want != "" && !isShown(got.stdout) && !isShown(got.stderr+got.stdout) {
		w.Errorf("purser %s: status %d\n%s%s\nThe manual shows:\n%s", line, got.status, got.stderr, got.stdout, want)
	}
}

// parseCommandLine does all that comes before a command runs.
func parseCommandLine(args []string) error {
	all, app := commands(), &urfave.App{Writer: io.Discard, ExitErrHandler: func(*urfave.Context, error) {}}
	app.Action = func(c *urfave.Context) error { return noSuchCommand(c.Args().First(), all) }
	for _, cmd := range all {
		app.Commands = append(app.Commands, cmd.declare(func(c *urfave.Context) error {
			_, err := resolve(c, cmd, all)
			return err
		}))
	}
	args, err := flagsFirst(args, all)
	if err != nil {
		return err
	}
	return app.Run(append([]string{"purser"}, args...))
}

// sceneOf returns the folder in which a page's commands run: the examples, unless the page tells of something else.
func sceneOf(t *testing.T, page string) workspace {
	w := newWorkspace(t)
	switch page {
	case "docs/commands/why.md":
		w.writeAll(archived(t, "testdata/why/puppet.txtar"))
		w.write(configName, "facts: web1.json")
	case "docs/commands/lookup.md":
		w.writeAll(archived(t, "testdata/lookup/lookup.txtar"))
		w.write("web1.json", `{"clientcert": "web1"}`)
	case "docs/commands/check.md":
		w.copyFixtures(".", "example")
		w.write("modules/web/manifests/logs.pp", "class web::logs {\n  file { '/a': ensure => file mode => '0644' }\n}\n")
	case "docs/commands/fleet.md":
		w.copyFixtures(".", "example")
		w.write("manifests/db.pp", "node /^db/ {\n  notice($prot)\n}\n")
		w.writeAll(map[string]string{"facts/db3.example.com.json": "{}", "facts/db4.example.com.json": "{}"})
	default:
		w.layOutExamples()
	}
	if page == "docs/getting-started.md" {
		w.write("facts/web1.example.com.json", w.read("web1.json"))
	}
	return w
}

func (w workspace) copyFixtures(to string, examples ...string) {
	for _, example := range examples {
		w.must(os.CopyFS(w.path(to), os.DirFS(filepath.Join(projectRoot, "fixtures", example))))
	}
}

// layOutExamples puts the three examples into one checkout, and makes the README's change to it.
func (w workspace) layOutExamples() {
	w.copyFixtures(".", "example", "cfn-example", "heat-example")
	w.copyFixtures("fixtures/example", "example")
	w.succeed("puppetdb add-facts facts --puppetdb pdb.json")
	w.write("web1.json", w.succeed("puppetdb facts web1.example.com --puppetdb pdb.json"))
	w.write("web1.yaml", w.read("facts/web1.example.com.yaml"))
	for _, line := range []string{
		"init -q -b main", "add .",
		"-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm examples",
		"update-ref refs/remotes/origin/main HEAD",
	} {
		if got := w.finish(w.command("git", shellWords(line)...)); got.status != 0 {
			w.Fatal(got.stderr)
		}
	}
	w.write("data/common.yaml", strings.Replace(w.read("data/common.yaml"), "www.example.com", "shop.example.org", 1))
}
