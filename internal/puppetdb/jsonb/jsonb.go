// Package jsonb treats values as PostgreSQL's type of that name does, in which PuppetDB keeps facts and parameters:
// how they are written, how their keys are ordered and how two of them compare.
package jsonb

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/rubytext"
)

// Parse reads JSON into a frozen value, whose hashes have their keys in the stored order.
func Parse(text []byte) (value.Value, error) {
	v, err := jsonread.Parse("", string(text))
	if err != nil {
		return nil, err
	}
	return value.Freeze(Stored(v)), nil
}

// Stored returns a copy of plain data with the keys of each hash as the database orders them: the shorter first.
func Stored(v value.Value) value.Value {
	switch v := v.(type) {
	case *value.Array:
		items := make([]value.Value, len(v.Items))
		for i, item := range v.Items {
			items[i] = Stored(item)
		}
		return value.NewArray(items...)
	case *value.Hash:
		hash := value.NewHash(v.Len())
		for _, entry := range slices.SortedFunc(slices.Values(v.Entries()), byStoredKey) {
			hash.Set(entry.Key, Stored(entry.Value))
		}
		return hash
	}
	return v
}

func byStoredKey(a, b value.Entry) int {
	x, y := rubytext.ToS(a.Key), rubytext.ToS(b.Key)
	return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(x, y))
}

func byKey(a, b value.Entry) int { return strings.Compare(rubytext.ToS(a.Key), rubytext.ToS(b.Key)) }

// Encode writes a value as compact JSON. What JSON has no kind for becomes a string, as in Ruby.
func Encode(v value.Value) ([]byte, error) { return style{}.append(nil, v, 0) }

// Canonical is [Encode] with the keys sorted, so that equal values have one text.
func Canonical(v value.Value) ([]byte, error) { return style{sorted: true}.append(nil, v, 0) }

// Text returns a string as it is, and any other stored value as the database prints it.
func Text(v value.Value) string {
	if text, ok := value.Text(v); ok {
		return text
	}
	text, _ := style{space: " "}.append(nil, v, 0) // what was stored can be written
	return string(text)
}

type style struct {
	sorted bool
	space  string
}

func (s style) append(out []byte, v value.Value, depth int) (_ []byte, err error) {
	if depth >= value.MaxDepth {
		return nil, errors.New("a value is nested too deeply")
	}
	switch v := v.(type) {
	case nil:
		return append(out, "null"...), nil
	case value.Int:
		return strconv.AppendInt(out, int64(v), 10), nil
	case value.Bool, *value.BigInt:
		return append(out, rubytext.ToS(v)...), nil
	case value.Float:
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return nil, fmt.Errorf("JSON has no number %s", rubytext.ToS(v))
		}
		return append(out, rubytext.ToS(v)...), nil
	case *value.Array:
		out = append(out, '[')
		for i, item := range v.Items {
			if out, err = s.append(s.comma(out, i), item, depth+1); err != nil {
				return nil, err
			}
		}
		return append(out, ']'), nil
	case *value.Hash:
		return s.appendHash(out, v.Entries(), depth)
	}
	return quote(out, v), nil
}

func (s style) appendHash(out []byte, entries []value.Entry, depth int) (_ []byte, err error) {
	if s.sorted {
		entries = slices.SortedFunc(slices.Values(entries), byKey)
	}
	out = append(out, '{')
	for i, entry := range entries {
		out = append(append(quote(s.comma(out, i), entry.Key), ':'), s.space...)
		if out, err = s.append(out, entry.Value, depth+1); err != nil {
			return nil, err
		}
	}
	return append(out, '}'), nil
}

func (s style) comma(out []byte, index int) []byte {
	if index == 0 {
		return out
	}
	return append(append(out, ','), s.space...)
}

// quote replaces bytes that are not UTF-8, as Puppet does before it sends a catalog.
func quote(out []byte, v value.Value) []byte {
	out, _ = jsontext.AppendQuote(out, rubytext.ToS(v))
	return out
}

// A Kind is a type of JSON. Values of different kinds are ordered as these are.
type Kind int

// The kinds.
const (
	Null Kind = iota
	String
	Number
	Boolean
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"null", "string", "number", "boolean", "array", "object"}[k]
}

// KindOf returns the kind of a stored value.
func KindOf(v value.Value) Kind {
	switch v.(type) {
	case nil:
		return Null
	case value.Int, value.Float, *value.BigInt:
		return Number
	case value.Bool:
		return Boolean
	case *value.Array:
		return Array
	case *value.Hash:
		return Object
	}
	return String
}

// Compare orders any two stored values. Strings go by their bytes, and 1 equals 1.0.
func Compare(a, b value.Value) int {
	if order := cmp.Compare(KindOf(a), KindOf(b)); order != 0 {
		return order
	}
	switch a := a.(type) {
	case value.Int, value.Float, *value.BigInt:
		return compareNumbers(a, b)
	case *value.Array:
		other := b.(*value.Array)
		if a.Len() != other.Len() {
			return cmp.Compare(a.Len(), other.Len())
		}
		return slices.CompareFunc(a.Items, other.Items, Compare)
	case *value.Hash:
		other := b.(*value.Hash)
		if a.Len() != other.Len() {
			return cmp.Compare(a.Len(), other.Len())
		}
		return slices.CompareFunc(a.Entries(), other.Entries(), func(x, y value.Entry) int {
			return cmp.Or(byKey(x, y), Compare(x.Value, y.Value))
		})
	}
	return strings.Compare(rubytext.ToS(a), rubytext.ToS(b))
}

func compareNumbers(a, b value.Value) int {
	x, firstIsInt := a.(value.Int)
	if y, secondIsInt := b.(value.Int); firstIsInt && secondIsInt {
		return cmp.Compare(x, y)
	}
	return Rational(a).Cmp(Rational(b))
}

// Rational returns a number exactly as its digits say. What is no finite number is 0.
func Rational(number value.Value) *big.Rat {
	if exact, ok := new(big.Rat).SetString(rubytext.ToS(number)); ok {
		return exact
	}
	return new(big.Rat)
}
