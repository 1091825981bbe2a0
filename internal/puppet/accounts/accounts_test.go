package accounts

import (
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/natives"
)

func resource(kind, title, attribute, text string) *catalog.Resource {
	made := &catalog.Resource{Parameters: catalog.Parameters{{Name: attribute, Value: value.NewString(text)}}}
	made.Type, made.Title = kind, title
	return made
}

func TestUnknown(t *testing.T) {
	for _, c := range []struct {
		family, attribute, name string
		unknown                 bool
	}{
		{"Debian", "owner", "root", false}, {"Debian", "owner", "1000", false}, {"Debian", "owner", "nginx", true},
		{"Debian", "owner", "www-data", false}, {"RedHat", "owner", "www-data", true},
		{"Debian", "owner", "ann", false}, {"Debian", "group", "ann", false},
		{"Debian", "owner", "bob", false}, {"Debian", "group", "bob", true}, {"Debian", "owner", "gone", true},
		{"Debian", "owner", "svc-web", false}, {"Debian", "group", "svc-web", true}, {"Debian", "content", "nginx", false},
		{"windows", "owner", "root", true}, {"windows", "group", "BOB", false}, {"windows", "owner", `CORP\eve`, false},
	} {
		register := Register{Family: c.family, Known: [2][]string{User: {"svc-*"}}}
		register.Declare(resource("User", "someone", "name", "ann"))
		register.Declare(resource("User", "bob", "gid", "users"))
		register.Declare(resource("User", "gone", "ensure", "absent"))
		file, fileType := resource("File", "/f", c.attribute, c.name), &natives.ResourceType{Name: "file"}
		if got := register.Unknown(file, fileType); (len(got) == 1) != c.unknown {
			t.Errorf("%+v: got %+v", c, got)
		}
		if again := register.Unknown(file, fileType); len(again) > 0 {
			t.Errorf("%+v: reported twice", c)
		}
	}
}
