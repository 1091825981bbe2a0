package rubytype

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/natives"
)

// ruleKinds are the kinds of relationship, in the order in which the agent adds their automatic edges.
var ruleKinds = [...]struct {
	name            string
	before, refresh bool
}{{"require", false, false}, {"subscribe", false, true}, {"before", true, false}, {"notify", true, true}}

// A rule is a block that names resources of one type.
type rule struct {
	declaredAs ruby.Value
	typeName   string
	block      *ruby.Proc
}

// relationshipKind returns a relation of the kind that a metaparameter stands for.
func relationshipKind(name string) (natives.Relation, bool) {
	for _, kind := range ruleKinds {
		if kind.name == name {
			return natives.Relation{Before: kind.before, Refresh: kind.refresh}, true
		}
	}
	return natives.Relation{}, false
}

func ruleMethods() []ruby.Method {
	var list []ruby.Method
	for n, kind := range ruleKinds {
		add := func(c ruby.Call, t *typeClass) (ruby.Value, error) {
			t.willChange()
			return nil, addRule(c, &t.rules[n])
		}
		list = append(list, ruby.Method{Name: "auto" + kind.name, Min: 1, Run: onType(add)})
	}
	return list
}

// addRule lets a second block for one type take the place of the first.
func addRule(c ruby.Call, rules *[]rule) error {
	name, err := c.ToS(c.Args[0])
	if err != nil || c.Block == nil {
		return err
	}
	added := rule{declaredAs: c.Args[0], typeName: strings.ToLower(name), block: c.Block}
	if earlier := slices.IndexFunc(*rules, func(r rule) bool { return value.Same(r.declaredAs, c.Args[0]) }); earlier >= 0 {
		(*rules)[earlier] = added
	} else {
		*rules = append(*rules, added)
	}
	return nil
}

// relations runs the type's rules on an instance.
func (t *typeClass) relations(instance *natives.Instance) ([]natives.Relation, error) {
	r, built := instance.State.(*resource)
	if !built {
		return nil, nil
	}
	l := t.loader
	defer l.beginJudging(instance).resume()
	refusedBefore := r.refusal != nil
	if t.own().finish {
		_, err := l.in.Send(r.object, "finish")
		r.settle(nil, err)
	}
	if t.own().relate {
		r.skipped("its automatic edges", &ruby.UnsupportedError{Name: "the agent's graph"})
	}
	relations := slices.Clip(r.added)
	for n, kind := range ruleKinds {
		for _, rule := range t.rules[n] {
			relations = r.follow(relations, rule, natives.Relation{Before: kind.before, Refresh: kind.refresh})
		}
	}
	if refusedBefore {
		return relations, nil
	}
	return relations, r.refusal
}

// follow adds to relations those that a rule names.
func (r *resource) follow(relations []natives.Relation, rule rule, relation natives.Relation) []natives.Relation {
	l := r.class.loader
	if !l.hasType(rule.typeName) {
		return relations
	}
	named, err := rule.block.InstanceExec(r.object, ruby.Arguments{Args: append(l.slabs.values.Make(1), r.object)})
	if list, ok := ruby.DataOf[*resourceList](named); ok {
		named = list.array()
	}
	found := relations
	for _, item := range listOf(named) {
		if peer, ok := ruby.DataOf[*resource](item); ok {
			relation.Type, relation.Title = peer.instance.Resource.Type, peer.instance.Resource.Title
		} else if value.Truthy(item) && err == nil {
			relation.Type = rule.typeName
			relation.Title, err = l.in.ToS(item)
		} else {
			continue
		}
		found = append(found, relation)
	}
	refusal, doubt := l.verdict(err)
	if refusal == nil && doubt == nil {
		return found
	}
	if r.refusal == nil && refusal != nil {
		r.willChange()
		r.refusal = refusal
	}
	r.skipped("its automatic edges to "+rule.typeName, doubt)
	return relations
}

func (l *Loader) hasType(name string) bool {
	exists, asked := l.peers.hasType[name]
	if !asked {
		exists = l.known(name) != nil || name == componentType || l.host.HasResourceType(name)
		l.peers.hasType[name] = exists
	}
	return exists
}

// addRelationships takes the references that a type's code gives to a metaparameter.
func (r *resource) addRelationships(metaparameter string, references ruby.Value) error {
	relation, isRelationship := relationshipKind(metaparameter)
	if !isRelationship {
		return nil
	}
	for _, item := range value.Flatten(references) {
		reference, err := r.class.loader.in.ToS(item)
		if err != nil {
			return err
		}
		if relation.Type, relation.Title, isRelationship = splitReference(reference); isRelationship {
			r.willChange()
			r.added = append(r.added, relation)
		}
	}
	return nil
}

func splitReference(reference string) (typeName, title string, ok bool) {
	typeName, rest, _ := strings.Cut(reference, "[")
	title, ok = strings.CutSuffix(rest, "]")
	return typeName, title, ok
}
