package kernel

import (
	"path"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/source"
)

func functions() []ruby.Method {
	return []ruby.Method{
		{Name: "raise fail", Max: ruby.Any, Run: raise},
		{Name: "loop", Iterator: true, Run: loop},
		{Name: "catch", Max: 1, Run: catch},
		{Name: "throw", Min: 1, Max: 2, Run: throw},
		{Name: "proc", Run: newProc},
		{Name: "lambda", Run: newLambda},
		{Name: "block_given? iterator?", Run: predicate(func(c ruby.Call) bool { return c.BlockGiven() })},
		{Name: "__method__ __callee__", Run: getter(runningMethod)},
		{Name: "binding", Run: getter(func(c ruby.Call) ruby.Value { return c.Binding() })},
		{Name: "local_variables", Run: getter(func(c ruby.Call) ruby.Value { return symbols(c.Binding().VariableNames()) })},
		{Name: "eval", Min: 1, Max: 4, Run: eval},
		{Name: "caller caller_locations", Max: 2, Run: caller},
		{Name: "Array", Min: 1, Run: toArray},
		{Name: "String", Min: 1, Run: toString},
		{Name: "Hash", Min: 1, Run: toHash},
		{Name: "exit abort", Max: 1, Run: exit},
	}
}

func loop(c ruby.Call) (ruby.Value, error) {
	for {
		if _, err := c.Yield(); err != nil {
			if stop, ok := c.Rescue(err, "StopIteration"); ok {
				return stop.Detail("result"), nil
			}
			return nil, err
		}
	}
}

// catches holds the tags of the running calls of catch.
type catches struct{ tags []ruby.Value }

func catch(c ruby.Call) (ruby.Value, error) {
	tag, open := c.Arg(0), ruby.State[catches](c.Interpreter)
	if len(c.Args) == 0 {
		tag = ruby.NewObject(c.Class("Object"), nil)
	}
	outer := open.tags
	open.tags = append(slices.Clip(outer), tag)
	result, err := c.Yield(tag)
	open.tags = outer
	if thrown, ok := err.(*ruby.Thrown); ok && thrown.Tag == tag { //nolint:errorlint // never wrapped
		return thrown.Value, nil
	}
	return result, err
}

func throw(c ruby.Call) (ruby.Value, error) {
	tag := c.Args[0]
	if slices.Contains(ruby.State[catches](c.Interpreter).tags, tag) {
		return nil, &ruby.Thrown{Tag: tag, Value: c.Arg(1)}
	}
	text, err := c.Inspect(tag)
	if err != nil {
		return nil, err
	}
	e := c.NewException(c.Class("UncaughtThrowError"), "uncaught throw "+text)
	e.SetDetail("tag", tag)
	e.SetDetail("value", c.Arg(1))
	return nil, e
}

func runningMethod(c ruby.Call) ruby.Value {
	if name := c.RunningMethod(); name != "" {
		return value.Symbol(name)
	}
	return nil
}

func caller(c ruby.Call) (ruby.Value, error) {
	frames := arrayOf(c.Backtrace(), func(at ruby.Location) ruby.Value {
		if c.Name() == "caller" {
			return value.NewString(at.String())
		}
		return newLocation(c.Interpreter, at)
	})
	args := c.Args
	if len(args) == 0 {
		args = []ruby.Value{value.Int(1)}
	}
	if _, isRange := args[0].(*ruby.Range); !isRange && c.Arg(1) == nil {
		args = []ruby.Value{args[0], value.Int(frames.Len())}
	}
	return c.Send(frames, "[]", args...)
}

func toArray(c ruby.Call) (ruby.Value, error) {
	v := c.Args[0]
	if array, err := c.TryArray(v); array != nil || err != nil {
		return array, err
	}
	array, ok, err := ruby.TryConvert[*value.Array](c.Interpreter, v, "Array", "to_a")
	if !ok {
		return value.NewArray(v), err
	}
	return array, nil
}

func toString(c ruby.Call) (ruby.Value, error) {
	for _, method := range [...]string{"to_str", "to_s"} {
		if s, ok, err := ruby.TryConvert[*value.String](c.Interpreter, c.Args[0], "String", method); ok || err != nil {
			return s, err
		}
	}
	return nil, c.Raise("TypeError", "can't convert %s into String", c.Describe(c.Args[0]))
}

func toHash(c ruby.Call) (ruby.Value, error) {
	v := c.Args[0]
	if array, isArray := v.(*value.Array); v == nil || isArray && array.Len() == 0 {
		return value.NewHash(0), nil
	}
	hash, ok, err := ruby.TryConvert[*value.Hash](c.Interpreter, v, "Hash", "to_hash")
	if !ok && err == nil {
		err = c.Raise("TypeError", "can't convert %s into Hash", c.ClassOf(v))
	}
	return hash, err
}

func exit(c ruby.Call) (ruby.Value, error) {
	message, status := "exit", value.Int(0)
	switch given := c.Arg(0).(type) {
	case *value.String:
		message = given.String()
	case value.Int:
		status = given
	}
	if c.Name() == "abort" || c.Arg(0) == value.Bool(false) {
		status = 1
	}
	e := c.NewException(c.Class("SystemExit"), message)
	e.SetDetail("status", status)
	return nil, e
}

func loadingFunctions() []ruby.Method {
	return []ruby.Method{
		{Name: "require", Min: 1, Run: withPath(require)},
		{Name: "require_relative", Min: 1, Run: withPath(requireRelative)},
		{Name: "load", Min: 1, Run: withPath(load)},
		{Name: "autoload", Min: 2, Run: func(c ruby.Call) (ruby.Value, error) {
			return c.Send(append(c.Nesting(), c.Class("Object"))[0], "autoload", c.Args...)
		}},
		{Name: "__dir__", Run: getter(func(c ruby.Call) ruby.Value { return value.NewString(path.Dir(c.Location().File)) })},
	}
}

func pathText(c ruby.Call, v ruby.Value) (string, error) {
	if s, ok, err := ruby.TryConvert[*value.String](c.Interpreter, v, "String", "to_path"); err != nil {
		return "", err
	} else if ok {
		v = s
	}
	return c.ToText(v)
}

func withPath(run func(c ruby.Call, name string) (ruby.Value, error)) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		name, err := pathText(c, c.Args[0])
		if err != nil {
			return nil, err
		}
		return run(c, name)
	}
}

func require(c ruby.Call, name string) (ruby.Value, error) {
	loaded, err := c.Require(name)
	return value.Bool(loaded), err
}

func requireRelative(c ruby.Call, name string) (ruby.Value, error) {
	if source.IsAbs(name) {
		return require(c, name)
	}
	file := c.Location().File
	if !source.IsAbs(file) {
		return nil, c.Raise("LoadError", "cannot infer basepath")
	}
	return require(c, path.Join(path.Dir(file), name))
}

func load(c ruby.Call, name string) (ruby.Value, error) {
	file, err := c.FindFile(name)
	switch {
	case err != nil:
		return nil, err
	case file == "":
		return nil, c.Raise("LoadError", "cannot load such file -- %s", name)
	}
	_, err = c.Load(file)
	return value.Bool(true), err
}
