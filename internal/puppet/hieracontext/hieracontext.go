// Package hieracontext shows Hiera's lookup context to back ends that are written in Ruby.
package hieracontext

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/ruby"
)

// Library returns the declaration of the class.
func Library() ruby.Library {
	return ruby.Library{Classes: []ruby.Definition{{
		Name: "Puppet::Pops::Lookup::Context",
		Wraps: func(v ruby.Value) bool {
			_, ok := v.(*hiera.Context)
			return ok
		},
		Methods: func() []ruby.Method {
			return []ruby.Method{{Name: strings.Join(hiera.ContextMethods(), " "), Max: ruby.Any, Run: call}}
		},
	}}}
}

// ThrewNotFound reports whether a back end ended with throw :no_such_key, which is what not_found does in Puppet.
func ThrewNotFound(err error) bool {
	e, ok := errors.AsType[*ruby.Exception](err)
	return ok && e.ClassName() == "UncaughtThrowError" && e.Detail("tag") == value.Symbol("no_such_key")
}

// A block is a proc as the context takes it, and remembers whether an error is its own.
type block struct {
	*ruby.Proc
	failed bool
}

func (b *block) Call(args ...value.Value) (value.Value, error) {
	v, err := b.Proc.Call(args...)
	b.failed = err != nil
	return v, err
}

func call(c ruby.Call) (ruby.Value, error) {
	context, ok := c.Self.(*hiera.Context)
	if !ok {
		return nil, c.Unsupported("a lookup context that Hiera did not make")
	}
	method, _ := context.Member(c.Name())
	given := &block{Proc: c.Block}
	var passed types.Block
	if c.Block != nil {
		passed = given
	}
	if c.Name() == "cached_file_data" && c.RespondsTo(c.Arg(0), "to_path") {
		var err error
		if c.Args[0], err = c.Send(c.Args[0], "to_path"); err != nil {
			return nil, err
		}
	}
	v, err := method(c.Args, passed)
	switch {
	case err == nil || given.failed || errors.Is(err, hiera.ErrNotFound):
		return v, err
	case errors.Is(err, fs.ErrNotExist):
		return nil, c.Wrap("Errno::ENOENT", err)
	}
	return nil, c.Wrap("Puppet::DataBinding::LookupError", err)
}
