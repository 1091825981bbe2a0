package puppet

import (
	"path"
	"strconv"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/callsite"
	"github.com/purser-iac/purser/internal/usage"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

// enter tells whoever watches the compile that the body of a class, defined type or node runs.
func (c *compiler) enter(d *definition) *usage.Recorder {
	if c.usage == nil {
		return nil
	}
	c.usage.Define(d.at)
	switch {
	case d.what == aClass:
		return c.usage.Enter(usage.Class, d.name)
	case d.what == aDefine:
		return c.usage.Enter(usage.Define, d.name)
	case d.pattern != nil:
		return c.usage.Enter(usage.Node, "/"+d.pattern.Source()+"/")
	}
	return c.usage.Enter(usage.Node, d.name)
}

func (f *frame) enterTemplate(t callsite.Template) *usage.Recorder {
	if !f.c.usage.TimesCalls() {
		return nil
	}
	if at := f.Position(); t.Path == "" {
		return f.c.usage.Enter(usage.Template, "inline, in "+f.source.name+" ("+path.Base(at.File)+":"+strconv.Itoa(at.Line)+")")
	}
	return f.c.usage.Enter(usage.Template, t.Name)
}

// invokeTimed leaves a call with a block to its caller's account, since the block is the caller's own code.
func (f *frame) invokeTimed(
	name string, callee function, args []value.Value, block builtin.Lambda, at *catalog.Position,
) (value.Value, error) {
	if block == nil && f.c.usage.TimesCalls() {
		defer f.c.usage.Enter(usage.Function, name).Leave()
	}
	return f.invoke(callee, args, block, at)
}
