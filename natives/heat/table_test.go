package heat

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/purser-iac/purser/interpreter/function"
)

// What each function gives is tested by the fixtures, against Heat's answers.

func TestEachVersionAddsItsNames(t *testing.T) {
	want := map[Version]string{
		Icehouse: "Fn::Base64 Fn::GetAZs Fn::Join Fn::MemberListToMap Fn::Replace Fn::ResourceFacade Fn::Select Fn::Split Ref " +
			"get_attr get_file get_param get_resource list_join resource_facade str_replace",
		Kilo: "digest repeat", Liberty: "str_split", Mitaka: "map_merge", Newton: "if map_replace yaql",
		Ocata: "filter str_replace_strict",
		Pike:  "contains list_concat list_concat_unique make_url str_replace_vstrict",
	}
	var earlier map[string]definition
	for _, spelling := range spellings {
		outside, _ := Definitions(Functions(), spelling.version)
		added := slices.DeleteFunc(slices.Sorted(maps.Keys(outside)), func(name string) bool { return earlier[name] != nil })
		if got := strings.Join(added, " "); got != want[spelling.version] {
			t.Errorf("%s adds %s", spelling.version, got)
		}
		earlier = outside
	}
}

func TestWhatAConditionMayCall(t *testing.T) {
	for version, want := range map[Version]string{Ocata: "and equals get_param not or",
		Pike: "and contains equals get_param not or yaql"} {
		_, inside := Definitions(Functions(), version)
		allowed := slices.DeleteFunc(slices.Sorted(maps.Keys(inside)), func(name string) bool {
			_, invalid := inside[name].(function.Invalid[Context])
			return invalid || name == "Ref" || strings.HasPrefix(name, "Fn::")
		})
		if got := strings.Join(allowed, " "); got != want {
			t.Errorf("%s allows %s", version, got)
		}
	}
}
