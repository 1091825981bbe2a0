package heat

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/heat"
)

// What each function gives is tested by the fixtures, against Heat's answers.

func TestEachVersionAddsItsNames(t *testing.T) {
	want := map[hot.Version]string{
		hot.Icehouse: "Fn::Base64 Fn::GetAZs Fn::Join Fn::MemberListToMap Fn::Replace Fn::ResourceFacade " +
			"Fn::Select Fn::Split Ref get_attr get_file get_param get_resource list_join resource_facade str_replace",
		hot.Kilo: "digest repeat", hot.Liberty: "str_split", hot.Mitaka: "map_merge",
		hot.Newton: "if map_replace yaql",
		hot.Ocata:  "filter str_replace_strict",
		hot.Pike:   "contains list_concat list_concat_unique make_url str_replace_vstrict",
	}
	var earlier definitions
	for _, name := range hot.VersionNames() {
		version, _ := hot.ParseVersion(name)
		if string(version) != name {
			continue
		}
		outside, _ := definitionsIn(builtin.Functions(), version)
		added := slices.DeleteFunc(slices.Sorted(maps.Keys(outside)), func(name string) bool { return earlier[name] != nil })
		if got := strings.Join(added, " "); got != want[version] {
			t.Errorf("%s adds %s", version, got)
		}
		earlier = outside
	}
}

func TestWhatAConditionMayCall(t *testing.T) {
	for version, want := range map[hot.Version]string{hot.Ocata: "and equals get_param not or",
		hot.Pike: "and contains equals get_param not or yaql"} {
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
