package function

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// A Function is one call in a snippet. Its errors need no place: they are put at the call.
type Function interface {
	// Validate checks the call and its arguments without resolving them.
	Validate() error
	// Dependencies lists the resources that the call and its arguments name. The path is that of the call.
	Dependencies(path *Path) []Dependency
	// DepAttrs names the attributes that they read of one resource, or [catalog.AllAttributes].
	DepAttrs(resource string) []string
	// Result is the value of the call: possibly a *[value.Unknown], or [Absent].
	Result() (value.Value, error)
}

// A Dependency is one mention of a resource.
type Dependency struct {
	Resource string
	// Attribute is the one that is read: a name, [catalog.AllAttributes], or "" for the resource's id.
	Attribute string
	Path      *Path
	Position  catalog.Position
}

// A Path leads from the root of a snippet to a part of it. The nil Path is the root.
type Path struct {
	parent *Path
	step   string
}

// Then returns the path one step further in.
func (p *Path) Then(step string) *Path { return &Path{p, step} }

// String joins the steps with dots.
func (p *Path) String() string {
	switch {
	case p == nil:
		return ""
	case p.parent == nil:
		return p.step
	}
	return p.parent.String() + "." + p.step
}

// Absent is the result that removes its own key or list item.
type Absent struct{}

// TypeName implements [value.Value].
func (Absent) TypeName() string { return "Absent" }

// Validate validates every call in a snippet, which may be nil.
func Validate(s *Snippet) error {
	for call := range calls(s, nil, false) {
		if err := call.Function.Validate(); err != nil {
			return catalog.Locate(err, call.Position)
		}
	}
	return nil
}

// Dependencies lists every mention of a resource in a snippet, in order. The path is that of the snippet.
func Dependencies(s *Snippet, path *Path) []Dependency {
	var found []Dependency
	for call, at := range calls(s, path, true) {
		found = append(found, call.Function.Dependencies(at)...)
	}
	return found
}

// DepAttrs names the attributes that a snippet reads of one resource, sorted. [catalog.AllAttributes] stands for all.
func DepAttrs(s *Snippet, resource string) []string {
	var names []string
	for call := range calls(s, nil, false) {
		names = append(names, call.Function.DepAttrs(resource)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// attributesRead is [DepAttrs] for every resource at once, so that one which names thousands stays linear.
func attributesRead(dependencies []Dependency) map[string][]string {
	var read map[string][]string
	for _, dependency := range dependencies {
		if dependency.Attribute == "" {
			continue
		}
		if read == nil {
			read = map[string][]string{}
		}
		read[dependency.Resource] = append(read[dependency.Resource], dependency.Attribute)
	}
	for resource, names := range read {
		slices.Sort(names)
		read[resource] = slices.Compact(names)
	}
	return read
}

// Edges returns one reference edge for each resource that dependencies name, at its first mention and with its
// [DepAttrs]. The prefix goes before each target.
func Edges(dependencies []Dependency, prefix string) []catalog.Edge {
	var edges []catalog.Edge
	read, seen := attributesRead(dependencies), map[string]bool{}
	for _, d := range dependencies {
		if !seen[d.Resource] {
			seen[d.Resource] = true
			edges = append(edges, catalog.Edge{
				Target: prefix + d.Resource, Kind: catalog.EdgeReference, Attributes: read[d.Resource], Position: d.Position,
			})
		}
	}
	return edges
}

// Resolve returns the value of a snippet, which may be nil. What is not known yet stays in it as a *[value.Unknown].
// The result is [Absent] only if the whole snippet is.
func Resolve(s *Snippet) (value.Value, error) { return resolve(s, Absent{}) }

// resolve takes each absent item or entry of s itself for the given value.
func resolve(s *Snippet, absent value.Value) (value.Value, error) {
	switch {
	case s == nil:
		return nil, nil
	case s.Kind == Scalar:
		return s.Value, nil
	case s.Kind == List:
		return resolveList(s, absent)
	case s.Kind == Map:
		return resolveMap(s, absent)
	}
	v, err := s.Function.Result()
	if err != nil {
		return nil, catalog.Locate(err, s.Position)
	}
	return v, nil
}

func resolveList(s *Snippet, absent value.Value) (value.Value, error) {
	items := make([]value.Value, 0, len(s.Items))
	for _, item := range s.Items {
		v, err := Resolve(item)
		if err != nil {
			return nil, err
		}
		if v == (Absent{}) {
			v = absent
		}
		if v != (Absent{}) {
			items = append(items, v)
		}
	}
	return value.NewArray(items...), nil
}

func resolveMap(s *Snippet, absent value.Value) (value.Value, error) {
	hash := value.NewHash(len(s.Entries))
	for _, entry := range s.Entries {
		v, err := Resolve(entry.Value)
		if err != nil {
			return nil, err
		}
		if v == (Absent{}) {
			v = absent
		}
		if v != (Absent{}) {
			hash.SetString(entry.Key, v)
		}
	}
	return hash, nil
}

// Within returns an error with what it arose in before its text, and at the given place unless it has one.
func Within(err error, at catalog.Position, what string) *catalog.Error {
	failure := *catalog.Locate(err, at)
	failure.Text = what + ": " + failure.Text
	return &failure
}
