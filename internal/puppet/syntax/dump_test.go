package syntax

import (
	"fmt"
	"math"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
)

// A dumper writes a tree as nested lists, in the form that testdata holds.
type dumper struct {
	// places adds @line:column to each list.
	places bool
}

func (d dumper) list(at Expr, head string, items ...string) string {
	if d.places && at != nil {
		head += fmt.Sprintf("@%d:%d", at.Pos().Line, at.Pos().Column)
	}
	return "(" + strings.Join(append([]string{head}, items...), " ") + ")"
}

func (d dumper) all(list ...Expr) []string {
	texts := make([]string, len(list))
	for i, e := range list {
		texts[i] = d.dump(e)
	}
	return texts
}

func quoted(text string) string {
	return "'" + strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace(text) + "'"
}

func dumpLiteral(e *Literal) string {
	switch v := e.Value.(type) {
	case nil:
		return "undef"
	case *value.String:
		return either(e.Bare, v.String(), quoted(v.String()))
	case *regex.Regexp:
		return "/" + quoted(v.Source()) + "/"
	case value.Float:
		return fmt.Sprintf("float:%x", math.Float64bits(float64(v)))
	}
	return fmt.Sprint(e.Value)
}

func (d dumper) entries(entries []Entry) (texts []string) {
	for _, entry := range entries {
		texts = append(texts, d.list(nil, "=>", d.all(entry.Key, entry.Value)...))
	}
	return texts
}

func (d dumper) attributes(first Expr, attributes []Attribute) []string {
	texts := d.all(first)
	for _, a := range attributes {
		texts = append(texts, d.list(&a, a.Name+either(a.Append, "+>", "=>"), d.dump(a.Value)))
	}
	return texts
}

func (d dumper) routine(at Expr, head string, routine Routine, returnType Expr) string {
	var texts []string
	for _, param := range routine.Params {
		texts = append(texts, d.list(&param, either(param.Rest, "*$", "$")+param.Name, d.all(param.Type, param.Default)...))
	}
	if returnType != nil {
		texts = append(texts, ">>"+d.dump(returnType))
	}
	return d.list(at, head, append(texts, d.dump(routine.Body))...)
}

func (d dumper) dump(e Expr) string {
	switch e := e.(type) {
	case nil:
		return "-"
	case *Literal:
		return dumpLiteral(e)
	case *Variable:
		return "$" + e.Name + either(d.places, fmt.Sprintf("@%d", e.at.Line), "")
	case *TypeName:
		return e.Name
	case *RenderText:
		return d.list(nil, "text", quoted(e.Text))
	case *Heredoc:
		return d.list(e, "heredoc:"+e.Syntax, d.dump(e.Text))
	case *Block:
		if e == nil {
			return "{}"
		}
		return "{" + strings.Join(d.all(e.Statements...), " ") + "}"
	case *Hash:
		return d.list(e, "hash", d.entries(e.Entries)...)
	case *Selector:
		return d.list(e, "?", append(d.all(e.Test), d.entries(e.Entries)...)...)
	case *If:
		return d.list(e, either(e.Negated, "unless", "if"), d.all(e.Test, e.Then, e.Else)...)
	case *Resource:
		texts := d.all(e.Type)
		for _, body := range e.Bodies {
			texts = append(texts, d.list(&body, "body", d.attributes(body.Title, body.Attributes)...))
		}
		return d.list(e, strings.Repeat("@", int(e.Form))+"resource", texts...)
	case *Defaults:
		return d.list(e, "defaults", d.attributes(e.Type, e.Attributes)...)
	case *Override:
		return d.list(e, "override", d.attributes(e.Target, e.Attributes)...)
	case *Collector:
		return d.list(e, either(e.Exported, "<<|", "<|")+d.dump(e.Type), d.attributes(e.Query, e.Attributes)...)
	case *Lambda:
		return d.routine(e, "lambda", e.Routine, e.ReturnType)
	case *Function:
		return d.routine(e, "function:"+e.Name, e.Routine, e.ReturnType)
	case *Class:
		return d.routine(e, either(e.IsDefine, "define:", "class:")+e.Name+either(e.Parent == "", "", "<")+e.Parent,
			e.Routine, nil)
	case *Template:
		return d.routine(nil, either(e.HasParams, "epp||", "epp"), e.Routine, nil)
	}
	var children []Expr
	EachChild(e, func(child Expr) { children = append(children, child) })
	switch e.(type) {
	case *Interpolation, *Render:
		return d.list(nil, headOf(e), d.all(children...)...)
	}
	return d.list(e, headOf(e), d.all(children...)...)
}

func headOf(e Expr) string {
	switch e := e.(type) {
	case *Unary:
		return e.Op.String()
	case *Binary:
		return e.Op.String()
	case *Relationship:
		return e.Op.String()
	case *Assignment:
		return "="
	case *Call:
		return either(e.Method, ".", "call:") + e.Name
	case *TypeAlias:
		return "type:" + e.Name
	}
	return strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", e), "*syntax."))
}
