package puppet

import (
	"slices"

	"github.com/purser-iac/purser/natives"
)

// Functions returns a new table of Puppet's core functions.
func Functions() *natives.Table[*Function] {
	table := &natives.Table[*Function]{}
	for _, function := range slices.Concat(
		stringFunctions(), collectionFunctions(), iterationFunctions(), numberFunctions(), patternFunctions(),
		digestFunctions(), dataTypeFunctions(), lookupFunctions(), classFunctions(), declaringFunctions(), controlFunctions(),
		fileFunctions(),
	) {
		table.Add(function.Name, function)
	}
	return table
}
