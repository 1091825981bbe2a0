// Package semver holds semantic versions and ranges of them, by the rules of Puppet's semantic_puppet library.
// Neither ever changes.
package semver

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

// A Version is a semantic version.
type Version struct {
	Major, Minor, Patch int64
	// prerelease is nil in a release. It is empty only in Min, which so comes before every other version.
	prerelease []identifier
	build      string
}

// An identifier is one of the dotted parts of a pre-release.
type identifier struct {
	text    string
	numeric bool
}

// New returns a version from its parts. As in Puppet, the pre-release counts as one word even if it has dots or digits.
func New(major, minor, patch int64, prerelease, build string) *Version {
	v := &Version{Major: major, Minor: minor, Patch: patch, build: build}
	if prerelease != "" {
		v.prerelease = []identifier{{text: prerelease}}
	}
	return v
}

// Min returns the least version.
func Min() *Version { return &Version{prerelease: []identifier{}} }

// Max returns the greatest version.
func Max() *Version { return &Version{Major: math.MaxInt64} }

// Parse reads a version such as "1.2.3-rc.1+build".
func Parse(text string) (*Version, error) {
	p, ok := parsePartial(strings.TrimSuffix(text, "\n"))
	if !ok || p.known < 3 {
		return nil, fmt.Errorf("Unable to parse '%s' as a semantic version identifier", text)
	}
	return p.Version, p.check()
}

// A partial is a version of which only the first few numbers are known, as in "1.x". The others are zero.
type partial struct {
	*Version
	known int
}

func parsePartial(text string) (partial, bool) {
	p := partial{Version: &Version{}}
	text, build, hasBuild := strings.Cut(text, "+")
	text, prerelease, hasPrerelease := strings.Cut(text, "-")
	numbers := strings.Split(text, ".")
	if len(numbers) > 3 || len(numbers) < 3 && (hasBuild || hasPrerelease) ||
		hasBuild && !IsQualifier(build) || hasPrerelease && !IsQualifier(prerelease) {
		return p, false
	}
	for i, digits := range numbers {
		if digits == "x" || digits == "X" || digits == "*" {
			continue
		}
		n, err := strconv.ParseInt(digits, 10, 64)
		if err != nil || hasLeadingZero(digits) {
			return p, false
		}
		if *[]*int64{&p.Major, &p.Minor, &p.Patch}[i] = n; p.known == i {
			p.known++
		}
	}
	if p.build = build; hasPrerelease {
		for part := range strings.SplitSeq(prerelease, ".") {
			p.prerelease = append(p.prerelease, identifier{part, strings.Trim(part, "0123456789") == ""})
		}
	}
	return p, true
}

func (p partial) check() error {
	if slices.ContainsFunc(p.prerelease, func(id identifier) bool { return id.numeric && hasLeadingZero(id.text) }) {
		return errors.New("Numeric pre-release identifiers MUST NOT contain leading zeroes")
	}
	return nil
}

func hasLeadingZero(digits string) bool { return len(digits) > 1 && digits[0] == '0' }

// IsQualifier reports whether text can be a pre-release or a build.
func IsQualifier(text string) bool {
	for part := range strings.SplitSeq(text, ".") {
		if part == "" || strings.ContainsFunc(part, func(r rune) bool {
			return r != '-' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
		}) {
			return false
		}
	}
	return true
}

func (*Version) TypeName() string   { return "SemVer" }
func (v *Version) HashText() string { return v.String() }

// Same tells apart versions that differ only in their build, which Compare does not.
func (v *Version) Same(other value.Value) bool {
	o, ok := other.(*Version)
	return ok && v.Compare(o) == 0 && v.build == o.build
}

func (v *Version) String() string {
	text := fmt.Sprintf("%d.%d.%d", v.Major, v.Minor, v.Patch)
	if v.Major == math.MaxInt64 {
		text = "Infinity.0.0"
	}
	if v.prerelease != nil {
		text += "-" + v.Prerelease()
	}
	if v.build != "" {
		text += "+" + v.build
	}
	return text
}

// Prerelease returns what follows the hyphen.
func (v *Version) Prerelease() string {
	parts := make([]string, len(v.prerelease))
	for i, id := range v.prerelease {
		parts[i] = id.text
	}
	return strings.Join(parts, ".")
}

// Build returns what follows the plus sign.
func (v *Version) Build() string { return v.build }

// Stable reports whether v is not a pre-release.
func (v *Version) Stable() bool { return len(v.prerelease) == 0 }

// Next returns the release after v in which the major (0), minor (1) or patch (2) number is one higher.
func (v *Version) Next(part int) *Version {
	switch part {
	case 0:
		return &Version{Major: v.Major + 1}
	case 1:
		return &Version{Major: v.Major, Minor: v.Minor + 1}
	}
	return &Version{Major: v.Major, Minor: v.Minor, Patch: v.Patch + 1}
}

func (v *Version) compareNumbers(o *Version) int {
	return cmp.Or(cmp.Compare(v.Major, o.Major), cmp.Compare(v.Minor, o.Minor), cmp.Compare(v.Patch, o.Patch))
}

// Compare returns -1, 0 or 1 as v comes before, with or after o.
func (v *Version) Compare(o *Version) int {
	return cmp.Or(v.compareNumbers(o), trueFirst(v.prerelease != nil, o.prerelease != nil),
		slices.CompareFunc(v.prerelease, o.prerelease, compareIdentifiers))
}

func compareIdentifiers(a, b identifier) int {
	if a.numeric && b.numeric && len(a.text) != len(b.text) {
		return cmp.Compare(len(a.text), len(b.text))
	}
	return cmp.Or(trueFirst(a.numeric, b.numeric), cmp.Compare(a.text, b.text))
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
