package puppet

import (
	"strings"
	"sync/atomic"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

// A function is written in Go, Ruby or the Puppet language. The block is nil if there is none.
type function interface {
	call(caller *frame, args []value.Value, block builtin.Lambda) (value.Value, error)
	// signatures are nil if the function declares none.
	signatures(c *compiler) ([]*types.Signature, error)
}

// A functionChoice holds the functions of one name. Only an unqualified name can have several, in different modules.
type functionChoice struct {
	offers []layout.Found
	loaded []function
	// definition is set for a function that a manifest defines among other things.
	definition *definition
}

// A callCache is what all compiles know of one call in the code.
type callCache struct {
	name   string
	native *nativeFunction
	lambda atomic.Value // its signature; see remember
}

func (f *frame) call(e *syntax.Call) (value.Value, error) {
	cache, ok := e.Cache.Load().(*callCache)
	if !ok {
		cache = &callCache{name: plainName(e.Name)}
		cache.native = f.c.env.nativeFunction(cache.name)
		e.Cache.Store(cache)
	}
	args, err := f.list(e.Args)
	if err != nil {
		return nil, err
	}
	var block builtin.Lambda
	if e.Lambda != nil {
		if block, err = f.newClosure("lambda", &e.Lambda.Routine, e.Lambda.ReturnType, &cache.lambda); err != nil {
			return nil, err
		}
	}
	var callee function = cache.native
	if method := memberOf(e, args); method != nil {
		callee = method
	} else if cache.native == nil || f.c.nativesHidden {
		if callee, err = f.c.requireFunction(cache.name, e.Pos().File); err != nil {
			return nil, placed(err, e.Pos())
		}
	}
	if f.c.usage.TimesCalls() {
		return f.invokeTimed(cache.name, callee, args, block, e.Pos())
	}
	return f.invoke(callee, args, block, e.Pos())
}

// Call implements [builtin.Context].
func (f *frame) Call(name string, args []value.Value, block builtin.Lambda) (value.Value, error) {
	callee, err := f.c.requireFunction(plainName(name), f.Position().File)
	if err != nil {
		return nil, err
	}
	return f.invokeTimed(name, callee, args, block, f.c.callSite())
}

func (f *frame) invoke(callee function, args []value.Value, block builtin.Lambda, at *catalog.Position) (value.Value, error) {
	c := f.c
	previous, err := c.state.Push(&f.Scope)
	if err != nil {
		return nil, placed(err, at)
	}
	c.calls = append(c.calls, at)
	result, err := callee.call(f, args, block)
	c.calls = c.calls[:len(c.calls)-1]
	c.state.Pop(previous)
	if err != nil {
		return nil, placed(err, at)
	}
	if secret, ok := result.(*value.Sensitive); ok {
		c.state.AddSecret(secret)
	}
	return result, nil
}

// callSite returns the place of the innermost call in progress, or nil.
func (c *compiler) callSite() *catalog.Position {
	if len(c.calls) == 0 {
		return nil
	}
	return c.calls[len(c.calls)-1]
}

func (c *compiler) requireFunction(name, caller string) (function, error) {
	found, err := c.findFunction(name, caller)
	if err == nil && found == nil {
		err = c.unknownFunction(name)
	}
	return found, err
}

func (c *compiler) unknownFunction(name string) error {
	if name == queryFunction {
		return errorAt(nil, "Unknown function: '%s', which needs a PuppetDB, and none was given", name).WithCode("unknown-function")
	}
	return errorAt(nil, "Unknown function: '%s'", name).WithCode("unknown-function").WithSuggestion(c.nearestFunction(name))
}

// findFunction returns the function that a plain name means in the file of a caller, or nil.
func (c *compiler) findFunction(name, caller string) (function, error) {
	if mocked := c.env.mocks[name]; mocked != nil {
		return mocked, nil
	}
	return c.findOwnFunction(name, caller)
}

// findOwnFunction passes over mocks.
func (c *compiler) findOwnFunction(name, caller string) (function, error) {
	choice := c.functions[name]
	if choice == nil {
		if native := c.env.nativeFunction(name); native != nil {
			return native, nil
		}
		if !isFunctionName(name) {
			return nil, nil
		}
		offers := c.env.layout.Functions(c.files, name)
		if len(offers) == 0 {
			return c.strayLegacyFunction(name), nil
		}
		choice = &functionChoice{offers: offers, loaded: make([]function, len(offers))}
		c.functions[name] = choice
	}
	chosen := 0
	if len(choice.offers) > 1 {
		chosen = c.env.layout.Choose(c.files, choice.offers, caller)
	}
	if choice.loaded[chosen] == nil {
		loaded, err := c.loadFunction(name, choice.offers[chosen])
		if err != nil {
			return nil, err
		}
		choice.loaded[chosen] = loaded
	}
	return choice.loaded[chosen], nil
}

// isFunctionName keeps a name that code has computed from leading out of the folders of functions.
func isFunctionName(name string) bool { return !strings.ContainsAny(name, "/\\.\x00") }

func (c *compiler) loadFunction(name string, found layout.Found) (function, error) {
	if found.Folder != layout.PuppetFunctions {
		return c.loadRubyFunction(name, found)
	}
	d, err := c.loadSingle(found, aFunction, name)
	if err != nil {
		return nil, err
	}
	return &puppetFunction{definition: d}, nil
}

func (c *compiler) defineFunction(d *definition) error {
	if c.env.nativeFunction(d.name) != nil {
		c.nativesHidden = true
	}
	if first := c.functions[d.name]; first != nil && first.definition != nil {
		return redefinition(d, first.definition)
	}
	c.functions[d.name] = &functionChoice{loaded: []function{&puppetFunction{definition: d}}, definition: d}
	return nil
}

// A member is a method or attribute of an object, called like a function on its first argument.
type member types.Method

func memberOf(e *syntax.Call, args []value.Value) member {
	if !e.Method || len(args) == 0 {
		return nil
	}
	method, _ := types.Member(args[0], e.Name)
	return member(method)
}

func (m member) call(_ *frame, args []value.Value, block builtin.Lambda) (value.Value, error) {
	return m(args[1:], block)
}

func (member) signatures(*compiler) ([]*types.Signature, error) { return nil, nil }
