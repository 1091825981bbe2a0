package nameset

import "testing"

func TestFilter(t *testing.T) {
	var filter Filter
	for _, name := range []string{"ensure", "", "é", "mode"} {
		if filter.MayHave(name) {
			t.Errorf("%q is there before it was added", name)
		}
		if filter.Add(name); !filter.MayHave(name) {
			t.Errorf("%q is missing", name)
		}
	}
}
