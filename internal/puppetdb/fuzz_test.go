package puppetdb

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/purser-iac/purser/internal/fuzz"
	"github.com/purser-iac/purser/internal/puppetdb/pql"
	"github.com/purser-iac/purser/internal/puppetdb/query"
	"github.com/purser-iac/purser/internal/puppetdb/wire"
)

// FuzzQuery covers both forms, from the text to the answer: any text gives rows or an error, and never a panic.
func FuzzQuery(f *testing.F) {
	var samples []string
	for _, r := range recordings(f) {
		samples = append(samples, r.query)
	}
	fuzz.Seed(f, samples, 3000)
	sample := openSample(f)
	f.Fuzz(func(t *testing.T, text string) {
		rows, err := query.Run(t.Context(), tables{sample.Store}, str(text))
		syntax, ok := errors.AsType[*pql.Error](err)
		if ok && (syntax.Line < 1 || syntax.Column < 1) || (rows == nil) == (err == nil) {
			t.Error(rows, err)
		}
	})
}

func TestPQLErrors(t *testing.T) {
	for text, want := range map[string]string{
		"nodes[certname] {":                       "line 1, column 18: expected a field",
		"nodes {\n  certname 'é' }":               "line 2, column 12: expected an operator",
		`nodes { certname = "a }`:                 `nothing closes this with "`,
		"nodes {} x":                              "column 10: expected the end of the query",
		"nodes {" + strings.Repeat("(!", 100000):  "nests deeper than 200",
		"nodes { a = " + strings.Repeat("[", 300): "nests deeper than 200",
		strings.Repeat("nodes { a in ", 300):      "nests deeper than 200",
	} {
		_, err := pql.Parse(text)
		mentions(t, err, want)
	}
}

// BenchmarkQuery asks a file of 1,000 nodes what a fleet asks: all the same question, or each one of its own.
func BenchmarkQuery(b *testing.B) {
	nodes := make([]*Node, 1000)
	for i := range nodes {
		name := fmt.Sprint("node", i)
		nodes[i] = &Node{Name: name, Facts: fmt.Appendf(nil, `{"cluster":%d}`, i/10), Catalog: &wire.Catalog{
			Resources: []wire.Resource{{Type: "Host", Title: name, Exported: true, Tags: []string{fmt.Sprint(i / 10)}}},
		}}
	}
	path := filepath.Join(b.TempDir(), "pdb.json")
	if err := save(path, nodes); err != nil {
		b.Fatal(err)
	}
	file := must(OpenFile(path, false))
	for _, c := range [][2]string{
		{"repeated", `resources { type = "Host" and exported = true and tag = "7" }%.0s`},
		{"by-tag", `resources { type = "Host" and exported = true and tag = "%s" }`},
		{"by-fact", `inventory[certname] { facts.cluster = %s }`},
		{"by-name", `inventory[facts.cluster] { certname = "node%s" }`},
	} {
		b.Run(c[0], func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				must(file.Query(b.Context(), str(fmt.Sprintf(c[1], fmt.Sprint(i)))))
			}
		})
	}
}
