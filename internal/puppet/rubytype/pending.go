package rubytype

import (
	"slices"

	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// A pendingBody is the body of an attribute's class that has not run yet. A large type has a hundred attributes of
// which a catalog uses ten, so a body waits until its attribute is used, if nothing can tell the difference.
type pendingBody struct {
	options ruby.Value
	block   *ruby.Proc
}

// blockFacts follow from the text of a block, so compiles share them.
type blockFacts struct {
	onlyDeclares bool
	question     *question
	statements   int
}

func factsOf(block *ruby.Proc) blockFacts {
	if block == nil || block.Syntax() == nil {
		return blockFacts{}
	}
	scope := block.Syntax()
	facts, known := scope.Note.Load().(blockFacts)
	if !known {
		facts = blockFacts{onlyDeclares: onlyDeclares(scope.Body), question: readQuestion(scope)}
		if body, ok := scope.Body.(*syntax.Sequence); ok {
			facts.statements = len(body.Items)
		}
		scope.Note.Store(facts)
	}
	return facts
}

// canWait reports whether a body only declares how given values are judged and applied: it makes its attribute no key,
// gives it no default, reads nothing and cannot fail.
func canWait(block *ruby.Proc) bool { return block == nil || factsOf(block).onlyDeclares }

func onlyDeclares(statement syntax.Node) bool {
	switch s := statement.(type) {
	case nil:
		return true
	case *syntax.Sequence:
		return all(s.Items, onlyDeclares)
	case *syntax.Def:
		return s.Singleton == nil && s.Name != "default"
	case *syntax.Call:
		if s.Receiver != nil || s.BlockArg != nil || !all(s.Args, isConstant) {
			return false
		}
		switch s.Name {
		case "desc":
			return len(s.Args) == 1
		case "newvalues":
			return true
		case "validate", "munge", "unmunge":
			return len(s.Args) == 0 && s.Block != nil
		}
	}
	return false
}

func isConstant(expression syntax.Node) bool {
	switch e := expression.(type) {
	case *syntax.Literal, *syntax.String:
		return true
	case *syntax.Regexp:
		return isConstant(e.Source)
	}
	return false
}

func all(nodes []syntax.Node, test func(syntax.Node) bool) bool {
	return !slices.ContainsFunc(nodes, func(node syntax.Node) bool { return !test(node) })
}

// complete runs the body of the class if that is still to do.
func (a *attributeClass) complete() error {
	if a.pending == nil {
		return nil
	}
	body, l := a.pending, a.owner.loader
	a.pending = nil
	a.class.SetName(a.owner.text + "::" + a.constantName())
	if err := l.in.SetIvar(a.class, "@name", a.symbol); err != nil {
		return err
	}
	if parent := a.class.Super(); !isPlainParent(parent) {
		if err := l.in.SetIvar(a.class, "@value_collection", a.allowed.object(l.in)); err != nil {
			return err
		}
		if _, err := l.in.Send(a.class, "initvars"); err != nil {
			return err
		}
	}
	outer := l.body
	l.body = a
	defer func() { l.body = outer }()
	return runClassBody(l.in, a.class, body.options, body.block)
}

func isPlainParent(class *ruby.Class) bool {
	return class.Name() == parameterName || class.Name() == propertyName
}

// completingFirst makes class methods see the class as it is after its body.
func completingFirst(list []ruby.Method) []ruby.Method {
	for i := range list {
		run := list[i].Run
		list[i].Run = func(c ruby.Call) (ruby.Value, error) {
			if a, ok := c.Self.(*ruby.Class).Data.(*attributeClass); ok {
				if err := a.complete(); err != nil {
					return nil, err
				}
			}
			return run(c)
		}
	}
	return list
}

// reopeningMethods stand before those of Module by which code adds to a class, so that its body comes first.
func reopeningMethods() []ruby.Method {
	return []ruby.Method{{
		Name: "class_eval module_eval class_exec define_method alias_method prepend instance_method method_defined?",
		Max:  ruby.Any,
		Run: func(c ruby.Call) (ruby.Value, error) {
			original, err := c.Class("Class").RequireMethod(c.Name())
			if err != nil {
				return nil, err
			}
			return c.Invoke(original, c.Self, c.Rest(0))
		},
	}}
}
