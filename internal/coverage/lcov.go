package coverage

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/usage"
)

// LCOV returns the report as a tracefile. Each item is its first line, a definition is a function too, and each
// count is of nodes.
func (r Report) LCOV() []byte {
	var out bytes.Buffer
	for len(r) > 0 {
		end := 1
		for end < len(r) && r[end].File == r[0].File {
			end++
		}
		fmt.Fprintf(&out, "TN:\nSF:%s\n", report.OneLine(r[0].File))
		r[:end].writeFunctions(&out)
		r[:end].writeLines(&out)
		out.WriteString("end_of_record\n")
		r = r[end:]
	}
	return out.Bytes()
}

func (r Report) writeFunctions(out *bytes.Buffer) {
	var counts strings.Builder
	found, hit := 0, 0
	for _, item := range r {
		switch item.Kind {
		case usage.Class, usage.Define, usage.Node, usage.Function:
			// Some readers split the whole line at commas.
			name := strings.ReplaceAll(report.OneLine(string(item.Kind)+" "+item.Name), ",", ";")
			fmt.Fprintf(out, "FN:%d,%s\n", item.Line, name)
			fmt.Fprintf(&counts, "FNDA:%d,%s\n", item.Nodes, name)
			found, hit = found+1, hit+min(item.Nodes, 1)
		}
	}
	fmt.Fprintf(out, "%sFNF:%d\nFNH:%d\n", &counts, found, hit)
}

func (r Report) writeLines(out *bytes.Buffer) {
	if len(r) > 1 && r[0].Kind == usage.Manifest {
		r = r[1:] // what is in it says more
	}
	found, hit := 0, 0
	for len(r) > 0 {
		// The most that any item of a line has, since a reader takes a function that ran on a line that did not for a fault.
		line, nodes := r[0].Line, 0
		for ; len(r) > 0 && r[0].Line == line; r = r[1:] {
			nodes = max(nodes, r[0].Nodes)
		}
		fmt.Fprintf(out, "DA:%d,%d\n", max(line, 1), nodes)
		found, hit = found+1, hit+min(nodes, 1)
	}
	fmt.Fprintf(out, "LF:%d\nLH:%d\n", found, hit)
}
