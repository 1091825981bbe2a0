package report

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestJSONStringsEscapeAtEveryPlace(t *testing.T) {
	for _, special := range []string{"", `"`, `\`, "\n", "\x00", "\x1f", "\x7f", "é", "\xff", "\u2028", `\"`} {
		for size := range 20 {
			for at := 0; at <= size; at++ {
				text := strings.Repeat("a", at) + special + strings.Repeat("!", size-at)
				written := appendJSONString(make([]byte, 0, 2*at+size), text)
				var read string
				if err := json.Unmarshal(written, &read); err != nil || read != strings.ToValidUTF8(text, "\uFFFD") ||
					strings.Contains(string(written), "\x7f") {
					t.Fatalf("%q is written as %q: %v", text, written, err)
				}
			}
		}
	}
}
