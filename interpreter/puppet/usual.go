package puppet

import (
	"strings"
	"sync/atomic"

	"github.com/purser-iac/purser/catalog/value"
)

// A usualValue is the first short text, boolean or integer that was found to be of a parameter's type. Most instances
// on most nodes are given just that, and need not be checked again. Compiles share it.
type usualValue struct {
	claimed, set atomic.Bool
	text         string
	other        value.Value // nil for a text
}

func (u *usualValue) is(v value.Value) bool {
	if !u.set.Load() {
		return false
	}
	if text, ok := v.(*value.String); ok {
		return u.other == nil && text.String() == u.text && !text.Binary()
	}
	return v != nil && v == u.other
}

// offer is told of each value that has passed the check.
func (u *usualValue) offer(v value.Value) {
	const longest = 200
	if u.claimed.Load() {
		return
	}
	switch given := v.(type) {
	case *value.String:
		if len(given.String()) <= longest && !given.Binary() && !u.claimed.Swap(true) {
			u.text = strings.Clone(given.String()) // which may be part of a node's facts
			u.set.Store(true)
		}
	case value.Bool, value.Int:
		if !u.claimed.Swap(true) {
			u.other = v
			u.set.Store(true)
		}
	}
}
