package types

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/rubytext"
)

// Literal writes a value or a type as Puppet code, with aliases and object types by name.
func Literal(v value.Value) string { return (&printer{}).text(v) }

// Expanded is [Literal] with the definitions of aliases and object types.
func Expanded(t Type) string { return (&printer{expand: true}).text(t) }

type printer struct {
	out    []byte
	expand bool
	// lines puts each entry of a hash on a line of its own, indented by level.
	lines bool
	level int
	// set is the type set being written, whose members go by their short names.
	set  *TypeSet
	open []value.Value
}

// word is written as it is.
type word string

func (word) TypeName() string { return "String" }

func (p *printer) text(v value.Value) string {
	p.value(v)
	return string(p.out)
}

func (p *printer) write(text string) { p.out = append(p.out, text...) }

func (p *printer) newline() {
	p.out = bytes.TrimRight(p.out, " \n")
	p.write("\n" + strings.Repeat("  ", p.level))
}

func (p *printer) value(v value.Value) {
	switch v := v.(type) {
	case nil:
		p.write("undef")
	case word:
		p.write(string(v))
	case Type:
		p.dataType(v)
	case *value.String:
		p.write(Quote(v.String()))
	case value.Int, value.Float, *value.BigInt, value.Bool, value.Symbol:
		p.write(rubytext.ToS(v))
	case *regex.Regexp:
		p.write(regexpLiteral(v))
	case *SemVer, *SemVerRange, *Timespan, *Timestamp:
		p.write("'" + rubytext.ToS(v) + "'")
	case *URI:
		p.write("URI(" + Quote(v.String()) + ")")
	case *Object:
		p.write(v.Type.name + "(")
		p.value(v.InitHash())
		p.write(")")
	case *value.Array:
		p.once(v, "[...]", func() { p.array(v.Items) })
	case *value.Hash:
		p.once(v, "{...}", func() { p.hash(v.Entries()) })
	default:
		p.write("Instance of ")
		p.dataType(InferReduced(v))
	}
}

// once calls write, unless v is being written already.
func (p *printer) once(v value.Value, instead string, write func()) {
	if tooDeep(v, len(p.open)) || slices.Contains(p.open, v) {
		p.write(instead)
		return
	}
	p.open = append(p.open, v)
	write()
	p.open = p.open[:len(p.open)-1]
}

func (p *printer) array(items []value.Value) {
	broken := p.lines && len(items) > 0 && !fitsOnLine(items, 100-2*p.level)
	p.list("[", "]", len(items), broken, func(i int) { p.value(items[i]) })
}

func fitsOnLine(items []value.Value, room int) bool {
	for _, item := range items {
		switch item := item.(type) {
		case *value.String:
			room -= length(item) + 2
		case nil, value.Bool, value.Int, value.Float, value.Symbol:
			room -= len(rubytext.Inspect(item))
		default:
			if size, ok := collectionSize(item); !ok || size > 0 {
				return false
			}
			room -= 2
		}
	}
	return room > 0
}

func (p *printer) hash(entries []value.Entry) {
	p.list("{", "}", len(entries), p.lines, func(i int) {
		p.value(entries[i].Key)
		p.write(" => ")
		p.value(entries[i].Value)
	})
}

func (p *printer) list(opening, closing string, count int, broken bool, item func(int)) {
	p.write(opening)
	if broken {
		p.level++
	}
	for i := range count {
		if i > 0 {
			p.write(", ")
		}
		if broken {
			p.newline()
		}
		item(i)
	}
	if broken {
		p.level--
		p.newline()
	}
	p.write(closing)
}

func (p *printer) dataType(t Type) {
	name := Name(t)
	if short, ok := p.set.nameOf(t); ok && !p.expand {
		p.write(short)
		return
	}
	switch t := t.(type) {
	case *Alias:
		p.alias(t)
		return
	case *ObjectType:
		if p.expand {
			p.expand = false
			p.parameterized("Object", []value.Value{t.initHash(p.set, asWord)})
			p.expand = true
			return
		}
	case *TypeSet:
		outer := p.set
		p.set = t
		p.parameterized("TypeSet", []value.Value{t.initHash(asWord)})
		p.set = outer
		return
	case *Resource:
		if t.Type != "" {
			name = capitalizeSegments(t.Type)
		}
	}
	p.parameterized(name, parametersOf(t))
}

func asWord(key string) value.Value { return word(key) }

func (p *printer) alias(t *Alias) {
	if _, inSet := p.set.nameOf(t); inSet && p.set.defines(t) {
		p.once(t, t.name, func() { p.dataType(t.Target()) })
		return
	}
	p.write(t.name)
	if p.expand && !t.builtin && p.set == nil {
		p.once(t, "", func() {
			p.write(" = ")
			p.dataType(t.Target())
		})
	}
}

func (p *printer) parameterized(name string, parameters []value.Value) {
	p.write(name)
	if len(parameters) > 0 {
		p.list("[", "]", len(parameters), false, func(i int) { p.value(parameters[i]) })
	}
}

// parametersOf returns what stands between the brackets of t.
func parametersOf(t Type) []value.Value {
	switch t := t.(type) {
	case *Wrapper:
		if s, ok := t.Inner.(*StringType); ok && s.Exact && (t.Kind == OptionalOf || t.Kind == NotUndefOf) {
			return list(value.NewString(s.Value))
		}
		return listIf(t.Inner != nil && (t.Kind != SensitiveOf || t.Inner != Any), t.Inner)
	case *CollectionType:
		return t.Size.parameters()
	case *ArrayType:
		return sizedParameters(t.Size, t.Element)
	case *HashType:
		return sizedParameters(t.Size, t.Key, t.Value)
	case *TupleType:
		return listIf(len(t.Types) > 0, append(values(t.Types), t.Size.parameters()...)...)
	case *StructType:
		fields := value.NewHash(len(t.Fields))
		for _, field := range t.Fields {
			fields.Set(field.writtenKey(), field.Type)
		}
		return listIf(fields.Len() > 0, fields)
	case *VariantType:
		return values(t.Types)
	case *CallableType:
		return t.parameters()
	case *InitType:
		return listIf(t.Target != nil, append(list(t.Target), t.Args...)...)
	case *NarrowedObject:
		return t.parameters()
	case *RuntimeType:
		return listIf(t.Runtime != "", word(t.Runtime), stringOrNil(t.Class))
	case *Resource:
		return listIf(t.HasTitle, value.NewString(t.Title))
	case *Class:
		return listIf(t.Name != "", word(t.Name))
	case *Unresolved:
		return list(value.NewString(t.Text))
	}
	return scalarParameters(t)
}

func scalarParameters(t Type) []value.Value {
	switch t := t.(type) {
	case *IntegerType:
		return t.parameters()
	case *FloatType:
		return bounds(finiteOrNil(t.Min), finiteOrNil(t.Max))
	case *BooleanType:
		return listIf(t.Exact, value.Bool(t.Value))
	case *StringType:
		return t.Size.parameters()
	case *EnumType:
		return append(value.NewStrings(t.Values).Items, listIf(t.IgnoreCase && len(t.Values) > 0, value.Bool(true))...)
	case *PatternType:
		return values(t.Patterns)
	case *RegexpType:
		return listIf(t.Pattern != nil, t.Pattern)
	case *SemVerType:
		return values(t.Ranges)
	case *TimeType:
		if t.Min != nil && t.Max != nil && t.Min.Cmp(t.Max) == 0 {
			return list(t.instance(t.Min))
		}
		return bounds(t.instance(t.Min), t.instance(t.Max))
	case *URIType:
		return listIf(t.Parts != nil, t.Parts)
	}
	return nil
}

func sizedParameters(size Range, contents ...Type) []value.Value {
	if size == exactly(0) {
		return size.parameters()
	}
	narrowed := !size.open() || !all(contents, func(t Type) bool { return t == Any })
	return listIf(narrowed, append(values(contents), size.parameters()...)...)
}

// Ends returns the least and the greatest integer, each nil if there is none.
func (r Range) Ends() (low, high value.Value) {
	if r.HasMin {
		low = value.Int(r.Min)
	}
	if r.HasMax {
		high = value.Int(r.Max)
	}
	return low, high
}

func (r Range) parameters() []value.Value { return bounds(r.Ends()) }

func bounds(low, high value.Value) []value.Value {
	switch {
	case high == nil:
		return listIf(low != nil, low)
	case low == nil:
		return list(value.Default, high)
	}
	return list(low, high)
}

// writtenKey is the shortest key that means the same: a plain one is optional just when the value may be undef.
func (f Field) writtenKey() value.Value {
	switch {
	case f.Optional == acceptsUndef(f.Type):
		return value.NewString(f.Name)
	case f.Optional:
		return f.Key()
	}
	return wrap(NotUndefOf, f.Key())
}

func (t *CallableType) parameters() []value.Value {
	var params []value.Value
	if t.Params != nil {
		size := t.Params.Size
		if len(t.Params.Types) == 0 {
			size = exactly(0)
		}
		written := slices.DeleteFunc(values(t.Params.Types), func(t value.Value) bool { return t == Unit })
		params = slices.Concat(written, size.parameters(), listIf(t.Block != nil, t.Block))
	}
	if t.Return == nil {
		return params
	}
	return list(value.NewArray(params...), t.Return)
}

func list(items ...value.Value) []value.Value { return items }

func listIf(condition bool, items ...value.Value) []value.Value {
	if condition {
		return items
	}
	return nil
}

func values[T value.Value](items []T) []value.Value {
	return mapped(items, func(item T) value.Value { return item })
}

func stringOrNil(text string) value.Value {
	if text == "" {
		return nil
	}
	return value.NewString(text)
}

func finiteOrNil(f float64) value.Value {
	if math.IsInf(f, 0) {
		return nil
	}
	return value.Float(f)
}

func regexpLiteral(re *regex.Regexp) string {
	if isPlain(re) {
		return rubytext.Inspect(re)
	}
	return "/" + rubytext.ToS(re) + "/"
}

func capitalizeSegments(name string) string {
	if name != "" && name[0] >= 'A' && name[0] <= 'Z' {
		return name
	}
	return capitalizeEach(name)
}

func capitalizeEach(name string) string {
	return strings.Join(mapped(strings.Split(name, "::"), rubytext.Capitalize), "::")
}

// Quote returns text as a string literal: in single quotes, unless it has a control character.
func Quote(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' }) {
		return doubleQuote(text)
	}
	quoted := append(make([]byte, 0, len(text)+2), '\'')
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\' && i+1 < len(text): // Puppet takes a backslash to escape what follows already
			i++
			quoted = append(quoted, '\\')
		case text[i] == '\'':
			quoted = append(quoted, '\\')
		}
		quoted = append(quoted, text[i])
	}
	return string(append(quoted, '\''))
}

func doubleQuote(text string) string {
	quoted := append(make([]byte, 0, len(text)+2), '"')
	for i := range len(text) {
		if escape := strings.IndexByte("\t\n\r\"$\\", text[i]); escape >= 0 {
			quoted = append(quoted, '\\', `tnr"$\`[escape])
		} else if text[i] < ' ' {
			quoted = append(quoted, `\u{`+strings.ToUpper(strconv.FormatInt(int64(text[i]), 16))+"}"...)
		} else {
			quoted = append(quoted, text[i])
		}
	}
	return string(append(quoted, '"'))
}
