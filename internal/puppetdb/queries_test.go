package puppetdb

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
)

const (
	sampleFile  = "testdata/v1.json"
	queriesFile = "testdata/queries.txt"
	answerMark  = "  => "
	refused     = "error"
)

// A recording is a query, or a comment, with what a real server answered.
type recording struct{ query, answer string }

func recordings(t testing.TB) (all []recording) {
	text, err := os.ReadFile(queriesFile)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		line = strings.TrimRight(line, "\r\n")
		if answer, isAnswer := strings.CutPrefix(line, answerMark); isAnswer {
			all[len(all)-1].answer = answer
		} else {
			all = append(all, recording{query: line})
		}
	}
	return all
}

func (r recording) isComment() bool { return strings.HasPrefix(r.query, "#") }

func openSample(t testing.TB) *File {
	sample, err := OpenFile(sampleFile, false)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = sample.Close() })
	return sample
}

// answerOf spells what a database answers, less what depends on the clock or has no order.
func answerOf(t testing.TB, db DB, query string) string {
	rows, err := db.Query(t.Context(), str(query))
	if err != nil {
		return refused
	}
	text, err := jsonb.Encode(settled(rows, !strings.Contains(query, "order")))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// settled sorts the columns of rows, and keeps the order of the keys in facts and parameters.
func settled(rows *value.Array, unordered bool) *value.Array {
	result := value.NewArray()
	for _, row := range rows.Items {
		row := without(jsonb.Stored(row).(*value.Hash), "timestamp", "producer", "producer_timestamp", "hash")
		for _, column := range row.Keys() {
			row.Set(column, field(rows.Items[result.Len()], jsonb.Text(column)))
			v, _ := row.Get(column)
			if data, ok := field(v, "data").(*value.Array); ok {
				row.Set(column, value.NewArray(settled(data, true), field(v, "href")))
			} else if jsonb.Text(column) == "tags" {
				row.Set(column, value.NewArray(slices.SortedFunc(slices.Values(items(v)), jsonb.Compare)...))
			}
		}
		result.Append(row)
	}
	if unordered {
		slices.SortFunc(result.Items, func(a, b value.Value) int { return strings.Compare(jsonb.Text(a), jsonb.Text(b)) })
	}
	return result
}

func TestFileAnswersAsTheRealServerDid(t *testing.T) {
	sample := openSample(t)
	for _, r := range recordings(t) {
		if r.isComment() {
			continue
		}
		if got := answerOf(t, sample, r.query); got != r.answer {
			t.Errorf("%s\n got %s\nwant %s", r.query, got, r.answer)
		}
	}
}
