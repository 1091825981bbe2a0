package syntax

import (
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
)

// Summary spells an expression on one line, for people. Bodies, branches and what Sensitive is given are left out.
func Summary(e Expr) string {
	switch e := e.(type) {
	case *Literal:
		return literalSummary(e)
	case *Variable:
		return "$" + e.Name
	case *TypeName:
		return e.Name
	case *Interpolation:
		return interpolationSummary(e)
	case *Heredoc:
		return Summary(e.Text)
	case *Array:
		return "[" + summaries(e.Items) + "]"
	case *Hash:
		entries := make([]string, len(e.Entries))
		for i := range e.Entries {
			entries[i] = Summary(e.Entries[i].Key) + " => " + Summary(e.Entries[i].Value)
		}
		return "{" + strings.Join(entries, ", ") + "}"
	case *Access:
		return Summary(e.Operand) + "[" + summaries(e.Keys) + "]"
	case *Paren:
		return "(" + Summary(e.Inner) + ")"
	case *Unary:
		return e.Op.String() + Summary(e.Operand)
	case *Binary:
		return Summary(e.Left) + " " + e.Op.String() + " " + Summary(e.Right)
	case *Assignment:
		return Summary(e.Target) + " = " + Summary(e.Value)
	case *If:
		if e.Negated {
			return "unless " + Summary(e.Test) + " {…}"
		}
		return "if " + Summary(e.Test) + " {…}"
	case *Case:
		return "case " + Summary(e.Test) + " {…}"
	case *Selector:
		return Summary(e.Test) + " ? {…}"
	case *Call:
		return callSummary(e)
	case *Collector:
		if e.Query == nil {
			return Summary(e.Type) + " <| |>"
		}
		return Summary(e.Type) + " <| " + Summary(e.Query) + " |>"
	}
	return "…"
}

func summaries(list []Expr) string {
	texts := make([]string, len(list))
	for i, e := range list {
		texts[i] = Summary(e)
	}
	return strings.Join(texts, ", ")
}

// literalSummary escapes nothing, so that a text is still found by whoever has to mask it.
func literalSummary(e *Literal) string {
	pattern, isPattern := e.Value.(*regex.Regexp)
	switch text, isText := value.Text(e.Value); {
	case e.Value == nil:
		return "undef"
	case isPattern:
		return "/" + pattern.Source() + "/"
	case !isText:
		return fmt.Sprint(e.Value)
	case e.Bare:
		return text
	default:
		return "'" + text + "'"
	}
}

func interpolationSummary(e *Interpolation) string {
	var out strings.Builder
	for _, part := range e.Parts {
		if literal, ok := part.(*Literal); ok {
			if text, isText := value.Text(literal.Value); isText {
				out.WriteString(text)
				continue
			}
		}
		out.WriteString("${" + strings.TrimPrefix(Summary(part), "$") + "}")
	}
	return `"` + out.String() + `"`
}

func callSummary(e *Call) string {
	text := e.Name + "(" + summaries(e.Args) + ")"
	if len(e.Args) > 0 {
		switch t, isType := e.Args[0].(*TypeName); {
		case isType && e.Name == "new" && t.Name == "Sensitive":
			text = t.Name + "(…)"
		case isType && e.Name == "new":
			text = t.Name + "(" + summaries(e.Args[1:]) + ")"
		case e.Method && len(e.Args) == 1:
			text = Summary(e.Args[0]) + "." + e.Name
		case e.Method:
			text = Summary(e.Args[0]) + "." + e.Name + "(" + summaries(e.Args[1:]) + ")"
		}
	}
	if e.Lambda != nil {
		text += " |…| {…}"
	}
	return text
}
