package puppet

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/puppet/syntax"
)

// A trail is the record of every expression that a compile evaluated, kept only if its account is asked for.
// The evaluator feeds it from two places, eval and Hiera, and takes no short cut round eval while there is one.
// Once the compile has ended, an [account] answers questions from it.
type trail struct {
	c     *compiler
	roots []*step
	open  *step
	// passing is set while record hands an expression back to eval.
	passing bool

	// declarations has the step that declared each resource, by the resource's number, or nil.
	declarations []*step
	assignments  map[frameVariable]*step
	// parameterHits has what Hiera found for the parameters of classes, by key.
	parameterHits map[string][]*hit
	// innerHits wait for the value that interpolates them.
	innerHits []*hit
}

type frameVariable struct {
	frame *frame
	name  string
}

func (c *compiler) compileExplained(request *lineage.Request) (*catalog.Catalog, error) {
	c.trail = &trail{c: c, assignments: map[frameVariable]*step{}, parameterHits: map[string][]*hit{}}
	result, err := c.state.Run(c.compile)
	if err == nil {
		request.Account = c.closeTrail()
	}
	return result, err
}

// wants reports whether eval is to leave an expression to record.
func (t *trail) wants() bool {
	passing := t.passing
	t.passing = false
	return !passing
}

func (t *trail) record(f *frame, e syntax.Expr) (value.Value, error) {
	s := &step{expr: e, frame: f, parent: t.open}
	if t.open == nil {
		t.roots = append(t.roots, s)
	} else {
		t.open.parts = append(t.open.parts, s)
	}
	t.noteDeclarations()
	t.open, t.passing = s, true
	v, err := f.eval(e)
	t.noteDeclarations()
	t.open, s.value = s.parent, v
	switch e := e.(type) {
	case *syntax.Variable:
		t.noteRead(s, e)
	case *syntax.Assignment:
		t.noteAssignment(s, e.Target)
	case *syntax.If, *syntax.Case:
		s.variables = f.Variables()
	case *syntax.Call:
		t.noteTemplateReads(s)
	}
	return v, err
}

// noteDeclarations puts the resources that are new down to the open step.
func (t *trail) noteDeclarations() {
	for len(t.declarations) < len(t.c.resources) {
		t.declarations = append(t.declarations, t.open)
	}
}

func (t *trail) noteAssignment(s *step, target syntax.Expr) {
	variable, single := target.(*syntax.Variable)
	if !single {
		syntax.EachChild(target, func(inner syntax.Expr) { t.noteAssignment(s, inner) })
		return
	}
	key := frameVariable{s.frame, variable.Name}
	own, isOwn := s.frame.Own(variable.Name)
	if v, _ := s.frame.Local(variable.Name); isOwn && t.assignments[key] == nil && value.Same(own, v) {
		t.assignments[key] = s
		return
	}
	for call := range s.callers {
		if call.locals == nil {
			call.locals = map[string]*step{}
		}
		call.locals[variable.Name] = s
		return
	}
}

func (t *trail) noteRead(s *step, e *syntax.Variable) {
	holder := s.frame
	switch e.Kind {
	case syntax.MatchVariable:
		return
	case syntax.TopVariable:
		holder = t.c.top
	case syntax.QualifiedVariable:
		holder = t.c.classes[e.Class]
	case syntax.PlainVariable:
	}
	for ; holder != nil && s.holder == nil; holder = holder.outer {
		if _, found := holder.Local(e.Leaf); found {
			s.holder = holder
		}
	}
	if e.Kind == syntax.PlainVariable && s.holder != nil {
		s.binder = t.blockBinder(s, e.Leaf)
	}
	if s.binder == nil {
		s.binder = t.assignments[frameVariable{s.holder, e.Leaf}]
	}
}

// blockBinder returns what bound a variable of a lambda, a function or a template, or nil if it is none of theirs.
func (t *trail) blockBinder(read *step, name string) *step {
	for s := range read.callers {
		if local := s.locals[name]; local != nil && local.frame == read.holder {
			return local
		}
		if lambda := s.expr.(*syntax.Call).Lambda; lambda != nil {
			if s.frame == read.holder && paramNumber(&lambda.Routine, name) >= 0 {
				return s
			}
		} else if d := t.functionOf(s); d != nil && read.holder == t.c.top {
			if paramNumber(d.routine, name) >= 0 {
				return s
			}
			return nil
		}
	}
	return nil
}

// functionOf returns the function in the Puppet language that a step calls, or nil.
func (t *trail) functionOf(s *step) *definition {
	if choice := t.c.functions[plainName(s.expr.(*syntax.Call).Name)]; choice != nil {
		for _, loaded := range choice.loaded {
			if written, ok := loaded.(*puppetFunction); ok {
				return written.definition
			}
		}
	}
	return nil
}

func paramNumber(routine *syntax.Routine, name string) int {
	return slices.IndexFunc(routine.Params, func(param syntax.Param) bool { return param.Name == name })
}
