// Package syntax parses Ruby 3.1 into trees that are never changed afterwards, so that compiles can share them.
// Local variables are resolved to slots while parsing.
package syntax

import "fmt"

// A Program is a parsed file.
type Program struct{ Scope *Scope }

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
	// Captured says that a block or a binding may refer to the variables after the scope has ended.
	Captured bool
}

// Params are the parameters of a method or block.
type Params struct {
	Required, Optional, Post, Keywords []Param
	Rest, KeywordRest, Block           *Param
	// Simple says that all are required and plain, and lie in the first slots.
	Simple bool
	// Spreads says that a block takes one array for its items.
	Spreads bool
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
