package scan_test

import (
	"strings"
	"testing"

	"github.com/purser-iac/purser/internal/scan"
)

func TestRunsEndWhereTheyDoByteByByte(t *testing.T) {
	const word = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for name, run := range map[string]struct {
		end    func(text string, from int) int
		takes  func(c byte) bool
		filler string
	}{
		"spaces": {scan.SpacesEnd, func(c byte) bool { return c == ' ' }, " "},
		"word":   {scan.WordEnd, func(c byte) bool { return strings.IndexByte(word, c) >= 0 }, "z0_A9aZ"},
		"plain": {
			func(text string, from int) int { return scan.PlainEnd(text, from, '"', '$', 0) },
			func(c byte) bool { return c >= ' ' && c < 0x80 && c != '\\' && c != '"' && c != '$' }, " #%]\x7f",
		},
	} {
		for length := range 18 {
			for c := range 256 {
				for _, tail := range []string{"", run.filler, "\xff" + word, strings.Repeat(run.filler, 9)} {
					text := "\n" + strings.Repeat(run.filler, length)[:length] + string([]byte{byte(c)}) + tail
					want := 1
					for want < len(text) && run.takes(text[want]) {
						want++
					}
					if got := run.end(text, 1); got != want {
						t.Fatalf("%s in %q: got %d, want %d", name, text, got, want)
					}
				}
			}
		}
		if got := run.end("ab", 2); got != 2 {
			t.Errorf("%s at the end: got %d", name, got)
		}
	}
}
