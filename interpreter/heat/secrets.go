package heat

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

// onlySecrets returns a list of the secrets in a value.
func onlySecrets(v value.Value) *value.Array {
	found := value.NewArray()
	var inner []value.Value
	switch v := v.(type) {
	case *value.Sensitive:
		found.Append(v)
	case *value.Array:
		inner = v.Items
	case *value.Hash:
		inner = v.Values()
	}
	for _, item := range inner {
		found.Append(onlySecrets(item).Items...)
	}
	return found
}

// privateFiles returns the files whose lines no message may show, since one could hold a hidden value that an error
// kept from being read: the environments, the templates that do not parse, and those with a hidden default.
func (c *compiler) privateFiles() []string {
	var files []string
	for _, path := range c.options.Environments {
		files = append(files, c.absolute(path))
	}
	for _, t := range c.loader.templates {
		if t.mayHoldSecret() {
			files = append(files, t.file)
		}
	}
	slices.Sort(files)
	return files
}

func (t *template) mayHoldSecret() bool {
	if t.root == nil {
		return t.mentionsHidden
	}
	declared := t.root.Get("parameters")
	return declared != nil && slices.ContainsFunc(declared.Entries, func(entry function.Entry) bool {
		return !isEmpty(entry.Value.Get("hidden")) && !isEmpty(entry.Value.Get("default"))
	})
}

// concealHidden masks those properties of a built resource that a stack below it declares as hidden.
func (r *resource) concealHidden() {
	for i := range r.Parameters {
		r.Parameters[i].Value = r.concealed(r.Parameters[i].Name, r.Parameters[i].Value)
	}
}

// concealed returns the value of one of the resource's properties with its hidden parts masked.
func (r *resource) concealed(property string, v value.Value) value.Value {
	if r.nested == nil {
		return v
	}
	if t := r.nested.template; t != nil {
		if p := t.byName[property]; p != nil && p.hidden {
			return function.Conceal(v)
		}
		return v
	}
	members := r.nested.order
	if r.Type == hot.TypeGroup { // they are all alike
		members = members[:min(1, len(members))]
	}
	for _, member := range members {
		switch property {
		case "resource_properties":
			v = changeEntries(v, member.concealed)
		case "resource_def":
			v = changeEntries(v, func(key string, v value.Value) value.Value {
				if key == "properties" {
					return changeEntries(v, member.concealed)
				}
				return v
			})
		}
	}
	return v
}

// changeEntries returns a map with each value changed, and anything else as it is.
func changeEntries(v value.Value, change func(key string, v value.Value) value.Value) value.Value {
	hash, isMap := v.(*value.Hash)
	if !isMap {
		return v
	}
	changed := hash.Clone()
	for _, entry := range hash.Entries() {
		changed.Set(entry.Key, change(python.Key(entry.Key), entry.Value))
	}
	return changed
}

// HideKey implements [builtin.Context].
func (c *compiler) HideKey(key string) {
	c.hiddenKeys[key] = true
	c.AddSecret(value.NewString(key))
}

// maskKeys masks the map keys that were computed from secrets. A key must stay text until every call is resolved.
func (c *compiler) maskKeys(result *catalog.Catalog) {
	if len(c.hiddenKeys) == 0 {
		return
	}
	for _, resource := range result.Resources {
		for _, parameters := range []catalog.Parameters{resource.Parameters, resource.Settings} {
			for i := range parameters {
				parameters[i].Value = c.withKeysMasked(parameters[i].Value)
			}
		}
	}
	if result.Outputs != nil {
		result.Outputs = function.MapParts(result.Outputs, c.withKeysMasked).(*value.Hash)
	}
}

func (c *compiler) withKeysMasked(v value.Value) value.Value {
	switch v := v.(type) {
	case *value.Unknown:
		return &value.Unknown{Function: v.Function, Argument: c.withKeysMasked(v.Argument)}
	case *value.Hash:
		hash, masked := value.NewHash(v.Len()), 0
		for _, entry := range v.Entries() {
			key := python.Key(entry.Key)
			if c.hiddenKeys[key] {
				if key, masked = catalog.Concealed, masked+1; masked > 1 {
					key += python.Text(value.Int(masked))
				}
			}
			hash.SetString(key, c.withKeysMasked(entry.Value))
		}
		return hash
	}
	return function.MapParts(v, c.withKeysMasked)
}
