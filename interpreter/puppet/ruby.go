package puppet

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/layout"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

// rubyShared is what the Ruby of all compiles shares, and rubyState is one compile's.
type (
	rubyShared struct{}
	rubyState  struct{}
)

func (c *compiler) closeRuby() {}

func (c *compiler) loadRubyFunction(name string, found layout.Found) (function, error) {
	return nil, errorAt(nil, "purser cannot run the function %s: %s is Ruby", name, found.Path).WithCode("unsupported")
}

// RenderERB implements [builtin.Templates].
func (f *frame) RenderERB(builtin.Template) (*value.String, error) {
	return nil, errorAt(nil, "purser cannot render ERB").WithCode("unsupported")
}
