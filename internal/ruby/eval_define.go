package ruby

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// definee returns the class that def, alias and undef change.
func (in *Interpreter) definee(f *frame) (*Class, error) {
	if f.definee != nil {
		return f.definee, nil
	}
	return in.SingletonClass(f.self)
}

func (in *Interpreter) evalDef(f *frame, n *syntax.Def) (Value, error) {
	m := in.newMethod(n.Name)
	m.body, m.nesting, m.definee = n.Scope, f.nesting, f.definee
	f.line = n.Scope.Line
	owner, err := in.methodOwner(f, n)
	if err != nil {
		return nil, err
	}
	if n.Singleton == nil {
		m.visibility = f.defaultVisibility()
	}
	if m.visibility == ModuleFunction {
		public := *m
		public.visibility, m.visibility = Public, Private
		owner.Singleton().storeMethod(n.Name, &public)
	}
	if alwaysPrivate(n.Name) && !owner.singleton {
		m.visibility = Private
	}
	owner.storeMethod(n.Name, m)
	return value.Symbol(n.Name), owner.MethodAdded(n.Name)
}

func (in *Interpreter) methodOwner(f *frame, n *syntax.Def) (*Class, error) {
	if n.Singleton == nil {
		return in.definee(f)
	}
	receiver, err := in.eval(f, n.Singleton)
	if err != nil {
		return nil, err
	}
	if in.Frozen(receiver) {
		if _, isObject := receiver.(*Object); isObject {
			return nil, in.Raise("FrozenError", "can't modify frozen object: %s", in.textOr(receiver, in.ToS))
		}
	}
	return in.SingletonClass(receiver)
}

// MethodAdded calls method_added or singleton_method_added, if code has defined any such hook.
func (c *Class) MethodAdded(name string) (err error) {
	switch {
	case !c.in.hooked:
	case c.singleton:
		_, err = c.in.Send(c.attached, "singleton_method_added", value.Symbol(name))
	default:
		_, err = c.in.Send(c, "method_added", value.Symbol(name))
	}
	return err
}

func (in *Interpreter) evalAlias(f *frame, n *syntax.Alias) error {
	names, err := in.evalList(f, []syntax.Node{n.New, n.Old}, nil)
	if err != nil {
		return err
	}
	f.line = n.Line
	owner, err := in.definee(f)
	if err != nil {
		return err
	}
	return owner.Alias(string(names[0].(value.Symbol)), string(names[1].(value.Symbol)))
}

func (in *Interpreter) evalUndef(f *frame, n *syntax.Undef) error {
	names, err := in.evalList(f, n.Names, nil)
	if err != nil {
		return err
	}
	f.line = n.Line
	owner, err := in.definee(f)
	for i := 0; i < len(names) && err == nil; i++ {
		name := string(names[i].(value.Symbol))
		if _, err = owner.RequireMethod(name); err == nil {
			owner.UndefineMethod(name)
		}
	}
	return err
}

func (in *Interpreter) evalSingletonClass(f *frame, n *syntax.SingletonClass) (Value, error) {
	of, err := in.eval(f, n.Of)
	if err != nil {
		return nil, err
	}
	class, err := in.SingletonClass(of)
	if err != nil {
		return nil, err
	}
	return in.runBody(f, class, n.Scope)
}

func (in *Interpreter) runBody(f *frame, class *Class, body *syntax.Scope) (Value, error) {
	return in.execute(in.newFrame(body, class, &nesting{class, f.nesting}, class), nil)
}

func (in *Interpreter) evalClass(f *frame, n *syntax.Class) (Value, error) {
	owner, err := in.constantOwner(f, n.Path)
	if err != nil {
		return nil, err
	}
	var super *Class
	if n.Super != nil {
		v, err := in.eval(f, n.Super)
		if err != nil {
			return nil, err
		}
		if super, err = in.AsSuperclass(v); err != nil {
			return nil, err
		}
	}
	class, err := in.openClass(owner, n, super)
	if err != nil {
		return nil, err
	}
	return in.runBody(f, class, n.Scope)
}

// AsSuperclass returns v if it can have subclasses, or raises TypeError.
func (in *Interpreter) AsSuperclass(v Value) (*Class, error) {
	switch super, ok := v.(*Class); {
	case !ok || super.module:
		return nil, in.Raise("TypeError", "superclass must be an instance of Class (given an instance of %s)", in.ClassOf(v))
	case super.singleton:
		return nil, in.Raise("TypeError", "can't make subclass of singleton class")
	case super == in.core[classClass]:
		return nil, in.Raise("TypeError", "can't make subclass of Class")
	default:
		return super, nil
	}
}

// openClass returns the class that a definition names, making it if it is new.
func (in *Interpreter) openClass(owner *Class, n *syntax.Class, super *Class) (*Class, error) {
	name := n.Path.Name
	existing, found, err := owner.OwnConstant(name)
	if !found && err == nil && in.frame.visible() { // a library builds the class instead
		existing, found, err = owner.unbuiltConstant(name)
	}
	class, isClass := existing.(*Class)
	switch {
	case err != nil:
		return nil, err
	case found && n.Module && (!isClass || !class.module):
		return nil, in.Raise("TypeError", "%s is not a module", name)
	case found && !n.Module && (!isClass || class.module):
		return nil, in.Raise("TypeError", "%s is not a class", name)
	case found && super != nil && class.super != super && !class.placeholder:
		return nil, in.Raise("TypeError", "superclass mismatch for class %s", name)
	case found:
		return class, nil
	}
	if n.Module {
		class = in.NewModule()
		owner.SetConstant(name, class)
		return class, nil
	}
	class = in.NewClass(super)
	owner.SetConstant(name, class)
	_, _, err = in.TrySend(class.super, "inherited", class)
	return class, err
}
