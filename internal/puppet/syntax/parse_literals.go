package syntax

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/intern"
	"github.com/purser-iac/purser/internal/regex"
)

// literal takes the current token as standing for v.
func (p *parser) literal(v value.Value) *Literal {
	literal := p.literals.New()
	literal.located, literal.Value = p.at(p.advance()), v
	return literal
}

func (p *parser) text(t *token) *Literal {
	both := p.texts.New()
	both.located, both.Value, both.text = p.at(t), &both.text, *value.NewFrozenString(t.text)
	return &both.Literal
}

func (p *parser) name(t *token) *Literal {
	literal := p.text(t)
	literal.Bare = true
	return literal
}

func (p *parser) typeName() *TypeName {
	word, name := p.expect(tTypeName), p.typeNames.New()
	name.located, name.Name = p.at(word), word.text
	return name
}

func (p *parser) variable(t *token) *Variable {
	variable := p.variables.New()
	variable.located, variable.Name, variable.Leaf = p.at(t), t.text, t.text
	last := strings.IndexByte(t.text, ':') // which is quicker to find none
	if last >= 0 {
		last = strings.LastIndexByte(t.text, ':')
	}
	switch {
	case last == 1:
		variable.Kind, variable.Leaf = TopVariable, intern.Name(t.text[2:])
	case last > 1:
		variable.Kind, variable.Leaf = QualifiedVariable, intern.Name(t.text[last+1:])
		variable.Class = intern.Name(strings.TrimPrefix(t.text[:last-1], "::"))
	case consistsOf(t.text, isDigit):
		variable.Kind = MatchVariable
		group, _ := strconv.ParseInt(t.text, 10, 32) // one that is too large becomes the largest, which no match has
		variable.Group = int32(group)
	}
	return variable
}

func (p *parser) number(t *token) *Literal {
	literal := p.literals.Put(Literal{located: p.at(t)})
	if strings.ContainsAny(t.text, "xX") || !strings.ContainsAny(t.text, ".eE") {
		if n, err := strconv.ParseInt(t.text, 0, 64); err == nil {
			literal.Value = value.Int(n)
			return literal
		}
		const longest = 1000
		if len(t.text) > longest {
			p.fail(literal.located, "This number is outside of Puppet's Integer range")
		}
		n, _ := new(big.Int).SetString(t.text, 0)
		literal.Value = value.NewInteger(n)
		return literal
	}
	f, err := strconv.ParseFloat(t.text, 64)
	exponent := strings.IndexAny(t.text, "eE")
	if err != nil || exponent > 0 && strings.Trim(t.text[:exponent], "0.") == "" {
		p.fail(literal.located, "Not a valid number: '%s'", t.text)
	}
	literal.Value = value.Float(f)
	return literal
}

func isNumber(v value.Value) bool {
	switch v.(type) {
	case value.Int, value.Float, *value.BigInt:
		return true
	}
	return false
}

func (p *parser) regexp(t *token) *Literal {
	compiled, err := regex.Compile(t.text, 0)
	if err != nil {
		p.fail(p.at(t), "%w", err)
	}
	return &Literal{located: p.at(t), Value: compiled}
}

func (p *parser) quotedText() Expr {
	first := p.advance()
	switch first.kind {
	case tHeredoc:
		return &Heredoc{located: p.at(first), Syntax: first.text, Text: p.quotedText()}
	case tStringStart:
		return p.interpolation(first)
	}
	return p.text(first)
}

func (p *parser) interpolation(stretch *token) *Interpolation {
	where, start := p.at(stretch), len(p.openItems)
	for {
		if stretch.text != "" {
			p.openItems.push(p.text(stretch))
		}
		if stretch.kind == tStringEnd {
			return p.strings.Put(Interpolation{located: where, Parts: p.takeList(start)})
		}
		p.openItems.push(p.assignment())
		if p.tok.kind != tStringMiddle && p.tok.kind != tStringEnd {
			p.unexpected()
		}
		stretch = p.advance()
	}
}
