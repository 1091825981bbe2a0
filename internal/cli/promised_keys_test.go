package cli

import (
	"encoding"
	"encoding/json"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/fixture"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/promise"
	"github.com/purser-iac/purser/internal/puppetdb/wire"
	"github.com/purser-iac/purser/internal/shard"
)

// jsonRuns returns, for each kind of JSON, command lines that together print all of its keys. They run among the
// samples and the files of testdata/promises/json-keys.txt. The JSON of "log" is on stderr, and that of "sarif" in a file.
func jsonRuns() map[string][]string {
	const web1 = " --facts facts/web1.json --node web1"
	return map[string][]string{
		"catalog": {
			"compile before --format json" + web1, "compile template.yaml --format json", "compile keys.pp --format json",
			"compile before --exported --format json" + web1, "compile typo.pp --compat 7 --format json",
		},
		"puppet-catalog": {"compile before --format puppet" + web1, "compile keys.pp --format puppet"},
		"log": {
			"compile twice.pp --log-format json", "compile typo.pp --log-format json",
			"fleet after --facts-dir facts --log-format json --timings",
		},
		"sarif": {"compile twice.pp --sarif out.sarif"},
		"check": {"check broken.pp keys.pp --format json"},
		"test":  {"test fixture.txtar --format json"},
		"fleet": {
			"fleet after --facts-dir facts --summary json --coverage", "merge fleet-shard-1.json fleet-shard-2.json --format json",
		},
		"diff": {"diff before after --facts-dir facts --format json"},
		"graph": {
			"graph keys.pp --format json --unfold 0", "graph template.yaml --format json --focus Feed",
			"graph knot.pp --format json --implied", "graph many.pp --format json --unfold auto",
		},
		"why": {
			"why before File[/etc/motd] content --format json" + web1, "why before File[/etc/motd] ownr --format json" + web1,
			"why before Service[nginx] File[/etc/motd] --format json" + web1, "why before File[/etc/mot] --format json" + web1,
			"why before Notify[spare] --format json" + web1, "why keys.pp Notify[b] message --format json",
			"why keys.pp Notify[a] Notify[c] --format json",
		},
		"lookup": {
			"lookup ./before web::motd --explain --explain-options --format json" + web1,
			"lookup ./before port --facts-dir facts --format json", "lookup ./before port --type String --facts-dir facts --format json",
		},
		"puppetdb-nodes":     {"puppetdb nodes --json --puppetdb puppetdb.json"},
		"puppetdb-resources": {"puppetdb resources --json --puppetdb puppetdb.json"},
	}
}

// jsonTypes returns the types that encoding/json writes, since they also have the keys that no run brings out.
func jsonTypes() map[string]reflect.Type {
	return map[string]reflect.Type{
		"check": reflect.TypeFor[checkSummary](), "test": reflect.TypeFor[fixture.Summary](),
		"fleet": reflect.TypeFor[fleet.Summary](), "diff": reflect.TypeFor[diff.Report](), "shard": reflect.TypeFor[shard.Result](),
		"puppetdb-file-catalog": reflect.TypeFor[wire.Catalog](),
	}
}

// A keyList has a line for each key, with its path and the kind of its value, as "catalog.edges.*[].kind string".
type keyList []string

// holdsData reports whether a value comes from the user's code, so that neither its kind nor its keys are purser's.
func holdsData(path string) bool {
	name := path[strings.LastIndex(path, ".")+1:]
	return slices.Contains([]string{"value", "parameters", "outputs", "merge", "convert_to", "DeletionPolicy"}, name) ||
		strings.HasSuffix(path, "attributes[].from") || strings.HasSuffix(path, "attributes[].to")
}

func (l *keyList) addValue(path string, v any) {
	if holdsData(path) {
		*l = append(*l, path)
		return
	}
	switch v := v.(type) {
	case map[string]any:
		*l = append(*l, path+" object")
		for key, inner := range v {
			if path == "catalog.edges" || path == "fleet.types" {
				key = "*"
			}
			l.addValue(path+"."+key, inner)
		}
	case []any:
		*l = append(*l, path+" array")
		if last := filepath.Ext(path); strings.HasSuffix(path, last+"[]"+last) { // a tree is listed to one depth
			path = strings.TrimSuffix(path, "[]"+last)
		}
		for _, item := range v {
			l.addValue(path+"[]", item)
		}
	case nil:
		*l = append(*l, path)
	default:
		l.addType(path, reflect.TypeOf(v))
	}
}

func (l *keyList) addType(path string, t reflect.Type) {
	kind := "number"
	switch {
	case holdsData(path) || t.Implements(reflect.TypeFor[json.Marshaler]()):
		*l = append(*l, path)
		return
	case t.Kind() == reflect.Pointer:
		l.addType(path, t.Elem())
		return
	case t.Kind() == reflect.String || t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		kind = "string"
	case t.Kind() == reflect.Bool:
		kind = "boolean"
	case t.Kind() == reflect.Slice:
		kind = "array"
		l.addType(path+"[]", t.Elem())
	case t.Kind() == reflect.Map:
		kind = "object"
		l.addType(path+".*", t.Elem())
	case t.Kind() == reflect.Struct:
		kind = "object"
		for _, field := range reflect.VisibleFields(t) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
				l.addType(path+"."+name, field.Type)
			}
		}
	}
	*l = append(*l, path+" "+kind)
}

func (l *keyList) addRun(t *testing.T, kind, line string) {
	stdout, stderr, _ := runLine(t, line)
	documents := []string{stdout}
	switch kind {
	case "log":
		documents = slices.Collect(strings.Lines(stderr))
	case "sarif":
		documents[0] = textOfFile(t, "out.sarif")
	}
	if len(documents) == 0 || documents[0] == "" {
		t.Fatalf("%s gives no JSON:\n%s", line, stderr)
	}
	for _, document := range documents {
		l.addValue(kind, decodeJSON(t, document))
	}
}

func TestJSONKeysStay(t *testing.T) {
	var keys keyList
	for kind, written := range jsonTypes() {
		keys.addType(kind, written)
	}
	inputs := txtar.Parse([]byte(textOfFile(t, "testdata/promises/json-keys.txt")))
	t.Run("runs", func(t *testing.T) {
		enterSamples(t)
		for _, file := range inputs.Files {
			writeText(t, file.Name, string(file.Data))
		}
		for kind, lines := range jsonRuns() {
			for _, line := range lines {
				keys.addRun(t, kind, line)
			}
		}
	})
	if !t.Failed() {
		promise.Keep(t, promises+"json-keys.txt", keys)
	}
}

func TestEveryCommandWithJSONHasARun(t *testing.T) {
	covered := map[string]bool{"verify": true} // it needs Puppet, and prints the report of diff
	for _, lines := range jsonRuns() {
		for _, line := range lines {
			covered[strings.Fields(line)[0]] = true
		}
	}
	for _, cmd := range commands() {
		for _, f := range cmd.flags {
			if f.name != "log-format" && (f.name == "json" || slices.Contains(f.words, "json")) && !covered[cmd.name] {
				t.Errorf("jsonRuns lacks %s --%s", cmd.name, f.name)
			}
		}
	}
}

// These files write their keys by hand or from types of their own, so only a run can bring one into the list.
func TestEveryKeyOfTheReportsHasARun(t *testing.T) {
	list := textOfFile(t, promises+"json-keys.txt")
	// Puppet's __ptype and __pvalue are inside values, and left out.
	writesKey := regexp.MustCompile(`(?:json:|\.(?:key|field|count|flag|truth|list|optional|member|number|object|array|texts|` +
		`notes|resources|reasons|attempts|whereabouts|AddString|AddInt)\()"([a-zA-Z$]\w*)[",]`)
	files, _ := filepath.Glob("../report/*.go")
	if len(files) == 0 {
		t.Fatal("internal/report has moved")
	}
	files = slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.go") })
	count := 0
	for _, file := range append(files, "../graph/draw/json.go") {
		for _, found := range writesKey.FindAllStringSubmatch(textOfFile(t, file), -1) {
			if count++; !strings.Contains(list, "."+found[1]+" ") && !strings.Contains(list, "."+found[1]+"\n") {
				t.Errorf("%s writes the key %s, which none of jsonRuns prints", file, found[1])
			}
		}
	}
	if count == 0 {
		t.Error("no key is found")
	}
}
