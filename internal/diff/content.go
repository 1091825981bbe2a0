package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/report"
)

// largestShown is the size of a text from which only its size is told.
const largestShown = 1 << 20

const unmanaged = "no longer managed"

// A SourceFile is one file that a resource is sent from a puppet:/// source.
type SourceFile struct {
	// Name is its path inside a folder that is copied. It is empty if the source is the file itself.
	Name    string
	Content string
}

// Fetches reports whether a comparison asks for the source of a resource.
func Fetches(r *catalog.Resource) bool {
	return (r.Type == "File" || r.Type == fragmentType) && r.Parameters.Value("source") != nil
}

// A body is what a file will hold.
type body struct {
	text string
	// set is false if the resource does not manage the content, or if nothing can be said of it.
	set bool
	// secret is true if none of it may be shown.
	secret bool
	// problem says why the agent will not get the text.
	problem string
	// copied are the files of a folder.
	copied []SourceFile
}

// content compares what two resources will write, and reports whether that covers their parameter of this name.
func (l *attributeList) content(old, r *resource) bool {
	switch {
	case r.Type == assembledType && !r.offered:
		l.assembledContent(old, r)
		return false
	case r.Type != "File" && r.Type != fragmentType:
		return false
	}
	before, wasPlain := body{}, true
	if old != nil {
		before, wasPlain = l.bodyOf(l.from, old)
	}
	after, isPlain := l.bodyOf(l.to, r)
	if !wasPlain || !isPlain {
		return false
	}
	l.compareBodies("content", before, after, old, r)
	l.compareFolders(before.copied, after.copied, old, r)
	return true
}

// bodyOf reads the parameters content and source. plain is false for content that is computed on the node.
func (c *comparison) bodyOf(s *side, r *resource) (b body, plain bool) {
	if given := r.Parameters.Value("content"); given != nil {
		_, b.secret = given.(*value.Sensitive)
		b.text, b.set = report.Bytes(revealed(given))
		return b, b.set && (!b.secret || !c.from.lacksSecrets() && !c.to.lacksSecrets())
	}
	if !c.fetches || !Fetches(r.Resource) || r.offered || textOf(r.Parameters.Value("ensure")) == "absent" {
		return b, true
	}
	files, err := s.Source(r.Resource)
	isElsewhere := func(url string) bool { return !strings.HasPrefix(url, "puppet:///modules/") }
	switch {
	case err != nil:
		b.problem = "its source cannot be read"
	case len(files) == 1 && files[0].Name == "":
		b.text, b.set = files[0].Content, true
	case len(files) > 0:
		b.copied = files
	case !slices.ContainsFunc(urlsOf(r), isElsewhere) && r.Parameters.Value("recurse") == nil &&
		textOf(r.Parameters.Value("ensure")) != "directory":
		b.problem = "its source is not found"
	}
	return b, true
}

func urlsOf(r *resource) (urls []string) {
	for _, item := range value.Flatten(revealed(r.Parameters.Value("source"))) {
		if url := textOf(item); url != "" {
			urls = append(urls, url)
		}
	}
	return urls
}

// compareBodies adds an attribute if the bodies differ, and reports whether it did. old may be nil.
func (l *attributeList) compareBodies(name string, from, to body, old, r *resource) bool {
	alike := from.set == to.set && from.problem == to.problem && l.sameText(from.text, to.text)
	if alike && (from.secret == to.secret || !to.set) || l.ignores(r, "content") {
		return false
	}
	var a Attribute
	switch {
	case to.problem != "":
		a.Note = l.veil().name(to.problem)
	case !to.set && from.problem != "":
		a.Note = "no longer: " + l.veil().name(from.problem)
	case !to.set && name == "content" && r.Parameters.Value("source") != nil:
		a.Note = "now comes from a source that cannot be compared"
	case !to.set:
		a.Note = unmanaged
	case from.secret || to.secret:
		a = l.secretLeaf(slot{value.NewString(from.text), from.set}, slot{value.NewString(to.text), true}, from.secret, to.secret)
	case isFalse(r.Parameters.Value("show_diff")) || old != nil && isFalse(old.Parameters.Value("show_diff")):
		a = Attribute{Secret: true, Note: "not shown: show_diff is false"}
	case isWord(from.text) && isWord(to.text):
		a = l.leaf(slot{value.NewString(from.text), from.set}, slot{value.NewString(to.text), true})
	default:
		a = l.textChange(from.text, to.text)
	}
	l.add(name, a)
	return true
}

// isWord reports whether a content is too short to need a diff.
func isWord(text string) bool {
	return len(text) <= inlineWidth && utf8.ValidString(text) && !strings.ContainsAny(text, "\n\x00")
}

func (c *comparison) textChange(from, to string) (a Attribute) {
	isBinary := func(text string) bool {
		return strings.Contains(text, "\x00") || !utf8.ValidString(text) && !report.HasLines(text)
	}
	switch {
	case isBinary(from) || isBinary(to):
		a.Note = fmt.Sprintf("binary, %d → %d bytes", len(from), len(to))
	case max(len(from), len(to)) > largestShown:
		a.Note = fmt.Sprintf("too large to show, %d → %d bytes", len(from), len(to))
	default:
		before, after := c.veil().lines(from), c.veil().lines(to)
		if c.renamed != nil {
			c.adoptLines(before, after)
		}
		if a.Diff, a.Secret = unified(before, after); a.Secret {
			a.Note = secretChanged
		}
	}
	return a
}

// adoptLines gives the lines that differ only by the folder of the code their spelling on the second side.
func (c *comparison) adoptLines(from, to []line) {
	known := make(map[string]line, len(to))
	for _, l := range to {
		known[l.actual] = l
	}
	for i, l := range from {
		if _, kept := known[l.actual]; !kept {
			from[i] = cmp.Or(known[c.renamed(l.actual)], l)
		}
	}
}

// compareFolders compares the files that a directory copies from its sources.
func (l *attributeList) compareFolders(from, to []SourceFile, old, r *resource) {
	if len(from) == 0 && len(to) == 0 {
		return
	}
	before := make(map[string]body, len(from))
	for _, file := range from {
		before[file.Name] = body{text: file.Content, set: true}
	}
	for _, file := range to {
		if name := "content/" + file.Name; !l.ignores(r, name) {
			l.compareBodies(name, before[file.Name], body{text: file.Content, set: true}, old, r)
		}
		delete(before, file.Name)
	}
	for _, file := range from {
		if name := "content/" + file.Name; before[file.Name].set && !l.ignores(r, name) {
			l.compareBodies(name, before[file.Name], body{}, old, r)
		}
	}
}
