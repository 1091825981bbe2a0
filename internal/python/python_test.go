package python

import (
	"slices"
	"testing"

	"github.com/purser-iac/purser/catalog/value"
)

// The expected values in this file are Python 3.11's.

func parse(t *testing.T, text string) value.Value {
	v, err := ParseJSON(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestTextAndJSON(t *testing.T) {
	for _, test := range [][3]string{
		{`[1e16, 1e15, 0.0001, 1e-5, -0.0, 2.50]`,
			`[1e+16, 1000000000000000.0, 0.0001, 1e-05, -0.0, 2.5]`, `[1e+16, 1000000000000000.0, 0.0001, 1e-05, -0.0, 2.5]`},
		{`{"b": true, "a": null}`, `{'b': True, 'a': None}`, `{"a": null, "b": true}`},
		{`["it's", "'\"", "é\u00a0\n😀<"]`, `["it's", '\'"', 'é\xa0\n😀<']`, `["it's", "'\"", "\u00e9\u00a0\n\ud83d\ude00<"]`},
	} {
		if v := parse(t, test[0]); Text(v) != test[1] || SortedJSON(v) != test[2] {
			t.Errorf("%s: got %s and %s", test[0], Text(v), SortedJSON(v))
		}
	}
}

func TestUnique(t *testing.T) {
	items := parse(t, `[1, 1.0, true, "1", 0, false, null, {"a": [1], "b": 2}, {"b": 2.0, "a": [true]}, 1.5]`)
	if got := JSON(value.NewArray(Unique(items.(*value.Array).Items)...)); got != `[1, "1", 0, null, {"a": [1], "b": 2}, 1.5]` {
		t.Error(got)
	}
}

func TestToNumber(t *testing.T) {
	for text, want := range map[string]string{
		"010": "10", " 1_000 ": "1000", "1e3": "1000.0", "-.5": "-0.5", "Infinity": "inf",
		"99999999999999999999": "99999999999999999999",
		"":                     "None", "0x1F": "None", "0x1p4": "None", "1__0": "None", "_1": "None",
	} {
		if got, _ := ToNumber(value.NewString(text)); Repr(got) != want {
			t.Errorf("%q: got %s, want %s", text, Repr(got), want)
		}
	}
}

func TestSplit(t *testing.T) {
	if got := Split(" a b  c ", "", 1); !slices.Equal(got, []string{"a", "b  c "}) {
		t.Errorf("got %q", got)
	}
	if got := Split(",,", ",", -1); !slices.Equal(got, []string{"", "", ""}) {
		t.Errorf("got %q", got)
	}
}

func TestPatterns(t *testing.T) {
	for _, test := range [][3]string{
		{`a$`, "a\n", "a"}, {`a\Z`, "a\n", "none"}, {`^b`, "a\nb", "none"}, {`(?m)^b`, "a\nb", "b"}, {`\w+`, "é", "é"},
		{`(?a)[\W]+`, "aé", "é"}, {`a{,2}`, "aaa", "aa"}, {`(?P<n>a)(b)\2(?P=n)`, "abba", "abba"}, {`[]\_[]+`, "]_[", "]_["},
		{`\h`, "", "error"}, {`(?<n>a)`, "", "error"}, {`(?P=n)`, "", "error"},
	} {
		got := "error"
		if pattern, err := CompilePattern(test[0], ""); err == nil {
			var found bool
			if got, found, _ = pattern.Search(test[1]); !found {
				got = "none"
			}
		}
		if got != test[2] {
			t.Errorf("%s on %q: got %q", test[0], test[1], got)
		}
	}
}
