package rubytype

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// searches remembers what comparisons alone have found, until anything changes. Many instances ask the same.
type searches struct {
	found   map[search]*value.Array
	changes uint
	grouped int
	own     ruby.Input // room for spelling
}

// A search is a question, and all that it reads of the resource that asks.
type search struct {
	question *question
	wanted   *ruby.Class
	own      string
}

// searchOf reports false if that is not plain data, or takes a type's code to read.
func (p *peerCatalog) searchOf(q *question, wanted *ruby.Class, self *reading) (search, bool) {
	in, s := p.loader.in, &p.searches
	if s.found == nil || s.changes != in.Changes() || s.grouped != p.grouped {
		s.found, s.changes, s.grouped = map[search]*value.Array{}, in.Changes(), p.grouped
	}
	own := &s.own
	own.Reset()
	for _, t := range q.ofSelf {
		v, known := self.read(t)
		if !known {
			return search{}, false
		}
		own.Add(in, v)
	}
	text, plain := own.Text()
	return search{q, wanted, text}, plain
}
