package collection

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// A set keeps its members as the keys of a hash, so that it can share methods with Hash.
type set struct{ members value.Hash }

// CopyData implements [ruby.DataCopier].
func (s *set) CopyData() any { return &set{*s.members.Clone()} }

// Holds implements [ruby.Keepable].
func (s *set) Holds(show func(ruby.Value)) { show(&s.members) }

// Parts is for [value.Bound].
func (s *set) Parts() []ruby.Value { return []ruby.Value{&s.members} }

func setClassMethods() []ruby.Method {
	return []ruby.Method{{Name: "[]", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
		return c.Send(c.Self, "new", value.NewArray(c.Args...))
	}}}
}

func setMethods() []ruby.Method {
	return append(mutating([]ruby.Method{
		{Name: "initialize", Max: 1, Mutates: true, Run: setInitialize},
		{Name: "add <<", Min: 1, Run: setAdd},
		{Name: "add?", Min: 1, Run: nilIfNoneRemoved(setAdd)},
		{Name: "merge", Min: 1, Run: setMerge},
		{Name: "replace", Min: 1, Run: setReplace},
		{Name: "delete", Min: 1, Run: setDelete},
		{Name: "delete?", Min: 1, Run: nilIfNoneRemoved(setDelete)},
		{Name: "subtract", Min: 1, Run: setSubtract},
		{Name: "clear", Run: hashClear},
		{Name: "reset", Run: hashRehash},
		{Name: "keep_if", Iterator: true, Run: setRetain(true)},
		{Name: "delete_if", Iterator: true, Run: setRetain(false)},
		{Name: "select! filter!", Iterator: true, Run: nilIfNoneRemoved(setRetain(true))},
		{Name: "reject!", Iterator: true, Run: nilIfNoneRemoved(setRetain(false))},
		{Name: "map! collect!", Iterator: true, Run: setMapInPlace},
		{Name: "flatten!", Run: setFlattenInPlace},
	}), []ruby.Method{
		{Name: "size length", Run: hashSize},
		{Name: "empty?", Run: hashEmpty},
		{Name: "compare_by_identity?", Run: comparesByIdentity},
		{Name: "include? member? ===", Min: 1, Run: hashHasKey},
		{Name: "each", Iterator: true, Run: hashEachKey},
		{Name: "to_a", Run: hashKeys},
		{Name: "to_set", Max: 1, Run: setToSet},
		{Name: "| + union", Min: 1, Run: onSetCopy(setMerge)},
		{Name: "- difference", Min: 1, Run: onSetCopy(setSubtract)},
		{Name: "& intersection", Min: 1, Run: onSetCopy(setIntersect)},
		{Name: "^", Min: 1, Run: onSetCopy(setToggle)},
		{Name: "flatten", Run: onSetCopy(setFlatten)},
		{Name: "intersect?", Min: 1, Run: setOverlap(true)},
		{Name: "disjoint?", Min: 1, Run: setOverlap(false)},
		{Name: "subset? <=", Min: 1, Run: setRelation("<=")},
		{Name: "proper_subset? <", Min: 1, Run: setRelation("<")},
		{Name: "superset? >=", Min: 1, Run: setRelation(">=")},
		{Name: "proper_superset? >", Min: 1, Run: setRelation(">")},
		{Name: "== eql?", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			other, ok := ruby.DataOf[*set](c.Args[0])
			return value.Bool(ok && c.Eql(hashOf(c), &other.members)), nil
		}},
		{Name: "<=>", Min: 1, Run: setCompare},
		{Name: "hash", Run: func(c ruby.Call) (ruby.Value, error) { return hashCode(on(c, hashOf(c))) }},
		{Name: "classify", Iterator: true, Run: setClassify},
		{Name: "divide", Iterator: true, Run: setDivide},
		{Name: "join", Max: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			c.Self = value.NewArray(hashOf(c).Keys()...)
			return arrayJoin(c)
		}},
		{Name: "inspect to_s", Run: func(c ruby.Call) (ruby.Value, error) {
			return inspectItems(c, "#<"+c.ClassOf(c.Self).String()+": {", "}>", hashOf(c).Keys(), 1)
		}},
	}...)
}

func toSet(c ruby.Call) (ruby.Value, error) {
	class := c.Arg(0)
	if class == nil {
		class = c.Class("Set")
	}
	return c.SendBlock(class, "new", c.Block, c.Self)
}

func setToSet(c ruby.Call) (ruby.Value, error) {
	if len(c.Args) == 0 && c.Block == nil && c.ClassOf(c.Self) == c.Class("Set") {
		return c.Self, nil
	}
	return toSet(c)
}

// membersOf returns the distinct items of any collection. The caller must not change them.
func membersOf(c ruby.Call, collection ruby.Value) (*value.Hash, error) {
	if other, ok := ruby.DataOf[*set](collection); ok {
		return &other.members, nil
	}
	if !c.RespondsTo(collection, "each") {
		return nil, c.Raise("ArgumentError", "value must be enumerable")
	}
	items, err := gather(on(c, collection))
	members := value.NewHash(len(items))
	for _, v := range items {
		ruby.Store(members, v, nil)
	}
	return members, err
}

func onSetCopy(edit ruby.Func) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		c.Self = c.Dup(c.Self, false)
		return edit(c)
	}
}

func setInitialize(c ruby.Call) (ruby.Value, error) {
	if c.Arg(0) == nil {
		return c.Self, nil
	}
	if c.Block != nil {
		mapped, err := mapItems(on(c, c.Args[0]))
		if err != nil {
			return nil, err
		}
		c.Args[0] = mapped
	}
	return setMerge(c)
}

func setAdd(c ruby.Call) (ruby.Value, error) { return c.Self, store(c, hashOf(c), c.Args[0], nil) }

func setDelete(c ruby.Call) (ruby.Value, error) {
	hashOf(c).Delete(c.Args[0])
	return c.Self, nil
}

func setMerge(c ruby.Call) (ruby.Value, error) {
	others, err := membersOf(c, c.Args[0])
	if err != nil {
		return nil, err
	}
	for _, entry := range others.Entries() {
		if _, err := c.Send(c.Self, "add", entry.Key); err != nil {
			return nil, err
		}
	}
	return c.Self, nil
}

func setReplace(c ruby.Call) (ruby.Value, error) {
	others, err := membersOf(c, c.Args[0])
	if err == nil {
		hashOf(c).Replace(others)
	}
	return c.Self, err
}

func setSubtract(c ruby.Call) (ruby.Value, error) {
	others, err := membersOf(c, c.Args[0])
	if err == nil {
		deleteKeys(hashOf(c), others)
	}
	return c.Self, err
}

// setIntersect keeps the order of the argument, unless that is the larger of two sets.
func setIntersect(c ruby.Call) (ruby.Value, error) {
	ordered, err := membersOf(c, c.Args[0])
	if err != nil {
		return nil, err
	}
	other := hashOf(c)
	if _, isSet := ruby.DataOf[*set](c.Args[0]); isSet && ordered.Len() >= other.Len() {
		ordered, other = other, ordered
	}
	common := ordered.Clone()
	common.DeleteFunc(func(entry value.Entry) bool { return !hasKey(other, entry.Key) })
	hashOf(c).Replace(common)
	return c.Self, nil
}

func setToggle(c ruby.Call) (ruby.Value, error) {
	others, err := membersOf(c, c.Args[0])
	if err != nil {
		return nil, err
	}
	either := others.Clone()
	deleteKeys(either, hashOf(c))
	for _, entry := range hashOf(c).Entries() {
		if !hasKey(others, entry.Key) {
			either.Set(entry.Key, nil)
		}
	}
	hashOf(c).Replace(either)
	return c.Self, nil
}

func setRetain(want bool) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		return retainEntries(c, func(member, _ ruby.Value) (bool, error) {
			result, err := truth(c.Block.Call(member))
			return result == want, err
		})
	}
}

func setMapInPlace(c ruby.Call) (ruby.Value, error) {
	mapped, err := mapItems(c)
	if err != nil {
		return nil, err
	}
	c.Args = []ruby.Value{mapped}
	return setReplace(c)
}

func setFlatten(c ruby.Call) (ruby.Value, error) {
	flat := value.NewHash(0)
	err := addLeaves(c, flat, hashOf(c))
	hashOf(c).Replace(flat)
	return c.Self, err
}

func addLeaves(c ruby.Call, flat, members *value.Hash) error {
	if !c.Visit("flatten", members) {
		return c.Raise("ArgumentError", "tried to flatten recursive Set")
	}
	defer c.EndVisit()
	if err := c.Enter(); err != nil {
		return err
	}
	defer c.Leave()
	for _, entry := range members.Entries() {
		if inner, ok := ruby.DataOf[*set](entry.Key); !ok {
			flat.Set(entry.Key, nil)
		} else if err := addLeaves(c, flat, &inner.members); err != nil {
			return err
		}
	}
	return nil
}

func setFlattenInPlace(c ruby.Call) (ruby.Value, error) {
	for _, entry := range hashOf(c).Entries() {
		if _, nested := ruby.DataOf[*set](entry.Key); nested {
			return setFlatten(c)
		}
	}
	return nil, nil
}

func setOverlap(want bool) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		common, err := onSetCopy(setIntersect)(c)
		if err != nil {
			return nil, err
		}
		return value.Bool(hashOf(on(c, common)).Len() > 0 == want), nil
	}
}

func setRelation(operator string) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		other, ok := ruby.DataOf[*set](c.Args[0])
		if !ok {
			return nil, c.Raise("ArgumentError", "value must be a set")
		}
		return compareHashes(c, operator, hashOf(c), &other.members)
	}
}

func setCompare(c ruby.Call) (ruby.Value, error) {
	if other, ok := ruby.DataOf[*set](c.Args[0]); ok {
		for i, operator := range []string{"<", "==", ">"} {
			if holds, err := truth(compareHashes(c, operator, hashOf(c), &other.members)); holds || err != nil {
				return value.Int(i - 1), err
			}
		}
	}
	return nil, nil
}

func setClassify(c ruby.Call) (ruby.Value, error) {
	grouped, err := groupBy(c)
	if err != nil {
		return nil, err
	}
	class := c.ClassOf(c.Self)
	c.Self = grouped
	c.Block = c.NewProc(1, func(group ruby.Call) (ruby.Value, error) { return c.Send(class, "new", group.Args[0]) })
	return hashTransformValues(c)
}

func setDivide(c ruby.Call) (ruby.Value, error) {
	if c.Block.Arity() == 2 {
		return nil, c.Unsupported("Set#divide with a block of two parameters")
	}
	classes, err := setClassify(c)
	if err != nil {
		return nil, err
	}
	return c.New("Set", value.NewArray(classes.(*value.Hash).Values()...))
}
