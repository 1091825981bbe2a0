package syntax

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/slab"
)

// room is where the commonest parts of one tree come from.
type room struct {
	texts       slab.Slab[textLiteral]
	literals    slab.Slab[Literal]
	variables   slab.Slab[Variable]
	typeNames   slab.Slab[TypeName]
	accesses    slab.Slab[Access]
	assignments slab.Slab[Assignment]
	binaries    slab.Slab[Binary]
	ifs         slab.Slab[If]
	strings     slab.Slab[Interpolation]
	blocks      slab.Slab[Block]
	lists       slab.Slab[Expr]
}

// A textLiteral is a Literal in one piece with its value.
type textLiteral struct {
	Literal
	text value.String
}

// takeList ends the list that was gathered in openItems from a place on.
func (p *parser) takeList(start int) []Expr {
	list := append(p.lists.Make(len(p.openItems)-start), p.openItems[start:]...)
	p.openItems = p.openItems[:start]
	return list
}
