package heat

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

// A constraint is one item of a parameter's constraints.
type constraint struct {
	kind        string
	position    catalog.Position
	description string
	// types are those that it may stand on.
	types []hot.ParameterType
	// test says what is wrong with a value, without quoting it.
	test func(kind hot.ParameterType, v value.Value) error
}

// constraintKeys are in the order in which Heat picks one from a map that has several.
var constraintKeys = []key{
	{"modulo", hot.Ocata}, {name: "range"}, {name: "length"}, {name: "allowed_values"}, {name: "allowed_pattern"},
	{name: "custom_constraint"}, {name: "description"},
}

func readConstraint(s *function.Snippet, version hot.Version) (*constraint, error) {
	if err := checkKeys(s, "each of its constraints", version, constraintKeys); err != nil {
		return nil, err
	}
	c := &constraint{position: s.Position}
	if description := s.Get("description"); !isEmpty(description) {
		c.description = python.Text(description.Data())
	}
	for _, k := range constraintKeys[:len(constraintKeys)-1] {
		if entry := s.Find(k.name); entry != nil {
			c.kind = k.name
			if err := c.read(entry.Value); err != nil {
				return nil, function.Within(err, entry.Position, "constraint "+k.name)
			}
			return c, nil
		}
	}
	return nil, catalog.Errorf(s.Position, "one of its constraints is empty")
}

func (c *constraint) read(s *function.Snippet) error {
	c.types = []hot.ParameterType{hot.String, hot.Number, hot.Boolean, hot.List}
	switch c.kind {
	case "modulo":
		c.types = []hot.ParameterType{hot.Number}
		return c.readModulo(s)
	case "range":
		c.types = []hot.ParameterType{hot.Number}
		return c.readBounds(s, "the value", hot.Number.Convert)
	case "length":
		c.types = []hot.ParameterType{hot.String, hot.List, hot.JSON}
		return c.readBounds(s, "the length", length)
	case "allowed_values":
		return c.readAllowed(s)
	case "allowed_pattern":
		c.types = []hot.ParameterType{hot.String}
		return c.readPattern(s)
	}
	c.test = func(hot.ParameterType, value.Value) error { return nil } // only a cloud can judge a custom constraint
	return nil
}

// numbers reads a map of two numbers, each of which may be missing.
func numbers(s *function.Snippet, first, second string) (found [2]value.Value, err error) {
	if err := checkKeys(s, "it", "", []key{{name: first}, {name: second}}); err != nil {
		return found, err
	}
	for i, name := range []string{first, second} {
		if s.Get(name).IsNull() {
			continue
		}
		if found[i], err = python.ToNumber(s.Get(name).Data()); err != nil {
			return found, fmt.Errorf("%s is %w", name, err)
		}
	}
	return found, nil
}

// errNotText is for a default such as 1234, which Heat judges before it makes text of it.
var errNotText = errors.New("the value must be a string for this constraint: put it in quotes")

func length(v value.Value) (value.Value, error) {
	switch v := v.(type) {
	case *value.String:
		return value.Int(utf8.RuneCountInString(v.String())), nil
	case interface{ Len() int }:
		return value.Int(v.Len()), nil
	}
	return nil, errNotText
}

func (c *constraint) readBounds(s *function.Snippet, what string, measure func(value.Value) (value.Value, error)) error {
	bounds, err := numbers(s, "min", "max")
	least, most := bounds[0], bounds[1]
	switch isFloat := func(v value.Value) bool { _, ok := v.(value.Float); return ok }; {
	case err != nil:
		return err
	case least == nil && most == nil:
		return errors.New("it needs a min or a max")
	case c.kind == "length" && slices.ContainsFunc(bounds[:], isFloat):
		return errors.New("min and max must be integers")
	}
	c.test = func(_ hot.ParameterType, v value.Value) error {
		switch n, err := measure(v); {
		case err != nil:
			return err
		case least != nil && python.Compare(n, least) < 0:
			return fmt.Errorf("%s is out of range: it must be at least %s", what, python.Text(least))
		case most != nil && python.Compare(n, most) > 0:
			return fmt.Errorf("%s is out of range: it must be at most %s", what, python.Text(most))
		}
		return nil
	}
	return nil
}

func (c *constraint) readModulo(s *function.Snippet) error {
	given, err := numbers(s, "step", "offset")
	if err != nil {
		return err
	}
	for _, n := range given {
		if whole, err := python.ToInt(n); err != nil || !python.Equal(whole, n) {
			return errors.New("it needs a step and an offset, which are integers")
		}
	}
	step, offset := given[0], given[1]
	if remainder, err := python.Arithmetic('%', offset, step); err != nil || !python.Equal(remainder, offset) {
		return errors.New("the step must not be 0, and the offset must be smaller and have its sign")
	}
	c.test = func(kind hot.ParameterType, v value.Value) error {
		n, err := kind.Convert(v)
		if err != nil {
			return err
		}
		if remainder, _ := python.Arithmetic('%', n, step); !python.Equal(remainder, offset) {
			return fmt.Errorf("the value must be a multiple of %s with an offset of %s", python.Text(step), python.Text(offset))
		}
		return nil
	}
	return nil
}

func (c *constraint) readAllowed(s *function.Snippet) error {
	allowed, isList := s.Data().(*value.Array)
	if !isList {
		return errors.New("it must be a list")
	}
	c.test = func(kind hot.ParameterType, v value.Value) (err error) {
		// The items of a list are compared as they are, and anything else once both sides have the parameter's type.
		convert := func(v value.Value) (value.Value, error) { return v, nil }
		given, isList := v.(*value.Array)
		if !isList {
			if v, err = kind.Convert(v); err != nil {
				return err
			}
			given, convert = value.NewArray(v), kind.Convert
		}
		var set python.Set
		for _, candidate := range allowed.Items {
			converted, err := convert(candidate)
			if err != nil {
				return fmt.Errorf("the allowed value %s: %w", python.JSON(candidate), err)
			}
			set.Add(converted)
		}
		if slices.ContainsFunc(given.Items, func(item value.Value) bool { return !set.Has(item) }) {
			return fmt.Errorf("the value is not among the allowed values %s", python.JSON(allowed))
		}
		return nil
	}
	return nil
}

func (c *constraint) readPattern(s *function.Snippet) error {
	source, isText := s.Text()
	if !isText {
		return errors.New("it must be a string")
	}
	pattern, err := python.CompilePattern(source, "")
	c.test = func(_ hot.ParameterType, v value.Value) error {
		text, isText := value.Text(v)
		if !isText {
			return errNotText
		}
		// A first match that is as long as the text starts at its start and reaches its end.
		match, found, err := pattern.Search(text)
		if err == nil && (!found || match != text) {
			err = fmt.Errorf("the value does not match the pattern %s", source)
		}
		return err
	}
	return err
}

func (c *constraint) check(kind hot.ParameterType, v value.Value) error {
	err := c.test(kind, v)
	switch {
	case err == nil:
		return nil
	case c.description != "":
		return fmt.Errorf("%s (%s: %w)", python.Strip(c.description), c.kind, err)
	}
	return fmt.Errorf("%s: %w", c.kind, err)
}
