package yamlwrite

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/purser-iac/purser/internal/yamlread"
)

// The exact layout is tested against Ruby in package psych. Here, any text must read back in any style that it asks for.
func TestTextSurvives(t *testing.T) {
	pieces := []string{"word", "word ", " ", "\n", "\t", ":", "#", "-", "'", `"`, `\`, "é", "😀", "\x00", "---", "[", "? "}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		scalar := &Node{Text: text.String(), Style: Style(random.IntN(int(Literal) + 1))}
		options := Options{Indent: random.IntN(5), Width: 10 + random.IntN(20)}
		written := options.Write(&Node{Kind: Mapping, Children: []*Node{scalar, scalar}})
		root, err := yamlread.NewStream("", written).Next()
		if err != nil || len(root.Content) != 2 || root.Content[0].Value != scalar.Text || root.Content[1].Value != scalar.Text {
			t.Fatalf("%q is written as %q: %v", scalar.Text, written, err)
		}
	}
}
