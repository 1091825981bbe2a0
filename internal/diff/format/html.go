package format

import (
	"crypto/sha256"
	_ "embed" // for the page
	"encoding/base64"
	"encoding/json"
	"html"
	"io"
	"strings"

	"github.com/purser-iac/purser/internal/diff"
)

var (
	//go:embed page/page.html
	pageMarkup string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// pageData is a report in the words that the page shows. Its script builds from it only what is in view.
type pageData struct {
	Nodes     []string       `json:"nodes"`
	Refreshes []diff.Refresh `json:"refreshes"`
	Notes     []string       `json:"notes,omitempty"`
	Sections  []section      `json:"sections"`
}

// A section is a group of changes, or a failure.
type section struct {
	// Kind is "group", "broken", "fixed" or "failing".
	Kind    string `json:"kind"`
	Heading string `json:"heading"`
	// Nodes are indexes of the page's.
	Nodes   []int   `json:"nodes"`
	Error   string  `json:"error,omitempty"`
	Changes []entry `json:"changes,omitempty"`
}

type entry struct {
	Action    diff.Action `json:"action"`
	Title     string      `json:"title"`
	Type      string      `json:"type"`
	Container bool        `json:"container,omitempty"`
	Where     string      `json:"where,omitempty"`
	Note      string      `json:"note,omitempty"`
	Rows      []row       `json:"rows,omitempty"`
}

// A row is an attribute, or else an ordering or an effect, which have no name.
type row struct {
	Name   string   `json:"name,omitempty"`
	Text   string   `json:"text,omitempty"`
	Origin string   `json:"origin,omitempty"`
	Diff   []string `json:"diff,omitempty"`
	Effect bool     `json:"effect,omitempty"`
}

// HTML writes one page that needs no other file. Its policy lets only its own script and style run, and nothing load.
func HTML(out io.Writer, r *diff.Report) error {
	data, err := json.Marshal(newPageData(r)) // which escapes <, so no text can end the element that holds it
	if err != nil {
		return err
	}
	// A browser hashes the text as it has parsed it, and a checkout on Windows may have other line ends.
	style, script := strings.ReplaceAll(pageStyle, "\r", ""), strings.ReplaceAll(pageScript, "\r", "")
	_, err = strings.NewReplacer(
		"{{policy}}", "default-src 'none'; base-uri 'none'; style-src "+sourceHash(style)+"; script-src "+sourceHash(script),
		"{{from}}", html.EscapeString(r.From), "{{to}}", html.EscapeString(r.To), "{{headline}}", html.EscapeString(r.Headline()),
		"{{style}}", style, "{{script}}", script, "{{data}}", string(data),
	).WriteString(out, pageMarkup)
	return err
}

func sourceHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func newPageData(r *diff.Report) *pageData {
	data := &pageData{Nodes: r.Nodes, Refreshes: r.Refreshes(), Notes: r.Notes, Sections: []section{}}
	index := make(map[string]int, len(r.Nodes))
	for i, node := range r.Nodes {
		index[node] = i
	}
	add := func(s section, nodes []string) {
		s.Heading = strings.TrimSpace(s.Heading + " " + r.On(nodes))
		for _, node := range nodes {
			s.Nodes = append(s.Nodes, index[node])
		}
		data.Sections = append(data.Sections, s)
	}
	addFailures := func(kind string, f fate) {
		for _, failure := range f.failures {
			add(section{Kind: kind, Heading: f.heading, Error: located(failure.Cause)}, failure.Nodes)
		}
	}
	addFailures("broken", broken(r))
	addFailures("fixed", fixed(r))
	for _, group := range r.Groups {
		s := section{Kind: "group", Heading: "Changes"}
		for i := range group.Changes {
			s.Changes = append(s.Changes, newEntry(&group.Changes[i]))
		}
		add(s, group.Nodes)
	}
	addFailures("failing", failing(r))
	return data
}

func newEntry(c *diff.Change) entry {
	e := entry{Action: c.Action, Title: c.Title(), Type: c.Type, Container: c.Container, Where: c.Where(), Note: c.Note}
	for _, a := range c.Attributes {
		e.Rows = append(e.Rows, row{Name: a.Name, Text: a.Summary(c.Action), Origin: a.Origin, Diff: a.Diff})
	}
	for _, ordering := range c.Ordering {
		e.Rows = append(e.Rows, row{Text: ordering.Summary(c.Action)})
	}
	if len(c.Refreshes) > 0 {
		e.Rows = append(e.Rows, row{Text: "refreshes " + strings.Join(c.Refreshes, ", "), Effect: true})
	}
	for _, reader := range c.ReadBy {
		e.Rows = append(e.Rows, row{Text: "read by " + reader.Summary(), Effect: true})
	}
	return e
}
