package puppet

import (
	"errors"
	"fmt"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/accounts"
	"github.com/purser-iac/purser/internal/puppet/fileserver"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/suggest"
)

// A Check finds what Puppet compiles without complaint and is likely to be a mistake. It is the code of its messages.
type Check string

// The checks.
const (
	MissingSource   Check = "missing-source"   // a puppet:/// source that no module has
	UnknownAccount  Check = "unknown-account"  // a user or group that is neither in the catalog nor known
	UnknownVariable Check = "unknown-variable" // under Puppet 7, a variable that is not set
	MissingKey      Check = "missing-key"      // a key that a hash lacks, read as undef; only if strict
)

// Checks say how the checks that give warnings are made. [Options.SkipChecks] turns them all off.
type Checks struct {
	// Strict makes them errors.
	Strict bool
	// Off lists those that are not made.
	Off []Check
	// KnownUsers and KnownGroups exist on every node, beside those that its system comes with. * and ? are wildcards.
	KnownUsers, KnownGroups []string
}

// findings are those of the checks that fail a strict compile.
type findings struct {
	errors []error
	seen   map[finding]bool
}

type finding struct {
	text string
	at   catalog.Position
}

// checks reports whether anybody would hear of what a check finds.
func (c *compiler) checks(check Check) bool {
	options := &c.env.options
	return (options.Checks.Strict || c.state.Logs(catalog.LevelWarning)) &&
		!options.SkipChecks && !slices.Contains(options.Checks.Off, check)
}

// report gives a finding in the scope of container, which may be nil. The compile goes on, so that it reports them all.
func (c *compiler) report(check Check, found *catalog.Error, container *catalog.Resource) {
	found.Code, found.Level = string(check), catalog.LevelWarning
	switch {
	case !c.env.options.Checks.Strict:
		c.state.LogOnce(found.Message)
	case c.findings.isNew(found.Text, found.Position):
		c.findings.errors = append(c.findings.errors, c.state.Trace(found, container))
	}
}

// isNew is true once for each text at each place.
func (f *findings) isNew(text string, at catalog.Position) bool {
	if f.seen[finding{text, at}] {
		return false
	}
	if f.seen == nil {
		f.seen = map[finding]bool{}
	}
	f.seen[finding{text, at}] = true
	return true
}

// withFindings adds the findings to what ended a compile.
func (c *compiler) withFindings(err error) error {
	if len(c.findings.errors) == 0 {
		return err
	}
	return errors.Join(err, errors.Join(c.findings.errors...))
}

// UnsetVariable implements [rubyapi.Host].
func (h rubyHost) UnsetVariable(text string) {
	if h.c.checks(UnknownVariable) {
		h.c.report(UnknownVariable, errorAt(h.c.callSite(), "%s", text), h.c.state.Scope().Resource)
	}
}

// Log implements [hiera.Host]. What it says of an unknown variable falls under that check.
func (h hieraHost) Log(message catalog.Message) {
	switch c := h.c; {
	case message.Code != string(UnknownVariable) || message.Level < catalog.LevelWarning:
		c.state.LogOnce(message)
	case c.strict && !slices.Contains(c.env.options.Checks.Off, UnknownVariable): // in a path
		c.state.LogOnce(message)
	case c.checks(UnknownVariable):
		c.report(UnknownVariable, &catalog.Error{Message: message}, nil)
	}
}

// readMissing reports a key that a hash lacks, unless the code is only asking whether it is there.
func (f *frame) readMissing(e *syntax.Access, hash *value.Hash, key value.Value) {
	if !f.c.env.options.Checks.Strict || e.Tested || !f.c.checks(MissingKey) {
		return
	}
	if e.Offered != nil && f.c.env.nativeFunction(plainName(e.Offered.Name)) == nil {
		return // a module's function that is given more may well take the first that has a value
	}
	var names []string
	for _, entry := range hash.Entries() {
		names = append(names, types.Interpolate(entry.Key))
	}
	name := types.Interpolate(key)
	f.c.report(MissingKey, errorAt(e.Keys[0].Pos(), "The hash has no key '%s', so this is undef", name).
		WithSuggestion(suggest.Nearest(name, names)), f.Resource)
}

// checkResources looks at the finished catalog for what will fail on the node.
func (c *compiler) checkResources() {
	if c.checks(MissingSource) {
		for _, r := range c.resources {
			if r.kind.hasSource && !r.virtual {
				c.checkSource(r)
			}
		}
	}
	if c.checks(UnknownAccount) {
		c.checkAccounts()
	}
}

func (c *compiler) checkSource(r *resource) {
	given := r.Parameters.Find("source")
	if given == nil {
		return
	}
	server := fileserver.Server{Files: c.files, ModuleFolder: c.top.ModuleFolder}
	targets := server.Resolve(given.Value, false)
	if len(targets) == 0 || targets[len(targets)-1].Outcome != fileserver.Missing {
		return
	}
	last := targets[len(targets)-1]
	if slices.ContainsFunc(targets, func(target fileserver.Target) bool { return c.env.ignores(target.Module) }) {
		return
	}
	which := "the source"
	if len(targets) > 1 {
		which = fmt.Sprintf("any of the %d sources", len(targets))
	}
	found := catalog.Errorf(placeOfParameter(&r.Resource, given), "No module has %s of %s, '%s': %s",
		which, r.ID, last.URL, last.Problem).WithSuggestion(server.Nearest(last))
	c.report(MissingSource, c.withInstallHint(found, last.Module), r.DeclaredBy)
}

func (c *compiler) checkAccounts() {
	options := &c.env.options.Checks
	register := accounts.Register{Family: c.family(), Known: [...][]string{options.KnownUsers, options.KnownGroups}}
	for _, r := range slices.Concat(c.instancesOf("user"), c.instancesOf("group")) {
		if !r.virtual {
			register.Declare(&r.Resource)
		}
	}
	for _, r := range c.resources {
		if !r.kind.namesAccounts || r.virtual {
			continue
		}
		for _, use := range register.Unknown(&r.Resource, r.kind.native) {
			found := catalog.Errorf(placeOfParameter(use.Resource, use.Parameter),
				"The %s '%s' is neither in the catalog nor among the known-%[1]ss", use.Kind, use.Name)
			c.report(UnknownAccount, found.WithSuggestion(use.Nearest).WithNote(r.ID+" needs it", r.Position), r.DeclaredBy)
		}
	}
}

func (c *compiler) instancesOf(typeName string) []*resource {
	if k := c.kinds[typeName]; k != nil {
		return k.instances
	}
	return nil
}

func (c *compiler) family() string {
	family, _ := c.node.Facts.GetString("osfamily")
	if system, _ := c.node.Facts.GetString("os"); system != nil {
		if structured, ok := system.(*value.Hash); ok {
			family, _ = structured.GetString("family")
		}
	}
	name, _ := value.Text(family)
	return name
}

func placeOfParameter(r *catalog.Resource, parameter *catalog.Parameter) catalog.Position {
	if at := parameter.Origin.Place(); !at.IsZero() {
		return at
	}
	return r.Position
}
