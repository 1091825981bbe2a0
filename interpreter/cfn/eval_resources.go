package cfn

import (
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

// A resource is one of the packaged template, as evaluation has it.
type resource struct {
	*catalog.Resource
	number int
	// body is parsed once every resource is declared.
	body  *snippet
	truth builtin.Truth
}

// declareResources registers the resources of the root's loops beside those that packaging has registered.
func (e *evaluator) declareResources() error {
	pairs, err := e.expand(e.template.section("Resources"))
	if err != nil {
		return err
	}
	bodies := make(map[string]*snippet, len(pairs))
	for _, p := range pairs {
		if _, registered := e.state.Find(p.Key); !registered && p.Key != transformKey {
			if err := e.template.register(e.compile, p, p.Value); err != nil {
				return err
			}
		}
		bodies[p.Key] = p.Value
	}
	e.resources = make([]*resource, len(e.template.registered))
	for number, registered := range e.template.registered {
		e.resources[number] = &resource{Resource: registered, number: number, body: bodies[registered.ID]}
	}
	return nil
}

// eachResource puts the chain of instances on an error.
func (e *evaluator) eachResource(work func(*resource) error) error {
	e.section = "Resources"
	for _, r := range e.resources {
		err := e.state.Interrupted()
		if err == nil {
			err = work(r)
		}
		if err != nil {
			return e.state.Trace(catalog.Locate(err, r.Position), r.DeclaredBy)
		}
	}
	return nil
}

// dropResources comes before any resource is resolved, since the state says nothing of one that is dropped.
func (e *evaluator) dropResources() error {
	return e.eachResource(func(r *resource) (err error) {
		if r.body, err = e.parse(r.body); err != nil {
			return err
		}
		if r.body.Kind == function.Call { // a loop that failed
			_, err = function.Resolve(r.body)
			return err
		}
		if r.truth, err = e.conditionKey(r.body.Find("Condition")); r.truth == builtin.False {
			e.state.Withhold(r.number)
		}
		return err
	})
}

func (e *evaluator) evaluateResources() error {
	if e.checks() {
		if err := e.eachResource(e.checkResource); err != nil {
			return err
		}
	}
	return e.eachResource(func(r *resource) error {
		if r.truth == builtin.False {
			return nil
		}
		if err := e.relate(r); err != nil || e.checking {
			return err
		}
		if err := e.resolve(r); err != nil || !e.checks() {
			return err
		}
		_, err := e.types.Judge(r.Resource)
		return err
	})
}

func (e *evaluator) checkResource(r *resource) error {
	if r.ID == "" || lettersAndDigits(r.ID) != r.ID {
		return catalog.Errorf(r.Position, "The logical id '%s' must be letters and digits alone", r.ID).WithCode("invalid-id")
	}
	if declared := e.parameters.declared.get(r.ID); declared != nil {
		return catalog.Errorf(r.Position, "%s is the name of both a resource and a parameter", r.ID).
			WithNote("the parameter is here", declared.Position).WithCode("invalid-id")
	}
	if err := function.Validate(r.body); err != nil {
		return err
	}
	names, err := e.dependsOn(r)
	if r.truth == builtin.False { // it is not evaluated, but a name that it spells out must exist
		err = nil
	}
	for _, named := range names {
		if e.resource(named.Resource) == nil && !e.isMadeByServerless(named.Resource) {
			failure := catalog.Errorf(named.Position, "DependsOn of %s: there is no resource '%s'", r.ID, named.Resource)
			if err := e.unlessMacro(failure.WithCode("dangling-reference"), named.Position, named.Resource, e.knownNames); err != nil {
				return err
			}
		}
	}
	if err != nil || r.truth == builtin.False || r.Type != stackType {
		return err
	}
	return e.checkStack(r)
}

// dependsOn returns the names in a resource's DependsOn that are known.
func (e *evaluator) dependsOn(r *resource) (names []function.Dependency, err error) {
	for _, written := range itemsOf(r.body.Get("DependsOn")) {
		resolved, err := e.resolveUnder(r.truth, written)
		if err != nil {
			return names, err
		}
		for _, item := range value.Flatten(resolved) {
			if name, ok := builtin.Text(item); ok {
				names = append(names, function.Dependency{Resource: name, Position: written.Position})
			} else if function.Known(item) && item != (function.Absent{}) {
				return names, catalog.Errorf(written.Position, "DependsOn of %s takes a name or a list of names", r.ID)
			}
		}
	}
	return names, nil
}

// relate records the edges of a resource that is kept.
func (e *evaluator) relate(r *resource) error {
	required, err := e.dependsOn(r)
	if err != nil {
		return err
	}
	for _, named := range required {
		target := e.resource(named.Resource)
		if err := e.checkKept(r.ID, r.truth, target, named); err != nil {
			return err
		}
		if target != nil && target.truth != builtin.False {
			e.state.Relate(r.number, catalog.Edge{Target: target.ID, Kind: catalog.EdgeRequire, Position: named.Position})
		}
	}
	body := r.body
	if properties := body.Get("Properties"); e.isServerless(r) && properties.Get("Events") != nil {
		body = withKey(body, pair{Key: "Properties", Value: withKey(properties, pair{Key: "Events"})})
	}
	read, err := e.keptDependencies(r.ID, r.truth, body)
	for _, edge := range function.Edges(read, "") {
		e.state.Relate(r.number, edge)
	}
	return err
}

// keptDependencies returns those of a snippet that name a resource of the catalog, having checked what they read of it.
func (e *evaluator) keptDependencies(reader string, truth builtin.Truth, s *snippet) ([]function.Dependency, error) {
	all := function.Dependencies(s, nil)
	kept := all[:0]
	for _, named := range all {
		if named.Attribute == "" && e.isParameter(named.Resource) {
			continue
		}
		target := e.resource(named.Resource)
		if owner, _, dotted := strings.Cut(named.Resource, "."); target == nil && dotted && e.isServerless(e.resource(owner)) {
			target, named.Resource = e.resource(owner), owner
		}
		if err := e.checkKept(reader, truth, target, named); err != nil {
			return nil, err
		}
		if target == nil || target.truth == builtin.False {
			continue
		}
		if err := e.stacks[target.ID].checkOutput(named); err != nil {
			return nil, err
		}
		kept = append(kept, named)
	}
	return kept, nil
}

// checkKept refuses a mention of a dropped resource, unless an undecided condition may keep it from being reached.
func (e *evaluator) checkKept(reader string, truth builtin.Truth, target *resource, named function.Dependency) error {
	if target == nil || target.truth != builtin.False || !e.checks() || truth == builtin.Undecided || isGuarded(named) {
		return nil
	}
	return catalog.Errorf(named.Position, "%s refers to %s, which its Condition leaves out", reader, target.ID).
		WithNote("declared here", target.Position).WithCode("dangling-reference")
}

// resolve gives a resource its type, parameters and settings.
func (e *evaluator) resolve(r *resource) error {
	for i := range r.body.Entries {
		key := &r.body.Entries[i]
		v, err := e.resolveUnder(r.truth, key.Value)
		switch {
		case err != nil:
			return err
		case key.Key == "Type":
			var ok bool
			if r.Type, ok = value.Text(v); !ok {
				return catalog.Errorf(key.Position, "The Type of %s must be a known string", r.ID)
			}
		case v == (function.Absent{}) || key.Key == "Condition" && r.truth == builtin.True:
		case key.Key == "Properties":
			if r.Parameters, err = parametersOf(v, key); err != nil {
				return err
			}
		default:
			r.Settings = append(r.Settings, catalog.Parameter{Name: key.Key, Value: v, Origin: catalog.Origin{Position: &key.Position}})
		}
	}
	return nil
}

// parametersOf takes resolved Properties. If they are a call that stays, that is the one parameter.
func parametersOf(properties value.Value, written *pair) (catalog.Parameters, error) {
	origin := catalog.Origin{Position: &written.Position}
	switch properties := properties.(type) {
	case nil:
		return nil, nil
	case *value.Unknown:
		return catalog.Parameters{{Name: properties.Function, Value: properties.Argument, Origin: origin}}, nil
	case *value.Hash:
		parameters, keys := make(catalog.Parameters, properties.Len()), table{pairs: written.Value.Entries}
		for i, entry := range properties.Entries() {
			name, _ := value.Text(entry.Key)
			parameters[i] = catalog.Parameter{Name: name, Value: entry.Value, Origin: origin}
			if key := keys.get(name); key != nil {
				parameters[i].Origin.Position = &key.Position
			}
		}
		return parameters, nil
	}
	return nil, catalog.Errorf(written.Position, "Properties must be a map")
}

// finish puts each resource into its instance, and adds the edges that declared types imply.
func (e *evaluator) finish() error {
	for _, r := range e.resources {
		for inner, number := r.Resource, r.number; inner.DeclaredBy != nil && r.truth != builtin.False; {
			container := inner.DeclaredBy
			e.state.Relate(number, catalog.Edge{Target: container.ID, Kind: catalog.EdgeContainer, Position: container.Position})
			if _, registered := e.state.Find(container.ID); registered {
				break
			}
			standIn := *container // registering would cut its own chain
			var err error
			if number, err = e.state.Register(&standIn); err != nil {
				return err
			}
			inner = container
		}
	}
	if e.checking || !e.checks() {
		return nil
	}
	return e.types.Relate(e.state)
}

// isGuarded reports whether a dependency stands in a branch of an undecided Fn::If.
func isGuarded(dependency function.Dependency) bool {
	return strings.Contains(dependency.Path.String(), "Fn::If.")
}
