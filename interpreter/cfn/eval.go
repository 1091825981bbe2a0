package cfn

import (
	"errors"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/internal/typecheck"
	"github.com/purser-iac/purser/internal/valuesize"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

const serverlessTransform = "AWS::Serverless-2016-10-31"

// An evaluator is the second step of one compile, and the context of its functions.
type evaluator struct {
	*compile
	valuesize.Budget
	template *template
	parser   function.Parser[builtin.Context]
	types    *typecheck.Checker

	// checking is set if no parameter is known and nothing is resolved: only names and edges are checked.
	checking bool
	// Of the root's transforms. A macro may make any name or function.
	hasExtensions, hasServerless, hasMacro bool

	parameters *signature
	// given are the values of the root's parameters, with their origins.
	given catalog.Parameters
	// stored has the parameters that are keys of Systems Manager, each with its value or nil.
	stored     map[string]value.Value
	deployed   *document.State
	mappings   *value.Hash
	conditions map[string]*namedCondition
	// conditionOrder has the conditions as they are declared, loops expanded.
	conditionOrder []pair
	// deciding are the conditions under way, outermost first.
	deciding  []string
	resources []*resource // by their numbers in the State
	stacks    map[string]*nestedStack

	// undecided is set under an undecided condition.
	undecided bool
	// section is the one being parsed or validated, and condition the name if that is Conditions.
	section, condition string
}

func newEvaluator(c *compile, t *template) *evaluator {
	e := &evaluator{
		compile: c, template: t, types: typecheck.New(c.options.ResourceTypes), deployed: &document.State{},
		mappings: mapValue(t.section("Mappings")), stored: map[string]value.Value{},
		conditions: map[string]*namedCondition{}, stacks: map[string]*nestedStack{},
	}
	e.parser = function.Parser[builtin.Context]{Context: e, Find: e.findFunction}
	for _, transform := range itemsOf(t.sections.Get("Transform")) {
		switch name, _ := transform.Text(); name {
		case languageExtensions:
			e.hasExtensions = true
		case serverlessTransform:
			e.hasServerless = true
		default:
			e.hasMacro = true
		}
	}
	e.hasMacro = e.hasMacro || t.sections.Get("Resources").Get(transformKey) != nil
	return e
}

// evaluate gives the catalog.
func (e *evaluator) evaluate() error {
	return e.inRoot(e.declareParameters, e.readState, e.loadParameters, e.declareConditions, e.declareResources,
		e.decideConditions, e.applyRules, e.evaluateResources, e.evaluateOutputs)
}

// check makes those checks of a packaged template that hold for all parameters.
func (e *evaluator) check() error {
	e.checking = true
	e.warnOfFixedLists(func(name string) value.Value {
		if given, ok := e.options.Parameters[name]; ok {
			return value.NewString(given)
		}
		return nil
	})
	if !e.checks() || e.template.hasLoops {
		return e.inRoot(e.declareParameters, e.checkShapes)
	}
	return e.inRoot(e.declareParameters, e.declareConditions, e.declareResources,
		e.decideConditions, e.applyRules, e.evaluateResources, e.evaluateOutputs)
}

func (e *evaluator) inRoot(steps ...func() error) error {
	previous, err := e.state.Push(e.template.root)
	if err != nil {
		return err
	}
	defer e.state.Pop(previous)
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return e.state.Finalize(e.finish)
}

func (e *evaluator) readState() (err error) {
	if e.options.StateFile != "" {
		e.deployed, err = e.files.dialect.ReadState(e.files.reader, e.absolute(e.options.StateFile))
	}
	return err
}

// checkShapes refuses calls with the wrong number or kind of arguments, and looks no further.
func (e *evaluator) checkShapes() error {
	for _, e.section = range []string{"Conditions", "Rules", "Resources", "Outputs"} {
		for _, p := range e.template.section(e.section) {
			if _, err := e.parser.Parse(p.Value); err != nil {
				if number, found := e.state.Find(p.Key); found && e.section == "Resources" {
					return e.state.Trace(err, e.template.registered[number].DeclaredBy)
				}
				return err
			}
		}
	}
	return nil
}

func (e *evaluator) findFunction(call pair) builtin.Function {
	if !namesFunction(call.Key) {
		return nil
	}
	if call.Key == "Rain::Module" {
		return function.Invalid[builtin.Context]("here: it is the Type of a resource, outside the root's Fn::ForEach")
	}
	known, found := e.options.Functions.Get(call.Key)
	if found && (e.section == "Rules" || !isForRules(call.Key)) {
		return known
	}
	if found && e.checks() && !e.hasMacro {
		return function.Invalid[builtin.Context]("outside Rules")
	}
	return &builtin.Builtin{
		Selects: true,
		Fold:    func(builtin.Context, value.Value) (value.Value, error) { return nil, function.ErrUnknown },
		Check: func(builtin.Context, *snippet) error {
			failure := catalog.Errorf(call.Position, "Unknown function %s", call.Key).WithCode("unknown-function")
			return e.unlessMacro(failure, call.Position, call.Key, e.options.Functions.Names)
		},
	}
}

// parse returns the calls of a snippet, with the loops in it expanded.
func (e *evaluator) parse(s *snippet) (*snippet, error) {
	if e.template.hasLoops && s != nil {
		s, _ = e.expandWithin(s)
	}
	return e.parser.Parse(s)
}

// validated is parse with the checks, if they are on.
func (e *evaluator) validated(s *snippet) (*snippet, error) {
	parsed, err := e.parse(s)
	if err == nil && e.checks() {
		err = function.Validate(parsed)
	}
	return parsed, err
}

// expand expands the loops among the keys of one map.
func (e *evaluator) expand(pairs []pair) ([]pair, error) {
	return e.expandLoops(pairs, func(l loop) ([]string, error) {
		if err := e.CheckExtension(); err != nil && e.checks() {
			return nil, failing(l.pair, "%w", err)
		}
		parsed, err := e.parse(l.list)
		if err != nil {
			return nil, err
		}
		list, err := function.Resolve(parsed)
		switch {
		case err != nil:
			return nil, err
		case !function.Known(list):
			if name, isRef := refOf(l.list); isRef {
				return nil, failing(l.pair, "the list %s is not known until deployment", name)
			}
			return nil, failing(l.pair, "the list is not known until deployment")
		case function.Secret(list):
			return nil, failing(l.pair, "the list comes from a NoEcho parameter, which the keys would give away")
		}
		written := function.Literal(list, l.Position)
		if array, ok := list.(*value.Array); ok {
			written = newList(l.Position)
			for _, item := range array.Items {
				written.Items = append(written.Items, function.Literal(item, l.Position))
			}
		}
		items, ok := listedTexts(written)
		if !ok {
			return nil, failing(l.pair, "the list must be a list of scalars")
		}
		return items, nil
	})
}

// expandWithin expands loops at every depth. One that fails does so only if it is evaluated.
func (e *evaluator) expandWithin(s *snippet) (*snippet, error) {
	if !isPlain(s.Entries) {
		pairs, err := e.expand(s.Entries)
		if err != nil {
			return function.NewCall(s.Entries[0], failedLoop{err}), nil
		}
		s = newMap(s.Position, pairs...)
	}
	return mapParts(s, e.expandWithin)
}

type failedLoop struct{ err error }

func (failedLoop) Validate() error                                   { return nil }
func (failedLoop) Dependencies(*function.Path) []function.Dependency { return nil }
func (failedLoop) DepAttrs(string) []string                          { return nil }
func (f failedLoop) Result() (value.Value, error)                    { return nil, f.err }

// resolveUnder resolves a snippet that stands under a condition that is not false.
func (e *evaluator) resolveUnder(truth builtin.Truth, s *snippet) (value.Value, error) {
	if truth == builtin.Undecided {
		return e.Suppose(s)
	}
	return function.Resolve(s)
}

func (e *evaluator) applyRules() error {
	e.section = "Rules"
	var failures []error
	for _, rule := range e.template.section("Rules") {
		if !isMap(rule.Value) {
			return catalog.Errorf(rule.Position, "The rule %s must be a map, not %s", rule.Key, describe(rule.Value))
		}
		parsed, err := e.validated(rule.Value)
		if err == nil && !e.checking {
			rule.Value = parsed
			err = e.applyRule(rule, &failures)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(failures...)
}

func (e *evaluator) applyRule(rule pair, failures *[]error) error {
	if written := rule.Value.Get("RuleCondition"); written != nil {
		if truth, err := e.test(written); truth != builtin.True {
			return err
		}
	}
	for _, assertion := range itemsOf(rule.Value.Get("Assertions")) {
		written := assertion.Find("Assert")
		if written == nil {
			return catalog.Errorf(assertion.Position, "An assertion of the rule %s has no Assert", rule.Key)
		}
		truth, err := e.test(written.Value)
		if err != nil {
			return err
		}
		if truth == builtin.False {
			text := "The parameters break the rule " + rule.Key
			if description, ok := textOf(assertion.Get("AssertDescription")); ok {
				text += ": " + strings.TrimSpace(description)
			}
			*failures = append(*failures, catalog.Errorf(written.Position, "%s", text).WithCode("rule"))
		}
	}
	return nil
}

func (e *evaluator) evaluateOutputs() error {
	e.section = "Outputs"
	pairs, err := e.expand(e.template.section("Outputs"))
	if err != nil {
		return err
	}
	outputs := value.NewHash(len(pairs))
	e.state.Describe(nil, outputs)
	for _, p := range pairs {
		if p.Key == transformKey {
			continue
		}
		v, err := e.evaluateOutput(p)
		if err != nil {
			return err
		}
		if v != (function.Absent{}) {
			outputs.SetString(p.Key, v)
		}
	}
	return nil
}

func (e *evaluator) evaluateOutput(p pair) (value.Value, error) {
	if err := checkOutput(p); err != nil {
		return nil, err
	}
	parsed, err := e.validated(p.Value)
	if err != nil {
		return nil, err
	}
	truth, err := e.conditionKey(parsed.Find("Condition"))
	if err != nil || truth == builtin.False {
		return function.Absent{}, err
	}
	if _, err = e.keptDependencies("The output "+p.Key, truth, parsed); err != nil || e.checking {
		return function.Absent{}, err
	}
	resolved, err := e.resolveUnder(truth, parsed)
	if err != nil {
		return nil, err
	}
	if v, found := resolved.(*value.Hash).GetString("Value"); found {
		return v, nil
	}
	return function.Absent{}, nil
}

// withoutInstances drops the resources that stand for module instances. Edges to them remain.
func withoutInstances(resources []*catalog.Resource) []*catalog.Resource {
	return slices.DeleteFunc(resources, func(r *catalog.Resource) bool { return r.Container })
}

// isForRules reports whether a function belongs in the Rules section alone.
func isForRules(name string) bool {
	switch name {
	case "Fn::Contains", "Fn::EachMemberEquals", "Fn::EachMemberIn", "Fn::ValueOf", "Fn::ValueOfAll", "Fn::RefAll":
		return true
	}
	return false
}
