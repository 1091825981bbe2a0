package ruby

import (
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

const constantCacheSize = 64

// A constantEntry is what a name meant within a nesting, or else after an owner.
type constantEntry struct {
	node    *syntax.Constant
	nesting *nesting
	owner   *Class
	value   Value
	epoch   uint32
}

func (in *Interpreter) cachedConstant(n *syntax.Constant) *constantEntry {
	return &in.constantCache[uint(int(n.Name[0])+7*len(n.Name)+5*n.Line)%constantCacheSize]
}

func (in *Interpreter) evalOwnedConstant(f *frame, n *syntax.Constant) (Value, error) {
	owner, err := in.constantOwner(f, n)
	if err != nil {
		return nil, err
	}
	entry := in.cachedConstant(n)
	if entry.node == n && entry.owner == owner && entry.epoch == in.constantEpoch {
		return entry.value, nil
	}
	if owner.constants[n.Name].private {
		return nil, in.NameError("NameError", "private constant "+owner.qualify(n.Name)+" referenced", owner, n.Name)
	}
	v, found, err := owner.FindConstant(n.Name, false)
	switch {
	case err != nil:
		return nil, err
	case !found:
		return in.MissingConstant(owner, n.Name)
	}
	*entry = constantEntry{node: n, owner: owner, value: v, epoch: in.constantEpoch}
	return v, nil
}

func (in *Interpreter) evalConstant(f *frame, n *syntax.Constant) (Value, error) {
	if n.Owner != nil || n.Top {
		return in.evalOwnedConstant(f, n)
	}
	entry := in.cachedConstant(n)
	if entry.node == n && entry.nesting == f.nesting && entry.epoch == in.constantEpoch {
		return entry.value, nil
	}
	f.line = n.Line
	v, found, err := f.nesting.find(n.Name)
	switch {
	case err != nil:
		return nil, err
	case !found:
		return in.MissingConstant(f.nesting.class, n.Name)
	}
	*entry = constantEntry{node: n, nesting: f.nesting, value: v, epoch: in.constantEpoch}
	return v, nil
}

func (n *nesting) find(name string) (Value, bool, error) {
	for within := n; within.outer != nil; within = within.outer {
		if v, found, err := within.class.OwnConstant(name); found || err != nil {
			return v, found, err
		}
	}
	if v, found, err := n.class.FindConstant(name, true); found || err != nil {
		return v, found, err
	}
	for within := n; within.outer != nil; within = within.outer {
		if v, found, err := within.class.unbuiltConstant(name); found || err != nil {
			return v, found, err
		}
	}
	return nil, false, nil
}

// constantOwner returns the class in which a constant is sought, set or opened.
func (in *Interpreter) constantOwner(f *frame, n *syntax.Constant) (*Class, error) {
	f.line = n.Line
	if n.Top {
		return in.core[objectClass], nil
	}
	if n.Owner == nil {
		return f.nesting.class, nil
	}
	v, err := in.eval(f, n.Owner)
	owner, ok := v.(*Class)
	if !ok && err == nil {
		err = in.Raise("TypeError", "%s is not a class/module", in.textOr(v, in.Inspect))
	}
	return owner, err
}
