package ruby

import (
	"cmp"
	"strings"
	"sync"

	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// A Runtime is a set of libraries, indexed. It is safe for concurrent use, and meant to be built once a process.
type Runtime struct {
	libraries   []*library
	definitions map[string]*definition
	features    map[string][]*library
	byConstant  map[string]*library
	byTrigger   map[string]*library
	globals     map[string]Global
	wrappers    []wrapper
	enumerate   func(in *Interpreter, receiver Value, method string, args []Value) (Value, error)
}

type library struct {
	Library
	index   int
	program func() (*syntax.Program, error)
}

// A definition is all that the libraries say about one class.
type definition struct {
	Definition
	index  int
	hidden *library // the library that must be required first, if any
	parts  []part
	inner  []string // the last names of the definitions inside it
	// loadedBy is the library that has the class among its [Library.Constants], if any.
	loadedBy *library
	members  nameTable[member]

	instanceTable, classTable methodTable

	constantsOnce sync.Once
	constants     []Constant
}

// A member is a constant of a built-in class that is itself a built-in class, or that a library's source defines.
type member struct {
	class    *definition
	loadedBy *library
}

type part struct {
	*Definition
	hidden *library
}

type wrapper struct {
	wraps func(Value) bool
	class *definition
}

// A methodTable holds the built-in methods of a class or of its singleton.
type methodTable struct {
	once    sync.Once
	of      *definition
	ofClass bool
	methods nameTable[*method]
}

// NewRuntime indexes libraries. Where two declare the same method, the later one wins.
func NewRuntime(libraries ...Library) *Runtime {
	r := &Runtime{
		definitions: make(map[string]*definition, 256),
		features:    make(map[string][]*library, 64),
		byConstant:  map[string]*library{},
		byTrigger:   map[string]*library{},
		globals:     map[string]Global{},
	}
	r.add(Library{Classes: coreDefinitions()})
	for _, declared := range libraries {
		r.add(declared)
	}
	for path, d := range r.definitions {
		d.loadedBy = r.byConstant[path]
		r.addMember(path, member{d, d.loadedBy})
	}
	for path, l := range r.byConstant {
		r.addMember(path, member{r.definitions[path], l})
	}
	return r
}

func (r *Runtime) addMember(path string, m member) {
	outer, last := splitPath(path)
	if owner := r.definitions[cmp.Or(outer, "Object")]; owner != nil {
		owner.members.set(last, syntax.HashName(last), m)
	}
}

func (r *Runtime) add(declared Library) {
	l := &library{Library: declared, index: len(r.libraries)}
	r.libraries = append(r.libraries, l)
	if l.Source != "" {
		l.program = sync.OnceValues(func() (*syntax.Program, error) { return syntax.Parse(l.fileName(), l.Source) })
	}
	for _, feature := range l.Features {
		r.features[feature] = append(r.features[feature], l)
	}
	for _, name := range l.Constants {
		r.byConstant[name] = l
	}
	for _, name := range l.Triggers {
		r.byTrigger[name] = l
	}
	for _, global := range l.Globals {
		r.globals[global.Name] = global
	}
	if l.Enumerate != nil {
		r.enumerate = l.Enumerate
	}
	var hidden *library
	if l.NeedsRequire {
		hidden = l
	}
	for i := range l.Classes {
		r.declare(&l.Classes[i], hidden)
	}
}

// internalFile begins the file name of code that is part of a library.
const internalFile = "<internal:"

func (l *library) fileName() string {
	if len(l.Features) == 0 {
		return internalFile + "core>"
	}
	return internalFile + l.Features[0] + ">"
}

func (r *Runtime) declare(declared *Definition, hidden *library) {
	d := r.definition(declared.Name, hidden)
	if len(d.parts) == 0 {
		d.Module = false
	}
	d.parts = append(d.parts, part{declared, hidden})
	d.Module = d.Module || declared.Module
	if declared.Super != "" {
		d.Super = declared.Super
	}
	if declared.NewData != nil {
		d.NewData = declared.NewData
	}
	if declared.Allocate != nil {
		d.Allocate = declared.Allocate
	}
	if declared.Wraps != nil {
		r.wrappers = append(r.wrappers, wrapper{declared.Wraps, d})
	}
}

// definition returns the entry for a name, which starts as an empty module.
func (r *Runtime) definition(name string, hidden *library) *definition {
	outer, last := splitPath(name)
	d := r.definitions[name]
	if d == nil {
		d = &definition{Definition: Definition{Name: name, Module: true}, index: len(r.definitions), hidden: hidden}
		d.instanceTable.of, d.classTable.of, d.classTable.ofClass = d, d, true
		r.definitions[name] = d
		if outer != "" {
			parent := r.definition(outer, hidden)
			parent.inner = append(parent.inner, last)
		}
	} else if hidden == nil && d.hidden != nil {
		d.hidden = nil
		if outer != "" {
			r.definition(outer, nil)
		}
	}
	return d
}

func splitPath(path string) (outer, last string) {
	if i := strings.LastIndex(path, "::"); i >= 0 {
		return path[:i], path[i+2:]
	}
	return "", path
}

func (d *definition) declaredConstants() []Constant {
	d.constantsOnce.Do(func() {
		for _, p := range d.parts {
			if p.Constants != nil {
				d.constants = append(d.constants, p.Constants()...)
			}
		}
	})
	return d.constants
}

func (t *methodTable) load() *nameTable[*method] {
	t.once.Do(t.build)
	return &t.methods
}

func (t *methodTable) build() {
	type group struct {
		methods []Method
		hidden  *library
		private bool
	}
	var groups []group
	size := 0
	for _, p := range t.of.parts {
		own := p.Methods
		if t.ofClass {
			own = p.ClassMethods
		}
		for i, list := range []func() []Method{own, p.Functions} {
			if list != nil {
				groups = append(groups, group{list(), p.hidden, i == 1 && !t.ofClass})
				size += len(groups[len(groups)-1].methods)
			}
		}
	}
	size += size / 4 // for aliases
	t.methods.entries = make([]nameEntry[*method], 0, size)
	storage := make([]method, 0, size)
	for _, g := range groups {
		for i := range g.methods {
			declared := &g.methods[i]
			for name := range strings.SplitSeq(declared.Name, " ") {
				storage = append(storage, method{name: name, builtin: declared, hidden: g.hidden})
				m := &storage[len(storage)-1]
				if declared.Private || g.private || alwaysPrivate(name) {
					m.visibility = Private
				}
				t.methods.set(name, syntax.HashName(name), m)
			}
		}
	}
}

// The classes that the evaluator itself needs. They are the first definitions, in this order.
const (
	basicObjectClass = iota
	kernelModule
	objectClass
	moduleClass
	classClass
	comparableModule
	enumerableModule
	nilClass
	trueClass
	falseClass
	numericClass
	integerClass
	floatClass
	stringClass
	symbolClass
	arrayClass
	hashClass
	rangeClass
	regexpClass
	procClass
	exceptionClass
	standardErrorClass
	coreClassCount
)

func coreDefinitions() []Definition {
	comparable, enumerable := []string{"Comparable"}, []string{"Enumerable"}
	return []Definition{
		basicObjectClass:   {Name: "BasicObject"},
		kernelModule:       {Name: "Kernel", Module: true},
		objectClass:        {Name: "Object", Super: "BasicObject", Includes: []string{"Kernel"}},
		moduleClass:        {Name: "Module"},
		classClass:         {Name: "Class", Super: "Module"},
		comparableModule:   {Name: "Comparable", Module: true},
		enumerableModule:   {Name: "Enumerable", Module: true},
		nilClass:           {Name: "NilClass"},
		trueClass:          {Name: "TrueClass"},
		falseClass:         {Name: "FalseClass"},
		numericClass:       {Name: "Numeric", Includes: comparable},
		integerClass:       {Name: "Integer", Super: "Numeric"},
		floatClass:         {Name: "Float", Super: "Numeric"},
		stringClass:        {Name: "String", Includes: comparable, Allocate: allocateString},
		symbolClass:        {Name: "Symbol", Includes: comparable},
		arrayClass:         {Name: "Array", Includes: enumerable, Allocate: allocateArray},
		hashClass:          {Name: "Hash", Includes: enumerable, Allocate: allocateHash},
		rangeClass:         {Name: "Range", Includes: enumerable},
		regexpClass:        {Name: "Regexp"},
		procClass:          {Name: "Proc"},
		exceptionClass:     {Name: "Exception", Allocate: allocateException},
		standardErrorClass: {Name: "StandardError", Super: "Exception"},
	}
}
