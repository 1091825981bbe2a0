package heat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/internal/valuesize"
	"github.com/purser-iac/purser/interpreter/function"
)

// errNeedsJSON explains why an old template cannot put a list or map into a string.
var errNeedsJSON = errors.New("a list or map needs heat_template_version " + hot.Liberty)

func isCollection(v value.Value) bool {
	switch v.(type) {
	case *value.Array, *value.Hash:
		return true
	}
	return false
}

func joinOne() *Builtin {
	return &Builtin{
		Shape: listShape("[DELIMITER, LIST]; more lists need heat_template_version "+hot.Liberty, 2, 2), Positional: true,
		Fold: func(_ Context, argument value.Value) (value.Value, error) {
			list := items(argument)[1]
			parts, err := listOf("the second item", list)
			if err != nil && list != nil {
				return nil, err
			}
			if slices.ContainsFunc(parts, isCollection) {
				return nil, fmt.Errorf("the items to join must be strings: %w", errNeedsJSON)
			}
			return join(items(argument)[0], parts)
		},
	}
}

func joinMany() *Builtin {
	return &Builtin{
		Shape: listShape("[DELIMITER, LIST…]", 2, many), Positional: true,
		Fold: func(_ Context, argument value.Value) (value.Value, error) {
			var parts []value.Value
			for _, list := range items(argument)[1:] {
				more, err := listOf("each item after the delimiter", list)
				if err != nil && python.Truthy(list) {
					return nil, err
				}
				parts = append(parts, more...)
			}
			return join(items(argument)[0], parts)
		},
	}
}

func join(delimiter value.Value, parts []value.Value) (value.Value, error) {
	between, err := textOf("the delimiter", delimiter)
	if err != nil {
		return nil, err
	}
	if err := valuesize.Check(len(between) * len(parts)); err != nil {
		return nil, err
	}
	texts := make([]string, len(parts))
	for i, part := range parts {
		switch part := part.(type) {
		case nil:
		case *value.String:
			texts[i] = part.String()
		case *value.Array, *value.Hash:
			texts[i] = python.SortedJSON(part)
		default:
			return nil, fmt.Errorf("the items to join must be strings, lists or maps, but %s is %s", python.JSON(part),
				python.Kind(part))
		}
	}
	return value.NewString(strings.Join(texts, between)), nil
}

// A replacer is one form of str_replace.
type replacer struct{ json, strict, refuseEmpty bool }

func (r replacer) builtin() *Builtin {
	shape := mapShape("{template: STRING, params: MAP}", "template", "params")
	return &Builtin{
		Shape: func(argument *function.Snippet) error {
			return cmp.Or(shape(argument), paramsShape(argument.Get("params")))
		},
		Positional: true,
		Fold: func(c Context, argument value.Value) (value.Value, error) {
			return r.replace(c, field(argument, "template"), field(argument, "params"))
		},
	}
}

func paramsShape(params *function.Snippet) error {
	if params == nil || params.Kind != function.Map && params.Kind != function.Call {
		return errors.New("params must be a map")
	}
	return nil
}

// A piece is a part of a template: what is left of it, or a value that has been put in.
type piece struct {
	text     string
	inserted bool
}

func (r replacer) replace(c Context, template, params value.Value) (value.Value, error) {
	text, err := textOf("the template", template)
	if err != nil {
		return nil, err
	}
	replacements, ok := params.(*value.Hash)
	if !ok {
		return nil, hot.WrongKind("params", "a map", params)
	}
	pieces, size := []piece{{text: text}}, len(text)
	var unused []string
	for _, entry := range slices.SortedFunc(slices.Values(replacements.Entries()), longestKeyFirst) {
		key := python.Key(entry.Key)
		replacement, err := r.textFor(key, entry.Value)
		if err != nil {
			return nil, err
		}
		var count int
		if pieces, count = insert(pieces, key, replacement); count == 0 {
			unused = append(unused, key)
		}
		size += count * len(replacement)
		if err := cmp.Or(valuesize.Check(size), c.Charge(len(text)/valuesize.Item+len(pieces))); err != nil {
			return nil, err
		}
	}
	if r.strict && len(unused) > 0 {
		return nil, fmt.Errorf("these params are not in the template: %s", strings.Join(unused, ", "))
	}
	var out strings.Builder
	for _, part := range pieces {
		out.WriteString(part.text)
	}
	return value.NewString(out.String()), nil
}

func longestKeyFirst(a, b value.Entry) int {
	x, y := python.Key(a.Key), python.Key(b.Key)
	return cmp.Or(utf8.RuneCountInString(y)-utf8.RuneCountInString(x), strings.Compare(x, y))
}

func (r replacer) textFor(key string, v value.Value) (text string, err error) {
	switch {
	case key == "":
		return "", errors.New("a key of params is empty")
	case isCollection(v) && !r.json:
		return "", fmt.Errorf("the param '%s' must be a string or a number: %w", key, errNeedsJSON)
	case isCollection(v):
		text = python.SortedJSON(v)
	case v != nil:
		text = python.Text(v)
	}
	if r.refuseEmpty && (text == "" || isCollection(v) && !python.Truthy(v)) {
		return "", fmt.Errorf("the param '%s' is null or empty", key)
	}
	return text, nil
}

// insert replaces a key in what is left of the template, and says how often.
func insert(pieces []piece, key, replacement string) (_ []piece, count int) {
	has := func(p piece) bool { return !p.inserted && strings.Contains(p.text, key) }
	if !slices.ContainsFunc(pieces, has) {
		return pieces, 0
	}
	result := make([]piece, 0, len(pieces)+2)
	for _, p := range pieces {
		for has(p) {
			before, after, _ := strings.Cut(p.text, key)
			result, p.text = append(result, piece{text: before}, piece{replacement, true}), after
			count++
		}
		result = append(result, p)
	}
	return result, count
}

func strSplit() *Builtin {
	const form = "[DELIMITER, STRING, INDEX], of which the last may be left out"
	return &Builtin{
		Shape: func(argument *function.Snippet) error {
			if _, isText := argument.Text(); isText || argument.Kind == function.Map {
				return usage(form)
			}
			return nil
		},
		Fold: func(_ Context, argument value.Value) (value.Value, error) {
			given := items(argument)
			if len(given) < 2 {
				return nil, usage(form)
			}
			if given[1] == nil {
				return nil, nil
			}
			parts, err := split(given[0], given[1])
			if err != nil || len(given) == 2 {
				return parts, err
			}
			index, err := python.ToInt(given[2])
			if err != nil {
				return nil, fmt.Errorf("the index %s is %w", python.JSON(given[2]), err)
			}
			if part, found := hot.Step(parts, index); found {
				return part, nil
			}
			return nil, fmt.Errorf("the index %s is out of range: there are %d parts", python.Text(index), len(items(parts)))
		},
	}
}

// split takes a null delimiter for white space.
func split(delimiter, subject value.Value) (value.Value, error) {
	text, err := textOf("what is split", subject)
	if err != nil {
		return nil, err
	}
	at, _ := value.Text(delimiter)
	if at == "" && delimiter != nil {
		return nil, errors.New("the delimiter must be a string that is not empty")
	}
	return value.NewStrings(python.Split(text, at, -1)), nil
}
