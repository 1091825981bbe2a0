package function

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/valuesize"
)

type secrets struct {
	catalog.Secrets
	valuesize.Budget
}

func (s *secrets) AddSecret(v value.Value) { s.AddValue(v) }

func snippetOf(v value.Value) *Snippet {
	switch v := v.(type) {
	case *value.Array:
		list := &Snippet{Kind: List}
		for _, item := range v.Items {
			list.Items = append(list.Items, snippetOf(item))
		}
		return list
	case *value.Hash:
		hash := &Snippet{Kind: Map}
		for _, entry := range v.Entries() {
			key := rubytext.ToS(entry.Key)
			hash.Entries = append(hash.Entries, Entry{key, catalog.Position{File: key}, snippetOf(entry.Value)})
		}
		return hash
	}
	return &Snippet{Value: v}
}

// parse reads JSON in a small language that has one of each kind of definition.
func parse(text string, known *secrets) (*Snippet, error) {
	constant := func(v value.Value, err error) *Builtin[*secrets] {
		return &Builtin[*secrets]{Fold: func(*secrets, value.Value) (value.Value, error) { return v, err }}
	}
	attribute := constant(nil, ErrUnknown)
	attribute.Refers = func(_ *secrets, argument *Snippet) []Dependency {
		resource, name, _ := strings.Cut(rubytext.ToS(argument.Value), ".")
		return []Dependency{{Resource: resource, Attribute: name}}
	}
	attribute.Check = func(_ *secrets, argument *Snippet) error {
		if _, ok := argument.Text(); !ok {
			return errors.New("needs a name")
		}
		return nil
	}
	table := map[string]Definition[*secrets]{
		"attr": attribute, "none": constant(Absent{}, nil), "old": Invalid[*secrets]("here"),
		"secret": constant(Conceal(value.NewString("hunter2")), nil),
		"upper": &Builtin[*secrets]{Fold: func(_ *secrets, v value.Value) (value.Value, error) {
			return value.NewString(strings.ToUpper(rubytext.ToS(v))), nil
		}},
		"first": &Builtin[*secrets]{Selects: true, Fold: func(_ *secrets, v value.Value) (value.Value, error) {
			return v.(*value.Array).Items[0], nil
		}},
		"last": Macro[*secrets](func(p *Parser[*secrets], call Entry) (*Snippet, error) {
			return p.Parse(call.Value.Items[len(call.Value.Items)-1])
		}),
	}
	data, _ := jsonread.Parse("test", text)
	parser := &Parser[*secrets]{Context: known, Find: func(call Entry) Definition[*secrets] { return table[call.Key] }}
	return parser.Parse(snippetOf(data))
}

func shown(v value.Value) string {
	switch v := v.(type) {
	case *value.Unknown:
		return v.Function + "(" + shown(v.Argument) + ")"
	case *value.Sensitive:
		return "*" + shown(v.Value) + "*"
	}
	return rubytext.Inspect(v)
}

func TestResolve(t *testing.T) {
	for text, want := range map[string]string{
		`{"a": [1, {"upper": "x"}], "upper": "data"}`:    `{"a"=>[1, "X"], "upper"=>"data"}`,
		`[{"none": 0}, {"a": {"none": 0}, "b": null}]`:   `[{"b"=>nil}]`,
		`{"upper": {"attr": {"upper": "a.b"}}}`:          `upper(attr("A.B"))`,
		`{"first": ["x", {"attr": "a"}, {"secret": 0}]}`: `"x"`,
		`{"upper": {"secret": 0}}`:                       `*"HUNTER2"*`,
		`{"last": [{"old": 0}, {"upper": "y"}]}`:         `"Y"`,
		`[{"upper": {"old": 0}}]`:                        `old: The function old is not allowed here`,
	} {
		known := &secrets{}
		parsed, err := parse(text, known)
		v, _ := Resolve(parsed)
		got := shown(v)
		if err != nil {
			got = err.Error()
		}
		if got != want || strings.Contains(known.Mask(got), "HUNTER2") {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestDependenciesAndValidation(t *testing.T) {
	parsed, _ := parse(`{"a": [0, {"upper": {"attr": "db.port"}}], "b": {"last": [{"attr": "no.x"}, {"attr": "db.host"}]},
		"c": {"attr": "db"}}`, &secrets{})
	var got []string
	for _, dependency := range Dependencies(parsed, (*Path)(nil).Then("root")) {
		got = append(got, fmt.Sprint(dependency.Resource, " ", dependency.Path))
	}
	if want := []string{"db root.a.1.upper.attr", "db root.b.attr", "db root.c.attr"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := Edges(Dependencies(parsed, nil), "app."); len(got) != 1 || got[0].Target != "app.db" ||
		!slices.Equal(got[0].Attributes, []string{"host", "port"}) || Validate(parsed) != nil {
		t.Errorf("got %v", got)
	}
	if got := DepAttrs(parsed, "db"); !slices.Equal(got, []string{"host", "port"}) || DepAttrs(parsed, "no") != nil {
		t.Errorf("got %q", got)
	}
	parsed, _ = parse(`[{"upper": {"attr": 1}}]`, &secrets{})
	if err := Validate(parsed); fmt.Sprint(err) != "attr: attr: needs a name" {
		t.Error(err)
	}
}
