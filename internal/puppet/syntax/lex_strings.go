package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/internal/scan"
)

// A quoting says how a kind of string is read.
type quoting struct {
	// escapes are the characters that a backslash changes. A newline stands for both line endings.
	escapes string
	// quote ends the string. A heredoc has none and runs to the end of its text.
	quote        byte
	interpolates bool
}

func (l *lexer) singleQuoted() {
	start := l.pos
	l.pos++
	style := quoting{escapes: `\'`, quote: '\''}
	end := l.stretchEnd(style)
	text := l.text[l.pos:end]
	l.pos = end + 1
	l.add(tString, l.unescape(text, style), start)
}

func (l *lexer) doubleQuoted() {
	l.pos++
	l.interpolated(quoting{escapes: "\\$'\"rntsu\n", quote: '"', interpolates: true}, l.pos-1)
}

// stretchEnd finds the quote or dollar sign that ends a stretch of plain text.
func (l *lexer) stretchEnd(style quoting) int {
	i := l.pos
	if style.quote != 0 && l.peek(0) == style.quote {
		// Puppet takes a quote at the very start as text if the next character could end the stretch too.
		next := i + 1
		for strings.HasPrefix(l.text[next:], `\\`) {
			next += 2
		}
		if c := byteAt(l.text, next); c == style.quote || c == '$' && style.interpolates {
			return next
		}
	}
	protects := style.quote != 0 || strings.Contains(style.escapes, "$")
	for ; i < len(l.text); i++ {
		i = scan.PlainEnd(l.text, i, style.quote, '$', 0)
		switch c := byteAt(l.text, i); {
		case c == '\\' && protects:
			i++
		case c == '$' && style.interpolates, c == style.quote && c != 0:
			return i
		}
	}
	if style.quote != 0 {
		l.fail(l.pos, "Unclosed quote: the %c before %s is never closed", style.quote, l.excerpt())
	}
	return len(l.text)
}

// excerpt shows what comes next, for a message.
func (l *lexer) excerpt() string {
	const shown = 5
	if l.pos == len(l.text) {
		return "the end of input"
	}
	end := l.pos
	for range shown {
		_, size := utf8.DecodeRuneInString(l.text[end:])
		end += size
	}
	return "'" + strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", `\t`).Replace(l.text[l.pos:end]) + "...'"
}

// interpolated reads the rest of a string that began at start.
func (l *lexer) interpolated(style quoting, start int) {
	before, last := tStringStart, tString
	for {
		text, more := l.plainText(style)
		if !more {
			l.add(last, text, start)
			return
		}
		l.add(before, text, start)
		if l.peek(0) == '{' {
			l.pos++
			l.embeddedCode()
		} else {
			end := variableEnd(l.text, l.pos)
			l.add(tVariable, l.text[l.pos:end], l.pos-1)
			l.pos = end
		}
		before, last, start = tStringMiddle, tStringEnd, l.pos
	}
}

// plainText reads past the end of the string, or past the dollar sign of its next expression, if there is one more.
func (l *lexer) plainText(style quoting) (text string, more bool) {
	var earlier []string
	for {
		end := l.stretchEnd(style)
		raw := l.text[l.pos:end]
		l.pos = min(end+1, len(l.text))
		text = l.unescape(raw, style)
		more = byteAt(l.text, end) == '$'
		if !more || l.peek(0) == '{' || variableEnd(l.text, l.pos) > l.pos {
			return strings.Join(append(earlier, text), "$"), more
		}
		earlier = append(earlier, text)
	}
}

// embeddedCode reads what follows "${", up to the brace that matches it.
func (l *lexer) embeddedCode() {
	l.descend()
	first, outside := len(l.tokens), l.braces
	l.braces++
	for l.pos < len(l.text) {
		count := len(l.tokens)
		l.next()
		if len(l.tokens) != count+1 {
			continue
		}
		l.after = l.tokens[count].kind
		if l.after == tCloseBrace && l.braces == outside {
			l.tokens = l.tokens[:count]
			break
		}
	}
	l.depth--

	// A word names a variable if it stands alone, or before a dot or a bracket.
	code := l.tokens[first:]
	if len(code) == 1 || len(code) > 1 && (code[1].kind == tDot || code[1].kind == tBracket) {
		switch k := code[0].kind; {
		case k == tName || k == tWord || k == tNumber || k.isKeyword():
			code[0].kind = tVariable
		case k == tBoolean:
			l.fail(l.pos-1, "Puppet cannot interpolate the word '%s' first in ${…}: put it in parentheses", code[0].text)
		}
	}
}

func (l *lexer) descend() {
	if l.depth++; l.depth > maxDepth {
		l.fail(l.pos, "Strings nest deeper than %d levels", maxDepth)
	}
}

func (l *lexer) unescape(raw string, style quoting) string {
	if strings.IndexByte(raw, '\\') < 0 || style.escapes == "" {
		return raw
	}
	if strings.Contains(style.escapes, "u") && strings.Contains(raw, `\u`) {
		raw = l.expandUnicode(raw)
	}
	text := make([]byte, 0, len(raw))
	for i := 0; i < len(raw); i++ {
		if raw[i] != '\\' || i+1 == len(raw) {
			text = append(text, raw[i])
			continue
		}
		i++
		switch c := raw[i]; {
		case strings.HasPrefix(raw[i:], "\r\n") && strings.Contains(style.escapes, "\n"):
			i++
		case strings.IndexByte(style.escapes, c) < 0:
			if r, _ := utf8.DecodeRuneInString(raw[i:]); style.quote == '"' && c != '\r' {
				l.warn(`Unrecognized escape sequence '\` + string(r) + "'")
			}
			text = append(text, '\\', c)
		case c == 'u':
			l.warn(badUnicodeEscape)
			text = append(text, `\u`...)
		case c != '\n':
			text = append(text, escaped(c))
		}
	}
	return string(text)
}

const badUnicodeEscape = `Unicode escape '\u' needs 4 hex digits, or 1 to 6 in braces, that name a character up to 10ffff`

func escaped(c byte) byte {
	switch c {
	case 'n':
		return '\n'
	case 'r':
		return '\r'
	case 't':
		return '\t'
	case 's':
		return ' '
	}
	return c
}

// expandUnicode goes before the other escapes, so a backslash that it makes starts one of them.
func (l *lexer) expandUnicode(raw string) string {
	text := make([]byte, 0, len(raw))
	pending := false // whether the last byte of text is a backslash that starts an escape
	for i := 0; i < len(raw); i++ {
		if pending && raw[i] == 'u' {
			if r, size := unicodeEscape(raw[i+1:]); size > 0 {
				if !utf8.ValidRune(r) {
					l.fail(l.pos, "%s; it gives an invalid byte sequence in UTF-8", badUnicodeEscape)
				}
				text, pending = utf8.AppendRune(text[:len(text)-1], r), r == '\\'
				i += size
				continue
			}
		}
		text, pending = append(text, raw[i]), !pending && raw[i] == '\\'
	}
	return string(text)
}

// unicodeEscape reads what follows \u. The size is 0 if that is neither XXXX nor {X…}.
func unicodeEscape(text string) (r rune, size int) {
	var digits string
	if end := skip(text, 1, isHex); byteAt(text, 0) == '{' && end > 1 && end <= 7 && byteAt(text, end) == '}' {
		digits, size = text[1:end], end+1
	} else if len(text) >= 4 && consistsOf(text[:4], isHex) {
		digits, size = text[:4], 4
	}
	n, _ := strconv.ParseInt(digits, 16, 32)
	return rune(n), size
}
