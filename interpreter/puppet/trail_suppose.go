package puppet

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/scope"
)

// unknownText stands in a supposed string for what only running the code could tell. No title holds it.
const unknownText = "\x00"

// anyParameter among the given parameters says that any other may be given too. It is spelt as a splat is.
const anyParameter = "*"

func unknownValue() value.Value { return value.NewString(unknownText) }

func isKnown(v value.Value) bool {
	return !slices.ContainsFunc(value.Flatten(v), func(item value.Value) bool {
		text, _ := value.Text(item)
		return strings.Contains(text, unknownText)
	})
}

// A supposition is a place in code that did not run, with the variables that it would have had.
type supposition struct {
	*absence
	// A variable is sought in values, then in seen, then from frame.
	values map[string]value.Value
	seen   []scope.Variable
	frame  *frame
	// because gives the reasons that the code did not run. Few are ever needed, so each is made on demand.
	because []func() *lineage.Reason
}

// branch returns a copy whose assignments stay its own, with one more reason unless that is nil.
func (s *supposition) branch(obstacle *lineage.Reason) *supposition {
	inner := *s
	inner.values = maps.Clone(s.values)
	if obstacle != nil {
		inner.because = append(slices.Clip(s.because), func() *lineage.Reason { return obstacle })
	}
	return &inner
}

func (s *supposition) parameter(d *definition, i int, given map[string]value.Value) value.Value {
	param := &d.routine.Params[i]
	if v := given[param.Name]; v != nil {
		return v
	}
	if _, splat := given[anyParameter]; splat {
		return unknownValue()
	}
	if d.what == aClass {
		switch result, err := s.frame.askHiera(dataOnly{hieraHost{s.frame}}, hiera.Request{Key: d.dataKeys.Key(i)}); {
		case err != nil:
			return unknownValue()
		case result.Value != nil || result.Found && param.Default == nil:
			return result.Value
		}
	}
	if param.Default == nil {
		return unknownValue()
	}
	return s.guess(param.Default)
}

// dataOnly lets Hiera read files, but run no back end: the compile has ended.
type dataOnly struct{ hieraHost }

var errNotRun = errors.New("the compile has ended")

func (dataOnly) ReturnTypes(string) ([]types.Type, bool, error)          { return nil, false, errNotRun }
func (dataOnly) CallFunction(string, []value.Value) (value.Value, error) { return nil, errNotRun }

// guess returns the value that an expression would have, with unknownText for what cannot be told.
func (s *supposition) guess(e syntax.Expr) value.Value {
	switch e := syntax.Unparen(e).(type) {
	case *syntax.Literal:
		return e.Value
	case *syntax.Variable:
		return s.read(e)
	case *syntax.Interpolation:
		var text strings.Builder
		for _, part := range e.Parts {
			text.WriteString(types.Interpolate(s.guess(part)))
		}
		return value.NewString(text.String())
	case *syntax.Array:
		items := value.NewArray()
		for _, item := range e.Items {
			items.Append(s.guess(item))
		}
		return items
	}
	around := s.frame.OpenBlock(false)
	defer s.frame.CloseBlock(around)
	defer s.frame.restoreMatch(s.frame.match)
	if s.defineInputs(e) {
		if v, err := s.frame.eval(e); err == nil {
			return v
		}
	}
	return unknownValue()
}

func (s *supposition) read(e *syntax.Variable) value.Value {
	switch class := s.classes[s.c.definitions[e.Class]]; {
	case e.Kind == syntax.MatchVariable:
		return unknownValue()
	case e.Kind == syntax.QualifiedVariable && class != nil:
		s = class
		fallthrough
	case e.Kind == syntax.PlainVariable:
		if v, found := s.values[e.Leaf]; found {
			return v
		}
		for _, variable := range slices.Backward(s.seen) {
			if variable.Name == e.Leaf {
				return variable.Value
			}
		}
	}
	if v, found := s.frame.Variable(e.Name); found {
		return v
	}
	return unknownValue()
}

// defineInputs reports whether an expression has no effect and reads only what is known, and defines what it reads.
func (s *supposition) defineInputs(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Variable:
		v := s.read(e)
		if e.Kind == syntax.PlainVariable {
			s.frame.Define(e.Name, v)
		}
		_, found := s.frame.Variable(e.Name)
		return found && isKnown(v)
	case *syntax.Literal, *syntax.Interpolation, *syntax.Array, *syntax.Hash, *syntax.Access, *syntax.Paren, *syntax.Unary,
		*syntax.Binary, *syntax.Selector:
		ready := true
		syntax.EachChild(e, func(inner syntax.Expr) { ready = ready && s.defineInputs(inner) })
		return ready
	}
	return false
}
