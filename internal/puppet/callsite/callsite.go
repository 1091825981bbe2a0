// Package callsite declares what Puppet's built-in functions ask of a compile beyond the public Context.
// A function that a Go program adds gets the same by calling those functions, so none of this is promised.
package callsite

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hiera"
)

// A Site is the scope and place of one call. It is good only during that call.
type Site interface {
	// Memory returns a hash that the named function keeps for the length of the compile.
	Memory(function string) *value.Hash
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

	// FindTemplate resolves an absolute path, or "module/path" under the module's templates, if it exists.
	FindTemplate(name string) (string, bool)
	// RenderEPP gives a string, or a Sensitive one. The arguments may be nil.
	RenderEPP(template Template, arguments *value.Hash) (value.Value, error)
	RenderERB(template Template) (*value.String, error)

	// Lookup finds one key. A key whose value is undef is found.
	Lookup(request hiera.Request) (v value.Value, found bool, err error)
}

// Of returns the Site behind a function's Context. Only the front end implements either.
func Of(context interface{ Position() catalog.Position }) Site { return context.(Site) }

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
