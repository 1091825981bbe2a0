// Package rubytype turns the resource types that modules write in Ruby into [natives.ResourceType]s.
//
// It gives Ruby the classes that a type file builds on: Puppet::Type, Puppet::Parameter, Puppet::Property and the
// Resource API. The file runs as it is, and so do its blocks for defaults, munging, validation and automatic edges.
// Providers are never loaded. A block that asks a provider or the machine, or that reaches Ruby which is not built,
// is not judged: what it would have computed is unknown, and whatever reads that is not judged either.
//
// A type belongs to the one compile whose interpreter loaded it.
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

// A Loader holds the Ruby types of one compile.
type Loader struct {
	// Require runs the file of a type. It starts as the interpreter's own.
	Require func(file string) (bool, error)

	in   *ruby.Interpreter
	host Host
	// outer is the interpreter's host as it is while no type loads or judges.
	outer ruby.Host
	// hooks is what a loader changes in it.
	hooks   ruby.Host
	busy    bool
	loading bool

	types    map[string]*typeClass
	standIns map[string]*ruby.Class
	// body is the attribute whose block is running as a class body, or nil.
	body *attributeClass

	// machine is the file system that blocks see while they judge: empty, and a record of what they sought in it.
	machine  *source.Reader
	peers    *peerCatalog
	provider *ruby.Object

	slabs struct {
		attributes     slab.Slab[attributeClass]
		bodies         slab.Slab[pendingBody]
		resources      slab.Slab[resource]
		objects        slab.Slab[ruby.Object]
		parameters     slab.Slab[parameter]
		parameterLists slab.Slab[*parameter]
		arrays         slab.Slab[value.Array]
		values         slab.Slab[ruby.Value]
	}
}

// Attach returns the loader of an interpreter that has [Library], and makes it on the first call.
// That must come before any Ruby code runs.
func Attach(in *ruby.Interpreter, host Host) *Loader {
	l := loaderOf(in)
	if l.in == nil {
		*l = Loader{in: in, host: host, types: map[string]*typeClass{}, standIns: map[string]*ruby.Class{}}
		l.Require = in.Require
		l.hooks = ruby.Host{MissingConstant: l.missingConstant, MissingFeature: l.missingFeature}
	}
	return l
}

func loaderOf(in *ruby.Interpreter) *Loader { return ruby.State[Loader](in) }

// Load runs the file of a type. It returns nil if the file declares no type of that name.
// Its error is one of package ruby's.
func (l *Loader) Load(name, file string) (*natives.ResourceType, error) {
	if l.types[name] == nil {
		defer l.enter(true).resume()
		if _, err := l.Require(file); err != nil {
			return nil, err
		}
	}
	if t := l.types[name]; t != nil {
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
	if !loading {
		l.in.Host.Files, l.in.Host.Sealed = l.machine, true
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
	if known := l.types[name]; known != nil {
		return known, nil
	}
	if name = strings.ToLower(name); name == componentType {
		return l.component(), nil
	}
	if l.types[name] != nil || strings.Contains(name, ":") {
		return l.types[name], nil
	}
	defer l.enter(true).resume()
	declared, err := l.host.ResourceType(name)
	if declared == nil || err != nil {
		return nil, err
	}
	return l.wrapType(declared), nil
}

func (l *Loader) component() *typeClass {
	if known := l.types[componentType]; known != nil {
		return known
	}
	return l.wrapType(&natives.ResourceType{Name: componentType})
}

// wrapType returns the class of a type, which it makes if the type is not written with Puppet::Type.newtype.
func (l *Loader) wrapType(declared *natives.ResourceType) *typeClass {
	if known := l.types[declared.Name]; known != nil {
		return known
	}
	t := l.newTypeClass(declared.Name)
	t.declared, t.native = declared, true
	return t
}

func (l *Loader) logf(level catalog.Level, at catalog.Position, format string, args ...any) {
	l.host.AgentLog(level, fmt.Sprintf(format, args...), at)
}

func (l *Loader) newArray(items ...ruby.Value) *value.Array {
	array := l.slabs.arrays.New()
	array.Items = append(l.slabs.values.Make(len(items)), items...)
	return array
}
