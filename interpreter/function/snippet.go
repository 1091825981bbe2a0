// Package function holds the expressions of template languages. A snippet of a template is parsed once into a tree
// of calls, which can then be validated, asked what it depends on, and resolved.
//
// A language is a table of [Definition]s. Values that are not known until deployment, secrets, and values that remove
// their own key are handled here, once, so that a function's body holds only its behaviour.
package function

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// Kind is what a snippet is.
type Kind uint8

// The kinds of snippet. Only [Parser.Parse] makes calls.
const (
	Scalar Kind = iota
	List
	Map
	Call
)

// A Snippet is a piece of a template with its place. It is never changed, so trees may share their parts.
type Snippet struct {
	Kind     Kind
	Position catalog.Position
	// Value is that of a Scalar, frozen.
	Value value.Value
	Items []*Snippet
	// Entries are those of a Map. A Call has one: its name, with its argument.
	Entries []Entry
	// Function is what a Call does.
	Function Function
}

// An Entry is a key of a map with its place and its value.
type Entry struct {
	Key      string
	Position catalog.Position
	Value    *Snippet
}

// Literal returns a snippet that resolves to v, whatever v holds: nothing in it is taken for a call.
func Literal(v value.Value, at catalog.Position) *Snippet { return &Snippet{Value: v, Position: at} }

// Find returns the entry of a key, or nil if s is nil, is no map, or lacks the key. It scans.
func (s *Snippet) Find(key string) *Entry {
	if s == nil || s.Kind != Map {
		return nil
	}
	for i := range s.Entries {
		if s.Entries[i].Key == key {
			return &s.Entries[i]
		}
	}
	return nil
}

// Get is [Snippet.Find] for the value alone.
func (s *Snippet) Get(key string) *Snippet {
	if entry := s.Find(key); entry != nil {
		return entry.Value
	}
	return nil
}

// IsNull reports whether s is missing or is the scalar null.
func (s *Snippet) IsNull() bool { return s == nil || s.Kind == Scalar && s.Value == nil }

// Text returns the content of a string.
func (s *Snippet) Text() (string, bool) {
	if s == nil {
		return "", false
	}
	return value.Text(s.Value)
}

// Rewrite returns a list or map with each item or value changed. The key of an item is "". If none changes, the
// result is s itself.
func (s *Snippet) Rewrite(change func(key string, part *Snippet) (*Snippet, error)) (*Snippet, error) {
	result := s
	for i := range len(s.Items) + len(s.Entries) {
		key, part := s.part(i)
		changed, err := change(key, *part)
		if err != nil {
			return nil, err
		}
		if changed == *part {
			continue
		}
		if result == s {
			result = &Snippet{Kind: s.Kind, Position: s.Position, Items: slices.Clone(s.Items), Entries: slices.Clone(s.Entries)}
		}
		_, part = result.part(i)
		*part = changed
	}
	return result, nil
}

func (s *Snippet) part(i int) (key string, place **Snippet) {
	if s.Kind == List {
		return "", &s.Items[i]
	}
	return s.Entries[i].Key, &s.Entries[i].Value
}

// Data returns the snippet as it is written, with calls as maps of one key.
func (s *Snippet) Data() value.Value {
	switch {
	case s == nil:
		return nil
	case s.Kind == Scalar:
		return s.Value
	case s.Kind == List:
		items := make([]value.Value, len(s.Items))
		for i, item := range s.Items {
			items[i] = item.Data()
		}
		return value.NewArray(items...)
	}
	hash := value.NewHash(len(s.Entries))
	for _, entry := range s.Entries {
		hash.SetString(entry.Key, entry.Value.Data())
	}
	return hash
}
