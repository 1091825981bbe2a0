package puppet

import (
	"errors"
	"os"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/puppet/hieracontext"
	"github.com/purser-iac/purser/internal/puppet/types"
)

// hieraHost is a compile as Hiera sees it.
type hieraHost struct{ *frame }

func (h hieraHost) CallingClass() string {
	f := h.frame
	for f.source.what != aClass {
		f = f.parent
	}
	return f.source.name
}

func (h hieraHost) ReturnTypes(name string) (declared []types.Type, found bool, err error) {
	function, err := h.c.findFunction(plainName(name), "")
	if function == nil {
		return nil, false, err
	}
	signatures, err := function.signatures(h.c)
	for _, signature := range signatures {
		if signature.Return != nil {
			declared = append(declared, signature.Return)
		}
	}
	return declared, true, err
}

func (h hieraHost) CallFunction(name string, args []value.Value) (value.Value, error) {
	v, err := h.Call(name, args, nil)
	if hieracontext.ThrewNotFound(err) || errors.Is(err, errNoMock) {
		err = hiera.ErrNotFound
	}
	return v, err
}

// parameterScope is a class while its parameters are looked up, which is before it has a $title or $name of its own.
type parameterScope struct{ hieraHost }

func (s parameterScope) Variable(name string) (value.Value, bool) {
	if (name == "title" || name == "name") && s.outer != nil {
		return s.outer.Variable(name)
	}
	return s.frame.Variable(name)
}

func (f *frame) askHiera(scope hiera.Scope, request hiera.Request) (hiera.Result, error) {
	return f.c.openHiera().Lookup(scope, request)
}

func (c *compiler) openHiera() *hiera.Hiera {
	if c.hiera == nil {
		c.hiera = hiera.New(hiera.Options{
			Files: c.files, Folder: c.env.layout.Root, Environment: c.node.environment(), Provider: c.env.layout.DataProvider,
			Compat: c.top.Compat(), WorkingFolder: c.env.workingFolder(), Getenv: os.Getenv, Node: c.node.Name,
			GlobalConfig: c.env.options.HieraConfig, Eyaml: hiera.EyamlOptions(c.env.options.Eyaml), Usage: c.usage,
		}, hieraHost{c.top})
		if c.trail != nil {
			c.hiera.Explain = c.trail.noteLookup
		}
	}
	return c.hiera
}

// Lookup implements [callsite.Site].
func (f *frame) Lookup(request hiera.Request) (value.Value, bool, error) {
	result, err := f.askHiera(hieraHost{f}, request)
	if err != nil {
		err = withAsker(err, request.Key, f.Position())
	}
	return result.Value, result.Found, err
}

// LookUp implements [interpreter.Instance]. Only a class has keys.
func (i *instance) LookUp(param int) (value.Value, *catalog.Position, bool, error) {
	if i.dataKeys == nil || param < i.nextInData {
		return nil, nil, false, nil
	}
	data, scope := i.frame.c.openHiera(), parameterScope{hieraHost{i.frame}}
	if i.nextInData = data.SkipMisses(scope, i.dataKeys, param); param < i.nextInData {
		return nil, nil, false, nil
	}
	result, err := data.Lookup(scope, hiera.Request{Key: i.dataKeys.Key(param)})
	return result.Value, result.Position, result.Found, err
}

// withAsker adds the place of the call to an error that lies in data.
func withAsker(err error, key string, at catalog.Position) error {
	inData, ok := err.(*catalog.Error) //nolint:errorlint // a wrapper has a place and a text of its own
	if !ok || inData.Position.IsZero() || inData.Position == at || at.IsZero() {
		return err
	}
	noted := *inData // other compiles may share it
	noted.Notes = slices.Clip(noted.Notes)
	return noted.WithNote("'"+key+"' is looked up here", at)
}
