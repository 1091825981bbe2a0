package rubytype

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// A resourceList is what catalog.resources gives: an array that is made only if it is put to some other use than a
// search. Types search the whole catalog once for each of their instances, nearly always for resources of one class,
// so a search first finds out which classes its block could take at all.
type resourceList struct {
	catalog *peerCatalog
	made    *value.Array
}

func (list *resourceList) array() *value.Array {
	if list.made == nil {
		all := list.catalog.peers.All()
		items := make([]ruby.Value, len(all))
		for i, instance := range all {
			items[i] = list.catalog.objectOf(instance)
		}
		list.made = value.NewArray(items...)
	}
	return list.made
}

func resourceListMethods() []ruby.Method {
	// An item for which the block gives false makes no difference to these.
	const searches = "select filter find_all find detect any? none? count filter_map"
	return []ruby.Method{
		{Name: searches, Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			list := ruby.Data[*resourceList](c.Self)
			if c.Block == nil || len(c.Args) > 0 || list.made != nil {
				return c.SendWith(list.array(), c.Name(), c.Rest(0))
			}
			found, allPass := list.catalog.candidates(c.Block)
			selects := c.Name() == "select" || c.Name() == "filter" || c.Name() == "find_all"
			if allPass && selects && isStock(c.Interpreter, found, c.Name()) {
				return found, nil
			}
			return c.SendBlock(found, c.Name(), c.Block)
		}},
		{Name: "to_a to_ary", Run: func(c ruby.Call) (ruby.Value, error) {
			return ruby.Data[*resourceList](c.Self).array(), nil
		}},
		{Name: "method_missing", Min: 1, Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			name, err := c.ToName(c.Args[0])
			if err != nil {
				return nil, err
			}
			return c.SendWith(ruby.Data[*resourceList](c.Self).array(), name, c.Rest(1))
		}},
	}
}

// candidates returns the resources, in order, less some that a test is sure to turn down.
// It reports whether the test is sure to pass the rest, and to do nothing else.
func (p *peerCatalog) candidates(test *ruby.Proc) (items *value.Array, allPass bool) {
	p.regroup()
	in, q := p.loader.in, factsOf(test).question
	var wanted *ruby.Class
	if q != nil && len(p.groups) > 0 {
		wanted = q.wantedClass(in, test)
	}
	if wanted == nil || q.rest == nil {
		places, _ := p.shortlist(test, q, wanted)
		return p.sift(places, nil, nil, nil)
	}
	self := readingOf(in, test.Binding().Self())
	search, known := p.searchOf(q, wanted, &self)
	if known && p.searches.found[search] != nil {
		return p.searches.found[search].Clone(), true
	}
	places, byClass := p.shortlist(test, q, wanted)
	if items, allPass = p.sift(places, q, wanted, &self); known && byClass && allPass {
		p.searches.found[search] = items.Clone()
	}
	return items, allPass
}

// shortlist returns the places, in order, of the resources whose class a test may accept.
// It reports whether it has found them without running the test.
func (p *peerCatalog) shortlist(test *ruby.Proc, q *question, wanted *ruby.Class) (places []int, byClass bool) {
	byClass = true
	for _, group := range p.groups {
		switch {
		case len(group.places) == 1 && wanted == nil:
		case wanted != nil && group.hasStock(p.loader.in, q.asks):
			if !group.class.class.Inherits(wanted) {
				continue
			}
		default:
			if byClass = false; !group.mightPass(test) {
				continue
			}
		}
		places = append(places, group.places...)
	}
	slices.Sort(places)
	return places, byClass
}

// sift returns the resources at some places, less those that a question's comparisons turn down, if there is one.
// It reports whether they have decided on all.
func (p *peerCatalog) sift(places []int, q *question, wanted *ruby.Class, self *reading) (_ *value.Array, sifting bool) {
	in, all := p.loader.in, p.peers.All()
	items, sifting := in.NewArray(1), q != nil
	var model *ruby.Object // the last whose methods were looked at
	for _, place := range places {
		object := p.objectOf(all[place])
		// Once the block must run code of the type's, that may change what it says of the rest.
		if sifting && !object.HasMethodsOf(model) {
			model, sifting = object, in.IsA(object, wanted) && isStock(in, object, q.asks) && readingOf(in, object).resource != nil
		}
		if sifting {
			var passes ruby.Value
			passes, sifting = q.rest.value(in, self, &reading{resource: ruby.Data[*resource](object)})
			if sifting && !value.Truthy(passes) {
				continue
			}
		}
		items.Append(object)
	}
	return items, sifting
}

// hasStock reports whether the group's class leaves a built-in method as it is.
func (g *classGroup) hasStock(in *ruby.Interpreter, method string) bool {
	if g.probe == nil {
		g.probe = ruby.NewObject(g.class.class, &probe{})
	}
	return isStock(in, g.probe, method)
}

// A probe is the [ruby.Object.Data] of an instance that has nothing but its class, and notes being asked for more.
type probe struct{ asked bool }

// Ivar implements [ruby.LazyIvars].
func (p *probe) Ivar(string) (ruby.Value, bool) {
	p.asked = true
	return nil, false
}

// IvarNames implements [ruby.LazyIvars].
func (p *probe) IvarNames() []string {
	p.asked = true
	return nil
}

// Unshared implements [ruby.UnsharedIvars].
func (*probe) Unshared() {}

func noteProbe(v ruby.Value) {
	if p, ok := ruby.DataOf[*probe](v); ok {
		p.asked = true
	}
}

func (g *classGroup) mightPass(test *ruby.Proc) bool {
	object := g.probe
	if object == nil {
		object = ruby.NewObject(g.class.class, &probe{})
	}
	g.probe = nil // the test may search too
	passes, err := test.Call(object)
	if err != nil || ruby.Data[*probe](object).asked {
		return true
	}
	g.probe = object
	return value.Truthy(passes)
}

// identityMethods compare resources as Object's do, and tell a probe.
func identityMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "== eql? equal?", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			noteProbe(c.Self)
			noteProbe(c.Args[0])
			return value.Bool(c.Self == c.Args[0]), nil
		}},
		{Name: "hash object_id", Run: func(c ruby.Call) (ruby.Value, error) {
			noteProbe(c.Self)
			return value.Int(c.ObjectID(c.Self)), nil
		}},
		{Name: "<=>", Min: 1, Run: onResource(func(c ruby.Call, r *resource) (ruby.Value, error) {
			noteProbe(c.Args[0])
			if other, ok := ruby.DataOf[*resource](c.Args[0]); ok {
				return c.Send(value.NewString(r.instance.Resource.ID), "<=>", value.NewString(other.instance.Resource.ID))
			}
			return nil, nil
		})},
	}
}
