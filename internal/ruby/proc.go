package ruby

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// A Proc is a block, a proc or a lambda.
type Proc struct {
	in     *Interpreter
	lambda bool

	body  *syntax.Scope
	outer *frame
	ended bool // the call that it was the block of has returned, so break has nowhere to go

	run    Func
	arity  int
	remote *Remote
	// ofSymbol is true if run only calls a method by its name.
	ofSymbol bool
}

// NewProc returns a block written in Go. It gets its arguments as they are yielded; arity is only what it reports.
// Its [Call.Self] is nil unless it runs as a method or through instance_exec.
func (in *Interpreter) NewProc(arity int, run Func) *Proc {
	return &Proc{in: in, run: run, arity: arity}
}

// NewLambda is [Interpreter.NewProc] for a proc that says that it is a lambda.
func (in *Interpreter) NewLambda(arity int, run Func) *Proc {
	return &Proc{in: in, run: run, arity: arity, lambda: true}
}

// ToProc returns the block that &v stands for; nil for nil.
func (in *Interpreter) ToProc(v Value) (*Proc, error) {
	switch v := v.(type) {
	case nil:
		return nil, nil
	case value.Symbol:
		proc := in.NewLambda(-2, func(c Call) (Value, error) {
			if len(c.Args) == 0 {
				return nil, c.Raise("ArgumentError", "no receiver given")
			}
			return c.SendPublic(c.Args[0], string(v), c.Rest(1))
		})
		proc.ofSymbol = true
		return proc, nil
	}
	proc, ok, err := TryConvert[*Proc](in, v, "Proc", "to_proc")
	if !ok && err == nil {
		err = in.Raise("TypeError", "wrong argument type %s (expected Proc)", in.ClassOf(v))
	}
	return proc, err
}

// TypeName implements [value.Value].
func (*Proc) TypeName() string { return "Proc" }

// Syntax returns the parsed block, or nil for a block written in Go. The caller must not change it.
func (p *Proc) Syntax() *syntax.Scope { return p.body }

// Eval evaluates an expression of the block's body that uses none of the block's own variables.
func (p *Proc) Eval(expression syntax.Node) (Value, error) {
	in, f := p.in, p.newFrame()
	f.caller, in.frame = in.frame, f
	v, err := in.eval(f, expression)
	in.frame = f.caller
	in.release(f)
	return v, err
}

// IsLambda reports whether the proc checks its arguments, and return leaves only it.
func (p *Proc) IsLambda() bool { return p.lambda }

// AsLambda returns a lambda with the same body.
func (p *Proc) AsLambda() *Proc {
	lambda := *p
	lambda.lambda = true
	return &lambda
}

// Call yields to the block. One array is spread over several parameters, as yield does.
func (p *Proc) Call(args ...Value) (Value, error) {
	if p.run != nil {
		return p.callGo(nil, Arguments{Args: p.in.copyArguments(args)})
	}
	return p.yield(args)
}

// CallWith is [Proc.Call] with any kind of argument.
func (p *Proc) CallWith(a Arguments) (Value, error) {
	if p.run != nil {
		return p.callGo(nil, a)
	}
	return p.runIn(p.newFrame(), a)
}

// InstanceExec calls the block with another self, on whose singleton class def defines methods.
func (p *Proc) InstanceExec(self Value, a Arguments) (Value, error) { return p.exec(self, nil, a) }

// ClassExec calls the block as a body of class.
func (p *Proc) ClassExec(class *Class, a Arguments) (Value, error) { return p.exec(class, class, a) }

func (p *Proc) callGo(self Value, a Arguments) (Value, error) {
	in := p.in
	if err := in.Tick(); err != nil {
		return nil, err
	}
	if err := in.Enter(); err != nil {
		return nil, err
	}
	c := Call{Interpreter: in, Self: self, Args: a.Args, Block: a.Block}
	if a.Keywords {
		c.Keywords, _ = a.Args[len(a.Args)-1].(*value.Hash)
	}
	result, err := p.run(c)
	in.Leave()
	return result, err
}

// Location returns where the block is written; zero for a block written in Go.
func (p *Proc) Location() Location { return locationOf(p.body) }

// Location returns where the method is written; zero for a built-in method.
func (m Callable) Location() Location { return locationOf(m.method.scope()) }

func locationOf(scope *syntax.Scope) Location {
	if scope == nil {
		return Location{}
	}
	return Location{File: scope.File, Line: scope.Line, Label: scope.Label}
}

func (m *method) scope() *syntax.Scope {
	if m.proc != nil {
		return m.proc.body
	}
	return m.body
}

// A Parameter is an entry of what Proc#parameters returns.
type Parameter struct {
	// Kind is "req", "opt", "rest", "keyreq", "key", "keyrest" or "block".
	Kind string
	Name string
}

// Arity returns what Proc#arity does.
func (p *Proc) Arity() int {
	if p.run != nil {
		return p.arity
	}
	return p.body.Params.Arity(p.lambda)
}

// Parameters returns what Proc#parameters does.
func (p *Proc) Parameters() []Parameter {
	if p.remote != nil {
		return p.remote.Parameters
	}
	if p.run != nil {
		return parametersOfArity(p.arity)
	}
	return parametersOf(p.body, p.lambda)
}

// Arity returns what Method#arity does.
func (m Callable) Arity() int {
	switch method := m.method; {
	case method.scope() != nil:
		return method.scope().Params.Arity(true)
	case method.proc != nil:
		return method.proc.arity
	case method.writer:
		return 1
	case method.builtin == nil:
		return 0
	case method.builtin.Max == Any || method.builtin.Max > method.builtin.Min || method.builtin.Keywords != "":
		return -1
	}
	return m.method.builtin.Min
}

// Parameters returns what Method#parameters does.
func (m Callable) Parameters() []Parameter {
	if body := m.RemoteBody(); body != nil {
		return body.Parameters()
	}
	if scope := m.method.scope(); scope != nil {
		return parametersOf(scope, true)
	}
	return parametersOfArity(m.Arity())
}

func parametersOfArity(arity int) []Parameter {
	if arity >= 0 {
		return slices.Repeat([]Parameter{{Kind: "req"}}, arity)
	}
	return append(parametersOfArity(-arity-1), Parameter{Kind: "rest"})
}

func parametersOf(scope *syntax.Scope, strict bool) []Parameter {
	var list []Parameter
	add := func(kind string, params ...syntax.Param) {
		for _, param := range params {
			list = append(list, Parameter{kind, param.Name})
		}
	}
	addIf := func(kind string, param *syntax.Param) {
		if param != nil {
			add(kind, *param)
		}
	}
	params, required := &scope.Params, "opt"
	if strict {
		required = "req"
	}
	add(required, params.Required...)
	add("opt", params.Optional...)
	addIf("rest", params.Rest)
	add(required, params.Post...)
	for _, keyword := range params.Keywords {
		if keyword.Default == nil {
			add("keyreq", keyword)
		}
	}
	for _, keyword := range params.Keywords {
		if keyword.Default != nil {
			add("key", keyword)
		}
	}
	addIf("keyrest", params.KeywordRest)
	addIf("block", params.Block)
	return list
}
