// Package rubytype turns the resource types that modules write in Ruby into [natives.ResourceType]s.
//
// It gives Ruby the classes that a type file builds on: Puppet::Type, Puppet::Parameter, Puppet::Property and the
// Resource API. The file runs as it is, and so do its blocks for defaults, munging, validation and automatic edges.
// Providers are never loaded. A block that asks a provider or the machine, or that reaches Ruby which is not built,
// is not judged: what it would have computed is unknown, and whatever reads that is not judged either.
//
// A type belongs to the interpreter that loaded it, which may keep it and its instances for later compiles.
package rubytype

import (
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/slab"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/natives"
)

// A Host is the compile that types are loaded for. Names of types are in lower case.
type Host interface {
	// ResourceType returns a type from wherever it is declared, or nil. For one in Ruby it calls [Loader.Load].
	ResourceType(name string) (*natives.ResourceType, error)
	// HasResourceType reports whether there is such a type, without loading it.
	HasResourceType(name string) bool
	// HasProviders reports whether some module has a provider for a type.
	HasProviders(name string) bool
	// Mismatch says how v is not of a data type, such as "Optional[String]", or returns "" if it is.
	Mismatch(dataType string, v value.Value) (string, error)
	// AgentLog logs what the agent would say of a resource, and what could not be judged.
	AgentLog(level catalog.Level, text string, at catalog.Position)
}

// A Loader holds the Ruby types of an interpreter.
type Loader struct {
	// Require runs the file of a type. It starts as the interpreter's own.
	Require func(file string) (bool, error)

	in *ruby.Interpreter
	// outer is the interpreter's host as it is while no type loads or judges.
	outer ruby.Host
	// hooks is what a loader changes in it.
	hooks   ruby.Host
	busy    bool
	loading bool

	types    ruby.Table[*typeClass]
	standIns ruby.Table[*ruby.Class]
	// singles are the objects that have no state of their own, by class.
	singles ruby.Table[*ruby.Object]
	// body is the attribute whose block is running as a class body, or nil.
	body *attributeClass

	// machine is the file system that blocks see while they judge: empty, and a record of what they sought in it.
	machine *source.Reader
	input   ruby.Input

	compile
}

// compile is what a loader holds only for the length of one.
type compile struct {
	host  Host
	peers *peerCatalog
	// checking is the instance whose resource is being built or reused.
	checking *natives.Instance
	// bound are the kept resources that stand for one of this compile's instances.
	bound []*resource
	// skipped are the types of which the log says that something was not judged.
	skipped  []*typeClass
	patterns map[*typeClass][]titlePattern

	slabs slabSet
}

type slabSet struct {
	attributes slab.Slab[attributeClass]
	bodies     slab.Slab[pendingBody]
	arrays     slab.Slab[value.Array]
	values     slab.Slab[ruby.Value]

	// These may come from a yard.
	resources      *slab.Slab[resource]
	objects        *slab.Slab[ruby.Object]
	parameters     *slab.Slab[parameter]
	parameterLists *slab.Slab[*parameter]
}

// Attach returns the loader of an interpreter that has [Library]. It must come before any Ruby code of a compile runs.
func Attach(in *ruby.Interpreter, host Host) *Loader {
	l := loaderOf(in)
	yard := in.Yard()
	l.slabs = slabSet{
		resources: slab.Of[resource](yard), objects: slab.Of[ruby.Object](yard),
		parameters: slab.Of[parameter](yard), parameterLists: slab.Of[*parameter](yard),
	}
	if l.host = host; l.in == nil {
		l.in, l.Require = in, in.Require
		l.hooks = ruby.Host{MissingConstant: l.missingConstant, MissingFeature: l.missingFeature}
	}
	return l
}

// Detach lets go of the compile, so that the interpreter may serve another.
func (l *Loader) Detach() {
	for _, r := range l.bound {
		r.instance, r.given = nil, nil
	}
	l.compile, l.outer = compile{bound: l.bound[:0]}, ruby.Host{}
}

func loaderOf(in *ruby.Interpreter) *Loader { return ruby.Lasting[Loader](in) }

// known returns a type that Ruby has met, or nil.
func (l *Loader) known(name string) *typeClass { return l.types.Get(l.in, name) }

// Load runs the file of a type. It returns nil if the file declares no type of that name.
// Its error is one of package ruby's.
func (l *Loader) Load(name, file string) (*natives.ResourceType, error) {
	if l.known(name) == nil {
		defer l.enter(true).resume()
		if _, err := l.Require(file); err != nil {
			return nil, err
		}
	}
	if t := l.known(name); t != nil {
		return t.declared, nil
	}
	return nil, nil
}

// enter sets the interpreter up for loading or for judging, and returns the phase to resume.
func (l *Loader) enter(loading bool) phase {
	before := phase{l, l.in.Host, l.busy, l.loading, l.body}
	if !l.busy {
		l.outer = l.in.Host
	}
	l.in.Host = l.outer
	l.in.Host.MissingConstant, l.in.Host.MissingFeature = l.hooks.MissingConstant, l.hooks.MissingFeature
	if l.in.Host.Phase = "loading types"; !loading {
		l.in.Host.Files, l.in.Host.Sealed, l.in.Host.Phase = l.machine, true, "judging"
	}
	l.busy, l.loading, l.body = true, loading, nil
	return before
}

// A phase is what a loader was doing.
type phase struct {
	loader        *Loader
	host          ruby.Host
	busy, loading bool
	body          *attributeClass
}

func (p phase) resume() {
	l := p.loader
	l.in.Host, l.busy, l.loading, l.body = p.host, p.busy, p.loading, p.body
}

// typeNamed returns what Puppet::Type.type does.
func (l *Loader) typeNamed(name string) (*typeClass, error) {
	if known := l.known(name); known != nil {
		return known, nil
	}
	if name = strings.ToLower(name); name == componentType {
		return l.wrapType(component), nil
	}
	if known := l.known(name); known != nil || strings.Contains(name, ":") {
		return known, nil
	}
	defer l.enter(true).resume()
	declared, err := l.host.ResourceType(name)
	if declared == nil || err != nil {
		return nil, err
	}
	return l.wrapType(declared), nil
}

// wrapType returns the class of a type, which it makes if the type is not written with Puppet::Type.newtype.
func (l *Loader) wrapType(declared *natives.ResourceType) *typeClass {
	if known := l.known(declared.Name); known != nil {
		return known
	}
	class, _ := l.in.Reuse(ruby.Work{Name: declared.Name, Of: declared}, func() (ruby.Value, error) {
		return l.newWrapper(declared).class, nil
	})
	return class.(*ruby.Class).Data.(*typeClass)
}

func (l *Loader) newWrapper(declared *natives.ResourceType) *typeClass {
	t := l.newTypeClass(declared.Name)
	t.declared, t.native = declared, true
	return t
}

func (l *Loader) single(class string) *ruby.Object { return ruby.Single(l.in, &l.singles, class) }

func (l *Loader) logf(level catalog.Level, at catalog.Position, format string, args ...any) {
	l.host.AgentLog(level, fmt.Sprintf(format, args...), at)
}

// allocate returns a new T. What may be kept has no part in a block, which would hold on to the rest of the compile.
func allocate[T any](l *Loader, from *slab.Slab[T]) *T {
	if l.in.Recording() {
		return new(T)
	}
	return from.New()
}

// allocateList is allocate for an empty list with room for n.
func allocateList[T any](l *Loader, from *slab.Slab[T], n int) []T {
	if l.in.Recording() {
		return make([]T, 0, n)
	}
	return from.Make(n)
}

func (l *Loader) newArray(items ...ruby.Value) *value.Array {
	array := allocate(l, &l.slabs.arrays)
	array.Items = append(allocateList(l, &l.slabs.values, len(items)), items...)
	return array
}
