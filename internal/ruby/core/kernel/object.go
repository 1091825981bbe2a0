package kernel

import (
	"cmp"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func basicObjectMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "initialize", Run: returnNil},
		{Name: "== equal?", Min: 1, Run: predicate(func(c ruby.Call) bool { return c.Self == c.Args[0] })},
		{Name: "!", Run: predicate(func(c ruby.Call) bool { return !value.Truthy(c.Self) })},
		{Name: "!=", Min: 1, Run: negated("==")},
		{Name: "__id__", Run: objectID},
		{Name: "__send__", Max: ruby.Any, Run: send},
		{Name: "instance_eval", Max: 3, Run: instanceEval},
		{Name: "instance_exec", Max: ruby.Any, Run: instanceExec},
		{Name: "method_missing", Min: 1, Max: ruby.Any, Private: true, Run: named(methodMissing)},
		{Name: "singleton_method_added singleton_method_removed", Min: 1, Private: true, Run: returnNil},
	}
}

func objectMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "class", Run: getter(func(c ruby.Call) ruby.Value { return c.ClassOf(c.Self) })},
		{Name: "is_a? kind_of?", Min: 1, Run: isA},
		{Name: "instance_of?", Min: 1, Run: instanceOf},
		{Name: "nil?", Run: predicate(func(c ruby.Call) bool { return c.Self == nil })},
		{Name: "===", Min: 1, Run: caseEqual},
		{Name: "=~", Min: 1, Run: returnNil},
		{Name: "!~", Min: 1, Run: negated("=~")},
		{Name: "<=>", Min: 1, Run: compareIdentity},
		{Name: "eql?", Min: 1, Run: predicate(eql)},
		{Name: "hash", Run: getter(hash)},
		{Name: "object_id", Run: objectID},
		{Name: "to_s", Run: getter(toS)},
		{Name: "inspect", Run: inspect},
		{Name: "itself taint untaint trust untrust", Run: returnSelf},
		{Name: "tainted? untrusted?", Run: returnFalse},
		{Name: "tap", Run: tap},
		{Name: "then yield_self", Iterator: true, Run: func(c ruby.Call) (ruby.Value, error) { return c.Yield(c.Self) }},
		{Name: "freeze", Run: freeze},
		{Name: "frozen?", Run: predicate(func(c ruby.Call) bool { return c.Frozen(c.Self) })},
		{Name: "dup", Run: dup},
		{Name: "clone", Keywords: "freeze", Run: clone},
		{Name: "initialize_copy", Min: 1, Run: returnSelf},
		{Name: "initialize_dup initialize_clone", Min: 1, Run: initializeCopy},
		{Name: "send", Max: ruby.Any, Run: send},
		{Name: "public_send", Max: ruby.Any, Run: send},
		{Name: "respond_to?", Min: 1, Max: 2, Run: named(respondTo)},
		{Name: "respond_to_missing?", Min: 2, Run: returnFalse},
	}
}

func negated(method string) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		result, err := c.Send(c.Self, method, c.Args[0])
		return value.Bool(!value.Truthy(result)), err
	}
}

func objectID(c ruby.Call) (ruby.Value, error) { return value.Int(c.ObjectID(c.Self)), nil }

func send(c ruby.Call) (ruby.Value, error) {
	if len(c.Args) == 0 {
		return nil, c.Raise("ArgumentError", "no method name given")
	}
	name, err := c.ToName(c.Args[0])
	switch {
	case err != nil:
		return nil, err
	case c.Name() == "public_send":
		return c.SendPublic(c.Self, name, c.Rest(1))
	}
	return c.SendWith(c.Self, name, c.Rest(1))
}

func instanceEval(c ruby.Call) (ruby.Value, error) {
	if c.Block == nil {
		return evalText(c, c.Binding().Within(c.Self, nil), c.Args)
	}
	return c.Block.InstanceExec(c.Self, ruby.Arguments{Args: []ruby.Value{c.Self}})
}

func instanceExec(c ruby.Call) (ruby.Value, error) {
	if c.Block == nil {
		return c.Yield()
	}
	return c.Block.InstanceExec(c.Self, withoutBlock(c))
}

func withoutBlock(c ruby.Call) ruby.Arguments {
	a := c.Rest(0)
	a.Block = nil
	return a
}

func methodMissing(c ruby.Call, name string) (ruby.Value, error) {
	return nil, c.NoMethod(c.Self, name)
}

func classArgument(c ruby.Call) (*ruby.Class, error) {
	class, ok := c.Args[0].(*ruby.Class)
	if !ok {
		return nil, c.Raise("TypeError", "class or module required")
	}
	return class, nil
}

func isA(c ruby.Call) (ruby.Value, error) {
	class, err := classArgument(c)
	return value.Bool(err == nil && c.IsA(c.Self, class)), err
}

func instanceOf(c ruby.Call) (ruby.Value, error) {
	class, err := classArgument(c)
	return value.Bool(c.ClassOf(c.Self) == class), err
}

func caseEqual(c ruby.Call) (ruby.Value, error) {
	equal, err := c.Equal(c.Self, c.Args[0])
	return value.Bool(equal), err
}

func compareIdentity(c ruby.Call) (ruby.Value, error) {
	if c.Self == c.Args[0] {
		return value.Int(0), nil
	}
	if !c.Visit("<=>", c.Self) { // Comparable#== asks <=> in turn
		return nil, nil
	}
	defer c.EndVisit()
	if equal, err := c.Equal(c.Self, c.Args[0]); !equal {
		return nil, err
	}
	return value.Int(0), nil
}

// eql and hash are those of package value, except for an Object, which asks them in turn.
func eql(c ruby.Call) bool {
	if _, ok := c.Self.(*ruby.Object); ok {
		return c.Self == c.Args[0]
	}
	return value.Same(c.Self, c.Args[0])
}

func hash(c ruby.Call) ruby.Value {
	if _, ok := c.Self.(*ruby.Object); ok {
		return value.Int(c.ObjectID(c.Self))
	}
	return rubytext.Hash(c.Self)
}

func toS(c ruby.Call) ruby.Value {
	if c.Self == ruby.Value(c.Main()) {
		return value.NewString("main")
	}
	return value.NewString(c.DefaultToS(c.Self))
}

func inspect(c ruby.Call) (ruby.Value, error) {
	_, lazy := ruby.DataOf[ruby.LazyIvars](c.Self)
	if lazy || c.Self == ruby.Value(c.Main()) {
		return toS(c), nil
	}
	text := strings.TrimSuffix(c.DefaultToS(c.Self), ">")
	if !c.Visit("inspect", c.Self) {
		return value.NewString(text + " ...>"), nil
	}
	defer c.EndVisit()
	separator := " "
	for _, name := range c.IvarNames(c.Self) {
		v, _ := c.Ivar(c.Self, name)
		inspected, err := c.Inspect(v)
		if err = cmp.Or(err, c.CheckSize(len(text), 1), c.Tick()); err != nil {
			return nil, err
		}
		text, separator = text+separator+name+"="+inspected, ", "
	}
	return value.NewString(text + ">"), nil
}

func tap(c ruby.Call) (ruby.Value, error) {
	_, err := c.Yield(c.Self)
	return c.Self, err
}

func freeze(c ruby.Call) (ruby.Value, error) {
	c.Freeze(c.Self)
	return c.Self, nil
}

func dup(c ruby.Call) (ruby.Value, error) { return copyOf(c, false, "initialize_dup") }

func clone(c ruby.Call) (ruby.Value, error) {
	frozen := c.Frozen(c.Self)
	if wanted, _ := c.Keyword("freeze"); wanted != nil {
		frozen = value.Truthy(wanted)
	}
	copied, err := copyOf(c, true, "initialize_clone")
	if err == nil && frozen {
		c.Freeze(copied)
	}
	return copied, err
}

func copyOf(c ruby.Call, withSingleton bool, initializer string) (ruby.Value, error) {
	copied := c.Dup(c.Self, withSingleton)
	if _, isObject := copied.(*ruby.Object); !isObject {
		if m, ok := c.MethodOf(copied, "initialize_copy"); !ok || m.IsBuiltin() || copied == c.Self {
			return copied, nil
		}
	}
	_, err := c.Send(copied, initializer, c.Self)
	return copied, err
}

func initializeCopy(c ruby.Call) (ruby.Value, error) {
	_, err := c.Send(c.Self, "initialize_copy", c.Args[0])
	return c.Self, err
}

func respondTo(c ruby.Call, name string) (ruby.Value, error) {
	responds, err := c.Responds(c.Self, name, value.Truthy(c.Arg(1)))
	return value.Bool(responds), err
}

func nilMethods() []ruby.Method {
	return append(logicMethods(),
		ruby.Method{Name: "to_s", Run: getter(func(ruby.Call) ruby.Value { return value.NewFrozenString("") })},
		ruby.Method{Name: "to_a", Run: getter(func(ruby.Call) ruby.Value { return value.NewArray() })},
		ruby.Method{Name: "to_h", Run: getter(func(ruby.Call) ruby.Value { return value.NewHash(0) })},
		ruby.Method{Name: "to_i", Run: getter(func(ruby.Call) ruby.Value { return value.Int(0) })},
		ruby.Method{Name: "to_f", Run: getter(func(ruby.Call) ruby.Value { return value.Float(0) })},
	)
}

func booleanMethods() []ruby.Method {
	return append(logicMethods(), ruby.Method{Name: "to_s", Run: getter(func(c ruby.Call) ruby.Value {
		return value.NewFrozenString(c.Describe(c.Self))
	})})
}

func logicMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "inspect", Run: getter(func(c ruby.Call) ruby.Value { return value.NewString(c.Describe(c.Self)) })},
		{Name: "&", Min: 1, Run: predicate(func(c ruby.Call) bool { return value.Truthy(c.Self) && value.Truthy(c.Args[0]) })},
		{Name: "|", Min: 1, Run: predicate(func(c ruby.Call) bool { return value.Truthy(c.Self) || value.Truthy(c.Args[0]) })},
		{Name: "^", Min: 1, Run: predicate(func(c ruby.Call) bool { return value.Truthy(c.Self) != value.Truthy(c.Args[0]) })},
	}
}
