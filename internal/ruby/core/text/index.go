package text

import (
	"math/big"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func indexMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "[] slice", Min: 1, Max: 2, Run: on(slice)},
		{Name: "slice!", Min: 1, Max: 2, Mutates: true, Run: on(cutSlice)},
		{Name: "[]=", Min: 2, Max: 3, Mutates: true, Run: on(setSlice)},
		{Name: "insert", Min: 2, Mutates: true, Run: on(insert)},
		{Name: "chr", Run: asking(func(s str) *value.String {
			end, _ := s.skip(s.text, 1)
			return s.derive(s.text[:end])
		})},
	}
}

func byteMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "bytesize", Run: asking(func(s str) value.Int { return value.Int(len(s.text)) })},
		{Name: "byteslice", Min: 1, Max: 2, Run: on(byteSlice)},
		{Name: "getbyte", Min: 1, Run: on(getByte)},
		{Name: "setbyte", Min: 2, Mutates: true, Run: on(setByte)},
		{Name: "sum", Max: 1, Run: on(sum)},
	}
}

// A part is where a selection lies in a string, in bytes.
type part struct {
	start, end int
	found      bool
}

// offsetOf returns the offset of a character, counted from the end if index is negative. The end itself has one too.
func (s str) offsetOf(index int) (int, bool) {
	if index < 0 {
		if index += s.count(s.text); index < 0 {
			return 0, false
		}
	}
	return s.skip(s.text, index)
}

func (s str) stretch(index, length int) part {
	start, ok := s.offsetOf(index)
	size, _ := s.skip(s.text[start:], length)
	return part{start, start + size, ok && length >= 0}
}

// rangeIn returns what r selects of size items. The length may reach past the end.
func rangeIn(in *ruby.Interpreter, r *ruby.Range, size int) (start, length int, ok bool, err error) {
	end := size
	if r.Begin != nil {
		start, err = in.ToInt(r.Begin)
	}
	if r.End != nil && err == nil {
		if end, err = in.ToInt(r.End); end < 0 {
			end += size
		}
		if !r.Exclusive && end < size {
			end++
		}
	}
	if start < 0 {
		start += size
	}
	return start, max(0, end-start), 0 <= start && start <= size && err == nil, err
}

// byPosition selects with an index, an index and a length, or a range.
func (s str) byPosition(args []ruby.Value) (part, error) {
	if r, ok := args[0].(*ruby.Range); ok && len(args) == 1 {
		index, length, ok, err := rangeIn(s.in, r, s.count(s.text))
		if !ok {
			return part{}, err
		}
		return s.stretch(index, length), nil
	}
	index, err := s.in.ToInt(args[0])
	if err != nil {
		return part{}, err
	}
	if len(args) == 1 {
		p := s.stretch(index, 1)
		p.found = p.found && p.end > p.start
		return p, nil
	}
	length, err := s.in.ToInt(args[1])
	return s.stretch(index, length), err
}

// selected finds what the arguments of [] stand for.
func (s str) selected(args []ruby.Value) (part, error) {
	switch first := args[0].(type) {
	case *regex.Regexp:
		m, err := s.match(first, 0)
		if m == nil {
			return part{}, err
		}
		group := 0
		if len(args) > 1 {
			group, err = m.number(s.in, args[1])
		}
		start, end := m.Span(m.fromEnd(group))
		return part{start, end, start >= 0}, err
	case *value.String:
		if len(args) == 1 {
			start, err := s.indexOf(first, 0)
			return part{start, start + len(first.String()), start >= 0}, err
		}
	}
	return s.byPosition(args)
}

func slice(c ruby.Call, s str) (ruby.Value, error) {
	p, err := s.selected(c.Args)
	if !p.found || err != nil {
		return nil, err
	}
	return s.derive(s.text[p.start:p.end]), nil
}

func cutSlice(c ruby.Call, s str) (ruby.Value, error) {
	p, err := s.selected(c.Args)
	if !p.found || err != nil {
		return nil, err
	}
	s.object.Set(s.text[:p.start] + s.text[p.end:])
	return s.derive(s.text[p.start:p.end]), nil
}

func setSlice(c ruby.Call, s str) (ruby.Value, error) {
	args, content := c.Args[:len(c.Args)-1], c.Args[len(c.Args)-1]
	if _, ok := args[0].(value.Int); ok && len(args) == 1 { // unlike reading, this may be at the very end
		args = []ruby.Value{args[0], value.Int(1)}
	}
	p, err := s.selected(args)
	switch {
	case err != nil:
		return nil, err
	case !p.found:
		return nil, notSelected(c, args)
	}
	return content, s.splice(p.start, p.end, content)
}

func notSelected(c ruby.Call, args []ruby.Value) error {
	switch first := args[0].(type) {
	case *value.String:
		return c.Raise("IndexError", "string not matched")
	case *ruby.Range:
		return c.Raise("RangeError", "%s out of range", first.Inspect())
	case *regex.Regexp:
		m := ruby.Data[*matchData](c.LastMatch())
		if m == nil {
			return c.Raise("IndexError", "regexp not matched")
		}
		group, _ := m.number(c.Interpreter, args[1])
		if group >= m.Len() || m.fromEnd(group) < 0 {
			return c.Raise("IndexError", "index %d out of regexp", group)
		}
		return c.Raise("IndexError", "regexp group %d not matched", m.fromEnd(group))
	}
	if length, ok := args[len(args)-1].(value.Int); ok && length < 0 {
		return c.Raise("IndexError", "negative length %d", length)
	}
	return c.Raise("IndexError", "index %s out of string", rubytext.ToS(args[0]))
}

func (s str) splice(start, end int, content ruby.Value) error {
	other, err := s.with(content)
	if err == nil {
		err = s.in.CheckSize(len(s.text)+len(other.text), 1)
	}
	if err == nil {
		s.become(s.text[:start]+other.text+s.text[end:], other.encoding)
	}
	return err
}

func insert(c ruby.Call, s str) (ruby.Value, error) {
	index, err := c.ToInt(c.Args[0])
	if err != nil {
		return nil, err
	}
	at, ok := len(s.text), true
	if index != -1 {
		if index < 0 {
			index++
		}
		at, ok = s.offsetOf(index)
	}
	if !ok {
		return nil, c.Raise("IndexError", "index %d out of string", index)
	}
	return s.object, s.splice(at, at, c.Args[1])
}

func (s str) asBytes() str {
	s.encoding = binaryEncoding
	return s
}

func byteSlice(c ruby.Call, s str) (ruby.Value, error) {
	p, err := s.asBytes().byPosition(c.Args)
	if !p.found || err != nil {
		return nil, err
	}
	return s.derive(s.text[p.start:p.end]), nil
}

func (s str) byteAt(v ruby.Value) (at int, ok bool, err error) {
	if at, err = s.in.ToInt(v); at < 0 {
		at += len(s.text)
	}
	return at, err == nil && 0 <= at && at < len(s.text), err
}

func getByte(c ruby.Call, s str) (ruby.Value, error) {
	at, ok, err := s.byteAt(c.Args[0])
	if !ok {
		return nil, err
	}
	return value.Int(s.text[at]), nil
}

func setByte(c ruby.Call, s str) (ruby.Value, error) {
	at, ok, err := s.byteAt(c.Args[0])
	if err != nil {
		return nil, err
	}
	if !ok {
		return nil, c.Raise("IndexError", "index %s out of string", rubytext.ToS(c.Args[0]))
	}
	bits, err := lowBits(c.Interpreter, c.Args[1])
	if err != nil {
		return nil, err
	}
	s.object.Set(s.text[:at] + string([]byte{byte(bits)}) + s.text[at+1:])
	return c.Args[1], nil
}

// lowBits returns an integer of any size modulo 2**64.
func lowBits(in *ruby.Interpreter, v ruby.Value) (uint64, error) {
	switch n := v.(type) {
	case *value.BigInt:
		return new(big.Int).And(n.Int, new(big.Int).SetUint64(1<<64-1)).Uint64(), nil
	case nil:
		return 0, in.ConversionError(nil, "Integer")
	}
	n, err := in.ToInt(v)
	return uint64(n), err
}

func sum(c ruby.Call, s str) (ruby.Value, error) {
	bits, err := intArg(c, 0, 16)
	var total value.Int
	for i := range len(s.text) {
		total += value.Int(s.text[i])
	}
	if 0 < bits && bits < 63 {
		total &= 1<<bits - 1
	}
	return total, err
}
