package puppet

import "github.com/purser-iac/purser/catalog/value"

// pure returns a signature whose result depends on its arguments alone.
func pure(run func(args []value.Value) (value.Value, error), params ...Param) Signature {
	return Signature{Params: params, Run: func(_ Context, args []value.Value, _ Lambda) (value.Value, error) {
		return run(args)
	}}
}

// stringArg returns an argument that the signature has found to be a string.
func stringArg(args []value.Value, i int) string { return args[i].(*value.String).String() }

// optionalArg returns an argument, or undef if the call has too few.
func optionalArg(args []value.Value, i int) value.Value {
	if i < len(args) {
		return args[i]
	}
	return nil
}

// callLoosely calls a block with as many of the arguments as it takes.
func callLoosely(block Lambda, args ...value.Value) (value.Value, error) {
	if _, most := block.Arity(); most >= 0 && most < len(args) {
		args = args[:most]
	}
	return block.Call(args...)
}
