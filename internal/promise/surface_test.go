package promise

import (
	"go/types"
	"strings"
)

// A surface is what packages export: a line for each thing that another module could depend on.
// The names of parameters are no such thing.
type surface struct {
	lines []string
	// leaks are the lines that name an internal or unexported type.
	leaks []string

	current *types.Package
	leaking bool
}

// mayGrow reports whether docs/library.md says that only purser implements an interface.
func mayGrow(name string) bool {
	return strings.HasSuffix(name, ".Context") || name == "natives/puppet.Lambda" || name == "natives.Peers"
}

func shortPath(p *types.Package) string { return strings.TrimPrefix(p.Path(), module+"/") }

func (s *surface) add(line string) {
	if s.lines = append(s.lines, line); s.leaking {
		s.leaks, s.leaking = append(s.leaks, line), false
	}
}

func (s *surface) addPackage(p *types.Package) {
	s.current = p
	for _, name := range p.Scope().Names() {
		object := p.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		switch name = shortPath(p) + "." + name; object := object.(type) {
		case *types.Const:
			line := name + " const " + s.spell(object.Type())
			if !strings.HasPrefix(object.Name(), "Max") { // a limit may be raised
				line += " = " + object.Val().ExactString()
			}
			s.add(line)
		case *types.Var:
			s.add(name + " var " + s.spell(object.Type()))
		case *types.Func:
			s.add(name + s.typeParameters(object.Signature().TypeParams()) + " " + s.spell(object.Type()))
		case *types.TypeName:
			if alias, isAlias := object.Type().(*types.Alias); isAlias {
				s.add(name + s.typeParameters(alias.TypeParams()) + " = " + s.spell(alias.Rhs()))
			} else {
				s.addType(name, object.Type().(*types.Named))
			}
		}
	}
}

func (s *surface) addType(name string, named *types.Named) {
	head := name + s.typeParameters(named.TypeParams())
	var receiver types.Type = types.NewPointer(named)
	switch shape := named.Underlying().(type) {
	case *types.Struct:
		s.add(head + " struct")
		s.addFields(name, shape)
	case *types.Interface:
		s.add(head + " interface" + methodsToImplement(name, shape))
		receiver = named
	default:
		s.add(head + " type " + s.spell(shape))
	}
	ofValue := types.NewMethodSet(named)
	for method := range types.NewMethodSet(receiver).Methods() {
		if !method.Obj().Exported() {
			continue
		}
		line := name + "." + method.Obj().Name()
		if ofValue.Lookup(s.current, method.Obj().Name()) == nil {
			line += " (pointer)"
		}
		s.add(line + " " + s.spell(method.Type()))
	}
}

func (s *surface) addFields(name string, shape *types.Struct) {
	for field := range shape.Fields() {
		if field.Exported() {
			s.add(name + "." + field.Name() + " " + s.spell(field.Type()))
		}
		if inner, isStruct := field.Type().Underlying().(*types.Struct); isStruct && field.Embedded() {
			s.addFields(name, inner)
		}
	}
}

// methodsToImplement lists the methods of an interface that a user may implement, which one more would break.
func methodsToImplement(name string, shape *types.Interface) string {
	var names []string
	for method := range shape.Methods() {
		if !method.Exported() || mayGrow(name) {
			return ""
		}
		names = append(names, method.Name())
	}
	return " of only " + strings.Join(names, ", ")
}

func (s *surface) typeParameters(list *types.TypeParamList) string {
	var parts []string
	for parameter := range list.TypeParams() {
		parts = append(parts, parameter.Obj().Name()+" "+s.spell(parameter.Constraint()))
	}
	return inBrackets(parts)
}

func inBrackets(parts []string) string {
	if len(parts) == 0 {
		return ""
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func (s *surface) spell(t types.Type) string {
	switch t := t.(type) {
	case *types.Named:
		return s.name(t.Obj(), t.TypeArgs())
	case *types.Alias:
		return s.name(t.Obj(), t.TypeArgs())
	case *types.Pointer:
		return "*" + s.spell(t.Elem())
	case *types.Slice:
		return "[]" + s.spell(t.Elem())
	case *types.Map:
		return "map[" + s.spell(t.Key()) + "]" + s.spell(t.Elem())
	case *types.Signature:
		return s.signature(t)
	}
	return types.TypeString(t, func(p *types.Package) string {
		s.leaking = s.leaking || isInternal(p.Path())
		return shortPath(p)
	})
}

func (s *surface) name(object *types.TypeName, arguments *types.TypeList) string {
	name := object.Name()
	if p := object.Pkg(); p != nil {
		if s.leaking = s.leaking || isInternal(p.Path()) || !object.Exported(); p != s.current {
			name = shortPath(p) + "." + name
		}
	}
	var parts []string
	for argument := range arguments.Types() {
		parts = append(parts, s.spell(argument))
	}
	return name + inBrackets(parts)
}

func (s *surface) signature(t *types.Signature) string {
	spellAll := func(list *types.Tuple) (parts []string) {
		for variable := range list.Variables() {
			parts = append(parts, s.spell(variable.Type()))
		}
		return parts
	}
	parameters, results := spellAll(t.Params()), spellAll(t.Results())
	if last := len(parameters) - 1; t.Variadic() {
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	text := "func(" + strings.Join(parameters, ", ") + ")"
	switch len(results) {
	case 0:
		return text
	case 1:
		return text + " " + results[0]
	}
	return text + " (" + strings.Join(results, ", ") + ")"
}
