package ruby

import (
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// A Call is what a built-in method or a Go block is given. It may be kept, and Args belongs to the callee.
type Call struct {
	*Interpreter
	Self Value
	Args []Value
	// Block is nil if there is none.
	Block *Proc
	// Keywords is nil unless keyword arguments were passed. See [Method.Keywords].
	Keywords *value.Hash

	method *method
}

// Arguments are all that a caller can pass.
type Arguments struct {
	// Args is taken over by the callee.
	Args []Value
	// Keywords says that the last of Args is a hash of keyword arguments.
	Keywords bool
	Block    *Proc
}

// Name returns the name under which the built-in method was called.
func (c Call) Name() string {
	if c.method == nil {
		return ""
	}
	return c.method.name
}

// Arg returns an argument, or nil if there are not that many.
func (c Call) Arg(i int) Value {
	if i < len(c.Args) {
		return c.Args[i]
	}
	return nil
}

// Keyword returns a keyword argument.
func (c Call) Keyword(name string) (Value, bool) {
	if c.Keywords == nil {
		return nil, false
	}
	return c.Keywords.Get(value.Symbol(name))
}

// Rest returns the arguments from the given one on, with the keywords and the block, to hand on to another call.
func (c Call) Rest(from int) Arguments {
	args := c.Args[min(from, len(c.Args)):]
	if c.Keywords != nil && c.method != nil && c.method.builtin.Keywords != "" {
		args = append(slices.Clip(args), c.Keywords)
	}
	return Arguments{args, c.Keywords != nil && len(args) > 0, c.Block}
}

// Yield calls the block, or raises LocalJumpError if there is none.
func (c Call) Yield(args ...Value) (Value, error) {
	if c.Block == nil {
		return nil, c.noBlock()
	}
	return c.Block.Call(args...)
}

func (in *Interpreter) noBlock() error { return in.Raise("LocalJumpError", "no block given (yield)") }

// Enumerator returns the Enumerator that stands for this call without a block.
func (c Call) Enumerator() (Value, error) {
	if c.runtime.enumerate == nil {
		return nil, c.Unsupported("Enumerator")
	}
	return c.runtime.enumerate(c.Interpreter, c.Self, c.Name(), c.Rest(0).Args)
}

// newArguments returns a list that nothing else refers to.
func (in *Interpreter) newArguments(n int) []Value { return in.slabs.values.Make(n)[:n] }

func (in *Interpreter) copyArguments(args []Value) []Value {
	list := in.newArguments(len(args))
	copy(list, args)
	return list
}

// Send calls a method, whatever its visibility.
func (in *Interpreter) Send(receiver Value, name string, args ...Value) (Value, error) {
	return in.SendWith(receiver, name, Arguments{Args: in.copyArguments(args)})
}

// SendBlock is [Interpreter.Send] with a block, which may be nil.
func (in *Interpreter) SendBlock(receiver Value, name string, block *Proc, args ...Value) (Value, error) {
	return in.SendWith(receiver, name, Arguments{Args: in.copyArguments(args), Block: block})
}

// SendWith is [Interpreter.Send] with any kind of argument.
func (in *Interpreter) SendWith(receiver Value, name string, a Arguments) (Value, error) {
	m := in.findMethod(in.dispatchClass(receiver), name)
	if m.method == nil {
		return in.methodMissing(receiver, name, a, missingFunction)
	}
	return in.Invoke(m, receiver, a)
}

// SendPublic is [Interpreter.SendWith] for public methods only.
func (in *Interpreter) SendPublic(receiver Value, name string, a Arguments) (Value, error) {
	m := in.findMethod(in.dispatchClass(receiver), name)
	if m.method == nil || m.method.visibility != Public {
		return in.methodMissing(receiver, name, a, whyRefused(m))
	}
	return in.Invoke(m, receiver, a)
}

// Invoke calls a method that was found before.
func (in *Interpreter) Invoke(m Callable, self Value, a Arguments) (Value, error) {
	in.invocations++
	switch method := m.method; {
	case method.builtin != nil:
		return in.invokeBuiltin(method, self, a)
	case method.body != nil:
		return in.invokeBody(m, self, a)
	case method.proc != nil:
		return method.proc.invokeAsMethod(m, self, a)
	case method.writer:
		if len(a.Args) != 1 {
			return nil, in.ArityError(len(a.Args), 1, 1)
		}
		return a.Args[0], in.SetIvar(self, method.ivar, a.Args[0])
	case len(a.Args) != 0:
		return nil, in.ArityError(len(a.Args), 0, 0)
	}
	v, _ := in.Ivar(self, m.method.ivar)
	return v, nil
}

func (in *Interpreter) invokeBuiltin(m *method, self Value, a Arguments) (Value, error) {
	declared := m.builtin
	c := Call{Interpreter: in, Self: self, Args: a.Args, Block: a.Block, method: m}
	if a.Keywords {
		last := len(a.Args) - 1
		c.Keywords, _ = a.Args[last].(*value.Hash)
		if declared.Keywords != "" && c.Keywords != nil {
			c.Args = a.Args[:last]
			if err := c.checkKeywords(); err != nil {
				return nil, err
			}
		}
	}
	if n := len(c.Args); n != declared.Min && (n < declared.Min || declared.Max != Any && n > declared.Max) {
		return nil, in.ArityError(n, declared.Min, declared.Max)
	}
	if declared.Iterator && a.Block == nil {
		return c.Enumerator()
	}
	if declared.Mutates {
		if err := in.CheckFrozen(self); err != nil {
			return nil, err
		}
	}
	if in.depth >= maxDepth {
		return nil, in.tooDeep()
	}
	in.depth++
	result, err := declared.Run(c)
	in.depth--
	return result, err
}

func (c Call) checkKeywords() error {
	allowed := c.method.builtin.Keywords
	if allowed == "*" {
		return nil
	}
	for _, entry := range c.Keywords.Entries() {
		if name, _ := entry.Key.(value.Symbol); !hasWord(allowed, string(name)) {
			return c.Unsupported("the option " + c.textOr(entry.Key, c.Inspect) + " of " + c.Name())
		}
	}
	return nil
}

func hasWord(words, word string) bool {
	for candidate := range strings.SplitSeq(words, " ") {
		if candidate == word {
			return true
		}
	}
	return false
}

// ArityError returns the ArgumentError for a wrong number of arguments. The bounds are as in [Method].
func (in *Interpreter) ArityError(given, least, most int) error {
	return in.Raise("ArgumentError", "wrong number of arguments (given %d, expected %s)", given, describeArity(least, most))
}

func describeArity(least, most int) string {
	switch text := strconv.Itoa(least); {
	case most == Any:
		return text + "+"
	case most > least:
		return text + ".." + strconv.Itoa(most)
	default:
		return text
	}
}

// Each calls each on a collection, and hands visit every item; several values yielded at once come as an array.
// To stop early, visit returns [ErrStop], which Each does not pass on.
func (in *Interpreter) Each(collection Value, visit func(item Value) error) error {
	stopped := &jump{kind: syntax.Break, proc: &Proc{}}
	_, err := in.SendBlock(collection, "each", in.NewProc(-1, func(c Call) (Value, error) {
		item := c.Arg(0)
		if len(c.Args) > 1 {
			item = value.NewArray(c.Args...)
		}
		err := visit(item)
		if err == ErrStop { //nolint:errorlint // never wrapped
			err = stopped
		}
		return nil, err
	}))
	if err == error(stopped) { //nolint:errorlint // never wrapped
		return nil
	}
	return err
}
