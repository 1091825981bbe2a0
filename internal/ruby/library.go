package ruby

// Any as [Method.Max] allows any number of arguments.
const Any = -1

// A Func is the body of a built-in method, or of a block written in Go.
type Func func(c Call) (Value, error)

// A Method declares a built-in method.
type Method struct {
	// Name is the name and then its aliases, separated by spaces.
	Name string
	// Min and Max bound the number of arguments. A Max below Min, other than [Any], means exactly Min.
	Min, Max int
	// Keywords lists, separated by spaces, the keyword arguments that are taken out of [Call.Args] and not counted.
	// Any other keyword is unsupported; "*" allows all. Without a list, keywords are a hash at the end of Args.
	Keywords string
	// Iterator makes a call without a block return an Enumerator instead of running.
	Iterator bool
	// Mutates makes a call on a frozen receiver raise FrozenError instead of running.
	Mutates bool
	Private bool
	// Entry, if there is one, looks a text up in what a method named to_hash would give.
	Entry func(self Value, key string) (v Value, found bool)
	// Unheard, if there is one, reports whether a method named debug would drop its message and give nil.
	Unheard func(in *Interpreter) bool
	Run     Func
}

// A Constant declares a constant, which is made when a compile first reads it.
type Constant struct {
	Name string
	// Value is used if Make is nil. Compiles share it, so it must be frozen.
	Value Value
	Make  func(in *Interpreter) (Value, error)
}

// A Definition declares a class or module, or adds to one that another library declares. Its functions that return
// lists are called at most once a process, when the list is first needed.
type Definition struct {
	// Name is the full name, such as "Digest::MD5". An outer name that nothing declares is a module.
	Name   string
	Module bool
	// Super is the full name of the superclass; Object if no library gives one.
	Super             string
	Includes, Extends []string

	Methods      func() []Method
	ClassMethods func() []Method
	// Functions are both class methods and private instance methods, as with module_function.
	Functions func() []Method
	Constants func() []Constant

	// NewData returns the [Object.Data] of a new instance of this class or a subclass, before initialize runs.
	NewData func() any
	// Allocate, if set, makes instances that are not an *Object. It is given the class that new was called on,
	// to pass to [Interpreter.SetClass].
	Allocate func(in *Interpreter, class *Class) (Value, error)
	// Wraps reports whether a foreign Go value is an instance. The first definition to say so wins. See also [Foreign].
	Wraps func(v Value) bool
}

// A Global declares a global variable, which is made when a compile first reads it.
type Global struct {
	// Name includes the dollar sign.
	Name string
	Make func(in *Interpreter) (Value, error)
}

// A Library is a set of classes that belong together. Declaring one costs a compile nothing until it is used.
type Library struct {
	// Features are the names that require accepts for it.
	Features []string
	// NeedsRequire hides the library's classes and methods until it is required.
	NeedsRequire bool
	Classes      []Definition
	Globals      []Global

	// Source is Ruby code, parsed once a process. It runs, and then Load does, when a compile requires the library,
	// first reads one of the Constants (full names), or calls a missing method that is one of the Triggers.
	Source    string
	Load      func(in *Interpreter) error
	Constants []string
	Triggers  []string

	// Enumerate makes the Enumerator for a call without a block. One library sets it.
	Enumerate func(in *Interpreter, receiver Value, method string, args []Value) (Value, error)
}

// A Foreign value is one of another package that knows its Ruby class.
type Foreign interface {
	Value
	RubyClass(in *Interpreter) *Class
}
