package jsonb

import (
	"slices"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog/value"
)

// The wanted values are those of PostgreSQL 15, in the locale C.

func parse(t *testing.T, text string) value.Value {
	t.Helper()
	v, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestCompare(t *testing.T) {
	all := parse(t, `[{"b":1},{"aa":1},{"a":1,"b":1},{},[2],[1,1],[1,"a"],true,false,10,9.5,-1,"b","B","aa",null]`)
	var texts []string
	for _, v := range slices.SortedFunc(slices.Values(all.(*value.Array).Items), Compare) {
		texts = append(texts, Text(v))
	}
	want := `null|B|aa|b|-1|9.5|10|false|true|[2]|[1, "a"]|[1, 1]|{}|{"aa": 1}|{"b": 1}|{"a": 1, "b": 1}`
	if got := strings.Join(texts, "|"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestText(t *testing.T) {
	got := Text(parse(t, `{"bb":1,"a":[1.5,"x\n\"é",null],"c":{"z":true},"ab":1000}`))
	if want := `{"a": [1.5, "x\n\"é", null], "c": {"z": true}, "ab": 1000, "bb": 1}`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
