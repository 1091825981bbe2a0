package interpreter

import (
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/suggest"
	"github.com/purser-iac/purser/scope"
)

// A Param is a parameter that a module declares.
type Param struct {
	Name       string
	HasDefault bool
	// Position may be nil.
	Position *catalog.Position
}

// A Signature is the parameters of a module, in order. It is never changed, so compiles may share it.
type Signature struct {
	params []Param
	hints  []scope.Hint
	index  map[string]int
}

// NewSignature returns the signature of params, whose names must differ.
func NewSignature(params []Param) *Signature {
	signature := &Signature{params: params, hints: make([]scope.Hint, len(params)), index: make(map[string]int, len(params))}
	for i, param := range params {
		signature.index[param.Name] = i
	}
	return signature
}

// Has reports whether there is a parameter of that name.
func (s *Signature) Has(name string) bool {
	_, found := s.index[name]
	return found
}

// An Instance is one use of a module, as the language sees it. Parameters are numbered as in the [Signature].
type Instance interface {
	// Name is what errors call the instance.
	Name() string
	// Tolerates reports whether a name that the module does not declare may be given all the same.
	Tolerates(name string) bool
	// LookUp seeks a value for a parameter that was not given.
	LookUp(param int) (v value.Value, at *catalog.Position, found bool, err error)
	// Default evaluates the default of a parameter that has one, in the current scope.
	Default(param int) (value.Value, error)
	// Check says what is wrong with a value, in words that name the parameter.
	Check(param int, v value.Value) error
}

// LoadParameters gives each parameter the value that was given, else the one looked up, else its default, and defines
// it as a variable of the current scope. A nil yields to a later source. Defaults are evaluated in order, and see all
// that is known by then; the rest is [scope.Pending]. None may be missing or unknown, and each must pass its check.
//
// The values that were looked up or are defaults are added to given, with their origins, unless they are a default
// of nil. An error that has no position of its own is for the caller to place.
func (s *State) LoadParameters(signature *Signature, instance Instance, given *catalog.Parameters) error {
	var room [64]int32
	places := signature.places(*given, room[:0])
	undeclared := len(*given)
	for _, place := range places {
		if place >= 0 {
			undeclared--
		}
	}
	set := func(i int, v value.Value, origin catalog.Origin) {
		parameter := catalog.Parameter{Name: signature.params[i].Name, Value: v, Origin: origin}
		if places[i] < 0 {
			places[i] = int32(len(*given))
			if len(*given) == cap(*given) {
				*given = s.parameters.Grow(*given, max(len(signature.params)-len(*given), 0)/2+1)
			}
			*given = append(*given, parameter)
		}
		(*given)[places[i]] = parameter
	}
	valued := func(i int) bool { return places[i] >= 0 && (*given)[places[i]].Value != nil }

	for i := range signature.params {
		param := &signature.params[i]
		if valued(i) {
			continue
		}
		v, at, found, err := instance.LookUp(i)
		if err != nil {
			return err
		}
		if found && (v != nil || !param.HasDefault) {
			set(i, v, catalog.Origin{Kind: catalog.LookedUp, Position: at})
		}
	}
	for i := range signature.params {
		param := &signature.params[i]
		var v value.Value = scope.Pending{}
		if valued(i) || places[i] >= 0 && !param.HasDefault {
			v = (*given)[places[i]].Value
		}
		if !s.current.DefineHinted(param.Name, &signature.hints[i], v) {
			return fmt.Errorf("%s: cannot reassign variable '$%s' as a parameter", instance.Name(), param.Name)
		}
	}
	for i := 0; undeclared > 0 && i < len(*given); i++ {
		if parameter := &(*given)[i]; !signature.Has(parameter.Name) {
			s.current.Define(parameter.Name, parameter.Value)
			undeclared--
		}
	}
	var faults faults
	for i := range signature.params {
		param := &signature.params[i]
		if !param.HasDefault || valued(i) {
			continue
		}
		v, err := instance.Default(i)
		if err != nil {
			return err
		}
		s.current.Settle(param.Name, &signature.hints[i], v)
		if v != nil || places[i] >= 0 {
			set(i, v, catalog.Origin{Kind: catalog.ParameterDefault, Position: param.Position})
		} else if err := instance.Check(i, nil); err != nil {
			faults.add(err.Error(), "its default is here", param.Position)
		}
	}
	return signature.check(instance, *given, places, faults)
}

// CheckParameters makes the checks of [State.LoadParameters] alone: no look-ups, defaults or variables.
func (s *State) CheckParameters(signature *Signature, instance Instance, given catalog.Parameters) error {
	return signature.check(instance, given, signature.places(given, nil), faults{})
}

// places appends, for each declared parameter, its place in given or -1.
func (s *Signature) places(given catalog.Parameters, places []int32) []int32 {
	for range s.params {
		places = append(places, -1)
	}
	for place := range given {
		if i, declared := s.index[given[place].Name]; declared {
			places[i] = int32(place)
		}
	}
	return places
}

func (s *Signature) check(instance Instance, given catalog.Parameters, places []int32, faults faults) error {
	declared := 0
	for i := range s.params {
		param := &s.params[i]
		if places[i] < 0 {
			if !param.HasDefault {
				faults.add(fmt.Sprintf("expects a value for parameter '%s'", param.Name), "declared here", param.Position)
			}
			continue
		}
		declared++
		if err := instance.Check(i, given[places[i]].Value); err != nil {
			faults.add(err.Error(), "'"+param.Name+"' is set here", given[places[i]].Origin.Position)
		}
	}
	if declared < len(given) {
		s.checkUnknown(instance, given, &faults)
	}
	return faults.about(instance)
}

func (s *Signature) checkUnknown(instance Instance, given catalog.Parameters, faults *faults) {
	for _, parameter := range given {
		if s.Has(parameter.Name) || instance.Tolerates(parameter.Name) {
			continue
		}
		faults.add(fmt.Sprintf("has no parameter named '%s'", parameter.Name), "given here", parameter.Origin.Position)
		if faults.suggestion == "" {
			names := make([]string, len(s.params))
			for i, param := range s.params {
				names[i] = param.Name
			}
			faults.suggestion = suggest.Nearest(parameter.Name, names)
		}
	}
}

// faults gathers all that is wrong with one instance's parameters, to report it at once.
type faults struct {
	texts      []string
	notes      []catalog.Note
	suggestion string
}

func (f *faults) add(text, note string, at *catalog.Position) {
	f.texts = append(f.texts, text)
	if at != nil {
		f.notes = append(f.notes, catalog.Note{Text: note, Position: *at})
	}
}

func (f *faults) about(instance Instance) error {
	if len(f.texts) == 0 {
		return nil
	}
	separator := " "
	if len(f.texts) > 1 {
		separator = "\n  "
	}
	return &catalog.Error{Message: catalog.Message{
		Level: catalog.LevelError, Code: "parameters", Notes: f.notes, Suggestion: f.suggestion,
		Text: instance.Name() + ":" + separator + strings.Join(f.texts, separator),
	}}
}
