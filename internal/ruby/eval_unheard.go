package ruby

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// Code spends much of its time on messages for debugging that nobody gets. They are not made if that cannot show.

func (in *Interpreter) isUnheard(f *frame, n *syntax.Call, receiver Value) bool {
	m := in.findHashed(in.dispatchClass(receiver), n.Name, n.Hash)
	return m.method != nil && m.IsBuiltin() && m.method.builtin.Unheard != nil && in.mayCall(f, n, m) &&
		m.method.builtin.Unheard(in)
}

// isHarmless reports whether an interpolation only shows local variables that hold plain data, and so runs no code.
func (in *Interpreter) isHarmless(f *frame, text *syntax.Interpolation) bool {
	for _, part := range text.Parts {
		switch part := part.(type) {
		case *syntax.String:
		case *syntax.Local:
			if !in.isShallowData(*f.slot(part), 3) {
				return false
			}
		default:
			return false
		}
	}
	return true
}

func (in *Interpreter) isShallowData(v Value, levels int) bool {
	isOdd := func(inner Value) bool { return levels == 0 || !in.isShallowData(inner, levels-1) }
	switch v := v.(type) {
	case nil, value.Bool, value.Int, value.Float, value.Symbol:
		return true
	case *value.String:
		return in.isPlain(v)
	case *value.Array:
		return in.isPlain(v) && !slices.ContainsFunc(v.Items, isOdd)
	case *value.Hash:
		return in.isPlain(v) && !slices.ContainsFunc(v.Entries(), func(e value.Entry) bool { return isOdd(e.Key) || isOdd(e.Value) })
	}
	return false
}
