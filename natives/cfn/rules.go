package cfn

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/natives"
)

func addRules(table *natives.Table[Function]) {
	table.Add("Fn::Contains", membership("[LIST, STRING]", scalar, func(items, wanted []string) bool {
		return slices.Contains(items, wanted[0])
	}))
	table.Add("Fn::EachMemberEquals", membership("[LIST, STRING]", scalar, allAmong))
	table.Add("Fn::EachMemberIn", membership("[LIST, ALLOWED]", list, allAmong))
	table.Add("Fn::ValueOf", stays(signature{"[PARAMETER, ATTRIBUTE]", []kind{scalar, scalar}}.shape))
	table.Add("Fn::ValueOfAll", stays(signature{"[TYPE, ATTRIBUTE]", []kind{scalar, scalar}}.shape))
	table.Add("Fn::RefAll", stays(one(scalar, "a type of parameter")))
}

// membership declares a test of a list against a second argument, which the test gets as a list too.
func membership(usage string, second kind, test func(items, others []string) bool) *Builtin {
	arguments := signature{usage, []kind{list, second}}
	return &Builtin{Shape: arguments.shape, Fold: func(_ Context, argument value.Value) (value.Value, error) {
		operands, err := arguments.values(argument)
		if err != nil {
			return nil, err
		}
		items, err := texts(operands[0])
		if err != nil {
			return nil, err
		}
		others, err := texts(value.NewArray(value.Flatten(operands[1])...))
		if err != nil {
			return nil, err
		}
		return value.Bool(test(items, others)), nil
	}}
}

func allAmong(items, allowed []string) bool {
	slices.Sort(allowed)
	return !slices.ContainsFunc(items, func(item string) bool {
		_, found := slices.BinarySearch(allowed, item)
		return !found
	})
}
