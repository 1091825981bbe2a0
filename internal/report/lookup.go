package report

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/lookup"
	"github.com/purser-iac/purser/internal/puppet/inquiry"
)

// lookupVersion changes when a key that docs/commands/lookup.md lists goes or changes its meaning.
const lookupVersion = "1"

// shownPerGroup is how many of a group's nodes and sources the text names.
const shownPerGroup = 8

// clearView shows data as it is, since to ask for a key is to ask for its value. Only what is Sensitive stays hidden.
func clearView(options Options) *view { return newView(&catalog.Catalog{}, options) }

// Data returns a value alone, as JSON or else as YAML.
func Data(v value.Value, options Options) []byte {
	if options.Format == JSON {
		return lookupJSON(options, func(d document) { d.value(v, 0) })
	}
	out := &yamlEncoder{}
	document{out, clearView(options)}.value(v, 0)
	return append(out.bytes, '\n')
}

func lookupJSON(options Options, write func(document)) []byte {
	out := &jsonEncoder{layout: indented}
	write(document{out, clearView(options)})
	return append(out.bytes, '\n')
}

// An Explanation is an answer of Hiera with how much to say about it.
type Explanation struct {
	*inquiry.Answer
	// Merge is the one that was asked for, which overrules lookup_options.
	Merge value.Value
	// Data lists the attempts for the keys, and Options those for their lookup_options.
	Data, Options bool
	// Failed says that there is no result, since the lookup ended in an error.
	Failed bool
}

// Explain returns each place that a lookup tried, as JSON or else as text.
func Explain(e Explanation, options Options) []byte {
	if options.Format == JSON {
		return lookupJSON(options, e.encode)
	}
	w := textWriter{&bytes.Buffer{}, clearView(options), newPalette(options.Colour)}
	for _, search := range e.Searches {
		w.search(e, search)
	}
	switch {
	case !e.Data || e.Failed:
		return bytes.TrimSuffix(w.Bytes(), []byte("\n"))
	case !e.Found:
		w.WriteString(w.paint.heading("No value") + "\n")
		return w.Bytes()
	case e.Searches[len(e.Searches)-1].Found:
		w.WriteString(w.paint.heading("Result") + "\n")
	default:
		w.WriteString(w.paint.heading("Result, by --default") + "\n")
	}
	w.indented(e.Value)
	return w.Bytes()
}

func (w textWriter) indented(v value.Value) {
	for line := range strings.Lines(string(Data(v, Options{}))) {
		w.WriteString(strings.TrimRight("  "+line, " \n") + "\n")
	}
}

func (w textWriter) fileAndLine(at catalog.Position) string {
	at = w.place(at)
	at.Column = 0
	return OneLine(at.String())
}

func (w textWriter) search(e Explanation, search inquiry.Search) {
	if e.Options {
		fmt.Fprintf(w, "%s for %s\n", w.paint.heading("lookup_options"), w.paint.id(OneLine(search.Key)))
		w.attempts(search.OptionAttempts, "  ")
		w.WriteString("\n")
	}
	w.WriteString(w.paint.id(OneLine(search.Key)) + "\n")
	byOptions := w.paint.faint("by lookup_options (" + w.fileAndLine(search.OptionsAt) + ")")
	switch {
	case e.Merge != nil:
		fmt.Fprintf(w, "  merge: %s  %s\n", w.spellFlat(e.Merge), w.paint.faint("by --merge"))
	case search.Merge != nil:
		fmt.Fprintf(w, "  merge: %s  %s\n", w.spellFlat(search.Merge), byOptions)
	default:
		w.WriteString("  merge: 'first'\n")
	}
	if search.ConvertTo != nil {
		fmt.Fprintf(w, "  convert_to: %s  %s\n", w.spellFlat(search.ConvertTo), byOptions)
	}
	if e.Data {
		w.attempts(search.Attempts, "  ")
	}
	w.WriteString("\n")
}

// eachAttempt visits those of the first depth in a list, each with the attempts of the keys that its value interpolates.
func eachAttempt(attempts []inquiry.Attempt, visit func(attempt inquiry.Attempt, inner []inquiry.Attempt)) {
	start := 0
	for i, attempt := range attempts {
		if attempt.Depth <= attempts[len(attempts)-1].Depth {
			visit(attempt, attempts[start:i])
			start = i + 1
		}
	}
}

func (w textWriter) attempts(attempts []inquiry.Attempt, margin string) {
	var previous inquiry.Attempt
	eachAttempt(attempts, func(attempt inquiry.Attempt, inner []inquiry.Attempt) {
		if attempt.Depth > 0 && attempt.Key != previous.Key {
			fmt.Fprintf(w, "%sinterpolates %s\n", margin, w.paint.id(OneLine(attempt.Key)))
		}
		if attempt.Config != previous.Config || attempt.Key != previous.Key {
			w.WriteString(margin + w.paint.heading(w.fileAndLine(catalog.Position{File: attempt.Config})) + "\n")
		}
		previous = attempt
		place, outcome := catalog.Position{File: attempt.Location}, w.paint.faint("no such key")
		if attempt.Missing {
			outcome = w.paint.faint("no such file")
		} else if attempt.Found {
			place, outcome = attempt.Position, w.paint.hint("found")+" "+brief(w.spellFlat(attempt.Value))
		}
		where := strings.TrimSuffix(w.paint.name(OneLine(attempt.Level))+": "+w.fileAndLine(place), " ")
		fmt.Fprintf(w, "%s  %s  %s\n", margin, where, outcome)
		w.attempts(inner, margin+"    ")
	})
}

func (e Explanation) encode(d document) {
	d.beginObject()
	d.key("version")
	d.literal(lookupVersion)
	d.outcome(e.Found && !e.Failed, e.Value)
	d.list("searches", len(e.Searches), func(i int) {
		search := e.Searches[i]
		d.beginObject()
		d.field("key", search.Key)
		d.truth("found", search.Found)
		if search.Merge != nil || search.ConvertTo != nil {
			d.key("lookup_options")
			d.beginObject()
			d.optional("merge", search.Merge)
			d.optional("convert_to", search.ConvertTo)
			d.position(search.OptionsAt)
			d.endObject()
		}
		if e.Options {
			d.attempts("option_attempts", search.OptionAttempts)
		}
		if e.Data {
			d.attempts("attempts", search.Attempts)
		}
		d.endObject()
	})
	d.endObject()
}

func (d document) optional(name string, v value.Value) {
	if v != nil {
		d.key(name)
		d.value(v, 0)
	}
}

func (d document) outcome(found bool, v value.Value) {
	if d.truth("found", found); found {
		d.key("value")
		d.value(v, 0)
	}
}

func (d document) attempts(name string, attempts []inquiry.Attempt) {
	if len(attempts) == 0 {
		return
	}
	d.key(name)
	d.beginArray()
	eachAttempt(attempts, func(attempt inquiry.Attempt, inner []inquiry.Attempt) {
		d.beginObject()
		d.field("key", attempt.Key)
		d.field("config", d.place(catalog.Position{File: attempt.Config}).File)
		d.field("level", attempt.Level)
		d.field("location", d.place(catalog.Position{File: attempt.Location}).File)
		d.flag("missing", attempt.Missing)
		d.outcome(attempt.Found, attempt.Value)
		d.position(attempt.Position)
		d.attempts("interpolations", inner)
		d.endObject()
	})
	d.endArray()
}

// Groups returns the values that the nodes of a fleet have for a key, as JSON or else as text.
func Groups(groups []*lookup.Group, options Options) []byte {
	if options.Format == JSON {
		return lookupJSON(options, func(d document) { d.groups(groups) })
	}
	w := textWriter{&bytes.Buffer{}, clearView(options), newPalette(options.Colour)}
	for i, group := range groups {
		if i > 0 {
			w.WriteString("\n")
		}
		fmt.Fprintf(w, "%s %s\n", w.paint.heading(Counted(len(group.Nodes), "node")+":"), some(group.Nodes, OneLine))
		if len(group.Sources) > 0 {
			w.WriteString(w.paint.faint("from "+some(group.Sources, w.fileAndLine)) + "\n")
		}
		switch {
		case group.Error != "":
			fmt.Fprintf(w, "  %s %s\n", w.paint.levels[catalog.LevelError]("error:"), OneLine(group.Error))
		case group.Found:
			w.indented(group.Value)
		default:
			w.WriteString(w.paint.faint("  (no value)") + "\n")
		}
	}
	return w.Bytes()
}

// some spells the first items of a list, and counts the rest.
func some[T any](items []T, spell func(T) string) string {
	var texts []string
	for _, item := range items[:min(len(items), shownPerGroup)] {
		texts = append(texts, spell(item))
	}
	if rest := len(items) - len(texts); rest > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(texts, ", "), rest)
	}
	return strings.Join(texts, ", ")
}

func (d document) groups(groups []*lookup.Group) {
	d.beginObject()
	d.key("version")
	d.literal(lookupVersion)
	d.list("groups", len(groups), func(i int) {
		group := groups[i]
		d.beginObject()
		d.outcome(group.Found, group.Value)
		d.field("error", group.Error)
		d.list("sources", len(group.Sources), func(i int) {
			d.beginObject()
			d.position(group.Sources[i])
			d.endObject()
		})
		d.list("nodes", len(group.Nodes), func(i int) { d.text(group.Nodes[i]) })
		d.endObject()
	})
	d.endObject()
}
