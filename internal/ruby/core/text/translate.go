package text

import (
	"slices"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

func translateMethods() []ruby.Method {
	return slices.Concat(
		withBang("tr", 2, 2, translating(false)),
		withBang("tr_s", 2, 2, translating(true)),
		withBang("delete", 1, ruby.Any, deleteCharacters),
		withBang("squeeze", 0, ruby.Any, squeeze),
		[]ruby.Method{{Name: "count", Min: 1, Max: ruby.Any, Run: on(countCharacters)}})
}

// A selector is a list of characters as tr takes it, such as "^a-z".
type selector struct {
	ranges  [][2]rune
	negated bool
}

func (s str) selector(v ruby.Value, negatable bool) (sel selector, err error) {
	written, err := s.with(v)
	if err != nil {
		return sel, err
	}
	runes := written.runes()
	if sel.negated = negatable && len(runes) > 1 && runes[0] == '^'; sel.negated {
		runes = runes[1:]
	}
	for len(runes) > 0 {
		if len(runes) > 1 && runes[0] == '\\' && slices.Contains([]rune(`\-^`), runes[1]) {
			runes = runes[1:]
		}
		low, high := runes[0], runes[0]
		if len(runes) > 2 && runes[1] == '-' {
			high, runes = runes[2], runes[2:]
		}
		switch {
		case low > high && low < utf8.RuneSelf:
			return sel, s.in.Raise("ArgumentError", `invalid range "%c-%c" in string transliteration`, low, high)
		case low > high:
			return sel, s.in.Raise("ArgumentError", "invalid range in string transliteration")
		}
		sel.ranges, runes = append(sel.ranges, [2]rune{low, high}), runes[1:]
	}
	return sel, written.checkValid()
}

// position returns where r last comes in the list, or -1.
func (sel selector) position(r rune) int {
	found, passed := -1, 0
	for _, bounds := range sel.ranges {
		if bounds[0] <= r && r <= bounds[1] {
			found = passed + int(r-bounds[0])
		}
		passed += int(bounds[1]-bounds[0]) + 1
	}
	return found
}

func (sel selector) selects(r rune) bool { return sel.position(r) >= 0 != sel.negated }

// at returns the character at a position of the list, which is not empty; for any other position, the last one.
func (sel selector) at(position int) rune {
	for _, bounds := range sel.ranges {
		size := int(bounds[1]-bounds[0]) + 1
		if 0 <= position && position < size {
			return bounds[0] + rune(position)
		}
		position -= size
	}
	return sel.ranges[len(sel.ranges)-1][1]
}

// selection returns a test for the characters that all the arguments select.
func (s str) selection(args []ruby.Value) (func(rune) bool, error) {
	selectors := make([]selector, len(args))
	for i, arg := range args {
		var err error
		if selectors[i], err = s.selector(arg, true); err != nil {
			return nil, err
		}
	}
	return func(r rune) bool {
		return !slices.ContainsFunc(selectors, func(sel selector) bool { return !sel.selects(r) })
	}, s.checkValid()
}

// mapCharacters replaces each character, and drops it for a negative result.
func (s str) mapCharacters(change func(rune) rune) string {
	out := make([]byte, 0, len(s.text))
	for _, r := range s.runes() {
		if r = change(r); r >= 0 {
			out = s.encode(out, r)
		}
	}
	return string(out)
}

func translating(squeezes bool) edit {
	return func(c ruby.Call, s str) (string, error) {
		from, err := s.selector(c.Args[0], true)
		if err != nil {
			return "", err
		}
		to, err := s.selector(c.Args[1], false)
		if err != nil {
			return "", err
		}
		previous := rune(-1) // the last character, if it came from a translation
		return s.mapCharacters(func(r rune) rune {
			switch {
			case !from.selects(r):
				previous = -1
				return r
			case len(to.ranges) == 0:
				return -1
			}
			if r = to.at(from.position(r)); squeezes && r == previous {
				return -1
			}
			previous = r
			return r
		}), s.checkValid()
	}
}

func deleteCharacters(c ruby.Call, s str) (string, error) {
	if s.text == "" { // Ruby does not look at the arguments then
		return "", nil
	}
	selects, err := s.selection(c.Args)
	if err != nil {
		return "", err
	}
	return s.mapCharacters(func(r rune) rune {
		if selects(r) {
			return -1
		}
		return r
	}), nil
}

func squeeze(c ruby.Call, s str) (string, error) {
	selects, err := s.selection(c.Args)
	if err != nil {
		return "", err
	}
	previous := rune(-1)
	return s.mapCharacters(func(r rune) rune {
		if r == previous && selects(r) {
			return -1
		}
		previous = r
		return r
	}), nil
}

func countCharacters(c ruby.Call, s str) (ruby.Value, error) {
	selects, err := s.selection(c.Args)
	if err != nil {
		return nil, err
	}
	var count value.Int
	for _, r := range s.runes() {
		if selects(r) {
			count++
		}
	}
	return count, nil
}
