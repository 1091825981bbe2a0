// Package syntax parses Ruby 3.1 into trees that are never changed afterwards, so that compiles can share them.
// Local variables are resolved to slots while parsing.
package syntax

import (
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"
)

// A Program is a parsed file.
type Program struct {
	Scope *Scope
	// FirstDef is the first def at any depth, or nil.
	FirstDef *Def
}

// An Error is bad syntax.
type Error struct {
	File    string
	Line    int
	Message string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d: syntax error, %s", e.File, e.Line, e.Message)
}

// A Scope is the code of a file, class body, method or block, with its local variables.
type Scope struct {
	File string
	Line int
	// Label names the scope in a backtrace.
	Label string
	// Locals are the names of the slots.
	Locals []string
	Params Params
	Body   Node
	// Height is about how deep the tree of Body goes.
	Height int
	// Note is for what a user of the tree concludes from the scope alone.
	Note atomic.Value
}

// Params are the parameters of a method or block.
type Params struct {
	Required, Optional, Post, Keywords []Param
	Rest, KeywordRest, Block           *Param
	// Simple says that all are required and plain, and lie in the first slots.
	Simple bool
	// Spreads says that a block takes one array for its items.
	Spreads bool
	// NoKeywords is **nil.
	NoKeywords bool
}

// A Param is one parameter.
type Param struct {
	Name    string
	Slot    int
	Default Node
	// Pattern takes the argument apart, as in |(a, b)|.
	Pattern Node
}

// Arity returns what Ruby's arity does. Methods and lambdas are strict.
func (p *Params) Arity(strict bool) int {
	required, needsKeyword := len(p.Required)+len(p.Post), false
	for _, keyword := range p.Keywords {
		needsKeyword = needsKeyword || keyword.Default == nil
	}
	optionalKeywords := !needsKeyword && (len(p.Keywords) > 0 || p.KeywordRest != nil)
	if needsKeyword {
		required++
	}
	if p.Rest != nil || strict && (len(p.Optional) > 0 || optionalKeywords) {
		return -required - 1
	}
	return required
}

// HashName returns the hash code of a method name, as calls carry it.
func HashName(name string) uint32 {
	hash := uint32(2166136261)
	for i := range len(name) {
		hash = (hash ^ uint32(name[i])) * 16777619
	}
	return hash ^ hash>>15
}

// TakesKeywords reports whether keyword arguments are told apart from a hash.
func (p *Params) TakesKeywords() bool { return len(p.Keywords) > 0 || p.KeywordRest != nil }

type scopeKind uint8

const (
	topScope scopeKind = iota
	classScope
	methodScope
	blockScope
	forScope // a block whose variables belong to the scope around it
)

// An openScope is a scope that is being parsed.
type openScope struct {
	*Scope
	kind       scopeKind
	outer      *openScope
	jumps      []*Jump // those of its break, next and redo that no loop has claimed
	finished   bool    // it belongs to running code, and must not change
	hasParams  bool    // so _1 means nothing
	levels     int     // how many blocks deep it lies
	depth      int     // of the parser, when it was opened
	deepest    int     // that the parser has been in it
	base       string
	blockLabel string
}

func (s *openScope) isBlock() bool { return s.kind >= blockScope }

func (p *parser) open(kind scopeKind, label string) *openScope {
	s := p.closed
	if s == nil {
		s = &openScope{}
	}
	p.closed = s.outer
	*s = openScope{Scope: p.scopes.New(), kind: kind, outer: p.scope, depth: p.depth, base: label}
	if s.isBlock() {
		s.base, s.levels, label = s.outer.base, s.outer.levels+1, s.outer.labelOfBlocks()
	}
	s.File, s.Line, s.Label = p.file, p.line(), label
	p.scope = s
	return s
}

func (s *openScope) labelOfBlocks() string {
	switch {
	case s.blockLabel != "":
	case s.levels == 0:
		s.blockLabel = "block in " + s.base
	default:
		s.blockLabel = "block (" + strconv.Itoa(s.levels+1) + " levels) in " + s.base
	}
	return s.blockLabel
}

func (p *parser) close(body Node) *Scope {
	s := p.scope
	p.scope, s.Body = s.outer, body
	p.closed, s.outer = s, p.closed
	params := &s.Params
	params.Simple = len(params.Optional)+len(params.Post) == 0 && params.Rest == nil && params.Block == nil &&
		!params.TakesKeywords() && !params.NoKeywords
	for i, param := range params.Required {
		params.Simple = params.Simple && param.Slot == i && param.Pattern == nil
	}
	positional := len(params.Required) + len(params.Optional) + len(params.Post)
	params.Spreads = params.Spreads || positional > 1 || positional == 1 && params.Rest != nil ||
		len(params.Required) == 1 && params.TakesKeywords()
	return s.Scope
}

// lookup returns the variable that a name refers to, or nil.
func (p *parser) lookup(name string) *Local {
	for s, depth := p.scope, 0; ; s, depth = s.outer, depth+1 {
		if slot := slices.Index(s.Locals, name); slot >= 0 {
			return p.local(slot, depth)
		}
		if !s.isBlock() {
			return nil
		}
	}
}

// declare returns the variable that an assignment to name sets.
func (p *parser) declare(name string) *Local {
	if local := p.lookup(name); local != nil {
		return local
	}
	s, depth := p.scope, 0
	for s.kind == forScope {
		s, depth = s.outer, depth+1
	}
	return p.local(s.addSlot(name), depth)
}

func (s *openScope) addSlot(name string) int {
	s.Locals = append(s.Locals, name)
	return len(s.Locals) - 1
}

// numberedParam declares _1 to _9 in a block that has no parameters of its own, or returns nil.
func (p *parser) numberedParam(name string) *Local {
	s := p.scope
	if len(name) != 2 || name[0] != '_' || name[1] < '1' || name[1] > '9' || s.kind != blockScope || s.hasParams {
		return nil
	}
	for n := len(s.Params.Required) + 1; n <= int(name[1]-'0'); n++ {
		numbered := "_" + strconv.Itoa(n)
		s.Params.Required = append(s.Params.Required, Param{Name: numbered, Slot: s.addSlot(numbered)})
	}
	return p.lookup(name)
}

// home returns the nearest scope that is not a block, and how many levels out it is.
func (p *parser) home() (s *openScope, depth int) {
	for s = p.scope; s.isBlock(); s = s.outer {
		depth++
	}
	return s, depth
}

// claimJumps gives a while loop the jumps that were parsed inside it.
func (s *openScope) claimJumps(first int) {
	for _, jump := range s.jumps[first:] {
		jump.InLoop = true
	}
	s.jumps = s.jumps[:first]
}
