package puppet

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/rubytext"
)

// publish gives a resource the parameters that the catalog shows: plain data, with what the title implies.
func (c *compiler) publish(r *resource) error {
	r.published = true
	if r.virtual {
		c.state.Withhold(r.number)
	} else if err := c.addAliases(r); err != nil { // an override or a container may have given it one
		return err
	}
	given := r.Parameters
	r.Parameters = given[:0]
	var firstErr error
	if r.kind.native != nil && r.kind.native.SplitTitle != nil && (r.oddTitle != nil || !r.kind.isPlainFile(r.Title, given)) {
		r.Parameters, firstErr = r.kind.native.SplitTitle(r.Title)
		r.Parameters = append(c.slabs.parameters.Make(len(r.Parameters)+len(given)), r.Parameters...)
	}
	implied := len(r.Parameters) > 0
	for _, parameter := range given {
		if parameter.Value == nil {
			continue
		}
		var err error
		if parameter.Value, err = c.published(parameter); err != nil && firstErr == nil {
			firstErr = errorAt(nil, "%s, parameter '%s': %w", r.ID, parameter.Name, err)
		}
		written := parameter.Name
		if parameter.Name = rubytext.Downcase(written); parameter.Name == "name" {
			parameter.Name = r.kind.namevar
		}
		if implied || parameter.Name != written || written == r.kind.namevar {
			r.Parameters.Set(parameter)
		} else {
			r.Parameters = append(r.Parameters, parameter)
		}
	}
	r.settleNamevar()
	if r.virtual {
		return nil
	}
	return firstErr
}

// settleNamevar leaves out a namevar that equals the title. A title that is no string equals none.
func (r *resource) settleNamevar() {
	name, given := r.kind.namevar, r.Parameters.Value(r.kind.namevar)
	text, isText := value.Text(given)
	secret, isSecret := given.(*value.Sensitive)
	if isSecret {
		text, isText = value.Text(secret.Value)
	}
	switch {
	case r.oddTitle == nil && isText && text == r.Title && isSecret: // the agent is still told to hide it
		r.Parameters.Find(name).Value = &value.Sensitive{}
	case r.oddTitle == nil && isText && text == r.Title:
		r.Parameters = slices.DeleteFunc(r.Parameters, func(p catalog.Parameter) bool { return p.Name == name })
	case r.oddTitle != nil && given == nil:
		r.Parameters.Set(catalog.Parameter{Name: name, Value: value.NewString(r.Title), Origin: catalog.Origin{Kind: catalog.Implied}})
	}
}

func (c *compiler) published(parameter catalog.Parameter) (_ value.Value, err error) {
	v := parameter.Value
	if isPlainScalar(v) {
		return v, nil
	}
	defer c.catchTooLarge(&err) // Ruby may have added to it, and a compile that has failed is published too
	switch given := v.(type) {
	case *value.Sensitive:
		c.state.AddSecret(given)
	case *types.Reference:
		return c.slabs.newString(c.slabs.id(given.Type, given.Title)), nil
	case *value.Array:
		if _, _, orders := ordering(parameter.Name); orders {
			v = c.spellReferences(given)
		} else if value.Bound(given); holdsReference(given, 0) {
			v = value.NewArray(value.Flatten(given)...)
		}
		if !slices.ContainsFunc(v.(*value.Array).Items, func(item value.Value) bool { return !isPlainScalar(item) }) {
			return v, nil
		}
	}
	return c.toData(v)
}

// isPlainScalar reports whether v stands in a catalog as it is, and holds no other value.
func isPlainScalar(v value.Value) bool {
	switch v := v.(type) {
	case *value.String:
		return !v.Binary()
	case value.Bool, value.Int:
		return true
	}
	return false
}

// spellReferences returns the value of a relationship parameter flat, without undef, and with a text for each reference.
func (c *compiler) spellReferences(given *value.Array) *value.Array {
	items := slices.DeleteFunc(c.slabs.flatten(given), func(item value.Value) bool { return item == nil })
	for i, item := range items {
		switch item := item.(type) {
		case *link:
			items[i] = item.text
		case *types.Reference:
			items[i] = c.slabs.newString(c.slabs.id(item.Type, item.Title))
		}
	}
	return c.slabs.newArray(items)
}

func holdsReference(array *value.Array, depth int) bool {
	return depth < value.MaxDepth && slices.ContainsFunc(array.Items, func(item value.Value) bool {
		nested, isArray := item.(*value.Array)
		_, isReference := item.(*types.Reference)
		return isReference || isArray && holdsReference(nested, depth+1)
	})
}

// publishUnfinished ends every compile. It makes what a failed one has so far a catalog that can be written.
func (c *compiler) publishUnfinished() {
	defer c.describe()
	for _, r := range c.resources {
		if !r.published {
			_ = c.publish(r) // the first error is the one to report
		}
	}
}

func (c *compiler) describe() {
	metadata := value.NewHash(3)
	metadata.SetString("environment", value.NewString(c.node.environment()))
	metadata.SetString("classes", value.NewStrings(c.classNames))
	metadata.SetString("tags", value.NewStrings(c.tags.list))
	c.state.Describe(metadata, nil)
}
