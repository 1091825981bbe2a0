package lineage

import (
	"slices"
	"testing"
)

func TestOnlyAContextThatAsksHasARequest(t *testing.T) {
	ctx, request := Ask(t.Context())
	if Asked(ctx) != request || Asked(t.Context()) != nil {
		t.Errorf("got %v and %v", Asked(ctx), Asked(t.Context()))
	}
}

func TestDistinctGoesByIdentity(t *testing.T) {
	first, alike := &Reason{Text: "a"}, &Reason{Text: "a"}
	if got := Distinct([]*Reason{nil, first, alike, first, nil}); !slices.Equal(got, []*Reason{first, alike}) {
		t.Errorf("got %v", got)
	}
}
