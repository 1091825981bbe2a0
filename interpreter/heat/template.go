package heat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/internal/suggest"
	"github.com/purser-iac/purser/interpreter"
	"github.com/purser-iac/purser/interpreter/function"
)

const versionKey = "heat_template_version"

// A template is one file, for all the stacks that are made of it.
type template struct {
	name, file     string
	mentionsHidden bool
	// unusable says why the file is no template. That matters only if it is used.
	unusable error
	root     *function.Snippet
	size     int // what one stack of it is charged

	version    hot.Version
	parameters []*parameter
	byName     map[string]*parameter
	signature  *interpreter.Signature

	// The sections are read when the template is first used.
	checked                        bool
	conditions, resources, outputs []function.Entry
}

// A key is one that a map may have, from some version on.
type key struct {
	name  string
	since hot.Version
}

var (
	sectionKeys = []key{
		{name: versionKey}, {name: "description"}, {name: "parameter_groups"}, {name: "parameters"},
		{name: "resources"}, {name: "outputs"}, {"conditions", hot.Newton},
	}
	resourceKeys = []key{
		{name: "type"}, {name: "properties"}, {name: "metadata"}, {name: "depends_on"}, {name: "update_policy"},
		{name: "description"}, {name: "deletion_policy"}, {"condition", hot.Newton}, {"external_id", hot.Newton},
	}
	outputKeys = []key{{name: "value"}, {name: "description"}, {"condition", hot.Newton}}
)

// checkKeys wants a map with no other keys than those that a version has.
func checkKeys(s *function.Snippet, what string, version hot.Version, keys []key) error {
	if s.Kind != function.Map {
		return catalog.Errorf(s.Position, "%s must be a map, not %s", what, document.Describe(s))
	}
	for _, entry := range s.Entries {
		i := slices.IndexFunc(keys, func(k key) bool { return k.name == entry.Key })
		if i >= 0 && keys[i].since > version {
			return catalog.Errorf(entry.Position, "%s has the key '%s', which needs %s %s", what, entry.Key, versionKey, keys[i].since)
		}
		if i < 0 {
			names := make([]string, len(keys))
			for i, k := range keys {
				names[i] = k.name
			}
			return catalog.Errorf(entry.Position, "%s has the unknown key '%s': there are %s",
				what, entry.Key, strings.Join(names, ", ")).
				WithCode("unknown-key").WithSuggestion(suggest.Nearest(entry.Key, names))
		}
	}
	return nil
}

// isEmpty reports whether a snippet is one that Python takes for false.
func isEmpty(s *function.Snippet) bool {
	return s == nil || len(s.Items)+len(s.Entries) == 0 && !python.Truthy(s.Value)
}

// section returns the entries of a map at the top of a file, which may be missing or empty.
func section(root *function.Snippet, name string) ([]function.Entry, error) {
	if isEmpty(root.Get(name)) {
		return nil, nil
	}
	return document.Entries(root.Get(name), "The section '"+name+"'")
}

// readHead reads the version and the parameters, which Heat does for every template that it is sent.
func (t *template) readHead() error {
	version, known := t.root.Get(versionKey), false
	text := python.Text(version.Data())
	if t.version, known = hot.ParseVersion(text); !known {
		return catalog.Errorf(version.Position, "The %s '%s' of %s is none of %s", versionKey, text, t.name,
			strings.Join(hot.VersionNames(), ", ")).WithCode("version")
	}
	entries, err := section(t.root, "parameters")
	t.byName = make(map[string]*parameter, len(entries))
	params := make([]interpreter.Param, len(entries))
	for i := range entries {
		p, err := readParameter(&entries[i], t.version)
		if err != nil {
			return err
		}
		p.number, t.parameters, t.byName[p.name] = i, append(t.parameters, p), p
		params[i] = interpreter.Param{Name: p.name, HasDefault: p.fallback != nil, Position: &entries[i].Position}
	}
	t.signature = interpreter.NewSignature(params)
	return err
}

// check reads the other sections, and makes the checks that depend on no value.
func (t *template) check() (err error) {
	if err := checkKeys(t.root, "The template "+t.name, t.version, sectionKeys); err != nil {
		return function.Within(err, t.root.Position, "Invalid section")
	}
	if t.resources, err = section(t.root, "resources"); err != nil {
		return err
	}
	if t.outputs, err = section(t.root, "outputs"); err != nil {
		return err
	}
	if conditions := t.root.Get("conditions"); conditions != nil {
		if t.conditions = conditions.Entries; conditions.Kind != function.Map {
			return catalog.Errorf(conditions.Position, "The section 'conditions' must be a map, not %s", document.Describe(conditions))
		}
	}
	for _, entry := range t.resources {
		if err := t.checkResource(entry); err != nil {
			return err
		}
	}
	for _, entry := range t.outputs {
		if entry.Value.Find("value") == nil {
			return catalog.Errorf(entry.Position, "The output '%s' must be a map with the key 'value'", entry.Key)
		}
	}
	for _, p := range t.parameters {
		if err := p.checkDeclaration(); err != nil {
			return err
		}
	}
	return t.checkGroups()
}

func (t *template) checkResource(entry function.Entry) error {
	if entry.Value.Kind == function.Map {
		if err := checkKeys(entry.Value, "The resource '"+entry.Key+"'", t.version, resourceKeys); err != nil {
			return err
		}
	}
	if name, _ := entry.Value.Get("type").Text(); name == "" {
		return catalog.Errorf(entry.Position, "The resource '%s' must be a map with a 'type', which is a string", entry.Key)
	}
	return nil
}

func (t *template) checkGroups() error {
	groups := t.root.Get("parameter_groups")
	if isEmpty(groups) {
		return nil
	}
	if groups.Kind != function.List {
		return catalog.Errorf(groups.Position, "The section 'parameter_groups' must be a list, not %s", document.Describe(groups))
	}
	grouped := map[string]catalog.Position{}
	for _, group := range groups.Items {
		label, _ := group.Get("label").Text()
		what, members := "The group '"+cmp.Or(label, "without a label")+"' of parameter_groups", group.Get("parameters")
		if members == nil || members.Kind != function.List {
			return catalog.Errorf(group.Position, "%s must have a list 'parameters'", what)
		}
		for _, member := range members.Items {
			name := python.Text(member.Data())
			if first, repeated := grouped[name]; repeated {
				return catalog.Errorf(member.Position, "%s has the parameter '%s', which is in a group already", what, name).
					WithNote("first grouped here", first)
			}
			if grouped[name] = member.Position; t.byName[name] == nil && !isPseudo(name) {
				return catalog.Errorf(member.Position, "%s has the parameter '%s', which is not declared", what, name).
					WithSuggestion(nearest(name, t.byName))
			}
		}
	}
	return nil
}

// nearest returns the key that name may be a slip for, or "".
func nearest[T any](name string, known map[string]T) string {
	names := make([]string, 0, len(known))
	for candidate := range known {
		names = append(names, candidate)
	}
	return suggest.Nearest(name, names)
}
