package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

var plantedSecret = regexp.MustCompile(`(?i).{0,60}planted.{0,60}`)

// A probe is a command line that meets secrets, with the status that it must have.
type probe struct {
	status int
	line   string
}

// probes has lines for each command. The first is tried with every flag that can change what is written, and the
// others in every format.
func probes() map[string][]probe {
	const (
		cfn     = "cfn/main.yaml --param Given=Planted-as-flag --param-file cfn/"
		heat    = "heat/main.yaml --param given=Planted-as-flag --env-file heat/"
		goodCfn = cfn + "parameters.json "
		goodHot = heat + "environment.yaml "
	)
	node := func(name string) string { return fmt.Sprintf("site --node %s --facts facts/%[1]s.json ", name) }
	good := node("exporter")
	targets := []probe{
		{0, good}, {1, node("cycle")}, {1, node("twice")}, {1, node("raises")},
		{1, "broken/syntax.pp"}, {1, "broken/data"},
		{0, goodCfn}, {1, cfn + "refused.json"}, {1, "cfn/broken.yaml"},
		{0, goodHot}, {1, heat + "refused.yaml"}, {1, "heat/broken.yaml"},
	}
	return map[string][]probe{
		"compile": append(slices.Clip(targets), probe{0, good + "--content /erb"}, probe{1, good + "--content inside"}),
		"graph":   append(slices.Clip(targets), probe{1, good + "--focus Notify[inside]"}, probe{0, good + "--unfold all"}),
		"check":   {{1, "site broken cfn heat"}},
		"test":    {{1, "site/tests"}},
		"fleet":   {{1, "site --facts-dir facts --share-exports --out catalogs"}},
		"diff": {
			{0, "site other --facts-dir facts --share-exports"},
			{0, "empty site --facts-dir facts --nodes exporter"}, {1, "empty site --facts-dir facts --share-exports"},
			{0, "site empty --facts-dir facts --share-exports"}, {0, "old.json new.json"},
			{0, goodCfn + "--to-param Given=Planted-anew"}, {0, goodHot + "--to-param given=Planted-anew"},
		},
		"why": {
			{0, good + "File[/unwrapped] content"}, {0, good + "File[/wrapped] content"}, {0, good + "Notify[nested] message"},
			{0, good + "Class[App] key"}, {0, good + "Notify[tagged] tag"}, {1, good + "Notify[inside]"},
			{0, good + "Notify[tagged] File[/unwrapped]"}, {1, node("fails") + "Class[App]"},
			{0, goodCfn + "Database MasterUserPassword"}, {0, goodCfn + "PartQueue QueueName"}, {0, goodHot + "part.net name"},
		},
		"lookup": {{0, good + "app::encrypted"}, {1, good + "app::encrypted --type Integer"}, {1, "broken/data app::password"}},
		"merge":  {{0, "diff-result.json"}, {1, "fleet-result.json"}},
		"verify": {{1, "site --facts-dir facts --nodes exporter,fails,twice"}},
		"puppetdb": {
			{0, "resources --puppetdb pdb.json"}, {0, "snapshot copy.json --puppetdb pdb.json"},
			{1, "nodes --puppetdb admin:Planted-without-scheme@localhost:8080"},
		},
		"completion": {{0, "bash"}},
		"manual":     {{0, ""}},
	}
}

// showsByDesign lists the exceptions of docs/cli.md. They are for stdout and private files, never for the log.
func showsByDesign(line string) bool {
	return regexp.MustCompile(`^(lookup|puppetdb) |--format (puppet|template)`).MatchString(line)
}

func TestNoCommandShowsASecret(t *testing.T) {
	for _, cmd := range commands() {
		if len(probes()[cmd.name]) == 0 {
			t.Errorf("probes has no line for %s", cmd.name)
		} else if cmd.name != "verify" { // which needs Puppet, and so has an external test
			t.Run(cmd.name, func(t *testing.T) { probeCommand(t, cmd, true) })
		}
	}
}

func probeCommand(t *testing.T, cmd *command, everyFlag bool) {
	t.Parallel()
	w, tried := plant(t), map[string]bool{}
	planted := w.files()
	for i, p := range probes()[cmd.name] {
		line := cmd.name + " " + p.line
		if got := w.search(line); got.status != p.status {
			t.Errorf("purser %s: status %d, want %d\n%.900s", line, got.status, p.status, got.stderr)
		}
		for _, more := range w.variations(cmd, everyFlag && i == 0) {
			tried[more] = w.search(line+" "+more).status != statusUsage || tried[more]
		}
	}
	for more, ran := range tried {
		if !ran && strings.HasPrefix(more, "--format") {
			t.Errorf("no probe takes %s", more)
		}
	}
	for name, text := range w.files() {
		if found := plantedSecret.FindString(text); found != "" && text != planted[name] && !w.mayHoldSecrets(name, text) {
			t.Errorf("%s holds %s", name, found)
		}
	}
}

// mayHoldSecrets reports whether a file is a catalog for an agent or a PuppetDB, which others cannot read.
func (w workspace) mayHoldSecrets(name, text string) bool {
	return (strings.Contains(text, `"catalog_format"`) || strings.Contains(text, `"purser-puppetdb"`)) && w.isPrivate(name)
}

func (w workspace) isPrivate(name string) bool {
	info, err := os.Stat(w.path(name))
	w.must(err)
	return info.Mode().Perm() == 0o600 || runtime.GOOS == "windows"
}

func (w workspace) search(line string) outcome {
	got := w.purser(line)
	output := got.stderr
	if !showsByDesign(line) {
		output += got.stdout
	}
	if found := plantedSecret.FindString(output); found != "" || got.status == statusFault {
		w.Errorf("purser %s: status %d, and shows %s", line, got.status, found)
	}
	return got
}

// variations come from the command's own flags, so that a new format, switch or report is tried at once.
func (w workspace) variations(cmd *command, everyFlag bool) (all []string) {
	for _, f := range cmd.flags {
		switch {
		case !everyFlag && !strings.Contains(f.usage, "FORMAT"):
		case f.words != nil:
			for _, word := range f.words {
				if more := "--" + f.name + " " + word; more != "--ruby system" {
					if f.name == "format" && cmd.flag("out") != nil {
						more += " --out " + word
					}
					all = append(all, more)
				}
			}
		case f.name == "commit":
			all = append(all, "--commit --puppetdb committed.json")
		case f.isSwitch:
			all = append(all, "--"+f.name)
		case f.name == "puppetdb":
			refusing := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, _ *http.Request) {
				reply.WriteHeader(http.StatusForbidden)
			}))
			w.Cleanup(refusing.Close)
			url := strings.Replace(refusing.URL, "//", "//admin:Planted-in-url@", 1)
			all = append(all, "--log-level debug --puppetdb "+url)
		case f.trusted && (strings.Contains(f.usage, "FILE") || strings.Contains(f.usage, "FOLDER")):
			all = append(all, "--"+f.name+" written-by-"+f.name)
		}
	}
	return all
}

// plant returns a workspace with secrets, and with what earlier runs have made of them.
func plant(t *testing.T) workspace {
	w, files := newWorkspace(t), archived(t, "testdata/sites/secrets.txt")
	for name, key := range archived(t, "../../fixtures/puppet/hiera-eyaml.txtar") {
		if strings.HasPrefix(name, "keys/throwaway") {
			files["site/"+name] = key
		}
	}
	w.writeAll(files)
	for name, text := range files {
		if inside, ok := strings.CutPrefix(name, "site/"); ok {
			w.write("other/"+inside, strings.NewReplacer("-one", "-two", " one'", " two'").Replace(text))
		}
	}
	for _, node := range regexp.MustCompile(`node '(\w+)'`).FindAllStringSubmatch(files["site/manifests/site.pp"], -1) {
		w.write("facts/"+node[1]+".json", `{"role": "`+node[1]+`"}`)
	}
	w.write("empty/manifests/site.pp", "")
	const node = " --node exporter --facts facts/exporter.json"
	w.write("old.json", w.succeed("compile site --format puppet --puppetdb pdb.json --commit"+node))
	w.write("new.json", w.succeed("compile site --format puppet"+node))
	w.succeed("diff site other --facts-dir facts --result diff-result.json")
	w.purser("fleet site --facts-dir facts --coverage --result fleet-result.json")
	return w
}

// The exceptions also show that each kind of secret gets as far as the catalog, and that the search would find it.
func TestTheExceptionsShowSecrets(t *testing.T) {
	w := plant(t)
	for _, kind := range []string{"by-eyaml", "by-convert", "second-line", "by-mock", "by-ruby", "in-code", "in-hash"} {
		if !strings.Contains(w.read("old.json"), "Planted-"+kind) {
			t.Errorf("the agent's catalog lacks the secret %s", kind)
		}
	}
	for _, line := range []string{"lookup site app::encrypted", "compile cfn/main.yaml --format template"} {
		if !showsByDesign(line) || !plantedSecret.MatchString(w.succeed(line)) {
			t.Errorf("%s shows no secret", line)
		}
	}
	w.write("logs.pp", "notice(Sensitive('Planted-in-log').unwrap)")
	w.write("catalogs/web1.json", "readable by all")
	w.succeed("fleet logs.pp --nodes web1 --out catalogs")
	if !plantedSecret.MatchString(w.read("catalogs/web1.json")) || !w.isPrivate("catalogs/web1.json") {
		t.Error("a catalog whose code logs a secret must hold it, and be private")
	}
}
