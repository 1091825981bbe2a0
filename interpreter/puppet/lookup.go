package puppet

import (
	"os"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/puppet/types"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

// hieraHost is a compile as Hiera sees it.
type hieraHost struct{ *frame }

func (h hieraHost) Log(message catalog.Message) { h.c.state.LogOnce(message) }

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
	return h.Call(name, args, nil)
}

func (f *frame) askHiera(request hiera.Request) (hiera.Result, error) {
	c := f.c
	if c.hiera == nil {
		working, _ := os.Getwd() // without one, relative paths start at the environment
		c.hiera = hiera.New(hiera.Options{
			Files: c.files, Folder: c.env.layout.Root, Environment: environmentName, Provider: c.env.layout.DataProvider,
			Compat: f.Compat(), WorkingFolder: working, Getenv: os.Getenv,
		}, hieraHost{c.top})
	}
	return c.hiera.Lookup(hieraHost{f}, request)
}

// Lookup implements [builtin.Data].
func (f *frame) Lookup(request builtin.LookupRequest) (value.Value, bool, error) {
	result, err := f.askHiera(hiera.Request(request))
	return result.Value, result.Found, err
}

// lookUpParameter asks for a parameter of a class.
func (f *frame) lookUpParameter(class *definition, param int) (value.Value, *catalog.Position, bool, error) {
	result, err := f.askHiera(hiera.Request{Key: class.dataKeys[param]})
	return result.Value, result.Position, result.Found, err
}
