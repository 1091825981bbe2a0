package puppet

import (
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/scope"
)

// A frame is a scope with what Puppet adds to one. Its methods evaluate code in it.
type frame struct {
	scope.Scope
	c *compiler
	// parent and outer are the frames of Scope.Parent and Scope.Outer.
	parent, outer *frame
	// source is the class, defined type or node whose code runs here, and resource is its instance.
	source   *definition
	resource *resource
	match    *regex.Match // behind $1 and its kin
}

// newFrame makes a frame under f. Its variables are sought in the node or at the top, never in f itself.
func (f *frame) newFrame(r *resource) *frame {
	outer := f
	for !outer.isGlobal() {
		outer = outer.parent
	}
	child := f.c.slabs.frames.New()
	child.c, child.parent, child.outer, child.source, child.resource = f.c, f, outer, r.definition, r
	child.Parent, child.Outer, child.Resource = &f.Scope, &outer.Scope, &r.Resource
	return child
}

func (f *frame) isGlobal() bool { return f.parent == nil || f.source.what == aNode }

// global returns the node's frame if f sees it, and else the top one.
func (f *frame) global() *frame {
	for !f.isGlobal() {
		f = f.outer
	}
	return f
}
