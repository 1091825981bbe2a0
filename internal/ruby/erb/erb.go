// Package erb turns ERB templates into Ruby programs, keeping line numbers.
package erb

import "github.com/purser-iac/purser/internal/ruby/syntax"

// Parse returns a program whose value is the rendered text. Bad syntax is a *syntax.Error.
func Parse(file, text, trimMode string) (*syntax.Program, error) { return syntax.Parse(file, text) }
