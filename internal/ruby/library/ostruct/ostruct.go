// Package ostruct has Ruby's OpenStruct, written in Ruby.
package ostruct

import (
	_ "embed"

	"github.com/purser-iac/purser/internal/ruby"
)

//go:embed ostruct.rb
var source string

// Library declares the class.
func Library() ruby.Library {
	return ruby.Library{Features: []string{"ostruct"}, Source: source, Constants: []string{"OpenStruct"}}
}
