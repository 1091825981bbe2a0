package document

import (
	"fmt"
	"strings"

	"github.com/purser-iac/purser/interpreter/function"
)

// Summary spells a snippet on one line, in YAML's flow style. It quotes and escapes nothing, so that a text is still
// found by whoever has to mask it.
func Summary(s *function.Snippet) string {
	var parts []string
	switch {
	case s.IsNull():
		return "null"
	case s.Kind == function.Scalar:
		return fmt.Sprint(s.Value)
	case s.Kind == function.List:
		for _, item := range s.Items {
			parts = append(parts, Summary(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	for _, entry := range s.Entries {
		parts = append(parts, entry.Key+": "+Summary(entry.Value))
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
