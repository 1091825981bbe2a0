package puppet

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A tagSet keeps the order of its tags. A resource has few, and uses a plain list.
type tagSet struct {
	list []string
	has  map[string]bool
}

func (s *tagSet) add(tags []string) {
	for _, tag := range tags {
		if !s.has[tag] {
			s.has[tag], s.list = true, append(s.list, tag)
		}
	}
}

func isValidTag(tag string) bool {
	tag = strings.TrimSuffix(tag, "\n")
	for i, c := range tag {
		switch {
		case c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_':
		case i > 0 && (c == ':' || c == '.' || c == '-'):
		case c < 0x80 || !unicode.In(c, unicode.Letter, unicode.Nd, unicode.Nl, unicode.Other_Alphabetic):
			return false
		}
	}
	return tag != ""
}

// withTag adds a tag in lower case and, if it is a qualified name, each of its segments.
func withTag(tags []string, tag string) ([]string, error) {
	if tag = rubytext.Downcase(tag); !isValidTag(tag) && !slices.Contains(tags, tag) {
		return tags, fmt.Errorf("Invalid tag '%s'", tag)
	}
	return withValidTag(tags, tag), nil
}

func withValidTag(tags []string, tag string) []string {
	if slices.Contains(tags, tag) {
		return tags
	}
	tags = append(tags, tag)
	if strings.Contains(tag, "::") {
		for strings.HasSuffix(tag, "::") {
			tag = tag[:len(tag)-2]
		}
		for segment := range strings.SplitSeq(tag, "::") {
			if !slices.Contains(tags, segment) {
				tags = append(tags, segment)
			}
		}
	}
	return tags
}

// tag adds the tags that a value of the tag metaparameter stands for.
func (r *resource) tag(v value.Value) error {
	r.frame.c.retaggings++
	return r.addTags(v)
}

func (r *resource) addTags(v value.Value) (err error) {
	if hash, ok := v.(*value.Hash); ok {
		v = hash.Pairs()
	}
	for _, item := range r.frame.c.slabs.flattenBriefly(v) {
		if item == nil {
			continue
		}
		if r.Tags, err = withTag(r.Tags, rubytext.ToS(item)); err != nil {
			return err
		}
	}
	return nil
}

// tagNew gives a new resource the tags of its type, its title and its tag parameter.
func (r *resource) tagNew() error {
	const usuallyOwn = 2 // from the title and the parameter
	r.Tags = append(r.frame.c.slabs.tags.Make(len(r.kind.tags)+len(r.frame.resource.Tags)+usuallyOwn), r.kind.tags...)
	switch d := r.definition; {
	case r.oddTitle != nil || !isValidTag(r.Title):
	case d != nil && d.what == aClass && d.title == r.Title && rubytext.IsASCII(d.name):
		r.Tags = withValidTag(r.Tags, d.name) // which is in lower case already
	default:
		r.Tags = withValidTag(r.Tags, rubytext.Downcase(r.Title))
	}
	if given := r.Parameters.Value("tag"); given != nil {
		return r.addTags(given)
	}
	return nil
}

// takeContainerTags adds, once, the tags that the declaring container has by now.
func (r *resource) takeContainerTags() {
	if !r.hasContainerTags {
		r.hasContainerTags = true
		r.takeTags(r.frame.resource)
	}
}

func (r *resource) takeTags(from *resource) {
	own, taken := r.Tags, from.Tags
	if from == r.tagsFrom { // tags are only ever added, at the end
		if taken = taken[r.tagsTaken:]; len(taken) == 0 {
			return
		}
	}
	r.tagsFrom, r.tagsTaken = from, len(from.Tags)
	var lengths uint64 // of the own tags, which tells most of the others apart without reading them
	for _, tag := range own {
		lengths |= 1 << (len(tag) % 64)
	}
	all := r.frame.c.slabs.tags.Grow(own, len(taken))
	for _, tag := range taken {
		if lengths&(1<<(len(tag)%64)) == 0 || !slices.Contains(own, tag) {
			all = append(all, tag)
		}
	}
	r.Tags = all
}

// hasTag reports whether r, or a container that led to it, has a tag.
func (r *resource) hasTag(tag string) bool {
	for ; !slices.Contains(r.Tags, tag); r = r.frame.resource {
		if r.frame.resource == r {
			return false
		}
	}
	return true
}

// Tag implements [callsite.Site].
func (f *frame) Tag(tag string) (err error) {
	f.c.retaggings++
	f.resource.Tags, err = withTag(f.resource.Tags, tag)
	return err
}

// Tagged implements [callsite.Site].
func (f *frame) Tagged(tag string) bool {
	tag = rubytext.Downcase(tag)
	return f.c.tags.has[tag] || f.resource.hasTag(tag)
}
