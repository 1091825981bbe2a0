package catalog

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog/value"
)

// sketch builds a catalog from lines such as "b after a" and "a in Box". Capitalized names are containers.
func sketch(lines ...string) *Catalog {
	c, known := &Catalog{Edges: EdgeMap{}}, map[string]bool{}
	for _, line := range lines {
		words := strings.Fields(line)
		for _, id := range []string{words[0], words[2]} {
			if !known[id] {
				known[id], c.Resources = true, append(c.Resources, &Resource{ID: id, Container: id[0] < 'a'})
			}
		}
		kind := map[string]EdgeKind{"in": EdgeContainer, "after": EdgeRequire}[words[1]]
		c.Edges[words[0]] = append(c.Edges[words[0]], Edge{Target: words[2], Kind: kind})
	}
	return c
}

func TestCycles(t *testing.T) {
	for name, test := range map[string]struct{ lines, want []string }{
		"a diamond":       {[]string{"b after a", "c after a", "d after b", "d after c"}, nil},
		"siblings":        {[]string{"a in Box", "b in Box", "b after a"}, nil},
		"itself":          {[]string{"a after a"}, []string{"a a"}},
		"two knots":       {[]string{"a after b", "b after a", "c after d", "d after c"}, []string{"a b a", "c d c"}},
		"own container":   {[]string{"a in Box", "a after Box"}, []string{"a Box a"}},
		"empty container": {[]string{"a after Box", "Box after a"}, []string{"a Box a"}},
		"across containers": {
			[]string{"a in One", "b in Two", "Two after One", "a after b"}, []string{"a One Two b a"},
		},
		"the shortest way": {
			[]string{"a after b", "b after c", "c after a", "b after a"}, []string{"a b a and c"},
		},
	} {
		var got []string
		for _, cycle := range sketch(test.lines...).Cycles() {
			text := cycle.Steps[0].From
			for _, step := range cycle.Steps {
				text += " " + step.To
			}
			got = append(got, strings.Join(append([]string{text}, cycle.Others...), " and "))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestALongCycleIsFoundWhole(t *testing.T) {
	const length = 50000
	lines := make([]string, length)
	for i := range lines {
		lines[i] = fmt.Sprintf("r%d after r%d", i, (i+1)%length)
	}
	if cycles := sketch(lines...).Cycles(); len(cycles) != 1 || len(cycles[0].Steps) != length {
		t.Errorf("got %d cycles", len(cycles))
	}
}

func TestMask(t *testing.T) {
	var secrets Secrets
	inner := &value.Hash{}
	inner.SetString("key", value.Int(4711))
	secrets.AddValue(&value.Sensitive{Value: value.NewArray(value.NewString("hunter2\n"), inner)})
	for _, text := range []string{"r2d2", "a\"b\nc", "on"} {
		secrets.Add(text)
	}
	for text, want := range map[string]string{
		"pw=hunter2;":       "pw=[redacted];",
		"hunter2d2":         "[redacted]",
		"key 4711":          "key [redacted]",
		`got "a\"b\nc"`:     `got "[redacted]"`,
		"only on, not upon": "only [redacted], not upon",
	} {
		if got := secrets.Mask(text); got != want {
			t.Errorf("Mask(%q) is %q, want %q", text, got, want)
		}
	}
}

func TestLocateLeavesASharedErrorAlone(t *testing.T) {
	shared, here := Errorf(Position{}, "bad"), Position{File: "a.pp", Line: 3, Column: 7}
	placed := Locate(shared, here)
	if placed.Error() != "a.pp:3:7: bad" || shared.Error() != "bad" || Locate(placed, Position{File: "b.pp"}) != placed {
		t.Errorf("got %q from %q", placed, shared)
	}
}
