package rubytype

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/natives"
	"github.com/purser-iac/purser/natives/puppet"
)

// An apiType is a type of the Resource API. Its definition is data, so no Ruby runs for its instances.
type apiType struct {
	class      *typeClass
	definition ruby.Value
	// canonicalized is true if the provider rewrites the values before they are checked.
	canonicalized bool
	// mandatory are the parameters that a resource must have.
	mandatory []string
}

func resourceAPIFunctions() []ruby.Method {
	return []ruby.Method{
		{Name: "register_type", Min: 1, Run: registerType},
		{Name: "register_transport", Min: 1, Run: giveNil},
	}
}

func registerType(c ruby.Call) (ruby.Value, error) {
	l, definition := loaderOf(c.Interpreter), c.Args[0]
	attributes, ok := option(definition, "attributes").(*value.Hash)
	if !ok || option(definition, "name") == nil {
		return nil, c.Raise("Puppet::DevError", "the definition of a type must have a name and a hash of attributes")
	}
	t := &apiType{definition: definition}
	t.canonicalized = slices.ContainsFunc(listOf(option(definition, "features")), func(feature ruby.Value) bool {
		return rubytext.ToS(feature) == "canonicalize"
	})
	declared := &natives.ResourceType{
		Name: strings.ToLower(rubytext.ToS(option(definition, "name"))), Check: t.check, Relations: t.relations,
	}
	for _, entry := range attributes.Entries() {
		attribute, err := t.attribute(rubytext.ToS(entry.Key), entry.Value)
		if err != nil {
			return nil, c.Raise("Puppet::DevError", "%s: %s", declared.Name, err)
		}
		declared.Attributes = append(declared.Attributes, attribute)
	}
	if list := option(definition, "title_patterns"); list != nil {
		patterns, err := namedGroupPatterns(list)
		if err != nil {
			return nil, c.Raise("Puppet::DevError", "%s: %s", declared.Name, err)
		}
		declared.SplitTitle = func(title string) (catalog.Parameters, error) { return l.matchTitle(patterns, title) }
	}
	t.class = l.newWrapper(declared)
	t.class.definition = definition
	return t.class.class, nil
}

func namedGroupPatterns(list ruby.Value) ([]titlePattern, error) {
	var patterns []titlePattern
	for _, entry := range listOf(list) {
		form, ok := option(entry, "pattern").(*regex.Regexp)
		if !ok {
			return nil, errors.New("title_patterns must be an array of hashes, each with a regular expression as its pattern")
		}
		pattern := titlePattern{form: form}
		for _, name := range form.Names() {
			pattern.parts = append(pattern.parts, titlePart{attribute: name})
		}
		patterns = append(patterns, pattern)
	}
	return patterns, nil
}

func (t *apiType) attribute(name string, options ruby.Value) (natives.Attribute, error) {
	attribute := natives.Attribute{Name: name}
	dataType, typed := value.Text(option(options, "type"))
	switch {
	case !typed:
		return attribute, fmt.Errorf("attribute %s has no type", name)
	case name == "title" || name == "provider" || puppet.IsMetaparameter(name):
		return attribute, fmt.Errorf("it must not define an attribute called %s", name)
	}
	behaviour := option(options, "behaviour")
	if behaviour == nil {
		behaviour = option(options, "behavior")
	}
	attribute.Default = option(options, "default")
	attribute.Accept = func(instance *natives.Instance, v value.Value) (value.Value, error) {
		return t.accept(instance, name, dataType, v)
	}
	switch rubytext.ToS(behaviour) {
	case "", "init_only":
	case "namevar":
		attribute.Key = true
	case "parameter":
		attribute.Key = name == "name"
		if !strings.HasPrefix(strings.TrimSpace(dataType), "Optional") {
			t.mandatory = append(t.mandatory, name)
		}
	case "read_only":
		attribute.Default = nil
		attribute.Accept = func(*natives.Instance, value.Value) (value.Value, error) { return nil, errors.New("it is read_only") }
	default:
		return attribute, fmt.Errorf("%s is not a valid behaviour of attribute %s", rubytext.ToS(behaviour), name)
	}
	return attribute, nil
}

func (t *apiType) accept(instance *natives.Instance, name, dataType string, v value.Value) (value.Value, error) {
	if t.canonicalized {
		t.class.logSkipped(instance, name, &ruby.UnsupportedError{Name: "a provider"})
		return v, nil
	}
	judged := v
	if _, sensitive := instance.Resource.Parameters.Value(name).(*value.Sensitive); sensitive {
		judged = &value.Sensitive{Value: v}
	}
	mismatch, err := t.class.loader.host.Mismatch(dataType, judged)
	switch {
	case err != nil:
		t.class.logSkipped(instance, name, &ruby.UnsupportedError{Name: "the data type " + dataType})
	case mismatch != "":
		return nil, errors.New(mismatch)
	case name == "ensure":
		return value.Symbol(rubytext.ToS(v)), nil
	}
	return v, nil
}

func (t *apiType) check(instance *natives.Instance) error {
	missing := slices.DeleteFunc(slices.Clone(t.mandatory), func(name string) bool {
		return instance.Values.Value(name) != nil
	})
	if len(missing) == 0 || t.canonicalized {
		return nil
	}
	return fmt.Errorf("these mandatory parameters were not provided: %s", strings.Join(missing, ", "))
}

// relations reads hashes from a type's name to titles, where "$x" stands for the value of attribute x.
func (t *apiType) relations(instance *natives.Instance) ([]natives.Relation, error) {
	var relations []natives.Relation
	for _, kind := range ruleKinds {
		rules, ok := option(t.definition, "auto"+kind.name).(*value.Hash)
		if !ok {
			continue
		}
		for _, rule := range rules.Entries() {
			relation := natives.Relation{Type: rubytext.ToS(rule.Key), Before: kind.before, Refresh: kind.refresh}
			for _, title := range value.Flatten(rule.Value) {
				if name, isAttribute := strings.CutPrefix(rubytext.ToS(title), "$"); isAttribute {
					title = instance.Values.Value(name)
				}
				for _, item := range value.Flatten(title) {
					if _, unknown := item.(*value.Unknown); item != nil && !unknown && instance.Peers.Type(relation.Type) != nil {
						relation.Title = rubytext.ToS(item)
						relations = append(relations, relation)
					}
				}
			}
		}
	}
	return relations, nil
}
