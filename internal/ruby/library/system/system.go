// Package system has Ruby's ENV, Timeout and the clock of Process.
//
// Each compile gets its own copy of the process's environment, so what one sets no other sees.
package system

import (
	"os"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// Library declares the classes.
func Library() ruby.Library {
	return ruby.Library{Features: []string{"timeout"}, Classes: []ruby.Definition{
		{Name: "Object", Constants: func() []ruby.Constant { return []ruby.Constant{{Name: "ENV", Make: newEnvironment}} }},
		{Name: "Timeout", Module: true, Functions: func() []ruby.Method {
			return []ruby.Method{{Name: "timeout", Min: 1, Max: 3, Run: timeout}}
		}},
		{Name: "Timeout::Error", Super: "RuntimeError"},
		{Name: "Process", Module: true, Constants: clocks, Functions: func() []ruby.Method {
			return []ruby.Method{{Name: "clock_gettime", Min: 1, Max: 2, Run: clockTime}}
		}},
	}}
}

func clocks() []ruby.Constant {
	return []ruby.Constant{{Name: "CLOCK_REALTIME", Value: value.Int(0)}, {Name: "CLOCK_MONOTONIC", Value: value.Int(1)}}
}

func clockTime(c ruby.Call) (ruby.Value, error) {
	switch now := c.Host.Now(); c.Arg(1) {
	case nil, value.Symbol("float_second"):
		return value.Float(float64(now.UnixNano()) / 1e9), nil
	case value.Symbol("second"):
		return value.Int(now.Unix()), nil
	case value.Symbol("millisecond"):
		return value.Int(now.UnixMilli()), nil
	case value.Symbol("microsecond"):
		return value.Int(now.UnixMicro()), nil
	case value.Symbol("nanosecond"):
		return value.Int(now.UnixNano()), nil
	}
	return nil, c.Unsupported("this unit of Process.clock_gettime")
}

// An environment is the Data of ENV.
type environment struct{ variables *value.Hash }

// all returns the variables, which are copied only when code needs more than one of them.
func (e *environment) all() *value.Hash {
	if e.variables == nil {
		e.variables = value.NewHash(0)
		for _, variable := range os.Environ() {
			name, content, _ := strings.Cut(variable, "=")
			e.variables.SetString(name, value.NewFrozenString(content))
		}
	}
	return e.variables
}

func (e *environment) get(name string) (string, bool) {
	if e.variables == nil {
		return os.LookupEnv(name)
	}
	content, _ := e.variables.GetString(name)
	return value.Text(content)
}

// Getenv returns a variable as the compile's Ruby code sees it.
func Getenv(in *ruby.Interpreter, name string) (string, bool) {
	return ruby.State[environment](in).get(name)
}

func newEnvironment(in *ruby.Interpreter) (ruby.Value, error) {
	object := ruby.NewObject(in.Class("Object"), nil)
	class, err := in.SingletonClass(object)
	if err != nil {
		return nil, err
	}
	for _, method := range []ruby.Method{
		{Name: "[] fetch key? has_key? include? member?", Min: 1, Max: 2, Run: environmentGet},
		{Name: "[]= store", Min: 2, Run: environmentSet},
		{Name: "update merge!", Min: 1, Run: environmentUpdate},
		{Name: "to_h to_hash", Run: func(c ruby.Call) (ruby.Value, error) {
			return c.SendBlock(ruby.State[environment](in).all().Clone(), "to_h", c.Block)
		}},
		{Name: "to_s", Run: func(ruby.Call) (ruby.Value, error) { return value.NewString("ENV"), nil }},
		{
			Name: "each each_pair each_key each_value keys values values_at to_a size length empty? inspect key value? has_value? " +
				"assoc rassoc invert select filter reject slice except delete delete_if keep_if reject! select! filter! clear shift",
			Max: ruby.Any, Run: environmentAsHash,
		},
	} {
		class.DefineKeepable(method, nil)
	}
	return object, class.Include(in.Class("Enumerable"))
}

func environmentAsHash(c ruby.Call) (ruby.Value, error) {
	variables := ruby.State[environment](c.Interpreter).all()
	result, err := c.SendWith(variables, c.Name(), c.Rest(0))
	if result == variables {
		result = c.Self
	}
	return result, err
}

func environmentGet(c ruby.Call) (ruby.Value, error) {
	name, err := c.ToText(c.Args[0])
	switch content, found := Getenv(c.Interpreter, name); {
	case err != nil || strings.HasSuffix(c.Name(), "?"):
		return value.Bool(found), err
	case found:
		return value.NewFrozenString(content), nil
	case c.Name() == "fetch":
		return environmentAsHash(c)
	}
	return nil, nil
}

func environmentSet(c ruby.Call) (ruby.Value, error) {
	variables := ruby.State[environment](c.Interpreter).all()
	name, err := c.ToText(c.Args[0])
	if err != nil {
		return nil, err
	}
	if c.Args[1] == nil {
		variables.Delete(value.NewString(name))
		return nil, nil
	}
	content, err := c.ToText(c.Args[1])
	if err == nil {
		variables.SetString(name, value.NewFrozenString(content))
	}
	return c.Args[1], err
}

func environmentUpdate(c ruby.Call) (ruby.Value, error) {
	changes, err := c.ToHash(c.Args[0])
	if err != nil {
		return nil, err
	}
	if c.Block != nil {
		return nil, c.Unsupported("ENV.update with a block")
	}
	for _, change := range changes.Entries() {
		if _, err := c.Send(c.Self, "[]=", change.Key, change.Value); err != nil {
			return nil, err
		}
	}
	return c.Self, nil
}
