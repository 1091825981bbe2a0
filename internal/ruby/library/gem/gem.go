// Package gem has Gem::Version and Gem::Requirement from RubyGems, written in Ruby. No gem can be found or loaded.
package gem

import (
	_ "embed"

	"github.com/purser-iac/purser/internal/ruby"
)

//go:embed gem.rb
var source string

// Library declares the classes.
func Library() ruby.Library {
	return ruby.Library{
		Features: []string{"rubygems", "rubygems/version", "rubygems/requirement"},
		Classes: []ruby.Definition{
			{Name: "Gem", Module: true, ClassMethods: gemFunctions},
			{Name: "Gem::LoadError", Super: "LoadError"},
		},
		Source:    source,
		Constants: []string{"Gem::Version", "Gem::Requirement"},
		Triggers:  []string{"win_platform?", "ruby_version"},
	}
}

// gemFunctions keeps the rest of RubyGems from looking like a NameError, which code could rescue.
func gemFunctions() []ruby.Method {
	return []ruby.Method{{Name: "const_missing", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
		name, err := c.ToName(c.Args[0])
		if err != nil {
			return nil, err
		}
		return nil, c.Unsupported("Gem::" + name)
	}}}
}
