package rubytext

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
)

// A Pattern is what split, sub and gsub look for: a *regex.Regexp or a [Literal].
type Pattern interface {
	Search(text string, from int, mode regex.Mode) (*regex.Match, error)
}

// A Literal is a string that is looked for as it is.
type Literal string

// Search implements [Pattern].
func (l Literal) Search(text string, from int, _ regex.Mode) (*regex.Match, error) {
	if from > len(text) {
		return nil, nil
	}
	i := strings.Index(text[from:], string(l))
	if i < 0 {
		return nil, nil
	}
	return regex.Found(text, from+i, from+i+len(l)), nil
}

// Binary returns p for use on a binary string.
func Binary(p Pattern) Pattern { return binaryPattern{p} }

type binaryPattern struct{ Pattern }

func (p binaryPattern) Search(text string, from int, mode regex.Mode) (*regex.Match, error) {
	return p.Pattern.Search(text, from, mode|regex.Bytes)
}

// stepOver returns the offset after the character at offset, which is past the end if there is none.
func stepOver(text string, offset int, p Pattern) int {
	if _, binary := p.(binaryPattern); binary || offset >= len(text) {
		return offset + 1
	}
	_, size := utf8.DecodeRuneInString(text[offset:])
	return offset + size
}

// EachMatch calls yield with every match in turn, as scan and gsub find them, until it returns an error.
func EachMatch(text string, p Pattern, yield func(*regex.Match) error) error {
	for from := 0; ; {
		match, err := p.Search(text, from, 0)
		if match == nil {
			return err
		}
		if err := yield(match); err != nil {
			return err
		}
		start, end := match.Span(0)
		if from = end; start == end {
			from = stepOver(text, end, p)
		}
	}
}

// Split is String#split. A nil pattern or Literal(" ") splits at runs of whitespace. A positive limit is the most
// fields to make; with 0, empty fields at the end are dropped.
func Split(text string, p Pattern, limit int) ([]string, error) {
	if text == "" {
		return nil, nil
	}
	plain := p
	if wrapped, ok := p.(binaryPattern); ok {
		plain = wrapped.Pattern
	} else if !utf8.ValidString(text) {
		return nil, regex.ErrInvalidText
	}
	var fields []string
	var err error
	switch literal, _ := plain.(Literal); {
	case limit == 1:
		return []string{text}, nil
	case plain == nil || literal == " ":
		fields = splitAtBlanks(text, limit)
	case literal != "":
		fields = splitAtText(text, string(literal), limit)
	default:
		fields, err = splitAtMatches(text, p, limit)
	}
	for limit == 0 && len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields, err
}

func splitAtText(text, separator string, limit int) []string {
	count := strings.Count(text, separator) + 1
	if limit > 0 {
		count = min(count, limit)
	}
	value.BoundItems(count)
	return strings.SplitN(text, separator, count)
}

func splitAtBlanks(text string, limit int) (fields []string) {
	for {
		text = strings.TrimLeft(text, Whitespace)
		end := strings.IndexAny(text, Whitespace)
		if end < 0 || len(fields)+1 == limit {
			return append(fields, text)
		}
		fields, text = append(fields, text[:end]), text[end:]
		value.BoundItems(len(fields))
	}
}

func splitAtMatches(text string, p Pattern, limit int) (fields []string, err error) {
	fieldStart := 0
	for from, count := 0, 1; count != limit; {
		match, err := p.Search(text, from, 0)
		if err != nil {
			return nil, err
		}
		if match == nil {
			break
		}
		start, end := match.Span(0)
		if start == end && start == fieldStart { // an empty separator does not end an empty field
			from = stepOver(text, from, p)
			continue
		}
		fields = append(fields, text[fieldStart:start])
		for i := 1; i < match.Len(); i++ {
			if group, ok := match.Group(i); ok {
				fields = append(fields, group)
			}
		}
		value.BoundItems(len(fields))
		fieldStart, from = end, end
		count++
	}
	return append(fields, text[fieldStart:]), nil
}

// Substitute is sub, or with all gsub. In replacement, \1, \k<name>, \0 and the like stand for parts of the match.
func Substitute(text string, p Pattern, replacement string, all bool) (string, error) {
	result, _, err := SubstituteFunc(text, p, all, func(match *regex.Match) (string, error) {
		return Expand(replacement, match)
	})
	return result, err
}

var errEnough = errors.New("enough matches")

// SubstituteFunc is [Substitute] with each replacement made by replace. It also returns the last match, or nil.
func SubstituteFunc(
	text string, p Pattern, all bool, replace func(*regex.Match) (string, error),
) (result string, last *regex.Match, err error) {
	var out strings.Builder
	copied := 0
	err = EachMatch(text, p, func(match *regex.Match) error {
		replacement, err := replace(match)
		if err != nil {
			return err
		}
		if last == nil {
			out.Grow(len(text) + len(replacement))
		}
		start, end := match.Span(0)
		out.WriteString(text[copied:max(start, copied)])
		out.WriteString(replacement)
		copied, last = end, match
		switch {
		case out.Len() > MaxLength:
			return ArgumentError.errorf("string size too big")
		case !all:
			return errEnough
		}
		return nil
	})
	switch {
	case err != nil && !errors.Is(err, errEnough):
		return "", nil, err
	case last == nil:
		return text, nil, nil
	}
	out.WriteString(text[copied:])
	return out.String(), last, nil
}

// Expand returns replacement with its references to the match filled in.
func Expand(replacement string, match *regex.Match) (string, error) {
	if !strings.Contains(replacement, `\`) {
		return replacement, nil
	}
	var out strings.Builder
	for {
		i := strings.IndexByte(replacement, '\\')
		if i < 0 || i == len(replacement)-1 {
			return out.String() + replacement, nil
		}
		out.WriteString(replacement[:i])
		part, rest, err := expandEscape(replacement[i:], match)
		if err != nil {
			return "", err
		}
		out.WriteString(part)
		replacement = rest
	}
}

func expandEscape(escape string, match *regex.Match) (part, rest string, err error) {
	switch c, rest := escape[1], escape[2:]; {
	case c == '0' || c == '&':
		part, _ = match.Group(0)
	case isDigit(c):
		if re := match.Regexp(); re != nil && len(re.Names()) == 0 {
			part, _ = match.Group(int(c - '0'))
		}
	case c == '`':
		part = match.Before()
	case c == '\'':
		part = match.After()
	case c == '+':
		part, _ = match.Group(match.LastGroup())
	case c == '\\':
		part = `\`
	case c == 'k' && strings.HasPrefix(rest, "<"):
		name, rest, closed := strings.Cut(rest[1:], ">")
		if !closed {
			return "", "", RuntimeError.errorf("invalid group name reference format")
		}
		if match.Number(name) < 0 {
			return "", "", IndexError.errorf("undefined group name reference: %s", name)
		}
		part, _ = match.Group(match.Number(name))
		return part, rest, nil
	default:
		part = escape[:2]
	}
	return part, escape[2:], nil
}
