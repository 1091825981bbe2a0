package puppet

import (
	"time"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// Context is the compile as a function sees it, from the scope and place of its call. It is good only during
// that call. Only the front end implements it, and later releases may add methods.
type Context interface {
	// Compat is the major version of Puppet whose answers are wanted: 7 or 8.
	Compat() int
	// Position is the place of the call.
	Position() catalog.Position
	// Log logs what the code being compiled says, as it is.
	Log(level catalog.Level, text string)
	// Warn logs a warning of the function's own, once for each place.
	Warn(text string)
	// Memory returns a hash that the named function keeps for the length of the compile.
	Memory(function string) *value.Hash
	// Variable looks up a plain or qualified name. A variable that was set to undef is found.
	Variable(name string) (value.Value, bool)
	// Call calls any function from the same scope.
	Call(name string, args []value.Value, block Lambda) (value.Value, error)
	// ParseType evaluates a data type written in the Puppet language.
	ParseType(text string) (value.Value, error)
	// AddSecret hides the texts in v from all output for people.
	AddSecret(v value.Value)
	// Interrupted returns an error once the compile has been cancelled. A long loop asks now and then.
	Interrupted() error
	Now() time.Time

	// ModuleFolder returns the path of a module.
	ModuleFolder(name string) (string, bool)
	// FindFile resolves an absolute path, or "module/path" under the module's files, if it exists.
	FindFile(name string) (string, bool)
	// FindTemplate is FindFile for the module's templates.
	FindTemplate(name string) (string, bool)
	ReadFile(path string) (string, error)
	// RunProgram runs a program and returns what it prints.
	RunProgram(path string, args []string) (string, error)

	// IncludeClasses evaluates the named classes, unless they have been.
	IncludeClasses(names []string, how Inclusion) error
	// Declare declares a resource. Its type may start with @ or @@.
	Declare(resourceType string, title value.Value, parameters *value.Hash) error
	// Realize asks for virtual resources, each given as a reference or as its text.
	Realize(references []value.Value) error
	// Declared reports whether the catalog has the resource by now.
	Declared(resourceType, title string) bool
	// KnowsClass reports whether there is a class of that name to include.
	KnowsClass(name string) (bool, error)
	// KnowsResourceType reports whether there is a native or defined type of that name.
	KnowsResourceType(name string) (bool, error)
	// Tag adds a tag to the resource of the calling scope.
	Tag(tag string) error
	// Tagged reports whether that resource or the catalog has the tag.
	Tagged(tag string) bool

	// RenderEPP gives a string, or a Sensitive one. The arguments may be nil.
	RenderEPP(template Template, arguments *value.Hash) (value.Value, error)
	RenderERB(template Template) (*value.String, error)

	// Lookup finds one key. A key whose value is undef is found.
	Lookup(request LookupRequest) (v value.Value, found bool, err error)
}

// Inclusion is how a class relates to the code that includes it.
type Inclusion uint8

// The kinds of inclusion.
const (
	Include Inclusion = iota
	Contain
	Require
)

// A Template is a file or, if Path is empty, a text.
type Template struct {
	// Name is what the code called the file, for messages.
	Name string
	Path string
	Text string
}
