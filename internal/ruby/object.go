package ruby

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
)

// An Object is an instance of any class that has no Go type of its own.
type Object struct {
	// Data is the state of an object that Go code backs. It may implement [DataCopier] and [LazyIvars].
	Data any

	class  *Class // the singleton class, once there is one
	ivars  []variable
	frozen bool
	kept   owner
}

type variable struct {
	name  string
	value Value
}

// withVariable sets a variable in a list.
func withVariable(list []variable, name string, v Value) []variable {
	for i := range list {
		if list[i].name == name {
			list[i].value = v
			return list
		}
	}
	return append(list, variable{name, v})
}

// A DataCopier is an [Object.Data] that dup and clone copy. Any other is shared with the copy.
type DataCopier interface{ CopyData() any }

// LazyIvars is an [Object.Data] that supplies the instance variables that the object does not have yet.
// Names include the at sign.
type LazyIvars interface {
	Ivar(name string) (Value, bool)
	IvarNames() []string
}

// NewObject returns an instance of class without calling initialize.
func NewObject(class *Class, data any) *Object { return &Object{class: class, Data: data} }

// Data returns the [Object.Data] of v, or the zero T if v is no object with data of that type.
func Data[T any](v Value) T {
	data, _ := DataOf[T](v)
	return data
}

// DataOf is [Data] that also reports whether v has such data.
func DataOf[T any](v Value) (data T, ok bool) {
	if o, isObject := v.(*Object); isObject {
		data, ok = o.Data.(T)
	}
	return data, ok
}

// Class returns the class of the object, which is never a singleton class.
func (o *Object) Class() *Class { return o.class.real() }

// HasMethodsOf reports whether other, which may be nil, has the same class, and neither has methods of its own.
func (o *Object) HasMethodsOf(other *Object) bool { return other != nil && o.class == other.class }

// TypeName implements [value.Value] with the name of the class.
func (o *Object) TypeName() string { return o.Class().String() }

// String returns what to_s does, for code that has no interpreter.
func (o *Object) String() string { return o.class.in.textOr(o, o.class.in.ToS) }

// Inspect returns what inspect does, for code that has no interpreter.
func (o *Object) Inspect() string { return o.class.in.textOr(o, o.class.in.Inspect) }

func (in *Interpreter) textOr(v Value, convert func(Value) (string, error)) string {
	text, err := convert(v)
	if err != nil {
		return in.DefaultToS(v)
	}
	return text
}

// Same implements [value.Keyed] by calling eql?. If that raises, the keys differ.
func (o *Object) Same(other Value) bool {
	if other == Value(o) {
		return true
	}
	if _, ok := other.(*Object); !ok {
		return false
	}
	value.Bound(o)
	same, err := o.class.in.Send(o, "eql?", other)
	return err == nil && value.Truthy(same)
}

// Parts shows [value.Bound] what a Struct or a Set holds.
func (o *Object) Parts() []Value {
	if holder, ok := o.Data.(interface{ Parts() []Value }); ok {
		return holder.Parts()
	}
	return nil
}

// HashText implements [value.Keyed] by calling hash.
func (o *Object) HashText() string {
	code, _ := o.class.in.Send(o, "hash") // objects whose hash raises all collide, which is only slow
	n, _ := code.(value.Int)
	return strconv.FormatInt(int64(n), 36)
}

// Ivar returns an instance variable, such as "@name".
func (o *Object) Ivar(name string) (Value, bool) {
	for i := range o.ivars {
		if o.ivars[i].name == name {
			return o.ivars[i].value, true
		}
	}
	if lazy, ok := o.Data.(LazyIvars); ok {
		if v, found := lazy.Ivar(name); found {
			o.keepLazyIvar(name, v)
			return v, true
		}
	}
	return nil, false
}

func (o *Object) keepLazyIvar(name string, v Value) {
	if o.kept != notKept {
		if _, isObject := v.(*Object); isObject {
			return // each compile has its own
		}
		o.class.in.keeper.keepWith(o, v)
	}
	o.putIvar(name, v)
}

// SetIvar sets an instance variable, even of a frozen object.
func (o *Object) SetIvar(name string, v Value) {
	_ = o.class.in.WillChange(o) // the compile's end tells
	o.putIvar(name, v)
}

func (o *Object) putIvar(name string, v Value) {
	if o.ivars == nil {
		o.ReserveIvars(2)
	}
	o.ivars = withVariable(o.ivars, name, v)
}

// ReserveIvars gives an object that has no instance variables room for n.
func (o *Object) ReserveIvars(n int) {
	if o.class == nil || o.kept != notKept { // it is part of a class, or would hold on to its neighbours in memory
		o.ivars = make([]variable, 0, n)
		return
	}
	o.ivars = o.class.in.slabs.variables.Make(n)
}

// holder returns the object that keeps the instance variables and the singleton class of v. For a value that is
// no Object this is kept in a side table, and is nil unless it is there or create is set.
func (in *Interpreter) holder(v Value, create bool) *Object {
	switch v := v.(type) {
	case *Object:
		return v
	case *Class:
		return &v.object
	}
	o := in.extras[v]
	if o == nil && create {
		in.Unrepeatable()
		_ = in.WillChange(v) // the compile's end tells
		o = &Object{class: in.dispatchClass(v)}
		if in.extras == nil {
			in.extras = map[Value]*Object{}
		}
		in.extras[v] = o
	}
	return o
}

// Ivar returns an instance variable of any value.
func (in *Interpreter) Ivar(v Value, name string) (Value, bool) {
	if o := in.holder(v, false); o != nil {
		if o.kept != notKept {
			in.noteName(name)
		}
		return o.Ivar(name)
	}
	return nil, false
}

// SetIvar sets an instance variable of any value that is not frozen.
func (in *Interpreter) SetIvar(v Value, name string, content Value) error {
	if err := in.CheckFrozen(v); err != nil {
		return err
	}
	switch o := in.holder(v, true); {
	case o.kept == notKept:
		o.putIvar(name, content)
	case o == in.main:
		put := func() { o.putIvar(name, content) }
		in.keeper.change(slotIn(in.keeper.names, name), &change{value: content, redo: put})
		put()
	default:
		class := v.(*Class) // any other kept object has failed the check
		class.changeMember(class.slotOf(name), content, nil, func() { o.putIvar(name, content) })
	}
	return nil
}

// RemoveIvar removes an instance variable.
func (in *Interpreter) RemoveIvar(v Value, name string) {
	if o := in.holder(v, false); o != nil && in.WillChange(v) == nil {
		o.ivars = slices.DeleteFunc(o.ivars, func(ivar variable) bool { return ivar.name == name })
	}
}

// IvarNames returns the names of the instance variables of v, oldest first.
func (in *Interpreter) IvarNames(v Value) []string {
	o := in.holder(v, false)
	if o == nil {
		return nil
	}
	if class, ok := v.(*Class); ok {
		class.noteAll()
	} else if o == in.main {
		in.Unrepeatable()
	}
	var names []string
	if lazy, ok := o.Data.(LazyIvars); ok {
		names = slices.Clone(lazy.IvarNames())
	}
	supplied := len(names)
	for _, ivar := range o.ivars {
		if !slices.Contains(names[:supplied], ivar.name) {
			names = append(names, ivar.name)
		}
	}
	return names
}

// ClassOf returns the class of v, which is never a singleton class.
func (in *Interpreter) ClassOf(v Value) *Class {
	if class, ok := v.(*Class); ok {
		if class.module {
			return in.core[moduleClass]
		}
		return in.core[classClass]
	}
	return in.dispatchClass(v).real()
}

// dispatchClass returns the class in which the search for a method of v begins.
func (in *Interpreter) dispatchClass(v Value) *Class {
	var index int
	switch v := v.(type) {
	case *Object:
		return v.class
	case *value.String:
		index = stringClass
	case *value.Array:
		index = arrayClass
	case *value.Hash:
		index = hashClass
	case nil:
		return in.core[nilClass]
	case value.Int, *value.BigInt:
		return in.core[integerClass]
	case value.Symbol:
		return in.core[symbolClass]
	case *Class:
		return v.methodHolder()
	case value.Bool:
		if v {
			return in.core[trueClass]
		}
		return in.core[falseClass]
	case value.Float:
		return in.core[floatClass]
	case *regex.Regexp:
		index = regexpClass
	case *Range:
		index = rangeClass
	case *Proc:
		index = procClass
	default:
		return in.foreignClass(v)
	}
	if in.extras != nil {
		if o := in.extras[v]; o != nil {
			return o.class
		}
	}
	return in.core[index]
}

func (in *Interpreter) foreignClass(v Value) *Class {
	if in.extras != nil {
		if o := in.extras[v]; o != nil {
			return o.class
		}
	}
	if foreign, ok := v.(Foreign); ok {
		return foreign.RubyClass(in)
	}
	for _, w := range in.runtime.wrappers {
		if w.wraps(v) {
			return in.builtin(w.class)
		}
	}
	return in.core[objectClass]
}

// SetClass makes a new string, array, hash or other Go value an instance of a subclass, and returns it.
func (in *Interpreter) SetClass(v Value, class *Class) Value {
	if in.dispatchClass(v) != class && in.WillChange(v) == nil {
		in.holder(v, true).class = class
	}
	return v
}

// IsA reports whether v is an instance of class, or of something that inherits or includes it.
func (in *Interpreter) IsA(v Value, class *Class) bool { return in.dispatchClass(v).Inherits(class) }

// SingletonClass returns the class that holds the methods that only v has.
func (in *Interpreter) SingletonClass(v Value) (*Class, error) {
	switch v := v.(type) {
	case *Class:
		return v.Singleton(), nil
	case nil, value.Bool:
		return in.dispatchClass(v), nil
	case value.Int, *value.BigInt, value.Float, value.Symbol:
		return nil, in.Raise("TypeError", "can't define singleton")
	}
	o := in.holder(v, true)
	if !o.class.singleton {
		if err := in.WillChange(v); err != nil {
			return nil, err
		}
		o.class = in.newSingleton(v, o.class)
	}
	return o.class, nil
}

// Allocate returns an instance of class on which initialize has not run.
func (in *Interpreter) Allocate(class *Class) (Value, error) {
	if class.singleton {
		return nil, in.Raise("TypeError", "can't create instance of singleton class")
	}
	for c := class; c != nil; c = c.super {
		switch d := c.definition; {
		case c.placeholder:
			return nil, in.Unsupported(c.name)
		case d == nil:
		case d.Allocate != nil:
			return d.Allocate(in, class)
		case d.NewData != nil:
			return NewObject(class, d.NewData()), nil
		case d.index < coreClassCount && d.index > objectClass && d.index != numericClass && d.index != standardErrorClass:
			return nil, in.Raise("TypeError", "allocator undefined for %s", class)
		}
	}
	return NewObject(class, nil), nil
}

func allocateString(in *Interpreter, class *Class) (Value, error) {
	return in.SetClass(value.NewString(""), class), nil
}

func allocateArray(in *Interpreter, class *Class) (Value, error) {
	return in.SetClass(value.NewArray(), class), nil
}

func allocateHash(in *Interpreter, class *Class) (Value, error) {
	return in.SetClass(value.NewHash(0), class), nil
}

// New calls new on the class with the given full name.
func (in *Interpreter) New(class string, args ...Value) (Value, error) {
	return in.Send(in.Class(class), "new", args...)
}

// Dup returns a shallow copy of v that is not frozen, with its singleton methods if asked, and does not call
// initialize_copy. A value that cannot be copied is returned itself.
func (in *Interpreter) Dup(v Value, withSingleton bool) Value {
	var copied Value
	switch v := v.(type) {
	case *value.String:
		copied = v.Clone()
	case *value.Array:
		copied = v.Clone()
	case *value.Hash:
		copied = v.Clone()
	case *Proc:
		proc := *v
		copied = &proc
	case *Class:
		return v.dup()
	case *Object:
		o := NewObject(v.class, v.Data)
		switch data := v.Data.(type) {
		case *Exception:
			exception := *data
			exception.Object, o.Data = o, &exception
		case DataCopier:
			o.Data = data.CopyData()
		}
		copied = o
	default:
		return v
	}
	if from := in.holder(v, false); from != nil {
		if from == in.main {
			in.Unrepeatable()
		}
		to := in.holder(copied, true)
		to.class, to.ivars = from.class.real(), slices.Clone(from.ivars)
		if withSingleton && from.class.singleton {
			to.class = in.newSingleton(copied, to.class)
			to.class.copyBody(from.class)
		}
	}
	return copied
}

// A freezable value keeps its own mark.
type freezable interface {
	Frozen() bool
	Freeze()
}

// Frozen reports whether v must not be changed.
func (in *Interpreter) Frozen(v Value) bool {
	switch v := v.(type) {
	case *Object:
		return v.frozen
	case freezable:
		return v.Frozen()
	case nil, value.Bool, value.Int, *value.BigInt, value.Float, value.Symbol, *Range, *regex.Regexp:
		return true
	}
	o := in.holder(v, false)
	return o != nil && o.frozen
}

// Freeze marks v, but not what it holds, as unchangeable.
func (in *Interpreter) Freeze(v Value) {
	if in.Frozen(v) || in.WillChange(v) != nil {
		return
	}
	if f, ok := v.(freezable); ok {
		f.Freeze()
	} else {
		in.holder(v, true).frozen = true
	}
}

// CheckFrozen must come before a change to v. It raises FrozenError if v must not be changed.
func (in *Interpreter) CheckFrozen(v Value) error {
	// The changes to a class, and to main, can be taken back.
	if _, isClass := v.(*Class); isClass || v == Value(in.main) {
		in.mutations++
	} else if err := in.WillChange(v); err != nil {
		return err
	}
	if !in.Frozen(v) {
		return nil
	}
	exception := in.NewException(in.Class("FrozenError"),
		fmt.Sprintf("can't modify frozen %s: %s", in.ClassOf(v), in.textOr(v, in.Inspect)))
	exception.SetDetail("receiver", v)
	return exception
}

// DefaultToS returns what Object#to_s does.
func (in *Interpreter) DefaultToS(v Value) string {
	return fmt.Sprintf("#<%s:0x%016x>", in.ClassOf(v), in.ObjectID(v))
}
