package query

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A test judges a value that is there.
type test func(value.Value) (truth, error)

// orders returns which results of a three-way comparison an operator accepts, or nil if it is no such operator.
func orders(operator string) func(order int) bool {
	switch operator {
	case "=", "<", "<=", ">", ">=":
		return func(order int) bool { return strings.IndexByte(operator, "<=>"[order+1]) >= 0 }
	}
	return nil
}

func comparing(operator string, wanted value.Value) test {
	accepts := orders(operator)
	return func(v value.Value) (truth, error) { return truthOf(accepts(jsonb.Compare(v, wanted))), nil }
}

func (f field) meets(t test) condition {
	return func(row Row) (truth, error) {
		if v, found := f.get(row); found {
			return t(v)
		}
		return unknown, nil
	}
}

func comparison(f field, operator string, wanted value.Value) (condition, error) {
	t, err := f.test(operator, wanted)
	switch {
	case err != nil:
		return nil, err
	case t == nil:
		return nil, fmt.Errorf("the operator %s cannot compare the field '%s' with %s", operator, f.name, shown(wanted))
	case f.kind == document:
		return inDocument(f, operator, wanted, t)
	}
	return f.meets(t), nil
}

// test returns nil if the operator, the field and the value do not go together.
func (f field) test(operator string, wanted value.Value) (test, error) {
	given := jsonb.KindOf(wanted)
	switch {
	case given == jsonb.Object || given == jsonb.Null || f.kind == children:
		return nil, nil
	case operator == "~>":
		if f.kind != path || given != jsonb.Array {
			return nil, nil
		}
		return matchingPath(oneOrMany(wanted))
	case operator == "~":
		if given != jsonb.String || !slices.Contains([]kind{text, texts, anyValue, document}, f.kind) {
			return nil, nil
		}
		p, err := newPattern(jsonb.Text(wanted))
		return f.onItems(p.matches), err
	case f.kind == timestamp:
		return comparingTime(operator, wanted)
	case f.kind == anyValue && given == jsonb.Number:
		compare := comparing(operator, wanted)
		return func(v value.Value) (truth, error) {
			if jsonb.KindOf(v) != jsonb.Number {
				return no, nil
			}
			return compare(v)
		}, nil
	case f.kind == document, f.kind == number && given == jsonb.Number:
		return comparing(operator, wanted), nil
	case operator != "=":
	case f.kind == anyValue, f.kind == boolean && given == jsonb.Boolean, f.kind == path && given == jsonb.Array,
		(f.kind == text || f.kind == texts) && given == jsonb.String:
		return f.onItems(comparing(operator, wanted)), nil
	}
	return nil, nil
}

// onItems makes a test of an array of strings pass if any of them does.
func (f field) onItems(t test) test {
	if f.kind != texts {
		return t
	}
	return func(v value.Value) (truth, error) { return anyOf(oneOrMany(v), t) }
}

func comparingTime(operator string, wanted value.Value) (test, error) {
	moment, err := parseTime(wanted)
	accepts := orders(operator)
	return func(v value.Value) (truth, error) {
		stored, err := parseTime(v)
		return truthOf(accepts(stored.Compare(moment))), err
	}, err
}

func parseTime(v value.Value) (time.Time, error) {
	text := strings.Replace(jsonb.Text(v), " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", time.DateOnly} {
		if moment, err := time.Parse(layout, text); err == nil {
			return moment, nil
		}
	}
	return time.Time{}, fmt.Errorf("%s is not a time such as 2025-01-31T12:00:00Z", shown(v))
}

// matchingPath tests each part of a path: against a pattern, or for an index.
func matchingPath(parts []value.Value) (test, error) {
	tests := make([]test, len(parts))
	for i, part := range parts {
		p, err := newPattern(jsonb.Text(part))
		if err != nil {
			return nil, err
		}
		if tests[i] = p.matches; jsonb.KindOf(part) == jsonb.Number {
			tests[i] = comparing("=", part)
		}
	}
	return func(v value.Value) (truth, error) {
		keys := oneOrMany(v)
		if len(keys) != len(tests) {
			return no, nil
		}
		for i, key := range keys {
			if met, err := tests[i](key); met != yes || err != nil {
				return no, err
			}
		}
		return yes, nil
	}, nil
}

// inDocument compares what a dotted path leads to. Whether a path that leads nowhere is false or unknown depends on
// the SQL that PuppetDB writes for each form.
func inDocument(f field, operator string, wanted value.Value, t test) (condition, error) {
	switch {
	case len(f.steps) == 0:
		return nil, fmt.Errorf("the field '%s' is compared by a dotted path, such as %[1]s.NAME", f.name)
	case f.hasPattern():
		return atAnyPath(f, t)
	case operator == "=" && !f.hasIndex():
		return containment(f, wanted, t), nil
	}
	return f.meets(t), nil
}

// containment is "=" on a path of keys: an array equals any part of itself. A key of digits may index an array,
// and then only the whole value is equal.
func containment(f field, wanted value.Value, equals test) condition {
	if !slices.ContainsFunc(f.steps, func(s step) bool { return rubytext.IsDigits(s.text) }) {
		return func(row Row) (truth, error) {
			v, found := f.get(row)
			return truthOf(found && contains(v, wanted)), nil
		}
	}
	return func(row Row) (truth, error) {
		v, found := row.GetString(f.column)
		for _, next := range f.steps {
			next.index = jsonb.KindOf(v) == jsonb.Array && rubytext.IsDigits(next.text)
			v, found = next.from(v)
		}
		if !found {
			return unknown, nil
		}
		return equals(v)
	}
}

func contains(v, wanted value.Value) bool {
	whole, isArray := v.(*value.Array)
	part, wantsArray := wanted.(*value.Array)
	if !isArray || !wantsArray {
		return jsonb.Compare(v, wanted) == 0
	}
	return !slices.ContainsFunc(part.Items, func(item value.Value) bool {
		return !slices.ContainsFunc(whole.Items, func(held value.Value) bool { return contains(held, item) })
	})
}

// atAnyPath tests every fact whose path fits one with match(). PuppetDB joins the parts of both, and searches the text.
func atAnyPath(f field, t test) (condition, error) {
	const separator = "#~"
	var parts []string
	if f.column == "trusted" {
		parts = append(parts, f.column)
	} else if f.column != "facts" {
		return nil, fmt.Errorf("match() is for facts, not for %s", f.column)
	}
	for _, s := range f.steps {
		parts = append(parts, s.text)
	}
	p, err := newPattern(strings.Join(parts, separator))
	return func(row Row) (met truth, err error) {
		facts, _ := row.GetString("facts")
		Walk(facts, nil, func(path []value.Value, v value.Value) bool {
			keys := make([]string, len(path))
			for i, key := range path {
				keys[i] = jsonb.Text(key)
			}
			if met, err = p.matches(value.NewString(strings.Join(keys, separator))); met == yes {
				met, err = t(v)
			}
			return met != yes && err == nil
		})
		return met, err
	}, err
}
