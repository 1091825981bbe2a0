package hocon

import (
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

// maxSize bounds the values and bytes that substitutions, which can multiply, may copy.
const maxSize = 16 << 20

// A node is a value as written: one of the pointer types below.
type node interface{ isNode() }

type (
	scalar struct {
		text   string
		value  value.Value
		isWord bool // written without quotes
		isGap  bool // the blanks between two parts
	}
	list   struct{ items []node }
	object struct {
		keys   []string
		fields map[string]node
	}
	substitution struct {
		at       catalog.Position
		path     []string
		optional bool
	}
	concatenation struct {
		at    catalog.Position
		parts []node
	}
	// A redefinition is a field written twice, where only substitution will tell whether the two merge.
	redefinition struct{ newer, older node }
)

func (*scalar) isNode()        {}
func (*list) isNode()          {}
func (*object) isNode()        {}
func (*substitution) isNode()  {}
func (*concatenation) isNode() {}
func (*redefinition) isNode()  {}

func (o *object) define(key string, n node) {
	if o.fields == nil {
		o.fields = map[string]node{}
	}
	if older, defined := o.fields[key]; defined {
		n = redefine(n, older)
	} else {
		o.keys = append(o.keys, key)
	}
	o.fields[key] = n
}

// redefine merges two objects, with the keys of the newer first.
func redefine(newer, older node) node {
	switch newer := newer.(type) {
	case *scalar:
		return newer
	case *object:
		if older, ok := older.(*object); ok && len(newer.keys) == 0 {
			return older
		} else if ok {
			for _, key := range older.keys {
				if own, defined := newer.fields[key]; defined {
					newer.fields[key] = redefine(own, older.fields[key])
				} else {
					newer.define(key, older.fields[key])
				}
			}
			return newer
		}
	}
	return &redefinition{newer, older}
}

type resolver struct {
	root   *object
	states map[node]*state
	at     catalog.Position // of the last substitution
	depth  int
	size   int
}

type state struct {
	value         value.Value
	done, defined bool
}

func (r *resolver) fail(format string, args ...any) { panic(catalog.Errorf(r.at, format, args...)) }

// resolve reports false for what only a missing optional substitution defines.
func (r *resolver) resolve(n node) (value.Value, bool) {
	if s, ok := n.(*scalar); ok {
		return s.value, true
	}
	s := r.states[n]
	if s == nil {
		if r.depth++; r.depth > value.MaxDepth {
			r.fail("substitutions and redefinitions nest deeper than %d levels", value.MaxDepth)
		}
		s = &state{}
		r.states[n] = s
		s.value, s.defined = r.compute(n)
		s.done = true
		r.depth--
	}
	return s.value, s.defined
}

func (r *resolver) compute(n node) (value.Value, bool) {
	switch n := n.(type) {
	case *list:
		array := value.NewArray()
		for _, item := range n.items {
			if v, ok := r.resolve(item); ok {
				array.Append(v)
			}
		}
		return array, true
	case *object:
		hash := value.NewHash(len(n.keys))
		for _, key := range n.keys {
			if v, ok := r.resolve(n.fields[key]); ok {
				hash.SetString(key, v)
			}
		}
		return hash, true
	case *substitution:
		v, found := r.find(n.path)
		if r.at = n.at; !found && !n.optional {
			r.fail("Could not resolve substitution to a value: ${%s} is not set, or is part of a cycle", strings.Join(n.path, "."))
		}
		r.charge(v, 0)
		return v, found
	case *redefinition:
		newer, defined := r.resolve(n.newer)
		if _, isHash := newer.(*value.Hash); defined && !isHash {
			return newer, true
		}
		older, wasDefined := r.resolve(n.older)
		if !defined {
			return older, wasDefined
		}
		return merge(newer, older), true
	}
	return r.concatenate(n.(*concatenation))
}

func (r *resolver) charge(v value.Value, depth int) {
	if r.size++; r.size > maxSize || depth > maxDepth {
		r.fail("the substitutions make a value that is too large")
	}
	switch v := v.(type) {
	case *value.String:
		r.size += len(v.String())
	case *value.Array:
		for _, item := range v.Items {
			r.charge(item, depth+1)
		}
	case *value.Hash:
		for _, entry := range v.Entries() {
			r.charge(entry.Value, depth+1)
		}
	}
}

func (r *resolver) isOpen(n node) bool { return r.states[n] != nil && !r.states[n].done }

// find follows a path from the root. A field that refers to itself sees its earlier definition.
func (r *resolver) find(path []string) (value.Value, bool) {
	var n node = r.root
	for len(path) > 0 {
		o, ok := n.(*object)
		if !ok {
			break
		}
		n, path = o.fields[path[0]], path[1:]
		for again, ok := n.(*redefinition); ok && r.isOpen(n); again, ok = n.(*redefinition) {
			n = again.older
		}
	}
	if n == nil || r.isOpen(n) {
		return nil, false
	}
	v, found := r.resolve(n)
	for _, key := range path {
		hash, ok := v.(*value.Hash)
		if !ok {
			return nil, false
		}
		v, found = hash.GetString(key)
	}
	return v, found
}

func merge(newer, older value.Value) value.Value {
	upper, isHash := newer.(*value.Hash)
	lower, wasHash := older.(*value.Hash)
	if !isHash || !wasHash {
		return newer
	}
	merged := upper.Clone()
	for _, entry := range lower.Entries() {
		if own, ok := merged.Get(entry.Key); ok {
			entry.Value = merge(own, entry.Value)
		}
		merged.Set(entry.Key, entry.Value)
	}
	return merged
}

// concatenate joins texts, joins lists, or merges objects.
func (r *resolver) concatenate(c *concatenation) (value.Value, bool) {
	var text strings.Builder
	var values []value.Value
	hasGap := false
	for _, part := range c.parts {
		v, defined := r.resolve(part)
		written, isScalar := part.(*scalar)
		switch _, isText := v.(*value.String); {
		case isScalar && written.isWord && isText && len(values) > 0 && isCollection(values[0]):
			continue // the library drops it
		case isScalar:
			text.WriteString(written.text)
			hasGap = hasGap || written.isGap
		case defined && v == nil:
			text.WriteString("null")
		case defined && !isCollection(v):
			text.WriteString(rubytext.ToS(v))
		}
		if defined && !(isScalar && written.isGap) {
			values = append(values, v)
		}
	}
	if len(values) == 0 {
		return value.NewString(text.String()), hasGap
	}
	joined := values[0]
	for _, v := range values[1:] {
		if r.at = c.at; (isCollection(joined) || isCollection(v)) && value.TypeName(joined) != value.TypeName(v) {
			r.fail("Cannot concatenate %s and %s", value.TypeName(joined), value.TypeName(v))
		}
		if array, ok := v.(*value.Array); ok {
			longer := joined.(*value.Array).Clone()
			longer.Append(array.Items...)
			v = longer
		}
		joined = merge(v, joined)
	}
	if isCollection(joined) || len(values) == 1 && !hasGap {
		return joined, true
	}
	return value.NewString(text.String()), true
}

func isCollection(v value.Value) bool {
	switch v.(type) {
	case *value.Array, *value.Hash:
		return true
	}
	return false
}
