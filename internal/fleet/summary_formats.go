package fleet

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/internal/report"
)

// What the text shows of long lists. JSON has them whole.
const (
	shownNodes = 20
	shownTypes = 15
)

// JSON returns the summary for programs.
func (s *Summary) JSON() ([]byte, error) {
	s.sort()
	return report.Marshal(s)
}

// Text returns the summary for people. What matters most comes last, where a terminal shows it: failures, then totals.
func (s *Summary) Text(withCoverage bool) []byte {
	s.sort()
	var out bytes.Buffer
	if withCoverage {
		s.Coverage.WriteText(&out)
		if s.Failed > 0 {
			fmt.Fprintf(&out, "  What lies beyond the error of %s counts as unused.\n", report.Counted(s.Failed, "failed node"))
		}
		out.WriteByte('\n')
	}
	s.writeTypes(&out)
	for _, failure := range s.Failures {
		failure.write(&out)
	}
	fmt.Fprintf(&out, "%s: %d compiled (%s), %d failed\n",
		report.Counted(s.Nodes, "node"), s.Compiled, report.Counted(s.Resources, "resource"), s.Failed)
	return out.Bytes()
}

func (s *Summary) writeTypes(out *bytes.Buffer) {
	if len(s.Types) == 0 {
		return
	}
	names := slices.SortedFunc(maps.Keys(s.Types), func(a, b string) int {
		return cmp.Or(s.Types[b]-s.Types[a], strings.Compare(a, b))
	})
	width, rest := len(strconv.Itoa(s.Resources)), s.Resources
	out.WriteString("Resources by type\n")
	for i, name := range names {
		if i == shownTypes && len(names) > shownTypes+1 {
			fmt.Fprintf(out, "  %*d  of %d other types\n", width, rest, len(names)-i)
			break
		}
		fmt.Fprintf(out, "  %*d  %s\n", width, s.Types[name], report.OneLine(name))
		rest -= s.Types[name]
	}
	out.WriteByte('\n')
}

func (f *Failure) write(out *bytes.Buffer) {
	shown := f.Cause
	if len(f.Nodes) == 1 {
		shown = f.First
	}
	out.WriteString("FAIL ")
	if shown.File != "" {
		out.WriteString(report.OneLine(shown.place().String()) + ": ")
	}
	// Later lines are indented, so that none of them passes for a failure of its own.
	out.WriteString(strings.ReplaceAll(report.Printable(shown.Message), "\n", "\n       "))
	names := strings.Join(f.Nodes[:min(len(f.Nodes), shownNodes)], ", ")
	if more := len(f.Nodes) - shownNodes; more > 0 {
		names += fmt.Sprintf(" and %d more", more)
	}
	fmt.Fprintf(out, "\n     on %s: %s\n\n", report.Counted(len(f.Nodes), "node"), report.OneLine(names))
}
