package types

import (
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

// A Signature is one way to call a function or a lambda.
type Signature struct {
	Params []Param
	// Block is the type of the block that the call takes, or nil if it takes none.
	Block         Type
	BlockOptional bool
	// Return is nil if it is not declared.
	Return Type
}

// A Param is a parameter in a [Signature].
type Param struct {
	Name string
	// Type may be nil for Any.
	Type     Type
	Optional bool
	// Repeated takes all remaining arguments: as many as Times says, or else at least one unless it is Optional.
	Repeated bool
	Times    Range
}

// Signed is a value that can be called, and so is an instance of Callable.
type Signed interface{ Signature() *Signature }

// Arity returns how many arguments are needed and how many are taken; most is -1 if there is no limit.
func (s *Signature) Arity() (least, most int) {
	counts := s.counts()
	if !counts.HasMax {
		return int(counts.Min), -1
	}
	return int(counts.Min), int(counts.Max)
}

func (s *Signature) counts() Range {
	counts := exactly(0)
	for i := range s.Params {
		param := &s.Params[i]
		switch {
		case param.Repeated && !param.Times.open():
			counts.Min += param.Times.Min
		case !param.Optional:
			counts.Min++
		}
		switch {
		case !param.Repeated:
			counts.Max++
		case param.Times.HasMax:
			counts.Max += param.Times.Max
		default:
			return AtLeast(counts.Min)
		}
	}
	return counts
}

// param returns the parameter that takes argument i.
func (s *Signature) param(i int) *Param { return &s.Params[min(i, len(s.Params)-1)] }

// Accepts reports whether a call fits the signature. The block is nil if there is none.
func (s *Signature) Accepts(args []value.Value, block value.Value) bool {
	oneEach := len(args) == len(s.Params) && (len(args) == 0 || !s.Params[len(args)-1].Repeated)
	if !oneEach && !s.counts().has(int64(len(args))) {
		return false
	}
	var c checker
	for i, arg := range args {
		if t := s.param(i).Type; t != nil && !c.is(t, arg, nil) {
			return false
		}
	}
	return s.acceptsBlock(block)
}

func (s *Signature) acceptsBlock(block value.Value) bool {
	if block == nil {
		return s.Block == nil || s.BlockOptional || IsInstance(s.Block, nil)
	}
	return s.Block != nil && IsInstance(s.Block, block)
}

// fits reports whether every call that t describes can be made. It is Assignable(t, s.Callable()) without allocating.
func (s *Signature) fits(t *CallableType) bool {
	if t.Return != nil && !Assignable(t.Return, or(s.Return, Any)) {
		return false
	}
	if t.Params == nil {
		return true
	}
	if !s.counts().covers(t.Params.lengths()) {
		return false
	}
	for i, arg := range t.Params.Types {
		if len(s.Params) > 0 && s.param(i).Type != nil && !Assignable(s.param(i).Type, arg) {
			return false
		}
	}
	return s.Block == nil && t.Block == nil || Assignable(or(s.blockType(), Undef), or(t.Block, Undef))
}

func (s *Signature) blockType() Type {
	if s.Block != nil && s.BlockOptional {
		return optionalOf(s.Block)
	}
	return s.Block
}

// Callable returns the signature as a type.
func (s *Signature) Callable() *CallableType {
	params := mapped(s.Params, func(param Param) Type { return or(param.Type, Any) })
	t := &CallableType{Params: &TupleType{Types: params, Size: s.counts()}, Block: s.blockType()}
	if s.Return != Any {
		t.Return = s.Return
	}
	return t
}

// String lists the parameters, as in "(String name, Integer count?)".
func (s *Signature) String() string {
	parts := mapped(s.Params, func(param Param) string {
		mark := ""
		switch {
		case param.Repeated && param.Optional:
			mark = "*"
		case param.Repeated:
			mark = "+"
		case param.Optional:
			mark = "?"
		}
		return or(param.Type, Any).String() + " " + param.Name + mark
	})
	if s.Block != nil && s.BlockOptional {
		parts = append(parts, s.Block.String()+" block?")
	} else if s.Block != nil {
		parts = append(parts, s.Block.String()+" block")
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
