package syntax

// Task mode is the language of Bolt's plans. It has two more keywords, and resources only inside apply.
// purser checks such code and never runs it, so a plan is kept as a function and apply as a call with a lambda.

func (p *parser) markTaskKeywords() {
	for i := range p.tokens {
		switch t := &p.tokens[i]; {
		case t.kind == tName && t.text == "plan":
			t.kind = tPlan
		case t.kind == tName && t.text == "apply":
			t.kind = tApply
		}
	}
}

func (p *parser) plan() *Function {
	plan := &Function{located: p.at(p.advance())}
	plan.Name = p.definitionName()
	plan.Params = p.parenthesizedParams()
	p.body(&plan.Routine)
	p.program.Functions = append(p.program.Functions, plan)
	return plan
}

func (p *parser) apply() *Call {
	call := &Call{located: p.at(p.advance()), Name: "apply"}
	p.expect(tParen)
	call.Args = p.list(nil, arguments, tCloseParen, true)
	call.Lambda = &Lambda{located: p.at(p.tok), isApplied: true}
	p.body(&call.Lambda.Routine)
	return call
}

// applied checks the block of an apply, which is compiled as a manifest is.
func (c *checker) applied(block *Lambda) {
	inApply := c.inApply
	if inApply {
		c.fail(block, "unsupported", "An 'apply' expression is only available when running a plan, not inside apply")
	}
	c.inApply = true
	c.routine(&block.Routine, inClass)
	c.inApply = inApply
}

// scripted refuses what task mode lacks.
func (c *checker) scripted(e Expr) {
	allowed := c.inApply
	switch e := e.(type) {
	case *Class:
		allowed = false
	case *Collector:
		allowed = allowed && !e.Exported
	case *Node, *Relationship, *Resource, *Defaults, *Override:
	default:
		return
	}
	switch {
	case allowed:
	case c.inApply:
		c.fail(e, "unsupported", "This %s is not available inside apply", Label(e))
	default:
		c.fail(e, "unsupported", "This %s is only available when compiling a catalog, not in a plan", Label(e))
	}
}
