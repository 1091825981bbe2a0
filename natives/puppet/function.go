// Package puppet holds what is built into Puppet: its core functions and resource types, a file for each family.
package puppet

import (
	"errors"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/flow"
)

// A Function is a Puppet function written in Go. The first signature that accepts a call runs it,
// and errors about the number and types of arguments come from the signatures.
type Function struct {
	Name       string
	Signatures []Signature
	// Legacy marks a function of Puppet's 3.x API: undef arrives as "", regular expressions and the like as
	// strings, and Ruby can call it as scope.function_NAME.
	Legacy bool
}

// A Signature is one way to call a function.
type Signature struct {
	Params []Param
	Block  Block
	// Compat limits the signature to one major version of Puppet. Zero is all.
	Compat int
	// Run gets arguments that fit Params, and nil for a block that was not given. It must not keep args.
	// An error without a position is placed at the call.
	Run func(c Context, args []value.Value, block Lambda) (value.Value, error)
}

// A Param is a parameter of a function.
type Param struct {
	Name string
	// Type is written in the Puppet language, as "Array[String[1]]".
	Type     string
	Optional bool
	// Repeated takes all remaining arguments: at least one, unless the parameter is Optional too.
	Repeated bool
}

// Block says what lambda a signature takes. The zero Block takes none.
type Block struct {
	// Type is a Callable in the Puppet language, as "Callable[2, 2]".
	Type     string
	Optional bool
}

// A Lambda is the block given to a function.
type Lambda interface {
	value.Value
	// Call runs the block. It does not keep args. Pass an error on as it is: it may be a break or a return on its way.
	Call(args ...value.Value) (value.Value, error)
	// Arity returns how many arguments the block needs and how many it takes; most is -1 if there is no limit.
	Arity() (least, most int)
}

func required(name, typ string) Param { return Param{Name: name, Type: typ} }
func optional(name, typ string) Param { return Param{Name: name, Type: typ, Optional: true} }
func repeated(name, typ string) Param {
	return Param{Name: name, Type: typ, Optional: true, Repeated: true}
}
func oneOrMore(name, typ string) Param { return Param{Name: name, Type: typ, Repeated: true} }

// IsBreak reports whether a block asked to end the iteration that called it.
func IsBreak(err error) bool {
	jump, ok := errors.AsType[*flow.Jump](err)
	return ok && jump.Kind == flow.Break
}
