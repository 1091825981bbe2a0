package rubytype

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/nameset"
	"github.com/purser-iac/purser/internal/ruby"
)

// A valueList holds the object of each attribute of a resource that has a value, in the order of their making.
// Ruby knows it as the hash @parameters. Few types use that, so it is made on demand, and then takes the list's place.
type valueList struct {
	list []*parameter
	// names has all that was ever in the list: types mostly ask for attributes that are not set.
	names nameset.Filter
	hash  *value.Hash
}

// named returns nil if the attribute has no value.
func (v *valueList) named(name string) *parameter {
	if v.hash != nil {
		object, _ := v.hash.Get(value.Symbol(name))
		return ruby.Data[*parameter](object)
	}
	if v.names.MayHave(name) {
		for _, p := range v.list {
			if p.class.name == name {
				return p
			}
		}
	}
	return nil
}

func (v *valueList) add(p *parameter) {
	if v.hash != nil {
		v.hash.Set(p.class.symbol, &p.object)
		return
	}
	v.list = append(v.list, p)
	v.names.Add(p.class.name)
}

// remove returns the object that it took out, or nil.
func (v *valueList) remove(name string) ruby.Value {
	if v.hash != nil {
		removed, _ := v.hash.Delete(value.Symbol(name))
		return removed
	}
	removed := v.named(name)
	v.list = slices.DeleteFunc(v.list, func(p *parameter) bool { return p == removed })
	return objectOf(removed)
}

// copy returns a new hash of the objects, by symbol.
func (v *valueList) copy() *value.Hash {
	if v.hash != nil {
		return v.hash.Clone()
	}
	hash := value.NewHash(len(v.list))
	for _, p := range v.list {
		hash.Set(p.class.symbol, &p.object)
	}
	return hash
}

// asHash returns @parameters.
func (v *valueList) asHash() *value.Hash {
	if v.hash == nil {
		v.hash = v.copy()
	}
	return v.hash
}
