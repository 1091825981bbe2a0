// Package document reads the files of template languages, YAML or JSON, into snippets that know the place of every
// key and value. What a scalar, a tag or a repeated key means is each language's [Dialect].
//
// Aliases and merge keys are expanded. An alias shares its anchor's snippet, and the size and depth that a document
// has once expanded are bounded, so code may walk a snippet without counting. Errors are *catalog.Error.
package document

import (
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/textfile"
	"github.com/purser-iac/purser/interpreter/function"
)

const (
	// MaxDepth bounds how deep the lists and maps of a document nest.
	MaxDepth = 500
	// maxAliased bounds the values that the aliases of one document stand for.
	maxAliased = 2_000_000
)

// A Dialect is one language's reading of YAML and JSON. Only Plain and Number are needed.
type Dialect struct {
	// Plain resolves a YAML scalar that has neither quotes nor a tag. Strings must be frozen.
	Plain func(text string) value.Value
	// Number resolves a number of JSON.
	Number func(text string) value.Value
	// Typed resolves a scalar under a standard tag, such as "!!int". Without it, each is an unknown tag.
	// "!!str", "!!seq" and "!!map" always work.
	Typed func(tag, text string) (value.Value, error)
	// Call returns the function that a local tag such as "!Ref" is short for. The tagged value becomes a map with
	// that one key, and a scalar under the tag is a string. Without it, each local tag is unknown.
	Call func(tag string) (name string, known bool)
	// Key spells a resolved YAML key. Without it, keys are strings as written.
	Key func(key value.Value) (string, error)
	// LastKeyWins lets a key repeat: it keeps its first place and its last value. Otherwise that is an error.
	LastKeyWins bool
}

// Read takes text for JSON if it is JSON that starts with a bracket, and else for YAML.
// The file is only named in places. An empty document is a null scalar.
func (d *Dialect) Read(file, text string) (*function.Snippet, error) {
	text = textfile.Decode(text)
	start := strings.TrimLeft(text, " \t\r\n")
	if start == "" || start[0] != '{' && start[0] != '[' {
		return d.ReadYAML(file, text)
	}
	root, err := d.ReadJSON(file, text)
	if err == nil || catalog.Locate(err, catalog.Position{}).Code != jsonSyntax {
		return root, err
	}
	root, yamlErr := d.ReadYAML(file, text)
	if yamlErr != nil && catalog.Locate(yamlErr, catalog.Position{}).Code == yamlSyntax {
		if strings.HasPrefix(strings.TrimLeft(start[1:], " \t\r\n"), `"`) { // meant as JSON, whose error says more
			return nil, err
		}
	}
	return root, yamlErr
}

// Describe names the kind of a snippet for a message: "a map", "a list", "a string", "null" and so on.
func Describe(s *function.Snippet) string {
	switch {
	case s.IsNull():
		return "null"
	case s.Kind == function.List:
		return "a list"
	case s.Kind == function.Map:
		return "a map"
	case s.Kind == function.Call:
		return "a call"
	}
	switch s.Value.(type) {
	case *value.String:
		return "a string"
	case value.Bool:
		return "a boolean"
	}
	return "a number"
}

// Entries returns the entries of a map, of which null has none. Anything else is an error about what, placed at s.
func Entries(s *function.Snippet, what string) ([]function.Entry, error) {
	switch {
	case s.IsNull():
		return nil, nil
	case s.Kind != function.Map:
		return nil, catalog.Errorf(s.Position, "%s must be a map, not %s", what, Describe(s))
	}
	return s.Entries, nil
}

func tooDeep(at catalog.Position) error {
	return catalog.Errorf(at, "Lists and maps nest deeper than %d levels", MaxDepth).WithCode("limit")
}

// A mapBuilder gathers the entries of one map, in linear time however many there are.
type mapBuilder struct {
	entries []function.Entry
	index   map[string]int // nil while scanning is cheaper
}

func (b *mapBuilder) find(key string) int {
	if b.index != nil {
		if i, found := b.index[key]; found {
			return i
		}
		return -1
	}
	for i := range b.entries {
		if b.entries[i].Key == key {
			return i
		}
	}
	return -1
}

// set adds an entry, or replaces the one with its key.
func (b *mapBuilder) set(entry function.Entry) (replaced function.Entry, found bool) {
	const scanLimit = 16
	if i := b.find(entry.Key); i >= 0 {
		replaced, b.entries[i] = b.entries[i], entry
		return replaced, true
	}
	if b.index == nil && len(b.entries) >= scanLimit {
		b.index = make(map[string]int, cap(b.entries))
		for i := range b.entries {
			b.index[b.entries[i].Key] = i
		}
	}
	if b.index != nil {
		b.index[entry.Key] = len(b.entries)
	}
	b.entries = append(b.entries, entry)
	return replaced, false
}

func (d *Dialect) add(b *mapBuilder, entry function.Entry) error {
	if first, repeated := b.set(entry); repeated && !d.LastKeyWins {
		return catalog.Errorf(entry.Position, "Duplicate key '%s'", entry.Key).
			WithNote("first written here", first.Position).WithCode("duplicate-key")
	}
	return nil
}
