package collection

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

func hashEditMethods() []ruby.Method {
	return mutating([]ruby.Method{
		{Name: "initialize", Max: 1, Mutates: true, Run: hashInitialize},
		{Name: "default=", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			hashOf(c).Fallback = c.Args[0]
			return c.Args[0], nil
		}},
		{Name: "default_proc=", Min: 1, Run: hashSetDefaultProc},
		{Name: "[]= store", Min: 2, Run: func(c ruby.Call) (ruby.Value, error) {
			return c.Args[1], store(c, hashOf(c), c.Args[0], c.Args[1])
		}},
		{Name: "merge! update", Max: ruby.Any, Run: hashUpdate},
		{Name: "replace", Min: 1, Run: hashReplace},
		{Name: "delete", Min: 1, Run: hashDelete},
		{Name: "shift", Run: hashShift},
		{Name: "clear", Run: hashClear},
		{Name: "rehash", Run: hashRehash},
		{Name: "keep_if", Iterator: true, Run: hashRetain(true)},
		{Name: "delete_if", Iterator: true, Run: hashRetain(false)},
		{Name: "select! filter!", Iterator: true, Run: nilIfNoneRemoved(hashRetain(true))},
		{Name: "reject!", Iterator: true, Run: nilIfNoneRemoved(hashRetain(false))},
		{Name: "compact!", Run: nilIfNoneRemoved(hashCompact)},
		{Name: "transform_values!", Iterator: true, Run: hashTransformValues},
		{Name: "transform_keys!", Max: 1, Run: orEnumerator(inPlace(hashTransformKeys))},
	})
}

// onCopy turns a method that changes a hash into one that returns a changed copy, without a default.
func onCopy(edit ruby.Func) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		copied := hashOf(c).Clone()
		c.Self, copied.Fallback = copied, nil
		return edit(c)
	}
}

// orEnumerator is for a method that needs an argument or a block.
func orEnumerator(run ruby.Func) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		if len(c.Args) == 0 && c.Block == nil {
			return c.Enumerator()
		}
		return run(c)
	}
}

func hashInitialize(c ruby.Call) (ruby.Value, error) {
	if c.Block == nil {
		hashOf(c).Fallback = c.Arg(0)
		return c.Self, nil
	}
	if len(c.Args) > 0 {
		return nil, c.ArityError(len(c.Args), 0, 0)
	}
	return c.Self, setDefaultProc(c, c.Block)
}

func hashSetDefaultProc(c ruby.Call) (ruby.Value, error) {
	if c.Args[0] == nil {
		hashOf(c).Fallback = nil
		return nil, nil
	}
	block, ok, err := ruby.TryConvert[*ruby.Proc](c.Interpreter, c.Args[0], "Proc", "to_proc")
	switch {
	case err != nil:
		return nil, err
	case !ok:
		return nil, c.Raise("TypeError", "wrong default_proc type %s (expected Proc/nil)", c.ClassOf(c.Args[0]))
	}
	return c.Args[0], setDefaultProc(c, block)
}

func setDefaultProc(c ruby.Call, block *ruby.Proc) error {
	if arity := block.Arity(); block.IsLambda() && arity != 2 && (arity >= 0 || arity < -3) {
		return c.Raise("TypeError", "default_proc takes two arguments (2 for %d)", max(arity, -arity-1))
	}
	hashOf(c).Fallback = defaultProc{block}
	return nil
}

func hashUpdate(c ruby.Call) (ruby.Value, error) {
	hash := hashOf(c)
	for _, arg := range c.Args {
		other, err := c.ToHash(arg)
		if err != nil {
			return nil, err
		}
		for _, entry := range other.Entries() {
			if c.Block != nil {
				if old, clash := hash.Get(entry.Key); clash {
					entry.Value, err = c.Block.Call(entry.Key, old, entry.Value)
				}
			}
			if err == nil {
				err = store(c, hash, entry.Key, entry.Value)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return hash, nil
}

func hashReplace(c ruby.Call) (ruby.Value, error) {
	other, err := c.ToHash(c.Args[0])
	if err == nil {
		hashOf(c).Replace(other)
		hashOf(c).Fallback = other.Fallback
	}
	return c.Self, err
}

func hashDelete(c ruby.Call) (ruby.Value, error) {
	removed, found := hashOf(c).Delete(c.Args[0])
	if !found && c.Block != nil {
		return c.Block.Call(c.Args[0])
	}
	return removed, nil
}

func hashShift(c ruby.Call) (ruby.Value, error) {
	hash := hashOf(c)
	if hash.Len() == 0 {
		return c.Send(hash, "default", nil)
	}
	entry := hash.Entries()[0]
	hash.Delete(entry.Key)
	return pair(entry.Key, entry.Value), nil
}

func hashClear(c ruby.Call) (ruby.Value, error) {
	hashOf(c).Replace(value.NewHash(0))
	return c.Self, nil
}

func hashRehash(c ruby.Call) (ruby.Value, error) {
	hash := hashOf(c)
	if isOpen(c, hash) {
		return nil, c.Raise("RuntimeError", "rehash during iteration")
	}
	fresh := value.NewHash(hash.Len())
	for _, entry := range hash.Entries() {
		fresh.Set(entry.Key, entry.Value)
	}
	hash.Replace(fresh)
	return c.Self, nil
}

// retainEntries removes the entries that fail a test, all at once at the end, since each deletion takes linear time.
func retainEntries(c ruby.Call, test func(key, v ruby.Value) (bool, error)) (ruby.Value, error) {
	var failed value.Hash
	err := walkHash(c, hashOf(c), func(key, v ruby.Value) error {
		passed, err := test(key, v)
		if !passed && err == nil {
			failed.Set(key, nil)
		}
		return err
	})
	deleteKeys(hashOf(c), &failed)
	return c.Self, err
}

func deleteKeys(hash, keys *value.Hash) {
	if keys.Len() > 0 {
		hash.DeleteFunc(func(entry value.Entry) bool { return hasKey(keys, entry.Key) })
	}
}

func hashRetain(want bool) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		return retainEntries(c, func(key, v ruby.Value) (bool, error) {
			result, err := truth(c.Block.Call(key, v))
			return result == want, err
		})
	}
}

func hashCompact(c ruby.Call) (ruby.Value, error) {
	hashOf(c).DeleteFunc(func(entry value.Entry) bool { return entry.Value == nil })
	return c.Self, nil
}

func hashExclude(c ruby.Call) (ruby.Value, error) {
	deleteKeys(hashOf(c), keySet(c.Args))
	return c.Self, nil
}

func hashTransformValues(c ruby.Call) (ruby.Value, error) {
	return c.Self, walkHash(c, hashOf(c), func(key, v ruby.Value) error {
		transformed, err := c.Block.Call(v)
		if err == nil {
			hashOf(c).Set(key, transformed)
		}
		return err
	})
}

func hashTransformKeys(c ruby.Call) (_ ruby.Value, err error) {
	renames, transformed := value.NewHash(0), value.NewHash(hashOf(c).Len())
	if len(c.Args) > 0 {
		if renames, err = c.ToHash(c.Args[0]); err != nil {
			return nil, err
		}
	}
	return transformed, walkHash(c, hashOf(c), func(key, v ruby.Value) (err error) {
		if renamed, found := renames.Get(key); found {
			key = renamed
		} else if c.Block != nil {
			key, err = c.Block.Call(key)
		}
		ruby.Store(transformed, key, v)
		return err
	})
}
