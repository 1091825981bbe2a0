package hiera

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/suggest"
)

// A setting is a part of hiera.yaml, with its place. One that is not there has a nil value and its parent's place.
type setting struct {
	value  value.Value
	node   *yaml.Node // nil where the value is not written, as under an alias
	at     catalog.Position
	parent *setting
	label  value.Value // the key or index in the parent
}

func (s setting) child(label, v value.Value, place, node *yaml.Node) setting {
	child := setting{value: v, node: node, at: s.at, parent: &s, label: label}
	if place != nil {
		child.at.Line, child.at.Column = place.Line, place.Column
	}
	return child
}

func (s setting) entry(name string) setting {
	hash, _ := s.value.(*value.Hash)
	v, _ := get(hash, name)
	var place, node *yaml.Node
	for i := 0; s.node != nil && i+1 < len(s.node.Content); i += 2 {
		if key := s.node.Content[i]; strings.TrimPrefix(key.Value, ":") == name {
			place, node = key, s.node.Content[i+1]
		}
	}
	return s.child(value.NewString(name), v, place, node)
}

func (s setting) items() []setting {
	array, ok := s.value.(*value.Array)
	if !ok {
		return nil
	}
	items := make([]setting, array.Len())
	for i, item := range array.Items {
		var node *yaml.Node
		if s.node != nil && i < len(s.node.Content) {
			node = s.node.Content[i]
		}
		items[i] = s.child(value.Int(i), item, node, node)
	}
	return items
}

func (s setting) text(name string) string {
	hash, _ := s.value.(*value.Hash)
	v, _ := get(hash, name)
	text, _ := value.Text(v)
	return text
}

// texts reads a string, or an array of them.
func (s setting) texts(name string) []string {
	var texts []string
	for _, item := range value.Flatten(s.entry(name).value) {
		if text, ok := value.Text(item); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

func (s setting) keysAmong(names ...string) []string {
	hash, _ := s.value.(*value.Hash)
	return slices.DeleteFunc(names, func(name string) bool {
		_, ok := get(hash, name)
		return !ok
	})
}

func (s setting) wrong(format string, args ...any) *catalog.Error {
	problem := fmt.Sprintf(format, args...)
	for part := &s; part.parent != nil; part = part.parent {
		if name, ok := value.Text(part.label); ok {
			problem = "entry '" + name + "' " + problem
		} else {
			problem = "index " + rubytext.ToS(part.label) + " " + problem
		}
	}
	return catalog.Errorf(s.at, "The Lookup Configuration at '%s' has wrong type, %s", s.at.File, problem).
		WithCode("hiera-config")
}

func (s setting) expects(wanted string) error {
	return s.wrong("expects %s value, got %s", wanted, types.Name(types.Infer(s.value)))
}

// A shape checks a setting. Puppet's data types could do so too, but not name the line that is wrong.
type shape func(setting) error

// A record is the shape of a hash with known keys.
type record []field

type field struct {
	name  string
	shape shape
	need  need
}

type need uint8

const (
	optional  need = iota
	required       // must be there
	defaulted      // may also be null
)

func (r record) check(s setting) error {
	hash, ok := s.value.(*value.Hash)
	if !ok {
		return s.expects("a Struct")
	}
	for _, entry := range hash.Entries() {
		name := rubytext.ToS(entry.Key)
		i := slices.IndexFunc(r, func(f field) bool { return f.name == name })
		if i < 0 {
			return r.unknown(s, name)
		}
		if r[i].need != defaulted || value.Truthy(entry.Value) {
			if err := r[i].shape(s.entry(name)); err != nil {
				return err
			}
		}
	}
	for _, f := range r {
		if _, given := hash.GetString(f.name); f.need == required && !given {
			return s.wrong("expects a value for key '%s'", f.name)
		}
	}
	return nil
}

func (r record) unknown(s setting, name string) error {
	known := make([]string, len(r))
	for i, f := range r {
		known[i] = f.name
	}
	s.at = s.entry(name).at
	return s.wrong("unrecognized key '%s'", name).WithSuggestion(suggest.Nearest(name, known))
}

func textShape(s setting) error {
	switch text, ok := value.Text(s.value); {
	case !ok:
		return s.expects("a String")
	case text == "":
		return s.wrong("expects a String[1] value, got an empty String")
	}
	return nil
}

func integerShape(s setting) error {
	if _, ok := s.value.(value.Int); !ok {
		return s.expects("an Integer")
	}
	return nil
}

func hashShape(s setting) error {
	if _, ok := s.value.(*value.Hash); !ok {
		return s.expects("a Hash")
	}
	return nil
}

// listShape takes no limit for a most of zero.
func listShape(item shape, least, most int) shape {
	return func(s setting) error {
		switch array, ok := s.value.(*value.Array); {
		case !ok:
			return s.expects("an Array")
		case most > 0 && (array.Len() < least || array.Len() > most):
			return s.wrong("expects size to be %d, got %d", most, array.Len())
		case array.Len() < least:
			return s.wrong("expects size to be at least %d, got %d", least, array.Len())
		}
		for _, each := range s.items() {
			if err := item(each); err != nil {
				return err
			}
		}
		return nil
	}
}

func optionsShape(s setting) error {
	if err := hashShape(s); err != nil {
		return err
	}
	for _, entry := range s.value.(*value.Hash).Entries() {
		name, _ := value.Text(entry.Key)
		if !isOptionName(name) {
			return s.wrong("key of entry '%s' expects a match for the Pattern of an option's name", rubytext.ToS(entry.Key))
		}
		if !types.IsInstance(types.Data(), entry.Value) {
			return s.entry(name).expects("a Data")
		}
	}
	return nil
}

func isOptionName(name string) bool {
	if name == "" || name[0] <= '9' || !isLetterOrDigit(rune(name[0])) || !isLetterOrDigit(rune(name[len(name)-1])) {
		return false
	}
	return !strings.ContainsFunc(strings.TrimPrefix(name[1:], ":"), func(r rune) bool {
		return !isLetterOrDigit(r) && r != '_' && r != '-'
	})
}

func version5Shape() record {
	texts := listShape(textShape, 1, 0)
	defaults := record{
		{dataHash, textShape, optional}, {lookupKey, textShape, optional}, {dataDig, textShape, optional},
		{"datadir", textShape, optional}, {"options", optionsShape, optional},
	}
	entry := slices.Concat(defaults, record{
		{"name", textShape, required}, {v3Backend, textShape, optional}, {v4DataHash, textShape, optional},
		{"path", textShape, optional}, {"glob", textShape, optional}, {"uri", textShape, optional},
		{"paths", texts, optional}, {"globs", texts, optional}, {"uris", texts, optional},
		{"mapped_paths", listShape(textShape, 3, 3), optional},
	})
	hierarchy := listShape(entry.check, 0, 0)
	return record{
		{"version", integerShape, required}, {"defaults", defaults.check, defaulted}, {"hierarchy", hierarchy, defaulted},
		{"plan_hierarchy", hierarchy, optional}, {"default_hierarchy", hierarchy, optional},
	}
}

func version4Shape() record {
	entry := record{
		{"backend", textShape, required}, {"name", textShape, required}, {"datadir", textShape, optional},
		{"path", textShape, optional}, {"paths", listShape(textShape, 0, 0), optional},
	}
	return record{
		{"version", integerShape, required}, {"datadir", textShape, defaulted},
		{"hierarchy", listShape(entry.check, 0, 0), defaulted},
	}
}

// version3Shape has a key for each back end that the file names.
func version3Shape(top setting) shape {
	texts := func(s setting) error {
		if _, ok := s.value.(*value.Array); ok {
			return listShape(textShape, 0, 0)(s)
		}
		return textShape(s)
	}
	fields := record{
		{"version", integerShape, defaulted}, {"backends", texts, defaulted}, {"hierarchy", texts, defaulted},
		{"logger", textShape, optional}, {"merge_behavior", textShape, defaulted},
		{"deep_merge_options", hashShape, defaulted},
	}
	backends := top.texts("backends")
	if len(backends) == 0 {
		backends = []string{"yaml"}
	}
	for _, backend := range backends {
		fields = append(fields, field{backend, hashShape, optional})
	}
	return func(s setting) error {
		if err := fields.check(s); err != nil {
			return catalog.Locate(err, s.at).WithNote("a file without 'version: 5' is read as version 3", s.at)
		}
		return nil
	}
}
