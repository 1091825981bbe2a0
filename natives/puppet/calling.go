package puppet

import (
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
)

// callingFunctions are those that do little but call a block or another function.
func callingFunctions() []*Function {
	subject := []Param{required("arg", "Any")}
	return []*Function{
		{Name: "with", Signatures: []Signature{{
			Params: []Param{repeated("arg", "Any")},
			Block:  Block{Type: "Callable"},
			Run: func(_ Context, args []value.Value, block Lambda) (value.Value, error) {
				return callLoosely(block, args...)
			},
		}}},
		{Name: "then", Signatures: []Signature{{Params: subject, Block: Block{Type: "Callable[1, 1]"}, Run: then}}},
		{Name: "lest", Signatures: []Signature{{Params: subject, Block: Block{Type: "Callable[0, 0]"}, Run: lest}}},
		{Name: "call", Signatures: []Signature{
			{
				Params: []Param{required("function_name", "String"), repeated("arguments", "Any")},
				Block:  Block{Type: "Callable", Optional: true},
				Run: func(c Context, args []value.Value, block Lambda) (value.Value, error) {
					return c.Call(stringArg(args, 0), args[1:], block)
				},
			},
			{
				Params: []Param{required("deferred", "Deferred")},
				Run: func(c Context, args []value.Value, _ Lambda) (value.Value, error) {
					value.Bound(args[0])
					return resolveDeferred(c, args[0], 0)
				},
			},
		}},
	}
}

func then(_ Context, args []value.Value, block Lambda) (value.Value, error) {
	if args[0] == nil {
		return nil, nil
	}
	return block.Call(args[0])
}

func lest(_ Context, args []value.Value, block Lambda) (value.Value, error) {
	if args[0] != nil {
		return args[0], nil
	}
	return block.Call()
}

// resolveDeferred makes the calls in v that were left for the agent, innermost first.
func resolveDeferred(c Context, v value.Value, depth int) (_ value.Value, err error) {
	if depth > value.MaxDepth {
		return nil, fmt.Errorf("'call' parameter 'deferred' %w", errNestedTooDeeply)
	}
	switch v := v.(type) {
	case *value.Array:
		resolved := v.Clone()
		for i, item := range v.Items {
			if resolved.Items[i], err = resolveDeferred(c, item, depth+1); err != nil {
				return nil, err
			}
		}
		return resolved, nil
	case *value.Hash:
		resolved := value.NewHash(v.Len())
		for _, entry := range v.Entries() {
			if entry.Value, err = resolveDeferred(c, entry.Value, depth+1); err != nil {
				return nil, err
			}
			resolved.Set(entry.Key, entry.Value)
		}
		return resolved, nil
	case *value.Sensitive:
		inner, err := resolveDeferred(c, v.Value, depth+1)
		return newSecret(c, inner), err
	case types.Binary:
		return value.NewBinaryString(string(v)), nil
	case *types.Object:
		if types.IsDeferred(v) {
			return callDeferred(c, v, depth)
		}
	}
	return v, nil
}

// callDeferred takes a name such as $facts for a variable, which the arguments dig into.
func callDeferred(c Context, deferred *types.Object, depth int) (value.Value, error) {
	given, _ := deferred.Get("arguments")
	resolved, err := resolveDeferred(c, given, depth+1)
	if err != nil {
		return nil, err
	}
	var args []value.Value
	if array, ok := resolved.(*value.Array); ok {
		args = array.Items
	}
	named, _ := deferred.Get("name")
	name, _ := value.Text(named)
	variable, isVariable := strings.CutPrefix(name, "$")
	if !isVariable {
		return c.Call(name, args, nil)
	}
	data, found := c.Variable("::" + strings.TrimPrefix(variable, "::"))
	if !found && c.Compat() >= 8 {
		return nil, fmt.Errorf("Undefined variable '%s'", variable)
	}
	return c.Call("dig", append([]value.Value{data}, args...), nil)
}

// newSecret wraps a value that was made from a secret, and so is one too.
func newSecret(c Context, v value.Value) *value.Sensitive {
	c.AddSecret(v)
	return &value.Sensitive{Value: v}
}
