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
	// Variable looks up a plain or qualified name. A variable that was set to undef is found.
	Variable(name string) (value.Value, bool)
	// Call calls any function from the same scope: "include", "lookup", "epp" or "create_resources", for example.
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
	ReadFile(path string) (string, error)
}
