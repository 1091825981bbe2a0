package cfn

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

const (
	region           = "AWS::Region"
	partition        = "AWS::Partition"
	urlSuffix        = "AWS::URLSuffix"
	notificationARNs = "AWS::NotificationARNs"
)

// pseudoParameters are those that can be given. AWS::NoValue cannot.
func pseudoParameters() []string {
	return []string{region, "AWS::AccountId", "AWS::StackName", "AWS::StackId", partition, urlSuffix, notificationARNs}
}

// declareParameters reads the root's Parameters, and learns from them what must stay secret.
func (e *evaluator) declareParameters() (err error) {
	if e.parameters, err = newSignature(&table{pairs: e.template.section("Parameters")}, false); err != nil {
		return err
	}
	for _, declared := range e.parameters.declared.pairs {
		if !isSecret(declared.Value) {
			continue
		}
		e.hide(declared.Value.Get("Default"), declared.Value)
		if given, ok := e.options.Parameters[declared.Key]; ok {
			e.hide(newText(given, catalog.Position{}), declared.Value)
		}
		// A line of these files could hold a secret before it is known as one: under a misspelt name, say.
		e.private = e.private[:0]
		for _, file := range append(slices.Clone(e.options.ParameterFiles), e.options.StateFile) {
			e.private = append(e.private, e.absolute(file))
		}
	}
	return nil
}

// hide keeps a value for a NoEcho parameter out of messages, whether it is the one that wins or not.
func (e *evaluator) hide(written, declaration *snippet) {
	if written != nil && isSecret(declaration) {
		e.AddSecret(written.Data())
		e.AddSecret(shape(written, typeOf(declaration).stored()))
	}
}

// shape returns a value as Ref gives it: a string, or a list of strings. What fits neither stays, for the check.
func shape(written *snippet, t parameterType) value.Value {
	if text, ok := textOf(written); ok && t.isList() {
		return value.NewStrings(splitList(text))
	} else if ok {
		return value.NewString(text)
	}
	if texts, ok := listedTexts(written); ok {
		return value.NewStrings(texts)
	}
	return written.Data()
}

// givenParameters returns the values of the files and the flags. Of two for a name, the later wins.
func (e *evaluator) givenParameters() (*table, error) {
	var all []pair
	for _, file := range e.options.ParameterFiles {
		pairs, err := e.readParameterFile(e.absolute(file))
		if err != nil {
			return nil, err
		}
		all = append(all, pairs...)
	}
	for _, name := range slices.Sorted(maps.Keys(e.options.Parameters)) {
		all = append(all, pair{Key: name, Value: newText(e.options.Parameters[name], catalog.Position{})})
	}
	given := &table{}
	for _, p := range all {
		if declared := e.parameters.declared.get(p.Key); declared != nil {
			e.hide(p.Value, declared.Value)
		}
		if earlier := given.add(p); earlier != nil && !p.Value.IsNull() {
			*earlier = p
		}
	}
	return given, nil
}

// loadParameters makes variables of the root's parameters and of the pseudo parameters that are known.
func (e *evaluator) loadParameters() error {
	loader := &rootParameters{evaluator: e, faulty: len(e.parameters.declared.pairs)}
	if e.deployed.Parameters != nil {
		loader.previous.pairs = e.deployed.Parameters.Entries
	}
	values, err := e.givenParameters()
	if err != nil {
		return err
	}
	for _, declared := range e.parameters.declared.pairs {
		if err := checkRootType(declared); err != nil {
			return err
		}
		if previous := loader.previous.get(declared.Key); previous != nil {
			e.hide(previous.Value, declared.Value)
		}
	}
	var given catalog.Parameters
	for i := range values.pairs {
		if p := &values.pairs[i]; !p.Value.IsNull() {
			parameter := catalog.Parameter{Name: p.Key, Value: loader.read(p.Key, p.Value)}
			if !p.Position.IsZero() {
				parameter.Origin.Position = &p.Position
			}
			given = append(given, parameter)
		}
	}
	if err := e.state.LoadParameters(e.parameters.Signature, loader, &given); err != nil {
		return loader.place(err)
	}
	e.given = given
	loader.definePseudoParameters()
	e.warnOfFixedLists(func(name string) value.Value {
		v, _ := e.template.root.Own(name)
		return v
	})
	return loader.defineStored()
}

func checkRootType(declared pair) error {
	if t := typeOf(declared.Value); !t.suitsRoot() {
		return catalog.Errorf(declared.Position, "The parameter %s has the Type '%s': in the root it must be String, Number, "+
			"CommaDelimitedList, List<…> or one of AWS", declared.Key, t)
	}
	return nil
}

// rootParameters is the root as the parameter loader sees it.
type rootParameters struct {
	*evaluator
	// previous are the parameters of the state.
	previous table
	// faulty is the number of the first parameter that is missing or wrong.
	faulty int
}

func (r *rootParameters) Name() string { return "The template" }

func (r *rootParameters) Tolerates(name string) bool {
	return slices.Contains(pseudoParameters(), name)
}

// read returns a value as its parameter has it.
func (r *rootParameters) read(name string, written *snippet) value.Value {
	declared := r.parameters.declared.get(name)
	switch {
	case name == notificationARNs:
		return shape(written, "CommaDelimitedList")
	case declared == nil:
		return shape(written, "String")
	case isSecret(declared.Value):
		return function.Conceal(shape(written, typeOf(declared.Value)))
	}
	return shape(written, typeOf(declared.Value))
}

// fromState returns the entry of the state's parameters, or nil.
func (r *rootParameters) fromState(name string) *pair {
	if found := r.previous.get(name); found != nil && !found.Value.IsNull() {
		return found
	}
	return nil
}

func (r *rootParameters) LookUp(param int) (value.Value, *catalog.Position, bool, error) {
	declared := r.parameters.declared.pairs[param]
	found := r.fromState(declared.Key)
	switch {
	case found != nil && typeOf(declared.Value).isStored(): // the state has the stored value, so no key is needed
		return &value.Unknown{Function: "Ref", Argument: value.NewString(declared.Key)}, &found.Position, true, nil
	case found != nil:
		return r.read(declared.Key, found.Value), &found.Position, true, nil
	case declared.Value.Get("Default").IsNull():
		r.faulty = min(r.faulty, param)
	}
	return nil, nil, false, nil
}

func (r *rootParameters) Default(param int) (value.Value, error) {
	declared := r.parameters.declared.pairs[param]
	return r.read(declared.Key, declared.Value.Get("Default")), nil
}

func (r *rootParameters) Check(param int, v value.Value) error {
	declared := r.parameters.declared.pairs[param]
	if !function.Known(v) {
		return nil
	}
	err := checkShape(declared.Key, typeOf(declared.Value), v)
	if err == nil {
		err = checkConstraints(declared, typeOf(declared.Value), v)
	}
	if err != nil {
		r.faulty = min(r.faulty, param)
	}
	return err
}

func checkShape(name string, t parameterType, v value.Value) error {
	items, wanted := []value.Value{v}, "a single value"
	if t.isList() {
		wanted = "a list of scalars"
		if list, ok := v.(*value.Array); ok {
			items = list.Items
		}
	}
	for _, item := range items {
		if _, ok := builtin.Text(item); !ok {
			return fmt.Errorf("parameter '%s' of type %s takes %s", name, t, wanted)
		}
	}
	return nil
}

// place puts an error of the loader at the declaration of the first parameter at fault.
func (r *rootParameters) place(err error) error {
	declared := r.parameters.declared.pairs
	if r.faulty == len(declared) {
		return atFirstNote(err)
	}
	failure := catalog.Locate(err, declared[r.faulty].Position)
	failure.Notes = slices.DeleteFunc(failure.Notes, func(note catalog.Note) bool { return note.Position == failure.Position })
	return failure
}

// definePseudoParameters adds to those that were given: from the state, and then what the region implies.
func (r *rootParameters) definePseudoParameters() {
	root := r.template.root
	for _, name := range pseudoParameters() {
		if found := r.fromState(name); found != nil {
			root.Define(name, r.read(name, found.Value))
		}
	}
	v, _ := root.Own(region)
	name, _ := value.Text(v)
	realm, suffix := "aws", "amazonaws.com"
	switch {
	case name == "" || strings.Contains(name, "iso") || strings.Contains(name, "eusc"):
		return
	case strings.HasPrefix(name, "cn-"):
		realm, suffix = "aws-cn", "amazonaws.com.cn"
	case strings.HasPrefix(name, "us-gov-"):
		realm = "aws-us-gov"
	}
	root.Define(partition, value.NewString(realm))
	root.Define(urlSuffix, value.NewString(suffix))
}

// defineStored takes from the state the values that Systems Manager keeps.
func (r *rootParameters) defineStored() error {
	for _, declared := range r.parameters.declared.pairs {
		t, found := typeOf(declared.Value), r.fromState(declared.Key)
		if !t.isStored() {
			continue
		}
		var v value.Value
		if found != nil {
			v = shape(found.Value, t.stored())
			if err := checkShape(declared.Key, t.stored(), v); err != nil {
				return catalog.Errorf(declared.Position, "The state: %w", err).WithNote("set here", found.Position)
			}
		}
		if r.stored[declared.Key] = v; isSecret(declared.Value) {
			r.stored[declared.Key] = function.Conceal(v)
		}
	}
	return nil
}

// warnOfFixedLists says where a parameter's value cannot reach a loop, which packaging has expanded with the Default.
func (e *evaluator) warnOfFixedLists(valueOf func(name string) value.Value) {
	for _, fixed := range e.template.fixedLists {
		v := valueOf(fixed.parameter)
		items, _ := listedTexts(function.Literal(v, fixed.at))
		if list, ok := v.(*value.Array); ok {
			for _, item := range list.Items {
				text, _ := builtin.Text(item)
				items = append(items, text)
			}
		}
		if v != nil && strings.Join(items, ",") != strings.Join(fixed.items, ",") {
			e.warn(catalog.Errorf(fixed.at, "The loop uses the Default of %s, not the value that is given: "+
				"modules are expanded before parameters are known", fixed.parameter).WithCode("loop-default"))
		}
	}
}
