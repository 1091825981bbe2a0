package syntax

import "slices"

// effects checks that no statement but the last only makes a value.
func (c *checker) effects(block *Block) {
	if name := forgottenTitle(block); name != nil {
		c.fail(name, "no-title", "This expression is invalid: is it a '%s' resource without a title?", textOf(name))
		return
	}
	for _, statement := range block.Statements[:max(len(block.Statements)-1, 0)] {
		if inner, ok := statement.(*Block); ok && forgottenTitle(inner) != nil {
			continue // it has a better message of its own
		}
		if hasNoEffect(statement) {
			c.fail(statement, "no-effect",
				"This %s has no effect: its value is forgotten. It, or the code before it, may be misspelt",
				Label(statement))
			return
		}
	}
}

// lastEffect checks the last statement of a definition, whose value nothing takes.
func (c *checker) lastEffect(body *Block, definition Expr) {
	if len(body.Statements) == 0 {
		return
	}
	last := body.Statements[len(body.Statements)-1]
	if _, isBlock := last.(*Block); !isBlock && hasNoEffect(last) {
		c.fail(last, "no-effect", "This %s has no effect: %s cannot end with an expression that only produces a value",
			Label(last), aLabel(definition))
	}
}

// forgottenTitle returns the name in a block that is nothing but name { key => value }.
func forgottenTitle(block *Block) *Literal {
	if len(block.Statements) != 2 {
		return nil
	}
	if _, ok := block.Statements[1].(*Hash); !ok {
		return nil
	}
	return asName(block.Statements[0])
}

// hasNoEffect goes by the kind of expression alone, as Puppet does: even f() + 1 has none.
func hasNoEffect(e Expr) bool {
	switch e := e.(type) {
	case *Literal, *Interpolation, *Heredoc, *Array, *Hash, *Variable, *TypeName, *Access, *Unary, *Selector:
		return true
	case *Binary:
		return e.Op != OpMatch && e.Op != OpNotMatch
	case *Paren:
		return hasNoEffect(e.Inner)
	case *Block:
		return e == nil || haveNoEffect(e.Statements...)
	case *If:
		return haveNoEffect(e.Test, e.Then, e.Else)
	case *Case:
		return hasNoEffect(e.Test) && !slices.ContainsFunc(e.Options, func(option CaseOption) bool {
			return !haveNoEffect(option.Values...) || !hasNoEffect(option.Body)
		})
	}
	return false
}

func haveNoEffect(list ...Expr) bool {
	for _, e := range list {
		if !hasNoEffect(e) {
			return false
		}
	}
	return true
}
