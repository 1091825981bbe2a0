package syntax

import (
	"slices"
	"strings"
)

// params parses the parameters of the open scope, up to a closer: ')', '|', '{' for a lambda or '\n' for a method.
func (p *parser) params(closer byte) {
	outer := p.enter(mode{noPipe: closer == '|', noDo: closer == '{', noBrace: closer == '{'})
	params := &p.scope.Params
	skip := p.peekLines
	if closer == '\n' {
		skip = p.peek
	}
	for c := skip(); c != closer && c != ';'; {
		p.param(params, closer)
		if skip(); !p.accept(",") {
			break
		}
		if c = p.peekLines(); c == '|' {
			params.Spreads = true
		}
	}
	if closer != '\n' && p.accept(";") {
		for more := true; more; more = p.accept(",") {
			p.namedParam(p.paramName())
		}
	}
	p.mode = outer
}

func (p *parser) param(params *Params, closer byte) {
	switch {
	case p.accept("..."):
		params.Rest, params.KeywordRest, params.Block = new(p.namedParam("*")), new(p.namedParam("**")), new(p.namedParam("&"))
	case p.accept("**"):
		if params.NoKeywords = p.acceptWord("nil"); !params.NoKeywords {
			params.KeywordRest = p.optionallyNamed("**")
		}
	case params.Rest == nil && p.accept("*"):
		params.Rest = p.optionallyNamed("*")
	case p.accept("&"):
		params.Block = p.optionallyNamed("&")
	case p.label() != "":
		param := p.namedParam(p.takeWord())
		if p.pos++; closer == ')' {
			p.peekLines()
		}
		if c := p.peek(); c != closer && !isOneOf(c, ",;\n") {
			param.Default = p.expression()
		}
		params.Keywords = append(params.Keywords, param)
	default:
		p.positionalParam(params)
	}
}

func (p *parser) positionalParam(params *Params) {
	var param Param
	if p.accept("(") {
		param.Slot = p.scope.addSlot("")
		param.Pattern = p.paramPattern()
	} else {
		param = p.namedParam(p.paramName())
	}
	switch {
	case param.Pattern == nil && params.Rest == nil && params.Post == nil && p.accept("="):
		param.Default = p.expression()
		params.Optional = append(params.Optional, param)
	case params.Rest != nil || params.Optional != nil:
		params.Post = append(params.Post, param)
	default:
		params.Required = append(params.Required, param)
	}
}

// paramPattern parses the inside of |(a, *b)|.
func (p *parser) paramPattern() Node {
	p.nest()
	targets := &Targets{Splat: -1}
	for more := true; more; more = p.accept(",") {
		var item Node
		switch p.peekLines(); {
		case p.accept("("):
			item = p.paramPattern()
		case targets.Splat < 0 && p.accept("*"):
			targets.Splat, item = len(targets.Items), &Splat{Value: &Local{Slot: p.optionallyNamed("_").Slot}}
		default:
			item = &Local{Slot: p.namedParam(p.paramName()).Slot}
		}
		targets.Items = append(targets.Items, item)
	}
	p.expect(")")
	p.depth--
	return targets
}

func (p *parser) paramName() string {
	c := p.peekLines()
	name := p.text[p.pos:p.plainWordEnd(p.pos)]
	if !isWordStart(c) || isUpper(c) || isKeyword(name) {
		p.unexpected("the name of a parameter")
	}
	p.pos += len(name)
	return name
}

func (p *parser) optionallyNamed(otherwise string) *Param {
	if isWordStart(p.peek()) {
		return new(p.namedParam(p.paramName()))
	}
	return new(p.namedParam(otherwise))
}

func (p *parser) namedParam(name string) Param {
	if name[0] != '_' && slices.Contains(p.scope.Locals, name) {
		p.fail("duplicated argument name")
	}
	return Param{Name: name, Slot: p.scope.addSlot(name)}
}

func (p *parser) def(line int) Node {
	n := &Def{Singleton: p.defReceiver()}
	if p.firstDef == nil {
		p.firstDef = n
	}
	p.peekLines()
	n.Name = p.methodName()
	if n.Name == "" {
		p.unexpected("the name of a method")
	}
	p.open(methodScope, n.Name).Line = line
	if p.accept("(") {
		p.params(')')
		p.expect(")")
	} else if p.peek() != '=' {
		p.params('\n')
	}
	if p.accept("=") {
		n.Scope = p.close(p.assignedValue(false))
	} else {
		n.Scope = p.close(withoutFinalReturn(p.body()))
	}
	return n
}

// withoutFinalReturn spares a method the jump of a return that is the last thing it does.
func withoutFinalReturn(body Node) Node {
	switch n := body.(type) {
	case *Jump:
		if n.Kind == Return {
			return n.Value
		}
	case *Sequence:
		n.Items[len(n.Items)-1] = withoutFinalReturn(n.Items[len(n.Items)-1])
	case *If:
		n.Then, n.Else = withoutFinalReturn(n.Then), withoutFinalReturn(n.Else)
	}
	return body
}

// defReceiver parses the "self." of a singleton method, if it is there.
func (p *parser) defReceiver() Node {
	var receiver Node
	c := p.peekLines()
	end := p.plainWordEnd(p.pos)
	name := p.text[p.pos:end]
	switch rest := p.text[end:]; {
	case c == '(':
		receiver = p.parenthesized()
	case c == '@' || c == '$':
		receiver = p.variable()
	case name == "" || !strings.HasPrefix(rest, "::") && (!strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "...")):
		return nil
	case !isWordStart(c):
		p.fail("cannot define singleton method for literals")
	case isUpper(c):
		receiver = &Constant{Line: p.line(), Name: p.takeWord()}
	default:
		receiver = p.named()
	}
	if !p.accept("::") {
		p.expect(".")
	}
	return receiver
}

func (p *parser) class(line int, module bool) Node {
	if p.peekLines(); !module && p.accept("<<") {
		n := &SingletonClass{Of: p.expression()}
		p.open(classScope, "singleton class").Line = line
		n.Scope = p.close(p.body())
		return n
	}
	kind := "class"
	if module {
		kind = "module"
	}
	if home, _ := p.home(); home.kind == methodScope {
		p.fail("%s definition in method body", kind)
	}
	n := &Class{Path: p.classPath(), Module: module}
	if !module && p.accept("<") {
		n.Super = p.expression()
	}
	p.open(classScope, "<"+kind+":"+n.Path.Name+">").Line = line
	n.Scope = p.close(p.body())
	return n
}

func (p *parser) classPath() *Constant {
	path := &Constant{Line: p.line(), Top: p.accept("::")}
	if !path.Top && !isUpper(p.at(0)) {
		path.Owner = p.primary()
		if !p.accept("::") {
			p.fail("class/module name must be CONSTANT")
		}
	}
	depth := p.depth
	for path.Name = p.constantName(); p.accept("::"); p.nest() {
		path = &Constant{Line: path.Line, Owner: path, Name: p.constantName()}
	}
	p.depth = depth
	return path
}

func (p *parser) alias(line int) Node {
	if p.peekLines() == '$' {
		p.variableName()
		if p.peekLines() != '$' {
			p.unexpected("a global variable")
		}
		p.variableName()
		return &Unsupported{Line: line, Name: "an alias of a global variable"}
	}
	return &Alias{Line: line, New: p.aliasName(), Old: p.aliasName()}
}

func (p *parser) aliasName() Node {
	if p.peekLines() == ':' {
		return p.symbolLiteral()
	}
	name := p.methodName()
	if name == "" {
		p.unexpected("the name of a method")
	}
	return p.symbol(name)
}

func (p *parser) undef(line int) Node {
	n := &Undef{Line: line}
	for more := true; more; more = p.accept(",") {
		n.Names = append(n.Names, p.aliasName())
	}
	return n
}
