package yaql

import (
	"os"
	"strings"
	"testing"

	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/internal/valuesize"
)

const data = `{"data": {"l": [3, 1, 2], "s": " a b  c ", "m": {"a": 1, "b": {"c": [1]}}, "n": null,
	"ms": [{"k": "x", "v": 1}, {"k": "y", "v": 2}, {"k": "x", "v": 3}], "f": 2.5}}`

func evaluate(source string, budget *valuesize.Budget) (string, error) {
	root, _ := python.ParseJSON(data)
	expression, err := Parse(source)
	if err != nil {
		return "error", err
	}
	result, err := expression.Evaluate(root, budget)
	if err != nil {
		return "error", err
	}
	return python.JSON(result), nil
}

// The answers are those of yaql 2.0, inside Heat 19.
func TestAgreesWithYaql(t *testing.T) {
	answers, err := os.ReadFile("testdata/answers.txt")
	if err != nil || len(answers) == 0 {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(answers)) {
		source, want, _ := strings.Cut(strings.TrimSpace(line), "  ==>  ")
		if got, err := evaluate(source, &valuesize.Budget{}); got != want {
			t.Errorf("%s: got %s (%v), want %s", source, got, err, want)
		}
	}
}

func TestErrorsSayWhy(t *testing.T) {
	for source, want := range map[string]string{
		"1 == 1":                      "unexpected '=' at character 4",
		"$.data.l.wher($)":            "function 'wher'; did you mean 'where'?",
		"$.data.colour":               "no key 'colour'",
		"$.data.n.split(',')":         "split cannot take (null, …)",
		"1.str()":                     "str is not a method",
		"[].first()":                  "first: the collection is empty",
		"'{:>5}'.format(1)":           "{:>5} is not supported",
		"0.repeat()":                  "larger than",
		"0.repeat().any($)":           "add up to more than",
		"'x' * 9223372036854775807":   "larger than",
		"range(99).reduce([$1, $1])":  "larger than",
		"range(99).reduce($1*$1, 9)":  "too large",
		"range(2000).reduce([$1])":    "nests deeper",
		strings.Repeat("(", 100_000):  "nests deeper",
		strings.Repeat("1+", 100_000): "nests deeper",

		"range(2000).reduce($1.take(1), [1])": "nest deeper",
	} {
		var budget valuesize.Budget
		if err := budget.Charge(1<<30 - 2*valuesize.Max - 1<<25); err != nil { // leave little, so that the test is quick
			t.Fatal(err)
		}
		if _, err := evaluate(source, &budget); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", source, err, want)
		}
	}
}
