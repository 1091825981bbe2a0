package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/report"
)

// inlineWidth is the length of an array or a hash from which it is shown with a line for each member.
const inlineWidth = 72

// A slot is a value that a side may not have. In a template, null is a value.
type slot struct {
	value value.Value
	set   bool
}

func slotOf(parameters catalog.Parameters, name string) slot {
	if found := parameters.Find(name); found != nil {
		return slot{found.Value, true}
	}
	return slot{}
}

// An attributeList gathers what differs in one resource.
type attributeList struct {
	*comparison
	of    *resource
	found []Attribute
}

// attributes compares a resource with its old self. If that is nil, every attribute is new.
func (c *comparison) attributes(old, r *resource) []Attribute {
	list := attributeList{comparison: c, of: r}
	before := &catalog.Resource{Type: r.Type}
	if old != nil {
		before = old.Resource
	}
	if before.Type != r.Type {
		list.compare("(type)", slot{value.NewString(before.Type), true}, slot{value.NewString(r.Type), true}, 0)
	}
	hasContent := !c.template && !c.options.Exact && list.content(old, r)
	list.parameters(before.Parameters, r.Parameters, func(name string) string {
		if !c.template && !c.options.Exact && isWiring(name) || hasContent && name == "content" {
			return ""
		}
		return name
	})
	list.parameters(before.Settings, r.Settings, func(name string) string {
		if name == "DependsOn" || name == "depends_on" { // the edges tell
			return ""
		}
		return "(" + name + ")"
	})
	if c.options.Exact && old != nil {
		tags := func(r *catalog.Resource) slot { return slot{value.NewStrings(sortedSet(slices.Clone(r.Tags))), true} }
		list.compare("(tags)", tags(before), tags(r.Resource), 0)
		list.compare("(exported)", slot{value.Bool(before.Exported), true}, slot{value.Bool(r.Exported), true}, 0)
	}
	slices.SortStableFunc(list.found, func(a, b Attribute) int { return strings.Compare(a.Name, b.Name) })
	return list.found
}

// isWiring reports whether a metaparameter matters only through the edges that it makes.
func isWiring(name string) bool {
	switch name {
	case "require", "before", "subscribe", "notify", "alias":
		return true
	}
	return false
}

// parameters compares two lists. label gives the name to show, or nothing for a parameter to pass over.
func (l *attributeList) parameters(from, to catalog.Parameters, label func(string) string) {
	for i := range to {
		var before slot
		if i < len(from) && from[i].Name == to[i].Name {
			before = slot{from[i].Value, true}
		} else {
			before = slotOf(from, to[i].Name)
		}
		known := len(l.found)
		l.parameter(label(to[i].Name), before, slot{to[i].Value, true})
		// An array or a hash may be merged from several files, and its origin names only the first.
		if known < len(l.found) && to[i].Origin.Kind == catalog.LookedUp && textOf(to[i].Value) != "" {
			l.found[known].Origin = placeOf(l.to.Root, to[i].Origin.Place()).Where()
		}
	}
	for i := range from {
		if (i >= len(to) || from[i].Name != to[i].Name) && to.Find(from[i].Name) == nil {
			l.parameter(label(from[i].Name), slot{from[i].Value, true}, slot{})
		}
	}
}

func (l *attributeList) parameter(name string, from, to slot) {
	_, wasSecret := from.value.(*value.Sensitive)
	_, isSecret := to.value.(*value.Sensitive)
	if name == "" || l.from.Stripped && !from.set && isSecret || l.to.Stripped && !to.set && wasSecret {
		return
	}
	if name == "name" && from.set != to.set && !l.template && !l.options.Exact &&
		textOf(cmp.Or(from.value, to.value)) == l.of.Title {
		return
	}
	// Puppet never shows these, whether or not the code wraps them.
	if l.of.Type == "User" && name == "password" || name == "content" && isFalse(l.of.Parameters.Value("show_diff")) {
		from.value, to.value = &value.Sensitive{Value: revealed(from.value)}, &value.Sensitive{Value: revealed(to.value)}
	}
	l.compare(name, from, to, 0)
}

// compare follows a difference into hashes and arrays of one shape, so that only what differs is shown.
func (l *attributeList) compare(path string, from, to slot, depth int) {
	if from.set == to.set && l.same(from.value, to.value, depth) || l.ignores(l.of, path) {
		return
	}
	switch after := to.value.(type) {
	case *value.Hash:
		if before, ok := from.value.(*value.Hash); ok && !isRich(before) && !isRich(after) {
			l.compareHashes(path, before, after, depth)
			return
		}
	case *value.Array:
		if before, ok := from.value.(*value.Array); ok && before.Len() == after.Len() && slices.ContainsFunc(after.Items, isHash) {
			for i := range after.Items {
				l.compare(path+"["+strconv.Itoa(i)+"]", slot{before.Items[i], true}, slot{after.Items[i], true}, depth+1)
			}
			return
		}
	}
	l.add(path, l.leaf(from, to))
}

func (l *attributeList) add(name string, attribute Attribute) {
	attribute.Name = l.veil().name(name)
	l.found = append(l.found, attribute)
}

func isHash(v value.Value) bool { _, ok := v.(*value.Hash); return ok }

// isRich reports whether a hash is Puppet's spelling of a value that JSON has no form for.
func isRich(h *value.Hash) bool { _, ok := h.GetString("__ptype"); return ok }

func (l *attributeList) compareHashes(path string, from, to *value.Hash, depth int) {
	for _, entry := range to.Entries() {
		before, had := from.Get(entry.Key)
		l.compare(path+"."+scalar(entry.Key), slot{before, had}, slot{entry.Value, true}, depth+1)
	}
	for _, entry := range from.Entries() {
		if _, has := to.Get(entry.Key); !has {
			l.compare(path+"."+scalar(entry.Key), slot{entry.Value, true}, slot{}, depth+1)
		}
	}
}

// leaf describes two values that differ.
func (c *comparison) leaf(from, to slot) (a Attribute) {
	_, wasSecret := from.value.(*value.Sensitive)
	_, isSecret := to.value.(*value.Sensitive)
	if wasSecret || isSecret {
		return c.secretLeaf(from, to, wasSecret, isSecret)
	}
	v := c.veil()
	fromText, wasText := value.Text(from.value)
	toText, isText := value.Text(to.value)
	if (wasText || !from.set) && (isText || !to.set) && (report.HasLines(fromText) || report.HasLines(toText)) {
		return c.textChange(fromText, toText)
	}
	if from.set {
		a.From = Value(v.spell(from.value, false))
	}
	if to.set {
		a.To = Value(v.spell(to.value, false))
	}
	switch {
	case a.From == a.To:
		return Attribute{To: a.To, From: a.From, Secret: true, Note: secretChanged}
	case max(len(a.From), len(a.To)) > inlineWidth && !wasText && !isText:
		tall := func(s slot) []line {
			if !s.set {
				return nil
			}
			return (&veil{}).lines(v.spell(s.value, true) + "\n")
		}
		a = Attribute{}
		a.Diff, _ = unified(tall(from), tall(to))
	}
	return a
}

const secretChanged = "a secret changed"

// secretLeaf hides both values if either is sensitive.
func (c *comparison) secretLeaf(from, to slot, wasSecret, isSecret bool) (a Attribute) {
	a = Attribute{Secret: true, Note: secretChanged}
	switch {
	case !from.set:
		a.Note = "set to a secret"
	case !to.set:
		a.Note = "a secret, now unset"
	case wasSecret == isSecret || !c.same(revealed(from.value), revealed(to.value), 0):
	case isSecret:
		a.Note = "the same value, now sensitive"
	default:
		a.Note = "the same value, no longer sensitive"
	}
	return a
}

// same is equality in which the order of a hash and the folder of the code do not count.
func (c *comparison) same(a, b value.Value, depth int) bool {
	if depth > value.MaxDepth {
		return true
	}
	a, b = savedBeside(a, b), savedBeside(b, a)
	switch a := a.(type) {
	case *value.String:
		other, ok := b.(*value.String)
		return ok && c.sameText(a.String(), other.String())
	case *value.Sensitive:
		other, ok := b.(*value.Sensitive)
		return ok && (c.from.Redacted || c.to.Redacted || c.same(a.Value, other.Value, depth+1))
	case *value.Unknown:
		other, ok := b.(*value.Unknown)
		return ok && a.Function == other.Function && c.same(a.Argument, other.Argument, depth+1)
	case *value.Array:
		other, ok := b.(*value.Array)
		return ok && slices.EqualFunc(a.Items, other.Items, func(x, y value.Value) bool { return c.same(x, y, depth+1) })
	case *value.Hash:
		other, ok := b.(*value.Hash)
		return ok && a.Len() == other.Len() && !slices.ContainsFunc(a.Entries(), func(entry value.Entry) bool {
			counterpart, has := other.Get(entry.Key)
			return !has || !c.same(entry.Value, counterpart, depth+1)
		})
	}
	return value.Same(a, b)
}

// savedBeside returns a value as a saved catalog has it, if the other side's is so. That catalog has a hash for a call
// that stays, and a plain number for one that keeps its text.
func savedBeside(v, other value.Value) value.Value {
	switch other.(type) {
	case *value.Hash:
		if call, ok := v.(*value.Unknown); ok {
			spelt := value.NewHash(1)
			spelt.SetString(call.Function, call.Argument)
			return spelt
		}
	case value.Int, value.Float, *value.BigInt:
		if text, ok := v.(value.Decimal); ok {
			number, _ := jsonread.Parse("", string(text)) // it is JSON
			return number
		}
	}
	return v
}

func (c *comparison) sameText(from, to string) bool {
	if from == to || c.renamed != nil && c.renamed(from) == to {
		return true
	}
	// Where one side was saved with its secrets masked, all that can be said is that the rest is alike.
	return c.from.Redacted != c.to.Redacted && c.veil().secrets.Mask(from) == c.veil().secrets.Mask(to)
}
