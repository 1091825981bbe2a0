// Package versions orders the version strings of packages as Puppet's versioncmp does, oddities included:
// 1.0-rc1 comes after 1.0, and a number with a leading zero is compared as text.
package versions

import (
	"cmp"
	"strings"

	"github.com/purser-iac/purser/internal/rubytext"
)

// Compare returns -1, 0 or 1. The first part in which the versions differ decides.
func Compare(a, b string) int {
	for restA, restB := a, b; restA != "" && restB != ""; {
		partA, partB := firstPart(restA), firstPart(restB)
		if partA != partB {
			return compareParts(partA, partB)
		}
		restA, restB = restA[len(partA):], restB[len(partB):]
	}
	return strings.Compare(a, b)
}

// TrimZeros drops the zeros and dots that end a version, ahead of any dash. So 1.0.0 becomes 1, but 1.10 becomes 1.1.
func TrimZeros(version string) string {
	release, rest, dashed := strings.Cut(strings.TrimRight(version, "-"), "-")
	if release = strings.TrimRight(release, ".0"); dashed {
		return release + "-" + rest
	}
	return release
}

type kind uint8

// The separators are in the order in which they sort, and come before all else.
const (
	dash kind = iota
	dot
	digit
	other
)

func kindOf(c byte) kind {
	switch {
	case c == '-':
		return dash
	case c == '.':
		return dot
	case c >= '0' && c <= '9':
		return digit
	}
	return other
}

// firstPart returns a separator, a run of digits or a run of anything else.
func firstPart(version string) string {
	first, end := kindOf(version[0]), 1
	for first >= digit && end < len(version) && kindOf(version[end]) == first {
		end++
	}
	return version[:end]
}

func compareParts(a, b string) int {
	kindA, kindB := kindOf(a[0]), kindOf(b[0])
	switch {
	case kindA < digit || kindB < digit:
		return cmp.Compare(kindA, kindB)
	case kindA == digit && kindB == digit && a[0] != '0' && b[0] != '0':
		return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
	}
	return strings.Compare(rubytext.Upcase(a), rubytext.Upcase(b))
}
