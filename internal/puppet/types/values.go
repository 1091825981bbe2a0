package types

import (
	"encoding/base64"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types/semver"
	"github.com/purser-iac/purser/internal/puppet/types/timedata"
	"github.com/purser-iac/purser/internal/puppet/types/uri"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/rubytext"
)

// The rich values that have packages of their own.
type (
	// Timestamp is a point in time.
	Timestamp = timedata.Timestamp
	// Timespan is a duration.
	Timespan = timedata.Timespan
	// SemVer is a semantic version.
	SemVer = semver.Version
	// SemVerRange is a set of semantic versions.
	SemVerRange = semver.Range
	// URI is a parsed URI.
	URI = uri.URI
)

var errTooDeep = errors.New("Endless recursion: a value holds itself, or is nested too deeply")

// tooDeep is asked at each level of a walk. At the first it also bounds the size of the whole.
func tooDeep(v value.Value, depth int) bool {
	if depth == 0 && !isType(v) { // a type was bounded when it was made
		value.Bound(v)
	}
	return depth >= value.MaxDepth
}

func isType(v value.Value) bool {
	_, ok := v.(Type)
	return ok
}

// Binary is a sequence of bytes.
type Binary string

func (Binary) TypeName() string { return "Binary" }

// String returns the bytes in base64.
func (b Binary) String() string { return base64.StdEncoding.EncodeToString([]byte(b)) }

// Lines returns the bytes in base64, in lines of 60 characters.
func (b Binary) Lines() string { return rubytext.EncodeBase64([]byte(b)) }

// URLSafe returns the bytes in the base64 that URLs use.
func (b Binary) URLSafe() string { return base64.URLEncoding.EncodeToString([]byte(b)) }

// Slice is b[from, count]. Negative numbers count from the end, and what lies outside is left out.
func (b Binary) Slice(from, count int64) Binary {
	size := int64(len(b))
	if from < 0 {
		from += size
	}
	if count < 0 {
		count += size - from + 1
	}
	if from < 0 {
		from, count = 0, count+from
	}
	if from >= size || count <= 0 {
		return ""
	}
	return b[from : from+min(count, size-from)]
}

// Interpolate returns v as it appears in a double-quoted string.
func Interpolate(v value.Value) string {
	switch v := v.(type) {
	case *value.String:
		return v.String()
	case nil:
		return ""
	case value.Int:
		return strconv.FormatInt(int64(v), 10)
	}
	return string(appendInterpolated(nil, v, nil))
}

func appendInterpolated(out []byte, v value.Value, open []value.Value) []byte {
	if _, ok := collectionSize(v); ok && (tooDeep(v, len(open)) || slices.Contains(open, v)) {
		return append(out, "..."...)
	}
	switch v := v.(type) {
	case *value.Array:
		out, open = append(out, '['), append(open, v)
		for i, item := range v.Items {
			if i > 0 {
				out = append(out, ", "...)
			}
			out = appendInterpolated(out, item, open)
		}
		return append(out, ']')
	case *value.Hash:
		out, open = append(out, '{'), append(open, v)
		for i, entry := range v.Entries() {
			if i > 0 {
				out = append(out, ", "...)
			}
			out = append(appendInterpolated(out, entry.Key, open), " => "...)
			out = appendInterpolated(out, entry.Value, open)
		}
		return append(out, '}')
	case *regex.Regexp:
		return append(out, regexpLiteral(v)...)
	}
	if isUndef(v) {
		return out
	}
	return append(out, rubytext.ToS(v)...)
}

// Label names the kind of v for a message, as in "an Integer".
func Label(v value.Value) string {
	switch v := v.(type) {
	case nil:
		return "an Undef Value"
	case *Resource:
		if v.HasTitle {
			return withArticle(v.String() + " Resource-Reference")
		}
		return withArticle(v.String() + "-Type")
	case Type:
		return withArticle(v.String() + "-Type")
	}
	return withArticle(v.TypeName())
}

func withArticle(noun string) string {
	if noun != "" && strings.IndexByte("aeiouy", lower(noun[0])) >= 0 {
		return "an " + noun
	}
	return "a " + noun
}

// A Block is the lambda given to a [Method].
type Block interface {
	value.Value
	Call(args ...value.Value) (value.Value, error)
}

// A Method is an attribute or a function of an object, bound to it. The block is nil if there is none.
type Method = func(args []value.Value, block Block) (value.Value, error)

// HasMembers is a value whose members $v.name(args) finds before it looks for a function.
type HasMembers interface {
	Member(name string) (Method, bool)
}

// Member returns the attribute or method of v that has the given name.
func Member(v value.Value, name string) (Method, bool) {
	switch v := v.(type) {
	case HasMembers:
		return v.Member(name)
	case *URI:
		if part, ok := v.Part(name); ok {
			return reader("attribute URI["+name+"]", part), true
		}
	}
	return nil, false
}

func reader(label string, v value.Value) Method {
	return func(args []value.Value, block Block) (value.Value, error) {
		if none := (&Signature{}); !none.Accepts(args, block) {
			return nil, errors.New(DescribeCallMismatch(label, []*Signature{none}, args, block))
		}
		return v, nil
	}
}
