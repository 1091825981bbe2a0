// Package marshal has Ruby's Marshal for plain data, in Ruby's own format.
//
// Modules use it to copy values deeply. Only nil, booleans, numbers, strings, symbols, regexps, arrays, hashes and
// sensitive values are written or read: loading never runs code.
package marshal

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

const version = "\x04\x08"

// The bytes that begin each kind of value.
const (
	nilTag         = '0'
	trueTag        = 'T'
	falseTag       = 'F'
	smallTag       = 'i'
	bigTag         = 'l'
	floatTag       = 'f'
	symbolTag      = ':'
	symbolLinkTag  = ';'
	stringTag      = '"'
	arrayTag       = '['
	hashTag        = '{'
	defaultHashTag = '}'
	regexpTag      = '/'
	objectTag      = 'o'
	linkTag        = '@'
	annotatedTag   = 'I'
)

// isText is the annotation of a string that is not binary.
const isText = value.Symbol("E")

// wrapped is the instance variable of a Sensitive.
const wrapped = value.Symbol("@value")

func sensitiveClass(c ruby.Call) value.Symbol {
	return value.Symbol(c.ClassOf(&value.Sensitive{}).String())
}

// Library declares the module.
func Library() ruby.Library {
	return ruby.Library{Classes: []ruby.Definition{{Name: "Marshal", Module: true, Functions: func() []ruby.Method {
		return []ruby.Method{{Name: "dump", Min: 1, Run: dump}, {Name: "load restore", Min: 1, Run: load}}
	}}}}
}

type writer struct {
	ruby.Call
	out              []byte
	symbols, objects map[ruby.Value]int
}

func dump(c ruby.Call) (ruby.Value, error) {
	w := writer{Call: c, out: []byte(version), symbols: map[ruby.Value]int{}, objects: map[ruby.Value]int{}}
	err := w.values(c.Args[0])
	return value.NewBinaryString(string(w.out)), err
}

func (w *writer) number(n int) {
	switch {
	case n == 0:
		w.out = append(w.out, 0)
	case 0 < n && n < 123:
		w.out = append(w.out, byte(n+5))
	case -124 < n && n < 0:
		w.out = append(w.out, byte(n-5))
	default:
		var bytes []byte
		for ; n != 0 && n != -1; n >>= 8 {
			bytes = append(bytes, byte(n))
		}
		w.out = append(append(w.out, byte(len(bytes)*(2*n+1))), bytes...)
	}
}

func (w *writer) tagged(tag byte, n int) {
	w.out = append(w.out, tag)
	w.number(n)
}

func (w *writer) text(tag byte, text string) {
	w.tagged(tag, len(text))
	w.out = append(w.out, text...)
}

// linked writes a reference to a value that was written before, or else notes the value.
func (w *writer) linked(seen map[ruby.Value]int, tag byte, v ruby.Value) bool {
	index, found := seen[v]
	if found {
		w.tagged(tag, index)
	} else {
		seen[v] = len(seen)
	}
	return found
}

func (w *writer) values(list ...ruby.Value) error {
	if err := w.Enter(); err != nil {
		return err
	}
	defer w.Leave()
	for _, v := range list {
		if err := w.value(v); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) value(v ruby.Value) error {
	switch v := v.(type) {
	case nil:
		w.out = append(w.out, nilTag)
	case value.Bool:
		if w.out = append(w.out, falseTag); v {
			w.out[len(w.out)-1] = trueTag
		}
	case value.Int:
		if v < -1<<30 || v >= 1<<30 {
			return w.object(&value.BigInt{Int: rubytext.BigOf(v)})
		}
		w.tagged(smallTag, int(v))
	case value.Symbol:
		if w.linked(w.symbols, symbolLinkTag, v) {
			break
		}
		if !rubytext.IsASCII(string(v)) {
			return w.annotated(symbolTag, string(v))
		}
		w.text(symbolTag, string(v))
	default:
		return w.object(v)
	}
	return nil
}

func (w *writer) annotated(tag byte, text string) error {
	w.out = append(w.out, annotatedTag)
	w.text(tag, text)
	w.number(1)
	return w.values(isText, value.Bool(true))
}

func (w *writer) object(v ruby.Value) error {
	if class := w.ClassOf(v).String(); class != v.TypeName() && value.Symbol(class) != sensitiveClass(w.Call) {
		return w.Unsupported("Marshal.dump of " + class)
	}
	if w.linked(w.objects, linkTag, v) {
		return nil
	}
	switch v := v.(type) {
	case *value.BigInt:
		digits := v.Int.Bytes()
		slices.Reverse(digits)
		digits = append(digits, make([]byte, len(digits)%2)...)
		w.out = append(w.out, bigTag)
		w.tagged("-++"[v.Int.Sign()+1], len(digits)/2)
		w.out = append(w.out, digits...)
	case value.Float:
		w.text(floatTag, floatText(float64(v)))
	case *value.String:
		if !v.Binary() {
			return w.annotated(stringTag, v.String())
		}
		w.text(stringTag, v.String())
	case *regex.Regexp:
		w.out = append(w.out, annotatedTag)
		w.text(regexpTag, v.Source())
		w.out = append(w.out, byte(v.Flags()))
		w.number(1)
		return w.values(isText, value.Bool(!rubytext.IsASCII(v.Source())))
	case *value.Sensitive:
		w.out = append(w.out, objectTag)
		if err := w.value(sensitiveClass(w.Call)); err != nil {
			return err
		}
		w.number(1)
		return w.values(wrapped, v.Value)
	case *value.Array:
		w.tagged(arrayTag, v.Len())
		return w.values(v.Items...)
	case *value.Hash:
		return w.hash(v)
	default:
		return w.Unsupported("Marshal.dump of " + v.TypeName())
	}
	return nil
}

func (w *writer) hash(hash *value.Hash) error {
	var list []ruby.Value
	for _, entry := range hash.Entries() {
		list = append(list, entry.Key, entry.Value)
	}
	if hash.Fallback == nil {
		w.tagged(hashTag, hash.Len())
		return w.values(list...)
	}
	if block, _ := w.Send(hash, "default_proc"); block != nil {
		return w.Raise("TypeError", "can't dump hash with default proc")
	}
	w.tagged(defaultHashTag, hash.Len())
	return w.values(append(list, hash.Fallback)...)
}

func floatText(f float64) string {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(f, 'g', -1, 64), "+"))
	}
	digits, power, _ := strings.Cut(strconv.FormatFloat(f, 'e', -1, 64), "e")
	exponent, _ := strconv.Atoi(power)
	if _, decimals, _ := strings.Cut(digits, "."); exponent < -4 || exponent > len(decimals) {
		return digits + "e" + strconv.Itoa(exponent)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}
