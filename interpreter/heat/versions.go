package heat

import (
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/interpreter/function"
	"github.com/purser-iac/purser/natives"
	builtin "github.com/purser-iac/purser/natives/heat"
)

// formIn returns the form of a function that a version has, if it has the name at all.
func formIn(f builtin.Function, version hot.Version) (form builtin.Form, found bool) {
	for _, candidate := range f {
		if hot.Version(candidate.Since) <= version {
			form, found = candidate, true
		}
	}
	return form, found
}

type (
	definitions = map[string]function.Definition[builtin.Context]
	parser      = function.Parser[builtin.Context]
)

// definitionsIn returns what each name calls in one version: outside conditions, and in them.
func definitionsIn(functions *natives.Table[builtin.Function], version hot.Version) (outside, inside definitions) {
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
func removed(since string) *builtin.Builtin {
	err := fmt.Errorf("the function is not supported from heat_template_version %s on", since)
	return &builtin.Builtin{
		Check:    func(builtin.Context, *function.Snippet) error { return err },
		Evaluate: func(builtin.Context, *function.Snippet) (value.Value, error) { return nil, err },
	}
}

// A language is the functions of one version.
type language struct {
	outside, inside definitions
	// advice holds the warning for each key that has been taken for data, or "".
	advice map[string]string
}

func (c *compiler) language(version hot.Version) *language {
	if c.languages[version] == nil {
		outside, inside := definitionsIn(c.options.Functions, version)
		c.languages[version] = &language{outside, inside, map[string]string{}}
	}
	return c.languages[version]
}
