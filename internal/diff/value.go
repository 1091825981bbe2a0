package diff

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/report"
)

// A Value is one line of JSON, with the keys of each object sorted. The empty Value is that of an unset attribute.
type Value string

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) { return []byte(v), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (v *Value) UnmarshalJSON(text []byte) error {
	var line bytes.Buffer
	err := json.Compact(&line, text)
	*v = Value(Value(line.String()).rewrite(unchanged, unchanged)) // encoders differ in what they escape
	return err
}

// text returns the content of a value that is a string.
func (v Value) text() (text string, ok bool) {
	return text, strings.HasPrefix(string(v), `"`) && json.Unmarshal([]byte(v), &text) == nil
}

// rewrite returns the value with its strings passed through one function, and what lies between them through another.
func (v Value) rewrite(text, between func(string) string) string {
	var out strings.Builder
	for rest := string(v); rest != ""; {
		start := strings.IndexByte(rest, '"')
		if start < 0 {
			out.WriteString(between(rest))
			break
		}
		end := start + 1
		for ; end < len(rest)-1 && rest[end] != '"'; end++ {
			if rest[end] == '\\' {
				end++
			}
		}
		inner, _ := Value(rest[start : end+1]).text()
		out.WriteString(between(rest[:start]) + quote(text(inner)))
		rest = rest[end+1:]
	}
	return out.String()
}

func unchanged(text string) string { return text }

// spellPair spells two values for people. Strings lose their quotes where that hides nothing.
func spellPair(from, to Value) (string, string) {
	bare := func(v Value) (string, bool) {
		text, isText := v.text()
		plain := isText && text != "" && !strings.ContainsFunc(text, unicode.IsSpace) && !strings.Contains(text, `"`)
		return text, plain || v == ""
	}
	fromText, fromBare := bare(from)
	toText, toBare := bare(to)
	if fromBare && toBare {
		return report.Printable(fromText), report.Printable(toText)
	}
	spaced := strings.NewReplacer(",", ", ", ":", ": ").Replace
	return report.Printable(from.rewrite(unchanged, spaced)), report.Printable(to.rewrite(unchanged, spaced))
}

func quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}

// A speller writes values as JSON.
type speller struct {
	strings.Builder
	// text gives what stands for a string, and secret for a sensitive value.
	text   func(string) string
	secret func(*value.Sensitive) string
	// tall gives each member a line of its own.
	tall bool
}

func (s *speller) value(v value.Value, depth int) {
	if depth > value.MaxDepth {
		s.WriteString(`"..."`)
		return
	}
	switch v := v.(type) {
	case nil:
		s.WriteString("null")
	case *value.String:
		s.WriteString(quote(s.text(v.String())))
	case *value.Sensitive:
		s.WriteString(s.secret(v))
	case *value.Array:
		s.members("[]", len(v.Items), depth, func(i int) { s.value(v.Items[i], depth+1) })
	case *value.Hash:
		entries := slices.Clone(v.Entries())
		slices.SortStableFunc(entries, func(a, b value.Entry) int { return strings.Compare(scalar(a.Key), scalar(b.Key)) })
		s.members("{}", len(entries), depth, func(i int) { s.entry(scalar(entries[i].Key), entries[i].Value, depth) })
	case *value.Unknown:
		s.members("{}", 1, depth, func(int) { s.entry(v.Function, v.Argument, depth) })
	case value.Bool:
		s.WriteString(scalar(v))
	default:
		text := scalar(v)
		if shown := s.text(text); shown != text || !json.Valid([]byte(text)) {
			text = quote(shown)
		}
		s.WriteString(text)
	}
}

func (s *speller) entry(key string, v value.Value, depth int) {
	s.WriteString(quote(s.text(key)) + ":")
	if s.tall {
		s.WriteByte(' ')
	}
	s.value(v, depth+1)
}

// members puts no commas in the tall form, where one would make the line before an added member differ.
func (s *speller) members(brackets string, count, depth int, member func(int)) {
	s.WriteByte(brackets[0])
	for i := range count {
		if s.tall {
			s.WriteString("\n" + strings.Repeat("  ", depth+1))
		} else if i > 0 {
			s.WriteByte(',')
		}
		member(i)
	}
	if s.tall && count > 0 {
		s.WriteString("\n" + strings.Repeat("  ", depth))
	}
	s.WriteByte(brackets[1])
}

// scalar returns the text of a value that holds no others. That of any other is empty.
func scalar(v value.Value) string {
	switch v := v.(type) {
	case *value.String:
		return v.String()
	case value.Float:
		if f := float64(v); f == math.Trunc(f) && math.Abs(f) < 1e16 {
			return strconv.FormatFloat(f, 'f', 1, 64)
		}
		return strconv.FormatFloat(float64(v), 'g', -1, 64)
	case value.Int, value.Bool, value.Decimal, value.Symbol, *value.BigInt:
		return fmt.Sprint(v)
	}
	return ""
}

// revealed takes the wrapping off a sensitive value.
func revealed(v value.Value) value.Value {
	if secret, ok := v.(*value.Sensitive); ok {
		return secret.Value
	}
	return v
}

// textOf returns the text of a parameter that is a scalar, sensitive or not.
func textOf(v value.Value) string { return scalar(revealed(v)) }

// isTrue reads a boolean as Puppet's types do.
func isTrue(v value.Value) bool { text := textOf(v); return text == "true" || text == "yes" }

func isFalse(v value.Value) bool { text := textOf(v); return text == "false" || text == "no" }
