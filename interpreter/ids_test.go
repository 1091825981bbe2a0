package interpreter

import (
	"strconv"
	"testing"

	"github.com/purser-iac/purser/catalog"
)

func TestEveryIDIsFoundAndNoOther(t *testing.T) {
	const count = 200_000 // enough for some to have the same hash
	s := New(t.Context(), Options{})
	for i := range count {
		if number, err := s.Register(&catalog.Resource{ID: strconv.Itoa(i)}); number != i || err != nil {
			t.Fatalf("resource %d is registered as %d: %v", i, number, err)
		}
	}
	for i := range 2 * count {
		if number, found := s.Find(strconv.Itoa(i)); found != (i < count) || found && number != i {
			t.Fatalf("resource %d is found as %d, %v", i, number, found)
		}
	}
}
