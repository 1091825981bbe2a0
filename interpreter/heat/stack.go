package heat

import (
	"fmt"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/heat"
	"github.com/purser-iac/purser/scope"
)

// A stack is one use of a template, or the members of a group or chain. It is the [builtin.Context] of its calls.
type stack struct {
	*compiler
	// parent is the resource that the stack stands for, and nil for the root.
	parent   *resource
	depth    int
	scope    *scope.Scope
	registry registry

	// template is nil for a group or chain, whose members hold no calls.
	template        *template
	outside, inside parser
	conditions      map[string]*condition
	openConditions  int
	outputs         map[string]*output

	// byName holds nil for a resource that its condition drops.
	byName map[string]*resource
	order  []*resource // as declared
}

func (c *compiler) newStack(parent *resource, types registry) *stack {
	s := &stack{compiler: c, parent: parent, registry: types, scope: &scope.Scope{}, byName: map[string]*resource{}}
	if parent != nil {
		s.depth = parent.stack.depth + 1
		s.scope = &scope.Scope{Parent: parent.stack.scope, Resource: parent.Resource, Prefix: parent.ID + "."}
	}
	return s
}

// run enters the stack's scope, has its resources declared, and builds them.
func (s *stack) run(declare func() error) error {
	if s.depth > maxNesting {
		return fmt.Errorf("Stacks nest deeper than %d levels: does the template %s include itself?", maxNesting, s.parent.Type)
	}
	previous, err := s.Push(s.scope)
	if err != nil {
		return err
	}
	defer s.Pop(previous)
	if err = declare(); err == nil {
		err = s.buildAll()
	}
	if err != nil && s.parent != nil {
		return s.Trace(catalog.Locate(err, s.parent.Position), s.parent.Resource)
	}
	return err
}

func (s *stack) fromTemplate(t *template, given catalog.Parameters) error {
	s.template = t
	language := s.language(t.version)
	parserOf := func(table definitions) parser {
		return parser{
			Context: s, Find: func(call function.Entry) function.Definition[builtin.Context] { return table[call.Key] },
		}
	}
	s.outside, s.inside = parserOf(language.outside), parserOf(language.inside)
	return s.run(func() error {
		for _, step := range []func() error{
			s.checkTemplate, func() error { return s.loadParameters(given) }, s.parseConditions, s.declareAll, s.parseOutputs,
		} {
			if err := step(); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *stack) checkTemplate() error {
	t := s.template
	if t.unusable != nil {
		return t.unusable
	}
	if !t.checked {
		if err := t.check(); err != nil {
			return err
		}
		t.checked = true
		s.warnOfData()
	}
	return s.Charge(t.size)
}

// FullName implements [builtin.Context].
func (s *stack) FullName(name string) string { return s.scope.Prefix + name }

// File implements [builtin.Context].
func (s *stack) File(path string) (value.Value, error) {
	if text := s.loader.texts[path]; text != nil {
		return text, nil
	}
	return nil, fmt.Errorf("the file %s has not been read with the template", path)
}

// resolve returns the value of a whole snippet, for which there is no key to remove.
func (s *stack) resolve(parsed *function.Snippet) (value.Value, error) {
	v, err := function.Resolve(parsed)
	if err != nil || v == (function.Absent{}) {
		return nil, err
	}
	return v, s.Spend(v)
}
