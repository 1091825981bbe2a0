package valuesize

import (
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog/value"
)

func TestBudget(t *testing.T) {
	var doubled, deep value.Value
	for range 60 {
		doubled = value.NewArray(doubled, doubled)
	}
	for range value.MaxDepth + 1 {
		deep = &value.Unknown{Argument: deep}
	}
	var budget Budget
	if budget.Spend(doubled) == nil || budget.Spend(deep) == nil {
		t.Error("a huge value passes")
	}
	large, spent := value.NewString(strings.Repeat("x", Max/2)), 0
	for budget = (Budget{}); budget.Spend(large) == nil; spent++ {
	}
	if want := 2*maxTotal/Max - 1; spent != want {
		t.Errorf("%d large values pass, want %d", spent, want)
	}
}
