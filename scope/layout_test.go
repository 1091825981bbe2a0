package scope

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/purser-iac/purser/catalog/value"
)

// The hints pass from one layout to another here, as those of a template do.
func TestLayoutChangesNoAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var hints [30]Hint
	values := []value.Value{nil, Pending{}, value.Int(1), value.Bool(false)}
	for range 200 {
		names := make([]string, random.IntN(25))
		for i := range names {
			names[i] = fmt.Sprint("v", random.IntN(len(hints)))
		}
		var plain, arranged Scope
		arranged.Arrange(NewLayout(names))
		for range 60 {
			n, v := random.IntN(len(hints)), values[random.IntN(len(values))]
			name, hint := fmt.Sprint("v", n), &hints[n]
			if random.IntN(3) == 0 {
				plain.Settle(name, nil, v)
				arranged.Settle(name, hint, v)
			} else if random.IntN(2) == 0 && plain.Define(name, v) != arranged.DefineHinted(name, hint, v) {
				t.Fatalf("only one of them could define %s, with slots for %v", name, names)
			}
			want, wantFound := plain.Lookup(name)
			if got, found := arranged.LookupHinted(name, hint); got != want || found != wantFound {
				t.Fatalf("%s is %v (%v), want %v (%v), with slots for %v", name, got, found, want, wantFound, names)
			}
		}
		if got, want := arranged.Variables(), plain.Variables(); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v, with slots for %v", got, want, names)
		}
	}
}
