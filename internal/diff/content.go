package diff

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/source"
)

// largestShown is the size of a text from which only its size is told.
const largestShown = 1 << 20

const unmanaged = "no longer managed"

// Sources are the files that one side serves under puppet:/// URLs.
type Sources interface {
	// Read returns the content of a file. found is false if there is none, or if the URL is that of a folder.
	Read(url string) (content string, found bool)
	// List returns the paths of all files below a folder, relative to it. found is false if there is no such folder.
	List(url string) (files []string, found bool)
	// Serves reports whether the URL is one whose file can be known at all, unlike one of a node's own disk.
	Serves(url string) bool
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
	if l.fetches && !before.set && !after.set {
		l.compareFolders(old, r)
	}
	return true
}

// bodyOf reads the parameters content and source. plain is false for content that is computed on the node.
func (c *comparison) bodyOf(s *side, r *resource) (b body, plain bool) {
	if given := r.Parameters.Value("content"); given != nil {
		_, b.secret = given.(*value.Sensitive)
		b.text, b.set = bytesOf(revealed(given))
		return b, b.set && (!b.secret || !c.from.lacksSecrets() && !c.to.lacksSecrets())
	}
	if !c.fetches {
		return b, true
	}
	_, b.secret = r.Parameters.Value("source").(*value.Sensitive)
	for _, url := range urlsOf(r) {
		if !s.Sources.Serves(url) {
			return body{}, true
		}
		if b.text, b.set = s.Sources.Read(url); b.set {
			return body{text: b.text, set: true, secret: b.secret}, true
		}
		if _, isFolder := s.Sources.List(url); isFolder {
			return body{}, true
		}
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

// bytesOf returns a string, or the bytes of a Binary.
func bytesOf(v value.Value) (string, bool) {
	rich, ok := v.(*value.Hash)
	if !ok {
		return value.Text(v)
	}
	kind, _ := rich.GetString("__ptype")
	payload, _ := rich.GetString("__pvalue")
	bytes, err := base64.StdEncoding.DecodeString(scalar(payload))
	return string(bytes), err == nil && scalar(kind) == "Binary"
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
	case !to.set && r.Parameters.Value("source") != nil:
		a.Note = "now comes from a source that cannot be compared"
	case !to.set:
		a.Note = unmanaged
	case from.secret || to.secret:
		a = l.secretLeaf(slot{value.NewString(from.text), from.set}, slot{value.NewString(to.text), true}, from.secret, to.secret)
	case isFalse(r.Parameters.Value("show_diff")) || old != nil && isFalse(old.Parameters.Value("show_diff")):
		a = Attribute{Secret: true, Note: "not shown: show_diff is false"}
	case to.text == "" && from.text == "":
		a.To = `""`
	default:
		a = l.textChange(from.text, to.text)
	}
	l.add(name, a)
	return true
}

func (c *comparison) textChange(from, to string) (a Attribute) {
	isBinary := func(text string) bool {
		return strings.Contains(text, "\x00") || !utf8.ValidString(text) && !hasLines(text)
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
func (l *attributeList) compareFolders(old, r *resource) {
	after := l.to.copiedFiles(r)
	var before map[string]string
	if old != nil {
		before = l.from.copiedFiles(old)
	}
	var names []string
	for _, urls := range []map[string]string{before, after} {
		for name := range urls {
			names = append(names, name)
		}
	}
	read := func(s *side, url string) (b body) {
		if url != "" {
			b.text, b.set = s.Sources.Read(url)
		}
		return b
	}
	for _, name := range sortedSet(names) {
		from, to := read(l.from, before[name]), read(l.to, after[name])
		switch label := "content/" + name; {
		case l.ignores(r, label):
		case from.set && !to.set && !l.ignores(r, "content"):
			l.add(label, Attribute{Note: "no longer copied"})
		default:
			l.compareBodies(label, from, to, old, r)
		}
	}
}

// copiedFiles returns the URL of each file that a directory copies, by its path inside.
func (s *side) copiedFiles(r *resource) map[string]string {
	if recurse := textOf(r.Parameters.Value("recurse")); recurse != "true" && recurse != "remote" {
		return nil
	}
	urls := map[string]string{}
	for _, folder := range urlsOf(r) {
		if !s.Sources.Serves(folder) {
			break
		}
		files, found := s.Sources.List(folder)
		for _, file := range slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !copies(r, file) }) {
			urls[file] = cmp.Or(urls[file], strings.TrimSuffix(folder, "/")+"/"+file)
		}
		if found && textOf(r.Parameters.Value("sourceselect")) != "all" {
			break
		}
	}
	return urls
}

// copies applies a directory's recurselimit and ignore to a path inside it.
func copies(r *resource, file string) bool {
	parts := strings.Split(file, "/")
	if limit, err := strconv.Atoi(textOf(r.Parameters.Value("recurselimit"))); err == nil && len(parts) > limit {
		return false
	}
	return !slices.ContainsFunc(value.Flatten(r.Parameters.Value("ignore")), func(pattern value.Value) bool {
		return pattern != nil && slices.ContainsFunc(parts, func(part string) bool {
			return source.MatchName(textOf(pattern), part, false)
		})
	})
}

// TouchSources asks for every source that a comparison of the catalog could, so that the caller learns which files
// the node's content depends on.
func TouchSources(s Side) {
	c := &comparison{from: newSide(s), fetches: true}
	c.to = c.from
	for _, r := range c.from.resources {
		if r.Type != "File" && r.Type != fragmentType {
			continue
		}
		if b, _ := c.bodyOf(c.from, r); !b.set {
			for _, url := range c.from.copiedFiles(r) {
				s.Sources.Read(url)
			}
		}
	}
}
