package types

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

const formatPattern = `^%([\s\[+#0{<(|-]*)([1-9][0-9]*)?(?:\.([0-9]+))?([a-zA-Z])$`

var formatSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(formatPattern) })

// A format says how to write one kind of value, as "%#10.2f" does.
type format struct {
	flags, width, precision string
	letter                  byte
	// The rest is for collections, and nil where the default applies.
	separator, associator *value.String
	items                 formatTable
}

func parseFormat(text string) (format, error) {
	parts := formatSyntax().FindStringSubmatch(text)
	if parts == nil {
		return format{}, fmt.Errorf("The format '%s' is not a valid format on the form '%%<flags><width>.<prec><format>'", text)
	}
	f := format{flags: parts[1], width: parts[2], precision: parts[3], letter: parts[4][0]}
	delimiters := 0
	for i, flag := range f.flags {
		if strings.ContainsRune(f.flags[:i], flag) {
			return f, fmt.Errorf("The same flag can only be used once, got '%s'", text)
		}
		if strings.ContainsRune("[{(<|", flag) {
			delimiters++
		}
	}
	if delimiters > 1 {
		return f, fmt.Errorf("Only one of the delimiters [ { ( < | can be given in the format flags, got '%s'", text)
	}
	return f, nil
}

func (f format) has(flag byte) bool { return strings.IndexByte(f.flags, flag) >= 0 }
func (f format) alternative() bool  { return f.has('#') }

func (f format) columns() int {
	columns, _ := strconv.Atoi(f.width)
	return columns
}

// sprintf writes v as Ruby's format does, with another letter.
func (f format) sprintf(letter byte, v value.Value) (string, error) {
	directive := "%" + f.flags + f.width
	if f.precision != "" {
		directive += "." + f.precision
	}
	return rubytext.Sprintf(directive+string(letter), list(v))
}

func (f format) text(text string) (string, error) { return f.sprintf('s', value.NewString(text)) }

// pad is text with no flag but the one for alignment.
func (f format) pad(text string) (string, error) {
	padding := format{width: f.width, precision: f.precision}
	if f.has('-') {
		padding.flags = "-"
	}
	return padding.text(text)
}

// pick returns plain, or in the alternative form, other.
func (f format) pick(plain, other string) string {
	if f.alternative() {
		return other
	}
	return plain
}

func (f format) quoteIfAlternative(text string) string { return f.pick(text, `"`+text+`"`) }

func (f format) delimiters(opening, closing string) (string, string) {
	for i, flag := range []byte("[{(<|") {
		if f.has(flag) {
			return string(flag), "]})>|"[i : i+1]
		}
	}
	if f.has(' ') {
		return "", ""
	}
	return opening, closing
}

func (f format) illegal(typeName, letters string) (string, error) {
	return "", fmt.Errorf("Illegal format '%c' specified for value of %s type - expected one of the characters '%s'",
		f.letter, typeName, letters)
}

// A formatTable gives a value the format of the first type that covers it.
type formatTable []formatRule

type formatRule struct {
	covers Type
	format format
}

func (table formatTable) find(t Type) format {
	for _, rule := range table {
		if Assignable(rule.covers, t) {
			return rule.format
		}
	}
	return format{letter: 's'}
}

func itemFormats() formatTable { return formatTable{{Any, format{letter: 'p'}}} }

var defaultFormats = sync.OnceValue(func() formatTable {
	return formatTable{
		{&ObjectType{}, format{letter: 'p'}},
		{anyFloat(), format{letter: 'f'}},
		{Numeric, format{letter: 'd'}},
		{arrayOf(Any), format{letter: 'a', items: itemFormats()}},
		{hashOf(Any, Any), format{letter: 'h', items: itemFormats()}},
		{AnyBinary, format{letter: 'B'}},
		{Any, format{letter: 's'}},
	}
})

func parseFormatTable(hash *value.Hash) (formatTable, error) {
	table := make(formatTable, hash.Len())
	for i, e := range hash.Entries() {
		t, ok := e.Key.(Type)
		if !ok {
			return nil, fmt.Errorf("top level keys in the format hash must be data types, got %s", Label(e.Key))
		}
		spec, ok := e.Value.(*value.Hash)
		if !ok {
			spec = hashFrom(pair("format", e.Value))
		}
		f, err := parseFormat(textEntry(spec, "format"))
		f.separator, f.associator = entry[*value.String](spec, "separator"), entry[*value.String](spec, "separator2")
		if items := entry[*value.Hash](spec, "string_formats"); items != nil && err == nil {
			f.items, err = parseFormatTable(items)
		}
		if err != nil {
			return nil, err
		}
		table[i] = formatRule{t, f}
	}
	return table, nil
}

// over returns the rules of table and those of base that they leave any use, the narrowest first.
func (table formatTable) over(base formatTable) formatTable {
	if table == nil {
		return base
	} else if base == nil {
		return table
	}
	merged := slices.DeleteFunc(slices.Clone(base), func(old formatRule) bool {
		return slices.ContainsFunc(table, func(rule formatRule) bool {
			return !rule.covers.Same(old.covers) && Assignable(rule.covers, old.covers)
		})
	})
	for _, rule := range table {
		if i := slices.IndexFunc(merged, func(old formatRule) bool { return old.covers.Same(rule.covers) }); i >= 0 {
			rule.format.items = rule.format.items.over(merged[i].format.items)
			merged[i] = rule
		} else {
			merged = append(merged, rule)
		}
	}
	return merged.sorted()
}

// sorted puts narrower rules first. Puppet's comparison is not a consistent order, so the sort must be Ruby's.
func (table formatTable) sorted() formatTable {
	table = slices.Clone(table)
	_ = rubytext.Sort(table, func(a, b formatRule) (int, error) { // which never fails
		if precedes(a.covers, b.covers) {
			return -1, nil
		}
		return 1, nil
	})
	return table
}

func precedes(a, b Type) bool {
	if narrower := Assignable(b, a); narrower != Assignable(a, b) {
		return narrower
	}
	if rank(a) >= 0 && rank(b) >= 0 {
		return rank(a) <= rank(b)
	}
	return a.String() <= b.String()
}

func rank(t Type) int {
	return slices.Index([]string{"Struct", "Hash", "Tuple", "Array", "Pattern", "Enum", "String"}, Name(t))
}
