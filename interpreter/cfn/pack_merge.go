package cfn

import (
	"slices"

	"github.com/purser-iac/purser/interpreter/function"
)

// A merger merges an override into a resource and packages the result. Each side has its own scope, and what the
// override replaces is never packaged, so it reads nothing.
type merger struct{ base, change *instance }

func (m merger) merge(a, b *snippet) (*snippet, error) {
	a, err := m.base.decided(a)
	switch {
	case err != nil:
		return nil, err
	case isMap(a) && isMap(b):
		return m.maps(a, b)
	case isList(a) && isList(b):
		return m.lists(a, b)
	}
	return m.change.rewrite(b)
}

func (m merger) maps(a, b *snippet) (_ *snippet, err error) {
	var base, changes table
	if base.pairs, err = m.base.expand(a.Entries); err != nil {
		return nil, err
	}
	if changes.pairs, err = m.change.expand(b.Entries); err != nil {
		return nil, err
	}
	merged := newMap(a.Position)
	for i, p := range slices.Concat(base.pairs, changes.pairs) {
		switch change := changes.get(p.Key); {
		case i >= len(base.pairs) && base.get(p.Key) != nil:
			continue
		case i >= len(base.pairs):
			p.Value, err = m.change.rewrite(p.Value)
		case change != nil:
			p.Value, err = m.merge(p.Value, change.Value)
		default:
			p.Value, err = m.base.rewrite(p.Value)
		}
		if err != nil {
			return nil, err
		}
		if !isRemoval(p.Value) {
			merged.Entries = append(merged.Entries, p)
		}
	}
	return merged, nil
}

func (m merger) lists(a, b *snippet) (*snippet, error) {
	a, err := mapParts(a, m.base.decided)
	if err != nil {
		return nil, err
	}
	merged, done := newList(a.Position, slices.Clone(a.Items)...), make([]bool, len(a.Items))
	for _, item := range b.Items {
		switch i := counterpart(a.Items, item); {
		case i < 0:
			item, err = m.change.rewrite(item)
			merged.Items = append(merged.Items, item)
		case done[i]:
			merged.Items[i], err = merger{nil, m.change}.merge(merged.Items[i], item)
		default:
			merged.Items[i], err = m.merge(a.Items[i], item)
			done[i] = true
		}
		if err != nil {
			return nil, err
		}
	}
	for i, item := range a.Items {
		if done[i] || isRemoval(item) {
			continue
		}
		if merged.Items[i], err = m.base.rewrite(item); err != nil {
			return nil, err
		}
	}
	merged.Items = slices.DeleteFunc(merged.Items, isRemoval)
	return merged, nil
}

// counterpart returns the first of the items that has the same identifying key as a map, or -1.
func counterpart(items []*snippet, change *snippet) int {
	for _, key := range [...]string{"Key", "Name", "Id", "Sid", "PolicyName", "IndexName"} {
		if identity := change.Get(key); identity != nil {
			return slices.IndexFunc(items, func(item *snippet) bool {
				return item.Get(key) != nil && identical(item.Get(key), identity)
			})
		}
	}
	return -1
}

// mergeCall is Fn::Merge.
func (in *instance) mergeCall(s *snippet) (*snippet, error) {
	s, err := withArguments(s, in.rewrite)
	if err != nil {
		return nil, err
	}
	call := s.Entries[0]
	if len(call.Value.Items) == 0 {
		return nil, failing(call, "takes a list of maps or a list of lists")
	}
	present := slices.DeleteFunc(slices.Clone(call.Value.Items), isNoValue)
	if len(present) == 0 {
		return removal(call.Value.Items[0]), nil
	}
	for _, operand := range present {
		if !isMap(operand) && !isList(operand) {
			return nil, failing(call, "merges maps or lists that are known, not %s", describe(operand))
		}
		if operand.Kind != present[0].Kind {
			return nil, failing(call, "cannot merge a map with a list")
		}
	}
	merged, fused := flatMerge(present), present[0]
	for _, operand := range present[1:] {
		fused, _ = merger{}.merge(fused, operand) // only packaging can fail
	}
	if !identical(merged, fused) {
		in.warn(failing(call, "a later key replaces an earlier one and lists are only joined; "+
			"rain merges at every depth, which gives another result here").WithCode("merge"))
	}
	merged.Position = call.Position
	return merged, nil
}

// flatMerge takes lists alone, or maps alone.
func flatMerge(operands []*snippet) *snippet {
	merged := &snippet{Kind: operands[0].Kind, Position: operands[0].Position}
	var keys table
	for _, operand := range operands {
		merged.Items = append(merged.Items, operand.Items...)
		for _, p := range operand.Entries {
			if earlier := keys.add(p); earlier != nil {
				*earlier = p
			}
		}
	}
	merged.Entries = keys.pairs
	return merged
}

// openMerge merges maps without packaging what is in them, so that a section can be a Fn::Merge.
func (in *instance) openMerge(s *snippet) (*snippet, error) {
	written := s.Entries[0].Value
	if written.Kind != function.List {
		return s, nil
	}
	opened, err := mapParts(written, in.open)
	if err == nil {
		err = in.spend(weigh(opened, 0), s.Position)
	}
	if err != nil {
		return nil, err
	}
	present := slices.DeleteFunc(slices.Clone(opened.Items), isNoValue)
	if len(present) == 0 || slices.ContainsFunc(present, func(operand *snippet) bool { return !isMap(operand) }) {
		return s, nil
	}
	return flatMerge(present), nil
}
