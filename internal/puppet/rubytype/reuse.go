package rubytype

import (
	"sync"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/natives"
)

// This file has what it takes for types and their instances to outlast a compile. See [ruby.Interpreter.Reuse].

// rememberedMethods are those whose lookups the classes of types and attributes remember.
var rememberedMethods = sync.OnceValue(func() []string {
	names := []string{"initialize", "default", "[]=", "finish"}
	for _, step := range stepMethods {
		names = append(names, step.name)
	}
	for _, kind := range ruleKinds {
		names = append(names, "auto"+kind.name)
	}
	return names
})

// reuseOrBuild returns the resource for an instance. Building one depends on its type, title and values; whatever reads
// more of the instance, or reads its peers, says that it is unrepeatable.
func (t *typeClass) reuseOrBuild(instance *natives.Instance) *resource {
	l := t.loader
	if t.instances == nil {
		t.instances = l.in.MemoryOf(ruby.Work{Name: t.text, Of: t.class})
	}
	if t.instances == nil || l.soughtFiles() {
		return t.build(instance)
	}
	l.checking = instance
	l.input.Reset()
	l.input.AddText(instance.Resource.Title)
	for i := range instance.Values {
		l.input.AddText(instance.Values[i].Name)
		l.input.Add(l.in, instance.Values[i].Value)
	}
	object, _ := l.in.ReuseOn(t.instances, &l.input, func() (ruby.Value, error) {
		l.in.NoteMethods(rememberedMethods())
		r := t.build(instance)
		if r.refusal != nil {
			l.in.Unrepeatable()
		}
		return r.object, nil
	})
	l.checking = nil
	r := ruby.Data[*resource](object)
	if l.in.IsKept(object) {
		r.instance, r.given, l.bound = instance, instance.Values, append(l.bound, r)
	}
	return r
}

// current returns the instance, also while the resource is being reused for it.
func (r *resource) current() *natives.Instance {
	if r.instance == nil {
		return r.class.loader.checking
	}
	return r.instance
}

// declared returns the resource of the catalog, of which only the type and the title are the same in every compile.
func (r *resource) declared() *catalog.Resource {
	r.class.loader.in.Unrepeatable()
	return r.instance.Resource
}

// dependOnAcceptance makes the work under way hold where an attribute accepts a value, which may depend on the node.
func (r *resource) dependOnAcceptance(attribute *natives.Attribute, v value.Value) {
	in := r.class.loader.in
	if text, isText := v.(*value.String); isText && in.Recording() && r.instance == r.class.loader.checking {
		offered := text.Clone()
		in.Depend(func() bool { return r.instance == nil && r.offer(attribute, offered) == nil })
	} else {
		in.Unrepeatable()
	}
}

// willChange must come before a change to the Go side of a resource or its parameters. The compile's end tells of a breach.
func (r *resource) willChange() { _ = r.class.loader.in.WillChange(r.object) }

// willChange is [resource.willChange] for a type.
func (t *typeClass) willChange() { _ = t.loader.in.WillChange(t.class) }

// Holds implements [ruby.Keepable].
func (r *resource) Holds(show func(ruby.Value)) {
	show(r.object)
	show(r.class.class)
	for _, p := range r.values.list {
		show(&p.object)
	}
	if r.values.hash != nil {
		show(r.values.hash)
	}
}

// Holds implements [ruby.Keepable].
func (p *parameter) Holds(show func(ruby.Value)) {
	show(&p.object)
	show(p.resource.object)
	show(p.class.class)
}

// Holds implements [ruby.Keepable].
func (t *typeClass) Holds(show func(ruby.Value)) {
	show(t.class)
	show(t.definition)
	for _, attributes := range [][]*attributeClass{t.parameters, t.properties} {
		for _, a := range attributes {
			show(a.class)
		}
	}
	for _, feature := range t.features {
		show(feature)
	}
	for _, rules := range t.rules {
		for _, rule := range rules {
			show(rule.declaredAs)
			show(rule.block)
		}
	}
}

// Holds implements [ruby.Keepable]. No body waits while work is recorded.
func (a *attributeClass) Holds(show func(ruby.Value)) {
	if show(a.class); a.owner != nil {
		show(a.owner.class)
	}
}

// Holds implements [ruby.Keepable]. Its words are frozen.
func (v *allowedValues) Holds(show func(ruby.Value)) { show(v.holder) }

// Holds implements [ruby.Keepable].
func (standIn) Holds(func(ruby.Value)) {}
