package hiera

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A deepMerge gives the results of Ruby's deep_merge library, odd ones included. It changes both values,
// and some results depend on that: a knockout is used up by the first array that it meets.
type deepMerge struct {
	reverse       bool
	knockout      string
	hasKnockout   bool
	sortArrays    bool
	mergeByIndex  bool
	keepLower     bool // where the two are of different kinds
	replaceArrays bool
	extendArrays  bool
	separator     string // at which the items of arrays are split

	marker *regex.Regexp // the knockout prefix, which is a pattern
	depth  int
	err    error
}

func newDeepMerge(options *value.Hash, reverse bool) *deepMerge {
	option := func(name string) value.Value {
		v, _ := get(options, name)
		return v
	}
	d := &deepMerge{
		reverse:       reverse,
		sortArrays:    value.Truthy(option("sort_merged_arrays")),
		mergeByIndex:  value.Truthy(option("merge_hash_arrays")),
		keepLower:     value.Truthy(option("preserve_unmergeables")),
		replaceArrays: value.Truthy(option("overwrite_arrays")),
		extendArrays:  value.Truthy(option("extend_existing_arrays")),
	}
	d.knockout, d.hasKnockout = value.Text(option("knockout_prefix"))
	d.separator, _ = value.Text(option("unpack_arrays"))
	return d
}

func (d *deepMerge) merge(higher, lower value.Value) (value.Value, error) {
	switch {
	case d.hasKnockout && d.knockout == "":
		return nil, errors.New("knockout_prefix cannot be an empty string in a deep merge")
	case d.hasKnockout && d.keepLower:
		return nil, errors.New("knockout_prefix cannot be used with preserve_unmergeables in a deep merge")
	case d.reverse:
		higher, lower = lower, higher
	}
	merged := d.values(higher, lower)
	return merged, d.err
}

func (d *deepMerge) values(higher, lower value.Value) value.Value {
	if higher == nil || d.err != nil {
		return lower
	}
	if !value.Truthy(lower) && !d.keepLower {
		return higher
	}
	if d.depth++; d.depth > value.MaxDepth {
		d.err = errors.New("the values of the merge are nested too deeply")
	}
	defer func() { d.depth-- }()
	switch higher := higher.(type) {
	case *value.Hash:
		return d.hash(higher, lower)
	case *value.Array:
		return d.array(higher, lower)
	}
	if array, ok := lower.(*value.Array); ok && d.extendArrays {
		array.Append(higher)
		return array
	}
	return d.replace(higher, lower)
}

func (d *deepMerge) hash(higher *value.Hash, lower value.Value) value.Value {
	for _, entry := range higher.Entries() {
		if into, ok := lower.(*value.Hash); ok {
			old, _ := into.Get(entry.Key)
			if !value.Truthy(old) {
				old = shallowCopy(entry.Value) // merged with itself, a value is sorted and loses repeats and knockouts
			}
			into.Set(entry.Key, d.values(entry.Value, old))
		} else if array, ok := lower.(*value.Array); ok && d.extendArrays {
			array.Append(higher)
		} else {
			lower = d.replace(higher, lower)
		}
	}
	return lower
}

func shallowCopy(v value.Value) value.Value {
	switch v := v.(type) {
	case *value.Array:
		return v.Clone()
	case *value.Hash:
		return v.Clone()
	}
	return v
}

func (d *deepMerge) array(higher *value.Array, lower value.Value) value.Value {
	if d.replaceArrays {
		return higher
	}
	into, isArray := lower.(*value.Array)
	if d.separator != "" {
		if higher = d.unpack(higher); isArray {
			into = d.unpack(into)
		}
	}
	if d.hasKnockout {
		if bare := value.NewString(d.knockout); slices.ContainsFunc(higher.Items, sameAs(bare)) {
			if isArray {
				into.Items = nil
			}
			higher.Items = slices.DeleteFunc(higher.Items, sameAs(bare))
		}
	}
	if !isArray {
		return d.replace(higher, lower)
	}
	if d.hasKnockout {
		d.knockOut(higher, into)
	}
	var merged *value.Array
	if d.mergeByIndex && allHashes(higher) && allHashes(into) {
		merged = into.Clone()
		for i, item := range higher.Items {
			if i < into.Len() {
				merged.Items[i] = d.values(item, into.Items[i])
			} else {
				merged.Append(item)
			}
		}
	} else {
		merged = union(slices.Concat(into.Items, higher.Items))
	}
	if d.sortArrays {
		slices.SortStableFunc(merged.Items, d.compare)
	}
	return merged
}

func sameAs(v value.Value) func(value.Value) bool {
	return func(other value.Value) bool { return value.Same(v, other) }
}

func allHashes(array *value.Array) bool {
	return !slices.ContainsFunc(array.Items, func(item value.Value) bool {
		_, ok := item.(*value.Hash)
		return !ok
	})
}

func (d *deepMerge) unpack(array *value.Array) *value.Array {
	var parts []string
	for _, item := range value.Flatten(array) {
		parts = append(parts, strings.Split(rubytext.ToS(item), d.separator)...)
	}
	for len(parts) > 0 && parts[len(parts)-1] == "" {
		parts = parts[:len(parts)-1]
	}
	return value.NewStrings(parts)
}

// knockOut removes the marked items from higher, and what they name from lower. The two may be one array, which then
// shrinks under the loop, so that items are skipped or repeated just as they are in Ruby.
func (d *deepMerge) knockOut(higher, lower *value.Array) {
	kept := 0
	for i := 0; i < higher.Len(); i++ {
		item := higher.Items[i]
		if name, marked := d.unmark(item); marked {
			lower.Items = slices.DeleteFunc(slices.DeleteFunc(lower.Items, sameAs(value.NewString(name))), sameAs(item))
			continue
		}
		higher.Items[kept] = item
		kept++
	}
	higher.Items = higher.Items[:min(kept, higher.Len())]
}

// unmark returns a string without the knockout prefix, and whether it had one.
func (d *deepMerge) unmark(v value.Value) (string, bool) {
	text, ok := value.Text(v)
	if ok && d.marker == nil && d.err == nil {
		d.marker, d.err = regex.Compile("^"+d.knockout, 0)
	}
	if !ok || d.err != nil {
		return "", false
	}
	var name string
	name, d.err = rubytext.Substitute(text, d.marker, "", true)
	return name, d.err == nil && name != text
}

// replace settles two values that cannot be merged.
func (d *deepMerge) replace(higher, lower value.Value) value.Value {
	if d.keepLower {
		return lower
	}
	if !d.hasKnockout {
		return higher
	}
	isMarked := func(v value.Value) bool {
		_, marked := d.unmark(v)
		return marked
	}
	if array, ok := higher.(*value.Array); ok {
		array.Items = slices.DeleteFunc(array.Items, isMarked)
	} else if isMarked(higher) {
		return value.NewString("")
	}
	return higher
}

// compare orders as Ruby's <=> does.
func (d *deepMerge) compare(a, b value.Value) int {
	switch a := a.(type) {
	case *value.String:
		if b, ok := value.Text(b); ok {
			return strings.Compare(a.String(), b)
		}
	case *value.Array:
		if b, ok := b.(*value.Array); ok {
			return slices.CompareFunc(a.Items, b.Items, d.compare)
		}
	case value.Int, value.Float, *value.BigInt:
		if types.IsInstance(types.Numeric, b) {
			order, err := types.Order(a, b)
			d.err = cmp.Or(d.err, err)
			return order
		}
	}
	if d.err == nil && !value.Same(a, b) {
		d.err = fmt.Errorf("sort_merged_arrays: comparison of %s with %s failed", value.TypeName(b), value.TypeName(a))
	}
	return 0
}
