package heat

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/heat"
)

// What each function gives is tested by the fixtures, against Heat's answers.

func TestEachVersionAddsItsNames(t *testing.T) {
	want := map[builtin.Version]string{
		builtin.Icehouse: "Fn::Base64 Fn::GetAZs Fn::Join Fn::MemberListToMap Fn::Replace Fn::ResourceFacade " +
			"Fn::Select Fn::Split Ref get_attr get_file get_param get_resource list_join resource_facade str_replace",
		builtin.Kilo: "digest repeat", builtin.Liberty: "str_split", builtin.Mitaka: "map_merge",
		builtin.Newton: "if map_replace yaql",
		builtin.Ocata:  "filter str_replace_strict",
		builtin.Pike:   "contains list_concat list_concat_unique make_url str_replace_vstrict",
	}
	var earlier definitions
	for _, spelling := range spellings {
		outside, _ := definitionsIn(builtin.Functions(), spelling.version)
		added := slices.DeleteFunc(slices.Sorted(maps.Keys(outside)), func(name string) bool { return earlier[name] != nil })
		if got := strings.Join(added, " "); got != want[spelling.version] {
			t.Errorf("%s adds %s", spelling.version, got)
		}
		earlier = outside
	}
}

func TestWhatAConditionMayCall(t *testing.T) {
	for version, want := range map[builtin.Version]string{builtin.Ocata: "and equals get_param not or",
		builtin.Pike: "and contains equals get_param not or yaql"} {
		_, inside := definitionsIn(builtin.Functions(), version)
		allowed := slices.DeleteFunc(slices.Sorted(maps.Keys(inside)), func(name string) bool {
			_, invalid := inside[name].(function.Invalid[builtin.Context])
			return invalid || name == "Ref" || strings.HasPrefix(name, "Fn::")
		})
		if got := strings.Join(allowed, " "); got != want {
			t.Errorf("%s allows %s", version, got)
		}
	}
}
