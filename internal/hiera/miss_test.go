package hiera

import (
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog/value"
)

// Once every file has been read, a miss takes a shorter way. It must end where the long one does.
func TestMissesAfterAllIsRead(t *testing.T) {
	const levels = `
-- hiera.yaml --
version: 5
hierarchy: [{name: all, paths: ["%{role}.yaml", common.yaml]}]
-- data/web.yaml --
a: 1
-- data/db.yaml --
only_db: 2
`
	for _, test := range []struct{ name, files, role, key, want string }{
		{"another role", "-- data/common.yaml --\nb: 1\n", "db", "only_db", "2"},
		{"the same role", "-- data/common.yaml --\nb: 1\n", "web", "only_db", "not found"},
		{"a dotted key", "-- data/common.yaml --\nb: {c: 3}\n", "web", "b.c", "3"},
		{"a bad strategy", "-- data/common.yaml --\nlookup_options: {'^z': {merge: odd}}\n", "web", "zed", "Unknown merge"},
		{"bad options", "-- data/common.yaml --\nlookup_options: {zed: 1}\n", "web", "zed", "must be a hash"},
		{"a module's defaults", `-- modules/app/hiera.yaml --
version: 5
hierarchy: [{name: a, path: a.yaml}]
default_hierarchy: [{name: d, path: d.yaml}]
-- modules/app/data/d.yaml --
app::port: 80
`, "web", "app::port", "80"},
	} {
		c := newCompile(storeOf(levels + test.files))
		for _, absent := range []string{"x", "app::x", "y", "app::y"} {
			if got := c.answer(absent); got != "not found" {
				t.Fatalf("%s: %s is %s", test.name, absent, got)
			}
		}
		c.variables["role"] = value.NewString(test.role)
		for range 2 {
			if got := c.answer(test.key); !strings.Contains(got, test.want) {
				t.Errorf("%s: got %s, want %s", test.name, got, test.want)
			}
		}
	}
}
