// Package flow holds the error by which Puppet's break, next and return leave a block.
package flow

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// JumpKind tells the functions that leave a block from each other.
type JumpKind string

// The kinds of jump.
const (
	Break  JumpKind = "break"
	Next   JumpKind = "next"
	Return JumpKind = "return"
)

// A Jump is the error by which break, next and return travel. Pass it on as it is, unless it is yours to stop.
type Jump struct {
	Kind     JumpKind
	Value    value.Value
	Position catalog.Position
}

// Error is the message for a jump that nothing stopped.
func (j *Jump) Error() string { return string(j.Kind) + "() from context where this is illegal" }
