// Package standard puts together the core classes and the libraries of purser's Ruby.
package standard

import (
	"slices"
	"sync"

	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/core/kernel"
)

// Libraries returns all of them in a new slice, to which a caller may add its own for [ruby.NewRuntime].
func Libraries() []ruby.Library {
	return slices.Concat(kernel.Libraries(), textLibraries(), collectionLibraries(), dataLibraries())
}

// Runtime returns the runtime that has just these libraries.
var Runtime = sync.OnceValue(func() *ruby.Runtime { return ruby.NewRuntime(Libraries()...) })
