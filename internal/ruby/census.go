package ruby

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
)

// bytesOfValue is about what a value takes, to weigh texts against values.
const bytesOfValue = 64

// A census finds all that is reachable from some values and is not kept yet.
type census struct {
	*keeper
	seen   map[Value]bool
	marked map[*owner]bool
	values []Value
	bytes  int
	depth  int
	// refused is true if there is something that cannot be kept.
	refused bool
}

func (k *keeper) newCensus() *census {
	return &census{keeper: k, seen: map[Value]bool{}, marked: map[*owner]bool{}}
}

// isNew reports whether a thing with a mark is still to be searched.
func (c *census) isNew(mark *owner) bool {
	if *mark != notKept || c.marked[mark] {
		return false
	}
	c.marked[mark] = true
	return true
}

// isNewValue is isNew for a value that has no mark of its own.
func (c *census) isNewValue(v Value, frozen bool) bool {
	switch by := c.keeper.values.ownerOf(v); {
	case by == onLoan || c.loadPath.is(v) || !c.in.isPlain(v):
		c.refused = true
		return false
	case by != notKept || c.seen[v]:
		return false
	case !frozen:
		c.values = append(c.values, v)
	}
	c.seen[v] = true
	return true
}

func (c *census) add(v Value) {
	if c.depth++; c.depth > value.MaxDepth {
		c.refused = true
	}
	if !c.refused {
		c.search(v)
	}
	c.depth--
}

func (c *census) addAll(values []Value) {
	for _, v := range values {
		c.add(v)
	}
}

func (c *census) search(v Value) {
	switch v := v.(type) {
	case nil, value.Bool, value.Int, *value.BigInt, value.Float, value.Symbol, *regex.Regexp:
	case *value.String:
		if c.isNewValue(v, v.Frozen()) {
			c.bytes += len(v.String())
		}
	case *value.Array:
		if c.isNewValue(v, v.Frozen()) {
			c.addAll(v.Items)
		}
	case *value.Hash:
		if c.isNewValue(v, v.Frozen()) {
			c.addAll(v.Keys())
			c.addAll(v.Values())
			c.add(v.Fallback)
		}
	case *Range:
		c.addAll([]Value{v.Begin, v.End})
	case *Proc:
		c.addProc(v)
	case *Object:
		if c.isNew(&v.kept) {
			c.addObject(v, v.Data)
		}
	case *Class:
		c.addClass(v)
	case Keepable:
		v.Holds(c.add)
	default:
		c.refused = true
	}
}

func (c *census) addObject(o *Object, data any) {
	c.addClass(o.class)
	for _, ivar := range o.ivars {
		c.add(ivar.value)
	}
	if keepable, ok := data.(Keepable); ok {
		keepable.Holds(c.add)
	} else if data != nil {
		c.refused = true
	}
}

func (c *census) addClass(class *Class) {
	if class == nil || !c.isNew(&class.object.kept) {
		return
	}
	c.addObject(&class.object, class.Data)
	c.addClass(class.super)
	c.add(class.attached)
	for _, entry := range class.methods.all() {
		c.addMethod(entry.value)
	}
	for _, entry := range class.constants {
		c.add(entry.value)
	}
	for _, variable := range class.classVars() {
		c.add(variable.value)
	}
	includes, prepends := class.Mixins()
	for _, modules := range [][]*Class{includes, prepends} {
		for _, module := range modules {
			c.addClass(module)
		}
	}
}

func (c *census) addMethod(m *method) {
	if m == nil {
		return
	}
	if m.opaque {
		c.refused = true
	}
	c.add(m.holds)
	c.addNesting(m.nesting)
	c.addClass(m.definee)
	c.addClass(m.origin)
	c.addProc(m.proc)
}

func (c *census) addNesting(n *nesting) {
	for ; n != nil; n = n.outer {
		c.addClass(n.class)
	}
}

func (c *census) addProc(p *Proc) {
	if p == nil || !c.isNewValue(p, false) {
		return
	}
	if p.run != nil && !p.ofSymbol {
		c.refused = true
	}
	for f := p.outer; f != nil && c.isNew(&f.kept); f = f.outer {
		if !f.ended {
			c.refused = true
		}
		c.addAll(f.slots)
		c.add(f.self)
		c.addNesting(f.nesting)
		c.addClass(f.definee)
		c.addClass(f.method.owner)
		c.addMethod(f.method.method)
		c.addProc(f.block)
		c.addProc(f.proc)
	}
}

func (c *census) addChange(act *change) {
	if act.settle != nil {
		act.settle()
	}
	c.add(act.value)
	c.addMethod(act.method)
}
