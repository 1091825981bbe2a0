package cfn

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/function"
	"github.com/purser-iac/purser/natives"
)

func addLists(table *natives.Table[Function]) {
	table.Add("Fn::Select", &Builtin{Shape: selectArguments().shape, Selects: true, Fold: mayFail(selectItem)})
	table.Add("Fn::Length", &Builtin{Shape: one(list, "a list"), Check: needsExtension, Selects: true, Fold: length})
}

func selectArguments() signature { return signature{"[INDEX, LIST]", []kind{scalar, list}} }

func selectItem(argument value.Value) (value.Value, error) {
	operands, err := selectArguments().values(argument)
	if err != nil {
		return nil, err
	}
	if kindOf(operands[0]) == call || kindOf(operands[1]) == call {
		return nil, function.ErrUnknown
	}
	index, err := wholeNumber(operands[0], "the index")
	items := itemsOf(operands[1])
	switch {
	case err != nil:
		return nil, err
	case index >= 0 && slices.ContainsFunc(items[:min(index, len(items)-1)+1], mayVanish):
		return nil, function.ErrUnknown
	case index < 0 || index >= len(items):
		text, _ := Text(operands[0])
		return nil, fmt.Errorf("the index %s is out of range for a list of %d", text, len(items))
	case function.Secret(operands[0]):
		return function.Conceal(items[index]), nil
	}
	return items[index], nil
}

func length(_ Context, argument value.Value) (value.Value, error) {
	items := itemsOf(argument)
	switch found := kindOf(argument); {
	case found == call || slices.ContainsFunc(items, mayVanish):
		return nil, function.ErrUnknown
	case found != list:
		return nil, fmt.Errorf("takes a list, not %s", found)
	}
	count := value.Decimal(strconv.Itoa(len(items)))
	if function.Secret(argument) {
		return &value.Sensitive{Value: count}, nil
	}
	return count, nil
}
