package rubyworker

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

type methodKey struct {
	class *ruby.Class
	name  string
}

// classes keeps the methods and mixins of twin classes alike.
type classes struct {
	// described holds what the worker's stubs call. It stays when the worker redefines a method, since an alias may live on.
	described map[methodKey]ruby.Callable
	// changes wait for the next message.
	changes []methodKey
	// applying is true while the changes are the worker's own.
	applying bool
	// extended holds the names of the extensions that the worker has been given.
	extended map[string]bool
}

func newClasses() classes {
	return classes{described: map[methodKey]ruby.Callable{}, extended: map[string]bool{}}
}

// roots are the outermost constants of Puppet's API. Puppet 8 has no PSON.
func roots() []string { return []string{"Puppet", "PuppetX", "Facter", "SemanticPuppet", "PSON"} }

// gemRoots are those of the gems that purser stands in for where the system lacks them.
func gemRoots() []string { return []string{"DeepMerge", "Hocon"} }

func inAPI(class string) bool {
	root, _, _ := strings.Cut(class, "::")
	return slices.Contains(roots(), root) || slices.Contains(gemRoots(), root)
}

func (s *Session) rootConstants() ruby.Value {
	return value.NewStrings(slices.DeleteFunc(roots(), func(name string) bool { return s.findClass(name) == nil }))
}

// shareObjectMethods gives the worker what Puppet adds to every object.
func (s *Session) shareObjectMethods() {
	object := s.in.Class("Object")
	for _, name := range []string{"_", "n_", "to_pson", "PSON"} {
		if _, ok := object.OwnMethod(name); ok {
			s.changes = append(s.changes, methodKey{object, name})
		}
	}
}

// findClass returns the class with a full name, or nil. Unlike a lookup by code, it makes no stand-in.
func (s *Session) findClass(name string) *ruby.Class {
	class := s.in.Class("Object")
	for part := range strings.SplitSeq(name, "::") {
		found, _, _ := class.OwnConstant(part) // what cannot be loaded is not there
		if class, _ = found.(*ruby.Class); class == nil {
			return nil
		}
	}
	return class
}

// isShared reports whether each side has its own class of that name, so that neither describes it.
func (s *Session) isShared(class *ruby.Class) bool {
	if class.IsCore() || answersForNode(class) {
		return true
	}
	name := class.Name()
	return name != "" && !inAPI(name) && class.Inherits(s.in.Class("Exception"))
}

// answersForNode is true of the standard classes that package rubytype changes for a Windows node.
func answersForNode(class *ruby.Class) bool {
	return class.Name() == "File" || class.Name() == "Pathname"
}

func (s *Session) introduceClass(class *ruby.Class) *twin {
	var super, outer term
	if class.Super() != nil {
		super = s.encode(class.Super())
	}
	name := class.Name()
	if at := strings.LastIndex(name, "::"); inAPI(name) && at < 0 {
		outer = s.encode(s.in.Class("Object"))
	} else if inAPI(name) && s.findClass(name[:at]) != nil {
		outer = s.encode(s.findClass(name[:at]))
	}
	if known := s.byValue[class]; known != nil {
		return known // one of those holds it
	}
	t := s.addOwn(class)
	if t.opaque = s.isShared(class); t.opaque {
		s.record("class", t.id, name, super, true)
		return t
	}
	isConstant := outer != nil && s.findClass(name) == class
	s.record("class", t.id, name, super, false, outer, isConstant, class.LibraryConstantNames())
	names := class.MethodNames()
	if super := class.Super(); super != nil && super.IsCore() && !class.Inherits(s.in.Class("Exception")) {
		names = append(names, "dup", "clone") // only this side can copy what an instance holds
	}
	if name == "Puppet::Type" { // some of its instances have [ruby.UnsharedIvars]
		names = append(names, "instance_variable_get", "instance_variable_defined?", "instance_variables")
	}
	s.describe(class, names)
	s.describe(class.Singleton(), slices.DeleteFunc(class.Singleton().MethodNames(), isReflection))
	s.extend(name)
	return t
}

// isReflection is true of the methods by which code changes a class. They must act on the side where the code is.
func isReflection(method string) bool {
	switch method {
	case "class_eval", "module_eval", "class_exec", "define_method", "alias_method", "prepend", "instance_method",
		"method_defined?":
		return true
	}
	return false
}

// ClassChanged implements [ruby.Partner].
func (s *Session) ClassChanged(class *ruby.Class, method string) {
	var owner ruby.Value = class
	if class.IsSingleton() {
		owner = class.Attached()
	}
	known := s.byValue[owner] != nil
	if named, ok := owner.(*ruby.Class); ok && !s.applying && (answersForNode(named) || known && s.isShared(named)) {
		defined, ok := class.OwnMethod(method)
		known = answersForNode(named) && ok && defined.IsBuiltin()
	}
	if known && !s.applying {
		s.changes = append(s.changes, methodKey{class, method})
	}
}

func (s *Session) describeChanges() {
	for len(s.changes) > 0 { // describing may load a library, which makes more
		change := s.changes[0]
		if s.changes = s.changes[1:]; change.name == "" {
			s.describe(change.class, nil)
		} else {
			s.record("shape", s.encode(change.class), list{}, list{}, s.describeMethods(change.class, []string{change.name}))
		}
	}
}

// describe records the mixins of a class, and some of its methods.
func (s *Session) describe(class *ruby.Class, methods []string) {
	includes, prepends := class.Mixins()
	if len(includes)+len(prepends)+len(methods) > 0 {
		s.record("shape", s.encode(class), s.encodeClasses(includes), s.encodeClasses(prepends), s.describeMethods(class, methods))
	}
}

func (s *Session) encodeClasses(classes []*ruby.Class) list {
	terms := list{}
	for _, class := range classes {
		terms = append(terms, s.encode(class))
	}
	return terms
}

func visibilities() []string {
	return []string{ruby.Public: "public", ruby.Protected: "protected", ruby.Private: "private"}
}

// describeMethods gives each as [name, visibility or fate, body]. The body is a block of the worker's, or nil for a stub.
func (s *Session) describeMethods(class *ruby.Class, names []string) list {
	terms := list{}
	for _, name := range names {
		method, found := class.OwnMethod(name)
		if !found {
			method, found = class.InstanceMethod(name)
		}
		switch {
		case !found:
			terms = append(terms, list{name, "undefined"})
		case method.RemoteBody() == nil:
			s.described[methodKey{class, name}] = method
			terms = append(terms, list{name, visibilities()[method.Visibility()]})
		case s.byValue[method.RemoteBody()] != nil:
			terms = append(terms, list{name, visibilities()[method.Visibility()], s.encode(method.RemoteBody())})
		}
	}
	return terms
}

func (s *Session) applyClass(id int, record list) {
	name, super := record.text(2), s.decodeClass(record, 3)
	if mayBeShared := record.flag(4); mayBeShared {
		if found, err := s.in.Constant(name); err == nil {
			if class, ok := found.(*ruby.Class); ok && s.isShared(class) {
				s.add(id, class).opaque = true
				return
			}
		}
	}
	class := s.in.NewModule()
	if super != nil {
		class = s.in.NewClass(super)
	}
	class.SetName(name)
	s.add(id, class)
}

func (s *Session) applyShape(record list) {
	class := s.decodeClass(record, 1)
	if class == nil {
		_ = s.fail(errGarbled)
		return
	}
	owner := class
	if attached, ok := class.Attached().(*ruby.Class); ok {
		owner = attached
	}
	if t := s.byValue[owner]; t != nil && t.opaque {
		return
	}
	s.applying = true
	defer func() { s.applying = false }()
	for i, mix := range []func(*ruby.Class) error{class.Include, class.Prepend} {
		for _, module := range s.decodeAll(record.list(2 + i)) {
			if module, ok := module.(*ruby.Class); ok && !class.Inherits(module) {
				_ = mix(module) // the worker has refused any cycle
			}
		}
	}
	for methods, i := record.list(4), 0; i < len(methods); i++ {
		s.applyMethod(class, methods.list(i))
	}
}

// applyMethod reads [name, visibility or fate, arity, parameters].
func (s *Session) applyMethod(class *ruby.Class, method list) {
	switch name := method.text(0); method.text(1) {
	case "removed":
		class.RemoveMethod(name)
	case "undefined":
		class.UndefineMethod(name)
	default:
		class.DefineProc(name, s.in.NewRemoteProc(&ruby.Remote{
			Arity: method.number(2), Parameters: decodeParameters(method.list(3)),
			Run: func(call ruby.RemoteCall) (ruby.Value, error) { return s.runRemote(nil, call) },
		}, true))
		if visibility := slices.Index(visibilities(), method.text(1)); visibility > 0 {
			_ = class.SetVisibility(name, ruby.Visibility(visibility)) // it has just been defined
		}
	}
}
