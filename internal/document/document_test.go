package document

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/interpreter/function"
)

// marking shows which rule read each scalar.
func marking() *Dialect {
	return &Dialect{
		Plain:  func(text string) value.Value { return value.NewFrozenString("plain:" + text) },
		Number: func(text string) value.Value { return value.NewFrozenString("number:" + text) },
		Call:   func(tag string) (string, bool) { return tag[1:], tag == "!Ref" },
	}
}

func spell(s *function.Snippet) string {
	var parts []string
	for _, item := range s.Items {
		parts = append(parts, spell(item))
	}
	for _, entry := range s.Entries {
		parts = append(parts, fmt.Sprintf("%s@%d:%d=%s", entry.Key, entry.Position.Line, entry.Position.Column, spell(entry.Value)))
	}
	if s.Kind == function.Scalar {
		return fmt.Sprintf("%v@%d:%d", s.Value, s.Position.Line, s.Position.Column)
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func TestRead(t *testing.T) {
	laughs := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := range 9 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	deep := strings.Repeat("[", 300) + "%s" + strings.Repeat("]", 300)
	for _, test := range []struct{ text, want string }{
		{"\ufeffa: b\r\n1: ['c', !!str 2]\r\n", "(a@1:1=plain:b@1:4 1@2:1=(c@2:5 2@2:10))"},
		{"{\"é\":\t[1.50, \"\\/\\ud83d\\ude00\"],\n \"b\": true}", "(é@1:2=(number:1.50@1:8 /😀@1:14) b@2:2=true@2:7)"},
		{"{a: !Ref 1}", "(a@1:2=(Ref@1:5=1@1:5))"},
		{"- &a {x: 1, y: 1}\n- {z: 3, <<: [{x: 2}, *a], y: 3}",
			"((x@1:7=plain:1@1:10 y@1:13=plain:1@1:16) (x@2:16=plain:2@2:19 y@2:28=plain:3@2:31 z@2:4=plain:3@2:7))"},
		{"# nothing", "<nil>@1:1"},
		{"a: 1\nb: 2\na: 3", "f:3:1: Duplicate key 'a'"},
		{`{"a": 1, "a": 2}`, "f:1:10: Duplicate key 'a'"},
		{"a: !Nope 1", "f:1:4: Unknown tag !Nope"},
		{"a: !!int 1", "f:1:4: Unknown tag !!int"},
		{"[a]: 1", "f:1:1: A key must be a scalar"},
		{"<<: 1", "f:1:1: The merge key << takes a map or a list of maps, not a string"},
		{"a: 1\n---\nb: 2", "f:3: A second YAML document starts here; one is expected"},
		{"a: b\nc: \xff", "f:2: The file is not UTF-8"},
		{`{"a": [1`, "f:1:9: unexpected end of the JSON text"},
		{"&a [*a]", "f:1:5: The alias *a is inside its own anchor"},
		{laughs, "f:7:10: Aliases expand to more than 2000000 values"},
		{strings.Repeat("[", 501) + strings.Repeat("]", 501), "f:1:501: Lists and maps nest deeper than 500 levels"},
		{fmt.Sprintf("- &a "+deep+"\n- "+deep, "", "*a"), "f:2:303: Lists and maps nest deeper than 500 levels"},
	} {
		root, err := marking().Read("f", test.text)
		got := fmt.Sprint(err)
		if err == nil {
			got = spell(root)
		}
		if got != test.want {
			t.Errorf("%.60q:\n got %s\nwant %s", test.text, got, test.want)
		}
	}
}

func TestLastKeyWinsInItsFirstPlace(t *testing.T) {
	dialect := marking()
	dialect.LastKeyWins = true
	dialect.Key = func(key value.Value) (string, error) { return strings.ToUpper(fmt.Sprint(key)), nil }
	root, err := dialect.Read("f", "'a': 1\n'b': 2\n'A': 3")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := spell(root), "(A@3:1=plain:3@3:6 B@2:1=plain:2@2:6)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDetect(t *testing.T) {
	for text, want := range map[string]string{
		"Description: a\nResources:\n":                    "cloudformation",
		`{"Description": "a", "Transform": []}`:           "cloudformation",
		"Description: heat_template_version\nModules: {}": "cloudformation",
		"Resources: {}\nheat_template_version: pike":      "heat",
		"\n  heat_template_version: pike\nresources: {}":  "heat",
		`{"heat_template_version": "pike"}`:               "heat",
		"resources:\n  Resources: {}":                     "has none of these keys",
		"[Resources]":                                     "is a list",
		"a: [":                                            "syntax error",
	} {
		language, err := Detect("f", text)
		if string(language) != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: got %q, %v; want %s", text, language, err, want)
		}
	}
}

func TestReadState(t *testing.T) {
	for text, want := range map[string]string{
		"resources: {A: {id: 'a', attributes: {B: 'b'}}, C: {}}": "a b",
		`{"resources": {"A": {"attributes": {"B": 1}}}}`:         "<nil> number:1",
		"resorces: {}":                      "/s:1:1: The state has 'resources' and 'parameters', not 'resorces'",
		"resources: {A: {attributes: [b]}}": "/s:1:29: 'attributes' in the state of 'A' must be a map, not a list",
	} {
		state, err := marking().ReadState(source.NewStore(fstest.MapFS{"s": {Data: []byte(text)}}).Reader(), "/s")
		got := fmt.Sprint(err)
		if err == nil {
			attribute, _ := state.Resources["A"].Attribute("B")
			got = fmt.Sprint(state.Resources["A"].ID, attribute)
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
