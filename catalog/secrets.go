package catalog

import (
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

// keyLine is the length from which a line of a secret, if it has no blanks, is taken for part of a key.
const keyLine = 16

// Secrets is a set of texts to hide. The zero value is empty and ready to use.
type Secrets struct {
	// Traced says that every value that is or is computed from a secret is a *value.Sensitive, as in templates.
	// The texts are then sought only in messages: a value that happens to be spelt alike is no secret.
	Traced bool
	// Files may hold secrets that were never told apart, so no message quotes a line of them.
	Files []string

	texts  map[string]struct{}
	sought []string // the spellings of texts; nil when out of date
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
	s.texts[text], s.sought = struct{}{}, nil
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
	if s.sought == nil {
		for secret := range s.texts {
			s.sought = append(s.sought, spellings(secret)...)
		}
	}
	var hidden []bool // by byte, so that secrets that overlap are both hidden
	for _, secret := range s.sought {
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

// spellings returns the ways in which a secret gets written without anyone meaning to show it: quoted in a message,
// in code or in data; in lower case, as a tag or a class; and line by line, as when a key is indented.
func spellings(secret string) []string {
	all := []string{secret}
	if len(secret) >= shortSecret && !strings.Contains(secret, "\n") {
		all = append(all, strings.ToLower(secret))
	}
	if quoted := strconv.Quote(secret); len(quoted) != len(secret)+2 || strings.ContainsAny(secret, "#$") {
		quoted = quoted[1 : len(quoted)-1]
		all = append(all, quoted, strings.ReplaceAll(quoted, "$", `\$`),
			strings.NewReplacer("#{", `\#{`, "#$", `\#$`, "#@", `\#@`).Replace(quoted))
	}
	if strings.ContainsAny(secret, `'\`) {
		all = append(all, strings.ReplaceAll(secret, "'", `\'`), strings.ReplaceAll(secret, "'", "''"),
			strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(secret))
	}
	for line := range strings.Lines(secret) {
		if line = strings.TrimSpace(line); len(line) >= keyLine && !strings.ContainsAny(line, " \t") {
			all = append(all, line)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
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
