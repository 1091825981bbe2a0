package yaql

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/internal/suggest"
)

// A kind is what a parameter takes.
type kind uint8

const (
	anything kind = iota
	text
	textOrNull
	integer // or a boolean
	boolean
	list
	collection // a list or a query
	mapping
	regex
	pattern // a regex or its text
	lambda  // an expression that the function evaluates itself
)

func (k kind) fits(v value.Value) bool {
	switch v.(type) {
	case nil:
		return k == anything || k == textOrNull
	case *value.String:
		return k == anything || k == text || k == textOrNull || k == pattern
	case value.Int:
		return k == anything || k == integer
	case value.Bool:
		return k == anything || k == integer || k == boolean
	case *value.Array:
		return k == anything || k == list || k == collection
	case *query:
		return k == anything || k == collection
	case *value.Hash:
		return k == anything || k == mapping
	case *python.Pattern:
		return k == anything || k == regex || k == pattern
	}
	return k == anything
}

func toInt(v value.Value) int {
	whole, _ := python.ToInt(v)
	return int(whole.(value.Int))
}

// A style is how a function may be called.
type style uint8

const (
	plain  style = 1 << iota // f(x)
	method                   // x.f()
	either = plain | method
)

// A param's name ends with "?" if it may be left out. One named "*" takes all further arguments.
type param struct {
	name string
	kind kind
}

// A builtin is one overload of a function. The receiver of a method is its first parameter.
type builtin struct {
	name   string
	style  style
	params []param
	run    func(c *call) (value.Value, error)
	// keywords takes named arguments beyond the parameters.
	keywords bool
}

// table holds the overloads of each name, in the order in which they are tried.
var table struct {
	once      sync.Once
	overloads map[string][]builtin
}

func builtins() map[string][]builtin {
	table.once.Do(func() {
		table.overloads = map[string][]builtin{}
		for _, b := range slices.Concat(stringFunctions(), queryFunctions(), listFunctions(), mapFunctions(), otherFunctions()) {
			table.overloads[b.name] = append(table.overloads[b.name], b)
		}
	})
	return table.overloads
}

// An argument is evaluated at most once, however many overloads are tried.
type argument struct {
	keyword   string
	node      *node
	value     value.Value
	evaluated bool
}

// A call is a builtin with its arguments.
type call struct {
	*evaluator
	frame *frame
	// args go by parameter, and are nil for one that is left out. Those for "*" follow.
	args     []*argument
	keywords []*argument
}

func (e *evaluator) call(n *node, f *frame, receiver []value.Value) (value.Value, error) {
	overloads := builtins()[n.name]
	if overloads == nil {
		return nil, unknownFunction(n.name)
	}
	how, given := plain, make([]*argument, 0, 1+len(n.parts))
	if receiver != nil {
		how, given = method, append(given, &argument{value: receiver[0], evaluated: true})
	}
	takesPairs := n.name == "dict" || n.name == "switch"
	for _, part := range n.parts {
		if part.kind == pairNode && part.parts[0].kind == wordNode && !takesPairs {
			given = append(given, &argument{keyword: part.parts[0].name, node: part.parts[1]})
		} else {
			given = append(given, &argument{node: part})
		}
	}
	for i := range overloads {
		c := &call{evaluator: e, frame: f}
		if overloads[i].style&how == 0 || !c.place(&overloads[i], given) {
			continue
		}
		if fits, err := c.evaluate(&overloads[i]); err != nil {
			return nil, err
		} else if fits {
			return e.measured(c.run(&overloads[i]))
		}
	}
	return nil, noOverload(overloads, how, given)
}

// A callError names the innermost function that failed.
type callError struct{ error }

func (c *call) run(b *builtin) (value.Value, error) {
	result, err := b.run(c)
	if errors.Is(err, errEnd) {
		err = errors.New("the collection is empty")
	}
	if _, named := errors.AsType[callError](err); err != nil && !named {
		err = callError{fmt.Errorf("%s: %w", b.name, err)}
	}
	return result, err
}

// place puts the given arguments at their parameters, and reports whether they are the right ones.
func (c *call) place(b *builtin, given []*argument) bool {
	fixed := b.params
	if len(fixed) > 0 && fixed[len(fixed)-1].name == "*" {
		fixed = fixed[:len(fixed)-1]
	}
	c.args = make([]*argument, len(fixed))
	for i, a := range given {
		if a.keyword != "" {
			i = slices.IndexFunc(fixed, func(p param) bool { return strings.TrimSuffix(p.name, "?") == a.keyword })
		}
		switch {
		case i < 0 && b.keywords:
			c.keywords = append(c.keywords, a)
		case i >= len(fixed) && len(fixed) < len(b.params):
			c.args = append(c.args, a)
		case i < 0 || i >= len(fixed) || c.args[i] != nil:
			return false
		default:
			c.args[i] = a
		}
	}
	for i, p := range fixed {
		if c.args[i] == nil && !strings.HasSuffix(p.name, "?") {
			return false
		}
	}
	return true
}

// evaluate evaluates the arguments that are no lambdas, and reports whether each is of its kind.
func (c *call) evaluate(b *builtin) (fits bool, err error) {
	for i, a := range slices.Concat(c.args, c.keywords) {
		wanted := anything
		if i < len(c.args) {
			wanted = b.params[min(i, len(b.params)-1)].kind
		}
		if a == nil || wanted == lambda {
			continue
		}
		if !a.evaluated {
			if a.node.kind == pairNode {
				return false, nil
			}
			if a.value, err = c.eval(a.node, c.frame); err != nil {
				return false, err
			}
			a.evaluated = true
		}
		if !wanted.fits(a.value) {
			return false, nil
		}
	}
	return true, nil
}

func unknownFunction(name string) error {
	if nearest := suggest.Nearest(name, slices.Collect(maps.Keys(builtins()))); nearest != "" {
		return fmt.Errorf("unknown or unsupported function '%s'; did you mean '%s'?", name, nearest)
	}
	return fmt.Errorf("unknown or unsupported function '%s'", name)
}

func noOverload(overloads []builtin, how style, given []*argument) error {
	name := overloads[0].name
	if !slices.ContainsFunc(overloads, func(b builtin) bool { return b.style&how != 0 }) {
		if how == plain {
			return fmt.Errorf("%s is a method: write x.%s(…)", name, name)
		}
		return fmt.Errorf("%s is not a method: write %s(x, …)", name, name)
	}
	kinds := make([]string, len(given))
	for i, a := range given {
		if kinds[i] = "…"; a.evaluated {
			kinds[i] = python.Kind(a.value)
		}
		if a.keyword != "" {
			kinds[i] = a.keyword + " => " + kinds[i]
		}
	}
	return fmt.Errorf("%s cannot take (%s)", name, strings.Join(kinds, ", "))
}

func (c *call) has(i int) bool { return i < len(c.args) && c.args[i] != nil }

// value returns an argument, or null for one that is left out.
func (c *call) value(i int) value.Value {
	if !c.has(i) {
		return nil
	}
	return c.args[i].value
}

// values returns the arguments from the given one on.
func (c *call) values(from int) []value.Value {
	values := make([]value.Value, 0, len(c.args))
	for i := from; i < len(c.args); i++ {
		values = append(values, c.value(i))
	}
	return values
}

func (c *call) text(i int) string {
	content, _ := value.Text(c.value(i))
	return content
}

func (c *call) integer(i, fallback int) int {
	if !c.has(i) {
		return fallback
	}
	return toInt(c.value(i))
}

func (c *call) items(i int) *query { return c.iterate(c.value(i)) }

func (c *call) hash(i int) *value.Hash { return c.value(i).(*value.Hash) }

// apply evaluates a lambda. One that is left out gives its first operand.
func (c *call) apply(i int, operands ...value.Value) (value.Value, error) {
	if !c.has(i) {
		return operands[0], nil
	}
	return c.eval(c.args[i].node, c.frame.with(operands...))
}

func (c *call) selector(i int) func(value.Value) (value.Value, error) {
	return func(item value.Value) (value.Value, error) { return c.apply(i, item) }
}

// predicate returns a test of whether a lambda's truth is the wanted one.
func (c *call) predicate(i int, wanted bool) func(value.Value) (bool, error) {
	return func(item value.Value) (bool, error) {
		result, err := c.apply(i, item)
		return python.Truthy(result) == wanted, err
	}
}
