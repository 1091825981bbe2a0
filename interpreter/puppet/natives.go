package puppet

import (
	"fmt"
	"sync/atomic"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

// A nativeFunction is a function of the table, with its signatures read on first use. Compiles share it.
type nativeFunction struct {
	legacy   bool
	dispatch atomic.Value // see remember
	*builtin.Function
}

// A dispatch holds the signatures of a native function that apply to this version of Puppet.
type dispatch []overload

type overload struct {
	types.Signature
	run func(builtin.Context, []value.Value, builtin.Lambda) (value.Value, error)
}

func (d dispatch) signatures() (all []*types.Signature) {
	for i := range d {
		all = append(all, &d[i].Signature)
	}
	return all
}

// nativeFunction returns the function of that name in the table, or nil.
func (e *Environment) nativeFunction(name string) *nativeFunction {
	declared, found := e.options.Functions.Get(name)
	if !found && name == queryFunction && e.options.PuppetDB != nil {
		declared = newQueryFunction()
	} else if !found {
		return nil
	}
	function, _ := e.natives.Get(name, func() (*nativeFunction, error) {
		return &nativeFunction{Function: declared, legacy: declared.Legacy}, nil
	})
	return function
}

func (n *nativeFunction) call(caller *frame, args []value.Value, block builtin.Lambda) (_ value.Value, err error) {
	if n.legacy {
		if args, err = caller.c.legacyArguments(args); err != nil {
			return nil, err
		}
	}
	return n.callAsGiven(caller, args, block)
}

// callAsGiven is a call without the conversion of a 3.x function's arguments.
func (n *nativeFunction) callAsGiven(caller *frame, args []value.Value, block builtin.Lambda) (value.Value, error) {
	table, err := n.table(caller.c)
	if err != nil {
		return nil, err
	}
	for i := range table {
		if table[i].Accepts(args, block) {
			return table[i].run(caller, args, block)
		}
	}
	return nil, wrongArguments(n.Name, table.signatures(), args, block)
}

func wrongArguments(name string, signatures []*types.Signature, args []value.Value, block value.Value) error {
	return errorAt(nil, "%s", types.DescribeCallMismatch(name, signatures, args, block)).WithCode("arguments")
}

func (n *nativeFunction) signatures(c *compiler) ([]*types.Signature, error) {
	table, err := n.table(c)
	if err != nil {
		return nil, err
	}
	return table.signatures(), nil
}

func (n *nativeFunction) table(c *compiler) (dispatch, error) {
	return remember(c, &n.dispatch, func() (dispatch, bool, error) {
		table, err := n.readSignatures(c)
		if err != nil {
			err = fmt.Errorf("the declaration of the function '%s' is wrong: %w", n.Name, err)
		}
		return table, true, err
	})
}

func (n *nativeFunction) readSignatures(c *compiler) (_ dispatch, err error) {
	table := make(dispatch, 0, len(n.Signatures))
	for i := range n.Signatures {
		declared := &n.Signatures[i]
		if declared.Compat != 0 && declared.Compat != c.env.options.Compat {
			continue
		}
		signature := types.Signature{Params: make([]types.Param, len(declared.Params)), BlockOptional: declared.Block.Optional}
		for j, param := range declared.Params {
			signature.Params[j] = types.Param{Name: param.Name, Optional: param.Optional, Repeated: param.Repeated}
			if signature.Params[j].Type, err = c.optionalType(param.Type); err != nil {
				return nil, err
			}
		}
		if signature.Block, err = c.optionalType(declared.Block.Type); err != nil {
			return nil, err
		}
		table = append(table, overload{signature, declared.Run})
	}
	return table, nil
}

func (c *compiler) optionalType(text string) (types.Type, error) {
	if text == "" {
		return nil, nil
	}
	return c.parseType(text)
}
