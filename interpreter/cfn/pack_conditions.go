package cfn

import (
	"cmp"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

// A condition is one as packaging sees it. Those of the root are all undecided.
type condition struct {
	truth builtin.Truth
	// name is what stands for an undecided one in the packaged template.
	name *snippet
	// definition is set for a module's own.
	definition pair
}

func (c condition) branch(arguments *snippet) *snippet {
	if c.truth == builtin.True {
		return arguments.Items[1]
	}
	return arguments.Items[2]
}

// conditionKey decides what the key Condition holds: a name, or a call that gives one. Without the key it is true.
func (in *instance) conditionKey(written *snippet) (condition, error) {
	if written.IsNull() {
		return condition{truth: builtin.True}, nil
	}
	packaged, err := in.rewrite(written)
	switch {
	case err != nil:
		return condition{}, err
	case isRemoval(packaged):
		return condition{truth: builtin.True}, nil
	}
	name, ok := textOf(packaged)
	if !ok || in == nil {
		return condition{name: packaged}, nil
	}
	owner, found, err := in.lookUpName(conditionsSection, written, name)
	if owner == nil || owner.isRoot() {
		return condition{name: newText(name, written.Position)}, err
	}
	c, err := owner.decide(*found, written.Position)
	c.name = newText(c.definition.Key, written.Position)
	return c, err
}

// guarded decides the Condition of the instance's entry.
func (in *instance) guarded() (condition, error) {
	if in.guard != nil {
		return *in.guard, nil
	}
	written := in.entry.Get("Condition")
	if written == nil {
		return condition{truth: builtin.True}, nil
	}
	var c condition
	err := in.follow(step{in: in.caller, kind: "Condition of the entry", name: in.name}, written.Position, func() error {
		return in.caller.enter(written.Position, func() (err error) {
			c, err = in.caller.conditionKey(written)
			return err
		})
	})
	if err == nil {
		in.guard = &c
	}
	return c, err
}

// decide works out one of the module's own conditions, once.
func (in *instance) decide(declared pair, at catalog.Position) (condition, error) {
	if c := in.conditions[declared.Key]; c != nil {
		return *c, nil
	}
	c := condition{definition: pair{Key: in.scope.Prefix + declared.Key, Position: declared.Position}}
	err := in.follow(step{in: in, kind: "condition", name: declared.Key}, at, func() error {
		return in.enter(declared.Position, func() (err error) {
			c.truth, c.definition.Value, err = in.vanishingTest(declared.Value)
			return err
		})
	})
	if err != nil {
		return c, err
	}
	if in.conditions == nil {
		in.conditions = map[string]*condition{}
	}
	in.conditions[declared.Key] = &c
	return c, nil
}

// ifCondition decides the first argument of a Fn::If, which is a name or an inline test.
func (in *instance) ifCondition(written *snippet) (condition, error) {
	switch name, _ := callOf(written); {
	case in.isRoot():
		packaged, err := in.rewrite(written)
		return condition{name: packaged}, err
	case name == "Fn::Equals" || isLogical(name) || isMap(written):
		truth, packaged, err := in.vanishingTest(written)
		return condition{truth: truth, name: packaged}, err
	}
	packaged, err := in.rewrite(written)
	if err != nil {
		return condition{}, err
	}
	if _, isName := packaged.Text(); isName {
		return in.conditionKey(written)
	}
	return condition{truth: truthOf(packaged), name: packaged}, nil
}

func (in *instance) rewriteIf(s *snippet, rewrite rewriter) (*snippet, error) {
	at, arguments := s.Entries[0].Position, s.Entries[0].Value
	if len(arguments.Items) != 3 {
		return withArguments(s, in.rewrite)
	}
	c, err := in.ifCondition(arguments.Items[0])
	if err != nil {
		return nil, err
	}
	if c.truth != builtin.Undecided {
		branch, err := rewrite(c.branch(arguments))
		if err == nil && isNoValue(branch) {
			branch = removal(branch)
		}
		return branch, err
	}
	branches, err := mapParts(newList(at, arguments.Items[1:]...), rewrite)
	if err != nil {
		return nil, err
	}
	return newCall("Fn::If", newList(at, c.name, branches.Items[0], branches.Items[1]), at), nil
}

// test packages the definition of a condition, or an operand of one. The truth holds even beside the error that a
// parameter has no value, since another operand may decide without it.
func (in *instance) test(s *snippet) (builtin.Truth, *snippet, error) {
	s, err := in.open(s)
	if err != nil {
		return builtin.Undecided, nil, err
	}
	if len(s.Entries) == 1 && s.Entries[0].Key == "Condition" {
		return in.testByName(s.Entries[0])
	}
	var packaged *snippet
	switch name, argument := callOf(s); {
	case name == "Fn::If":
		packaged, err = in.rewriteIf(s, func(branch *snippet) (*snippet, error) {
			_, packaged, err := in.test(branch)
			return packaged, err
		})
	case !isLogical(name):
		packaged, err = in.rewrite(s)
	case !takesOperands(name, argument):
		packaged, err = withArguments(s, in.rewrite)
	default:
		return in.testOperands(s.Entries[0])
	}
	if err != nil {
		return builtin.Undecided, nil, err
	}
	return truthOf(packaged), packaged, nil
}

// vanishingTest is test where one that is decided leaves no trace, and so reads nothing.
func (in *instance) vanishingTest(s *snippet) (builtin.Truth, *snippet, error) {
	truth, packaged, err := in.test(s)
	if truth != builtin.Undecided {
		return truth, nil, nil
	}
	return truth, packaged, err
}

func (in *instance) testByName(written pair) (builtin.Truth, *snippet, error) {
	at := written.Position
	if written.Value.IsNull() {
		return builtin.Undecided, nil, catalog.Errorf(at, "Condition takes the name of a condition")
	}
	c, err := in.conditionKey(written.Value)
	if err != nil || c.truth == builtin.Undecided {
		return builtin.Undecided, newCall("Condition", c.name, at), err
	}
	operands := newList(at, function.Literal(value.Bool(true), at), function.Literal(value.Bool(c.truth == builtin.True), at))
	return c.truth, newCall("Fn::Equals", operands, at), nil
}

func (in *instance) testOperands(call pair) (builtin.Truth, *snippet, error) {
	if in.depth-in.base > document.MaxDepth/2 {
		return builtin.Undecided, nil, tooDeep(call.Position)
	}
	in.depth++
	defer func() { in.depth-- }()
	operands, truths := newList(call.Value.Position), make([]builtin.Truth, len(call.Value.Items))
	var missing error
	for i, written := range call.Value.Items {
		truth, packaged, err := in.test(written)
		if err != nil && !hasCode(err, missingParameter) {
			return builtin.Undecided, nil, err
		}
		missing = cmp.Or(missing, err)
		truths[i], operands.Items = truth, append(operands.Items, packaged)
	}
	return combine(call.Key, truths), newCall(call.Key, operands, call.Position), missing
}

func isLogical(name string) bool { return name == "Fn::And" || name == "Fn::Or" || name == "Fn::Not" }

// takesOperands reports whether a logical function has a list of the right length. Evaluation refuses any other.
func takesOperands(name string, argument *snippet) bool {
	n := len(argument.Items)
	return n == 1 || name != "Fn::Not" && n > 1 && n <= builtin.MaxOperands
}

func combine(name string, operands []builtin.Truth) builtin.Truth {
	truth := operands[0]
	for _, operand := range operands {
		if name == "Fn::And" {
			truth = min(truth, operand)
		} else {
			truth = max(truth, operand)
		}
	}
	if name == "Fn::Not" {
		return -truth
	}
	return truth
}

// truthOf decides a test that is packaged already, as one that a caller gave is.
func truthOf(packaged *snippet) builtin.Truth {
	if text, _ := textOf(packaged); text == "true" || text == "false" {
		return builtin.TruthOf(text == "true")
	}
	switch name, argument := callOf(packaged); {
	case name == "Fn::Equals" && len(argument.Items) == 2:
		left, leftIsScalar := textOf(argument.Items[0])
		right, rightIsScalar := textOf(argument.Items[1])
		if leftIsScalar && rightIsScalar {
			return builtin.TruthOf(left == right)
		}
		if identical(argument.Items[0], argument.Items[1]) {
			return builtin.True
		}
	case isLogical(name) && takesOperands(name, argument):
		truths := make([]builtin.Truth, len(argument.Items))
		for i, operand := range argument.Items {
			truths[i] = truthOf(operand)
		}
		return combine(name, truths)
	}
	return builtin.Undecided
}
