package yamlwrite

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

func isBreak(r rune) bool { return r == '\n' || r == '\r' || r == 0x85 || r == 0x2028 || r == 0x2029 }

func isPrintable(r rune) bool {
	return r == '\n' || r >= ' ' && r <= '~' || r >= 0xA0 && r <= 0xFFFD && r != 0xFEFF
}

// styles says which ways of writing keep a text intact. Double quotes always do.
type styles struct{ plain, single, block bool }

func possibleStyles(text string) styles {
	if text == "" {
		return styles{plain: true, single: true}
	}
	can := styles{single: true, block: !strings.HasSuffix(text, " ")}
	can.plain = can.block && strings.IndexByte(" #,[]{}&*!|>'\"%@`", text[0]) < 0 &&
		!strings.HasPrefix(text, "---") && !strings.HasPrefix(text, "...") &&
		!strings.Contains(text, ": ") && !strings.Contains(text, " #") && !strings.HasSuffix(text, ":") &&
		(text[0] != '-' && text[0] != '?' || len(text) > 1 && text[1] != ' ')
	previous := rune(0)
	for _, r := range text {
		switch {
		case !isPrintable(r), previous == ' ' && isBreak(r):
			return styles{}
		case isBreak(r):
			can.plain = false
		case r == ' ' && isBreak(previous):
			can.single = false
		}
		previous = r
	}
	return can
}

func (e *emitter) scalar(n *Node, isKey bool) {
	style, can, tag := n.Style, possibleStyles(n.Text), e.tagOf(n)
	if style == Plain && (!can.plain || n.Text == "" && isKey) {
		style = SingleQuoted
	}
	if e.Canonical || style == SingleQuoted && !can.single || style >= Literal && (!can.block || isKey) {
		style = DoubleQuoted
	}
	if tag == "" && n.NotText && style != Plain {
		tag = "!"
	}
	if tag != "" {
		e.word(tag)
	}
	switch style {
	case Plain:
		if n.Text != "" {
			e.word("")
			e.flowText(n.Text, !isKey, false)
		}
		e.attach("")
	case SingleQuoted:
		e.word("'")
		e.flowText(n.Text, !isKey, true)
		e.attach("'")
	case DoubleQuoted:
		e.word(`"`)
		e.escapedText(n.Text, !isKey)
		e.attach(`"`)
	default:
		e.blockText(n.Text, style == Folded)
	}
}

// flowText writes plain or single-quoted text, in which a line break reads as a space and two read as one.
func (e *emitter) flowText(text string, fold, quoted bool) {
	previous := rune(0)
	for i, r := range text {
		switch {
		case r == ' ':
			if fold && e.column > e.Width && previous != ' ' && i > 0 && i < len(text)-1 && text[i+1] != ' ' {
				e.newLine()
			} else {
				e.write(" ")
			}
		case isBreak(r):
			if r == '\n' && !isBreak(previous) {
				e.lineBreak("\n")
			}
			e.lineBreak(string(r))
			e.onlyIndents = true
		default:
			if isBreak(previous) {
				e.newLine()
			}
			if quoted && r == '\'' {
				e.write("'")
			}
			e.character(r)
		}
		previous = r
	}
	if isBreak(previous) {
		e.newLine()
	}
}

func (e *emitter) character(r rune) {
	e.out.WriteRune(r)
	e.column++
	e.onlyIndents = false
}

func (e *emitter) escapedText(text string, fold bool) {
	for i, r := range text {
		switch {
		case !isPrintable(r) || isBreak(r) || r == '"' || r == '\\':
			e.write(escape(r))
		case r == ' ' && fold && e.column > e.Width && i > 0 && i < len(text)-1 && text[i-1] != ' ':
			e.newLine()
			if text[i+1] == ' ' {
				e.write(`\`)
			}
			e.onlyIndents = false
		default:
			e.character(r)
		}
	}
}

func escape(r rune) string {
	const special, letters = "\x00\a\b\t\n\v\f\r\x1b\"\\", `0abtnvfre"\`
	switch i := strings.IndexRune(special, r); {
	case i >= 0:
		return `\` + letters[i:i+1]
	case r == 0x85:
		return `\N`
	case r == 0x2028:
		return `\L`
	case r == 0x2029:
		return `\P`
	case r <= 0xFF:
		return fmt.Sprintf(`\x%02X`, r)
	case r <= 0xFFFF:
		return fmt.Sprintf(`\u%04X`, r)
	}
	return fmt.Sprintf(`\U%08X`, r)
}

func (e *emitter) blockHeader(text string, folded bool) {
	header := "|"
	if folded {
		header = ">"
	}
	if first, _ := utf8.DecodeRuneInString(text); first == ' ' || isBreak(first) {
		header += strconv.Itoa(e.Indent)
	}
	last, size := utf8.DecodeLastRuneInString(text)
	beforeLast, _ := utf8.DecodeLastRuneInString(text[:len(text)-size])
	e.keepsBreaks = isBreak(last) && (size == len(text) || isBreak(beforeLast))
	if e.keepsBreaks {
		header += "+"
	} else if !isBreak(last) {
		header += "-"
	}
	e.word(header)
	e.lineBreak("\n")
	e.afterBlank, e.onlyIndents = true, true
}

func (e *emitter) blockText(text string, folded bool) {
	e.blockHeader(text, folded)
	atStart, indented := true, true // of a line; a line that starts with a blank is never folded on reading
	for i, r := range text {
		if isBreak(r) {
			if folded && r == '\n' && !atStart && !indented {
				if next := strings.TrimLeftFunc(text[i:], isBreak); next != "" && next[0] != ' ' {
					e.lineBreak("\n")
				}
			}
			e.lineBreak(string(r))
			e.onlyIndents, atStart = true, true
			continue
		}
		if atStart {
			e.newLine()
			indented = r == ' '
		}
		if folded && !atStart && r == ' ' && e.column > e.Width && !strings.HasPrefix(text[i+1:], " ") {
			e.newLine()
		} else {
			e.character(r)
		}
		e.onlyIndents, atStart = false, false
	}
}
