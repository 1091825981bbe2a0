package semver

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/purser-iac/purser/catalog/value"
)

// A Range is a set of versions: the union of some spans.
type Range struct {
	spans []span
	text  string
}

// A span holds the releases between two bounds, and the pre-releases of any version that a bound is a pre-release of.
// The span "*" holds every pre-release too.
type span struct {
	low, high  bound
	everything bool
}

// A bound that is not set is at Min or Max.
type bound struct {
	*Version
	excluded bool
}

func whole() span      { return span{low: bound{Version: Min()}, high: bound{Version: Max()}} }
func everything() span { return span{whole().low, whole().high, true} }
func nothing() span    { return upTo(Min(), true) }

func from(v *Version, excluded bool) span { return span{low: bound{v, excluded}, high: whole().high} }
func upTo(v *Version, excluded bool) span { return span{low: whole().low, high: bound{v, excluded}} }

// ParseRange reads a range such as ">=1.2.0 <2.0.0 || 3.x".
func ParseRange(text string) (*Range, error) {
	if text == "" {
		return &Range{[]span{everything()}, "*"}, nil
	}
	var spans []span
	for option := range strings.SplitSeq(afterOperator().ReplaceAllString(text, "$1"), "||") {
		s, ok := parseSpan(strings.Fields(option))
		if !ok {
			return nil, fmt.Errorf("Unparsable version range: \"%s\"", text)
		}
		spans = append(spans, s)
	}
	return newRange(spans, text), nil
}

var afterOperator = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([><=~^])(?:\s+|v)`) })

func parseSpan(terms []string) (span, bool) {
	if len(terms) == 3 && terms[1] == "-" {
		low, okLow := parsePartial(terms[0])
		high, okHigh := parsePartial(terms[2])
		return span{low: bound{Version: low.Version}, high: bound{Version: high.Version}}, okLow && okHigh
	}
	if len(terms) == 0 {
		return nothing(), true
	}
	s := everything()
	for _, term := range terms {
		operand := strings.TrimLeft(term, "<>=~^")
		p, ok := parsePartial(operand)
		if !ok || p.check() != nil {
			return s, false
		}
		limit, ok := comparison(term[:len(term)-len(operand)], p)
		if !ok {
			return s, false
		}
		s = s.intersect(limit)
	}
	return s, true
}

func comparison(operator string, p partial) (span, bool) {
	switch operator {
	case ">=":
		return from(p.Version, false), true
	case "<":
		return upTo(p.Version, true), true
	case ">":
		if p.known == 0 {
			return nothing(), true
		} else if p.known < 3 {
			return from(p.Next(p.known-1), false), true
		}
		return from(p.Version, true), true
	case "<=":
		if p.known == 0 {
			return everything(), true
		} else if p.known < 3 {
			return upTo(p.Next(p.known-1), true), true
		}
		return upTo(p.Version, false), true
	case "", "=":
		if p.known == 3 {
			return span{low: bound{Version: p.Version}, high: bound{Version: p.Version}}, true
		}
	case "^":
		if p.Major > 0 {
			return p.keeping(1), true
		}
		return p.keeping(min(p.known, 2)), p.known > 0
	case "~", "~>", "~=":
	default:
		return span{}, false
	}
	return p.keeping(min(p.known, 2)), true
}

// keeping returns the versions from p on that have the same first few numbers.
func (p partial) keeping(numbers int) span {
	if numbers == 0 {
		return everything()
	}
	low := p.Version
	if p.known < 3 {
		low = &Version{Major: p.Major}
		if p.known == 2 {
			low.Minor = p.Minor
		}
	}
	return span{low: bound{Version: low}, high: bound{p.Next(numbers - 1), true}}
}

// Between returns the range from low to high. Its text names them the wrong way round, as Puppet's does.
func Between(low, high *Version, excludeHigh bool) *Range {
	text := high.String() + " - " + low.String()
	if excludeHigh {
		text = ">=" + high.String() + " <" + low.String()
	}
	return newRange([]span{{low: bound{Version: low}, high: bound{high, excludeHigh}}}, text)
}

func newRange(spans []span, text string) *Range {
	r := &Range{text: text}
	for _, s := range slices.DeleteFunc(spans, span.empty) {
		for i := 0; i < len(r.spans); i++ {
			if s.reaches(r.spans[i]) && r.spans[i].reaches(s) {
				s, r.spans, i = s.hull(r.spans[i]), slices.Delete(r.spans, i, i+1), -1
			}
		}
		r.spans = append(r.spans, s)
	}
	if len(r.spans) == 0 {
		r.spans = []span{nothing()}
	}
	return r
}

func compareLows(a, b bound) int {
	return cmp.Or(a.Compare(b.Version), trueFirst(b.excluded, a.excluded))
}
func compareHighs(a, b bound) int {
	return cmp.Or(a.Compare(b.Version), trueFirst(a.excluded, b.excluded))
}

func (s span) intersect(o span) span {
	return span{
		slices.MaxFunc([]bound{s.low, o.low}, compareLows), slices.MinFunc([]bound{s.high, o.high}, compareHighs),
		s.everything && o.everything,
	}
}

func (s span) hull(o span) span {
	return span{
		slices.MinFunc([]bound{s.low, o.low}, compareLows), slices.MaxFunc([]bound{s.high, o.high}, compareHighs),
		s.everything || o.everything,
	}
}

func (s span) empty() bool {
	order := s.low.Compare(s.high.Version)
	return order > 0 || order == 0 && (s.low.excluded || s.high.excluded)
}

// reaches reports whether no release lies after s and before o.
func (s span) reaches(o span) bool {
	order := s.high.Compare(o.low.Version)
	return order > 0 || order == 0 && !(s.high.excluded && o.low.excluded) ||
		!s.high.excluded && !o.low.excluded && s.high.Next(2).Same(o.low.Version)
}

func (s span) single() bool { return s.low.Compare(s.high.Version) == 0 && !s.empty() }

func (s span) includes(v *Version) bool {
	if s.single() {
		return s.low.Same(v)
	}
	admits := func(b bound) bool { return !b.Stable() && b.compareNumbers(v) == 0 }
	return compareLows(s.low, bound{Version: v}) <= 0 && compareHighs(s.high, bound{Version: v}) >= 0 &&
		(v.Stable() || s.everything || admits(s.low) || admits(s.high))
}

func (s span) String() string {
	switch {
	case s.everything:
		return "*"
	case s.empty():
		return "<0.0.0"
	case s.single():
		return s.low.String()
	}
	var terms []string
	if !s.low.Same(Min()) {
		terms = append(terms, s.low.term(">"))
	}
	if !s.high.Same(Max()) {
		terms = append(terms, s.high.term("<"))
	}
	return strings.Join(terms, " ")
}

func (b bound) term(operator string) string {
	if !b.excluded {
		operator += "="
	}
	return operator + b.String()
}

func (*Range) TypeName() string   { return "SemVerRange" }
func (r *Range) HashText() string { return r.Inspect() }

// String returns the range as it was written.
func (r *Range) String() string { return r.text }

// Inspect returns the range in terms of comparisons.
func (r *Range) Inspect() string {
	texts := make([]string, len(r.spans))
	for i, s := range r.spans {
		texts[i] = s.String()
	}
	return strings.Join(texts, " || ")
}

func (r *Range) Same(other value.Value) bool {
	o, ok := other.(*Range)
	return ok && r.Inspect() == o.Inspect()
}

// Includes reports whether v is in the range.
func (r *Range) Includes(v *Version) bool {
	return slices.ContainsFunc(r.spans, func(s span) bool { return s.includes(v) })
}

// Ends returns the bounds of a range that has no gaps, and else nils.
func (r *Range) Ends() (low, high *Version, excludeLow, excludeHigh bool) {
	if len(r.spans) > 1 {
		return nil, nil, false, false
	}
	s := r.spans[0]
	return s.low.Version, s.high.Version, s.low.excluded, s.high.excluded
}

// Covers reports whether inner lies within r. Like Puppet, it does not ask whether a lower bound is excluded.
func (r *Range) Covers(inner *Range) bool {
	return !slices.ContainsFunc(inner.spans, func(narrow span) bool {
		return !slices.ContainsFunc(r.spans, func(wide span) bool {
			return wide.low.Compare(narrow.low.Version) <= 0 && compareHighs(wide.high, narrow.high) >= 0
		})
	})
}

// Join returns the union of two ranges without gaps, if one starts in the other or where the other stops.
func (r *Range) Join(o *Range) (*Range, bool) {
	if len(r.spans) > 1 || len(o.spans) > 1 {
		return nil, false
	}
	a, b := r.spans[0], o.spans[0]
	leadsTo := func(a, b span) bool {
		return a.includes(b.low.Version) || a.high.excluded && a.high.Same(b.low.Version)
	}
	hull := a.hull(b)
	return Between(hull.low.Version, hull.high.Version, hull.high.excluded), leadsTo(a, b) || leadsTo(b, a)
}

// Intersect returns the versions that are in both ranges.
func (r *Range) Intersect(o *Range) *Range {
	var spans []span
	for _, a := range r.spans {
		for _, b := range o.spans {
			spans = append(spans, a.intersect(b))
		}
	}
	both := newRange(spans, "")
	both.text = both.Inspect()
	return both
}
