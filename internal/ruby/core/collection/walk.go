package collection

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// An item is what a collection yields at one time.
type item struct {
	value ruby.Value
	// several says that value is an array of the values that were yielded, of which there was not exactly one.
	several bool
}

func itemOf(values []ruby.Value) item {
	switch len(values) {
	case 0:
		return item{nil, true}
	case 1:
		return item{value: values[0]}
	}
	return item{value.NewArray(values...), true}
}

func (it item) values() []ruby.Value {
	if !it.several {
		return []ruby.Value{it.value}
	}
	if array, ok := it.value.(*value.Array); ok {
		return slices.Clone(array.Items)
	}
	return nil
}

// spread calls a block with the values as they were yielded, as map does.
func (it item) spread(block *ruby.Proc) (ruby.Value, error) {
	if it.several {
		return block.Call(it.values()...)
	}
	return block.Call(it.value)
}

// pass calls a block with the item as one value, as select does.
func (it item) pass(block *ruby.Proc) (ruby.Value, error) {
	if it.several && block.IsLambda() && block.Arity() > 1 {
		return it.spread(block)
	}
	return block.Call(it.value)
}

// A visitor returns [ruby.ErrStop] to end a walk early.
type visitor func(it item) error

// A stop ends one walk through Ruby code, and no walk that it passes on the way.
type stop struct{ error }

func stopIf(done bool, err error) error {
	if done && err == nil {
		return ruby.ErrStop
	}
	return err
}

func isStop(err error) bool { return err == ruby.ErrStop } //nolint:errorlint // never wrapped

// walk visits the items of the receiver.
func walk(c ruby.Call, visit visitor) error {
	if !readsDirectly(c) {
		return walkEach(c, nil, visit)
	}
	var err error
	switch collection := c.Self.(type) {
	case *value.Array:
		for i := 0; i < len(collection.Items) && err == nil; i++ {
			err = visit(item{value: collection.Items[i]})
		}
	case *value.Hash:
		err = walkHash(c, collection, func(key, v ruby.Value) error { return visit(item{value: pair(key, v)}) })
	case *ruby.Range:
		err = walkRange(c, collection, func(v ruby.Value) error { return visit(item{value: v}) })
	}
	if isStop(err) {
		return nil
	}
	return err
}

// readsDirectly reports whether the receiver is a built-in collection whose each need not be called.
func readsDirectly(c ruby.Call) bool {
	switch c.Self.(type) {
	case *value.Array, *value.Hash, *ruby.Range:
		if isBuiltin(c, c.Self, "each") {
			return true
		}
		array := c.Class("Array") // Array's own methods never call each
		m, found := array.InstanceMethod(c.Name())
		return found && m.Owner() == array && c.IsA(c.Self, array)
	}
	return false
}

func isBuiltin(c ruby.Call, receiver ruby.Value, method string) bool {
	m, found := c.MethodOf(receiver, method)
	return found && m.IsBuiltin()
}

// walkEach calls each with the given arguments.
func walkEach(c ruby.Call, args []ruby.Value, visit visitor) error {
	var stopped error = &stop{ruby.ErrStop}
	_, err := c.SendBlock(c.Self, "each", c.NewProc(-1, func(yielded ruby.Call) (ruby.Value, error) {
		err := visit(itemOf(yielded.Args))
		if isStop(err) {
			err = stopped
		}
		return nil, err
	}), args...)
	if err == stopped { //nolint:errorlint // never wrapped
		return nil
	}
	return err
}

// walkWithArguments is walk for the methods that hand their arguments on to each.
func walkWithArguments(c ruby.Call, visit visitor) error {
	if len(c.Args) > 0 {
		return walkEach(c, c.Args, visit)
	}
	return walk(c, visit)
}

// on returns the call with another receiver and no arguments.
func on(c ruby.Call, receiver ruby.Value) ruby.Call {
	return ruby.Call{Interpreter: c.Interpreter, Self: receiver, Block: c.Block}
}

// gather returns the items of the receiver in a new slice.
func gather(c ruby.Call) ([]ruby.Value, error) {
	if array, ok := c.Self.(*value.Array); ok && readsDirectly(c) {
		return slices.Clone(array.Items), nil
	}
	items := newList(c)
	err := walk(c, func(it item) error { return add(c, items, it.value) })
	return items.Items, err
}

// newList returns an empty array with room for the items of the receiver, where their number is known.
func newList(c ruby.Call) *value.Array {
	if collection, ok := c.Self.(interface{ Len() int }); ok {
		return c.NewArray(collection.Len())
	}
	return c.NewArray(0)
}

// maxItems bounds an array, so that it takes no more memory than the longest string.
const maxItems = ruby.MaxSize / 16

func checkLength(c ruby.Call, length int) error {
	if length > maxItems || length < 0 {
		return c.Raise("ArgumentError", "array size too big")
	}
	return nil
}

// add appends to an array that code can make grow without end.
func add(c ruby.Call, array *value.Array, items ...ruby.Value) error {
	if err := checkLength(c, array.Len()+len(items)); err != nil {
		return err
	}
	array.Append(items...)
	return nil
}

// openHashes are the hashes being walked, which must not gain keys.
type openHashes []*value.Hash

// walkHash visits the entries that have not been deleted when their turn comes, with their values at that time.
func walkHash(c ruby.Call, hash *value.Hash, visit func(key, v ruby.Value) error) error {
	entries := hash.Entries()
	if len(entries) == 0 {
		return nil
	}
	if !hash.Frozen() {
		open := ruby.Lasting[openHashes](c.Interpreter)
		*open = append(*open, hash)
		defer func() {
			i := slices.Index(*open, hash) // not always the last, since enumerators take turns
			*open = slices.Delete(*open, i, i+1)
		}()
	}
	for _, entry := range entries {
		if current := hash.Entries(); len(current) == 0 || &current[0] != &entries[0] {
			var present bool
			if entry.Value, present = hash.Get(entry.Key); !present {
				continue
			}
		}
		if err := visit(entry.Key, entry.Value); err != nil {
			return err
		}
	}
	return nil
}

func isOpen(c ruby.Call, hash *value.Hash) bool {
	return slices.Contains(*ruby.Lasting[openHashes](c.Interpreter), hash)
}

// store sets an entry of a hash that code can see.
func store(c ruby.Call, hash *value.Hash, key, v ruby.Value) error {
	if isOpen(c, hash) {
		if _, present := hash.Get(key); !present {
			return c.Raise("RuntimeError", "can't add a new key into hash during iteration")
		}
	}
	ruby.Store(hash, key, v)
	return nil
}
