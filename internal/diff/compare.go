package diff

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/source"
)

// A Side is one of the two catalogs, with what is known of where it came from. Only Catalog is needed.
type Side struct {
	Catalog *catalog.Catalog
	// Root is the folder that places are shown relative to.
	Root string
	// Folders are where the code lies. Those of the two sides correspond one by one, and a text that differs only by
	// naming the other side's folder is no change.
	Folders []string
	// Source returns the files that a resource is sent. Unless both sides have it, only the URLs are compared.
	Source func(*catalog.Resource) ([]SourceFile, error)
	// Declared says that the edges are only those that the code declares, as in a catalog that Puppet wrote.
	Declared bool
	// Redacted says that the values of secrets were left out, as in a catalog that was saved for people.
	Redacted bool
	// Stripped says that sensitive parameters were left out altogether, as in PuppetDB.
	Stripped bool
}

// Options say what counts as a change.
type Options struct {
	Ignore []Rule
	// Exact compares the catalogs as they are written, not what the agent makes of them: it includes tags, and
	// metaparameters in place of ordering, and assembles and fetches no content.
	Exact bool
}

// Compare returns what differs between two catalogs, sorted by id with containers last. It changes neither.
func Compare(from, to Side, options Options) []Change {
	c := &comparison{options: options, from: newSide(from), to: newSide(to), renamed: renamer(from.Folders, to.Folders)}
	c.from.adoptNames(c.renamed, c.to)
	c.template = IsTemplate(from.Catalog) || IsTemplate(to.Catalog)
	if !options.Exact && !c.template {
		c.fetches = from.Source != nil && to.Source != nil
		c.from.gatherFragments()
		c.to.gatherFragments()
	}
	var changes []Change
	for _, r := range c.to.resources {
		if change, differs := c.resource(c.from.byKey[r.key], r); differs {
			changes = append(changes, change)
		}
	}
	for _, r := range c.from.resources {
		if c.to.byKey[r.key] == nil && !c.leavesOut(r) {
			changes = append(changes, c.removed(r))
		}
	}
	sortChanges(changes)
	return changes
}

// Blindness says what a comparison of two sides cannot see.
func Blindness(from, to Side) (notes []string) {
	if from.Redacted || to.Redacted {
		notes = append(notes, "A saved catalog has its secrets masked, so a change of one does not show.")
	}
	if from.Stripped || to.Stripped {
		notes = append(notes, "PuppetDB keeps no sensitive parameters, so a change of one does not show.")
	}
	if (from.Source == nil || to.Source == nil) && slices.ContainsFunc(to.Catalog.Resources, Fetches) {
		notes = append(notes, "A saved catalog holds no file of a puppet:/// source, so only the URLs are compared.")
	}
	return notes
}

func (c *Change) rank() int {
	if c.Container {
		return 1
	}
	return 0
}

func sortChanges(changes []Change) {
	slices.SortStableFunc(changes, func(a, b Change) int {
		return cmp.Or(a.rank()-b.rank(), strings.Compare(a.ID, b.ID), strings.Compare(string(a.Action), string(b.Action)))
	})
}

type comparison struct {
	options  Options
	from, to *side
	// renamed gives a text of the first side with the folders of the second. It is nil if they are the same.
	renamed  func(string) string
	template bool
	fetches  bool
	hidden   *veil
}

// veil is made on first use, since most nodes of a fleet have nothing to show.
func (c *comparison) veil() *veil {
	if c.hidden == nil {
		c.hidden = newVeil(c.from.Catalog, c.to.Catalog)
	}
	return c.hidden
}

// IsTemplate reports whether a catalog is that of a template. In Puppet, an id starts with the type.
func IsTemplate(c *catalog.Catalog) bool {
	return c.Secrets.Traced || c.Outputs != nil && c.Outputs.Len() > 0 ||
		len(c.Resources) > 0 && !strings.HasPrefix(c.Resources[0].ID, c.Resources[0].Type+"[")
}

// leavesOut reports whether a resource is ignored, or is told of through the file that it is a fragment of.
func (c *comparison) leavesOut(r *resource) bool { return r.folded || c.ignores(r, "") }

func (c *comparison) describe(action Action, s *side, r *resource) Change {
	at := r.Position
	if r.Type == assembledType && r.DeclaredBy != nil && r.DeclaredBy.Type == "Concat" {
		at = r.DeclaredBy.Position
	}
	return Change{
		Action: action, ID: c.veil().id(r.ID), Type: report.Printable(r.Type), Container: r.Container, Exported: r.offered,
		Place: placeOf(s.Root, at),
	}
}

// resource compares a resource of the second side with that of the first, which may be nil.
func (c *comparison) resource(old, r *resource) (change Change, differs bool) {
	if c.ignores(r, "") || r.folded && (old == nil || old.folded) {
		return change, false
	}
	action := Changed
	var attributes []Attribute
	if old == nil {
		action = Added
	}
	if old != nil || !r.Container || c.options.Exact {
		attributes = c.attributes(old, r)
	}
	ordering := c.ordering(old, r)
	if old != nil && attributes == nil && ordering == nil {
		return change, false
	}
	change = c.describe(action, c.to, r)
	change.Attributes, change.Ordering = attributes, ordering
	if c.template && attributes != nil && old != nil {
		change.ReadBy = c.readers(r)
	} else if !c.template && !c.options.Exact && sendsEvent(r, &change) {
		change.Refreshes = c.veil().ids(c.to.refreshedBy(r))
	}
	return change, true
}

func (c *comparison) removed(r *resource) Change {
	change := c.describe(Removed, c.from, r)
	switch {
	case c.options.Exact || r.Container || r.output:
	case r.offered:
		change.Note = "no longer exported"
	case c.template:
		change.Note = "deleted when the stack is updated"
		if policy := cmp.Or(r.Settings.Value("DeletionPolicy"), r.Settings.Value("deletion_policy")); isRetained(policy) {
			change.Note = "no longer managed, and kept by its deletion policy"
		}
	default:
		change.Note = "no longer managed, not deleted"
		if heir := c.to.managerOfPath(r); heir != nil {
			change.Note = "now managed as " + c.veil().id(heir.ID)
		} else if purger := c.to.purgerOf(r); purger != nil {
			change.Note = "no longer managed, so " + c.veil().id(purger.ID) + " purges it"
			change.Refreshes = c.veil().ids(c.to.refreshedBy(purger))
		}
	}
	return change
}

func isRetained(policy value.Value) bool {
	return strings.HasPrefix(strings.ToLower(textOf(policy)), "retain")
}

func placeOf(root string, at catalog.Position) Place {
	file := report.RelativeTo(root, at).File
	// A manifest elsewhere starts at its module, which reads the same on every machine.
	if end := strings.LastIndex(file, "/manifests/"); end > 0 && source.IsAbs(file) {
		file = path.Base(file[:end]) + file[end:]
	}
	return Place{File: report.OneLine(file), Line: at.Line}
}

// CauseOf returns the error of one side's compile as the report may hold it.
// It hides the secrets of the catalogs, which may be nil.
func CauseOf(err error, root string, catalogs ...*catalog.Catalog) *Cause {
	first, v := catalog.Locate(err, catalog.Position{}), newVeil(catalogs...)
	text := first.Text
	if first.Suggestion != "" {
		text += "\ndid you mean '" + first.Suggestion + "'?"
	}
	for _, note := range first.Notes {
		text += "\n" + note.Text
		if where := placeOf(root, note.Position).Where(); where != "" {
			text += " (" + where + ")"
		}
	}
	if root != "" && root != "/" {
		text = strings.ReplaceAll(text, source.Slashed(root)+"/", "")
	}
	return &Cause{Message: v.show(text), Place: placeOf(root, first.Position)}
}
