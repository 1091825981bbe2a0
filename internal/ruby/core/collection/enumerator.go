package collection

import (
	"cmp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// An enumerator stands for a call that still lacks its block.
type enumerator struct {
	receiver ruby.Value
	method   string
	args     []ruby.Value
	size     ruby.Value // a number, a proc, or nil to work it out from the method
	sequence *sequence

	cursor
}

// A cursor is how far next has come.
type cursor struct {
	fiber     *ruby.Fiber
	lookahead *item
	ended     bool
	result    ruby.Value
	fed       ruby.Value
}

// CopyData implements [ruby.DataCopier].
func (e *enumerator) CopyData() any {
	copied := *e
	copied.cursor = cursor{}
	return &copied
}

func enumeratorOf(c ruby.Call) *enumerator { return ruby.Data[*enumerator](c.Self) }

func enumerate(in *ruby.Interpreter, receiver ruby.Value, method string, args []ruby.Value) (ruby.Value, error) {
	e := &enumerator{receiver: receiver, method: method, args: args, sequence: sequenceOf(in, receiver, method, args)}
	class := in.Class("Enumerator")
	if e.sequence != nil {
		class = in.Class("Enumerator::ArithmeticSequence")
	}
	if _, chained := ruby.DataOf[*enumerator](receiver); chained && in.ClassOf(receiver).Name() == "Enumerator::Lazy" {
		return in.Send(ruby.NewObject(class, e), "lazy")
	}
	return ruby.NewObject(class, e), nil
}

func kernelMethods() []ruby.Method {
	return []ruby.Method{{Name: "to_enum enum_for", Max: ruby.Any, Run: func(c ruby.Call) (_ ruby.Value, err error) {
		e := &enumerator{receiver: c.Self, method: "each", size: c.NewProc(0, unknownSize)}
		if len(c.Args) > 0 {
			e.args = c.Args[1:]
			e.method, err = c.ToName(c.Args[0])
		}
		if c.Block != nil {
			e.size = c.Block
		}
		return ruby.NewObject(c.Class("Enumerator"), e), err
	}}}
}

func unknownSize(ruby.Call) (ruby.Value, error) { return nil, nil }

func enumeratorClassMethods() []ruby.Method {
	return []ruby.Method{{Name: "produce", Max: 1, Run: enumeratorProduce}}
}

func enumeratorMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "initialize", Max: 1, Mutates: true, Run: enumeratorInitialize},
		{Name: "each", Max: ruby.Any, Run: enumeratorEach},
		{Name: "with_index", Max: 1, Iterator: true, Run: enumeratorWithIndex},
		{Name: "each_with_index", Iterator: true, Run: enumeratorWithIndex},
		{Name: "with_object each_with_object", Min: 1, Iterator: true, Run: enumeratorWithObject},
		{Name: "next next_values peek peek_values", Run: enumeratorNext},
		{Name: "feed", Min: 1, Run: enumeratorFeed},
		{Name: "rewind", Run: func(c ruby.Call) (ruby.Value, error) {
			enumeratorOf(c).rewind()
			_, _, err := c.TrySend(enumeratorOf(c).receiver, "rewind")
			return c.Self, err
		}},
		{Name: "size", Run: enumeratorSize},
		{Name: "+", Min: 1, Run: chain},
		{Name: "inspect", Run: func(c ruby.Call) (ruby.Value, error) {
			receiver, call, err := enumeratorOf(c).describe(c)
			return value.NewString("#<" + c.ClassOf(c.Self).String() + ": " + receiver + ":" + call + ">"), err
		}},
	}
}

func uninitialized(c ruby.Call) error { return c.Raise("ArgumentError", "uninitialized enumerator") }

// newGenerator returns an object whose each calls body with a yielder.
func newGenerator(c ruby.Call, body *ruby.Proc) ruby.Value {
	return ruby.NewObject(c.Class("Enumerator::Generator"), body)
}

// generate returns an enumerator of what produce emits.
func generate(c ruby.Call, produce func(emit func(ruby.Value) error) error) ruby.Value {
	body := c.NewProc(1, func(run ruby.Call) (ruby.Value, error) {
		run.Block = ruby.Data[*ruby.Proc](run.Args[0])
		return nil, produce(yielder(run))
	})
	return ruby.NewObject(c.Class("Enumerator"), &enumerator{receiver: newGenerator(c, body), method: "each"})
}

// withBody gives a method of a generator or a yielder the block behind it.
func withBody(run func(c ruby.Call, body *ruby.Proc) (ruby.Value, error)) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		body, ok := ruby.DataOf[*ruby.Proc](c.Self)
		if !ok || body == nil {
			return nil, uninitialized(c)
		}
		return run(c, body)
	}
}

func generatorMethods() []ruby.Method {
	return []ruby.Method{{Name: "each", Max: ruby.Any, Iterator: true, Run: withBody(generatorEach)}}
}

func generatorEach(c ruby.Call, body *ruby.Proc) (ruby.Value, error) {
	return body.Call(append([]ruby.Value{ruby.NewObject(c.Class("Enumerator::Yielder"), c.Block)}, c.Args...)...)
}

func yielderMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "yield", Max: ruby.Any, Run: withBody(func(c ruby.Call, block *ruby.Proc) (ruby.Value, error) {
			return block.Call(c.Args...)
		})},
		{Name: "<<", Min: 1, Run: withBody(func(c ruby.Call, block *ruby.Proc) (ruby.Value, error) {
			return c.Self, failure(block.Call(c.Args...))
		})},
		{Name: "to_proc", Run: withBody(func(_ ruby.Call, block *ruby.Proc) (ruby.Value, error) { return block, nil })},
	}
}

func enumeratorInitialize(c ruby.Call) (ruby.Value, error) {
	if c.Block == nil {
		return nil, c.Raise("ArgumentError", "tried to create Proc object without a block")
	}
	*enumeratorOf(c) = enumerator{receiver: newGenerator(c, c.Block), method: "each", size: c.Arg(0)}
	return c.Self, nil
}

func enumeratorProduce(c ruby.Call) (ruby.Value, error) {
	if c.Block == nil {
		return nil, c.Raise("ArgumentError", "no block given")
	}
	produced := generate(c, func(emit func(ruby.Value) error) (err error) {
		v := c.Arg(0)
		if len(c.Args) == 0 {
			v, err = c.Block.Call(nil)
		}
		for err == nil {
			if err = emit(v); err == nil {
				v, err = c.Block.Call(v)
			}
		}
		if _, ended := c.Rescue(err, "StopIteration"); ended {
			return nil
		}
		return err
	})
	ruby.Data[*enumerator](produced).size = infinity()
	return produced, nil
}

// run makes the call, with a block.
func (e *enumerator) run(c ruby.Call, block *ruby.Proc, more ...ruby.Value) (ruby.Value, error) {
	if e.method == "" {
		return nil, uninitialized(c)
	}
	if e.sequence != nil {
		return c.Self, e.sequence.walk(c, func(v ruby.Value) error { return failure(block.Call(v)) })
	}
	a := ruby.Arguments{Args: slices.Concat(e.args, more), Block: block}
	if n := len(a.Args); n > 0 { // keywords were kept as a hash at the end
		options, isHash := a.Args[n-1].(*value.Hash)
		a.Keywords = isHash && options.Len() > 0 && !slices.ContainsFunc(options.Keys(), func(key ruby.Value) bool {
			_, isSymbol := key.(value.Symbol)
			return !isSymbol
		})
	}
	return c.SendWith(e.receiver, e.method, a)
}

func enumeratorEach(c ruby.Call) (ruby.Value, error) {
	e := enumeratorOf(c)
	switch {
	case c.Block != nil:
		return e.run(c, c.Block, c.Args...)
	case len(c.Args) > 0:
		return enumerate(c.Interpreter, e.receiver, e.method, slices.Concat(e.args, c.Args))
	}
	return c.Self, nil
}

// accompany yields each item with a second value, and hands the block's result back to the method.
func accompany(c ruby.Call, companion func() ruby.Value) (ruby.Value, error) {
	return c.SendBlock(c.Self, "each", c.NewProc(-1, func(yielded ruby.Call) (ruby.Value, error) {
		return c.Block.Call(itemOf(yielded.Args).value, companion())
	}))
}

func enumeratorWithIndex(c ruby.Call) (_ ruby.Value, err error) {
	index := 0
	if c.Arg(0) != nil {
		if index, err = c.ToInt(c.Args[0]); err != nil {
			return nil, err
		}
	}
	return accompany(c, func() ruby.Value {
		index++
		return value.Int(index - 1)
	})
}

func enumeratorWithObject(c ruby.Call) (ruby.Value, error) {
	return c.Args[0], failure(accompany(c, func() ruby.Value { return c.Args[0] }))
}

// advance returns the next item, if there is one more.
func (e *enumerator) advance(c ruby.Call) (it item, more bool, err error) {
	if e.lookahead != nil {
		it, e.lookahead = *e.lookahead, nil
		return it, true, nil
	}
	if e.ended {
		return it, false, nil
	}
	if e.fiber == nil {
		if e.fiber, err = c.NewFiber(func(suspend func(ruby.Value) error) error { return e.produce(c, suspend) }); err != nil {
			return it, false, err
		}
	}
	values, more, err := e.fiber.Resume()
	if !more {
		e.fiber, e.ended = nil, err == nil
		return it, false, err
	}
	return itemOf(values.(*value.Array).Items), true, nil
}

func (e *enumerator) produce(c ruby.Call, suspend func(ruby.Value) error) (err error) {
	block := c.NewProc(-1, func(yielded ruby.Call) (fed ruby.Value, err error) {
		err = suspend(value.NewArray(yielded.Args...))
		fed, e.fed = e.fed, nil
		return fed, err
	})
	if enumeratorOf(c) == e {
		e.result, err = c.SendBlock(c.Self, "each", block)
	} else {
		e.result, err = e.run(c, block)
	}
	return err
}

func (e *enumerator) rewind() {
	if e.fiber != nil {
		e.fiber.Stop()
	}
	e.cursor = cursor{}
}

func enumeratorNext(c ruby.Call) (ruby.Value, error) {
	e := enumeratorOf(c)
	it, more, err := e.advance(c)
	if err != nil {
		return nil, err
	}
	if !more {
		end := c.NewException(c.Class("StopIteration"), "iteration reached an end")
		end.SetDetail("result", e.result)
		return nil, end
	}
	if strings.HasPrefix(c.Name(), "peek") {
		e.lookahead = &it
	}
	if strings.HasSuffix(c.Name(), "_values") {
		return value.NewArray(it.values()...), nil
	}
	return it.value, nil
}

func enumeratorFeed(c ruby.Call) (ruby.Value, error) {
	if enumeratorOf(c).fed != nil {
		return nil, c.Raise("TypeError", "feed value already set")
	}
	enumeratorOf(c).fed = c.Args[0]
	return nil, nil
}

// describe returns the receiver and the call as inspect shows them.
func (e *enumerator) describe(c ruby.Call) (receiver, call string, err error) {
	receiver, err = c.Inspect(e.receiver)
	var args []string
	for _, arg := range e.args {
		entries := []value.Entry{{Value: arg}}
		if options, ok := arg.(*value.Hash); ok && e.sequence != nil {
			entries = options.Entries()
		}
		for _, entry := range entries {
			text, failed := c.Inspect(entry.Value)
			if name, ok := entry.Key.(value.Symbol); ok {
				text = string(name) + ": " + text
			}
			args, err = append(args, text), cmp.Or(err, failed)
		}
	}
	if len(args) == 0 {
		return receiver, e.method, err
	}
	return receiver, e.method + "(" + strings.Join(args, ", ") + ")", err
}

func enumeratorSize(c ruby.Call) (ruby.Value, error) {
	e := enumeratorOf(c)
	if block, ok := e.size.(*ruby.Proc); ok {
		return block.Call(e.args...)
	}
	switch {
	case e.size != nil:
		return e.size, nil
	case e.sequence != nil:
		return e.sequence.size(c)
	}
	switch e.method {
	case "find", "detect", "find_index", "index", "rindex", "take_while", "drop_while", "bsearch", "each_line", "gsub", "step":
		return nil, nil
	case "loop":
		return infinity(), nil
	case "cycle":
		if cmp.Or(e.args...) == nil {
			return infinity(), nil
		}
	case "upto":
		if !isInteger(e.receiver) {
			return nil, nil
		}
	case "times", "downto", "each_byte", "each_slice", "each_cons",
		"combination", "permutation", "repeated_combination", "repeated_permutation":
	default:
		size, _, err := c.TrySend(e.receiver, "size")
		return size, err
	}
	if size, _, err := c.TrySend(e.receiver, "size"); !isInteger(size) || err != nil {
		return size, err
	}
	return count(on(c, c.Self)) // these have no effects, and nothing simpler gives their number
}
