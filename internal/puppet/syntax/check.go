package syntax

import (
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

// maxTreeDepth also bounds chains such as a + b + c, which the parser reads in a loop but which nest in the tree.
const maxTreeDepth = 5 * maxDepth

// A checker finds what the grammar takes but the language does not.
type checker struct {
	options  Options
	messages []catalog.Message
	depth    int
	// inDefault is set in the default of a parameter, outside its lambdas.
	inDefault bool
	inApply   bool
	// visitChild is c.visit, made once.
	visitChild func(Expr)
}

func newChecker(options Options, warnings []catalog.Message) *checker {
	c := &checker{options: options, messages: warnings}
	c.visitChild = c.visit
	return c
}

func (c *checker) report(level catalog.Level, at Expr, code, format string, args ...any) {
	c.messages = append(c.messages, catalog.Message{
		Level: level, Code: code, Text: fmt.Sprintf(format, args...), Position: *at.Pos(),
	})
}

func (c *checker) fail(at Expr, code, format string, args ...any) {
	c.report(catalog.LevelError, at, code, format, args...)
}

func (c *checker) illegal(e Expr, role string, container Expr) {
	c.fail(e, "illegal-expression", "Illegal expression: %s is unacceptable as %s in %s", aLabel(e), role, aLabel(container))
}

// visit checks an expression that is not a statement of a file or class, and all that it holds.
func (c *checker) visit(e Expr) {
	switch e := e.(type) {
	case *Literal:
		if n, ok := e.Value.(*value.BigInt); ok {
			c.fail(e, "overflow", "The number %s (%#[1]x) is outside of Puppet's Integer max range", n.Int)
		}
	case *Variable:
		c.variable(e)
	default:
		c.visitAt(e, elsewhere)
	}
}

func (c *checker) visitAt(e Expr, where standing) {
	if c.depth >= maxTreeDepth {
		c.fail(e, "syntax", "The code nests deeper than %d levels", maxTreeDepth)
		return
	}
	c.depth++
	if c.options.Tasks {
		c.scripted(e)
	}
	if !c.definition(e, where) {
		c.expression(e)
		markTested(e)
		EachChild(e, c.visitChild)
	}
	c.depth--
}

func (c *checker) expression(e Expr) {
	switch e := e.(type) {
	case *Block:
		c.effects(e)
	case *Assignment:
		c.assignment(e)
	case *Binary:
		c.values(e.Left, e.Right)
	case *Unary:
		c.values(e.Operand)
	case *Paren:
		c.values(e.Inner)
	case *Render:
		c.values(e.Value)
	case *Interpolation:
		c.values(e.Parts...)
	case *Array:
		c.values(e.Items...)
	case *Hash:
		c.hash(e)
	case *Heredoc:
		c.heredoc(e)
	case *If:
		c.values(e.Test)
	case *Case:
		c.caseStatement(e)
	case *Selector:
		c.selector(e)
	case *Call:
		c.call(e)
	case *Relationship:
		for _, side := range [...]Expr{e.Left, e.Right} {
			if _, collects := side.(*Collector); !collects {
				c.values(side)
			}
		}
	case *Resource:
		c.resource(e)
	case *Defaults:
		c.untitled(e, e.form, e.Attributes)
	case *Override:
		c.untitled(e, e.form, e.Attributes)
	case *Collector:
		c.collector(e)
	case *reservedWord:
		c.fail(e, "reserved-word", "'%s' is a reserved word: quote it to use it as a String", e.word)
	}
}

// values checks that each expression gives a value.
func (c *checker) values(list ...Expr) {
	for _, e := range list {
		switch e := e.(type) {
		case *Collector, *Class, *Node, *Function, *TypeAlias, *TypeMapping, *typeDefinition:
			c.fail(e, "no-value", "Invalid use of expression: %s does not produce a value", aLabel(e))
		}
	}
}

func (c *checker) variable(v *Variable) {
	switch {
	case v.Name != "" && isDigit(v.Name[0]):
		if v.Kind != MatchVariable || len(v.Name) > 1 && v.Name[0] == '0' {
			c.fail(v, "illegal-name",
				"Illegal numeric variable name '$%s': a name that starts with a digit must be a decimal number",
				v.Name)
		}
	case !isSegment(v.Leaf, isLowerOrUnderscore) || v.Kind == QualifiedVariable && !isQualified(v.Class, isLower):
		c.fail(v, "illegal-name",
			"Illegal variable name '$%s': each segment starts with a lower-case letter (the last may start "+
				"with _) and has only letters, digits and _", v.Name)
	}
}

func (c *checker) assignment(a *Assignment) {
	if c.inDefault {
		c.fail(a, "illegal-assignment", "Assignment is not allowed here, in the default of a parameter")
	}
	if a.op != opAssign {
		c.fail(a, "illegal-assignment", "The operator '%s' is no longer supported: assign the result to a new variable",
			a.op)
		return
	}
	c.target(a.Target)
	c.values(a.Value)
}

func (c *checker) target(e Expr) {
	const code = "illegal-assignment"
	switch e := e.(type) {
	case *Variable:
		if e.Kind == MatchVariable {
			c.fail(e, code, "Illegal attempt to assign to the numeric match variable '$%s'", e.Name)
		} else if e.Kind != PlainVariable {
			c.fail(e, code, "Illegal attempt to assign to '$%s', a variable in another namespace", e.Name)
		}
	case *Array:
		for _, item := range e.Items {
			c.target(item)
		}
	case *Access:
		c.fail(e, code, "Illegal attempt to assign via [index/key]: only a variable is assignable")
	default:
		c.fail(e, code, "Illegal attempt to assign to %s: only a variable is assignable", aLabel(e))
	}
}

func (c *checker) hash(h *Hash) {
	var seen *value.Hash
	if len(h.Entries) > 1 {
		seen = value.NewHash(len(h.Entries))
	}
	for i := range h.Entries {
		entry := &h.Entries[i]
		c.values(entry.Key, entry.Value)
		if seen == nil {
			continue
		}
		key, ok := c.literalValue(entry.Key)
		if !ok {
			continue
		}
		known := seen.Len()
		if seen.Set(key, nil); seen.Len() > known {
			continue
		}
		level := catalog.LevelError
		if c.options.Compat == 7 {
			level = catalog.LevelWarning
		}
		c.report(level, entry, "duplicate-key", "The key '%s' is declared more than once", rubytext.ToS(key))
	}
}

// literalValue is what Puppet takes a literal to be before evaluation. In Puppet 8 a type name counts as
// its text in lower case and an access as its keys, so that File['a'] and User['a'] are the same key.
func (c *checker) literalValue(e Expr) (value.Value, bool) {
	switch e := e.(type) {
	case *Literal:
		return e.Value, true
	case *Array:
		return c.literalValues(e.Items)
	case *Hash:
		hash := value.NewHash(len(e.Entries))
		for _, entry := range e.Entries {
			key, keyIsLiteral := c.literalValue(entry.Key)
			item, itemIsLiteral := c.literalValue(entry.Value)
			if !keyIsLiteral || !itemIsLiteral {
				return nil, false
			}
			hash.Set(key, item)
		}
		return hash, true
	}
	if c.options.Compat == 7 {
		return nil, false
	}
	switch e := e.(type) {
	case *TypeName:
		return value.NewString(strings.ToLower(e.Name)), true
	case *Access:
		if _, isArray := e.Keys[0].(*Array); !isArray || len(e.Keys) > 1 {
			return c.literalValues(e.Keys)
		}
	case *Unary:
		if e.Op == OpNegate {
			operand, ok := c.literalValue(e.Operand)
			return negated(operand), ok
		}
	}
	return nil, false
}

func negated(v value.Value) value.Value {
	switch n := v.(type) {
	case value.Int:
		return -n
	case value.Float:
		return -n
	}
	return v
}

func (c *checker) literalValues(list []Expr) (value.Value, bool) {
	items := make([]value.Value, len(list))
	for i, e := range list {
		var ok bool
		if items[i], ok = c.literalValue(e); !ok {
			return nil, false
		}
	}
	return value.NewArray(items...), true
}

func (c *checker) heredoc(h *Heredoc) {
	if text, ok := h.Text.(*Literal); ok && h.Syntax != "" {
		if err := CheckText(h.Syntax, textOf(text), c.options); err != nil {
			c.fail(text, "heredoc-syntax", "%v", err)
		}
	}
}

func isDefault(e Expr) bool {
	literal, ok := e.(*Literal)
	return ok && literal.Value == value.Value(value.Default)
}

// option checks one thing that a case or selector compares with, and returns whether there has been a default.
func (c *checker) option(e, container Expr, hadDefault bool) bool {
	c.values(e)
	if hadDefault && isDefault(e) {
		c.fail(e, "duplicate-default", "This %s already has a 'default' entry, so this one is a duplicate", Label(container))
	}
	return hadDefault || isDefault(e)
}

func (c *checker) caseStatement(statement *Case) {
	c.values(statement.Test)
	hadDefault := false
	for _, option := range statement.Options {
		for _, e := range option.Values {
			hadDefault = c.option(e, statement, hadDefault)
		}
	}
}

func (c *checker) selector(selector *Selector) {
	c.values(selector.Test)
	hadDefault := false
	for _, entry := range selector.Entries {
		hadDefault = c.option(entry.Key, selector, hadDefault)
	}
}

func (c *checker) call(call *Call) {
	if call.functor == nil || asName(call.functor) != nil || isTypeReference(call.functor) {
		return
	}
	if _, ok := call.functor.(*RenderText); ok {
		c.fail(call, "illegal-expression", "Ambiguous EPP parameter expression: a '(' follows text. "+
			"Parameters stand between pipes, in a tag that nothing precedes; '<%%-' removes leading whitespace")
		return
	}
	c.illegal(call.functor, "function name", call)
}

func isTypeReference(e Expr) bool {
	if access, ok := e.(*Access); ok {
		e = access.Operand
	}
	_, ok := e.(*TypeName)
	return ok
}

func (c *checker) resource(resource *Resource) {
	if name := asName(resource.Type); name != nil && textOf(name) == "class" && resource.Form != Regular {
		c.fail(resource, "not-virtualizable", "Classes are not virtualizable: they cannot be virtual or exported")
	}
	for _, body := range resource.Bodies {
		c.attributes(body.Attributes, resource)
		splats := 0
		for i := range body.Attributes {
			if attribute := &body.Attributes[i]; attribute.Splat {
				if splats++; splats > 1 {
					c.fail(attribute, "illegal-attribute",
						"A resource body can unfold attributes from a Hash with * => only once")
				}
			}
		}
	}
}

func (c *checker) untitled(e Expr, form Form, attributes []Attribute) {
	if form != Regular {
		c.fail(e, "not-virtualizable", "Resource defaults and overrides are not virtualizable")
	}
	c.attributes(attributes, e)
}

func (c *checker) attributes(attributes []Attribute, container Expr) {
	_, overrides := container.(*Override)
	_, collects := container.(*Collector)
	for i := range attributes {
		attribute := &attributes[i]
		if attribute.Append && !overrides && !collects {
			c.fail(attribute, "illegal-attribute",
				"Illegal +> on attribute '%s' in %s: only an override or a collector can append",
				attribute.Name, aLabel(container))
		}
		c.values(attribute.Value)
	}
}

func (c *checker) collector(collector *Collector) {
	if _, ok := collector.Type.(*TypeName); !ok {
		c.illegal(collector.Type, "type name", collector)
	}
	c.attributes(collector.Attributes, collector)
	for open := []Expr{collector.Query}; len(open) > 0; {
		e := open[len(open)-1]
		open = open[:len(open)-1]
		if binary, ok := Unparen(e).(*Binary); ok && (binary.Op == OpAnd || binary.Op == OpOr) {
			open = append(open, binary.Right, binary.Left)
		} else if e != nil && !isQueryTerm(Unparen(e)) {
			c.fail(Unparen(e), "illegal-query", "Illegal query expression: %s cannot be used in a query", aLabel(Unparen(e)))
		}
	}
}

func isQueryTerm(e Expr) bool {
	switch e := e.(type) {
	case *Binary:
		return e.Op == OpEqual || e.Op == OpNotEqual
	case *Literal:
		_, isText := e.Value.(*value.String)
		_, isBoolean := e.Value.(value.Bool)
		return isText || isBoolean || isNumber(e.Value)
	case *Variable:
		return true
	}
	return false
}
