// Package suggest finds the name that was probably meant.
package suggest

import "strings"

// Nearest returns the candidate that is closest to name, or "" if none is close enough to be a slip.
// Case is ignored, and of equally close candidates the first in byte order wins.
func Nearest(name string, candidates []string) string {
	wanted := []rune(strings.ToLower(name))
	best, bestDistance := "", min(max(len(wanted)/3, 1), 3)+1
	for _, candidate := range candidates {
		if candidate == name || abs(len(candidate)-len(name)) > bestDistance {
			continue
		}
		d := distance(wanted, []rune(strings.ToLower(candidate)))
		if d < len(wanted) && (d < bestDistance || d == bestDistance && best != "" && candidate < best) {
			best, bestDistance = candidate, d
		}
	}
	return best
}

func abs(n int) int { return max(n, -n) }

// distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := previous[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(replace, previous[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, previous, row = previous, row, older
	}
	return previous[len(b)]
}
