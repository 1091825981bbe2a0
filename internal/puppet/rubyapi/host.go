package rubyapi

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/natives/puppet"
)

// Host is a compile, as Ruby code may see it.
type Host interface {
	Top() Scope
	// Log is for what Ruby code logs as Puppet, rather than through a scope.
	Log(level catalog.Level, text string)
	// Logs reports whether the log takes a level, which is the same for every node.
	Logs(level catalog.Level) bool
	NodeName() string
	Facts() *value.Hash
	// ModuleNames lists the modules in the order in which they are searched.
	ModuleNames() []string
	ModulePath() []string
	// Definition returns nil if there is none. It reads a module's manifests only if told to load.
	Definition(kind DefinitionKind, name string, load bool) (*Definition, error)
	// ClassScope returns the scope of a class that has been evaluated, or nil.
	ClassScope(name string) Scope
	KnowsFunction(name string) (bool, error)
	// IsMocked reports whether calls of a function must go to the compiler, whatever file defines it.
	IsMocked(function string) bool
	// UnsetVariable is told of a variable that Puppet 7 lets Ruby read as nil.
	UnsetVariable(message string)
	// LegacyFile returns the file of the first module that has a 3.x function, or "".
	LegacyFile(function string) string
	// Stack returns the places of the running calls in Puppet code, innermost first.
	Stack() []catalog.Position
	// ParseType reads a type in a signature. The keys of local are the lower-case names of a function's own aliases.
	ParseType(text string, local map[string]types.Type) (types.Type, error)
	// LegacyArguments returns a copy of arguments in the form that 3.x functions take.
	LegacyArguments(args []value.Value) ([]value.Value, error)

	// Reference spells a type and a title as the catalog does.
	Reference(resourceType, title string) *types.Reference
	// Resources returns those of the catalog so far, virtual ones too.
	Resources() []Resource
	// FindResource returns nil if there is none. The type is capitalized.
	FindResource(resourceType, title string) Resource
	Classes() []string
	Tags() []string
}

// Scope is a Puppet scope. Two that are the same scope must be ==.
type Scope interface {
	// Context is the compile as seen from this scope and from the innermost running call.
	Context() puppet.Context
	// Variables returns all that are visible without qualification and not undef, outermost first.
	Variables() *value.Hash
	// Variable returns one of them, or nil.
	Variable(name string) value.Value
	// Binds reports whether the scope itself has a variable.
	Binds(name string) bool
	SetVariable(name string, v value.Value) error
	// Parent returns the scope that declared this one, or nil.
	Parent() Scope
	// Global returns the node's scope if this one sees it, and else the top scope.
	Global() Scope
	// Resource returns the class, node or instance of a defined type that the scope belongs to.
	Resource() Resource
	// Defaults returns the resource defaults in force for a capitalized type.
	Defaults(resourceType string) *value.Hash
	SetDefault(resourceType, name string, v value.Value) error
}

// Resource is a resource in the catalog. Two that are the same resource must be ==.
type Resource interface {
	Reference() *types.Reference
	Position() catalog.Position
	// Parameter gives references as *types.Reference.
	Parameter(name string) value.Value
	ParameterNames() []string
	SetParameter(name string, v value.Value) error
	Tags() []string
	AddTag(tag string) error
	Virtual() bool
	Exported() bool
	// Native is false for a class, a node and an instance of a defined type.
	Native() bool
	Evaluated() bool
	// Scope returns the scope that declared it.
	Scope() Scope
}
