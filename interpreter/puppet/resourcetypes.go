package puppet

import (
	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/natives"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

// nativeType returns the type of a plain name that is written in Go or Ruby, or nil.
// Puppet's own types come first, then those of modules, then those that its packages bundle.
func (c *compiler) nativeType(name string) (*natives.ResourceType, error) {
	declared, found := c.env.options.ResourceTypes.Get(name)
	if found && !builtin.IsBundledType(name) {
		return declared, nil
	}
	if holders := c.env.layout.Holders(c.files, layout.RubyTypes, name+".rb"); len(holders) > 0 {
		file := holders[0].Path + "/" + layout.RubyTypes + "/" + name + ".rb"
		return nil, errorAt(nil, "purser cannot load the resource type %s: %s is Ruby", name, file).WithCode("unsupported")
	}
	return declared, nil
}
