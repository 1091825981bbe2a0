package subtext

import (
	"slices"
	"testing"
)

func TestParts(t *testing.T) {
	for text, want := range map[string][]Part{
		"":                nil,
		"a${B.C}${ D }":   {{"a", ""}, {"${B.C}", "B.C"}, {"${ D }", "D"}},
		"$${A}$":          {{"$", ""}, {"${A}", "A"}, {"$", ""}},
		"${!A}${}${B}${c": {{"${!A}${}", ""}, {"${B}", "B"}, {"${c", ""}},
	} {
		if got := slices.Collect(Parts(text)); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestEscapedTextStandsForItself(t *testing.T) {
	for _, text := range []string{"${A}", "${!A}", "$${", "${${A}}"} {
		if parts := slices.Collect(Parts(Escape(text))); len(parts) != 1 || parts[0].Literal() != text {
			t.Errorf("%q: got %q", text, parts)
		}
	}
}
