package cfn

import (
	"errors"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/internal/suggest"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

var _ builtin.Context = (*evaluator)(nil)

func (e *evaluator) AddSecret(v value.Value) { e.state.AddSecret(v) }
func (e *evaluator) Mappings() *value.Hash   { return e.mappings }
func (e *evaluator) Undecided() bool         { return e.undecided || e.checking }

func (e *evaluator) Suppose(s *snippet) (value.Value, error) {
	defer func(was bool) { e.undecided = was }(e.undecided)
	e.undecided = true
	return function.Resolve(s)
}

func (e *evaluator) Ref(name string) (value.Value, bool) {
	if name == builtin.NoValue {
		return function.Absent{}, true
	}
	if v, isStored := e.stored[name]; isStored {
		return v, v != nil
	}
	if v, found := e.template.root.Own(name); found {
		return v, true
	}
	id := e.deployedAs(name).ID
	return id, id != nil
}

func (e *evaluator) Attribute(resource, name string) (value.Value, bool) {
	attributes := e.deployedAs(resource).Attributes
	if attributes == nil {
		return nil, false
	}
	return attributeIn(attributes, name)
}

// attributeIn finds A.B as that key, or else as B inside A.
func attributeIn(attributes *value.Hash, name string) (value.Value, bool) {
	if v, found := attributes.GetString(name); found {
		return v, true
	}
	for dot := range len(name) {
		if name[dot] != '.' {
			continue
		}
		outer, _ := attributes.GetString(name[:dot])
		if inner, ok := outer.(*value.Hash); ok {
			if v, found := attributeIn(inner, name[dot+1:]); found {
				return v, true
			}
		}
	}
	return nil, false
}

// deployedAs returns what the state knows of a resource of the catalog, or of one that a transform may make.
func (e *evaluator) deployedAs(id string) document.Deployed {
	if r := e.resource(id); r != nil && r.truth != builtin.False || r == nil && (e.hasMacro || e.isMadeByServerless(id)) {
		return e.deployed.Resources[id]
	}
	return document.Deployed{}
}

// resource returns the resource with an id, even if it is dropped, or nil.
func (e *evaluator) resource(id string) *resource {
	if number, found := e.state.Find(id); found && number < len(e.resources) {
		return e.resources[number]
	}
	return nil
}

func (e *evaluator) isParameter(name string) bool {
	return e.parameters.Has(name) || name == builtin.NoValue || slices.Contains(pseudoParameters(), name)
}

func (e *evaluator) isServerless(r *resource) bool {
	return r != nil && e.hasServerless && strings.HasPrefix(r.Type, "AWS::Serverless::")
}

// isMadeByServerless reports whether SAM may add a resource of that name.
func (e *evaluator) isMadeByServerless(name string) bool {
	if !e.hasServerless {
		return false
	}
	for end := range len(name) {
		if e.isServerless(e.resource(name[:end])) {
			return true
		}
	}
	return strings.HasPrefix(name, "Serverless") || name == "CodeDeployServiceRole"
}

func (e *evaluator) CheckName(name string, readsAttribute bool, at catalog.Position) error {
	var nowhere catalog.Position // so that the error is put at the call, with the function's name
	var failure *catalog.Error
	switch isResource := e.resource(name) != nil; {
	case !readsAttribute && e.isParameter(name):
		return nil
	case isResource && e.section == "Conditions":
		return catalog.Errorf(nowhere, "the condition %s reads the resource %s, but is decided before any exists", e.condition, name).
			WithCode("condition-reads-resource")
	case isResource || e.isMadeByServerless(name):
		return nil
	case readsAttribute:
		failure = catalog.Errorf(nowhere, "there is no resource '%s'", name)
	default:
		failure = catalog.Errorf(nowhere, "'%s' is no resource, parameter or pseudo parameter", name)
	}
	return e.unlessMacro(failure.WithCode("dangling-reference"), at, name, e.knownNames)
}

func (e *evaluator) knownNames() []string {
	names := slices.Concat(e.parameters.declared.keys(), pseudoParameters(), []string{builtin.NoValue})
	for _, r := range e.resources {
		names = append(names, r.ID)
	}
	return names
}

// unlessMacro returns the error about an unknown name, or logs it as a warning if a transform may make the name.
func (e *evaluator) unlessMacro(failure *catalog.Error, at catalog.Position, name string, known func() []string) error {
	if !e.hasMacro {
		return failure.WithSuggestion(suggest.Nearest(name, known()))
	}
	failure.Text, failure.Position = failure.Text+", unless a transform makes it", at
	e.warn(failure)
	return nil
}

func (e *evaluator) CheckExtension() error {
	if !e.hasExtensions {
		return errors.New("this needs " + languageExtensions + " in the template's Transform")
	}
	return nil
}
