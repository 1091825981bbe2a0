package classifier

import (
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/yamlread"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// An answer is the YAML that a classifier gives for one node.
type answer struct {
	// origin is the file that holds it, or the program that printed it.
	origin string
	isFile bool
	node   string
}

// A part is a value of an answer, with the YAML node of it, if known, and the place of its key.
type part struct {
	name  string
	value value.Value
	yaml  *yaml.Node
	at    catalog.Position
}

func (a answer) parse(text string) (result puppet.Classification, err error) {
	root := part{at: catalog.Position{File: a.origin}}
	reader := yamlread.Psych{OnRoot: func(node *yaml.Node) { root.yaml = node }}
	if root.value, err = reader.Parse(a.origin, text); err != nil {
		fault := catalog.Locate(err, root.at)
		if a.isFile {
			return result, a.refuse(fault.Position, "%s", fault.Text)
		}
		return result, a.refuse(root.at, "line %d: %s", fault.Position.Line, fault.Text)
	}
	if _, isHash := root.value.(*value.Hash); !isHash {
		return result, a.refuse(root.at, "it must be a hash of classes, parameters and environment, got %s",
			value.TypeName(root.value))
	}
	parts, understood := a.entries(root), false
	for _, p := range parts {
		switch p.name {
		case "classes":
			result.Classes, err = a.classes(p)
		case "parameters":
			result.Parameters, err = a.parameters(p)
		case "environment":
			result.Environment, err = a.environment(p)
		default:
			continue
		}
		if understood = true; err != nil {
			return result, err
		}
	}
	if len(parts) > 0 && !understood { // as a line such as "Error: no database" reads
		return result, a.refuse(parts[0].at, "it has '%s', and none of classes, parameters and environment", parts[0].name)
	}
	return result, nil
}

func (a answer) refuse(at catalog.Position, format string, args ...any) error {
	return catalog.Errorf(at, "Could not load the classifier's answer for %s: %s", a.node, fmt.Sprintf(format, args...)).
		WithCode("classifier")
}

// place gives the position of a node of the YAML, or else the fallback. What a program printed has no lines to show.
func (a answer) place(node *yaml.Node, fallback catalog.Position) catalog.Position {
	if !a.isFile || node == nil {
		return fallback
	}
	return catalog.Position{File: a.origin, Line: node.Line, Column: node.Column}
}

// entries takes a part that is a hash.
func (a answer) entries(hash part) []part {
	written := map[string][2]*yaml.Node{}
	if node := hash.yaml; node != nil && node.Kind == yaml.MappingNode {
		for i := 0; i+1 < len(node.Content); i += 2 {
			written[strings.TrimPrefix(node.Content[i].Value, ":")] = [2]*yaml.Node(node.Content[i:])
		}
	}
	var parts []part
	for _, entry := range hash.value.(*value.Hash).Entries() {
		name := rubytext.ToS(entry.Key)
		parts = append(parts, part{name, entry.Value, written[name][1], a.place(written[name][0], hash.at)})
	}
	return parts
}

func (a answer) classes(p part) (classes []puppet.Class, err error) {
	switch listed := p.value.(type) {
	case *value.Array:
		for i, item := range listed.Items {
			at := p.at
			if p.yaml != nil && len(p.yaml.Content) == listed.Len() {
				at = a.place(p.yaml.Content[i], at)
			}
			name, isText := value.Text(item)
			if !isText {
				return nil, a.refuse(at, "a list of classes holds their names, got %s; with parameters, write a hash of classes",
					value.TypeName(item))
			}
			classes = append(classes, puppet.Class{Name: name, Position: at})
		}
	case *value.Hash:
		for _, entry := range a.entries(p) {
			class := puppet.Class{Name: entry.name, Position: entry.at}
			if !isEmpty(entry.value) {
				if class.Parameters, err = a.parameters(entry); err != nil {
					return nil, err
				}
			}
			classes = append(classes, class)
		}
	default:
		if value.Truthy(listed) {
			return nil, a.refuse(p.at, "classes must be a list or a hash, got %s", value.TypeName(listed))
		}
	}
	return classes, nil
}

func isEmpty(v value.Value) bool {
	text, isText := value.Text(v)
	array, isArray := v.(*value.Array)
	return isText && text == "" || isArray && array.Len() == 0
}

func (a answer) parameters(p part) (parameters catalog.Parameters, _ error) {
	if !value.Truthy(p.value) {
		return nil, nil
	}
	if _, isHash := p.value.(*value.Hash); !isHash {
		return nil, a.refuse(p.at, "'%s' must be a hash of names and values, got %s", p.name, value.TypeName(p.value))
	}
	for _, entry := range a.entries(p) {
		parameters = append(parameters, catalog.Parameter{
			Name: entry.name, Value: value.Freeze(entry.value), Origin: catalog.Origin{Position: &entry.at},
		})
	}
	return parameters, nil
}

func (a answer) environment(p part) (string, error) {
	if !value.Truthy(p.value) {
		return "", nil
	}
	name, _ := value.Text(p.value)
	if symbol, ok := p.value.(value.Symbol); ok {
		name = string(symbol)
	}
	if !facts.IsEnvironmentName(name) {
		return "", a.refuse(p.at, "the environment must be a string of letters, digits and underscores, got %s",
			rubytext.Inspect(p.value))
	}
	return name, nil
}
