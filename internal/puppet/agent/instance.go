package agent

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/nameset"
	"github.com/purser-iac/purser/internal/slab"
	"github.com/purser-iac/purser/natives"
	"github.com/purser-iac/purser/natives/puppet"
)

// judgedAmong returns the attributes that have a rule or a default.
func judgedAmong(yard *slab.Yard, attributes []natives.Attribute) []*natives.Attribute {
	judged := slab.List[*natives.Attribute](yard, len(attributes))
	for i := range attributes {
		if attribute := &attributes[i]; attribute.Accept != nil || attribute.Default != nil {
			judged = append(judged, attribute)
		}
	}
	return judged
}

// build gives an instance its values and has its type judge them.
func (a *Agent) build(f *family, instance *natives.Instance) {
	resourceType := instance.Type
	instance.Values = a.givenValues(f, instance)
	accepted := true
	var set nameset.Filter
	noted := 0
	mayBeSet := func(name string) bool {
		for ; noted < len(instance.Values); noted++ { // accepting one may set another
			set.Add(instance.Values[noted].Name)
		}
		return set.MayHave(name)
	}
	for _, attribute := range f.judged {
		if attribute.Default != nil || mayBeSet(attribute.Name) {
			accepted = a.accept(instance, attribute) && accepted
		}
	}
	for _, meta := range a.judgedMeta {
		if mayBeSet(meta.Name) && instance.Values.Find(meta.Name) != nil &&
			(resourceType == nil || resourceType.Attribute(meta.Name) == nil) {
			a.accept(instance, meta)
		}
	}
	if accepted && resourceType != nil && resourceType.Check != nil {
		if err := resourceType.Check(instance); err != nil {
			a.refuse(instance, refusal(instance, err))
		}
	}
}

// givenValues returns what the title stands for, overlaid with the resource's parameters.
func (a *Agent) givenValues(f *family, instance *natives.Instance) catalog.Parameters {
	resource := instance.Resource
	if instance.Type == nil {
		var values catalog.Parameters
		for i := range resource.Parameters {
			if name := resource.Parameters[i].Name; name == "name" || puppet.IsMetaparameter(name) {
				parameter := resource.Parameters[i]
				parameter.Value = judgeable(parameter.Value)
				values = a.values.Append(values, parameter)
			}
		}
		return values
	}
	// The compiler has already refused a title that has none of the type's forms.
	var implied catalog.Parameters
	if instance.Type.SplitTitle == nil && len(f.keys) == 1 { // the usual case, which needs no list of its own
		title := a.titles.New()
		title.Set(resource.Title)
		implied = catalog.Parameters{{Name: f.keys[0], Value: title, Origin: catalog.Origin{Kind: catalog.Implied}}}
	} else {
		implied, _ = instance.Type.TitleAttributes(resource.Title)
	}
	values := append(catalog.Parameters(a.values.Make(len(implied)+len(resource.Parameters)+1)), implied...)
	for _, parameter := range resource.Parameters {
		if parameter.Value = judgeable(parameter.Value); parameter.Value == nil {
			continue
		}
		if earlier := values[:len(implied)].Find(parameter.Name); earlier != nil {
			*earlier = parameter
		} else {
			values = append(values, parameter)
		}
	}
	return values
}

// accept brings one attribute into normal form, or sets its default. It reports whether the value is good.
func (a *Agent) accept(instance *natives.Instance, attribute *natives.Attribute) bool {
	given := instance.Values.Find(attribute.Name)
	if given == nil {
		if attribute.Default != nil {
			instance.Values = a.values.Append(instance.Values, catalog.Parameter{
				Name: attribute.Name, Value: attribute.Default, Origin: catalog.Origin{Kind: catalog.ParameterDefault},
			})
		}
		return true
	}
	if _, unknown := given.Value.(*value.Unknown); unknown || attribute.Accept == nil {
		return true
	}
	normal, err := attribute.Accept(instance, given.Value)
	if err != nil {
		a.refuse(instance, refusal(instance, &natives.Refusal{Attribute: attribute.Name, Reason: err}))
		return false
	}
	// Accept may have added values, which moves them.
	if given = instance.Values.Find(attribute.Name); given != nil {
		given.Value = normal
	}
	return true
}

// judgeable unwraps a sensitive value. It turns one that holds rich data, such as a deferred call, into an unknown.
func judgeable(v value.Value) value.Value {
	switch given := v.(type) {
	case *value.String, value.Bool, value.Int:
		return v
	case *value.Sensitive:
		v = given.Value
	}
	if kind := richKind(v, 0); kind != "" {
		return &value.Unknown{Function: kind, Argument: v}
	}
	return v
}

// richKind returns the type of the first piece of rich data in v, or "".
func richKind(v value.Value, depth int) string {
	if depth > value.MaxDepth {
		return ""
	}
	switch v := v.(type) {
	case *value.Sensitive:
		return richKind(v.Value, depth+1)
	case *value.Array:
		for _, item := range v.Items {
			if kind := richKind(item, depth+1); kind != "" {
				return kind
			}
		}
	case *value.Hash:
		if marker, rich := v.GetString("__ptype"); rich {
			if kind, named := value.Text(marker); named {
				return kind
			}
			return "Object"
		}
		for _, entry := range v.Entries() {
			if kind := richKind(entry.Value, depth+1); kind != "" {
				return kind
			}
		}
	}
	return ""
}
