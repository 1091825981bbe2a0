package report

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// A Lens shows the parts of a catalog to a package that has formats of its own, as the text format would show them:
// without secrets or control characters, and with short paths.
type Lens struct{ w textWriter }

// NewLens heeds the Root and the Colour of the options.
func NewLens(c *catalog.Catalog, options Options) Lens {
	return Lens{textWriter{view: newView(c, options), paint: newPalette(options.Colour)}}
}

// ID returns an id on one line. Those of resources stay distinct when secrets in them are masked.
func (l Lens) ID(id string) string { return OneLine(l.w.target(id)) }

// Text returns any other text on one line.
func (l Lens) Text(text string) string { return OneLine(l.w.mask(text)) }

// Place returns a position without its column.
func (l Lens) Place(at catalog.Position) catalog.Position {
	at = l.w.place(at)
	return catalog.Position{File: OneLine(at.File), Line: at.Line}
}

// Value returns a value as code would write it, or a text of several lines as it is.
func (l Lens) Value(v value.Value) string {
	if text, isText := value.Text(v); isText && HasLines(text) {
		return Printable(l.w.mask(text))
	}
	return l.w.spell(v, 0)
}

// Strong colours a text as an id.
func (l Lens) Strong(text string) string { return l.w.paint.id(text) }

// Faint colours a text as an aside.
func (l Lens) Faint(text string) string { return l.w.paint.faint(text) }

// Alarming colours a text as an error.
func (l Lens) Alarming(text string) string { return l.w.paint.levels[catalog.LevelError](text) }
