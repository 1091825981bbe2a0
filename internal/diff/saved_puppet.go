package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// fromPuppet reads Puppet's catalog, or PuppetDB's, which has a certname and lacks the sensitive parameters.
func (s savedCatalog) fromPuppet(document value.Value, resources []value.Value) (Side, error) {
	stored := member(document, "certname") != nil
	side := Side{Catalog: s.Catalog, Declared: true, Stripped: stored}
	convert := func(v value.Value) value.Value {
		return rewritten(v, func(part value.Value) (value.Value, bool) {
			if scalar(member(part, "__ptype")) != "Sensitive" {
				return nil, false
			}
			return s.secret(member(part, "__pvalue")), true
		})
	}
	for _, item := range resources {
		r, err := s.resource(item, convert)
		if err != nil {
			return side, err
		}
		if r.ID == "Class[Main]" { // as PuppetDB may spell it
			r.ID, r.Title = "Class[main]", "main"
		}
		for _, name := range textsOf(member(item, "sensitive_parameters")) {
			if parameter := r.Parameters.Find(name); parameter != nil {
				parameter.Value = s.secret(parameter.Value)
			}
		}
		r.Container = slices.Contains([]string{"Class", "Stage", "Node"}, r.Type) || scalar(member(item, "kind")) == "defined_type"
		if r.Exported && stored {
			s.Dormant = append(s.Dormant, r)
		} else {
			s.Resources = append(s.Resources, r)
		}
	}
	s.Metadata = value.NewHash(3)
	for _, name := range []string{"environment", "classes", "tags"} {
		if v := member(document, name); v != nil {
			s.Metadata.SetString(name, v)
		}
	}
	names := s.names()
	edges, _ := listOf(member(document, "edges"))
	for _, edge := range edges {
		container, inner := names.find(endOf(edge, "source")), names.find(endOf(edge, "target"))
		if cmp.Or(scalar(member(edge, "relationship")), "contains") == "contains" && container != nil && inner != nil {
			container.Container = true
			s.relate(inner.ID, catalog.Edge{Target: container.ID, Kind: catalog.EdgeContainer})
		}
	}
	for _, r := range s.Resources {
		s.relateMetaparameters(r, names)
	}
	return side, nil
}

func (s savedCatalog) secret(v value.Value) value.Value {
	s.Secrets.AddValue(v)
	return &value.Sensitive{Value: v}
}

// endOf reads one end of an edge in each of the three spellings.
func endOf(edge value.Value, end string) string {
	given := member(edge, end)
	if id, ok := value.Text(given); ok {
		return id
	}
	typeName := cmp.Or(member(given, "type"), member(edge, end+"_type"))
	return scalar(typeName) + "[" + scalar(cmp.Or(member(given, "title"), member(edge, end+"_title"))) + "]"
}

// resourceNames has resources under everything that a reference may call them.
type resourceNames map[string]*catalog.Resource

func nameKey(typeName, title string) string {
	switch typeName = strings.ToLower(strings.TrimPrefix(typeName, "::")); typeName {
	case "class":
		title = strings.ToLower(strings.TrimPrefix(title, "::"))
	case "file":
		title = cmp.Or(strings.TrimRight(title, "/"), title)
	}
	return typeName + "[" + title + "]"
}

// names finds a resource by title, else by alias, else by the parameters that are commonly a type's key.
// The catalog does not say which they are.
func (s savedCatalog) names() resourceNames {
	names := make(resourceNames, len(s.Resources))
	for _, r := range s.Resources {
		names[nameKey(r.Type, r.Title)] = r
	}
	for _, parameter := range []string{"alias", "name", "path"} {
		for _, r := range s.Resources {
			for _, alias := range value.Flatten(r.Parameters.Value(parameter)) {
				if key := nameKey(r.Type, textOf(alias)); alias != nil && names[key] == nil {
					names[key] = r
				}
			}
		}
	}
	return names
}

func (n resourceNames) find(reference string) *catalog.Resource {
	typeName, title, _ := strings.Cut(strings.TrimSuffix(reference, "]"), "[")
	return cmp.Or(n[nameKey(typeName, title)], n[nameKey(typeName, strings.Trim(title, `'"`))])
}

func (s savedCatalog) relateMetaparameters(r *catalog.Resource, names resourceNames) {
	for _, parameter := range r.Parameters {
		if !isWiring(parameter.Name) || parameter.Name == "alias" {
			continue
		}
		kind := catalog.EdgeRequire
		if parameter.Name == "notify" || parameter.Name == "subscribe" {
			kind = catalog.EdgeNotify
		}
		for _, item := range value.Flatten(revealed(parameter.Value)) {
			other := textOf(item)
			if found := names.find(other); found != nil {
				other = found.ID
			}
			if parameter.Name == "before" || parameter.Name == "notify" {
				s.relate(other, catalog.Edge{Target: r.ID, Kind: kind})
			} else {
				s.relate(r.ID, catalog.Edge{Target: other, Kind: kind})
			}
		}
	}
}
