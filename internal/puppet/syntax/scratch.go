package syntax

import "sync"

// A scratch is the memory of one parse that no tree refers to, and so can serve the next file.
type scratch struct {
	tokenList
	openItems      stack[Expr]
	openEntries    stack[Entry]
	openParams     stack[Param]
	openAttributes stack[Attribute]
}

var spareScratch sync.Pool

func newScratch(file string) *scratch {
	s, ok := spareScratch.Get().(*scratch)
	if !ok {
		s = &scratch{}
	}
	list := tokenList{file: file, tokens: s.tokens[:0]}
	*s = scratch{list, s.openItems[:0], s.openEntries[:0], s.openParams[:0], s.openAttributes[:0]}
	return s
}

// A stack gathers the items of lists that lie inside each other, so that each is allocated once, at its size.
type stack[T any] []T

func (s *stack[T]) push(item T) { *s = append(*s, item) }

// takeFrom removes the items from a place on, and returns them; nil for none.
func (s *stack[T]) takeFrom(start int) []T {
	list := append([]T(nil), (*s)[start:]...)
	*s = (*s)[:start]
	return list
}
