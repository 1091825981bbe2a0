package puppet

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/internal/puppet/puppetfile"
)

const installCommands = "run `r10k puppetfile install` or `g10k -puppetfile` beside the Puppetfile"

// uninstalled returns the modules that the Puppetfile lists and the module path lacks.
func (c *compiler) uninstalled() []puppetfile.Module {
	listed, _ := puppetfile.Read(c.files, c.env.layout.Root) // Puppet does not need it, so no hint is no harm
	if len(listed) == 0 {
		return nil
	}
	absent, _ := c.env.uninstalled.Get(struct{}{}, func() ([]puppetfile.Module, error) {
		return slices.DeleteFunc(slices.Clone(listed), func(m puppetfile.Module) bool {
			isIt := func(present *layout.Module) bool { return present.Name == m.Name }
			return slices.ContainsFunc(c.env.layout.Modules(), isIt)
		}), nil
	})
	return absent
}

func (c *compiler) installHint(m puppetfile.Module) string {
	hint := "the Puppetfile lists the module " + m.Name + ", which the module path lacks: " + installCommands
	if !slices.Contains(c.env.layout.ModulePath, m.Folder) {
		hint += ", and put " + m.Folder + " on the module path"
	}
	return hint
}

// withInstallHint adds to a new error how to install a module, if that is what it lacks.
func (c *compiler) withInstallHint(failure *catalog.Error, module string) *catalog.Error {
	for _, m := range c.uninstalled() {
		if m.Name == module {
			failure.Text, failure.Suggestion = failure.Text+"; "+c.installHint(m), ""
			failure.Notes = slices.Clip(failure.Notes)
			return failure.WithNote("listed here", m.Position)
		}
	}
	return failure
}

// explainUninstalled names the modules that a compile sought in vain although the Puppetfile lists them: in the error
// that speaks of one, and else in a warning, since its data or a call of defined may have changed the catalog.
//
// It works on the finished error because a name is missed in many places, Ruby code and type checks among them.
func (c *compiler) explainUninstalled(err error) error {
	failure, _ := err.(*catalog.Error) //nolint:errorlint // the joined refusals of the agent name no module
	if errors.Is(err, c.ctx.Err()) && err != nil {
		return err
	}
	var others []string
	for _, m := range c.uninstalled() {
		switch found, sought := c.modules[m.Name]; {
		case !sought || found != nil:
			others = append(others, m.Name)
		case failure != nil && namesModule(failure.Text, m.Name):
			hinted := *failure // other compiles may share it
			failure, err = nil, c.withInstallHint(&hinted, m.Name)
		case !c.env.ignores(m.Name):
			c.warn("uninstalled-module", &m.Position, "The code asks for a module in vain: %s", c.installHint(m))
		}
	}
	if failure == nil || len(others) == 0 || !mayBeOfAnyModule(failure) {
		return err
	}
	const mostNames = 12
	if len(others) > mostNames {
		others = append(others[:mostNames], fmt.Sprintf("%d more", len(others)-mostNames))
	}
	hinted := *failure
	hinted.Text += "; the Puppetfile lists modules that the module path lacks (" + strings.Join(others, ", ") +
		"): " + installCommands
	return &hinted
}

// namesModule reports whether a text holds a module's name as a word, or as the start of a longer name or a path.
func namesModule(text, module string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(text), func(c rune) bool {
		return c != '_' && c != '.' && c != '-' && (c < '0' || c > '9') && (c < 'a' || c > 'z')
	}), func(word string) bool { return strings.TrimRight(word, ".") == module })
}

// mayBeOfAnyModule reports whether an error is of something missed whose name need not tell its module: a function, a
// resource type or a Ruby library.
func mayBeOfAnyModule(failure *catalog.Error) bool {
	if failure.Code == "unknown-function" || failure.Code == "unknown-type" {
		return !strings.Contains(failure.Text, "::")
	}
	return slices.ContainsFunc([]string{"Unknown function", "function_", "function named", "cannot load such file"},
		func(words string) bool { return strings.Contains(failure.Text, words) })
}
