package interpreter

import "context"

// Outlive lets a compile that has ended take steps after its context has ended too, as its account does.
func (s *State) Outlive() { s.ctx = context.WithoutCancel(s.ctx) }
