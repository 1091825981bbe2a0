package scope

import (
	"fmt"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

func sees(s *Scope, names ...string) string {
	var seen []any
	for _, name := range names {
		v, found := s.Lookup(name)
		seen = append(seen, map[bool]any{true: v, false: "-"}[found])
	}
	return fmt.Sprint(seen)
}

func TestVariablesFollowOuterAndNotParent(t *testing.T) {
	top, caller := &Scope{}, &Scope{}
	top.Define("a", value.Int(1))
	caller.Define("b", value.Int(2))
	s := &Scope{Parent: caller, Outer: top}
	s.Define("c", nil)
	if got := sees(s, "a", "b", "c"); got != "[1 - <nil>]" {
		t.Error(got)
	}
}

func TestANameIsDefinedOnce(t *testing.T) {
	s := &Scope{}
	for round, want := range []bool{true, false} {
		for i := range 100 {
			if s.Define(fmt.Sprint("v", i), value.Int(100*round+i)) != want {
				t.Fatalf("round %d, variable %d", round, i)
			}
		}
	}
	if got := sees(s, "v0", "v99", "v100"); got != "[0 99 -]" {
		t.Error(got)
	}
}

func TestBlocks(t *testing.T) {
	s := &Scope{}
	s.Define("a", value.Int(1))
	outer := s.OpenBlock(false)
	s.Define("a", value.Int(2))
	s.Define("b", Pending{})
	s.Settle("b", nil, value.Int(3))
	s.Settle("b", nil, value.Int(4))
	got := sees(s, "a", "b")
	inner := s.OpenBlock(true)
	got += sees(s, "a", "b")
	s.CloseBlock(inner)
	got += sees(s, "a", "b")
	s.CloseBlock(outer)
	if got += sees(s, "a", "b"); got != "[2 3][1 -][2 3][1 -]" {
		t.Error(got)
	}
}

func TestTheNearestDefaultWins(t *testing.T) {
	top := &Scope{}
	s := &Scope{Parent: &Scope{Parent: top}}
	top.SetDefault("File", catalog.Parameter{Name: "mode", Value: value.Int(1)})
	top.SetDefault("File", catalog.Parameter{Name: "owner", Value: value.Int(2)})
	s.SetDefault("File", catalog.Parameter{Name: "mode", Value: value.Int(3)})
	if first := s.SetDefault("File", catalog.Parameter{Name: "mode"}); first == nil || first.Value != value.Int(3) {
		t.Errorf("a second default gave %v", first)
	}
	got := fmt.Sprint(s.Defaults("File").Value("mode"), s.Defaults("File").Value("owner"), top.Defaults("File").Value("mode"))
	if got != "3 2 1" || s.Defaults("Exec") != nil {
		t.Error(got)
	}
}
