package syntax

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestACursorFindsPlacesInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range []string{"a\nbc\n\n\n  d\ne\n", "é a\nb c d\n\n# é\n# f\n g → h\ni", ""} {
		c := newCursor(text)
		for range 2000 {
			offset := random.IntN(len(text) + 1)
			if offset < len(text) && !utf8.RuneStart(text[offset]) {
				continue
			}
			lines := strings.Split(text[:offset], "\n")
			wantColumn := utf8.RuneCountInString(lines[len(lines)-1]) + 1
			if c.reaches(offset) && (c.line+1 != len(lines) || c.column+offset-c.offset+1 != wantColumn) {
				t.Fatalf("%q: %+v claims to reach %d", text, c, offset)
			}
			if line, column := c.seek(offset); line != len(lines) || column != wantColumn {
				t.Fatalf("%q at %d: got %d:%d, want %d:%d", text, offset, line, column, len(lines), wantColumn)
			}
		}
	}
}
