package cfn

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

// Until evaluation parses it, a call is a map with one key.
type (
	snippet = function.Snippet
	pair    = function.Entry
)

// A rewriter gives the snippet that takes the place of another.
type rewriter func(*snippet) (*snippet, error)

func namesFunction(key string) bool {
	return key == "Ref" || strings.HasPrefix(key, "Rain::") || strings.HasPrefix(key, "Fn::") && !isLoop(key)
}

// callOf returns the function that a snippet calls and its argument, or "".
func callOf(s *snippet) (name string, argument *snippet) {
	if s == nil || len(s.Entries) != 1 || !namesFunction(s.Entries[0].Key) {
		return "", nil
	}
	return s.Entries[0].Key, s.Entries[0].Value
}

func isCall(s *snippet) bool {
	name, _ := callOf(s)
	return name != ""
}

func isMap(s *snippet) bool  { return s != nil && s.Kind == function.Map && !isCall(s) }
func isList(s *snippet) bool { return s != nil && s.Kind == function.List }

// isKnown reports whether a snippet holds no call.
func isKnown(s *snippet) bool {
	return !isCall(s) &&
		!slices.ContainsFunc(s.Items, func(item *snippet) bool { return !isKnown(item) }) &&
		!slices.ContainsFunc(s.Entries, func(p pair) bool { return isLoop(p.Key) || !isKnown(p.Value) })
}

// textOf returns the text of a scalar other than null. The snippet may be nil.
func textOf(s *snippet) (string, bool) {
	if s == nil {
		return "", false
	}
	return builtin.Text(s.Value)
}

// refOf returns the name in a Ref that is written as one.
func refOf(s *snippet) (string, bool) {
	if name, argument := callOf(s); name == "Ref" {
		return argument.Text()
	}
	return "", false
}

func isNoValue(s *snippet) bool {
	name, _ := refOf(s)
	return name == builtin.NoValue
}

// removal marks the AWS::NoValue that a decided Fn::If chose. It takes its key or list item with it.
func removal(noValue *snippet) *snippet {
	marked := *noValue
	marked.Value = function.Absent{}
	return &marked
}

func isRemoval(s *snippet) bool { return s.Value == (function.Absent{}) }

func describe(s *snippet) string {
	if name, _ := callOf(s); name != "" {
		return "a call of " + name
	}
	return document.Describe(s)
}

func newText(text string, at catalog.Position) *snippet {
	return function.Literal(value.NewFrozenString(text), at)
}

func newList(at catalog.Position, items ...*snippet) *snippet {
	return &snippet{Kind: function.List, Position: at, Items: items}
}

func newTexts(texts []string, at catalog.Position) *snippet {
	items := make([]*snippet, len(texts))
	for i, text := range texts {
		items[i] = newText(text, at)
	}
	return newList(at, items...)
}

func newMap(at catalog.Position, pairs ...pair) *snippet {
	return &snippet{Kind: function.Map, Position: at, Entries: pairs}
}

func newCall(name string, argument *snippet, at catalog.Position) *snippet {
	return newMap(at, pair{Key: name, Position: at, Value: argument})
}

// itemsOf takes what is no list for a list of one, and null for a list of none.
func itemsOf(s *snippet) []*snippet {
	switch {
	case s.IsNull():
		return nil
	case isList(s):
		return s.Items
	}
	return []*snippet{s}
}

// withKey returns a map with a key set in its place or at the end, or without the key if the value is nil.
func withKey(s *snippet, p pair) *snippet {
	pairs := slices.Clone(s.Entries)
	switch i := slices.IndexFunc(pairs, func(other pair) bool { return other.Key == p.Key }); {
	case i < 0 && p.Value == nil:
		return s
	case i < 0:
		pairs = append(pairs, p)
	case p.Value == nil:
		pairs = slices.Delete(pairs, i, i+1)
	default:
		pairs[i].Value = p.Value
	}
	return newMap(s.Position, pairs...)
}

// mapParts is [function.Snippet.Rewrite] for a change that needs no keys.
func mapParts(s *snippet, change rewriter) (*snippet, error) {
	return s.Rewrite(func(_ string, part *snippet) (*snippet, error) { return change(part) })
}

func identical(a, b *snippet) bool { return a == b || value.Same(a.Data(), b.Data()) }

// weigh returns what a snippet costs each time that it is pasted, or more than may be spent if it is too deep.
func weigh(s *snippet, depth int) int {
	text, _ := s.Text()
	cost := snippetCost + len(text)
	if depth > document.MaxDepth {
		return maxSpent + 1
	}
	for i := 0; i < len(s.Items) && cost <= maxSpent; i++ {
		cost += weigh(s.Items[i], depth+1)
	}
	for i := 0; i < len(s.Entries) && cost <= maxSpent; i++ {
		cost += len(s.Entries[i].Key) + weigh(s.Entries[i].Value, depth+1)
	}
	return cost
}

// valueOf returns a snippet as it is written, with each call as a *value.Unknown.
func valueOf(s *snippet) value.Value {
	if name, argument := callOf(s); name != "" {
		return &value.Unknown{Function: name, Argument: valueOf(argument)}
	}
	switch s.Kind {
	case function.List:
		items := make([]value.Value, len(s.Items))
		for i, item := range s.Items {
			items[i] = valueOf(item)
		}
		return value.NewArray(items...)
	case function.Map:
		return mapValue(s.Entries)
	}
	return s.Value
}

func mapValue(pairs []pair) *value.Hash {
	hash := value.NewHash(len(pairs))
	for _, p := range pairs {
		hash.SetString(p.Key, valueOf(p.Value))
	}
	return hash
}

// A table is the entries of a map, for look-ups that stay cheap however many there are. The zero table is empty.
type table struct {
	pairs []pair
	index map[string]int // of the first len(index) pairs
}

// find returns the number of a key, or -1.
func (t *table) find(key string) int {
	const scanLimit = 16
	if len(t.pairs) <= scanLimit {
		return slices.IndexFunc(t.pairs, func(p pair) bool { return p.Key == key })
	}
	if t.index == nil {
		t.index = make(map[string]int, len(t.pairs))
	}
	for i := len(t.index); i < len(t.pairs); i++ {
		t.index[t.pairs[i].Key] = i
	}
	if i, found := t.index[key]; found {
		return i
	}
	return -1
}

// get returns the entry of a key, or nil.
func (t *table) get(key string) *pair {
	if i := t.find(key); i >= 0 {
		return &t.pairs[i]
	}
	return nil
}

// add appends an entry, unless there is one with its key, which it then returns.
func (t *table) add(p pair) (existing *pair) {
	if existing = t.get(p.Key); existing == nil {
		t.pairs = append(t.pairs, p)
	}
	return existing
}

func (t *table) keys() []string {
	keys := make([]string, len(t.pairs))
	for i, p := range t.pairs {
		keys[i] = p.Key
	}
	return keys
}

func lettersAndDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' {
			return r
		}
		return -1
	}, text)
}

// splitList splits at commas and trims.
func splitList(text string) []string {
	items := strings.Split(text, ",")
	for i, item := range items {
		items[i] = strings.TrimSpace(item)
	}
	return items
}
