package syntax

import (
	"bytes"
	"strings"
)

// tagState is where in a template the lexer is.
type tagState uint8

const (
	noTemplate tagState = iota
	inText
	inCode       // <% … %>
	inExpression // <%= … %>
)

func (l *lexer) closeTag() {
	trims, size := l.peek(0) == '-', len("%>")
	if trims {
		size++
	}
	if l.tag == inExpression {
		l.take(tRenderEnd, size)
	} else {
		l.pos += size
	}
	l.templateText(trims)
}

// templateText reads text, with any comments in it, up to and including the next opening tag.
func (l *lexer) templateText(trims bool) {
	start := l.pos
	l.tag = inText
	var text []byte
	// Puppet drops the last text of a template that ends directly after a comment or "<%%".
	for l.pos < len(l.text) {
		if trims {
			l.skipLineRest()
		}
		plain, _, opens := strings.Cut(l.text[l.pos:], "<%")
		text = append(text, strings.ReplaceAll(plain, "%%>", "%>")...)
		l.pos += len(plain)
		if !opens {
			l.add(tRenderText, string(text), start)
			return
		}
		if l.pos += len("<%"); l.pos == len(l.text) {
			l.fail(l.pos, "Unbalanced embedded expression: the template ends after the opening tag <%%")
		}
		switch l.peek(0) {
		case '%':
			l.pos++
			text, trims = append(text, "<%"...), false
		case '#':
			if l.peek(1) == '-' {
				text = bytes.TrimRight(text, " \t")
			}
			trims = l.templateComment()
		default:
			l.openTag(text, start)
			return
		}
	}
}

func (l *lexer) skipLineRest() {
	l.pos = skip(l.text, l.pos, func(c byte) bool { return c == ' ' || c == '\t' })
	if l.peek(0) == '\r' {
		l.pos++
	}
	if l.peek(0) == '\n' {
		l.pos++
	}
}

// templateComment skips a comment, in which "%%>" is text, and reports whether it ends with "-%>".
func (l *lexer) templateComment() (trims bool) {
	for from := l.pos; ; {
		i := strings.Index(l.text[from:], "%>")
		if i < 0 {
			l.fail(l.pos, "Unbalanced comment tag: the template ends after <%%# without a closing %%>")
		}
		from += i + len("%>")
		if before := l.text[from-3]; before != '%' {
			l.pos = from
			return before == '-'
		}
	}
}

func (l *lexer) openTag(text []byte, start int) {
	l.tag = inCode
	switch l.peek(0) {
	case '-':
		l.pos++
		text = bytes.TrimRight(text, " \t")
	case '=':
		l.pos++
		l.tag = inExpression
	}
	l.lineIsBlank = false
	if len(text) > 0 {
		l.add(tRenderText, string(text), start)
	}
	if l.tag == inExpression {
		l.add(tRenderStart, "<%=", start)
	}
}
