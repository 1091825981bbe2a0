package diff

import (
	"strconv"
	"strings"

	linediff "github.com/rogpeppe/go-internal/diff"

	"github.com/purser-iac/purser/internal/report"
)

// unified returns the unified diff of two texts, and whether a line differs only in a secret.
// The library compares a number for each distinct line, so it never sees what is hidden.
func unified(from, to []line) (diff []string, secret bool) {
	numbers := make(map[string]int, len(from))
	var distinct []line
	numbered := func(lines []line) (text []byte) {
		for _, l := range lines {
			number, known := numbers[l.actual]
			if !known {
				number = len(distinct)
				numbers[l.actual], distinct = number, append(distinct, l)
			}
			text = append(strconv.AppendInt(text, int64(number), 10), '\n')
		}
		return text
	}
	output := string(linediff.Diff("from", numbered(from), "to", numbered(to)))
	_, hunks, found := strings.Cut(output, "\n@@")
	if !found {
		return nil, false
	}
	removed := map[string]string{} // what is shown of a line of the hunk, and what it is
	for entry := range strings.Lines("@@" + hunks) {
		sign, rest := entry[:1], strings.TrimSuffix(entry[1:], "\n")
		if sign == "@" {
			diff = append(diff, sign+rest)
			clear(removed)
			continue
		}
		number, _ := strconv.Atoi(rest)
		l := distinct[number]
		actual, ended := strings.CutSuffix(l.actual, "\n")
		if before, alike := removed[l.shown]; sign == "+" && alike && before != actual {
			secret = true
		} else if sign == "-" {
			removed[l.shown] = actual
		}
		diff = append(diff, sign+report.Printable(l.shown))
		if !ended && sign != " " {
			diff = append(diff, `\ No newline at end of file`)
		}
	}
	return diff, secret
}
