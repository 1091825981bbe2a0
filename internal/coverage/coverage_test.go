package coverage

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/usage"
)

const data, code, template = "/site/common.yaml", "/site/web.pp", "/site/web.erb"

func at(line int) catalog.Position { return catalog.Position{File: code, Line: line, Column: 1} }

// measured counts two nodes, of which the second uses only the class.
func measured() Report {
	index := NewIndex([]Item{
		{Kind: usage.Key, Name: "port", File: data, Line: 1},
		{Kind: usage.Key, Name: "old", File: data, Line: 2},
		{Kind: usage.Template, File: template, RunsWhenRead: true},
		{Kind: usage.Manifest, File: code},
		{Kind: usage.Class, Name: "web", File: code, Line: 1, Column: 1},
		{Kind: usage.Declaration, Name: "file", File: code, Line: 2, Column: 1},
		{Kind: usage.Declaration, Name: "@user", File: code, Line: 3, Column: 1},
		{Kind: usage.Declaration, Name: "@@host", File: code, Line: 4, Column: 1},
	})
	report := index.Report("/site")
	report.Count(index.Used(&catalog.Catalog{
		Resources: []*catalog.Resource{{Position: at(2)}, {Position: at(2)}},
		Dormant:   []*catalog.Resource{{Position: at(3)}, {Position: at(4), Exported: true}},
		Files:     []string{template, code, data},
	}, []usage.Use{{At: at(1)}, {At: catalog.Position{File: data}, Key: "port"}}))
	report.Count(index.Used(&catalog.Catalog{}, []usage.Use{{At: at(1)}}))
	return report
}

func TestText(t *testing.T) {
	var got strings.Builder
	measured().WriteText(&got)
	const want = `Used by no node
  common.yaml:2: key old
  web.pp:3: resource @user

Coverage
  100%  1 of 1 manifests
  100%  1 of 1 classes
   66%  2 of 3 resource declarations
  100%  1 of 1 templates
   50%  1 of 2 Hiera keys
`
	if difference := cmp.Diff(want, got.String()); difference != "" {
		t.Error(difference)
	}
}

func TestLCOVOfTwoShards(t *testing.T) {
	report := measured()
	if err := report.Merge(measured()); err != nil {
		t.Fatal(err)
	}
	const want = "TN: SF:common.yaml FNF:0 FNH:0 DA:1,2 DA:2,0 LF:2 LH:1 end_of_record " +
		"TN: SF:web.erb FNF:0 FNH:0 DA:1,2 LF:1 LH:1 end_of_record " +
		"TN: SF:web.pp FN:1,class web FNDA:4,class web FNF:1 FNH:1 DA:1,4 DA:2,2 DA:3,0 DA:4,2 LF:4 LH:3 end_of_record "
	if difference := cmp.Diff(want, strings.ReplaceAll(string(report.LCOV()), "\n", " ")); difference != "" {
		t.Error(difference)
	}
	if report.Merge(measured()[1:]) == nil {
		t.Error("the coverage of other code is merged")
	}
}
