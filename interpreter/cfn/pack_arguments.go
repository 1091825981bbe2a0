package cfn

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter"
)

// An argument is a value that passes between instances: a property, a default or an output.
// It is packaged in the scope that wrote it, when it is first read.
type argument struct {
	pair
	// owner is nil if the value is packaged already.
	owner *instance
	kind  string

	packaged *snippet
	cost     int
	checked  bool
}

// TypeName makes an argument the value of a variable.
func (*argument) TypeName() string { return "Argument" }

func (p *packager) force(a *argument, at catalog.Position) (*snippet, error) {
	if a.packaged == nil {
		packaged := a.Value
		if a.owner != nil {
			err := p.follow(step{a.owner, a.kind, a.Key, a.Value}, at, func() error {
				return a.owner.enter(a.Position, func() (err error) {
					packaged, err = a.owner.rewrite(a.Value)
					return err
				})
			})
			if err != nil {
				return nil, err
			}
		}
		a.packaged, a.cost = packaged, weigh(packaged, 0)
	}
	return a.packaged, p.spend(a.cost, at)
}

// A signature is the Parameters of a template, which all its instances share.
type signature struct {
	*interpreter.Signature
	declared *table
}

// newSignature makes mandatory those parameters that have no Default, unless the missing are to pass.
func newSignature(declared *table, missingMayPass bool) (*signature, error) {
	params := make([]interpreter.Param, len(declared.pairs))
	for i := range declared.pairs {
		p := &declared.pairs[i]
		if !isMap(p.Value) && !p.Value.IsNull() {
			return nil, catalog.Errorf(p.Position, "The parameter %s must be a map, not %s", p.Key, describe(p.Value))
		}
		optional := missingMayPass || !p.Value.Get("Default").IsNull()
		params[i] = interpreter.Param{Name: p.Key, HasDefault: optional, Position: &p.Position}
	}
	return &signature{interpreter.NewSignature(params), declared}, nil
}

// loadParameters makes a variable of each parameter. One that is missing is an error only when it is read.
func (in *instance) loadParameters() error {
	declared, err := in.section(parametersSection)
	if err != nil {
		return err
	}
	written := in.document.Get("Parameters")
	if in.signature = in.signatures[written]; in.signature == nil {
		if in.signature, err = newSignature(declared, true); err != nil {
			return err
		}
		if isMap(written) && isPlain(written.Entries) {
			in.signatures[written] = in.signature
		}
	}
	properties, err := in.properties()
	if err != nil {
		return err
	}
	given := make(catalog.Parameters, len(properties))
	in.given = make(map[string]*argument, len(properties))
	for i, a := range properties {
		given[i], in.given[a.Key] = catalog.Parameter{Name: a.Key, Value: a, Origin: catalog.Origin{Position: &a.Position}}, a
	}
	if err := in.state.LoadParameters(in.signature.Signature, moduleParameters{in}, &given); err != nil {
		return in.state.Trace(atFirstNote(err), in.caller.scope.Resource)
	}
	return nil
}

// atFirstNote places an error of the parameter loader at the first parameter that it is about.
func atFirstNote(err error) *catalog.Error {
	failure := *catalog.Locate(err, catalog.Position{})
	if failure.Position.IsZero() && len(failure.Notes) > 0 {
		failure.Position, failure.Notes = failure.Notes[0].Position, failure.Notes[1:]
	}
	return &failure
}

// properties returns what the entry gives, with what Fn::Invoke replaces.
func (in *instance) properties() (properties []*argument, err error) {
	if written := in.entry.Find("Properties"); written != nil {
		err = in.caller.enter(written.Position, func() (err error) {
			properties, err = in.caller.arguments(*written, in.name)
			return err
		})
	}
	if len(in.replaced) == 0 {
		return properties, err
	}
	replaced := map[string]bool{}
	for _, a := range in.replaced {
		replaced[a.Key] = true
	}
	all := in.replaced
	for _, a := range properties {
		if !replaced[a.Key] {
			all = append(all, a)
		}
	}
	return all, err
}

// arguments returns the properties under a key, which are for the named entry.
func (in *instance) arguments(written pair, entry string) (_ []*argument, err error) {
	owner := in
	if written.Value, err = in.open(written.Value); err == nil && isCall(written.Value) {
		written.Value, err = in.rewrite(written.Value)
		owner = nil
	}
	if err != nil || isNoValue(written.Value) {
		return nil, err
	}
	if isCall(written.Value) {
		return nil, catalog.Errorf(written.Position, "The Properties of %s must be a map, not %s", entry, describe(written.Value))
	}
	pairs, err := owner.pairsOf(written, true)
	all, kind := make([]*argument, len(pairs)), entry+"'s property"
	for i, p := range pairs {
		all[i] = &argument{pair: p, owner: owner, kind: kind}
	}
	return all, err
}

// moduleParameters is an instance as the parameter loader sees it. Values are checked when they are read.
type moduleParameters struct{ in *instance }

func (m moduleParameters) Name() string {
	return m.in.scope.Resource.ID + " (" + m.in.fromRoot(m.in.file) + ")"
}
func (m moduleParameters) Tolerates(string) bool      { return !m.in.checks() }
func (moduleParameters) Check(int, value.Value) error { return nil }

func (moduleParameters) LookUp(int) (value.Value, *catalog.Position, bool, error) {
	return nil, nil, false, nil
}

func (m moduleParameters) Default(param int) (value.Value, error) {
	if fallback := m.in.defaultOf(m.in.signature.declared.pairs[param]); fallback != nil {
		return fallback, nil
	}
	return nil, nil
}

func (in *instance) defaultOf(declared pair) *argument {
	written := declared.Value.Get("Default")
	if written == nil {
		return nil
	}
	declared.Value = written
	return &argument{pair: declared, owner: in, kind: "parameter"}
}

// declaration returns that of a module's parameter, or nil. The root's parameters are not packaging's business.
func (in *instance) declaration(name string) *pair {
	if in.signature == nil {
		return nil
	}
	return in.signature.declared.get(name)
}

// argumentFor returns what a parameter is given, else its default, else nil.
func (in *instance) argumentFor(declared *pair, at catalog.Position) (*argument, error) {
	v, _ := in.scope.Own(declared.Key)
	a, _ := v.(*argument)
	if a == nil {
		return nil, nil
	}
	packaged, err := in.force(a, at)
	if err != nil || !isRemoval(packaged) || a != in.given[declared.Key] {
		return a, err
	}
	if a = in.defaultOf(*declared); a != nil {
		_, err = in.force(a, at)
	}
	return a, err
}

const missingParameter = "missing-parameter"

// parameter reads a module's parameter. A string for a list is split, unless it is wanted as text.
func (in *instance) parameter(declared *pair, asText bool, at catalog.Position) (*snippet, error) {
	a, err := in.argumentFor(declared, at)
	if err != nil {
		return nil, err
	}
	if a == nil {
		return nil, catalog.Errorf(at, "%s expects a value for parameter '%s'", in.scope.Resource.ID, declared.Key).
			WithNote("declared here", declared.Position).WithCode(missingParameter)
	}
	shaped := a.packaged
	if text, ok := shaped.Text(); ok && typeOf(declared.Value).isList() {
		shaped = newTexts(splitList(text), shaped.Position)
	}
	if !a.checked && in.checks() && isKnown(shaped) {
		if err := in.checkArgument(*declared, shaped); err != nil {
			failure := catalog.Locate(err, a.Position).WithNote("declared here", declared.Position)
			return nil, in.state.Trace(failure, in.scope.Resource)
		}
		a.checked = true
	}
	if asText {
		return a.packaged, nil
	}
	return shaped, nil
}

func (in *instance) checkArgument(declared pair, known *snippet) (err error) {
	if declared.Value, err = in.rewrite(withKey(declared.Value, pair{Key: "Default"})); err != nil {
		return err
	}
	if err := checkConstraints(declared, typeOf(declared.Value), known.Data()); err != nil {
		return catalog.Errorf(catalog.Position{}, "%s: %w", in.scope.Resource.ID, err).WithCode("parameters")
	}
	return nil
}

// isGiven reports whether the caller gives a property that is not empty.
func (in *instance) isGiven(name string, at catalog.Position) (bool, error) {
	a := in.given[name]
	if a == nil {
		return false, nil
	}
	packaged, err := in.force(a, at)
	if err != nil {
		return false, err
	}
	text, _ := textOf(packaged)
	return !isRemoval(packaged) && len(text)+len(packaged.Items)+len(packaged.Entries) > 0, nil
}

// writerOf returns the instance that wrote a value: a caller, if the snippet reads a parameter that it gave.
func (in *instance) writerOf(s *snippet) *instance {
	name, ok := refOf(s)
	for level := in; ok && level != nil; level = level.caller {
		if declared := level.declaration(name); declared != nil {
			if a := level.given[name]; a != nil && a.owner != nil && a.packaged != nil && !isRemoval(a.packaged) {
				return a.owner.writerOf(a.Value)
			}
			return level
		}
	}
	return in
}
