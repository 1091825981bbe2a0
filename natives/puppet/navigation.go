package puppet

import (
	"errors"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/rubytext"
)

func navigationFunctions() []*Function {
	fallback, onError := optional("default_value", "Any"), Block{Type: "Callable[1, 1]", Optional: true}
	return []*Function{
		{Name: "dig", Signatures: []Signature{pure(
			func(args []value.Value) (value.Value, error) { return digInto(args[0], args[1:]) },
			required("data", "Optional[Collection]"), repeated("arg", "Any"),
		)}},
		{Name: "get", Signatures: []Signature{{
			Params: []Param{required("value", "Any"), required("dotted_string", "String"), fallback},
			Block:  onError,
			Run: func(_ Context, args []value.Value, block Lambda) (value.Value, error) {
				return navigate(args[0], stringArg(args, 1), optionalArg(args, 2), block)
			},
		}}},
		{Name: "getvar", Signatures: []Signature{{
			Params: []Param{required("get_string", "String"), fallback}, Block: onError, Run: getvar,
		}}},
	}
}

// A digError is a step into data that does not fit the data. A block given to get receives it as an Error.
type digError struct {
	path []value.Value
	// culprit is the value that is no collection, or the index that is no integer.
	culprit  value.Value
	badIndex bool
}

func (e *digError) Error() string {
	problem := "does not contain a Collection"
	if e.badIndex {
		problem = "requires an Integer index"
	}
	return fmt.Sprintf("The given data %s at %s, got '%s'",
		problem, rubytext.Inspect(value.NewArray(e.path...)), types.InferReduced(e.culprit))
}

func (e *digError) asValue() value.Value {
	subject, code := "value_type", "EXPECTED_COLLECTION"
	if e.badIndex {
		subject, code = "index_type", "EXPECTED_INTEGER_INDEX"
	}
	details := value.NewHash(2)
	details.SetString("walked_path", value.NewArray(e.path...))
	details.SetString(subject, types.InferReduced(e.culprit))
	return types.NewError(e.Error(), "SLICE_ERROR", details, code)
}

func digInto(data value.Value, keys []value.Value) (value.Value, error) {
	for i, key := range keys {
		if data == nil || key == nil {
			return nil, nil
		}
		switch collection := data.(type) {
		case *value.Hash:
			data, _ = collection.Get(key)
		case *value.Array:
			index, ok := key.(value.Int)
			if !ok {
				return nil, &digError{append([]value.Value{}, keys[:i+1]...), key, true}
			}
			if index < 0 {
				index += value.Int(collection.Len())
			}
			if data = nil; index >= 0 && index < value.Int(collection.Len()) {
				data = collection.Items[index]
			}
		default:
			return nil, &digError{append([]value.Value{}, keys[:i]...), data, false}
		}
	}
	return data, nil
}

// navigate follows a path such as a.0."b.c". The block may be nil.
func navigate(data value.Value, path string, fallback value.Value, onError Lambda) (value.Value, error) {
	if data == nil {
		return fallback, nil
	}
	if path == "" {
		return data, nil
	}
	keys, ok := hiera.SplitKey("root." + path) // a key without a dot would be taken as it stands, never as an index
	if !ok {
		return nil, fmt.Errorf("Syntax error in dotted-navigation string '%s'", path)
	}
	switch data.(type) {
	case *value.Array, *value.Hash:
	default:
		return nil, fmt.Errorf("'dig' parameter 'data' expects a value of type Undef or Collection, got %s: cannot get '%s'",
			data.TypeName(), path)
	}
	found, err := digInto(data, keys[1:])
	if misfit, ok := errors.AsType[*digError](err); ok && onError != nil {
		return onError.Call(misfit.asValue())
	}
	if found == nil {
		return fallback, err
	}
	return found, nil
}

func getvar(c Context, args []value.Value, block Lambda) (value.Value, error) {
	name, path, _ := strings.Cut(stringArg(args, 0), ".")
	if valid, _ := regex.MustCompile(`\A(?:::)?(?:[a-z]\w*::)*[a-z_]\w*\z`, 0).Matches(name); !valid {
		return nil, fmt.Errorf("getvar(): '%s' does not start with a valid variable name", stringArg(args, 0))
	}
	data, _ := c.Variable(name)
	return navigate(data, path, optionalArg(args, 1), block)
}
