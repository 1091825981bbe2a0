package puppet

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A keyPath leads to the part of a value that is asked about, so that the rest of a large hash stays out of the answer.
type keyPath []value.Value

func (p keyPath) under(key value.Value) keyPath { return append(keyPath{key}, p...) }

func (p keyPath) find(v value.Value) (_ value.Value, found bool) {
	for _, key := range p {
		switch within := v.(type) {
		case *value.Hash:
			v, found = within.Get(key)
		case *value.Array:
			i, isIndex := key.(value.Int)
			if found = isIndex && i >= 0 && int(i) < within.Len(); found {
				v = within.Items[i]
			}
		default:
			found = false
		}
		if !found {
			return nil, false
		}
	}
	return v, true
}

func (p keyPath) in(v value.Value) value.Value {
	part, _ := p.find(v)
	return part
}

// String spells the path as accesses.
func (p keyPath) String() (text string) {
	for _, key := range p {
		if name, isText := value.Text(key); isText {
			text += "['" + name + "']"
		} else {
			text += "[" + rubytext.ToS(key) + "]"
		}
	}
	return text
}

// dotted spells the path as the end of a key of Hiera or the name of a fact.
func (p keyPath) dotted() (text string) {
	for _, key := range p {
		text += "." + rubytext.ToS(key)
	}
	return text
}

// stepsHolding returns the steps whose values have something at a path.
func stepsHolding(steps []*step, path keyPath) []*step {
	return slices.DeleteFunc(slices.Clone(steps), func(s *step) bool {
		_, found := path.find(s.value)
		return !found
	})
}
