package puppet

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/interpreter"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

// A namedSignature is the parameters of what is given its arguments by name: a class, a defined type or a template.
type namedSignature struct {
	*interpreter.Signature
	params         []syntax.Param
	types          []types.Type // nil where none is written
	shortcuts      []parameterShortcut
	metaparameters []*syntax.Param
	reserved       *syntax.Param // no instance can have it; nil if there is none
}

// A parameterShortcut spares each instance a visit to the tree and the type: most parameters keep a literal default.
type parameterShortcut struct {
	literal                       value.Value
	defaultsToLiteral, takesUndef bool
	usual                         usualValue
}

func (f *frame) namedSignature(routine *syntax.Routine, slot *atomic.Value) (*namedSignature, error) {
	return remember(f.c, slot, func() (*namedSignature, bool, error) {
		paramTypes, constant, err := f.parameterTypes(routine)
		if err != nil {
			return nil, false, err
		}
		params, shortcuts := make([]interpreter.Param, len(routine.Params)), make([]parameterShortcut, len(routine.Params))
		for i := range routine.Params {
			param := &routine.Params[i]
			params[i] = interpreter.Param{Name: param.Name, HasDefault: param.Default != nil, Position: param.Pos()}
			if literal, ok := param.Default.(*syntax.Literal); ok {
				shortcuts[i].literal, shortcuts[i].defaultsToLiteral = literal.Value, true
				shortcuts[i].takesUndef = literal.Value == nil && (paramTypes[i] == nil || types.FitsParameter(paramTypes[i], nil))
			}
		}
		return &namedSignature{
			Signature: interpreter.NewSignature(params), params: routine.Params, types: paramTypes, shortcuts: shortcuts,
			metaparameters: metaparametersOf(routine), reserved: firstReserved(routine.Params),
		}, constant, nil
	})
}

// parameterTypes evaluates the types of a routine's parameters, and reports whether they are all constant.
func (f *frame) parameterTypes(routine *syntax.Routine) (found []types.Type, constant bool, err error) {
	found, constant = make([]types.Type, len(routine.Params)), true
	for i := range routine.Params {
		if found[i], err = f.writtenType(routine.Params[i].Type, &constant); err != nil {
			return nil, false, err
		}
	}
	return found, constant, nil
}

// writtenType evaluates a type that may be absent, and clears constant unless it is.
func (f *frame) writtenType(e syntax.Expr, constant *bool) (types.Type, error) {
	if e == nil {
		return nil, nil
	}
	if access, ok := e.(*syntax.Access); ok && !access.Constant {
		*constant = false
	}
	f.c.ignored.inSignature++
	v, err := f.eval(e)
	f.c.ignored.inSignature--
	if err != nil {
		return nil, err
	}
	t, ok := v.(types.Type)
	if !ok {
		return nil, errorAt(e.Pos(), "A data type is expected here, got %s", types.Label(v))
	}
	return t, nil
}

// An instance is one use of a namedSignature, for the State to load its parameters.
type instance struct {
	*namedSignature
	frame *frame
	name  string
	// resource is nil for a template.
	resource *resource
	// dataKeys is nil unless parameters are looked up. Hiera is known to lack those before nextInData.
	dataKeys   *hiera.Parameters
	nextInData int
}

func (f *frame) loadParameters() error {
	r := f.resource
	signature := f.c.signatures[r.definition]
	if param := signature.reserved; param != nil {
		return reservedVariable(param.Name, param.Pos())
	}
	if r.definition.what == aClass {
		f.c.classes[r.definition.name] = f
	}
	hadTag := r.Parameters.Value("tag")
	use := f.c.slabs.instances.New()
	*use = instance{namedSignature: signature, frame: f, name: r.ID, resource: r, dataKeys: r.definition.dataKeys}
	if err := f.c.state.LoadParameters(signature.Signature, use, &r.Parameters); err != nil {
		return err
	}
	r.checked = true
	if tag := r.Parameters.Value("tag"); tag != hadTag {
		return r.tag(tag)
	}
	return nil
}

func (i *instance) Name() string { return i.name }

func (i *instance) Tolerates(name string) bool {
	return i.resource != nil && (name == "name" || builtin.IsMetaparameter(name) || i.resource.definition.isEmpty)
}

func (i *instance) Default(param int) (v value.Value, err error) {
	var written syntax.Expr
	if shortcut := &i.shortcuts[param]; shortcut.defaultsToLiteral && i.frame.c.trail == nil {
		v = shortcut.literal
	} else {
		match := i.frame.match
		written = i.params[param].Default
		v, err = i.frame.eval(written)
		i.frame.match = match
	}
	if v == nil || err != nil || i.resource == nil {
		return v, err
	}
	if v, err = i.frame.c.convertResult(written, v, forCode); err != nil {
		return nil, placed(err, i.params[param].Pos())
	}
	return v, nil
}

func (i *instance) Check(param int, v value.Value) error {
	shortcut := &i.shortcuts[param]
	if v == nil && shortcut.takesUndef || shortcut.usual.is(v) {
		return nil
	}
	switch wanted := i.types[param]; {
	case types.IsDeferred(v):
		return i.frame.c.checkDeferred(&i.params[param], wanted, v.(*types.Object))
	case wanted != nil && !types.FitsParameter(wanted, v):
		return errors.New(types.DescribeMismatch("parameter '"+i.params[param].Name+"'", wanted, v))
	}
	shortcut.usual.offer(v)
	return nil
}

// checkDeferred judges a call that the agent will make by the return type that its function declares.
func (c *compiler) checkDeferred(param *syntax.Param, wanted types.Type, deferred *types.Object) error {
	name, _ := deferred.Get("name")
	given, _ := deferred.Get("arguments")
	var args []value.Value
	if array, ok := given.(*value.Array); ok {
		args = array.Items
	}
	subject, functionName := "parameter '"+param.Name+"'", types.Interpolate(name)
	callee, err := c.requireFunction(plainName(functionName), "")
	var signatures []*types.Signature
	if err == nil {
		signatures, err = callee.signatures(c)
	}
	if err != nil {
		return fmt.Errorf("%s is Deferred to a function that cannot be loaded: %s",
			subject, catalog.Locate(err, catalog.Position{}).Text)
	}
	chosen := slices.IndexFunc(signatures, func(s *types.Signature) bool { return s.Accepts(args, nil) })
	switch {
	case chosen < 0 && signatures != nil:
		return fmt.Errorf("%s is Deferred, and has no matching arity: %s", subject,
			types.DescribeCallMismatch(functionName, signatures, args, nil))
	case wanted == nil:
	case chosen < 0 || signatures[chosen].Return == nil:
		c.warn("deferred", param.Pos(), "The Deferred function %s declares no return type, so its value cannot be checked",
			functionName)
	case !types.Assignable(types.Generalize(wanted), types.Generalize(signatures[chosen].Return)):
		return errors.New(types.DescribeTypeMismatch(subject, wanted, signatures[chosen].Return))
	}
	return nil
}

func metaparametersOf(routine *syntax.Routine) []*syntax.Param {
	var found []*syntax.Param
	for i := range routine.Params {
		if builtin.IsMetaparameter(routine.Params[i].Name) {
			found = append(found, &routine.Params[i])
		}
	}
	return found
}
