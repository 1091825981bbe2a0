package rubyapi

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// Puppet has a loader for each module. Here one stands for all, and finds functions as a call would.
const (
	loadersClass        = "Puppet::Pops::Loaders"
	loaderClass         = "Puppet::Pops::Loader::Loader"
	loadedFunctionClass = "Puppet::Functions::LoadedFunction"
)

func loaderClasses() []ruby.Definition {
	return []ruby.Definition{
		{Name: loadersClass, Allocate: noInstances, Methods: methods(
			singleReader("private_environment_loader public_environment_loader", loaderClass), partial(),
		)},
		{Name: loaderClass, Allocate: noInstances, Methods: methods(ruby.Method{Name: "load", Min: 2, Run: loadByName},
			partial())},
		{Name: loadedFunctionClass, Allocate: noInstances, Methods: methods(
			ruby.Method{Name: "call", Min: 1, Max: ruby.Any, Run: callLoaded}, partial(),
		)},
	}
}

func loadByName(c ruby.Call) (value.Value, error) {
	if c.Args[0] != value.Value(value.Symbol("function")) {
		return nil, c.Unsupported("loading anything but a function through a loader")
	}
	name, err := c.ToName(c.Args[1])
	if err != nil {
		return nil, err
	}
	b := Of(c.Interpreter)
	if known, err := b.host.KnowsFunction(name); !known {
		return nil, b.Exception(err)
	}
	return ruby.NewObject(c.Class(loadedFunctionClass), value.Symbol(name)), nil
}

func callLoaded(c ruby.Call) (value.Value, error) {
	b := Of(c.Interpreter)
	return b.callFunction(b.scopeOrTop(c.Args[0]), ruby.Data[value.Symbol](c.Self), c.Args[1:], c.Block)
}
