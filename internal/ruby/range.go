package ruby

import (
	"strconv"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A Range is an instance of Range. It is never changed. An end that is left out is nil.
type Range struct {
	Begin, End Value
	Exclusive  bool
}

// NewRange returns a range, or raises ArgumentError if its ends cannot be compared.
func (in *Interpreter) NewRange(begin, end Value, exclusive bool) (*Range, error) {
	if begin != nil && end != nil {
		if _, ok, err := in.TryCompare(begin, end); err != nil {
			return nil, err
		} else if !ok {
			return nil, in.Raise("ArgumentError", "bad value for range")
		}
	}
	return &Range{begin, end, exclusive}, nil
}

// TypeName implements [value.Value].
func (*Range) TypeName() string { return "Range" }

// Same implements [value.Keyed].
func (r *Range) Same(other Value) bool {
	o, ok := other.(*Range)
	return ok && r.Exclusive == o.Exclusive && value.Same(r.Begin, o.Begin) && value.Same(r.End, o.End)
}

// HashText implements [value.Keyed].
func (r *Range) HashText() string {
	return strconv.FormatUint(31*value.HashCode(r.Begin)+value.HashCode(r.End), 36)
}

func (r *Range) dots() string {
	if r.Exclusive {
		return "..."
	}
	return ".."
}

// String returns what to_s does, for code that has no interpreter.
func (r *Range) String() string { return rubytext.ToS(r.Begin) + r.dots() + rubytext.ToS(r.End) }

// Inspect returns what inspect does, for code that has no interpreter.
func (r *Range) Inspect() string {
	text := r.dots()
	if r.Begin != nil || r.End == nil {
		text = rubytext.Inspect(r.Begin) + text
	}
	if r.End != nil || r.Begin == nil {
		text += rubytext.Inspect(r.End)
	}
	return text
}
