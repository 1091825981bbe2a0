package query

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A field is a column, or a dotted path into one.
type field struct {
	name   string // as it is written
	column string
	kind   kind
	steps  []step
}

// A step is a key, an index in brackets, or match("PATTERN").
type step struct {
	text           string
	index, pattern bool
}

func (e *entity) field(written value.Value) (field, error) {
	name, ok := value.Text(written)
	if !ok {
		return field{}, fmt.Errorf("%s is not the name of a field", shown(written))
	}
	column, dotted, hasPath := strings.Cut(name, ".")
	f := field{name: name, column: column, kind: e.columns[column]}
	switch {
	case !e.has(column):
		return f, e.noSuchField(column)
	case hasPath && f.kind != document:
		return f, fmt.Errorf("no dotted path leads into the field '%s' of %s", column, e.name)
	}
	for hasPath {
		var steps []step
		if steps, dotted, hasPath = cutStep(dotted); steps[0].text == "" {
			return f, fmt.Errorf("the path '%s' has an empty key", name)
		}
		f.steps = append(f.steps, steps...)
	}
	return f, nil
}

// cutStep takes what comes before the next dot that is outside quotes.
func cutStep(dotted string) (steps []step, rest string, more bool) {
	if pattern, rest, more, ok := cutQuoted(dotted, `match("`, `")`); ok {
		return []step{{text: pattern, pattern: true}}, rest, more
	}
	key, rest, more, ok := cutQuoted(dotted, `"`, `"`)
	if !ok {
		key, rest, more = strings.Cut(dotted, ".")
	}
	open := strings.LastIndexByte(key, '[')
	if open > 0 && strings.HasSuffix(key, "]") && rubytext.IsDigits(key[open+1:len(key)-1]) {
		return []step{{text: key[:open]}, {text: key[open+1 : len(key)-1], index: true}}, rest, more
	}
	return []step{{text: key}}, rest, more
}

func cutQuoted(dotted, opener, closer string) (inside, rest string, more, ok bool) {
	if dotted, ok = strings.CutPrefix(dotted, opener); !ok {
		return "", "", false, false
	}
	if inside, rest, more = strings.Cut(dotted, closer+"."); more {
		return inside, rest, true, true
	}
	inside, ok = strings.CutSuffix(dotted, closer)
	return inside, "", false, ok
}

func (f field) hasIndex() bool {
	return slices.ContainsFunc(f.steps, func(s step) bool { return s.index })
}

func (f field) hasPattern() bool {
	return slices.ContainsFunc(f.steps, func(s step) bool { return s.pattern })
}

// get returns the field's value. It is not found if SQL would have NULL, which is not JSON's null.
func (f field) get(row Row) (v value.Value, found bool) {
	v, _ = row.GetString(f.column)
	found = v != nil || f.kind == anyValue
	for _, next := range f.steps {
		v, found = next.from(v)
	}
	return v, found
}

func (s step) from(v value.Value) (value.Value, bool) {
	switch v := v.(type) {
	case *value.Hash:
		if !s.index {
			return v.GetString(s.text)
		}
	case *value.Array:
		if i, err := strconv.Atoi(s.text); s.index && err == nil && i < v.Len() {
			return v.Items[i], true
		}
	}
	return nil, false
}

// Walk visits every value inside v with its path, each container before what it holds, until visit returns false.
// The path is good only during the call.
func Walk(v value.Value, path []value.Value, visit func(path []value.Value, v value.Value) bool) bool {
	into := func(key, inner value.Value) bool {
		longer := append(path, key)
		return visit(longer, inner) && Walk(inner, longer, visit)
	}
	switch v := v.(type) {
	case *value.Hash:
		for _, entry := range v.Entries() {
			if !into(entry.Key, entry.Value) {
				return false
			}
		}
	case *value.Array:
		for i, item := range v.Items {
			if !into(value.Int(i), item) {
				return false
			}
		}
	}
	return true
}
