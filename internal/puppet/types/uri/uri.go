// Package uri holds Puppet's URI value, which reads, prints and merges as Ruby's URI does. Unlike net/url it keeps
// the escapes as they were written, and tells an empty part from a missing one. A URI never changes.
package uri

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A URI is a reference as in RFC 3986.
type URI struct {
	scheme, userinfo, host, port, path, query, fragment, opaque part
}

type part struct {
	text    string
	present bool
}

func given(text string) part { return part{text, true} }

// PartNames returns the names that [URI.Part] knows.
func PartNames() []string {
	return []string{"scheme", "userinfo", "host", "port", "path", "query", "fragment", "opaque"}
}

func (u *URI) named(name string) *part {
	if i := slices.Index(PartNames(), name); i >= 0 {
		return []*part{&u.scheme, &u.userinfo, &u.host, &u.port, &u.path, &u.query, &u.fragment, &u.opaque}[i]
	}
	return nil
}

var syntax = sync.OnceValue(func() *regexp.Regexp {
	const plain = `%[0-9A-Fa-f]{2}|[\w!$&'()*+,;=~.-]`
	return regexp.MustCompile(`\A(?:([A-Za-z][A-Za-z0-9+.-]*):)?` +
		`(?://(?:((?:` + plain + `|:)*)@)?(\[[\w:.]+\]|(?:` + plain + `)*)(?::(\d*))?)?` +
		`((?:` + plain + `|[:@/])*)(?:\?([^#]*))?(?:#((?:` + plain + `|[:@/?])*))?\z`)
})

// Parse reads a URI, which may be relative.
func Parse(text string) (*URI, error) {
	if !rubytext.IsASCII(text) {
		return nil, fmt.Errorf("URI must be ascii only %s", rubytext.Dump(text, false))
	}
	spans := syntax().FindStringSubmatchIndex(text)
	u := &URI{}
	for i, name := range PartNames()[:7] {
		if spans != nil && spans[2*i+2] >= 0 {
			*u.named(name) = given(text[spans[2*i+2]:spans[2*i+3]])
		}
	}
	rootless := u.path.text != "" && u.path.text[0] != '/'
	firstSegment, _, _ := strings.Cut(u.path.text, "/")
	if spans == nil || rootless && (u.host.present || !u.scheme.present && strings.Contains(firstSegment, ":")) {
		return nil, fmt.Errorf("bad URI(is not URI?): %s", rubytext.InspectString(text))
	}
	if u.query.text = escapeQuery(u.query.text); rootless && u.scheme.present {
		u.opaque = given(u.path.text + u.query.after("?"))
		u.path, u.query = part{}, part{}
	}
	u.settle()
	return u, nil
}

func escapeQuery(query string) string {
	var out strings.Builder
	for _, c := range []byte(query) {
		switch {
		case c == '\t' || c == '\r' || c == '\n':
		case c <= ' ' || c > '~' || strings.IndexByte("\"'<>`", c) >= 0:
			fmt.Fprintf(&out, "%%%02X", c)
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

// settle puts the parts into the form that Ruby keeps.
func (u *URI) settle() {
	u.scheme.text = strings.ToLower(u.scheme.text)
	u.host.present = u.host.text != "" || u.scheme.text == "file" && !u.opaque.present
	u.path.present = !u.opaque.present
	if n, err := strconv.ParseInt(u.port.text, 10, 64); err == nil {
		u.port = given(strconv.FormatInt(n, 10))
	} else {
		u.port = u.defaultPort()
	}
	if u.scheme.text == "file" {
		u.userinfo, u.port = part{}, part{}
		if u.host.text == "localhost" {
			u.host.text = ""
		}
	}
}

func (u *URI) defaultPort() part {
	switch u.scheme.text {
	case "http", "ws":
		return given("80")
	case "https":
		return given("443")
	case "ftp":
		return given("21")
	case "ldap":
		return given("389")
	case "ldaps":
		return given("636")
	}
	return part{}
}

// Build makes a URI from parts by name.
func Build(parts *value.Hash) (*URI, error) {
	u := &URI{}
	for _, name := range PartNames() {
		if v, ok := parts.GetString(name); ok {
			*u.named(name) = given(rubytext.ToS(v))
		}
	}
	if u.scheme.present && u.path.present && u.path.text[0] != '/' && u.scheme.text != "ftp" {
		return nil, fmt.Errorf("bad component(expected absolute path component): %s", u.path.text)
	}
	if u.opaque.present && (u.host.present || u.port.present || u.userinfo.present || u.path.present) {
		return nil, fmt.Errorf("can not set opaque with host, port, userinfo or path: %s", u.opaque.text)
	}
	u.query.text = escapeQuery(u.query.text)
	u.settle()
	_, err := Parse(u.String())
	return u, err
}

// Part returns a part by name: a string, an integer for the port, or nil if the URI lacks it.
func (u *URI) Part(name string) (value.Value, bool) {
	p := u.named(name)
	switch {
	case p == nil || !p.present:
		return nil, p != nil
	case p == &u.port:
		return rubytext.ToI(p.text, 10), true
	case p == &u.path && u.scheme.text == "ftp": // there it is relative to the home folder
		return value.NewString(strings.TrimPrefix(p.text, "/")), true
	}
	return value.NewString(p.text), true
}

func (p part) after(mark string) string {
	if p.present {
		return mark + p.text
	}
	return ""
}

func (p part) before(mark string) string {
	if p.present {
		return p.text + mark
	}
	return ""
}

func (*URI) TypeName() string   { return "URI" }
func (u *URI) HashText() string { return u.path.text }

func (u *URI) String() string {
	if u.opaque.present {
		return u.scheme.before(":") + u.opaque.text + u.fragment.after("#")
	}
	text := u.scheme.before(":")
	if u.host.present || u.scheme.text == "postgres" {
		text += "//"
	}
	if text += u.userinfo.before("@") + u.host.text; u.port != u.defaultPort() {
		text += u.port.after(":")
	}
	if u.host.present && u.path.text != "" && u.path.text[0] != '/' {
		text += "/"
	}
	return text + u.path.text + u.query.after("?") + u.fragment.after("#")
}

// Inspect names the class that Ruby would use.
func (u *URI) Inspect() string {
	class := "Generic"
	if u.defaultPort().present {
		class = strings.ToUpper(u.scheme.text)
	}
	return "#<URI::" + class + " " + u.String() + ">"
}

// Same disregards the case of the host, and takes an empty path for "/".
func (u *URI) Same(other value.Value) bool {
	o, ok := other.(*URI)
	return ok && u.normal() == o.normal()
}

func (u *URI) normal() URI {
	normal := *u
	if normal.host.text = strings.ToLower(u.host.text); u.path == given("") {
		normal.path.text = "/"
	}
	return normal
}

// Merge resolves a reference against u.
func (u *URI) Merge(reference string) (*URI, error) {
	r, err := Parse(reference)
	if err != nil || r.scheme.present {
		return r, err
	}
	if !u.scheme.present {
		return nil, fmt.Errorf("both URI are relative: %s and %s", u, r)
	}
	merged := *u
	authority := r.userinfo.present || r.host.present || r.port.present
	if r.path.text == "" && !authority && !r.query.present {
		merged.fragment = r.fragment.or(u.fragment)
		return &merged, nil
	}
	merged.query, merged.fragment = r.query, r.fragment
	merged.userinfo, merged.host, merged.port = r.userinfo.or(u.userinfo), r.host.or(u.host), r.port.or(u.port)
	if authority {
		merged.path = r.path
	} else if u.path.present {
		merged.path = given(mergePaths(u.path.text, r.path.text))
	}
	return &merged, nil
}

func (p part) or(fallback part) part {
	if p.present {
		return p
	}
	return fallback
}

func mergePaths(base, path string) string {
	switch {
	case path == "":
		path = base
	case path[0] != '/':
		path = base[:strings.LastIndexByte(base, '/')+1] + path
	}
	var kept []string
	segments := strings.Split(strings.TrimPrefix(path, "/"), "/")
	for i, segment := range segments {
		if segment == ".." && len(kept) > 0 {
			kept = kept[:len(kept)-1]
		}
		if segment != "." && segment != ".." {
			kept = append(kept, segment)
		} else if i == len(segments)-1 {
			kept = append(kept, "")
		}
	}
	return "/" + strings.Join(kept, "/")
}
