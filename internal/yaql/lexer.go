package yaql

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/python"
)

type tokenKind uint8

const (
	endToken      tokenKind = iota
	constantToken           // a number, a quoted string, true, false or null
	wordToken
	callToken // a name with the bracket that follows it at once
	variableToken
	markToken // an operator or a bracket
)

type token struct {
	kind   tokenKind
	text   string
	value  value.Value
	offset int
}

// marks lists the longer before those that they start with.
var marks = [...]string{
	"?.", "=~", "!~", ">=", "<=", "!=", "->", "=>", ".", "+", "-", "*", "/", ">", "<", "=", "(", ")", "[", "]", "{", "}", ",",
}

func isDigit(c rune) bool { return c >= '0' && c <= '9' }

func isWordPart(c rune) bool { return c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c) }

// span returns the length of the start of text whose characters all pass.
func span(text string, passes func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, passes))
}

// scan returns the token at or after an offset, and the offset of its end.
func scan(source string, offset int) (token, int, error) {
	rest := strings.TrimLeft(source[offset:], " \t\r\n")
	offset = len(source) - len(rest)
	found, length := scanToken(rest)
	if length == 0 && rest != "" {
		c, _ := utf8.DecodeRuneInString(rest)
		return found, 0, unexpected(source, token{kind: markToken, text: string(c), offset: offset})
	}
	found.offset = offset
	if found.text == "" {
		found.text = rest[:length]
	}
	return found, offset + length, nil
}

func unexpected(source string, t token) error {
	if t.kind == endToken {
		return errors.New("syntax error: the expression ends too early")
	}
	return fmt.Errorf("syntax error: unexpected '%s' at character %d", t.text, utf8.RuneCountInString(source[:t.offset])+1)
}

// scanToken returns the token that text starts with and its length, which is 0 if there is none.
func scanToken(text string) (token, int) {
	switch c, _ := utf8.DecodeRuneInString(text); {
	case c == '$':
		return token{kind: variableToken}, 1 + span(text[1:], isWordPart)
	case isDigit(c):
		return scanNumber(text)
	case isWordPart(c):
		return scanWord(text)
	case c == '\'' || c == '"' || c == '`':
		return scanString(text)
	}
	for _, mark := range marks {
		if strings.HasPrefix(text, mark) {
			return token{kind: markToken}, len(mark)
		}
	}
	return token{}, 0
}

func scanNumber(text string) (token, int) {
	length := span(text, isDigit)
	if fraction, found := strings.CutPrefix(text[length:], "."); found && span(fraction, isDigit) > 0 {
		length += 1 + span(fraction, isDigit)
	}
	number, err := python.ToNumber(value.NewString(text[:length]))
	if err != nil || span(text[length:], isWordPart) > 0 {
		return token{}, 0
	}
	return token{kind: constantToken, value: number}, length
}

func scanWord(text string) (token, int) {
	length := span(text, isWordPart)
	switch word := text[:length]; {
	case strings.HasPrefix(text[length:], "("):
		return token{kind: callToken, text: word}, length + 1
	case strings.HasPrefix(word, "__"):
		return token{}, 0
	case word == "true" || word == "false":
		return token{kind: constantToken, value: value.Bool(word == "true")}, length
	case word == "null":
		return token{kind: constantToken}, length
	case word == "not" || precedence(word) > 0:
		return token{kind: markToken}, length
	}
	return token{kind: wordToken}, length
}

func scanString(text string) (token, int) {
	for i := 1; i < len(text); i++ {
		switch content := text[1:i]; {
		case text[i] == '\\':
			i++
		case text[i] != text[0]:
		case text[0] == '`':
			return token{kind: constantToken, value: value.NewFrozenString(strings.ReplaceAll(content, "\\`", "`"))}, i + 1
		default:
			return token{kind: constantToken, value: value.NewFrozenString(unescape(content))}, i + 1
		}
	}
	return token{}, 0
}

// unescape keeps the escapes that it does not know, so that a pattern needs no doubled backslashes.
func unescape(text string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		if out.WriteString(before); !found {
			return out.String()
		}
		octal := min(3, span(after, func(c rune) bool { return c >= '0' && c <= '7' }))
		switch c, _, tail, err := strconv.UnquoteChar(text[len(before):], 0); {
		case octal > 0:
			code, _ := strconv.ParseInt(after[:octal], 8, 32)
			out.WriteRune(rune(code))
			text = after[octal:]
		case err == nil:
			out.WriteRune(c)
			text = tail
		case strings.HasPrefix(after, `"`) || strings.HasPrefix(after, "'"):
			text = after
		default:
			out.WriteByte('\\')
			text = after
		}
	}
}
