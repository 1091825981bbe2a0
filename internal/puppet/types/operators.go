package types

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types/semver"
	"github.com/purser-iac/purser/internal/puppet/types/timedata"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/rubytext"
)

// Equal is Puppet's ==. It ignores ASCII case, which hash keys do not: never use it to look up a key.
func Equal(a, b value.Value) bool {
	if t, ok := a.(Type); ok {
		other, ok := b.(Type)
		return ok && (t.Same(other) || Assignable(t, other) && Assignable(other, t))
	}
	return equal(a, b, 0)
}

// EqualsText is [Equal] for a string.
func EqualsText(text string, v value.Value) bool {
	other, ok := value.Text(v)
	return ok && sameLetters(text, other)
}

// equal is Equal, except that types must be written alike, as they must inside a collection.
func equal(a, b value.Value, depth int) bool {
	switch a := a.(type) {
	case *value.String:
		return EqualsText(a.String(), b)
	case nil, value.Symbol:
		return isUndef(a) && isUndef(b) || a == b
	case value.Int, value.Float, *value.BigInt, *Timespan, *Timestamp:
		order, ok := orderNumbers(a, b)
		return ok && order == 0
	case *value.Array:
		b, ok := b.(*value.Array)
		if !ok || a == b || a.Len() != b.Len() || tooDeep(a, depth) {
			return a == b
		}
		for i, item := range a.Items {
			if !equal(item, b.Items[i], depth+1) {
				return false
			}
		}
		return true
	case *value.Hash:
		b, ok := b.(*value.Hash)
		if !ok || a == b || a.Len() != b.Len() || tooDeep(a, depth) {
			return a == b
		}
		for _, entry := range a.Entries() {
			if other, _ := b.Get(entry.Key); !equal(other, entry.Value, depth+1) { // a missing key counts as undef
				return false
			}
		}
		return true
	}
	return value.Same(a, b)
}

// EqualWithCase is Ruby's ==. Unlike Puppet's it respects case, and unlike a hash key it takes 1 for 1.0.
func EqualWithCase(a, b value.Value) bool { return equalWithCase(a, b, 0) }

func equalWithCase(a, b value.Value, depth int) bool {
	switch a := a.(type) {
	case value.Int, value.Float, *value.BigInt:
		_, isNumber := toFloat(b)
		return isNumber && equal(a, b, depth)
	case *value.Array:
		b, ok := b.(*value.Array)
		if !ok || a == b || a.Len() != b.Len() || tooDeep(a, depth) {
			return a == b
		}
		return slices.EqualFunc(a.Items, b.Items, func(x, y value.Value) bool { return equalWithCase(x, y, depth+1) })
	case *value.Hash:
		b, ok := b.(*value.Hash)
		if !ok || a == b || a.Len() != b.Len() || tooDeep(a, depth) {
			return a == b
		}
		return all(a.Entries(), func(entry value.Entry) bool {
			other, found := b.Get(entry.Key)
			return found && equalWithCase(entry.Value, other, depth+1)
		})
	}
	return value.Same(a, b)
}

func lower(c byte) byte {
	if c >= 'A' && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

func sameLetters(a, b string) bool { return len(a) == len(b) && (a == b || orderLetters(a, b) == 0) }

func orderLetters(a, b string) int {
	for i := range min(len(a), len(b)) {
		if order := cmp.Compare(lower(a[i]), lower(b[i])); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(a), len(b))
}

// Compare is Puppet's <, <=, > or >=. A type is less than one that covers it.
func Compare(operator string, a, b value.Value) (bool, error) {
	orEqual := strings.HasSuffix(operator, "=")
	if t, ok := a.(Type); ok {
		other, ok := b.(Type)
		if !ok {
			return false, nil
		}
		if operator[0] == '<' {
			t, other = other, t
		}
		return Assignable(t, other) && (orEqual || !Equal(t, other)), nil
	}
	order, err := Order(a, b)
	if err != nil {
		return false, fmt.Errorf("Comparison of: %s %s %s, is not possible. Caused by '%w'",
			value.TypeName(a), operator, value.TypeName(b), err)
	}
	if order == 0 {
		return orEqual, nil
	}
	return (order < 0) == (operator[0] == '<'), nil
}

// Order returns -1, 0 or 1 as a is less than, equal to or greater than b. It ignores ASCII case.
func Order(a, b value.Value) (int, error) {
	if order, ok := orderNumbers(a, b); ok {
		return order, nil
	}
	switch a := a.(type) {
	case *value.String:
		if text, ok := value.Text(b); ok {
			return orderLetters(a.String(), text), nil
		}
		return 0, errors.New("A String is not comparable to a non String")
	case value.Int, value.Float, *value.BigInt:
		return 0, errors.New("A Numeric is not comparable to non Numeric")
	case *Timespan, *Timestamp:
		return 0, fmt.Errorf("%[1]ss are only comparable to %[1]ss, Integers, and Floats", a.TypeName())
	case *SemVer:
		if b, ok := b.(*SemVer); ok {
			return a.Compare(b), nil
		}
		return 0, errors.New("Versions not comparable to non Versions")
	case value.Symbol:
		if b, ok := b.(value.Symbol); ok {
			return cmp.Compare(a, b), nil
		}
	}
	return 0, errors.New("Only Strings, Numbers, Timespans, Timestamps, and Versions are comparable")
}

func orderNumbers(a, b value.Value) (int, bool) {
	if x, ok := a.(value.Int); ok {
		if y, ok := b.(value.Int); ok {
			return cmp.Compare(x, y), true
		}
	}
	timeA, isTimeA := a.(timedata.Time)
	timeB, isTimeB := b.(timedata.Time)
	switch {
	case isTimeA && isTimeB:
		return timeA.Nanoseconds().Cmp(timeB.Nanoseconds()), a.TypeName() == b.TypeName()
	case isTimeA:
		a = secondsLike(timeA, b)
	case isTimeB:
		b = secondsLike(timeB, a)
	}
	if x := exactNumber(a); x != nil {
		if y := exactNumber(b); y != nil {
			return x.Cmp(y), true
		}
	}
	return 0, false
}

// secondsLike returns t as a Float if other is one, and else in whole seconds.
func secondsLike(t timedata.Time, other value.Value) value.Value {
	if _, ok := other.(value.Float); ok {
		return value.Float(timedata.Seconds(t))
	}
	return value.NewInteger(timedata.WholeSeconds(t))
}

// exactNumber returns nil unless v is a number.
func exactNumber(v value.Value) *big.Float {
	switch v := v.(type) {
	case value.Int:
		return new(big.Float).SetInt64(int64(v))
	case *value.BigInt:
		return new(big.Float).SetInt(v.Int)
	case value.Float:
		if !math.IsNaN(float64(v)) {
			return big.NewFloat(float64(v))
		}
	}
	return nil
}

func toFloat(v value.Value) (float64, bool) {
	switch v := v.(type) {
	case value.Float:
		return float64(v), true
	case value.Int:
		return float64(v), true
	case *value.BigInt:
		f, _ := v.Int.Float64()
		return f, true
	}
	return 0, false
}

// CaseMatch reports whether v matches an option of a case or a selector. It also returns the last match of a
// regular expression, if there was one: that sets the match variables even if the option as a whole fails.
func CaseMatch(pattern, v value.Value) (bool, *regex.Match, error) {
	var m matcher
	matched := m.match(pattern, v, 0)
	return matched, m.found, m.err
}

type matcher struct {
	found *regex.Match
	err   error
}

func (m *matcher) match(pattern, v value.Value, depth int) bool {
	if tooDeep(pattern, depth) {
		m.err = errTooDeep
		return false
	}
	switch pattern := pattern.(type) {
	case *regex.Regexp:
		return m.search(pattern, v)
	case Type:
		matched, err := Check(pattern, v)
		m.err = cmp.Or(m.err, err)
		return matched
	case *SemVer:
		version, ok := asVersion(v)
		return ok && pattern.Same(version)
	case *SemVerRange:
		version, ok := asVersion(v)
		return ok && pattern.Includes(version)
	case *value.Array:
		array, ok := v.(*value.Array)
		if !ok || array.Len() != pattern.Len() {
			return false
		}
		for i, item := range pattern.Items {
			if !m.match(item, array.Items[i], depth+1) {
				return false
			}
		}
		return true
	case *value.Hash:
		hash, ok := v.(*value.Hash)
		return ok && all(pattern.Entries(), func(entry value.Entry) bool {
			item, _ := hash.Get(entry.Key)
			return m.match(entry.Value, item, depth+1)
		})
	}
	return pattern == value.Default || equal(v, pattern, 0)
}

func (m *matcher) search(re *regex.Regexp, v value.Value) bool {
	text, ok := value.Text(v)
	if !ok {
		return false
	}
	found, err := re.Find(text, 0)
	m.found, m.err = cmp.Or(found, m.found), cmp.Or(m.err, err)
	return found != nil
}

func asVersion(v value.Value) (*SemVer, bool) {
	if text, ok := value.Text(v); ok {
		version, err := semver.Parse(text)
		return version, err == nil
	}
	version, ok := v.(*SemVer)
	return version, ok
}

// In is Puppet's in. If needle is a regular expression, it also returns the match.
func In(needle, haystack value.Value) (bool, *regex.Match, error) {
	var m matcher
	found := false
	switch haystack := haystack.(type) {
	case *value.String:
		if re, ok := needle.(*regex.Regexp); ok {
			found = m.search(re, haystack)
		} else if text, ok := value.Text(needle); ok {
			found = strings.Contains(rubytext.Downcase(haystack.String()), rubytext.Downcase(text))
		}
	case *value.Array:
		for i := 0; i < haystack.Len() && !found; i++ {
			found = m.finds(needle, haystack.Items[i])
		}
	case *value.Hash:
		for i := 0; i < haystack.Len() && !found; i++ {
			found = m.finds(needle, haystack.Entries()[i].Key)
		}
	case *SemVerRange:
		found = m.match(haystack, needle, 0)
	case Binary:
		found = haystack.contains(needle)
	}
	return found, m.found, m.err
}

// finds reports whether item is what needle looks for in a collection.
func (m *matcher) finds(needle, item value.Value) bool {
	switch needle.(type) {
	case *regex.Regexp, Type:
		return m.match(needle, item, 0)
	case *value.String, *SemVer: // here the items are the patterns
		return m.match(item, needle, 0)
	}
	return equal(item, needle, 0)
}

func (b Binary) contains(needle value.Value) bool {
	switch needle := needle.(type) {
	case Binary:
		return strings.Contains(string(b), string(needle))
	case *value.String:
		return strings.Contains(string(b), needle.String())
	}
	n, ok := toFloat(needle)
	return ok && n == float64(byte(n)) && strings.IndexByte(string(b), byte(n)) >= 0
}

// Arithmetic applies an operator if it is one that rich values define: anything with a Timestamp or a Timespan,
// and + after a Binary or a URI. A string that stands for a number must have been coerced already.
func Arithmetic(operator string, a, b value.Value) (result value.Value, handled bool, err error) {
	switch a := a.(type) {
	case *value.Array, *value.Hash:
		return nil, false, nil
	case Binary:
		if more, ok := b.(Binary); operator == "+" && ok {
			return a + more, true, nil
		}
		return nil, true, inapplicable(operator, a, b, "Can only append Binary to a Binary")
	case *URI:
		if _, isURI := b.(*URI); operator == "+" && (isURI || IsInstance(&StringType{}, b)) {
			merged, err := a.Merge(rubytext.ToS(b))
			return merged, true, err
		}
		return nil, true, inapplicable(operator, a, b, "An URI can only be merged with an URI or String")
	}
	_, isTimeA := a.(timedata.Time)
	_, isTimeB := b.(timedata.Time)
	if !isTimeA && !isTimeB {
		return nil, false, nil
	}
	if result, err = timedata.Calculate(operator, a, b); result == nil && err == nil {
		err = inapplicable(operator, a, b, "")
	}
	return result, true, err
}

func inapplicable(operator string, a, b value.Value, reasonForPlus string) error {
	if operator == "+" && reasonForPlus != "" {
		return errors.New(reasonForPlus)
	}
	return fmt.Errorf("Operator '%s' is not applicable to %s when right side is %s", operator, Label(a), Label(b))
}

// Negate returns -v if v is a Timespan.
func Negate(v value.Value) (value.Value, bool) {
	if span, ok := v.(*Timespan); ok {
		return timedata.NewTimespan(new(big.Int).Neg(span.Nanoseconds())), true
	}
	return nil, false
}
