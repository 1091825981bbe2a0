package marshal

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
)

// A reader keeps its first error, after which it reads nothing.
type reader struct {
	ruby.Call
	rest             string
	symbols, objects []ruby.Value
	err              error
}

func load(c ruby.Call) (ruby.Value, error) {
	data, ok := value.Text(c.Args[0])
	if !ok {
		return nil, c.Raise("TypeError", "instance of IO needed")
	}
	r := reader{Call: c, rest: data}
	if r.take(len(version)) != version && r.err == nil {
		return nil, c.Raise("TypeError", "incompatible marshal file format (can't be read)")
	}
	v := r.value()
	return v, r.err
}

func (r *reader) fail(message string) {
	if r.err == nil {
		r.err = r.Raise("ArgumentError", "%s", message)
	}
}

func (r *reader) take(size int) string {
	if size < 0 || size > len(r.rest) {
		r.fail("marshal data too short")
	}
	if r.err != nil {
		return ""
	}
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}

func (r *reader) byte() byte { return (r.take(1) + "\x00")[0] }

func (r *reader) number() int {
	size := int(int8(r.byte()))
	switch {
	case size > 4:
		return size - 5
	case size < -4:
		return size + 5
	}
	n, bytes := size>>3, r.take(max(size, -size))
	for i := len(bytes) - 1; i >= 0; i-- {
		n = n<<8 | int(bytes[i])
	}
	return n
}

func remember[T ruby.Value](seen *[]ruby.Value, v T) T {
	*seen = append(*seen, v)
	return v
}

func (r *reader) link(seen []ruby.Value) ruby.Value {
	if index := r.number(); 0 <= index && index < len(seen) {
		return seen[index]
	}
	r.fail("dump format error (unlinked)")
	return nil
}

func (r *reader) value() ruby.Value {
	if r.err == nil {
		r.err = r.Enter()
	}
	if r.err != nil {
		return nil
	}
	defer r.Leave()
	switch tag := r.byte(); tag {
	case nilTag:
	case trueTag, falseTag:
		return value.Bool(tag == trueTag)
	case smallTag:
		return value.Int(r.number())
	case bigTag:
		return remember(&r.objects, r.bigInteger())
	case floatTag:
		f, _ := strconv.ParseFloat(r.take(r.number()), 64)
		return remember(&r.objects, value.Float(f))
	case symbolTag:
		return remember(&r.symbols, value.Symbol(r.take(r.number())))
	case symbolLinkTag:
		return r.link(r.symbols)
	case linkTag:
		return r.link(r.objects)
	case stringTag:
		return remember(&r.objects, value.NewBinaryString(r.take(r.number())))
	case annotatedTag:
		return r.annotated()
	case regexpTag:
		return remember(&r.objects, r.regexp())
	case objectTag:
		return r.sensitive()
	case arrayTag:
		array := remember(&r.objects, value.NewArray())
		for n := r.number(); n > 0 && r.err == nil; n-- {
			array.Append(r.value())
		}
		return array
	case hashTag, defaultHashTag:
		hash := r.entries(remember(&r.objects, value.NewHash(0)))
		if tag == defaultHashTag {
			hash.Fallback = r.value()
		}
		return hash
	default:
		r.refuse()
	}
	return nil
}

func (r *reader) refuse() {
	if r.err == nil {
		r.err = r.Unsupported("Marshal.load of anything but plain data")
	}
}

func (r *reader) regexp() ruby.Value {
	source := r.take(r.number())
	compiled, err := regex.Compile(source, regex.Flags(r.byte())&(regex.IgnoreCase|regex.Extended|regex.Multiline))
	if err != nil {
		r.fail(err.Error())
		return nil
	}
	return compiled
}

func (r *reader) sensitive() ruby.Value {
	if r.value() != sensitiveClass(r.Call) {
		r.refuse()
	}
	index := len(r.objects)
	r.objects = append(r.objects, nil) // filled in afterwards, so that it cannot come to hold itself
	content, found := r.entries(value.NewHash(1)).Get(wrapped)
	if !found {
		r.refuse()
	}
	r.objects[index] = &value.Sensitive{Value: content}
	return r.objects[index]
}

func (r *reader) bigInteger() ruby.Value {
	negative := r.byte() == '-'
	digits := []byte(r.take(2 * r.number()))
	slices.Reverse(digits)
	n := new(big.Int).SetBytes(digits)
	if negative {
		n.Neg(n)
	}
	return value.NewInteger(n)
}

func (r *reader) entries(hash *value.Hash) *value.Hash {
	for n := r.number(); n > 0 && r.err == nil; n-- {
		key := r.value()
		ruby.Store(hash, key, r.value())
	}
	return hash
}

func (r *reader) annotated() ruby.Value {
	v := r.value()
	_, text := r.entries(value.NewHash(1)).Get(isText)
	if s, ok := v.(*value.String); ok && text {
		s.SetBinary(false)
	}
	return v
}
