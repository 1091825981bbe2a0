package syntax

// assignment parses "= value" or "op= value" if that follows the operand.
func (p *parser) assignment(operand Node, atStatementStart bool) Node {
	if p.peek() == '=' && !isOneOf(p.at(1), "=~>") {
		target := p.asTarget(operand)
		p.pos++
		return p.assigns.Put(Assign{Target: target, Value: p.assignedValue(atStatementStart)})
	}
	operator, level := p.binaryOperator()
	if level <= rangeLevel || level == equalityLevel || level == comparisonLevel || p.at(len(operator)) != '=' {
		return operand
	}
	update := &Update{Target: p.asTarget(operand), Or: level == orLevel}
	if level > andLevel {
		update.Operator = p.newCall(p.line(), nil, operator)
		update.Operator.Shortcut = shortcutFor(operator, 1)
	}
	p.pos += len(operator) + 1
	update.Value = p.assignedValue(false)
	return update
}

// assignedValue parses the right side of an assignment, which in a statement may be a list.
func (p *parser) assignedValue(mayBeList bool) Node {
	var assigned Node
	if p.peekLines(); !mayBeList {
		assigned = p.expression()
	} else {
		assigned = listValue(p.list())
	}
	if p.acceptWord("rescue") {
		return rescued(assigned, p.expression())
	}
	return assigned
}

// list parses expressions and splats, separated by commas.
func (p *parser) list() []Node {
	start := len(p.gathered)
	for more := true; more; more = p.accept(",") {
		if p.peekLines(); p.accept("*") {
			p.gather(&Splat{Value: p.expression()})
		} else {
			p.gather(p.expression())
		}
	}
	return p.takeFrom(start)
}

// listValue returns the one item, or an array of several.
func listValue(items []Node) Node {
	if len(items) == 0 {
		return nil
	}
	if _, splat := items[0].(*Splat); len(items) == 1 && !splat {
		return items[0]
	}
	return &Array{Items: items}
}

// asTarget turns an expression that was parsed as a value into something to assign to.
func (p *parser) asTarget(operand Node) Node {
	switch n := operand.(type) {
	case *Local, *Ivar, *ClassVar, *Global:
		return n
	case *Constant:
		if home, _ := p.home(); home.kind == methodScope && p.at(0) == '=' {
			p.fail("dynamic constant assignment")
		}
		return n
	case *Call:
		named := n.Bare && isWordPart(n.Name[len(n.Name)-1])
		if named && n.Receiver == nil {
			return p.declare(n.Name)
		}
		if named || n.Name == "[]" {
			set := p.newCall(n.Line, n.Receiver, n.Name+"=")
			return &Attribute{Get: n, Set: set}
		}
	}
	p.unexpected("")
	return nil
}

// atTargets looks ahead for the left side of a multiple assignment.
func (p *parser) atTargets() bool {
	word := p.word() // which is wanted next anyway
	if word != "" && !isWordPart(word[len(word)-1]) {
		return false
	}
	several, itemStart, open := false, word == "", 0
	for i := p.pos + len(word); i < len(p.text); i++ {
		switch c := p.text[i]; {
		case isWordPart(c):
			i, itemStart = p.plainWordEnd(i)-1, false
		case isBlank(c) || c == '\n' && itemStart && several:
			if next := p.byteAt(i + 1); !itemStart && !isBlank(next) && !isOneOf(next, ",=)") {
				return false
			}
		case c == ',':
			several, itemStart = true, true
		case c == '*' && itemStart:
			several = true
		case c == '(' && itemStart:
			open++
		case c == ')':
			if open, itemStart = open-1, false; open < 0 {
				return false
			}
		case (c == '[' || c == '(') && !itemStart:
			i = p.closingBracket(i)
		case c == '=':
			return several && open == 0 && !isOneOf(p.byteAt(i+1), "=~>")
		case c == '@' || c == '$' || (c == '.' || c == ':') && !itemStart:
			itemStart = false
		default:
			return false
		}
	}
	return false
}

// closingBracket returns where the bracket at a place closes, or the end of the text if that is not on the line.
func (p *parser) closingBracket(from int) int {
	open := 0
	for i := from; i < len(p.text) && p.text[i] != '\n'; i++ {
		switch p.text[i] {
		case '[', '(':
			open++
		case ']', ')':
			if open--; open == 0 {
				return i
			}
		}
	}
	return len(p.text)
}

// targets parses the left side of a multiple assignment, or the variables of a for loop.
func (p *parser) targets() Node {
	p.nest()
	targets, comma := &Targets{Splat: -1}, false
	atEnd := func() bool { return isOneOf(p.peek(), "=),") || p.word() == "in" }
	for p.peekLines(); !atEnd(); p.peekLines() {
		if !p.accept("*") {
			targets.Items = append(targets.Items, p.target())
		} else if targets.Splat >= 0 {
			p.fail("unexpected *")
		} else {
			splat := &Splat{}
			if !atEnd() {
				splat.Value = p.target()
			}
			targets.Splat, targets.Items = len(targets.Items), append(targets.Items, splat)
		}
		if !p.accept(",") {
			break
		}
		comma = true
	}
	p.depth--
	if len(targets.Items) == 1 && targets.Splat < 0 && !comma {
		return targets.Items[0]
	}
	return targets
}

// hoist moves the receivers and indexes of targets into variables, and returns the assignments to those. Ruby
// evaluates them before the right side, so that a[i] in "i, a[i] = 1, 2" has the old i.
func (p *parser) hoist(target Node) (first []Node) {
	keep := func(operand *Node) {
		switch (*operand).(type) {
		case nil, *Self, *Literal, *Splat, *Hash:
		default:
			kept := &Local{Slot: p.scope.addSlot("")}
			first, *operand = append(first, &Assign{Target: kept, Value: *operand}), kept
		}
	}
	switch n := target.(type) {
	case *Targets:
		for _, item := range n.Items {
			first = append(first, p.hoist(item)...)
		}
	case *Splat:
		return p.hoist(n.Value)
	case *Attribute:
		keep(&n.Get.Receiver)
		n.Set.Receiver = n.Get.Receiver
		for i := range n.Get.Args {
			keep(&n.Get.Args[i])
		}
	}
	return first
}

func (p *parser) target() Node {
	if p.accept("(") {
		nested := p.targets()
		p.expect(")")
		return nested
	}
	return p.asTarget(p.postfix(p.primary()))
}
