package regex

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"
)

type span struct{ low, high rune }

// A set holds characters as spans that are in order and do not touch. It is never changed.
type set []span

// rawByte is the character that stands for a byte beyond ASCII which is not text. No text holds a surrogate.
func rawByte(b byte) rune { return 0xDC00 + rune(b) }

func single(r rune) set { return set{{r, r}} }

// normalized puts spans that were gathered in any order into shape, in place.
func (s set) normalized() set {
	slices.SortFunc(s, func(a, b span) int { return cmp.Compare(a.low, b.low) })
	merged := s[:0]
	for _, next := range s {
		if last := len(merged) - 1; last >= 0 && next.low <= merged[last].high+1 {
			merged[last].high = max(merged[last].high, next.high)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

func (s set) union(other set) set { return slices.Concat(s, other).normalized() }

func (s set) intersection(other set) set {
	return s.complement().union(other.complement()).complement()
}

func (s set) complement() set {
	gaps, next := make(set, 0, len(s)+1), rune(0)
	for _, taken := range s {
		if taken.low > next {
			gaps = append(gaps, span{next, taken.low - 1})
		}
		next = taken.high + 1
	}
	if next <= unicode.MaxRune {
		gaps = append(gaps, span{next, unicode.MaxRune})
	}
	return gaps
}

func (s set) contains(r rune) bool {
	i := sort.Search(len(s), func(i int) bool { return s[i].high >= r })
	return i < len(s) && s[i].low <= r
}

// folded adds the other cases of every member.
func (s set) folded() set {
	all := slices.Clone(s)
	add := func(from, to rune) {
		for r := from; r <= to; r++ {
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				if !s.contains(other) {
					all = append(all, span{other, other})
				}
			}
		}
	}
	for _, members := range s {
		if members.high-members.low < 64 {
			add(members.low, members.high)
			continue
		}
		for _, cased := range unicode.CaseRanges {
			add(max(members.low, rune(cased.Lo)), min(members.high, rune(cased.Hi)))
		}
	}
	return all.normalized()
}

// foldedAsClass copies a fault of Onigmo: a class gains no other case from U+0080 to U+00FF.
// The Kelvin sign and the long s are cases of ASCII letters only for members that are also in spelled: \W holds both,
// and yet [^\W] must match k and s.
func (s set) foldedAsClass(spelled set) set {
	ascii, latin := set{{0, unicode.MaxASCII}}, set{{0x80, 0xFF}}
	narrow := s.intersection(ascii).folded().intersection(ascii)
	wide := s.intersection(ascii.complement()).folded().intersection(ascii.complement())
	bridges := set{{'K', 'K'}, {'S', 'S'}, {'k', 'k'}, {'s', 's'}, {'ſ', 'ſ'}, {'\u212A', '\u212A'}}
	crossing := bridges.intersection(s).intersection(spelled)
	return slices.Concat(s, narrow, wide.intersection(latin.complement()), crossing.folded()).normalized()
}

func tableSet(tables ...*unicode.RangeTable) set {
	var s set
	add := func(low, high, stride rune) {
		if stride == 1 {
			s = append(s, span{low, high})
			return
		}
		for r := low; r <= high; r += stride {
			s = append(s, span{r, r})
		}
	}
	for _, table := range tables {
		for _, r := range table.R16 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
		for _, r := range table.R32 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
	}
	return s.normalized()
}

// posixSet returns the characters of a POSIX bracket.
func posixSet(name string, asciiOnly bool) (set, bool) {
	s := asciiPosixSet(name)
	if s == nil || asciiOnly || name == "ascii" || name == "xdigit" {
		return s, s != nil
	}
	return remembered("[:"+name, func() set { return s.union(unicodePosixSet(name)) }), true
}

func asciiPosixSet(name string) set {
	switch name {
	case "alnum":
		return set{{'0', '9'}, {'A', 'Z'}, {'a', 'z'}}
	case "alpha":
		return set{{'A', 'Z'}, {'a', 'z'}}
	case "ascii":
		return set{{0, 0x7f}}
	case "blank":
		return set{{'\t', '\t'}, {' ', ' '}}
	case "cntrl":
		return set{{0, 0x1f}, {0x7f, 0x7f}}
	case "digit":
		return set{{'0', '9'}}
	case "graph":
		return set{{'!', '~'}}
	case "lower":
		return set{{'a', 'z'}}
	case "print":
		return set{{' ', '~'}}
	case "punct":
		return set{{'!', '/'}, {':', '@'}, {'[', '`'}, {'{', '~'}}
	case "space":
		return set{{'\t', '\r'}, {' ', ' '}}
	case "upper":
		return set{{'A', 'Z'}}
	case "word":
		return set{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}
	case "xdigit":
		return set{{'0', '9'}, {'A', 'F'}, {'a', 'f'}}
	}
	return nil
}

func unicodePosixSet(name string) set {
	switch name {
	case "alnum":
		return tableSet(unicode.L, unicode.Nl, unicode.Other_Alphabetic, unicode.Nd)
	case "alpha":
		return tableSet(unicode.L, unicode.Nl, unicode.Other_Alphabetic)
	case "blank":
		return tableSet(unicode.Zs)
	case "cntrl":
		return tableSet(unicode.Cc)
	case "digit":
		return tableSet(unicode.Nd)
	case "graph":
		return tableSet(unicode.White_Space, unicode.Cc, unicode.Cs, unicode.Cn).complement()
	case "lower":
		return tableSet(unicode.Ll, unicode.Other_Lowercase)
	case "print":
		return tableSet(unicode.Cc, unicode.Cs, unicode.Cn).complement()
	case "punct":
		return tableSet(unicode.P)
	case "space":
		return tableSet(unicode.White_Space)
	case "upper":
		return tableSet(unicode.Lu, unicode.Other_Uppercase)
	}
	return tableSet(unicode.L, unicode.Nl, unicode.Other_Alphabetic, unicode.M, unicode.Nd, unicode.Pc)
}

var namedSets sync.Map

func remembered(name string, build func() set) set {
	s, ok := namedSets.Load(name)
	if !ok {
		s, _ = namedSets.LoadOrStore(name, build())
	}
	return s.(set)
}

// propertySet returns the characters of \p{name}.
func propertySet(name string) (set, bool) {
	switch name = propertyKey(name); name {
	case "any":
		return set{}.complement(), true
	case "assigned":
		return tableSet(unicode.Cn).complement(), true
	case "alphabetic":
		return posixSet("alpha", false)
	case "uppercase", "lowercase":
		return posixSet(name[:5], false)
	case "xposixpunct":
		return posixSet("punct", false)
	case "punct":
		name = "p"
	}
	if s, ok := posixSet(name, false); ok {
		return s, true
	}
	table := propertyTables()[name]
	if table == nil {
		return nil, false
	}
	return remembered(name, func() set { return tableSet(table) }), true
}

func propertyKey(name string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '-' || r == '_' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

var propertyTables = sync.OnceValue(func() map[string]*unicode.RangeTable {
	tables := make(map[string]*unicode.RangeTable)
	for _, family := range []map[string]*unicode.RangeTable{unicode.Categories, unicode.Scripts, unicode.Properties} {
		for name, table := range family {
			tables[propertyKey(name)] = table
		}
	}
	for alias, name := range unicode.CategoryAliases {
		tables[propertyKey(alias)] = unicode.Categories[name]
	}
	return tables
})
