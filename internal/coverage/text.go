package coverage

import (
	"fmt"
	"io"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/usage"
)

// WriteText lists what no node used, and then the share of each kind that was used.
func (r Report) WriteText(out io.Writer) {
	total, used := map[usage.Kind]int{}, map[usage.Kind]int{}
	var unused strings.Builder
	for _, item := range r {
		if total[item.Kind]++; item.Nodes > 0 {
			used[item.Kind]++
			continue
		}
		at := catalog.Position{File: item.File, Line: item.Line}
		fmt.Fprintf(&unused, "  %s\n", report.OneLine(strings.TrimSpace(fmt.Sprintf("%s: %s %s", at, item.Kind, item.Name))))
	}
	if unused.Len() > 0 {
		fmt.Fprintf(out, "Used by no node\n%s\n", &unused)
	}
	fmt.Fprintln(out, "Coverage")
	for _, row := range []struct {
		kind  usage.Kind
		label string
	}{
		{usage.Manifest, "manifests"}, {usage.Node, "node statements"}, {usage.Class, "classes"}, {usage.Define, "defines"},
		{usage.Function, "functions"}, {usage.Declaration, "resource declarations"}, {usage.Template, "templates"},
		{usage.Key, "Hiera keys"},
	} {
		// Rounding down keeps 100% for the whole.
		if all := total[row.kind]; all > 0 {
			fmt.Fprintf(out, "  %3d%%  %d of %d %s\n", 100*used[row.kind]/all, used[row.kind], all, row.label)
		}
	}
	if len(r) == 0 {
		fmt.Fprintln(out, "  There is no code to cover; --cover names its folders.")
	}
}
