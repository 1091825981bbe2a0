package json

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func (d dialect) generate(c ruby.Call) (ruby.Value, error) {
	s, err := d.stateFor(c.Name()).with(c.Interpreter, c.Arg(1))
	if err != nil {
		return nil, err
	}
	return s.write(c.Interpreter, c.Args[0], false)
}

func (d dialect) toJSON(c ruby.Call) (ruby.Value, error) {
	s, options := d.newState(), c.Arg(0)
	if _, isHash := options.(*value.Hash); !isHash && ruby.Data[*state](options) == nil {
		if options = nil; d == pson {
			s.maxNesting, s.allowNaN = 0, true
		}
	}
	s, err := s.with(c.Interpreter, options)
	if err != nil {
		return nil, err
	}
	return s.write(c.Interpreter, c.Self, true)
}

// dump takes a stream to write to, a limit on nesting, or both.
func (d dialect) dump(c ruby.Call) (_ ruby.Value, err error) {
	s, stream, nesting := d.stateFor("fast"), c.Arg(1), c.Arg(2)
	if nesting == nil && !c.RespondsTo(stream, "write") {
		stream, nesting = nil, stream
	}
	s.allowNaN = true
	if s.maxNesting, err = limit(c.Interpreter, nesting); err != nil {
		return nil, err
	}
	text, err := s.write(c.Interpreter, c.Args[0], false)
	if _, tooDeep := c.Rescue(err, d.class("NestingError")); tooDeep {
		return nil, c.Raise("ArgumentError", "exceed depth limit")
	}
	if err != nil || stream == nil {
		return text, err
	}
	_, err = c.Send(stream, "write", text)
	return stream, err
}

type generator struct {
	*ruby.Interpreter
	*state
	out strings.Builder
}

// write returns the text of v. With direct set it is v's own to_json that asks, and must not be called again.
func (s *state) write(in *ruby.Interpreter, v ruby.Value, direct bool) (ruby.Value, error) {
	value.Bound(v)
	g := generator{Interpreter: in, state: s}
	write := g.value
	if direct {
		write = g.builtIn
	}
	if err := write(v); err != nil {
		return nil, err
	}
	text := value.NewString(g.out.String())
	text.SetBinary(s.dialect == pson && !rubytext.IsASCII(text.String()))
	return text, nil
}

func (g *generator) value(v ruby.Value) error {
	switch v.(type) {
	case nil, value.Bool, value.Int, value.Float, *value.BigInt:
		return g.builtIn(v)
	case *value.String, *value.Array, *value.Hash:
		if g.ClassOf(v).Name() == v.TypeName() {
			return g.builtIn(v)
		}
	}
	own, err := g.Send(v, g.dialect.method(), g.object(g.Interpreter))
	if err != nil {
		return err
	}
	text, ok := value.Text(own)
	if !ok {
		return g.Raise("TypeError", "wrong argument type %s (expected String)", g.Describe(own))
	}
	g.out.WriteString(text)
	return nil
}

func (g *generator) builtIn(v ruby.Value) error {
	switch v := v.(type) {
	case nil:
		g.out.WriteString("null")
	case value.Bool, value.Int, *value.BigInt:
		g.out.WriteString(rubytext.ToS(v))
	case value.Float:
		return g.float(float64(v))
	case *value.Array:
		return g.collection("[]", g.arrayNewline, v.Len, func(i int) error { return g.value(v.Items[i]) })
	case *value.Hash:
		return g.collection("{}", g.objectNewline, v.Len, func(i int) error { return g.entry(v.Entries()[i]) })
	default:
		return g.string(v)
	}
	return nil
}

func (g *generator) float(f float64) error {
	text := rubytext.FormatFloat(f)
	switch {
	case g.allowNaN || !math.IsNaN(f) && !math.IsInf(f, 0):
		g.out.WriteString(text)
		return nil
	case g.dialect == pson:
		return g.Raise("PSON::GeneratorError", "%s not allowed in PSON", text)
	case math.IsNaN(f):
		return g.Raise("JSON::GeneratorError", "1003: NaN not allowed in JSON")
	}
	return g.Raise("JSON::GeneratorError", "1000: %s not allowed in JSON", text)
}

// collection asks for the size at each step, since an item's to_json may change it.
func (g *generator) collection(brackets, newline string, size func() int, item func(int) error) error {
	if g.maxNesting != 0 && g.depth >= g.maxNesting {
		depth := g.depth
		if g.dialect == pson {
			depth++
		}
		return g.Raise(g.dialect.class("NestingError"), "nesting of %d is too deep", depth)
	}
	if err := g.Enter(); err != nil {
		return err
	}
	defer g.Leave()
	if err := g.CheckSize(max(g.depth, 0)+1, len(g.indent)); err != nil {
		return err
	}
	outer, inner := strings.Repeat(g.indent, max(g.depth, 0)), strings.Repeat(g.indent, max(g.depth+1, 0))
	if newline == "" {
		if outer = ""; g.dialect == pson {
			inner = ""
		}
	}
	g.out.WriteString(brackets[:1])
	if brackets == "[]" || g.dialect == pson || size() > 0 {
		g.out.WriteString(newline)
	}
	g.depth++
	defer func() { g.depth-- }()
	for i := 0; i < size(); i++ {
		if i > 0 {
			g.out.WriteByte(',')
			g.out.WriteString(newline)
		}
		g.out.WriteString(inner)
		if err := item(i); err != nil {
			return err
		}
	}
	g.out.WriteString(newline)
	g.out.WriteString(outer)
	g.out.WriteString(brackets[1:])
	return cmp.Or(g.CheckSize(g.out.Len(), 1), g.Tick())
}

func (g *generator) entry(entry value.Entry) error {
	if err := g.string(entry.Key); err != nil {
		return err
	}
	g.out.WriteString(g.spaceBefore)
	g.out.WriteByte(':')
	g.out.WriteString(g.space)
	return g.value(entry.Value)
}

func (g *generator) string(v ruby.Value) error {
	text, err := g.ToS(v)
	if err != nil {
		return err
	}
	g.out.WriteByte('"')
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case r == utf8.RuneError && size == 1 && g.dialect == standard:
			if length := bits.LeadingZeros8(^text[i]); i+min(length, 6) > len(text) {
				return g.Raise("JSON::GeneratorError", "partial character in source, but hit end")
			}
			return g.Raise("JSON::GeneratorError", "source sequence is illegal/malformed utf-8")
		case r == '"' || r == '\\' || r == '/' && g.escapeSlash:
			g.out.WriteByte('\\')
			g.out.WriteByte(text[i])
		case r < ' ' && strings.IndexByte("\b\f\n\r\t", text[i]) >= 0:
			g.out.WriteByte('\\')
			g.out.WriteByte("bfnrt"[strings.IndexByte("\b\f\n\r\t", text[i])])
		case r < ' ' || r >= utf8.RuneSelf && g.asciiOnly:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&g.out, `\u%04x`, unit)
			}
		default:
			g.out.WriteString(text[i : i+size])
		}
		i += size
	}
	g.out.WriteByte('"')
	return nil
}
