package function

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// A Definition makes the [Function] of each call of one name. C is what the language's functions need of a compile.
// It is a *[Builtin], a [Macro] or an [Invalid].
type Definition[C Context] interface {
	// define gets the call as it is written, and returns the snippet that stands for it.
	define(p *Parser[C], call Entry) (*Snippet, error)
}

// Context is what every language's functions have of a compile.
type Context interface {
	// AddSecret hides the texts in v from all output for people.
	AddSecret(v value.Value)
	// Spend is given the result of each call, and fails if the compile has made too much.
	Spend(v value.Value) error
}

// A Parser turns the maps that name a function into calls.
type Parser[C Context] struct {
	Context C
	// Find returns what a map with this one key calls, or nil if it is data.
	Find func(call Entry) Definition[C]
}

// Parse returns a snippet with its calls parsed. Parts without a call are shared with the original, which may be nil.
func (p *Parser[C]) Parse(s *Snippet) (*Snippet, error) {
	if s == nil || s.Kind == Scalar || s.Kind == Call {
		return s, nil
	}
	if len(s.Entries) == 1 {
		if definition := p.Find(s.Entries[0]); definition != nil {
			call, err := definition.define(p, s.Entries[0])
			if err != nil {
				return nil, catalog.Locate(err, s.Entries[0].Position)
			}
			return call, nil
		}
	}
	return s.Rewrite(func(_ string, part *Snippet) (*Snippet, error) { return p.Parse(part) })
}

// Define parses a call as a definition would, for a [Macro] that chooses among several.
func (p *Parser[C]) Define(definition Definition[C], call Entry) (*Snippet, error) {
	return definition.define(p, call)
}

// NewCall returns the snippet of a call, for a [Macro] that makes a [Function] of its own.
func NewCall(call Entry, function Function) *Snippet {
	return &Snippet{Kind: Call, Position: call.Position, Entries: []Entry{call}, Function: function}
}

// A Macro controls how its own argument is parsed. It returns the parsed snippet that takes the call's place:
// one of its branches, say, so that the others are neither checked nor dependencies.
type Macro[C Context] func(p *Parser[C], call Entry) (*Snippet, error)

func (m Macro[C]) define(p *Parser[C], call Entry) (*Snippet, error) { return m(p, call) }

// Invalid stands for a function where it is not allowed. Its text says where that is, such as "in a condition".
type Invalid[C Context] string

func (where Invalid[C]) define(_ *Parser[C], call Entry) (*Snippet, error) {
	return nil, catalog.Errorf(call.Position, "The function %s is not allowed %s", call.Key, string(where)).
		WithCode("invalid-function")
}
