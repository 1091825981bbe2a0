package catalog

import "strconv"

// A Position is a place in a source file. Lines and columns count from 1, columns in characters; 0 is unknown.
type Position struct {
	File   string
	Line   int
	Column int
}

// IsZero reports whether nothing is known about the place.
func (p Position) IsZero() bool { return p.File == "" && p.Line == 0 }

// String returns file:line:column, as far as these are known.
func (p Position) String() string {
	text := p.File
	if p.Line > 0 {
		text += ":" + strconv.Itoa(p.Line)
		if p.Column > 0 {
			text += ":" + strconv.Itoa(p.Column)
		}
	}
	return text
}

// An Origin says what gave a parameter its value, and where.
type Origin struct {
	Kind OriginKind
	// Position may be nil. It points into data that compiles share, so it must not be changed.
	Position *Position
}

// Place returns the position, or the zero Position if there is none.
func (o Origin) Place() Position {
	if o.Position == nil {
		return Position{}
	}
	return *o.Position
}

// OriginKind is a way in which a value is set.
type OriginKind uint8

// The ways in which a value is set.
const (
	Declared         OriginKind = iota // written where the resource or module is declared
	LookedUp                           // found in data, such as Hiera's
	ParameterDefault                   // the default in a module's list of parameters
	ResourceDefault                    // a default for all resources of a type
	Overridden                         // set later, by naming the resource
	Collected                          // set later, by a query that matched the resource
	Inherited                          // handed down by a container
	Related                            // added by a statement that orders resources
	Implied                            // taken from the title
)

// String returns the name of the kind in JSON output.
func (k OriginKind) String() string {
	return [...]string{
		"declared", "lookup", "default", "resource-default", "override", "collector", "inherited", "relationship", "title",
	}[k]
}
