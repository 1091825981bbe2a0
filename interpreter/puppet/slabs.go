package puppet

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/slab"
)

// slabs supply what a compile makes by the thousand.
type slabs struct {
	// These come from the yard, if the compile has one.
	yard          *slab.Yard
	resources     *slab.Slab[resource]
	resourceLists *slab.Slab[*resource]
	frames        *slab.Slab[frame]
	kinds         *slab.Slab[kind]
	closures      *slab.Slab[closure]
	instances     *slab.Slab[instance]
	bodies        *slab.Slab[body]
	scratch       *slab.Slab[value.Value] // for lists that never become an array's
	parameters    *slab.Slab[catalog.Parameter]
	tags          *slab.Slab[string]
	relationships *slab.Slab[relationship]
	linkLists     *slab.Slab[*link]

	values     slab.Slab[value.Value]
	arrays     slab.Slab[value.Array]
	strings    slab.Slab[value.String]
	declared   slab.Slab[types.Resource]
	references slab.Slab[types.Reference]
	links      slab.Slab[link]
	texts      slab.Texts
}

func newSlabs(yard *slab.Yard) slabs {
	return slabs{
		yard: yard, resources: slab.Of[resource](yard), resourceLists: slab.Of[*resource](yard), frames: slab.Of[frame](yard),
		kinds: slab.Of[kind](yard), closures: slab.Of[closure](yard),
		instances: slab.Of[instance](yard), bodies: slab.Of[body](yard),
		scratch:    slab.Of[value.Value](yard),
		parameters: slab.Of[catalog.Parameter](yard), tags: slab.Of[string](yard),
		relationships: slab.Of[relationship](yard), linkLists: slab.Of[*link](yard),
	}
}

func (s *slabs) newString(text string) *value.String {
	made := s.strings.New()
	*made = *value.NewString(text)
	return made
}

// id spells a reference.
func (s *slabs) id(typeName, title string) string { return s.texts.Join(typeName, "[", title, "]") }

// newArray takes over items.
func (s *slabs) newArray(items []value.Value) *value.Array {
	made := s.arrays.New()
	made.Items = items
	return made
}

func (s *slabs) newReference(typeName, title string) *types.Reference {
	made := s.references.New()
	made.Type, made.Title = typeName, title
	return made
}

// flatten is [value.Flatten] for one value.
func (s *slabs) flatten(v value.Value) []value.Value { return flattenIn(&s.values, v) }

// flattenBriefly is flatten for a list that no value will hold.
func (s *slabs) flattenBriefly(v value.Value) []value.Value { return flattenIn(s.scratch, v) }

func flattenIn(room *slab.Slab[value.Value], v value.Value) []value.Value {
	array, ok := v.(*value.Array)
	switch {
	case !ok:
		return append(room.Make(1), v)
	case slices.ContainsFunc(array.Items, isArray):
		return value.Flatten(v)
	}
	value.Bound(v)
	return append(room.Make(len(array.Items)), array.Items...)
}

func isArray(v value.Value) bool {
	_, ok := v.(*value.Array)
	return ok
}
