package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
)

// The types of puppetlabs-concat, whose file the agent puts together only when it applies the catalog.
const (
	assembledType = "Concat_file"
	fragmentType  = "Concat_fragment"
)

// gatherFragments gives each file the fragments that name its path or title or carry its tag, in their order.
func (s *side) gatherFragments() {
	byTarget, byTag := map[string][]*resource{}, map[string][]*resource{}
	var files []*resource
	for _, r := range s.resources {
		switch {
		case r.offered:
		case r.Type == assembledType:
			files = append(files, r)
		case r.Type == fragmentType:
			target, tag := textOf(r.Parameters.Value("target")), tagOf(r)
			byTarget[target] = append(byTarget[target], r)
			if tag != "" {
				byTag[tag] = append(byTag[tag], r)
			}
		}
	}
	for _, file := range files {
		if !isAssembled(file) {
			continue
		}
		fragments := slices.Concat(byTarget[file.Title], byTarget[pathOf(file)], byTag[tagOf(file)])
		slices.SortFunc(fragments, fragmentOrder(textOf(file.Parameters.Value("order")) != "alpha"))
		file.fragments = slices.Compact(fragments)
		for _, fragment := range file.fragments {
			s.fold(fragment)
		}
	}
}

// isAssembled is false for the formats that merge their fragments as data. Their fragments are compared one by one.
func isAssembled(file *resource) bool {
	return cmp.Or(textOf(file.Parameters.Value("format")), "plain") == "plain" &&
		textOf(file.Parameters.Value("ensure")) != "absent"
}

// tagOf spells the parameter whole, since the type compares it whole.
func tagOf(r *resource) string {
	tag := r.Parameters.Value("tag")
	if text := textOf(tag); text != "" || tag == nil {
		return text
	}
	return (&veil{}).spell(tag, false)
}

func pathOf(r *resource) string { return cmp.Or(textOf(r.Parameters.Value("path")), r.Title) }

// fold marks a fragment, and the defined type that only wraps it, as told of through its file.
func (s *side) fold(fragment *resource) {
	fragment.folded = true
	for _, edge := range s.edges(fragment) {
		wrapper := s.byKey[s.keyOf(edge.Target)]
		if edge.Kind == catalog.EdgeContainer && wrapper != nil && wrapper.Type == "Concat::Fragment" {
			wrapper.folded = true
		}
	}
}

// fragmentOrder sorts by order, then by name. The type joins the two with three underscores and splits them again:
// at three for a numeric order, where digits are a number, and at two for an alphabetical one.
func fragmentOrder(numeric bool) func(a, b *resource) int {
	separator, compare := "__", strings.Compare
	if numeric {
		separator, compare = "___", compareNumbers
	}
	parts := func(r *resource) (order, name string) {
		order = cmp.Or(textOf(r.Parameters.Value("order")), "10")
		order, name, _ = strings.Cut(order+"___"+cmp.Or(textOf(r.Parameters.Value("name")), r.Title), separator)
		return order, name
	}
	return func(a, b *resource) int {
		aOrder, aName := parts(a)
		bOrder, bName := parts(b)
		return cmp.Or(compare(aOrder, bOrder), compare(aName, bName), strings.Compare(a.ID, b.ID))
	}
}

// compareNumbers puts numbers before words. The agent fails when it has to compare one with the other.
func compareNumbers(a, b string) int {
	isNumber := func(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
	switch aIs, bIs := isNumber(a), isNumber(b); {
	case aIs && bIs:
		a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	case aIs:
		return -1
	case bIs:
		return 1
	}
	return strings.Compare(a, b)
}

// assembledContent compares the files that two resources put together. old may be nil.
func (l *attributeList) assembledContent(old, r *resource) {
	var before body
	var oldParts map[string]string
	if old != nil {
		before, oldParts = l.assemble(l.from, old)
	}
	after, parts := l.assemble(l.to, r)
	if format := textOf(r.Parameters.Value("format")); !isAssembled(r) {
		if format != "" && format != "plain" && !l.ignores(r, "content") && l.dataFragmentsDiffer(old, r) {
			note := "not assembled: the format " + l.veil().name(format) + " merges data; see its fragments"
			l.add("content", Attribute{Note: note})
		}
		return
	}
	if !l.compareBodies("content", before, after, old, r) {
		return
	}
	changed := changedFragments(r, parts, oldParts)
	if old != nil {
		changed = append(changed, changedFragments(old, oldParts, parts)...)
	}
	l.found[len(l.found)-1].Fragments = l.veil().ids(changed)
}

func changedFragments(file *resource, parts, otherParts map[string]string) (ids []string) {
	for _, fragment := range file.fragments {
		if parts[fragment.key] != otherParts[fragment.key] {
			ids = append(ids, fragment.ID)
		}
	}
	return ids
}

// dataFragmentsDiffer reports whether anything changes among the fragments of a file that is not assembled.
func (c *comparison) dataFragmentsDiffer(old, r *resource) bool {
	if old == nil {
		return true
	}
	feeds := func(fragment, file *resource) bool {
		target, tag := textOf(fragment.Parameters.Value("target")), tagOf(fragment)
		return fragment.Type == fragmentType && !fragment.offered &&
			(target == file.Title || target == pathOf(file) || tag != "" && tag == tagOf(file))
	}
	return slices.ContainsFunc(c.to.resources, func(fragment *resource) bool {
		before := c.from.byKey[fragment.key]
		return fragment.Type == fragmentType && feeds(fragment, r) && (before == nil || c.attributes(before, fragment) != nil)
	}) || slices.ContainsFunc(c.from.resources, func(fragment *resource) bool {
		return fragment.Type == fragmentType && feeds(fragment, old) && c.to.byKey[fragment.key] == nil
	})
}

// assemble returns a file's content, and by key what each fragment gives to it. A line in angle brackets stands for
// a fragment whose text is known only on the node.
func (c *comparison) assemble(s *side, file *resource) (whole body, parts map[string]string) {
	if !isAssembled(file) {
		return whole, nil
	}
	var text strings.Builder
	parts = make(map[string]string, len(file.fragments))
	endsLines := isTrue(file.Parameters.Value("ensure_newline"))
	for _, fragment := range file.fragments {
		if c.ignores(fragment, "") || c.ignores(fragment, "content") {
			continue
		}
		b, plain := c.bodyOf(s, fragment)
		switch {
		case b.problem != "":
			whole.problem = "the source of " + fragment.ID + " is not found"
		case b.secret && (c.from.lacksSecrets() || c.to.lacksSecrets()):
			b.text = ""
		case !plain:
			b.text = "<computed on the node: " + c.veil().spellForLines(fragment.Parameters.Value("content")) + ">\n"
		case b.secret:
			c.veil().add(b.text)
		case !b.set && urlsOf(fragment) != nil:
			b.text = "<the content of " + strings.Join(urlsOf(fragment), " or ") + ">\n"
		}
		if endsLines && !strings.HasSuffix(b.text, "\n") {
			b.text += "\n"
		}
		text.WriteString(b.text)
		parts[fragment.key] = textOf(fragment.Parameters.Value("order")) + "\x00" + b.text
	}
	whole.text, whole.set = text.String(), true
	return whole, parts
}
