package regex

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	endInGroup    = "end pattern in group"
	unclosedGroup = "end pattern with unmatched parenthesis"
	unknownOption = "undefined group option"
	badReference  = "invalid backref number/name"
	badLookBehind = "invalid pattern in look-behind"
)

// group parses what follows an opening parenthesis.
func (p *parser) group() *node {
	if !p.take("?") {
		return p.capture("")
	}
	start := p.at
	switch r := p.next(endInGroup); r {
	case ':':
		return p.enclosed()
	case '=', '!':
		return &node{op: opAhead, negated: r == '!', children: []*node{p.enclosed()}}
	case '>':
		return p.wrap(opAtomic, p.enclosed())
	case '~':
		return p.wrap(opAbsent, p.enclosed())
	case '(':
		return p.conditional()
	case '\'':
		return p.capture(p.groupName('\'', false))
	case '<':
		if p.done() {
			refuse(unclosedGroup)
		}
		negated := p.take("!")
		if !negated && !p.take("=") {
			return p.capture(p.groupName('>', false))
		}
		behind := &node{op: opBehind, negated: negated, children: []*node{p.enclosed()}}
		p.behinds = append(p.behinds, behind)
		return behind
	case '-', 'i', 'm', 'x', 'a', 'd', 'u':
		p.at = start
		return p.optionGroup()
	}
	panic(refusal(unknownOption))
}

// enclosed parses up to and including the closing parenthesis.
func (p *parser) enclosed() *node {
	body := p.choice()
	if !p.take(")") {
		refuse(unclosedGroup)
	}
	return body
}

func (p *parser) capture(name string) *node {
	p.opened++
	group := p.wrap(opCapture, nil)
	group.name = name
	p.captures = append(p.captures, group)
	group.children[0] = p.enclosed()
	return group
}

func (p *parser) optionGroup() *node {
	outer, off := p.options, false
	defer func() { p.options = outer }()
	for {
		switch r := p.next(endInGroup); {
		case r == ':':
			return p.enclosed()
		case r == ')': // the options enclose the rest of the group, later branches included
			return p.choice()
		case r == '-':
			off = true
		case !off && (r == 'a' || r == 'd' || r == 'u'):
			p.charset = byte(r)
		case r != 'i' && r != 'm' && r != 'x':
			refuse(unknownOption)
		case off:
			p.flags &^= flagOf(byte(r))
		default:
			p.flags |= flagOf(byte(r))
		}
	}
}

// groupName reads a name up to closer. A reference may give a number instead.
func (p *parser) groupName(closer rune, reference bool) string {
	rest := p.source[p.at:]
	if rest == "" || rune(rest[0]) == closer {
		refuse("group name is empty")
	}
	first, size := utf8.DecodeRuneInString(rest)
	end := strings.IndexAny(rest[size:], string(closer)+")")
	if end < 0 {
		refuse("invalid group name <" + rest + ">")
	}
	name := rest[:size+end]
	_, err := strconv.Atoi(name)
	numeric := unicode.IsDigit(first) || first == '-'
	if rest[len(name)] == ')' || numeric && (!reference || err != nil) {
		refuse("invalid group name <" + name + ">")
	}
	p.at += len(name) + 1
	return name
}

// bracketedName reads <name> or 'name', if that is what follows.
func (p *parser) bracketedName() (string, bool) {
	switch {
	case p.take("<"):
		return p.groupName('>', true), true
	case p.take("'"):
		return p.groupName('\'', true), true
	}
	return "", false
}

// refer makes a node that names a group. What it names is settled by resolve.
func (p *parser) refer(op operator, name string) *node {
	n := &node{op: op, name: name, folded: p.flags&IgnoreCase != 0}
	if number, err := strconv.Atoi(name); err == nil && (name[0] != '+' || op == opCall) {
		switch name[0] {
		case '-':
			number += p.opened + 1
		case '+':
			number += p.opened
		}
		if number < 0 || number == 0 && (op != opCall || name[0] == '-') {
			if op == opCall {
				refuse("undefined group <" + name + "> reference")
			}
			refuse(badReference)
		}
		n.targets = []int{number}
	} else if op != opCall && !slices.ContainsFunc(p.captures, func(group *node) bool { return group.name == name }) {
		refuse("undefined name <" + name + "> reference")
	}
	n.number = p.opened
	p.references = append(p.references, n)
	return n
}

func (p *parser) conditional() *node {
	name, ok := p.bracketedName()
	if !ok {
		start := p.at
		if _, digits := p.digits(10, len(p.source)); digits == 0 {
			p.next(unknownOption)
			refuse("invalid conditional pattern")
		}
		name = p.source[start:p.at]
	}
	if !p.take(")") {
		refuse(unknownOption)
	}
	n := p.refer(opConditional, name)
	switch body := p.enclosed(); {
	case body.op != opChoice:
		n.children = []*node{body, p.wrap(opSequence)}
	case len(body.children) == 2:
		n.children = body.children
	default:
		refuse("invalid condition pattern")
	}
	return n
}

// resolve numbers the groups, which depends on whether any has a name, and checks what refers to them.
func (p *parser) resolve() {
	named := slices.ContainsFunc(p.captures, func(group *node) bool { return group.name != "" })
	p.groups = append(make([]*node, 0, len(p.captures)+1), p.root)
	for _, group := range p.captures {
		if named && group.name == "" {
			group.op = opSequence
			continue
		}
		group.number = len(p.groups)
		p.groups = append(p.groups, group)
		if named {
			p.addName(group)
		}
	}
	for _, n := range p.references {
		p.resolveReference(n, named)
	}
	for _, behind := range p.behinds {
		p.checkBehind(behind)
	}
	if p.calls {
		p.checkRecursion()
	}
}

func (p *parser) addName(group *node) {
	i := slices.Index(p.names, group.name)
	if i < 0 {
		i = len(p.names)
		p.names, p.numbers = append(p.names, group.name), append(p.numbers, nil)
	}
	p.numbers[i] = append(p.numbers[i], group.number)
}

func (p *parser) resolveReference(n *node, named bool) {
	switch i := slices.Index(p.names, n.name); {
	case n.targets == nil && i < 0:
		refuse("undefined name <" + n.name + "> reference")
	case n.targets == nil && n.op == opCall:
		if n.targets = p.numbers[i]; len(n.targets) > 1 {
			refuse("multiplex definition name <" + n.name + "> call")
		}
	case n.targets == nil:
		for _, group := range p.captures[:n.number] {
			if group.name == n.name {
				n.targets = append(n.targets, group.number)
			}
		}
	case named && n.targets[0] != 0:
		refuse("numbered backref/call is not allowed. (use name)")
	case n.targets[0] >= len(p.groups) && n.op == opCall:
		refuse("undefined group <" + n.name + "> reference")
	case n.targets[0] >= len(p.groups):
		refuse(badReference)
	}
}

// checkBehind lets the branches of a look-behind differ in width, but nothing inside them.
func (p *parser) checkBehind(behind *node) {
	body := behind.children[0]
	for body.op == opSequence && len(body.children) == 1 {
		body = body.children[0]
	}
	branches := []*node{body}
	if body.op == opChoice {
		branches = body.children
	}
	for _, branch := range branches {
		if p.width(branch, 0) == unbounded || !allowedBehind(branch, behind.negated) {
			refuse(badLookBehind)
		}
	}
}

func allowedBehind(n *node, negated bool) bool {
	switch n.op {
	case opAhead, opAtomic, opTextEnd, opLastLineEnd:
		return false
	case opCapture:
		if negated {
			return false
		}
	}
	return !slices.ContainsFunc(n.children, func(child *node) bool { return !allowedBehind(child, negated) })
}

// checkRecursion refuses a group that must call itself, or that can do so before it has taken a character.
func (p *parser) checkRecursion() {
	finishes := p.settle(func(*node) bool { return true })
	empty := p.settle(func(n *node) bool { return n.op != opSet })
	for number, group := range p.groups {
		if !finishes[number] || p.startsWithCall(group, number, empty, make([]bool, len(p.groups))) {
			refuse("never ending recursion")
		}
	}
}

// settle finds the groups that have a way through on which every leaf is passable.
func (p *parser) settle(passable func(*node) bool) []bool {
	known := make([]bool, len(p.groups))
	for changed := true; changed; {
		changed = false
		for number, group := range p.groups {
			if !known[number] && passes(group, known, passable) {
				known[number], changed = true, true
			}
		}
	}
	return known
}

func passes(n *node, known []bool, passable func(*node) bool) bool {
	through := func(child *node) bool { return passes(child, known, passable) }
	switch {
	case n.op == opCall:
		return known[n.targets[0]]
	case n.op == opChoice || n.op == opConditional:
		return slices.ContainsFunc(n.children, through)
	case n.op == opRepeat && n.min == 0:
		return true
	}
	return passable(n) && !slices.ContainsFunc(n.children, func(child *node) bool { return !through(child) })
}

func (p *parser) startsWithCall(n *node, number int, empty, seen []bool) bool {
	if n.op == opCall {
		target := n.targets[0]
		if target == number || seen[target] {
			return target == number
		}
		seen[target] = true
		return p.startsWithCall(p.groups[target], number, empty, seen)
	}
	for _, child := range n.children {
		if p.startsWithCall(child, number, empty, seen) {
			return true
		}
		if n.op == opSequence && !passes(child, empty, func(leaf *node) bool { return leaf.op != opSet }) {
			break
		}
	}
	return false
}
