package hiera

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/suggest"
)

type strategyKind uint8

const (
	mergeFirst strategyKind = iota
	mergeUnique
	mergeHash
	mergeDeep
)

// A strategy says how the values that several places have for a key become one. The zero strategy takes the first.
type strategy struct {
	kind strategyKind
	deep *deepMerge
}

func parseStrategy(merge value.Value) (strategy, error) {
	if !value.Truthy(merge) {
		return strategy{}, nil
	}
	options, _ := merge.(*value.Hash)
	if options != nil {
		if merge, _ = options.GetString("strategy"); merge == nil {
			return strategy{}, errors.New(
				"The hash given as 'merge' must contain the name of a strategy in string form for the key 'strategy'")
		}
	}
	switch name := rubytext.ToS(merge); name {
	case "first", "default":
		return strategy{}, checkMergeOptions(options, nil)
	case "unique":
		return strategy{kind: mergeUnique}, checkMergeOptions(options, nil)
	case "hash":
		return strategy{kind: mergeHash}, checkMergeOptions(options, nil)
	case "deep":
		known := []string{"knockout_prefix", "merge_debug", "merge_hash_arrays", "sort_merged_arrays"}
		return strategy{mergeDeep, newDeepMerge(options, false)}, checkMergeOptions(options, known)
	case "unconstrained_deep", "reverse_deep":
		return strategy{mergeDeep, newDeepMerge(options, name == "reverse_deep")}, nil
	default:
		return strategy{}, catalog.Errorf(catalog.Position{}, "Unknown merge strategy: '%s'", name).
			WithSuggestion(suggest.Nearest(name, []string{"first", "unique", "hash", "deep"}))
	}
}

func checkMergeOptions(options *value.Hash, known []string) error {
	if options == nil {
		return nil
	}
	const wrong = "The merge options has wrong type, "
	for _, entry := range options.Entries() {
		name, wanted := rubytext.ToS(entry.Key), "Boolean"
		if name == "knockout_prefix" {
			wanted = "String"
		}
		switch got := value.TypeName(entry.Value); {
		case name == "strategy":
		case !slices.Contains(known, name):
			return catalog.Errorf(catalog.Position{}, wrong+"unrecognized key '%s'", name).
				WithSuggestion(suggest.Nearest(name, known))
		case entry.Value != nil && got != wanted:
			return fmt.Errorf(wrong+"entry '%s' expects a value of type Undef or %s, got %s", name, wanted, got)
		}
	}
	return nil
}

// combine asks count places, from the highest priority, and merges what they have. Puppet merges the files of a level,
// then the levels of a layer, then the layers, and the result depends on that grouping.
func (m strategy) combine(count int, ask func(i int) (Result, error)) (Result, error) {
	var merged Result
	for i := range count {
		next, err := ask(i)
		switch {
		case err != nil:
			return Result{}, err
		case !next.Found:
		case m.kind == mergeFirst:
			return next, nil
		case !merged.Found:
			merged = next
			merged.Value = m.start(next.Value, count == 1)
		default:
			if merged.Value, err = m.merge(merged, next); err != nil {
				return Result{}, err
			}
		}
	}
	return merged, nil
}

// start prepares the first value found.
func (m strategy) start(v value.Value, onlyPlace bool) value.Value {
	array, isArray := v.(*value.Array)
	switch {
	case m.kind != mergeUnique || onlyPlace && !isArray:
		return v
	case onlyPlace:
		return union(array.Items)
	}
	return value.NewArray(value.Flatten(v)...)
}

func (m strategy) merge(higher, lower Result) (value.Value, error) {
	if m.kind == mergeDeep {
		v, err := m.deep.merge(higher.Value, lower.Value)
		if err != nil {
			return nil, mergeError(err, higher, lower)
		}
		return v, nil
	}
	if err := cmp.Or(m.check("first", higher.Value), m.check("second", lower.Value)); err != nil {
		return nil, mergeError(err, higher, lower)
	}
	if m.kind == mergeUnique {
		return union(value.Flatten(higher.Value, lower.Value)), nil
	}
	merged := lower.Value.(*value.Hash).Clone()
	for _, entry := range higher.Value.(*value.Hash).Entries() {
		merged.Set(entry.Key, entry.Value)
	}
	return merged, nil
}

// mergeError blames the request, since each value may be right by itself.
func mergeError(err error, higher, lower Result) error {
	return catalog.Errorf(catalog.Position{}, "%w", err).
		WithNote("the first element is set here", *higher.Position).WithNote("the second here", *lower.Position)
}

func (m strategy) check(which string, v value.Value) error {
	var problem string
	switch m.kind {
	case mergeHash:
		if _, ok := v.(*value.Hash); !ok {
			problem = "expects a Hash value, got " + types.Name(types.Infer(v))
		} else if !types.IsInstance(types.Data(), v) {
			problem = "expects a Hash[String, Data] value, got " + types.InferGeneralized(v).String()
		}
	case mergeUnique:
		if _, ok := v.(*value.Array); !ok && !types.IsInstance(types.Scalar, v) {
			problem = "expects a value of type Scalar or Array, got " + types.Name(types.Infer(v))
		} else if ok && !types.IsInstance(types.Data(), v) {
			problem = "expects a value of type Scalar or Array[Data], got " + types.InferGeneralized(v).String()
		}
	}
	if problem == "" {
		return nil
	}
	return fmt.Errorf("The %s element of the merge has wrong type, %s", which, problem)
}

// union returns a new array of the items without repeats.
func union(items []value.Value) *value.Array {
	seen := value.NewHash(len(items))
	for _, item := range items {
		seen.Set(item, nil)
	}
	return value.NewArray(seen.Keys()...)
}

// Merge combines two values as a lookup with that merge would. It may change both.
func Merge(merge, higher, lower value.Value) (value.Value, error) {
	m, err := parseStrategy(merge)
	if err != nil || m.kind == mergeFirst {
		return higher, err
	}
	nowhere := &catalog.Position{}
	return m.merge(Result{Value: higher, Position: nowhere}, Result{Value: lower, Position: nowhere})
}
