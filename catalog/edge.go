package catalog

// An EdgeMap gives, for the id of a resource, what that resource depends on or is inside of.
// Range over [Catalog.Resources] to visit it in a stable order.
type EdgeMap map[string][]Edge

// An Edge says that a resource depends on Target, whichever side declared it.
type Edge struct {
	Target string
	Kind   EdgeKind
	// Attributes are those of the target that are read; [AllAttributes] stands for all.
	Attributes []string
	// Position is where the edge is declared.
	Position Position
}

// AllAttributes in [Edge.Attributes] says that every attribute is read.
const AllAttributes = "*"

// EdgeKind says why there is an edge.
type EdgeKind string

// The kinds of edge.
const (
	EdgeContainer  EdgeKind = "container"   // the resource is inside the target
	EdgeRequire    EdgeKind = "require"     // the code puts the target first
	EdgeNotify     EdgeKind = "notify"      // likewise, and a change of the target refreshes the resource
	EdgeAuto       EdgeKind = "auto"        // a resource type puts the target first
	EdgeAutoNotify EdgeKind = "auto-notify" // likewise, and a change of the target refreshes the resource
	EdgeReference  EdgeKind = "reference"   // the resource reads something of the target
)
