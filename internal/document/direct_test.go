package document

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/yamlread"
	"github.com/purser-iac/purser/interpreter/function"
)

var everydayYAML = []string{
	"---\n# head\na: 1 # tail\nb:\n  c: x y\n\n  d:\n  e: 'it''s'\n\"f\" : \"a\\n\\\"b\"\n",
	"a:\n- b\n-\n- - c\n  - d\n- e: 1\n  f: [g]\n-\n  h: i\nj:\n    - -1\n",
	"a: {b: [1, 'c', {d: e}, ], f: OS::Nova::Server}\ng: [\n  h, # why\n  [],\n{}]\n",
	"a: |\n  one\n    two\n\n  # three\n\nb: >-\n  one\n  two\n\n  three\nc:\n  - |-\n   x\n  - >\n    y",
	"# head\n\n---\n  a: {}\n  b: []\n",
	"{a: [b], 'c': \"d\"}\n",
	"url: http://x/y#z?q=[1]\nk:\n  v\n",
}

// withPlaces shows all that a snippet holds.
func withPlaces(s *function.Snippet) string {
	text := fmt.Sprintf("(%d %v %T %q", s.Kind, s.Position, s.Value, s.Value)
	for _, item := range s.Items {
		text += withPlaces(item)
	}
	for _, entry := range s.Entries {
		text += fmt.Sprintf("%q %v%s", entry.Key, entry.Position, withPlaces(entry.Value))
	}
	return text + ")"
}

func withStyles(node *yaml.Node) string {
	text := fmt.Sprintf("(%d %d %d:%d %q", node.Kind, node.Style, node.Line, node.Column, node.Value)
	for _, child := range node.Content {
		text += withStyles(child)
	}
	return text + ")"
}

func TestTheDirectReaderAgreesWithTheLibrary(t *testing.T) {
	const runs = 20_000
	pieces := append(strings.Split(" ,  ,\n,\n  ,\n\n,: ,:\n,- ,-\n, #,---,...,<<,a,a: b,|,>,|-,'',\\", ","),
		strings.Split(",:-#[]{}'\"?!&*%+1", "")...)
	random, read := rand.New(rand.NewPCG(1, 2)), 0
	for run := range runs {
		d := Dialect{Plain: func(text string) value.Value { return value.Symbol(text) }, LastKeyWins: run%2 == 0}
		text, changes := everydayYAML[run%len(everydayYAML)], min(run/len(everydayYAML), 1+random.IntN(4))
		for range changes {
			at := random.IntN(len(text) + 1)
			text = text[:at] + strings.Repeat(pieces[random.IntN(len(pieces))], random.IntN(3)) +
				text[min(len(text), at+random.IntN(3)):]
		}
		got, ok := d.readDirect("f", text)
		if !ok {
			if changes == 0 {
				t.Errorf("it gives up on %q", text)
			}
			continue
		}
		read++
		if want, err := d.readNodes("f", text); err != nil {
			t.Fatalf("%q passes, but: %v", text, err)
		} else if withPlaces(got) != withPlaces(want) {
			t.Fatalf("%q:\ngot  %s\nwant %s", text, withPlaces(got), withPlaces(want))
		}
		direct, _ := yamlread.PsychStream("f", text).Next()
		if general, _ := yamlread.NewStream("f", text).Next(); withStyles(direct) != withStyles(general) {
			t.Fatalf("%q:\ngot  %s\nwant %s", text, withStyles(direct), withStyles(general))
		}
	}
	if read < runs/10 {
		t.Errorf("only %d texts were read", read)
	}
}
