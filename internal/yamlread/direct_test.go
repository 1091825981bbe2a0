package yamlread

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

func dumpNode(node *yaml.Node) string {
	text := fmt.Sprintf("(%d %d %d:%d %q", node.Kind, node.Style, node.Line, node.Column, node.Value)
	for _, child := range node.Content {
		text += dumpNode(child)
	}
	return text + ")"
}

// dumpStream writes out every document, up to the first error.
func dumpStream(stream *Stream) (text string) {
	for {
		text += fmt.Sprint("\nfrom line ", stream.NextLine(), ": ")
		root, err := stream.Next()
		if root == nil || err != nil {
			return text + fmt.Sprint(err)
		}
		text += dumpNode(root)
	}
}

func TestAStreamIsTheSameWithAndWithoutTheDirectReader(t *testing.T) {
	const runs = 12_000
	samples := []string{
		"---\n# why\na::b: '%{facts.x}'\na::b: \"c\\n\\\"d\"\nempty:\nlist:\n  - 1\n  - ~\n  - {k: v, 'l': [m, n]}\n",
		"a: |\n  one\n\n   two\nb: >-\n  three\n  four\n\n  five\n\nc:\n- d: 1\n  e:\n  - - f\n",
		"a: 1\n---\nb: :c\n...\n---\n  d: 'it''s'  # e\n",
		"{a: [b,\n  c], d: http://e/f#g}\n",
	}
	pieces := append(
		strings.Split(" ,  ,\n,\n  ,\n\n,: ,:\n,- ,-\n, #,---,\n---\n,\n...\n,<<,a,a: b,|,>,|-,|+,>2,'',\\,\\',! ,? ", ","),
		strings.Split(",:-#[]{}'\"?!&*%+1=~@`\t\ré", "")...)
	random, taken := rand.New(rand.NewPCG(3, 4)), 0
	for run := range runs {
		text := samples[run%len(samples)]
		for range random.IntN(4) {
			at := random.IntN(len(text) + 1)
			text = text[:at] + pieces[random.IntN(len(pieces))] + text[min(len(text), at+random.IntN(4)):]
		}
		if _, ok := ReadDirect(text, &nodeBuilder{}); ok {
			taken++
		}
		if got, want := dumpStream(PsychStream("f", text)), dumpStream(NewStream("f", text)); got != want {
			t.Fatalf("%q:\ngot  %s\nwant %s", text, got, want)
		}
	}
	if taken < runs/5 {
		t.Errorf("the direct reader took only %d texts", taken)
	}
}

func TestTheDirectReaderDeclinesWhatItDoesNotKnow(t *testing.T) {
	for _, text := range []string{
		"a: &b c", "a: *b", "a: !b c", "a: b\n  c", "a: 'b\n  c'", `a: "\t"`, "a: é", "a:\tb", "a: b\r\n", "<<: {a: b}", "? a\n: b",
		"a: |+\n b\n", "- a", "a", "", "a: b\n---", "%YAML 1.1\n---\na: b", "a: " + strings.Repeat("[", 200) + strings.Repeat("]", 200),
	} {
		if _, ok := ReadDirect(text, &nodeBuilder{}); ok {
			t.Errorf("it reads %q", text)
		}
	}
}
