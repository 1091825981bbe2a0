package value_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog/value"
)

func doubled(times int) value.Value {
	var v value.Value = value.Int(1)
	for range times {
		v = value.NewArray(v, v)
	}
	return v
}

func TestBound(t *testing.T) {
	holdsItself := value.NewArray()
	holdsItself.Append(holdsItself, holdsItself, value.NewString(strings.Repeat("a", 1<<27)))
	megabyte := []value.Value{value.NewString(strings.Repeat("a", 1<<20))}
	for name, c := range map[string]struct {
		walk     func()
		tooLarge bool
	}{
		"just within":  {func() { value.Bound(doubled(23)) }, false},
		"just beyond":  {func() { value.Bound(doubled(24)) }, true},
		"holds itself": {func() { value.Bound(holdsItself) }, false},
		"much text":    {func() { value.Bound(value.NewArray(slices.Repeat(megabyte, 257)...)) }, true},
		"secret":       {func() { value.Bound(&value.Sensitive{Value: doubled(60)}) }, true},
		"Same":         {func() { value.Same(doubled(60), doubled(60)) }, true},
		"HashCode":     {func() { value.HashCode(doubled(60)) }, true},
		"Flatten":      {func() { value.Flatten(doubled(60)) }, true},
		"Copy":         {func() { value.Copy(doubled(60)) }, true},
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if cause := recover(); (cause == any(value.ErrTooLarge)) != c.tooLarge || !c.tooLarge && cause != nil {
					t.Errorf("panicked with %v", cause)
				}
			}()
			c.walk()
		})
	}
}
