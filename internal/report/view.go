package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// UserCode marks a message that the compiled code logged itself. Its author chose to show what is in it.
const UserCode = "user"

// A view is a catalog as people may see it: filtered, with short paths and without its secrets.
type view struct {
	catalog *catalog.Catalog
	options Options
	// maskedIDs has the ids that hold a secret, each with a stand-in that is still unique.
	// It is nil if no value is searched for secrets.
	maskedIDs map[string]string
}

func newView(c *catalog.Catalog, options Options) *view {
	v := &view{catalog: c, options: options}
	if c.Secrets.Len() == 0 || c.Secrets.Traced {
		return v
	}
	v.maskedIDs = map[string]string{}
	uses := map[string]int{}
	for _, resource := range slices.Concat(c.Resources, c.Dormant) {
		masked := v.maskID(resource)
		if masked == resource.ID {
			continue
		}
		if uses[masked]++; uses[masked] > 1 {
			masked += "#" + strconv.Itoa(uses[masked])
		}
		v.maskedIDs[resource.ID] = masked
	}
	return v
}

// maskID leaves the type readable, which is public even if some password is spelt like it.
func (v *view) maskID(resource *catalog.Resource) string {
	if rest, typed := strings.CutPrefix(resource.ID, resource.Type+"["); typed {
		return resource.Type + "[" + v.mask(rest)
	}
	return v.mask(resource.ID)
}

func (v *view) mask(text string) string {
	if v.maskedIDs == nil {
		return text
	}
	return v.catalog.Secrets.Mask(text)
}

// redacted is what a *value.Sensitive prints as.
func (v *view) redacted() string {
	if v.catalog.Secrets.Traced {
		return catalog.Concealed
	}
	return value.Redacted
}

func (v *view) id(id string) string {
	if masked, ok := v.maskedIDs[id]; ok {
		return masked
	}
	return id
}

// target is id for the far end of an edge, which need not be in the catalog.
func (v *view) target(id string) string {
	if masked, ok := v.maskedIDs[id]; ok {
		return masked
	}
	if name, rest, typed := strings.Cut(id, "["); typed && v.maskedIDs != nil {
		return name + "[" + v.mask(rest)
	}
	return v.mask(id)
}

// tag also hides the copy in lower case that a secret title leaves among the tags.
func (v *view) tag(resource *catalog.Resource, tag string) string {
	for r := resource; r != nil && len(v.maskedIDs) > 0; r = r.DeclaredBy {
		if _, secret := v.maskedIDs[r.ID]; secret && strings.EqualFold(tag, r.Title) {
			return catalog.Masked
		}
	}
	return v.mask(tag)
}

func (v *view) place(at catalog.Position) catalog.Position { return RelativeTo(v.options.Root, at) }

// selected returns the resources that pass the filters.
func (v *view) selected(resources []*catalog.Resource) []*catalog.Resource {
	byType, byTitle := v.options.Type, v.options.Title
	if byType == nil && byTitle == nil {
		return resources
	}
	return slices.DeleteFunc(slices.Clone(resources), func(r *catalog.Resource) bool {
		return byType != nil && !byType.MatchString(r.Type) || byTitle != nil && !byTitle.MatchString(r.Title)
	})
}

// maskMessage returns a copy of m without secrets, which may be nil.
func maskMessage(m catalog.Message, secrets *catalog.Secrets) catalog.Message {
	if secrets == nil || secrets.Len() == 0 {
		return m
	}
	if m.Code != UserCode {
		m.Text = secrets.Mask(m.Text)
	}
	m.Suggestion = secrets.Mask(m.Suggestion)
	m.Notes, m.Trace = maskNotes(m.Notes, secrets), maskNotes(m.Trace, secrets)
	return m
}

func maskNotes(notes []catalog.Note, secrets *catalog.Secrets) []catalog.Note {
	notes = slices.Clone(notes)
	for i := range notes {
		notes[i].Text = secrets.Mask(notes[i].Text)
	}
	return notes
}
