package intern

import (
	"strconv"
	"strings"
	"testing"
	"unsafe"
)

func TestNamesStayWhatTheyWere(t *testing.T) {
	Enable()
	kept := make([]string, mostNames+10)
	spell := func(i int) string { return strings.Repeat("x", i%(longestName+2)) + strconv.Itoa(i) }
	for i := range kept {
		kept[i] = Name(spell(i))
	}
	for i, name := range kept {
		if name != spell(i) {
			t.Fatalf("got %q, want %q", name, spell(i))
		}
	}
	if first, second := Name(spell(1)), Name(spell(1)); unsafe.StringData(first) != unsafe.StringData(second) {
		t.Error("a name is kept twice")
	}
}
