package syntax

import (
	"math"
	"strings"
	"unicode/utf8"
)

const tabWidth = 8

func (p *parser) atHeredoc() bool {
	if !p.looksAt("<<") {
		return false
	}
	c := p.at(2)
	if c == '-' || c == '~' {
		c = p.at(3)
	}
	return isWordPart(c) || isOneOf(c, "\"'`")
}

// heredoc parses the opener and, at once, the body on the lines below. Then it goes back to the rest of the line.
func (p *parser) heredoc() Node {
	line := p.line()
	p.pos += len("<<")
	style := p.at(0)
	if style == '-' || style == '~' {
		p.pos++
	}
	quote, name := p.heredocName()
	rest := p.pos
	nextLine := min(p.lineEnd(rest)+1, len(p.text))
	p.pos = max(nextLine, p.heredocEnds[nextLine])
	first := len(p.gathered)
	var indents []*String
	margin, continued := math.MaxInt, false
	if style != '~' {
		p.plainHeredocLines(name)
	}
	for {
		if p.atEnd() {
			p.fail("can't find string %q anywhere before EOF", name)
		}
		end := p.lineEnd(p.pos)
		text := p.text[p.pos:end]
		content := strings.TrimLeft(text, " \t")
		if !continued && (text == name || content == name && (style == '-' || style == '~')) {
			p.pos = min(end+1, len(p.text))
			break
		}
		if style == '~' {
			indent := p.newString(text[:len(text)-len(content)])
			p.flushText()
			p.gather(indent)
			indents = append(indents, indent)
			p.pos += len(indent.Text)
			if content != "" {
				margin = min(margin, indentWidth(indent.Text))
			}
		}
		continued = p.heredocLine(quote)
	}
	for _, indent := range indents {
		indent.Text = dedent(indent.Text, margin)
	}
	if p.heredocEnds == nil {
		p.heredocEnds = map[int]int{}
	}
	p.gapStart = -1
	p.heredocEnds[nextLine], p.lastHeredoc, p.pos = p.pos, max(p.lastHeredoc, nextLine), rest
	if quote == '`' {
		return p.newCall(line, nil, "`", p.join(p.finishParts(first)))
	}
	return p.adjacentStrings(p.finishParts(first))
}

// plainHeredocLines takes at once the lines that come before the name is next seen, if they stand for themselves.
// Most heredocs are documentation that is never used, and so is not even copied.
func (p *parser) plainHeredocLines(name string) {
	text, _, _ := strings.Cut(p.text[p.pos:], name)
	text = text[:strings.LastIndexByte(text, '\n')+1]
	isPlain := !strings.Contains(text, `\`) && !strings.Contains(text, "#") && utf8.ValidString(text)
	if text != "" && isPlain && p.pos >= p.lastHeredoc {
		p.gather(p.newString(text))
		p.pos += len(text)
	}
}

func (p *parser) heredocName() (quote byte, name string) {
	start := p.pos
	if quote = p.at(0); isWordPart(quote) {
		p.pos = p.plainWordEnd(start)
		return '"', p.text[start:p.pos]
	}
	name, _, closed := strings.Cut(p.text[start+1:p.lineEnd(start)], string(rune(quote)))
	if !closed {
		p.fail("unterminated here document identifier")
	}
	p.pos += len(name) + 2
	return quote, name
}

// heredocLine reports whether a backslash joins the line to the next.
func (p *parser) heredocLine(quote byte) (continued bool) {
	if quote == '\'' {
		end := min(p.lineEnd(p.pos)+1, len(p.text))
		p.addText(p.text[p.pos:end])
		p.pos = end
		return false
	}
	for last := false; !last && !p.atEnd(); {
		if run := p.plainRun(0, 0); run != "" {
			p.addText(run)
			continued = false
			continue
		}
		continued = p.looksAt("\\\n")
		last = continued || p.at(0) == '\n'
		p.content(0, 0, doubleQuoted)
	}
	return continued
}

func advanceColumn(column int, blank byte) int {
	if blank == '\t' {
		return (column/tabWidth + 1) * tabWidth
	}
	return column + 1
}

func indentWidth(indent string) (width int) {
	for i := range len(indent) {
		width = advanceColumn(width, indent[i])
	}
	return width
}

// dedent removes up to margin columns. A tab that reaches beyond them stays.
func dedent(indent string, margin int) string {
	column := 0
	for i := range len(indent) {
		if column = advanceColumn(column, indent[i]); column > margin {
			return indent[i:]
		}
	}
	return ""
}
