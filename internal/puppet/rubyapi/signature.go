package rubyapi

import (
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/ruby"
)

const (
	builderClass         = "Puppet::Functions::DispatcherBuilder"
	internalBuilderClass = "Puppet::Functions::InternalDispatchBuilder"
	aliasBuilderClass    = "Puppet::Functions::LocalTypeAliasesBuilder"
)

// A builder is self in the block of a dispatch.
type builder struct {
	*dispatch
	localTypes map[string]types.Type
}

// An aliasBuilder is self in the block of local_types. Its aliases may name each other, so they are defined last.
type aliasBuilder struct {
	aliases []*types.Alias
	bodies  []string
}

// declaringMethods are those that the body of a function calls.
func declaringMethods() []ruby.Method {
	return []ruby.Method{
		named("dispatch", 0, declareDispatch),
		named("argument_mismatch", 0, declareDispatch),
		{Name: "local_types", Run: declareLocalTypes},
		reader("name", func(b *Bridge, self value.Value) value.Value {
			return value.NewString(b.dispatcherOf(self.(*ruby.Class)).name)
		}),
	}
}

func runBlockOn(c ruby.Call, class string, data any) error {
	if c.Block == nil {
		return c.Raise("ArgumentError", "%s needs a block", c.Name())
	}
	self := ruby.NewObject(c.Class(class), data)
	_, err := c.Block.InstanceExec(self, ruby.Arguments{Args: []value.Value{self}})
	return err
}

func declareDispatch(c ruby.Call, method string) (value.Value, error) {
	class, kind := c.Self.(*ruby.Class), builderClass
	if class.Inherits(c.Class(internalFunctionClass)) {
		kind = internalBuilderClass
	}
	if err := c.WillChange(class); err != nil {
		return nil, err
	}
	d := ofRepeatable(c.Interpreter).dispatcherOf(class)
	declared := &dispatch{method: method, explainsMismatch: c.Name() == "argument_mismatch"}
	d.dispatches = append(d.dispatches, declared)
	return nil, runBlockOn(c, kind, &builder{declared, d.localTypes})
}

func builderMethods() []ruby.Method {
	return []ruby.Method{
		parameter("param required_param", types.Param{}),
		parameter("optional_param", types.Param{Optional: true}),
		parameter("repeated_param optional_repeated_param", types.Param{Optional: true, Repeated: true}),
		parameter("required_repeated_param", types.Param{Repeated: true}),
		{Name: "block_param required_block_param optional_block_param", Max: 2, Run: declareBlock},
		{Name: "return_type", Min: 1, Run: func(c ruby.Call) (_ value.Value, err error) {
			declared := ruby.Data[*builder](c.Self)
			declared.Return, err = parseType(c, c.Args[0], declared.localTypes)
			return nil, err
		}},
	}
}

func parseType(c ruby.Call, v value.Value, local map[string]types.Type) (types.Type, error) {
	if t, ok := v.(types.Type); ok {
		return t, nil
	}
	text, ok := value.Text(v)
	if !ok {
		return nil, c.Raise("ArgumentError", "A type must be a String that names a Puppet Data Type, got %s", c.ClassOf(v))
	}
	t, err := ofRepeatable(c.Interpreter).parseType(text, local)
	if err != nil {
		return nil, c.Raise("ArgumentError", "Parsing of the type string '%s' failed: %v", text, err)
	}
	return t, nil
}

func (b *Bridge) parseType(text string, local map[string]types.Type) (t types.Type, err error) {
	b.in.Ask(func() { t, err = b.host.ParseType(text, local) })
	if err != nil {
		b.in.Unrepeatable()
	} else if first := t; b.in.Recording() {
		b.in.Depend(func() bool {
			again, err := b.host.ParseType(text, local)
			return err == nil && again == first
		})
	}
	return t, err
}

func parameter(names string, shape types.Param) ruby.Method {
	return ruby.Method{Name: names, Min: 2, Run: func(c ruby.Call) (_ value.Value, err error) {
		declared := ruby.Data[*builder](c.Self)
		var last types.Param
		if n := len(declared.Params); n > 0 {
			last = declared.Params[n-1]
		}
		name, isSymbol := c.Args[1].(value.Symbol)
		switch {
		case declared.Block != nil:
			return nil, c.Raise("ArgumentError", "Parameters cannot be added after a block parameter")
		case last.Repeated:
			return nil, c.Raise("ArgumentError", "Parameters cannot be added after a repeated parameter")
		case last.Optional && !shape.Optional:
			return nil, c.Raise("ArgumentError", "A required parameter cannot be added after an optional parameter")
		case !isSymbol:
			return nil, c.Raise("ArgumentError", "The name of a parameter must be a Symbol, got %s", c.ClassOf(c.Args[1]))
		}
		param := shape
		param.Name = string(name)
		param.Type, err = parseType(c, c.Args[0], declared.localTypes)
		declared.Params = append(declared.Params, param)
		return nil, err
	}}
}

func declareBlock(c ruby.Call) (_ value.Value, err error) {
	declared := ruby.Data[*builder](c.Self)
	if declared.Block != nil {
		return nil, c.Raise("ArgumentError", "Attempt to redefine the block")
	}
	if n := len(c.Args); n > 0 {
		if _, ok := c.Args[n-1].(value.Symbol); !ok {
			return nil, c.Raise("ArgumentError", "The name of a block_param must be a Symbol, got %s",
				c.ClassOf(c.Args[n-1]))
		}
	}
	declared.BlockOptional = c.Name() == "optional_block_param"
	declared.Block, _ = types.Core("Callable")
	if len(c.Args) == 2 {
		declared.Block, err = parseType(c, c.Args[0], declared.localTypes)
	}
	return nil, err
}

func injector(name string) ruby.Method {
	return ruby.Method{Name: name, Run: func(c ruby.Call) (value.Value, error) {
		declared := ruby.Data[*builder](c.Self)
		declared.injections = append(declared.injections, injection{len(declared.Params), name == "cache_param"})
		return nil, nil
	}}
}

func declareLocalType(c ruby.Call, assignment string) (value.Value, error) {
	name, body, ok := strings.Cut(assignment, "=")
	if name = strings.TrimSpace(name); !ok || name == "" || name[0] < 'A' || name[0] > 'Z' {
		return nil, c.Raise("ArgumentError", "Expected a type alias of the form 'Name = Type', got '%s'", assignment)
	}
	declared := ruby.Data[*aliasBuilder](c.Self)
	declared.aliases, declared.bodies = append(declared.aliases, types.NewAlias(name)), append(declared.bodies, body)
	return nil, nil
}

func declareLocalTypes(c ruby.Call) (value.Value, error) {
	declared, class := &aliasBuilder{}, c.Self.(*ruby.Class)
	if err := c.WillChange(class); err != nil {
		return nil, err
	}
	if err := runBlockOn(c, aliasBuilderClass, declared); err != nil {
		return nil, err
	}
	d := Of(c.Interpreter).dispatcherOf(class)
	if d.localTypes == nil {
		d.localTypes = map[string]types.Type{}
	}
	for _, alias := range declared.aliases {
		d.localTypes[strings.ToLower(types.Name(alias))] = alias
		class.Define(constant("type_"+types.Name(alias), alias))
	}
	for i, alias := range declared.aliases {
		body, err := parseType(c, value.NewString(declared.bodies[i]), d.localTypes)
		if err != nil {
			return nil, err
		}
		if err := alias.Define(body); err != nil {
			return nil, c.Wrap("ArgumentError", err)
		}
	}
	return nil, nil
}
