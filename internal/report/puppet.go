package report

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// A puppetEncoder writes the JSON that `puppet apply --catalog` takes.
type puppetEncoder struct {
	jsonEncoder
	// Most resources have the file, the container and the later tags of the one before.
	file, container lastString
	tags            lastList
}

// appendPuppet leaves out what Puppet takes from the clock or from chance: the version is 0, and there is no UUID.
func appendPuppet(out []byte, c *catalog.Catalog) ([]byte, error) {
	e := &puppetEncoder{jsonEncoder: jsonEncoder{bytes: out}}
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
	e := &puppetEncoder{jsonEncoder: jsonEncoder{layout: spaced}}
	err := e.value(v, 0)
	return string(e.bytes), err
}

func (e *puppetEncoder) field(name, text string) {
	e.key(name)
	e.text(text)
}

func (e *puppetEncoder) integer(n int64) {
	e.separate()
	e.bytes = strconv.AppendInt(e.bytes, n, 10)
}

func (e *puppetEncoder) resource(r *catalog.Resource) error {
	e.literal(`{"type":`)
	out := appendJSONString(e.bytes, r.Type)
	out = appendJSONString(append(out, `,"title":`...), r.Title)
	out = e.tags.append(append(out, `,"tags":`...), r.Tags)
	if r.Position.File != "" {
		out = e.file.append(append(out, `,"file":`...), r.Position.File)
	}
	if r.Position.Line > 0 {
		out = strconv.AppendInt(append(out, `,"line":`...), int64(r.Position.Line), 10)
	}
	out = strconv.AppendBool(append(out, `,"exported":`...), r.Exported)
	e.bytes = append(append(out, `,"kind":`...), puppetKind(r)...)
	if len(r.Parameters) > 0 {
		if err := e.parameters(r); err != nil {
			return err
		}
	}
	e.bytes = append(e.bytes, '}')
	return nil
}

// puppetKind is the JSON that tells the agent whether to look for a type that applies the resource.
func puppetKind(r *catalog.Resource) string {
	switch {
	case r.Type == "Class":
		return `"class"`
	case r.Type == "Node":
		return `"unknown"`
	case r.Container && r.Type != "Stage":
		return `"defined_type"`
	}
	return `"compilable_type"`
}

// parameters unwraps a parameter that is sensitive as a whole, and lists its name instead.
func (e *puppetEncoder) parameters(r *catalog.Resource) error {
	var sensitive []string
	e.bytes, e.afterKey = append(e.bytes, `,"parameters":`...), true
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
		if text, ok := v.(*value.String); ok {
			e.text(text.String())
		} else if err := e.value(v, 0); err != nil {
			return catalog.Errorf(r.Position, "Parameter '%s' of %s cannot be written as JSON: %w", parameter.Name, r.ID, err)
		}
	}
	e.endObject()
	if sensitive != nil {
		e.bytes = new(lastList).append(append(e.bytes, `,"sensitive_parameters":`...), sensitive)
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
				e.literal(`{"source":`)
				out := e.container.append(e.bytes, edges[i].Target)
				e.bytes = append(appendJSONString(append(out, `,"target":`...), resource.ID), '}')
			}
		}
	}
	e.endArray()
}
