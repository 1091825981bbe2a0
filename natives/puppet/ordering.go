package puppet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/rubytext"
)

func orderingFunctions() []*Function {
	comparing := Block{Type: "Callable[2, 2]", Optional: true}
	return []*Function{
		{Name: "compare", Signatures: []Signature{
			pure(compare, required("a", "Any"), required("b", "Any"), optional("ignore_case", "Boolean")),
		}},
		{Name: "sort", Signatures: []Signature{
			{Params: []Param{required("string_value", "String")}, Block: comparing, Run: onCharacters(sortItems)},
			{Params: []Param{required("array_value", "Array")}, Block: comparing, Run: onItems(sortItems)},
		}},
		extreme("max", +1, comparing),
		extreme("min", -1, comparing),
	}
}

// An ordering returns a negative number if a comes first, a positive one if b does, and else zero.
type ordering func(a, b value.Value) (int, error)

// An orderKind is a family of values that have an order among themselves.
type orderKind uint8

const (
	unordered orderKind = iota
	orderedNumber
	orderedString
	orderedVersion
	orderedTimespan
	orderedTimestamp
)

func orderKindOf(v value.Value) orderKind {
	switch v.(type) {
	case value.Int, value.Float, *value.BigInt:
		return orderedNumber
	case *value.String:
		return orderedString
	case *types.SemVer:
		return orderedVersion
	case *types.Timespan:
		return orderedTimespan
	case *types.Timestamp:
		return orderedTimestamp
	}
	return unordered
}

func compare(args []value.Value) (value.Value, error) {
	a, b := args[0], args[1]
	kindA, kindB := orderKindOf(a), orderKindOf(b)
	order := types.Order
	switch {
	case kindA == unordered || kindB == unordered:
		return nil, fmt.Errorf("compare(): Non comparable type: only Numeric, String, SemVer, Timestamp and Timespan values "+
			"can be compared, got %s and %s", value.TypeName(a), value.TypeName(b))
	case len(args) > 2 && (kindA != orderedString || kindB != orderedString):
		return nil, errors.New("compare(): The third argument (ignore case) is only for comparing strings")
	case kindA != kindB && (min(kindA, kindB) != orderedNumber || max(kindA, kindB) < orderedTimespan):
		return nil, fmt.Errorf("compare(): Can only compare values of the same type, or a time with a Numeric, got %s and %s",
			value.TypeName(a), value.TypeName(b))
	case optionalArg(args, 2) == value.Bool(false):
		order = naturalOrder
	}
	sign, err := order(a, b)
	return value.Int(cmp.Compare(sign, 0)), err
}

// naturalOrder is Ruby's <=>, which unlike Puppet's operators respects case and orders arrays.
func naturalOrder(a, b value.Value) (int, error) {
	value.Bound(a)
	if sign, ok := spaceship(a, b, 0); ok {
		return sign, nil
	}
	return 0, fmt.Errorf("comparison of %s with %s failed", value.TypeName(a), value.TypeName(b))
}

func spaceship(a, b value.Value, depth int) (sign int, ok bool) {
	switch a := a.(type) {
	case *value.String:
		other, ok := value.Text(b)
		return strings.Compare(a.String(), other), ok
	case *value.Array:
		other, ok := b.(*value.Array)
		if !ok || depth > value.MaxDepth {
			return 0, false
		}
		for i := range min(a.Len(), other.Len()) {
			if sign, ok := spaceship(a.Items[i], other.Items[i], depth+1); sign != 0 || !ok {
				return sign, ok
			}
		}
		return cmp.Compare(a.Len(), other.Len()), true
	}
	if orderKindOf(a) == unordered || orderKindOf(b) == orderedString {
		return 0, types.EqualWithCase(a, b)
	}
	sign, err := types.Order(a, b)
	return sign, err == nil
}

func blockOrder(block Lambda) ordering {
	pair := make([]value.Value, 2)
	return func(a, b value.Value) (int, error) {
		pair[0], pair[1] = a, b
		answer, err := block.Call(pair...)
		if err != nil {
			return 0, err
		}
		if orderKindOf(answer) != orderedNumber {
			return 0, fmt.Errorf("comparison of %s with %s failed: the block must give an Integer, got %s",
				value.TypeName(a), value.TypeName(b), value.TypeName(answer))
		}
		return types.Order(answer, value.Int(0))
	}
}

func sortItems(items []value.Value, block Lambda) ([]value.Value, error) {
	order := naturalOrder
	if block != nil {
		order = blockOrder(block)
	}
	return items, rubytext.Sort(items, order)
}

// extreme declares a function that finds the first value that no other passes in the given direction.
func extreme(name string, direction int, comparing Block) *Function {
	run := func(c Context, values []value.Value, block Lambda) (value.Value, error) {
		if len(values) == 1 {
			if array, ok := values[0].(*value.Array); ok {
				values = array.Items
			}
		}
		var order ordering
		switch {
		case block != nil:
			order = blockOrder(block)
		case len(values) == 0:
			return nil, fmt.Errorf("%s(): Wrong number of arguments: it needs at least one", name)
		default:
			order = extremeOrder(c, name, values)
		}
		best := optionalArg(values, 0)
		for i := 1; i < len(values); i++ {
			sign, err := order(values[i], best)
			if err != nil {
				return nil, err
			}
			if sign*direction > 0 {
				best = values[i]
			}
		}
		return best, nil
	}
	return &Function{Name: name, Signatures: []Signature{
		{Params: []Param{repeated("values", "Any")}, Block: comparing, Run: run},
	}}
}

// extremeOrder compares values of one kind as what they are, and all others by their text.
func extremeOrder(c Context, name string, values []value.Value) ordering {
	kind := orderKindOf(values[0])
	mixed := slices.ContainsFunc(values, func(v value.Value) bool { return orderKindOf(v) != kind })
	if !mixed && (kind == orderedNumber || kind >= orderedVersion && c.Compat() >= 8) {
		return naturalOrder
	}
	if len(values) > 1 && (mixed || kind != orderedString) {
		c.Warn("Passing " + name + "() values that it must compare as text is deprecated: convert them, or give a lambda")
	}
	return func(a, b value.Value) (int, error) {
		textA, textB := rubytext.ToS(a), rubytext.ToS(b)
		if looksNumeric(textA) && looksNumeric(textB) {
			return cmp.Compare(rubytext.ToF(textA), rubytext.ToF(textB)), nil
		}
		return strings.Compare(textA, textB), nil
	}
}

// looksNumeric accepts digits with an optional sign, and at most one point, underscore or exponent among them.
func looksNumeric(text string) bool {
	text = strings.TrimPrefix(text, "-")
	if i := strings.IndexAny(text, "._eE"); i >= 0 {
		return rubytext.IsDigits(text[:i]) && rubytext.IsDigits(text[i+1:])
	}
	return rubytext.IsDigits(text)
}
