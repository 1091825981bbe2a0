package hiera

import (
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog/value"
)

func TestCompilesShareOnlyTheOptionsThatAreTheSame(t *testing.T) {
	store := storeOf(`
-- hiera.yaml --
version: 5
hierarchy: [{name: all, paths: ["%{role}.yaml", common.yaml]}]
-- data/web.yaml --
lookup_options: {app::a: {merge: unique}}
-- data/db.yaml --
lookup_options: {app::b: {merge: first}}
-- data/any.yaml --
lookup_options: {app::a: {merge: "%{how}"}}
-- data/common.yaml --
app::a: [1]
app::b: [1]
-- modules/app/hiera.yaml --
version: 5
-- modules/app/data/common.yaml --
lookup_options: {app::b: {merge: unique}}
app::a: [2]
app::b: [2]
`)
	for range 2 {
		for _, test := range []struct{ role, how, a, b string }{
			{"web", "", "[1, 2]", "[1, 2]"}, {"db", "", "[1]", "[1]"}, {"none", "", "[1]", "[1, 2]"},
			{"any", "unique", "[1, 2]", "[1, 2]"}, {"any", "first", "[1]", "[1, 2]"},
		} {
			for range 3 {
				c := newCompile(store)
				c.variables["role"], c.variables["how"] = value.NewString(test.role), value.NewString(test.how)
				if a, b := c.answer("app::a"), c.answer("app::b"); !strings.HasPrefix(a, test.a) || !strings.HasPrefix(b, test.b) {
					t.Errorf("%v: got %s and %s", test, a, b)
				}
			}
		}
	}
}

func TestOnlyAnOuterAlternativeTakesAwayThePrefixOfAPattern(t *testing.T) {
	for pattern, want := range map[string]string{
		`^app::(a|b)$`: "app::", `^app::(a)|b`: "", `^app::\(a|b\)`: "", `^app::[(]a|b`: "", `^app(?#()|b`: "", `^apps?(a|b)`: "app",
	} {
		if got := literalPrefix(pattern); got != want {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}
