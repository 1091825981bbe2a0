package rubyapi

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/natives/puppet"
)

// undef is what older Ruby code says for nil.
const undef = value.Symbol("undef")

// toPuppet returns v itself, unless it holds :undef, a resource of the catalog, a URI or an instance of a [DataType].
// These become what Puppet has for them.
func (b *Bridge) toPuppet(v value.Value) (value.Value, error) {
	value.Bound(v)
	if !b.needsConversion(v, nil) {
		return v, nil
	}
	return b.copyToPuppet(v)
}

func (b *Bridge) needsConversion(v value.Value, open []value.Value) bool {
	switch v := v.(type) {
	case value.Symbol:
		return v == undef
	case *ruby.Object:
		_, isResource := v.Data.(Resource)
		return isResource || b.isURI(v) || b.dataTypeOf(v) != nil
	case *value.Array:
		if open, ok := descend(open, v); ok {
			for _, item := range v.Items {
				if b.needsConversion(item, open) {
					return true
				}
			}
		}
	case *value.Hash:
		if open, ok := descend(open, v); ok {
			for _, entry := range v.Entries() {
				if entry.Key == value.Value(undef) || b.needsConversion(entry.Value, open) {
					return true
				}
			}
		}
	}
	return false
}

func (b *Bridge) isURI(object *ruby.Object) bool {
	return object.Class().Inherits(b.in.Class("URI::Generic"))
}

// descend adds a collection to those being searched, unless it holds itself or lies too deep to matter.
func descend(open []value.Value, collection value.Value) ([]value.Value, bool) {
	const deepest = 200
	for _, outer := range open {
		if outer == collection {
			return nil, false
		}
	}
	if open == nil {
		open = make([]value.Value, 0, 8)
	}
	return append(open, collection), len(open) < deepest
}

// copyToPuppet is toPuppet that makes every array and hash anew.
func (b *Bridge) copyToPuppet(v value.Value) (_ value.Value, err error) {
	if err := b.in.Enter(); err != nil {
		return nil, err
	}
	defer b.in.Leave()
	switch v := v.(type) {
	case value.Symbol:
		if v == undef {
			return nil, nil
		}
	case *ruby.Object:
		if resource, ok := v.Data.(Resource); ok {
			return resource.Reference(), nil
		}
		if d := b.dataTypeOf(v); d != nil {
			return d.adopt(v)
		}
		if b.isURI(v) {
			uri, _ := types.Core("uri")
			converted, err := types.New(b.Context(), uri, []value.Value{value.NewString(v.String())})
			return converted, b.Exception(err)
		}
	case *value.Array:
		array := v.Clone()
		for i, item := range array.Items {
			if array.Items[i], err = b.copyToPuppet(item); err != nil {
				return nil, err
			}
		}
		return array, nil
	case *value.Hash:
		hash := value.NewHash(v.Len())
		for _, entry := range v.Entries() {
			if entry.Key, err = b.copyToPuppet(entry.Key); err != nil {
				return nil, err
			}
			if entry.Value, err = b.copyToPuppet(entry.Value); err != nil {
				return nil, err
			}
			ruby.Store(hash, entry.Key, entry.Value)
		}
		return hash, nil
	}
	return v, nil
}

// block returns a Puppet lambda as a Ruby block; nil for nil.
func (b *Bridge) block(lambda puppet.Lambda) *ruby.Proc {
	if lambda == nil {
		return nil
	}
	if wrapped, ok := lambda.(*blockLambda); ok {
		return wrapped.proc
	}
	least, most := lambda.Arity()
	arity := least
	if most != least {
		arity = -least - 1
	}
	proc := b.in.NewProc(arity, func(c ruby.Call) (value.Value, error) {
		if err := b.argumentsToPuppet(c.Args); err != nil {
			return nil, err
		}
		result, err := lambda.Call(c.Args...)
		return result, b.exception("Puppet::PreformattedError", err)
	})
	b.lambdas[proc] = lambda
	if signed, ok := lambda.(types.Signed); ok && most != least { // the arity alone does not tell the parameters
		if class, err := b.in.SingletonClass(proc); err == nil {
			class.Define(constant("parameters", describeParameters(signed.Signature())))
		}
	}
	return proc
}

// describeParameters returns what Proc#parameters does.
func describeParameters(signature *types.Signature) value.Value {
	list := value.NewArray()
	for _, param := range signature.Params {
		kind := value.Symbol("req")
		if param.Repeated {
			kind = "rest"
		} else if param.Optional {
			kind = "opt"
		}
		list.Append(value.NewArray(kind, value.Symbol(param.Name)))
	}
	return value.Freeze(list)
}

func (b *Bridge) argumentsToPuppet(args []value.Value) (err error) {
	for i := range args {
		if args[i], err = b.toPuppet(args[i]); err != nil {
			return err
		}
	}
	return nil
}

// Lambda returns a Ruby block as a Puppet lambda; nil for nil.
func (b *Bridge) Lambda(proc *ruby.Proc) puppet.Lambda {
	if proc == nil {
		return nil
	}
	if lambda, ok := b.lambdas[proc]; ok {
		return lambda
	}
	return &blockLambda{b, proc}
}

type blockLambda struct {
	bridge *Bridge
	proc   *ruby.Proc
}

func (*blockLambda) TypeName() string { return "Callable" }

func (l *blockLambda) Call(args ...value.Value) (value.Value, error) {
	result, err := l.proc.Call(args...)
	if err == nil {
		result, err = l.bridge.toPuppet(result)
	}
	return result, l.bridge.Error(err)
}

func (l *blockLambda) Arity() (least, most int) { return l.Signature().Arity() }

// Signature implements [types.Signed]. Puppet takes the parameters of a block as required, as those of a lambda are.
func (l *blockLambda) Signature() *types.Signature {
	return signatureOf(l.proc.AsLambda().Parameters())
}

func signatureOf(parameters []ruby.Parameter) *types.Signature {
	signature := &types.Signature{}
	for _, parameter := range parameters {
		if kind := parameter.Kind; kind == "req" || kind == "opt" || kind == "rest" {
			signature.Params = append(signature.Params, types.Param{Name: parameter.Name, Optional: kind != "req"})
		}
	}
	for _, parameter := range parameters {
		if parameter.Kind == "rest" {
			signature.Params[len(signature.Params)-1].Repeated = true
		}
	}
	return signature
}
