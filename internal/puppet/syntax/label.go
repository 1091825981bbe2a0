package syntax

import (
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

// Label names the kind of an expression for a message, in the terms that Puppet's messages use.
func Label(e Expr) string {
	switch e := e.(type) {
	case *Literal:
		return literalLabel(e)
	case *Interpolation:
		return "Double Quoted String"
	case *Heredoc:
		return "Heredoc"
	case *Array:
		return "Array Expression"
	case *Hash:
		return "Hash Expression"
	case *Variable:
		return "Variable"
	case *TypeName:
		return "Type-Name"
	case *Access:
		return "'[]' expression"
	case *Paren:
		return "Parenthesized Expression"
	case *Unary:
		return [...]string{"'not' expression", "Unary Minus", "Unfold"}[e.Op-OpNot]
	case *Binary:
		return "'" + e.Op.String() + "' expression"
	case *Relationship:
		return "'" + e.Op.String() + "' expression"
	case *Assignment:
		return "'" + e.op.String() + "' expression"
	case *If:
		return either(e.Negated, "'unless' statement", "'if' statement")
	case *Case:
		return "'case' statement"
	case *Selector:
		return "Selector Expression"
	case *Call:
		return either(e.Method, "Method call", "Function Call")
	case *Lambda:
		return "Lambda"
	case *Resource:
		return "Resource Statement"
	case *Defaults:
		return "Resource Defaults Expression"
	case *Override:
		return "Resource Override"
	case *Collector:
		return either(e.Exported, "Exported Query", "Virtual Query")
	case *Class:
		return either(e.IsDefine, "'define' expression", "Host Class Definition")
	case *Node:
		return "Node Definition"
	case *Function:
		return "Function Definition"
	case *TypeAlias:
		return "Type Alias"
	case *TypeMapping:
		return "Type Mapping"
	case *typeDefinition:
		return "Type Definition"
	case *reservedWord:
		return "Reserved Word '" + e.word + "'"
	case *Template:
		return "Epp Template"
	case *RenderText:
		return "Epp Text"
	case *Render:
		return "Epp Interpolated Expression"
	}
	return "Block Expression"
}

func literalLabel(e *Literal) string {
	switch e.Value.(type) {
	case nil:
		return "'undef' expression"
	case value.Symbol:
		return "'default' expression"
	case *value.String:
		return either(e.Bare, "Name", "String")
	case value.Bool:
		return "Boolean"
	case value.Int, *value.BigInt, value.Float:
		return "Literal " + e.Value.TypeName()
	}
	return "Regular Expression"
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// aLabel is Label with its indefinite article.
func aLabel(e Expr) string {
	label := Label(e)
	return either(strings.IndexByte("aeiouAEIOU", strings.TrimPrefix(label, "'")[0]) >= 0, "an ", "a ") + label
}
