package puppet

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/scope"
)

// A step is one evaluation of an expression. Its parts are all that was evaluated meanwhile, in order: its operands,
// the statements of a branch, and the bodies of the lambdas, functions and classes that a call ran.
type step struct {
	expr   syntax.Expr
	frame  *frame
	parent *step
	parts  []*step
	value  value.Value

	// Of a variable: the frame that has it, and the assignment or the call that bound it, if one did.
	holder *frame
	binder *step
	// Of a call: the assignments of the block that it runs, and what it asked Hiera.
	locals map[string]*step
	hits   []*hit
	// Of a call of an ERB template: the variables that its text names.
	reads []*step
	// Of a conditional: the variables that a branch which is not taken would have seen.
	variables []scope.Variable
}

// callers yields the calls that run the code which a step is in, innermost first.
func (s *step) callers(yield func(*step) bool) {
	for ; s.parent != nil; s = s.parent {
		if call, ok := s.parent.expr.(*syntax.Call); ok && !slices.Contains(call.Args, s.expr) && !yield(s.parent) {
			return
		}
	}
}

// part returns the first evaluation of an expression directly in s, or nil. s may be nil.
func (s *step) part(e syntax.Expr) *step {
	if s != nil {
		if i := slices.IndexFunc(s.parts, func(part *step) bool { return part.expr == e }); i >= 0 {
			return s.parts[i]
		}
	}
	return nil
}

func (s *step) last() *step {
	if len(s.parts) == 0 {
		return nil
	}
	return s.parts[len(s.parts)-1]
}

// eachStep visits the steps of a list and all their parts, in the order of evaluation.
func eachStep(steps []*step, visit func(*step)) {
	for _, s := range steps {
		visit(s)
		eachStep(s.parts, visit)
	}
}

// arguments returns the evaluations of a call's arguments.
func (s *step) arguments() (steps []*step) {
	if call, ok := s.expr.(*syntax.Call); ok {
		for _, argument := range call.Args {
			if part := s.part(argument); part != nil {
				steps = append(steps, part)
			}
		}
	}
	return steps
}

// result returns the step that gave a conditional its value, or nil.
func (s *step) result() *step {
	if len(s.parts) < 2 {
		return nil
	}
	return s.last()
}

func (s *step) indexes(array *step) bool {
	_, found := keyPath{s.value}.find(array.value)
	return found
}

// withAccesses returns the step that digs into a variable as far as the code does, so that $facts stands for one fact.
func (s *step) withAccesses() *step {
	for {
		if access, ok := s.parent.expr.(*syntax.Access); !ok || access.Operand != s.expr || len(access.Keys) != 1 {
			return s
		}
		if _, isLiteral := s.parent.last().expr.(*syntax.Literal); !isLiteral {
			return s
		}
		s = s.parent
	}
}
