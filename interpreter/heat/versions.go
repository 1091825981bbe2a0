package heat

import (
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/function"
	"github.com/purser-iac/purser/natives"
	builtin "github.com/purser-iac/purser/natives/heat"
)

// spellings holds each version with the name that a template may give instead.
var spellings = [...]struct {
	version builtin.Version
	alias   string
}{
	{builtin.Icehouse, ""}, {builtin.Juno, ""}, {builtin.Kilo, ""}, {builtin.Liberty, ""}, {builtin.Mitaka, ""},
	{builtin.Newton, "newton"}, {builtin.Ocata, "ocata"}, {builtin.Pike, "pike"},
	{builtin.Queens, "queens"}, {builtin.Rocky, "rocky"}, {builtin.Wallaby, "wallaby"},
}

// parseVersion returns the version that a template's text stands for.
func parseVersion(text string) (builtin.Version, bool) {
	for _, spelling := range spellings {
		if text == string(spelling.version) || text != "" && text == spelling.alias {
			return spelling.version, true
		}
	}
	return "", false
}

// versionNames returns every text that [parseVersion] takes.
func versionNames() []string {
	var dates, aliases []string
	for _, spelling := range spellings {
		if dates = append(dates, string(spelling.version)); spelling.alias != "" {
			aliases = append(aliases, spelling.alias)
		}
	}
	return append(dates, aliases...)
}

// formIn returns the form of a function that a version has, if it has the name at all.
func formIn(f builtin.Function, version builtin.Version) (form builtin.Form, found bool) {
	for _, candidate := range f {
		if candidate.Since <= version {
			form, found = candidate, true
		}
	}
	return form, found
}

type definitions = map[string]function.Definition[builtin.Context]

// definitionsIn returns what each name calls in one version: outside conditions, and in them.
func definitionsIn(functions *natives.Table[builtin.Function], version builtin.Version) (outside, inside definitions) {
	outside, inside = definitions{}, definitions{}
	for _, name := range functions.Names() {
		forms, _ := functions.Get(name)
		switch form, found := formIn(forms, version); {
		case !found:
		case form.Definition == nil:
			outside[name] = removed(form.Since)
			inside[name] = outside[name]
		case form.Place == builtin.OutsideConditions:
			outside[name], inside[name] = form.Definition, function.Invalid[builtin.Context]("in a condition")
		case form.Place == builtin.InConditions:
			inside[name] = form.Definition
		default:
			outside[name], inside[name] = form.Definition, form.Definition
		}
	}
	return outside, inside
}

// removed stands for a function that a version no longer has. It may still stand where nothing validates it.
func removed(since builtin.Version) *builtin.Builtin {
	err := fmt.Errorf("the function is not supported from heat_template_version %s on", since)
	return &builtin.Builtin{
		Check:    func(builtin.Context, *function.Snippet) error { return err },
		Evaluate: func(builtin.Context, *function.Snippet) (value.Value, error) { return nil, err },
	}
}
