// Package cfn is CloudFormation's table of intrinsic functions, as evaluation has them. What packaging expands, such
// as Fn::Merge, is gone by then.
//
// A number is a [value.Decimal]. A call that cannot be folded gives a *[value.Unknown], and AWS::NoValue gives
// [function.Absent].
package cfn

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/function"
	"github.com/purser-iac/purser/natives"
)

// Context is what functions have of a compile.
type Context interface {
	function.Context
	// Ref returns the value of a parameter or pseudo parameter, or the id of a resource, if it is known.
	Ref(name string) (v value.Value, known bool)
	// Attribute returns an attribute of a resource, if it is known.
	Attribute(resource, name string) (v value.Value, known bool)
	// Condition decides a named condition.
	Condition(name string) (Truth, error)
	// Mappings is the section of that name. A call in it is a *value.Unknown.
	Mappings() *value.Hash

	// Undecided reports whether what is being resolved stands under an undecided condition.
	Undecided() bool
	// Suppose resolves a snippet as standing under an undecided condition.
	Suppose(s *function.Snippet) (value.Value, error)

	// CheckName fails unless the name is a resource's or, if no attribute is read, a parameter's.
	CheckName(name string, readsAttribute bool, at catalog.Position) error
	// CheckExtension fails unless the template has the transform AWS::LanguageExtensions.
	CheckExtension() error
}

// A Function is a [Builtin] or a macro.
type Function = function.Definition[Context]

// A Builtin declares an ordinary function.
type Builtin = function.Builtin[Context]

// Functions returns a new table of the built-in functions. A name that is added must start with "Fn::".
func Functions() *natives.Table[Function] {
	table := &natives.Table[Function]{}
	addReferences(table)
	addConditions(table)
	addRules(table)
	addTexts(table)
	addLists(table)
	table.Add("Fn::Sub", &Builtin{Shape: subShape, Check: checkSub, Refers: subRefers, Evaluate: evaluateSub})
	table.Add("Fn::FindInMap", &Builtin{Shape: findInMapShape, Check: checkFindInMap, Evaluate: findInMap})
	table.Add("Fn::Cidr", &Builtin{Shape: cidrArguments().shape, Fold: mayFail(cidr)})
	table.Add("Fn::GetAZs", stays(one(scalar|null, "a region")))
	table.Add("Fn::ImportValue", stays(one(scalar, "the name of an export")))
	table.Add("Fn::Transform", stays(one(dictionary, "a map with Name and Parameters")))
	table.Add("Rain::S3", stays(one(scalar|dictionary, "a path or a map with Path")))
	table.Add("Rain::S3Http", stays(one(scalar|dictionary, "a path")))
	return table
}

// stays declares a function that only the cloud can answer.
func stays(shape func(*function.Snippet) error) *Builtin {
	return &Builtin{Shape: shape, Selects: true, Fold: func(Context, value.Value) (value.Value, error) {
		return nil, function.ErrUnknown
	}}
}

// mayFail lets a failing call stay under an undecided condition, which may be there to keep it from being reached.
func mayFail(fold func(value.Value) (value.Value, error)) func(Context, value.Value) (value.Value, error) {
	return func(c Context, argument value.Value) (value.Value, error) {
		result, err := fold(argument)
		if err != nil && c.Undecided() {
			return nil, function.ErrUnknown
		}
		return result, err
	}
}

func needsExtension(c Context, _ *function.Snippet) error { return c.CheckExtension() }
