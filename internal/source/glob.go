package source

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxGlobSteps bounds the alternatives of a pattern, and the paths visited for it.
const maxGlobSteps = 1 << 20

// Glob returns the paths that match an absolute pattern, as Ruby's Dir.glob does: alternatives in braces in the order
// written, names in sorted order, "**/" for any depth of folders, and a leading dot only where the pattern has one.
// What the pattern spells out, such as "..", stays in the paths.
func (r *Reader) Glob(pattern string) ([]string, error) { return r.glob(pattern, false) }

// GlobHidden is [Reader.Glob] with wildcards that also match a leading dot.
func (r *Reader) GlobHidden(pattern string) ([]string, error) { return r.glob(pattern, true) }

func (r *Reader) glob(pattern string, hidden bool) ([]string, error) {
	alternatives, err := ExpandBraces(pattern)
	if err != nil {
		return nil, err
	}
	walk := globWalk{reader: r, hidden: hidden}
	for _, alternative := range alternatives {
		drive := Drive(alternative)
		if rest, absolute := strings.CutPrefix(alternative[len(drive):], "/"); absolute {
			walk.start(drive, strings.Split(rest, "/"))
		}
	}
	if walk.steps > maxGlobSteps {
		return nil, fmt.Errorf("the pattern %s leads to more than %d paths", pattern, maxGlobSteps)
	}
	return walk.found, nil
}

type globWalk struct {
	reader *Reader
	hidden bool
	steps  int
	found  []string
}

// start skips the folders that are spelt out, if the last of them can be listed. That spares a listing of each.
func (w *globWalk) start(drive string, segments []string) {
	spelt := slices.IndexFunc(segments[:len(segments)-1], func(segment string) bool {
		return segment == "" || segment[0] == '.' || strings.ContainsAny(segment, `*?[\`)
	})
	if spelt < 0 {
		spelt = len(segments) - 1
	}
	if spelt > 0 {
		folder := drive + "/" + strings.Join(segments[:spelt], "/")
		if _, err := w.reader.store.list(w.reader.store.place(folder)); err == nil {
			w.folder(folder+"/", segments[spelt:])
			return
		}
	}
	w.folder(drive+"/", segments)
}

// folder finds the matches for segments in a folder whose path ends with a slash.
func (w *globWalk) folder(folder string, segments []string) {
	if w.steps++; w.steps > maxGlobSteps {
		return
	}
	recursive := false
	for len(segments) > 1 && segments[0] == "**" {
		recursive, segments = true, segments[1:]
	}
	if name, literal := unescapeName(segments[0]); literal && (!recursive || name == "") {
		// A folder on the way is not recorded, or any file added to it would seem to matter. What is sought in it is.
		kind := w.reader.store.kind(w.reader.store.place(folder + name))
		if kind != Folder || len(segments) == 1 {
			w.reader.Touch(folder + name)
		}
		w.follow(folder+name, kind, segments[1:])
		if !recursive {
			return
		}
	}
	entries, _ := w.reader.List(folder) // a folder that cannot be listed has no matches
	for _, entry := range entries {
		if MatchName(segments[0], entry.Name, w.hidden) {
			w.follow(folder+entry.Name, entry.Kind, segments[1:])
		}
		if recursive && entry.Kind == Folder && (w.hidden || entry.Name[0] != '.') && !w.reader.IsLink(folder+entry.Name) {
			w.folder(folder+entry.Name+"/", append([]string{"**"}, segments...))
		}
	}
}

func (w *globWalk) follow(file string, kind Kind, rest []string) {
	switch {
	case len(rest) == 0 && kind != Missing:
		w.found = append(w.found, file)
	case kind == Folder:
		w.folder(file+"/", rest)
	}
}

// IsLink reports whether a path is a symbolic link.
func (r *Reader) IsLink(file string) bool {
	_, ok := r.LinkTarget(file)
	return ok
}

// LinkTarget returns what a symbolic link holds.
func (r *Reader) LinkTarget(file string) (string, bool) {
	target, err := fs.ReadLink(r.store.root, relative(r.Touch(file)))
	return target, err == nil
}

// unescapeName returns the one name that a segment matches, if it has no wildcard.
func unescapeName(segment string) (string, bool) {
	var name strings.Builder
	for i := 0; i < len(segment); i++ {
		switch c := segment[i]; {
		case c == '*' || c == '?' || c == '[':
			return "", false
		case c == '\\' && i+1 < len(segment):
			i++
		}
		name.WriteByte(segment[i])
	}
	return name.String(), true
}

// ExpandBraces returns the patterns that a pattern with {a,b} stands for. One with an unclosed brace stands for none.
func ExpandBraces(pattern string) ([]string, error) {
	var expanded []string
	pending := []string{pattern}
	for steps := 0; len(pending) > 0; steps++ {
		if steps > maxGlobSteps {
			return nil, fmt.Errorf("the pattern %s has too many alternatives", pattern)
		}
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		marks, closed := firstBraces(next)
		if marks == nil {
			expanded = append(expanded, next)
		}
		for i := len(marks) - 1; closed && i > 0; i-- {
			pending = append(pending, next[:marks[0]]+next[marks[i-1]+1:marks[i]]+next[marks[len(marks)-1]+1:])
		}
	}
	return expanded, nil
}

// firstBraces returns the positions of the first opening brace, its commas and its closing brace.
func firstBraces(pattern string) (marks []int, closed bool) {
	depth := 0
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '{':
			if depth++; depth == 1 {
				marks = append(marks, i)
			}
		case c == ',' && depth == 1:
			marks = append(marks, i)
		case c == '}' && depth > 0:
			if depth--; depth == 0 {
				return append(marks, i), true
			}
		}
	}
	return marks, false
}

// MatchName reports whether a name fits a pattern of *, ?, [a-z] and backslash escapes. A slash is not special.
// Unless hidden is set, a leading dot matches only a dot.
func MatchName(pattern, name string, hidden bool) bool {
	if !hidden && strings.HasPrefix(name, ".") && !strings.HasPrefix(strings.TrimPrefix(pattern, `\`), ".") {
		return false
	}
	var afterStar, retry string
	starred := false
	for name != "" {
		if rest, ok := strings.CutPrefix(pattern, "*"); ok {
			pattern, afterStar, retry, starred = rest, rest, name, true
			continue
		}
		c, size := utf8.DecodeRuneInString(name)
		if rest, ok := matchCharacter(pattern, c); ok {
			pattern, name = rest, name[size:]
			continue
		}
		if !starred {
			return false
		}
		_, size = utf8.DecodeRuneInString(retry)
		retry = retry[size:]
		pattern, name = afterStar, retry
	}
	return strings.Trim(pattern, "*") == ""
}

func matchCharacter(pattern string, c rune) (rest string, ok bool) {
	switch {
	case pattern == "":
		return "", false
	case pattern[0] == '?':
		return pattern[1:], true
	case pattern[0] == '[':
		return matchClass(pattern[1:], c)
	}
	want, rest := nextCharacter(pattern)
	return rest, want == c
}

func matchClass(class string, c rune) (rest string, ok bool) {
	negated := strings.HasPrefix(class, "!") || strings.HasPrefix(class, "^")
	if negated {
		class = class[1:]
	}
	found := false
	for class != "" && class[0] != ']' {
		var low, high rune
		low, class = nextCharacter(class)
		if high = low; len(class) > 1 && class[0] == '-' && class[1] != ']' {
			high, class = nextCharacter(class[1:])
		}
		found = found || c == low || c == high || low <= c && c <= high
	}
	rest, closed := strings.CutPrefix(class, "]")
	return rest, closed && found != negated
}

func nextCharacter(pattern string) (rune, string) {
	if len(pattern) > 1 && pattern[0] == '\\' {
		pattern = pattern[1:]
	}
	c, size := utf8.DecodeRuneInString(pattern)
	return c, pattern[size:]
}
