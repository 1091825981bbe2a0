package syntax

import "strings"

// A heredocOrigin ties places in a heredoc's text, whose margin is gone, to places in the text around it.
type heredocOrigin struct {
	firstLine int
	margins   []int
	outer     *heredocOrigin
}

func (o *heredocOrigin) place(line, column int) (int, int) {
	if line <= len(o.margins) {
		column += o.margins[line-1]
	}
	line += o.firstLine - 1
	if o.outer != nil {
		return o.outer.place(line, column)
	}
	return line, column
}

// A heredocHeader is @(tag:syntax/escapes).
type heredocHeader struct {
	tag, syntax string
	style       quoting
}

func (l *lexer) heredoc() {
	start := l.pos
	size := strings.IndexByte(l.text[start:], ')')
	if size < 0 {
		l.fail(start, "Unclosed parenthesis after the '@(' of a heredoc, at %s", l.excerpt())
	}
	l.pos += size + 1
	header := l.heredocHeader(l.text[start+2 : start+size])
	l.add(tHeredoc, header.syntax, start)

	textStart := l.resume
	if textStart == 0 {
		if textStart = lineEnd(l.text, l.pos) + 1; textStart > len(l.text) {
			l.fail(l.pos, "Heredoc '%s' has no following lines of text", header.tag)
		}
	}
	origin := &heredocOrigin{outer: l.origin}
	origin.firstLine, _ = l.cursor.seek(textStart)
	var text string
	text, origin.margins = l.heredocText(textStart, header.tag)

	inner := newLexer(l.tokenList, text)
	inner.origin = origin
	inner.interpolated(header.style, 0)
}

func (l *lexer) heredocHeader(text string) heredocHeader {
	text, escapes, hasEscapes := strings.Cut(text, "/")
	tag, syntax, hasSyntax := strings.Cut(text, ":")
	syntax, escapes = strings.TrimFunc(syntax, isBlank), strings.TrimRightFunc(escapes, isBlank)
	validSyntax := len(syntax) > 1 && isLower(syntax[0]) && consistsOf(syntax, func(c byte) bool {
		return isWord(c) || c == '+'
	})
	validEscapes := escapes == "" || consistsOf(escapes, func(c byte) bool { return isWord(c) || c == '$' })
	if tag == "" || strings.ContainsAny(tag, "\r\n") || hasSyntax && !validSyntax || !validEscapes {
		l.fail(l.pos, "Invalid syntax in heredoc: it starts as @(endtag[:syntax][/escapes])")
	}

	const space = " \t\v\f"
	header := heredocHeader{tag: strings.Trim(tag, space), syntax: syntax}
	if last := len(header.tag) - 1; last > 0 && header.tag[0] == '"' && header.tag[last] == '"' {
		header.tag, header.style.interpolates = strings.Trim(header.tag[1:last], space), true
	}
	if header.tag == "" {
		l.fail(l.pos, "Heredoc with an empty endtag")
	}
	if hasEscapes {
		header.style.escapes = l.heredocEscapes(escapes)
	}
	return header
}

func (l *lexer) heredocEscapes(letters string) string {
	const known = "trnsuL$"
	if letters == "" {
		letters = known
	}
	for i, c := range letters {
		if strings.ContainsRune(letters[:i], c) {
			l.fail(l.pos, "The heredoc escape '%c' may only appear once in '%s'", c, letters)
		}
		if !strings.ContainsRune(known, c) {
			l.fail(l.pos, "Invalid heredoc escape '%c': the escapes are t, r, n, s, u, L and $", c)
		}
	}
	return `\` + strings.Replace(letters, "L", "\n", 1)
}

// heredocText reads up to the end tag. It returns the text, and the width of the margin taken from each line.
func (l *lexer) heredocText(start int, tag string) (string, []int) {
	end := start
	for line := range strings.Lines(l.text[start:]) {
		margin, trims, found := endTag(line, tag)
		if !found {
			end += len(line)
			continue
		}
		l.resume = end + len(line)
		text, margins := removeMargin(l.text[start:end], margin)
		if trims {
			text = withoutLineBreak(text)
		}
		return text, margins
	}
	l.fail(start, "Heredoc without its end-tagged line '%s'", tag)
	return "", nil
}

func withoutLineBreak(text string) string {
	if line, ok := strings.CutSuffix(text, "\n"); ok {
		return strings.TrimSuffix(line, "\r")
	}
	return text
}

// endTag reads a line from its end, since anything may stand before the tag and its marks.
func endTag(line, tag string) (margin string, trims, found bool) {
	line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
	if line, found = strings.CutSuffix(strings.TrimRightFunc(line, isBlank), tag); !found {
		return "", false, false
	}
	line, trims = strings.CutSuffix(strings.TrimRightFunc(line, isBlank), "-")
	if line, ok := strings.CutSuffix(strings.TrimRightFunc(line, isBlank), "|"); ok {
		margin = line[len(strings.TrimRightFunc(line, isBlank)):]
	}
	return margin, trims, true
}

func removeMargin(text, margin string) (string, []int) {
	if margin == "" {
		return text, nil
	}
	var margins []int
	var kept strings.Builder
	kept.Grow(len(text))
	for line := range strings.Lines(text) {
		rest := strings.TrimPrefix(line, margin)
		kept.WriteString(rest)
		margins = append(margins, len(line)-len(rest))
	}
	return kept.String(), margins
}
