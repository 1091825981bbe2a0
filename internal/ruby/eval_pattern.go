package ruby

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

func (in *Interpreter) evalCaseIn(f *frame, n *syntax.CaseIn) (Value, error) {
	subject, err := in.eval(f, n.Subject)
	if err != nil {
		return nil, err
	}
	f.line = n.Line
	m := matcher{Interpreter: in, frame: f, explains: n.Else == nil && len(n.Branches) == 1}
	for _, branch := range n.Branches {
		matches, err := m.match(branch.Pattern, subject)
		if matches && branch.Guard != nil {
			matches, err = in.test(f, branch.Guard)
			m.refuse("guard clause does not return true")
		}
		if err != nil {
			return nil, err
		}
		if matches {
			return in.eval(f, branch.Body)
		}
	}
	if n.Else != nil {
		return in.eval(f, n.Else)
	}
	class := "NoMatchingPatternError"
	if m.lacksKey {
		class = "NoMatchingPatternKeyError"
	}
	return nil, in.Raise(class, "%s%s", in.textOr(subject, in.Inspect), m.reason)
}

type matcher struct {
	*Interpreter
	frame    *frame
	explains bool // the error of a lone pattern says why it did not match
	reason   string
	lacksKey bool
}

// refuse records why a match failed, from texts and values to inspect, and returns false.
func (m *matcher) refuse(parts ...any) bool {
	if !m.explains {
		return false
	}
	m.reason, m.lacksKey = ": ", false
	for _, part := range parts {
		text, isText := part.(string)
		if !isText {
			v, _ := part.(Value)
			text = m.textOr(v, m.Inspect)
		}
		m.reason += text
	}
	return false
}

func (m *matcher) match(pattern syntax.Node, v Value) (bool, error) {
	switch n := pattern.(type) {
	case nil:
		return true, nil
	case *syntax.Capture:
		matches, err := m.match(n.Pattern, v)
		if matches {
			m.setLocal(m.frame, n.Target, v)
		}
		return matches, err
	case *syntax.Alternatives:
		if matches, err := m.match(n.Left, v); matches || err != nil {
			return matches, err
		}
		return m.match(n.Right, v)
	case *syntax.ArrayPattern:
		return m.matchArray(n, v)
	case *syntax.HashPattern:
		return m.matchHash(n, v)
	}
	expected, err := m.eval(m.frame, pattern)
	if err != nil {
		return false, err
	}
	matches, err := m.CaseEqual(expected, v)
	return err == nil && (matches || m.refuse(expected, " === ", v, " does not return true")), err
}

// deconstruct returns what a method makes of v, if v matches the class pattern and has the method.
func deconstruct[T Value](m *matcher, class syntax.Node, v Value, method string, args ...Value) (parts T, ok bool, err error) {
	if matches, err := m.match(class, v); !matches {
		return parts, false, err
	}
	if parts, ok = v.(T); ok {
		return parts, true, nil
	}
	if !m.RespondsTo(v, method) {
		return parts, m.refuse(v, " does not respond to #"+method), nil
	}
	result, err := m.Send(v, method, args...)
	if parts, ok = result.(T); !ok && err == nil {
		err = m.Raise("TypeError", "%s must return %s", method, parts.TypeName())
	}
	return parts, err == nil, err
}

func isSplat(node syntax.Node) bool {
	_, ok := node.(*syntax.Splat)
	return ok
}

func (m *matcher) matchArray(n *syntax.ArrayPattern, v Value) (bool, error) {
	array, ok, err := deconstruct[*value.Array](m, n.Class, v, "deconstruct")
	if !ok {
		return false, err
	}
	items, fixed := array.Items, len(n.Items)
	splat, suffix := slices.IndexFunc(n.Items, isSplat), ")"
	finds := splat == 0 && fixed > 1 && isSplat(n.Items[fixed-1])
	if finds {
		fixed--
	}
	if splat >= 0 {
		fixed, suffix = fixed-1, "+)"
	}
	spare := len(items) - fixed
	if spare < 0 || spare > 0 && splat < 0 {
		return m.refuse(array, " length mismatch (given ", value.Int(len(items)), ", expected ", value.Int(fixed), suffix), nil
	}
	if !finds {
		return m.matchItems(n.Items, items, spare, 0)
	}
	for before := range spare + 1 {
		if matches, err := m.matchItems(n.Items, items, before, spare-before); matches || err != nil {
			return matches, err
		}
	}
	return m.refuse(array, " does not match to find pattern"), nil
}

// matchItems gives the first splat and the second the given numbers of items.
func (m *matcher) matchItems(patterns []syntax.Node, items []Value, first, second int) (bool, error) {
	for _, pattern := range patterns {
		if splat, ok := pattern.(*syntax.Splat); ok {
			if local, named := splat.Value.(*syntax.Local); named {
				m.setLocal(m.frame, local, value.NewArray(slices.Clone(items[:first])...))
			}
			items, first = items[first:], second
			continue
		}
		if matches, err := m.match(pattern, items[0]); !matches {
			return false, err
		}
		items = items[1:]
	}
	return true, nil
}

func (m *matcher) matchHash(n *syntax.HashPattern, v Value) (bool, error) {
	var wanted Value
	if n.Rest == nil && n.Keys != nil {
		wanted = value.NewArray(slices.Clone(n.Keys)...)
	}
	hash, ok, err := deconstruct[*value.Hash](m, n.Class, v, "deconstruct_keys", wanted)
	if !ok {
		return false, err
	}
	for i, key := range n.Keys {
		item, found := hash.Get(key)
		if !found {
			m.refuse("key not found: ", key)
			m.lacksKey = m.explains
			return false, nil
		}
		if matches, err := m.match(n.Patterns[i], item); !matches {
			return false, err
		}
	}
	if !n.Exact && n.Rest == nil {
		return true, nil
	}
	rest := hash.Clone()
	rest.DeleteFunc(func(entry value.Entry) bool { return slices.Contains(n.Keys, entry.Key) })
	switch {
	case n.Rest != nil:
		m.setLocal(m.frame, n.Rest, rest)
	case rest.Len() > 0 && n.Keys == nil:
		return m.refuse(rest, " is not empty"), nil
	case rest.Len() > 0:
		return m.refuse("rest of ", rest, " is not empty"), nil
	}
	return true, nil
}
