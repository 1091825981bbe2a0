package settings

import (
	"fmt"
	"testing"
)

func TestSettingsFollowVersionAndEnvironment(t *testing.T) {
	for compat, want := range map[int]string{7: "[warning false /a:/b 8140]", 8: "[error true /a:/b 8140]"} {
		all := New(compat, Environment{ModulePath: []string{"/a", "/b"}})
		var got []any
		for _, name := range []string{"strict", "strict_variables", "modulepath", "serverport"} {
			v, _ := all.GetString(name)
			got = append(got, v)
		}
		if fmt.Sprint(got) != want || !all.Frozen() {
			t.Errorf("Puppet %d: got %v, want %s", compat, got, want)
		}
	}
}
