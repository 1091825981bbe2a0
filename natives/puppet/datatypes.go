package puppet

import (
	"errors"
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/puppet/types/timedata"
)

func dataTypeFunctions() []*Function {
	anyBlock := Block{Type: "Callable", Optional: true}
	onMismatch := Block{Type: "Callable[Type, Type]", Optional: true}
	subject, format, zone := required("value", "Any"), required("format", "String"), optional("timezone", "String")
	return []*Function{
		{Name: "new", Signatures: []Signature{
			{Params: []Param{required("type", "Type"), repeated("args", "Any")}, Block: anyBlock, Run: newInstance},
		}},
		{Name: "convert_to", Signatures: []Signature{{
			Params: []Param{subject, required("type", "Type"), repeated("args", "Any")},
			Block:  Block{Type: "Callable[1, 1]", Optional: true}, Run: convertTo,
		}}},
		{Name: "type", Signatures: []Signature{
			{Params: []Param{subject, optional("inference_method", "Enum[detailed, reduced, generalized]")}, Run: inferType},
		}},
		{Name: "assert_type", Signatures: []Signature{
			{Params: []Param{required("type", "Type"), subject}, Block: onMismatch, Run: assertType},
			{Params: []Param{required("type_string", "String"), subject}, Block: onMismatch, Run: assertType},
		}},
		{Name: "unwrap", Signatures: []Signature{{Params: []Param{required("arg", "Any")}, Block: anyBlock, Run: unwrap}}},
		{Name: "binary_file", Signatures: []Signature{{Params: []Param{required("path", "String")}, Run: binaryFile}}},
		{Name: "strftime", Signatures: []Signature{
			{Params: []Param{required("time_object", "Timespan"), format}, Run: formatTime},
			{Params: []Param{required("time_object", "Timestamp"), format, zone}, Run: formatTime},
			{Params: []Param{format, zone}, Run: formatNow},
		}},
		annotateFunction(),
	}
}

// dataTypeArg returns an argument of type Type. A resource reference is one too.
func dataTypeArg(v value.Value) types.Type {
	if reference, ok := v.(*types.Reference); ok {
		return reference.Resource()
	}
	return v.(types.Type)
}

// throughBlock returns what the block makes of v, or v if there is no block.
func throughBlock(block Lambda, v value.Value) (value.Value, error) {
	if block == nil {
		return v, nil
	}
	return block.Call(v)
}

func newInstance(c Context, args []value.Value, block Lambda) (value.Value, error) {
	t := dataTypeArg(args[0])
	created, err := types.New(c, t, args[1:])
	if err != nil {
		return nil, err
	}
	if secret, ok := created.(*value.Sensitive); ok {
		c.AddSecret(secret.Value)
	}
	if _, isInit := t.(*types.InitType); block != nil && !isInit && len(args) == 2 && types.IsInstance(t, args[1]) {
		return created, nil // Puppet skips the block when there was nothing to convert
	}
	return throughBlock(block, created)
}

func convertTo(c Context, args []value.Value, block Lambda) (value.Value, error) {
	created, err := newInstance(c, append([]value.Value{args[1], args[0]}, args[2:]...), nil)
	if err != nil {
		return nil, err
	}
	return throughBlock(block, created)
}

func inferType(_ Context, args []value.Value, _ Lambda) (value.Value, error) {
	switch method, _ := value.Text(optionalArg(args, 1)); method {
	case "reduced":
		return types.InferReduced(args[0]), nil
	case "generalized":
		return types.InferGeneralized(args[0]), nil
	}
	return types.Infer(args[0]), nil
}

func assertType(c Context, args []value.Value, block Lambda) (_ value.Value, err error) {
	wanted, actual := args[0], args[1]
	if text, ok := value.Text(wanted); ok {
		if wanted, err = c.ParseType(text); err != nil {
			return nil, err
		}
	}
	t := dataTypeArg(wanted)
	if fits, err := types.Check(t, actual); fits || err != nil {
		return actual, err
	}
	if block != nil {
		return block.Call(t, types.Infer(actual))
	}
	return nil, errors.New(types.DescribeMismatch("assert_type():", t, actual))
}

func unwrap(_ Context, args []value.Value, block Lambda) (value.Value, error) {
	if secret, ok := args[0].(*value.Sensitive); ok {
		return throughBlock(block, secret.Value)
	}
	return throughBlock(block, args[0])
}

func binaryFile(c Context, args []value.Value, _ Lambda) (value.Value, error) {
	path, found := c.FindFile(stringArg(args, 0))
	if !found {
		return nil, fmt.Errorf("binary_file(): The given file '%s' does not exist", args[0])
	}
	bytes, err := c.ReadFile(path)
	return types.Binary(bytes), err
}

func formatTime(_ Context, args []value.Value, _ Lambda) (value.Value, error) {
	if span, ok := args[0].(*types.Timespan); ok {
		text, err := span.Format(stringArg(args, 1))
		return value.NewString(text), err
	}
	zone, _ := value.Text(optionalArg(args, 2))
	text, err := args[0].(*types.Timestamp).Format(stringArg(args, 1), zone)
	return value.NewString(text), err
}

func formatNow(c Context, args []value.Value, _ Lambda) (value.Value, error) {
	c.Warn("strftime(format, timezone) is deprecated: write Timestamp().strftime(format, timezone)")
	return formatTime(c, append([]value.Value{timedata.At(c.Now())}, args...), nil)
}
