package rubytype

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// stockClasses are the parents that Puppet offers to attributes.
func stockClasses() []ruby.Definition {
	toBoolean := ruby.Method{Name: "unsafe_munge", Min: 1, Run: coerceBoolean}
	return []ruby.Definition{
		{Name: "Puppet::Coercion", Module: true, ClassMethods: methods(
			ruby.Method{Name: "boolean", Min: 1, Run: coerceBoolean},
			ruby.Method{Name: "boolean_values", Run: func(ruby.Call) (ruby.Value, error) { return booleanWords(), nil }},
		)},
		{Name: parameterName + "::Boolean", Super: parameterName, Methods: methods(toBoolean), ClassMethods: methods(
			ruby.Method{Name: "initvars", Run: onAttribute(func(c ruby.Call, a *attributeClass) (ruby.Value, error) {
				return nil, a.allowed.add(c.Interpreter, booleanWords().Items...)
			})},
		)},
		{Name: propertyName + "::Boolean", Super: propertyName, Methods: methods(toBoolean)},
		{Name: parameterName + "::Path", Super: parameterName, Methods: pathMethods, ClassMethods: methods(
			ruby.Method{Name: "accept_arrays", Max: 1, Run: func(c ruby.Call) (ruby.Value, error) {
				return nil, c.SetIvar(c.Self, "@accept_arrays", value.Bool(len(c.Args) == 0 || value.Truthy(c.Args[0])))
			}},
			ruby.Method{Name: "arrays?", Run: readIvar("@accept_arrays")},
		)},
		{Name: ensureName, Super: propertyName, Methods: methods(ensureDefault()), ClassMethods: methods(
			ruby.Method{Name: "defaultvalues", Run: onAttribute(func(c ruby.Call, a *attributeClass) (ruby.Value, error) {
				a.class.DefineKeepable(ensureDefault(), nil)
				return nil, a.allowed.add(c.Interpreter, value.Symbol("present"), value.Symbol("absent"))
			})},
		)},
		{Name: propertyName + "::List", Super: propertyName, Methods: listMethods},
		{Name: propertyName + "::OrderedList", Super: propertyName + "::List", Methods: methods(
			ruby.Method{Name: "dearrayify", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) { return joinMembers(c, c.Args[0]) }},
		)},
		{Name: propertyName + "::KeyValue", Super: propertyName, Methods: keyValueMethods},
	}
}

func booleanWords() *value.Array { return value.NewStrings([]string{"true", "false", "yes", "no"}) }

func coerceBoolean(c ruby.Call) (ruby.Value, error) {
	switch c.Args[0].(type) {
	case value.Bool, value.Symbol, *value.String:
		switch strings.ToLower(rubytext.ToS(c.Args[0])) {
		case "true", "yes":
			return value.Bool(true), nil
		case "false", "no":
			return value.Bool(false), nil
		}
	}
	return nil, c.Raise("RuntimeError", "expected a boolean value")
}

func ensureDefault() ruby.Method {
	return ruby.Method{Name: "default", Run: onParameter(func(c ruby.Call, p *parameter) (ruby.Value, error) {
		if managed, err := c.Send(p.resource.object, "managed?"); !value.Truthy(managed) {
			return nil, err
		}
		return value.Symbol("present"), nil
	})}
}

func pathMethods() []ruby.Method {
	onePath := func(c ruby.Call) (ruby.Value, error) {
		_, several := c.Args[0].(*value.Array)
		if allowed, _ := c.Ivar(c.ClassOf(c.Self), "@accept_arrays"); several && !value.Truthy(allowed) {
			return nil, c.Raise("Puppet::Error", "it only accepts a single path, not an array of paths")
		}
		return c.Args[0], nil
	}
	return []ruby.Method{
		{Name: "unsafe_munge", Min: 1, Run: onePath},
		{Name: "unsafe_validate", Min: 1, Run: relay("validate_path")},
		{Name: "validate_path", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			for _, path := range listOf(c.Args[0]) {
				if absolute, err := c.Send(c.Self, "absolute_path?", path); err != nil {
					return nil, err
				} else if !value.Truthy(absolute) {
					return nil, c.Raise("Puppet::Error", "it must be a fully qualified path")
				}
			}
			return onePath(c)
		}},
	}
}

// listMethods take a list to have no members on the machine but those that the catalog gives it.
func listMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "membership", Run: give(value.Symbol("membership"))},
		{Name: "delimiter", Run: give(value.NewFrozenString(","))},
		{Name: "inclusive?", Run: onParameter(isInclusive)},
		{Name: "dearrayify", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			sorted, err := c.Send(c.Args[0], "sort")
			if err != nil {
				return nil, err
			}
			return joinMembers(c, sorted)
		}},
		{Name: "should", Run: onParameter(func(c ruby.Call, p *parameter) (ruby.Value, error) {
			members, set := p.wanted()
			if !set || p.unknown != nil {
				return nil, p.unknown
			}
			inclusive, err := c.Send(c.Self, "inclusive?")
			var list ruby.Value = value.NewArray(slices.Clone(members)...)
			if err == nil && !value.Truthy(inclusive) {
				list, err = c.Send(list, "uniq")
			}
			if err != nil {
				return nil, err
			}
			return c.Send(c.Self, "dearrayify", list)
		})},
	}
}

func isInclusive(c ruby.Call, p *parameter) (ruby.Value, error) {
	attribute, err := c.Send(c.Self, "membership")
	if err != nil {
		return nil, err
	}
	mode, err := c.Send(p.resource.object, "[]", attribute)
	return value.Bool(mode == value.Symbol("inclusive")), err
}

func joinMembers(c ruby.Call, members ruby.Value) (ruby.Value, error) {
	delimiter, err := c.Send(c.Self, "delimiter")
	if err != nil {
		return nil, err
	}
	return c.Send(members, "join", delimiter)
}

func keyValueMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "membership", Run: give(value.Symbol("key_value_membership"))},
		{Name: "delimiter", Run: give(value.NewFrozenString(";"))},
		{Name: "separator", Run: give(value.NewFrozenString("="))},
		{Name: "inclusive?", Run: onParameter(isInclusive)},
		{Name: "unsafe_validate", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			if _, isHash := c.Args[0].(*value.Hash); isHash {
				return nil, nil
			}
			separator, err := c.Send(c.Self, "separator")
			if pair, _ := value.Text(c.Args[0]); err == nil && !strings.Contains(pair, rubytext.ToS(separator)) {
				err = c.Raise("ArgumentError", "it must be a hash, or strings of a key, '%s' and a value", rubytext.ToS(separator))
			}
			return nil, err
		}},
		// The pairs are merged with those on the machine.
		{Name: "should", Run: onParameter(func(c ruby.Call, p *parameter) (ruby.Value, error) {
			if _, set := p.wanted(); !set {
				return nil, p.unknown
			}
			return nil, errAsksProvider(c)
		})},
	}
}
