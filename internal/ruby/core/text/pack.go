package text

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func packMethods() []ruby.Method { return []ruby.Method{{Name: "pack", Min: 1, Run: pack}} }

// A directive is one item of the template of pack or unpack.
type directive struct {
	letter           byte
	count            int  // 1 if none is written
	counted, starred bool // a number follows; a star does
	size             int  // of a number, in bytes; 0 for anything else
	big              bool // a number begins with its high byte
}

func (d directive) isFloat() bool { return strings.IndexByte("dDfFeEgG", d.letter) >= 0 }

func (d directive) isSigned() bool { return strings.IndexByte("csilqj", d.letter) >= 0 }

// parseTemplate reads the directives as a 64-bit little-endian machine does.
func parseTemplate(in *ruby.Interpreter, v ruby.Value) ([]directive, error) {
	template, err := in.ToText(v)
	var directives []directive
	for err == nil && template != "" {
		d := directive{letter: template[0], count: 1}
		if template = template[1:]; d.letter == '#' {
			_, template, _ = strings.Cut(template, "\n")
			continue
		}
		if i := strings.IndexByte("cCsSiIlLqQjJnNvVfFedDEgG", d.letter); i >= 0 {
			d.size, d.big = int("112244448888242444488848"[i]-'0'), strings.IndexByte("nNgG", d.letter) >= 0
		}
		for ; template != "" && strings.IndexByte("_!<>", template[0]) >= 0; template = template[1:] {
			switch modifier := template[0]; {
			case strings.IndexByte("sSiIlLqQjJ", d.letter) < 0:
				return nil, in.Raise("ArgumentError", "'%c' allowed only after types sSiIlLqQjJ", modifier)
			case modifier == '<' || modifier == '>':
				d.big = modifier == '>'
			case d.letter == 'l' || d.letter == 'L':
				d.size = 8
			}
		}
		digits := template[:len(template)-len(strings.TrimLeft(template, "0123456789"))]
		if d.counted = digits != ""; d.counted {
			if d.count, err = strconv.Atoi(digits); err != nil || d.count > ruby.MaxSize {
				return nil, in.Raise("RangeError", "pack length too big")
			}
			template = template[len(digits):]
		} else {
			template, d.starred = strings.CutPrefix(template, "*")
		}
		if strings.IndexByte("pP%", d.letter) >= 0 {
			return nil, in.Unsupported("the pack directive " + string(d.letter))
		}
		if d.size > 0 || strings.IndexByte("aAZbBhHmMuUwxX@", d.letter) >= 0 { // Ruby passes over any other
			directives = append(directives, d)
		}
	}
	return directives, err
}

type packer struct {
	*ruby.Interpreter
	items []ruby.Value
	out   []byte
}

func pack(c ruby.Call) (ruby.Value, error) {
	directives, err := parseTemplate(c.Interpreter, c.Args[0])
	if err != nil {
		return nil, err
	}
	p := packer{Interpreter: c.Interpreter, items: c.Self.(*value.Array).Items}
	for _, d := range directives {
		if err := p.pack(d); err != nil {
			return nil, err
		}
		if err := c.CheckSize(len(p.out), 1); err != nil {
			return nil, err
		}
	}
	// The result is text if the first directive that gives more than ASCII is U.
	i := slices.IndexFunc(directives, func(d directive) bool { return strings.IndexByte("mMu", d.letter) < 0 })
	if i < 0 || directives[i].letter == 'U' {
		return value.NewString(string(p.out)), nil
	}
	return value.NewBinaryString(string(p.out)), nil
}

func (p *packer) take() (ruby.Value, error) {
	if len(p.items) == 0 {
		return nil, p.Raise("ArgumentError", "too few arguments")
	}
	item := p.items[0]
	p.items = p.items[1:]
	return item, nil
}

func (p *packer) pack(d directive) error {
	if strings.IndexByte("xX@", d.letter) >= 0 {
		return p.move(d)
	}
	if d.size == 0 && d.letter != 'U' && d.letter != 'w' {
		return p.text(d)
	}
	if d.starred {
		d.count = len(p.items)
	}
	for range d.count {
		item, err := p.take()
		if err == nil {
			err = p.number(d, item)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *packer) move(d directive) error {
	if d.starred {
		d.count = 0
	}
	length := d.count
	switch d.letter {
	case 'x':
		length += len(p.out)
	case 'X':
		length = len(p.out) - d.count
	}
	if length < 0 {
		return p.Raise("ArgumentError", "X outside of string")
	}
	p.resize(length, 0)
	return nil
}

func (p *packer) resize(length int, filler byte) {
	for len(p.out) < length {
		p.out = append(p.out, filler)
	}
	p.out = p.out[:length]
}

func (p *packer) number(d directive, item ruby.Value) (err error) {
	var bits uint64
	switch {
	case d.letter == 'U':
		return p.codePoint(item)
	case d.letter == 'w':
		return p.compressed(item)
	case d.isFloat():
		var f float64
		if f, err = p.ToFloat(item); d.size == 4 {
			bits = uint64(math.Float32bits(float32(f)))
		} else {
			bits = math.Float64bits(f)
		}
	default:
		bits, err = lowBits(p.Interpreter, item)
	}
	start := len(p.out)
	if p.out = binary.LittleEndian.AppendUint64(p.out, bits)[:start+d.size]; d.big {
		slices.Reverse(p.out[start:])
	}
	return err
}

func (p *packer) codePoint(item ruby.Value) error {
	code, err := lowBits(p.Interpreter, item)
	switch {
	case err != nil:
		return err
	case code > math.MaxInt32:
		return p.Raise("RangeError", "pack(U): value out of range")
	case !utf8.ValidRune(rune(code)):
		return p.Unsupported("packing a number that is no code point with U")
	}
	p.out = utf8.AppendRune(p.out, rune(code))
	return nil
}

// compressed writes seven bits a byte, the highest first; all bytes but the last have their top bit set.
func (p *packer) compressed(item ruby.Value) error {
	if _, large := item.(*value.BigInt); !large {
		small, err := p.ToInt(item)
		if err != nil {
			return err
		}
		item = value.Int(small)
	}
	n := rubytext.BigOf(item)
	if n.Sign() < 0 {
		return p.Raise("ArgumentError", "can't compress negative numbers")
	}
	for shift := max(0, n.BitLen()-1) / 7 * 7; shift >= 0; shift -= 7 {
		group := new(big.Int).Rsh(n, uint(shift))
		p.out = append(p.out, byte(group.And(group, big.NewInt(0x7F)).Uint64())|0x80)
	}
	p.out[len(p.out)-1] &^= 0x80
	return nil
}

func (p *packer) text(d directive) error {
	item, err := p.take()
	var text string
	switch {
	case err != nil:
	case d.letter == 'M':
		text, err = p.ToS(item)
	case item != nil || d.letter == 'm' || d.letter == 'u':
		text, err = p.ToText(item)
	}
	if d.starred && strings.IndexByte("mMu", d.letter) < 0 {
		if d.count = len(text); d.letter == 'Z' {
			d.count++
		}
	}
	switch start := len(p.out); d.letter {
	case 'A':
		p.out = append(p.out, text...)
		p.resize(start+d.count, ' ')
	case 'a', 'Z':
		p.out = append(p.out, text...)
		p.resize(start+d.count, 0)
	case 'm', 'u':
		p.lines(d, text)
	case 'M':
		p.quotedPrintable(d, text)
	default:
		p.digits(d, text)
	}
	return err
}

// digitShift returns how many bits a digit of b, B, h or H has, and where in its byte digit i lies.
func (d directive) digitShift(i int) (bits, shift int) {
	if bits = 1; d.letter|0x20 == 'h' {
		bits = 4
	}
	if shift = i * bits % 8; d.letter < 'a' {
		shift = 8 - bits - shift
	}
	return bits, shift
}

func (p *packer) digits(d directive, text string) {
	bits, _ := d.digitShift(0)
	for i := range min(d.count, len(text)) {
		digit := text[i]
		if bits == 4 && 'a' <= digit|0x20 && digit|0x20 <= 'z' {
			digit += 9
		}
		if i*bits%8 == 0 {
			p.out = append(p.out, 0)
		}
		_, shift := d.digitShift(i)
		p.out[len(p.out)-1] |= digit & (1<<bits - 1) << shift
	}
	// For missing digits Ruby adds a byte for every two, even where they are bits.
	if missing := d.count - len(text); missing > 0 && bits == 1 {
		p.resize(len(p.out)+(missing+1)/2, 0)
	} else if missing > 0 {
		p.resize(len(p.out)+(d.count+1)/2-(len(text)+1)/2, 0)
	}
}

// uuAlphabet maps six bits to the character of uuencode.
const uuAlphabet = "`!\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_"

func (p *packer) lines(d directive, text string) {
	if d.letter == 'm' && d.count == 0 {
		p.out = base64.StdEncoding.AppendEncode(p.out, []byte(text))
		return
	}
	width := 45
	if d.count > 2 {
		width = d.count / 3 * 3
	}
	if d.letter == 'u' {
		width = min(width, 63)
	}
	for line := range slices.Chunk([]byte(text), width) {
		if d.letter == 'm' {
			p.out = base64.StdEncoding.AppendEncode(p.out, line)
		} else {
			p.out = append(p.out, byte(' '+len(line)))
			p.out = base64.NewEncoding(uuAlphabet).WithPadding(base64.NoPadding).
				AppendEncode(p.out, append(line, 0, 0)[:(len(line)+2)/3*3])
		}
		p.out = append(p.out, '\n')
	}
}

func (p *packer) quotedPrintable(d directive, text string) {
	if d.count <= 1 {
		d.count = 72
	}
	lineStart := len(p.out)
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\n':
			if last := len(p.out) - 1; last >= lineStart && (p.out[last] == ' ' || p.out[last] == '\t') {
				p.out = append(p.out, "=\n"...)
			}
			p.out = append(p.out, c)
			lineStart = len(p.out)
		case c > '~' || c == '=' || c < ' ' && c != '\t':
			p.out = fmt.Appendf(p.out, "=%02X", c)
		default:
			p.out = append(p.out, c)
		}
		if length := len(p.out) - lineStart; length > d.count || length > 0 && i == len(text)-1 {
			p.out = append(p.out, "=\n"...)
			lineStart = len(p.out)
		}
	}
}
