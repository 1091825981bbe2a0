package catalog

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

// Masked stands where a secret was.
const Masked = "[redacted]"

// Concealed stands where a secret was, if secrets are [Secrets.Traced].
const Concealed = "****"

// shortSecret is the length under which a secret is masked only as a whole word: masking every "1" or "a"
// inside other words would leave nothing readable, and would give the secret away.
const shortSecret = 4

// Secrets is a set of texts to hide. The zero value is empty and ready to use.
type Secrets struct {
	// Traced says that every value that is or is computed from a secret is a *value.Sensitive, as in templates.
	// The texts are then sought only in messages: a value that happens to be spelt alike is no secret.
	Traced bool
	// Files may hold secrets that were never told apart, so no message quotes a line of them.
	Files []string

	texts   map[string]struct{}
	longest []string // texts, longest first; nil when out of date
}

// Add adds a text.
func (s *Secrets) Add(text string) {
	text = strings.TrimSpace(text)
	if _, known := s.texts[text]; known || text == "" {
		return
	}
	if s.texts == nil {
		s.texts = map[string]struct{}{}
	}
	s.texts[text], s.longest = struct{}{}, nil
	// Messages quote values, which changes how quotes and line ends are spelt.
	if quoted := strconv.Quote(text); len(quoted) != len(text)+2 {
		s.texts[quoted[1:len(quoted)-1]] = struct{}{}
	}
}

// AddValue adds the strings and numbers in v, but not the keys of its hashes.
func (s *Secrets) AddValue(v value.Value) { s.addValue(v, map[value.Value]bool{}) }

func (s *Secrets) addValue(v value.Value, seen map[value.Value]bool) {
	var inner []value.Value
	switch v := v.(type) {
	case *value.String:
		s.Add(v.String())
	case value.Int:
		s.Add(strconv.FormatInt(int64(v), 10))
	case value.Float:
		s.Add(strconv.FormatFloat(float64(v), 'f', -1, 64))
	case value.Decimal:
		s.Add(string(v))
	case *value.Sensitive:
		inner = []value.Value{v.Value}
	case *value.Array:
		inner = v.Items
	case *value.Hash:
		inner = v.Values()
	}
	if len(inner) == 0 || seen[v] {
		return
	}
	seen[v] = true
	for _, item := range inner {
		s.addValue(item, seen)
	}
}

// Len returns the number of texts.
func (s *Secrets) Len() int { return len(s.texts) }

// All yields the texts, in no particular order.
func (s *Secrets) All() iter.Seq[string] { return maps.Keys(s.texts) }

// Mask returns text with every secret in it replaced by [Masked] or [Concealed].
// It must not be called concurrently.
func (s *Secrets) Mask(text string) string {
	if s.Traced {
		return hide(text, s.Locate(text), Concealed)
	}
	return hide(text, s.Locate(text), Masked)
}

// Locate tells for each byte of text whether it is part of a secret. It returns nil if none is.
// It must not be called concurrently.
func (s *Secrets) Locate(text string) []bool {
	if s.longest == nil {
		s.longest = slices.SortedFunc(maps.Keys(s.texts), func(a, b string) int {
			return cmp.Or(len(b)-len(a), strings.Compare(a, b))
		})
	}
	var hidden []bool // by byte, so that secrets that overlap are both hidden
	for _, secret := range s.longest {
		for start := 0; ; start++ {
			found := strings.Index(text[start:], secret)
			if found < 0 {
				break
			}
			start += found
			end := start + len(secret)
			if len(secret) < shortSecret && (isWordByte(text, start-1) || isWordByte(text, end)) {
				continue
			}
			if hidden == nil {
				hidden = make([]bool, len(text))
			}
			for i := start; i < end; i++ {
				hidden[i] = true
			}
		}
	}
	return hidden
}

func hide(text string, hidden []bool, standIn string) string {
	if hidden == nil {
		return text
	}
	var out strings.Builder
	for i := range len(text) {
		switch {
		case !hidden[i]:
			out.WriteByte(text[i])
		case i == 0 || !hidden[i-1]:
			out.WriteString(standIn)
		}
	}
	return out.String()
}

func isWordByte(text string, i int) bool {
	if i < 0 || i >= len(text) {
		return false
	}
	c := text[i]
	return c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' || c >= 0x80
}
