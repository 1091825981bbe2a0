package syntax

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

// number parses a numeric literal, with its sign if it has one.
func (p *parser) number() Node {
	line, sign := p.line(), ""
	if c := p.at(0); c == '-' || c == '+' {
		sign = p.text[p.pos : p.pos+1]
		p.pos++
	}
	base := p.numberBase()
	text, isFloat := sign+p.digits(base), false
	if base == 10 && p.at(0) == '.' && isDigit(p.at(1)) {
		p.pos++
		text, isFloat = text+"."+p.digits(10), true
	}
	if signed := p.at(1) == '-' || p.at(1) == '+'; base == 10 && p.at(0)|0x20 == 'e' &&
		(isDigit(p.at(1)) || signed && isDigit(p.at(2))) {
		start := p.pos
		if p.pos++; signed {
			p.pos++
		}
		text, isFloat = text+p.text[start:p.pos], true
		text += p.digits(10)
	}
	var number value.Value
	if isFloat {
		f, _ := strconv.ParseFloat(text, 64) // out of range is infinite, as in Ruby
		number = value.Float(f)
	} else {
		number = p.integer(text, base)
	}
	switch suffix := p.text[p.pos:p.plainWordEnd(p.pos)]; suffix {
	case "r":
		p.pos++
		if isFloat {
			number = value.NewFrozenString(text)
		}
		return p.newCall(line, nil, "Rational", p.literal(number))
	case "i", "ri":
		p.pos += len(suffix)
		return &Unsupported{Line: line, Name: "Complex"}
	}
	return p.literal(number)
}

// numberBase takes a prefix such as 0x.
func (p *parser) numberBase() int {
	if p.at(0) != '0' {
		return 10
	}
	if next := p.at(1); isDigit(next) || next == '_' {
		return 8
	}
	if i := strings.IndexByte("xbod", p.at(1)|0x20); i >= 0 {
		p.pos += 2
		return [...]int{16, 2, 8, 10}[i]
	}
	return 10
}

func isHexDigit(c byte) bool { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'f' }

func (p *parser) digits(base int) string {
	isPart := isDigit
	if base == 16 {
		isPart = isHexDigit
	}
	start := p.pos
	for isPart(p.at(0)) || p.at(0) == '_' && isPart(p.at(1)) {
		p.pos++
	}
	if p.at(0) == '_' {
		p.fail("numeric literal without digits")
	}
	return strings.ReplaceAll(p.text[start:p.pos], "_", "")
}

func (p *parser) integer(text string, base int) value.Value {
	if n, err := strconv.ParseInt(text, base, 64); err == nil {
		return value.Int(n)
	}
	n, ok := new(big.Int).SetString(text, base)
	if !ok {
		p.fail("invalid digit in the number %s", text)
	}
	return value.NewInteger(n)
}
