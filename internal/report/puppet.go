package report

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// A puppetEncoder writes the JSON that `puppet apply --catalog` takes.
type puppetEncoder struct{ jsonEncoder }

// appendPuppet leaves out what Puppet takes from the clock or from chance: the version is 0, and there is no UUID.
func appendPuppet(out []byte, c *catalog.Catalog) ([]byte, error) {
	e := &puppetEncoder{jsonEncoder{bytes: out}}
	e.beginObject()
	e.field("name", c.Name)
	e.key("version")
	e.literal("0")
	e.key("code_id")
	e.literal("null")
	e.key("catalog_format")
	e.literal("2")
	for _, name := range [...]string{"environment", "tags", "classes"} {
		if c.Metadata == nil {
			break
		}
		if v, ok := c.Metadata.GetString(name); ok {
			e.key(name)
			if err := e.value(v, 0); err != nil {
				return nil, err
			}
		}
	}
	e.key("resources")
	e.beginArray()
	for _, resource := range c.Resources {
		if err := e.resource(resource); err != nil {
			return nil, err
		}
	}
	e.endArray()
	e.containment(c)
	e.endObject()
	return append(e.bytes, '\n'), nil
}

// Reveal returns a value as one line of JSON with its secrets in the clear, spelt as in Puppet's catalog.
func Reveal(v value.Value) (string, error) {
	e := &puppetEncoder{jsonEncoder{layout: spaced}}
	err := e.value(v, 0)
	return string(e.bytes), err
}

func (e *puppetEncoder) field(name, text string) {
	e.key(name)
	e.text(text)
}

// then writes a string after fixed text, which must be JSON up to that value.
func (e *puppetEncoder) then(fixed, text string) {
	e.bytes = appendJSONString(append(e.bytes, fixed...), text)
}

func (e *puppetEncoder) integer(n int64) {
	e.separate()
	e.bytes = strconv.AppendInt(e.bytes, n, 10)
}

func (e *puppetEncoder) texts(name string, texts []string) {
	e.key(name)
	e.beginArray()
	out := e.bytes // a catalog has thousands of tags
	for i, text := range texts {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendJSONString(out, text)
	}
	e.bytes = out
	e.endArray()
}

func (e *puppetEncoder) resource(r *catalog.Resource) error {
	e.beginObject()
	e.field("type", r.Type)
	e.then(`,"title":`, r.Title)
	e.texts("tags", r.Tags)
	if r.Position.File != "" {
		e.then(`,"file":`, r.Position.File)
	}
	if r.Position.Line > 0 {
		e.bytes = strconv.AppendInt(append(e.bytes, `,"line":`...), int64(r.Position.Line), 10)
	}
	e.bytes = strconv.AppendBool(append(e.bytes, `,"exported":`...), r.Exported)
	e.then(`,"kind":`, puppetKind(r))
	if len(r.Parameters) > 0 {
		if err := e.parameters(r); err != nil {
			return err
		}
	}
	e.endObject()
	return nil
}

// puppetKind tells the agent whether to look for a type that applies the resource.
func puppetKind(r *catalog.Resource) string {
	switch {
	case r.Type == "Class":
		return "class"
	case r.Type == "Node":
		return "unknown"
	case r.Container && r.Type != "Stage":
		return "defined_type"
	}
	return "compilable_type"
}

// parameters unwraps a parameter that is sensitive as a whole, and lists its name instead.
func (e *puppetEncoder) parameters(r *catalog.Resource) error {
	var sensitive []string
	e.key("parameters")
	e.beginObject()
	for i := range r.Parameters {
		parameter := &r.Parameters[i]
		v := parameter.Value
		if secret, ok := v.(*value.Sensitive); ok {
			v, sensitive = secret.Value, append(sensitive, parameter.Name)
			if v == nil {
				continue
			}
		}
		e.key(parameter.Name)
		if err := e.value(v, 0); err != nil {
			return catalog.Errorf(r.Position, "Parameter '%s' of %s cannot be written as JSON: %w", parameter.Name, r.ID, err)
		}
	}
	e.endObject()
	if sensitive != nil {
		e.texts("sensitive_parameters", sensitive)
	}
	return nil
}

func (e *puppetEncoder) value(v value.Value, depth int) error {
	if depth > value.MaxDepth {
		return errors.New("it is nested too deeply")
	}
	switch v := v.(type) {
	case *value.String:
		e.text(v.String())
	case value.Int:
		e.integer(int64(v))
	case *value.Array:
		e.beginArray()
		for _, item := range v.Items {
			if err := e.value(item, depth+1); err != nil {
				return err
			}
		}
		e.endArray()
	case *value.Hash:
		e.beginObject()
		for _, entry := range v.Entries() {
			name, _ := scalarText(entry.Key)
			e.key(name)
			if err := e.value(entry.Value, depth+1); err != nil {
				return err
			}
		}
		e.endObject()
	case *value.Sensitive:
		e.beginObject()
		e.field("__ptype", "Sensitive")
		e.key("__pvalue")
		if err := e.value(v.Value, depth+1); err != nil {
			return err
		}
		e.endObject()
	default:
		text, isLiteral := scalarText(v)
		if !isLiteral {
			return fmt.Errorf("it holds the %s %s", v.TypeName(), text)
		}
		e.literal(text)
	}
	return nil
}

// containment writes the only edges that Puppet's catalog has. The agent finds the others in the parameters.
func (e *puppetEncoder) containment(c *catalog.Catalog) {
	e.key("edges")
	e.beginArray()
	for _, resource := range c.Resources {
		edges := c.Edges[resource.ID]
		for i := range edges {
			if edges[i].Kind == catalog.EdgeContainer {
				e.beginObject()
				e.field("source", edges[i].Target)
				e.then(`,"target":`, resource.ID)
				e.endObject()
			}
		}
	}
	e.endArray()
}
