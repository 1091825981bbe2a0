package heat

import (
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

// noStack serves the functions that read nothing but their argument.
type noStack struct{ Context }

func (noStack) Spend(value.Value) error { return nil }
func (noStack) Charge(int) error        { return nil }

func snippetOf(v value.Value) *function.Snippet {
	s := &function.Snippet{}
	switch v := v.(type) {
	case *value.Array:
		s.Kind = function.List
		for _, item := range v.Items {
			s.Items = append(s.Items, snippetOf(item))
		}
	case *value.Hash:
		s.Kind = function.Map
		for _, entry := range v.Entries() {
			s.Entries = append(s.Entries, function.Entry{Key: python.Key(entry.Key), Value: snippetOf(entry.Value)})
		}
	default:
		return function.Literal(v, catalog.Position{})
	}
	return s
}

// resolveJSON uses the newest form of each function.
func resolveJSON(text string) (string, error) {
	data, err := python.ParseJSON(text)
	if err != nil {
		return "", err
	}
	table := Functions()
	parser := function.Parser[Context]{Context: noStack{}, Find: func(call function.Entry) definition {
		if forms, found := table.Get(call.Key); found {
			return forms[len(forms)-1].Definition
		}
		return nil
	}}
	parsed, err := parser.Parse(snippetOf(data))
	if err != nil {
		return "", err
	}
	v, err := function.Resolve(parsed)
	return python.JSON(v), err
}

func TestFunctionsOfTheirArgumentAlone(t *testing.T) {
	for _, c := range [][2]string{
		{`{"digest": ["md5", "abc"]}`, `"900150983cd24fb0d6963f7d28e17f72"`},
		{`{"list_join": ["-", ["a", null], [{"y": 1, "x": 2}]]}`, `"a--{\"x\": 2, \"y\": 1}"`},
		{`{"str_replace": {"template": "ab a", "params": {"a": 1, "ab": "a"}}}`, `"a 1"`},
		{`{"str_split": [",", "a,b,c", -1]}`, `"c"`},
		{`{"map_merge": [{"a": 1, "b": 2}, null, {"a": 3}]}`, `{"a": 3, "b": 2}`},
		{`{"map_replace": [{"a": "x", "b": "y"}, {"keys": {"a": "c"}, "values": {"y": 1}}]}`, `{"c": "x", "b": 1}`},
		{`{"filter": [[1], [1, 2, 1.0]]}`, `[2]`},
		{`{"list_concat_unique": [[1, 2], [2, 3]]}`, `[1, 2, 3]`},
		{`{"repeat": {"for_each": {"A": ["1", "2"], "B": ["x", "y"]}, "template": "AB"}}`, `["1x", "1y", "2x", "2y"]`},
		{`{"make_url": {"scheme": "http", "host": "::1", "path": "a b", "query": {"q": "x y"}}}`, `"http://[::1]/a%20b?q=x+y"`},
		{`{"yaql": {"expression": "[1 < 1, 1 <= 1, 1 > 2, 2 >= 1, 1 < 2]"}}`, `[false, true, false, true, true]`},
	} {
		if got, err := resolveJSON(c[0]); err != nil || got != c[1] {
			t.Errorf("%s: got %s, %v; want %s", c[0], got, err, c[1])
		}
	}
}

func TestAnErrorNamesTheFunctionAndThePart(t *testing.T) {
	for _, c := range [][2]string{
		{`{"map_replace": [{}, {"keys": [], "values": 1}]}`, "map_replace: keys must be a map, not a list"},
		{`{"str_split": [",", "a", 1]}`, "str_split: the index 1 is out of range"},
		{`{"make_url": {"port": 0}}`, "make_url: the port must be a number from 1 to 65535"},
	} {
		if _, err := resolveJSON(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: got %v; want %s", c[0], err, c[1])
		}
	}
}
