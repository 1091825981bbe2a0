package strftime

import (
	"os"
	"strings"
	"testing"
	"time"
)

// rows reads a table of Ruby's answers.
func rows(t *testing.T, file string) [][]string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var rows [][]string
	for line := range strings.Lines(string(text)) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "|"))
	}
	return rows
}

func TestFormat(t *testing.T) {
	times := []time.Time{
		time.Date(2021, 3, 4, 5, 6, 7, 12345678, time.FixedZone("", -1800)),
		time.Date(-5, 1, 1, 15, 6, 7, 0, time.UTC),
	}
	for _, row := range rows(t, "testdata/format.txt") {
		for i, moment := range times {
			if got := Format(moment, row[0]); got != row[i+1] {
				t.Errorf("Format(%v, %q) = %q, want %q", moment, row[0], got, row[i+1])
			}
		}
	}
}

func TestParse(t *testing.T) {
	for _, row := range rows(t, "testdata/parse.txt") {
		text, format, want := row[0], row[1], row[2]
		fields, ok := Scan(text, format)
		if format == "guess" {
			fields, ok = Guess(text), true
		}
		got := "invalid"
		if ok {
			if moment, err := fields.Time(time.Now()); err == nil {
				got = FormatDate(moment, "%FT%T.%L%Z")
			}
		}
		if got != want {
			t.Errorf("%q read as %q is %s, want %s", text, format, got, want)
		}
	}
}
