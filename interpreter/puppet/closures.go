package puppet

import (
	"slices"
	"sync/atomic"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/flow"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	builtin "github.com/purser-iac/purser/natives/puppet"
	"github.com/purser-iac/purser/scope"
)

// A closure is a lambda, or a function in the Puppet language, with the frame that it runs in.
type closure struct {
	frame     *frame
	name      string
	routine   *syntax.Routine
	signature *types.Signature
}

func (f *frame) newClosure(name string, routine *syntax.Routine, returnType syntax.Expr, slot *atomic.Value) (*closure, error) {
	signature, err := remember(f.c, slot, func() (*types.Signature, bool, error) { return f.signatureOf(routine, returnType) })
	return f.c.slabs.closures.Put(closure{f, name, routine, signature}), err
}

func (f *frame) signatureOf(routine *syntax.Routine, returnType syntax.Expr) (_ *types.Signature, constant bool, err error) {
	paramTypes, constant, err := f.parameterTypes(routine)
	if err != nil {
		return nil, false, err
	}
	signature := &types.Signature{Params: make([]types.Param, len(routine.Params))}
	sawOptional := false
	for i := range routine.Params {
		written := &routine.Params[i]
		param := types.Param{Name: written.Name, Type: paramTypes[i], Repeated: written.Rest}
		param.Optional = written.Default != nil || written.Rest
		if array, ok := param.Type.(*types.ArrayType); ok && written.Rest {
			param.Type, param.Times, param.Optional = array.Element, array.Size, array.Size.Min <= 0
		}
		if sawOptional && !param.Optional {
			return nil, false, errorAt(written.Pos(), "Parameter $%s is required but appears after optional parameters", written.Name)
		}
		signature.Params[i], sawOptional = param, param.Optional
	}
	signature.Return, err = f.writtenType(returnType, &constant)
	return signature, constant, err
}

func (*closure) TypeName() string { return "Callable" }

func (l *closure) Signature() *types.Signature { return l.signature }

func (l *closure) Arity() (least, most int) { return l.signature.Arity() }

// Call runs the closure as a lambda: it sees the variables around it. Arguments that it has no parameter for are dropped.
func (l *closure) Call(args ...value.Value) (value.Value, error) { return l.run(args, false) }

func (l *closure) run(args []value.Value, isolated bool) (value.Value, error) {
	f := l.frame
	previous, err := f.c.state.Push(&f.Scope)
	if err != nil {
		return nil, err
	}
	around, match := f.OpenBlock(isolated), f.match
	if isolated {
		f.match = nil
	}
	var result value.Value
	if err = l.bind(args); err == nil {
		result, err = f.block(l.routine.Body)
	}
	f.CloseBlock(around)
	f.match = match
	f.c.state.Pop(previous)

	if jump := asJump(err); jump != nil && jump.Kind == flow.Next {
		result, err = jump.Value, nil
	}
	if err == nil && l.signature.Return != nil && !types.IsInstance(l.signature.Return, result) {
		err = types.Assert("value returned from "+l.name, l.signature.Return, result)
	}
	return result, err
}

// bind defines the parameters, evaluates the defaults that are needed, and checks the types.
func (l *closure) bind(args []value.Value) error {
	f, params := l.frame, l.routine.Params
	if param := firstReserved(params); param != nil {
		return reservedVariable(param.Name, nil)
	}
	if plain := len(args) >= len(params) && (len(params) == 0 || !params[len(params)-1].Rest); plain {
		for i := range params {
			f.Define(params[i].Name, args[i])
		}
		return l.check(args[:len(params)])
	}
	for i := range params {
		f.Define(params[i].Name, scope.Pending{})
	}
	final := make([]value.Value, 0, max(len(params), len(args)))
	for i := range params {
		v, err := l.argument(&params[i], args[min(i, len(args)):])
		if err != nil {
			return err
		}
		if f.Settle(params[i].Name, nil, v); params[i].Rest {
			final = append(final, v.(*value.Array).Items...)
		} else {
			final = append(final, v)
		}
	}
	return l.check(final)
}

// argument returns the value of a parameter, given the arguments that are left.
func (l *closure) argument(param *syntax.Param, left []value.Value) (value.Value, error) {
	useDefault := param.Default != nil && (len(left) == 0 || param.Rest && len(left) == 1 && left[0] == nil)
	switch {
	case useDefault:
		defer l.frame.restoreMatch(l.frame.match)
		v, err := l.frame.eval(param.Default)
		if _, isArray := v.(*value.Array); param.Rest && !isArray {
			v = value.NewArray(v)
		}
		return v, err
	case param.Rest:
		return value.NewArray(slices.Clone(left)...), nil
	case len(left) == 0:
		return nil, errorAt(param.Pos(), "Parameter $%s is required but no value was given", param.Name)
	}
	return left[0], nil
}

func (l *closure) check(args []value.Value) error {
	if l.signature.Accepts(args, nil) {
		return nil
	}
	return wrongArguments(l.name, []*types.Signature{l.signature}, slices.Clone(args), nil)
}

// A puppetFunction runs at the top, and sees nothing of its caller.
type puppetFunction struct {
	definition *definition
	closure    *closure
}

func (p *puppetFunction) resolve(c *compiler) (err error) {
	if p.closure != nil {
		return nil
	}
	d := p.definition
	resolved, err := c.top.newClosure(d.name, d.routine, d.returnType, &d.signature)
	if err == nil {
		p.closure = resolved
	}
	return err
}

func (p *puppetFunction) signatures(c *compiler) ([]*types.Signature, error) {
	if err := p.resolve(c); err != nil {
		return nil, err
	}
	return []*types.Signature{p.closure.signature}, nil
}

func (p *puppetFunction) call(caller *frame, args []value.Value, block builtin.Lambda) (value.Value, error) {
	c := caller.c
	if err := p.resolve(c); err != nil {
		return nil, err
	}
	if signature := p.closure.signature; !signature.Accepts(args, block) {
		return nil, wrongArguments(p.definition.name, []*types.Signature{signature}, args, block)
	}
	c.usage.Define(p.definition.at)
	result, err := p.closure.run(args, true)
	if jump := asJump(err); jump != nil && jump.Kind == flow.Return {
		return jump.Value, nil
	}
	if err != nil {
		return nil, c.state.TraceCall(err, catalog.Note{Text: "function " + p.definition.name, Position: caller.Position()})
	}
	return result, nil
}
