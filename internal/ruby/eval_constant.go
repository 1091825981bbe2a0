package ruby

import (
	"reflect"

	"github.com/purser-iac/purser/internal/ruby/syntax"
)

func (in *Interpreter) cachedConstant(n *syntax.Constant) *constantEntry {
	return &in.lookups.constants[addressCode(reflect.ValueOf(n))%constantCacheSize]
}

func (in *Interpreter) remembers(entry *constantEntry, n *syntax.Constant) bool {
	return entry.node == n && in.lookups.holds(entry.hash, entry.madeAt) && !in.Recording()
}

func (in *Interpreter) remember(entry constantEntry) {
	entry.hash, entry.madeAt = syntax.HashName(entry.node.Name), in.lookups.clock
	*in.cachedConstant(entry.node) = entry
}

func (in *Interpreter) evalOwnedConstant(f *frame, n *syntax.Constant) (Value, error) {
	owner, err := in.constantOwner(f, n)
	if err != nil {
		return nil, err
	}
	if entry := in.cachedConstant(n); entry.owner == owner && in.remembers(entry, n) {
		return entry.value, nil
	}
	if in.noteName(n.Name); owner.constants[n.Name].private {
		return nil, in.NameError("NameError", "private constant "+owner.qualify(n.Name)+" referenced", owner, n.Name)
	}
	v, found, err := owner.FindConstant(n.Name, false)
	switch {
	case err != nil:
		return nil, err
	case !found:
		return in.MissingConstant(owner, n.Name)
	}
	in.remember(constantEntry{node: n, owner: owner, value: v})
	return v, nil
}

func (in *Interpreter) evalConstant(f *frame, n *syntax.Constant) (Value, error) {
	if n.Owner != nil || n.Top {
		return in.evalOwnedConstant(f, n)
	}
	if entry := in.cachedConstant(n); entry.nesting == f.nesting && in.remembers(entry, n) {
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
	in.remember(constantEntry{node: n, nesting: f.nesting, value: v})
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
