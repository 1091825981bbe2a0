package rubypops

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/ruby"
)

const (
	deferredClass = inTypes + "PObjectType::Deferred"
	errorClass    = "Puppet::DataTypes::Error"
	instanceClass = inTypes + "PObjectType::Instance"
)

func valueClasses() []ruby.Definition {
	isError := func(v value.Value) bool { return wraps[*types.Object](v) && types.IsInstance(core("Error"), v) }
	return []ruby.Definition{
		{Name: inTypes + "PSensitiveType::Sensitive", Wraps: wraps[*value.Sensitive], Methods: sensitiveMethods,
			ClassMethods: methods(ruby.Method{Name: "new", Min: 1, Run: newSensitive})},
		{Name: inTypes + "PBinaryType::Binary", Wraps: wraps[types.Binary], Methods: binaryMethods,
			ClassMethods: binaryClassMethods},
		{Name: inTypes + "PURIType::URI", Wraps: wraps[*types.URI], Methods: uriMethods},
		{Name: inTypes + "PuppetObject", Module: true},
		{Name: deferredClass, Super: instanceClass, Wraps: types.IsDeferred, ClassMethods: objectClassMethods("Deferred")},
		{Name: errorClass, Super: instanceClass, Wraps: isError, ClassMethods: objectClassMethods("Error")},
		{Name: instanceClass, Includes: []string{inTypes + "PuppetObject"}, Wraps: wraps[*types.Object], Methods: objectMethods},
		{Name: inTypes + "Iterable", Module: true, ClassMethods: iterableClassMethods},
		{Name: inTypes + "Iterator", Includes: []string{"Enumerable", inTypes + "Iterable"}, Wraps: wraps[*types.Iterator],
			Methods: iteratorMethods},
	}
}

func newSensitive(c ruby.Call) (ruby.Value, error) {
	contextOf(c).AddSecret(c.Arg(0))
	return &value.Sensitive{Value: c.Arg(0)}, nil
}

func sensitiveMethods() []ruby.Method {
	return valueMethods(reader("unwrap", func(s *value.Sensitive) value.Value { return s.Value }))
}

func binaryMethods() []ruby.Method {
	return valueMethods(
		reader("binary_buffer", func(b types.Binary) value.Value { return value.Freeze(value.NewBinaryString(string(b))) }),
		reader("length", func(b types.Binary) value.Value { return value.Int(len(b)) }),
		textReader("relaxed_to_s", types.Binary.Lines),
		textReader("urlsafe_to_s", types.Binary.URLSafe),
	)
}

func binaryClassMethods() []ruby.Method {
	decoder := func(name, format string) ruby.Method {
		return function(name, 1, 1, func(c ruby.Call) (ruby.Value, error) {
			text, err := c.ToText(c.Arg(0))
			if err != nil {
				return nil, err
			}
			return types.DecodeBinary(text, format)
		})
	}
	return []ruby.Method{
		decoder("new from_binary_string", "%r"), decoder("from_string", "%s"), decoder("from_base64", "%b"),
		decoder("from_base64_urlsafe", "%u"), decoder("from_base64_strict", "%B"),
	}
}

// uriMethods lets a URI pass for one of Ruby's, by handing each question to that.
func uriMethods() []ruby.Method {
	forward := func(c ruby.Call, name string, from int) (ruby.Value, error) {
		module, err := c.Constant("URI")
		if err != nil {
			return nil, err
		}
		parsed, err := c.Send(module, "parse", value.NewString(types.Interpolate(c.Self)))
		if err != nil {
			return nil, err
		}
		return c.SendWith(parsed, name, c.Rest(from))
	}
	missing := func(c ruby.Call) (ruby.Value, error) { return forward(c, types.Interpolate(c.Arg(0)), 1) }
	list := valueMethods(ruby.Method{Name: "method_missing", Min: 1, Max: ruby.Any, Run: missing})
	for _, name := range []string{"class", "is_a?", "kind_of?", "instance_of?", "respond_to?", "dup", "clone"} {
		list = append(list, ruby.Method{Name: name, Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			return forward(c, name, 0)
		}})
	}
	return list
}

func objectClassMethods(typeName string) func() []ruby.Method {
	return func() []ruby.Method {
		return []ruby.Method{
			creator("new create from_hash from_asserted_hash", typeName),
			reader("_pcore_type", func(value.Value) value.Value { return core(typeName) }),
		}
	}
}

func objectMethods() []ruby.Method {
	return valueMethods(
		reader("_pcore_type", func(o *types.Object) value.Value { return o.PuppetType() }),
		reader("_pcore_init_hash", func(o *types.Object) value.Value { return o.InitHash() }),
		method("respond_to_missing?", 1, 2, func(c ruby.Call, o *types.Object) (value.Value, error) {
			name, err := c.ToName(c.Arg(0))
			_, found := o.Member(name)
			return value.Bool(found), err
		}),
		method("method_missing", 1, ruby.Any, func(c ruby.Call, o *types.Object) (value.Value, error) {
			name := types.Interpolate(c.Arg(0))
			if member, found := o.Member(name); found {
				return member(c.Args[1:], nil)
			}
			return nil, c.NoMethod(o, name)
		}),
	)
}

// iterate returns nil for a value that is not iterable. To Ruby code, a range is.
func iterate(c ruby.Call, v value.Value) (value.Value, error) {
	if _, ok := v.(*ruby.Range); ok {
		items, err := c.Send(v, "to_a")
		if err != nil {
			return nil, err
		}
		v = items
	}
	if iterator, ok := types.Iterate(v); ok {
		return iterator, nil
	}
	return nil, nil
}

func iterableClassMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "on", Min: 1, Max: 3, Run: func(c ruby.Call) (ruby.Value, error) { return iterate(c, c.Arg(0)) }},
		{Name: "asserted_iterable", Min: 2, Max: 3, Run: func(c ruby.Call) (ruby.Value, error) {
			iterator, err := iterate(c, c.Arg(1))
			if iterator == nil && err == nil {
				err = c.Raise("ArgumentError", "%s(): wrong argument type (%s; is not Iterable.",
					c.ClassOf(c.Arg(0)), c.ClassOf(c.Arg(1)))
			}
			return iterator, err
		}},
	}
}

func iteratorMethods() []ruby.Method {
	// walking declares a method that derives an iterator, and goes through it if there is a block.
	walking := func(name string, count int, derive func(ruby.Call, *types.Iterator) (*types.Iterator, error)) ruby.Method {
		return ruby.Method{Name: name, Min: count, Run: func(c ruby.Call) (ruby.Value, error) {
			self, err := as[*types.Iterator](c, c.Self)
			if err == nil {
				self, err = derive(c, self)
			}
			if err != nil || c.Block == nil {
				return self, err
			}
			for i, pass := int64(0), self.Pass(false); err == nil && i < pass.Len(); i++ {
				_, err = c.Yield(pass.At(i))
			}
			return self, err
		}}
	}
	return []ruby.Method{
		walking("each each_pair", 0, func(_ ruby.Call, it *types.Iterator) (*types.Iterator, error) { return it, nil }),
		walking("reverse_each", 0, func(_ ruby.Call, it *types.Iterator) (*types.Iterator, error) { return it.Reverse(), nil }),
		walking("step", 1, func(c ruby.Call, it *types.Iterator) (*types.Iterator, error) {
			n, err := c.ToInt(c.Arg(0))
			if err == nil && n <= 0 {
				err = c.Raise("ArgumentError", "the step must be positive")
			}
			return it.Step(int64(n)), err
		}),
		method("next", 0, 0, nextItem),
		textReader("to_s inspect", (*types.Iterator).String),
		reader("size", func(it *types.Iterator) value.Value { return value.Int(it.Len()) }),
		reader("hash_style?", func(it *types.Iterator) value.Value { return value.Bool(it.HashStyle()) }),
		reader("element_type", func(it *types.Iterator) value.Value { return it.ElementType() }),
		reader("unbounded?", func(*types.Iterator) value.Value { return value.Bool(false) }),
	}
}

func nextItem(c ruby.Call, it *types.Iterator) (value.Value, error) {
	rest := it.Pass(true)
	if rest.Len() == 0 {
		return nil, c.Raise("StopIteration", "iteration reached an end")
	}
	return rest.At(0), nil
}
