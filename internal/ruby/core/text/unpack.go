package text

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func unpackMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "unpack", Min: 1, Keywords: "offset", Run: on(func(c ruby.Call, s str) (ruby.Value, error) {
			items, err := unpack(c, s)
			if err != nil || c.Block == nil {
				return value.NewArray(items...), err
			}
			_, err = listOrYield(c, value.NewArray(items...))
			return nil, err
		})},
		{Name: "unpack1", Min: 1, Keywords: "offset", Run: on(func(c ruby.Call, s str) (ruby.Value, error) {
			items, err := unpack(c, s)
			if len(items) == 0 {
				return nil, err
			}
			return items[0], err
		})},
	}
}

type unpacker struct {
	*ruby.Interpreter
	data  string
	at    int
	items []ruby.Value
}

func unpack(c ruby.Call, s str) ([]ruby.Value, error) {
	directives, err := parseTemplate(c.Interpreter, c.Args[0])
	u := unpacker{Interpreter: c.Interpreter, data: s.text}
	if offset, ok := c.Keyword("offset"); ok && err == nil {
		u.at, err = c.ToInt(offset)
	}
	switch {
	case err != nil:
		return nil, err
	case u.at < 0:
		return nil, c.Raise("ArgumentError", "offset can't be negative")
	case u.at > len(s.text):
		return nil, c.Raise("ArgumentError", "offset outside of string")
	}
	for _, d := range directives {
		if err := u.unpack(d); err != nil {
			return nil, err
		}
		if err := c.CheckSize(len(u.items), 1); err != nil {
			return nil, err
		}
	}
	return u.items, nil
}

func (u *unpacker) rest() string { return u.data[u.at:] }

// take returns up to size bytes.
func (u *unpacker) take(size int) string {
	taken := u.rest()[:min(size, len(u.rest()))]
	u.at += len(taken)
	return taken
}

func (u *unpacker) add(item ruby.Value) {
	u.items = append(u.items, item)
	value.BoundItems(len(u.items))
}

func (u *unpacker) unpack(d directive) error {
	if d.starred {
		d.count = len(u.rest())
	}
	switch d.letter {
	case 'a', 'A', 'Z':
		u.add(value.NewBinaryString(u.text(d)))
	case 'b', 'B', 'h', 'H':
		u.digits(d)
	case 'x', 'X', '@':
		return u.move(d)
	case 'U':
		return u.codePoints(d)
	case 'w':
		u.compressed(d)
	case 'm':
		decoded, ok := u.take(len(u.data)), true
		if d.counted && d.count == 0 {
			decoded, ok = rubytext.DecodeStrictBase64(decoded)
		} else {
			decoded = rubytext.DecodeBase64(decoded)
		}
		if u.add(value.NewBinaryString(decoded)); !ok {
			return u.Raise("ArgumentError", "invalid base64")
		}
	case 'M':
		u.add(decodeQuotedPrintable(u.take(len(u.data))))
	case 'u':
		u.add(value.NewBinaryString(decodeUU(u.take(len(u.data)))))
	default:
		u.numbers(d)
	}
	return nil
}

func (u *unpacker) text(d directive) string {
	if end := strings.IndexByte(u.rest(), 0); d.letter == 'Z' && d.starred && end >= 0 {
		d.count = end + 1
	}
	text := u.take(d.count)
	switch d.letter {
	case 'A':
		text = strings.TrimRight(text, " \x00")
	case 'Z':
		text, _, _ = strings.Cut(text, "\x00")
	}
	return text
}

func (u *unpacker) digits(d directive) {
	bits, _ := d.digitShift(0)
	if available := len(u.rest()) * 8 / bits; d.starred || d.count > available {
		d.count = available
	}
	bytes, digits := u.take((d.count*bits+7)/8), make([]byte, d.count)
	for i := range digits {
		_, shift := d.digitShift(i)
		digits[i] = "0123456789abcdef"[bytes[i*bits/8]>>shift&(1<<bits-1)]
	}
	u.add(value.NewString(string(digits)))
}

func (u *unpacker) move(d directive) error {
	switch {
	case d.letter == 'x':
		u.at += d.count
	case d.letter == 'X':
		u.at -= d.count
	case d.counted || d.starred:
		u.at = d.count
	default:
		u.at = 0
	}
	if u.at < 0 || u.at > len(u.data) {
		return u.Raise("ArgumentError", "%c outside of string", d.letter)
	}
	return nil
}

func (u *unpacker) codePoints(d directive) error {
	for ; d.count > 0 && u.rest() != ""; d.count-- {
		r, size := utf8.DecodeRuneInString(u.rest())
		if r == utf8.RuneError && size == 1 {
			return u.Raise("ArgumentError", "malformed UTF-8 character")
		}
		u.add(value.Int(r))
		u.at += size
	}
	return nil
}

func (u *unpacker) compressed(d directive) {
	for n := new(big.Int); d.count > 0 && u.rest() != ""; {
		group := u.take(1)[0]
		if n.Or(n.Lsh(n, 7), big.NewInt(int64(group&0x7F))); group < 0x80 {
			u.add(value.NewInteger(n))
			n, d.count = new(big.Int), d.count-1
		}
	}
}

func (u *unpacker) numbers(d directive) {
	for range d.count {
		if len(u.rest()) < d.size {
			if d.starred {
				return
			}
			u.add(nil)
			continue
		}
		var bytes [8]byte
		if copy(bytes[:], u.take(d.size)); d.big {
			slices.Reverse(bytes[:d.size])
		}
		switch bits, unused := binary.LittleEndian.Uint64(bytes[:]), 64-8*d.size; {
		case d.isFloat() && d.size == 4:
			u.add(value.Float(math.Float32frombits(uint32(bits))))
		case d.isFloat():
			u.add(value.Float(math.Float64frombits(bits)))
		case d.isSigned():
			u.add(value.Int(bits<<unused) >> unused)
		default:
			u.add(value.NewInteger(new(big.Int).SetUint64(bits)))
		}
	}
}

func decodeQuotedPrintable(text string) *value.String {
	var out []byte
	for {
		before, escape, found := strings.Cut(text, "=")
		out, text = append(out, before...), text[len(before):]
		if !found {
			break
		}
		if rest, soft := strings.CutPrefix(strings.TrimPrefix(escape, "\r"), "\n"); soft {
			text = rest
		} else if code, err := hex.DecodeString(escape[:min(2, len(escape))]); err == nil && len(code) == 1 {
			out, text = append(out, code[0]), escape[2:]
		} else { // Ruby keeps all from a bad escape on
			break
		}
	}
	decoded := value.NewString(string(out) + text)
	decoded.SetBinary(!rubytext.IsASCII(decoded.String()))
	return decoded
}

func decodeUU(text string) string {
	var out []byte
	for line := range strings.Lines(text) {
		if line[0] <= ' ' || line[0] >= 'a' {
			break
		}
		digits, bits, held := strings.TrimRight(line[1:], "\r\n"), 0, 0
		for i, end := 0, len(out)+int(line[0]-' ')&63; len(out) < end; i++ {
			if bits <<= 6; i < len(digits) {
				bits |= int(digits[i]-' ') & 63
			}
			if held += 6; held >= 8 {
				held -= 8
				out = append(out, byte(bits>>held))
			}
		}
	}
	return string(out)
}
