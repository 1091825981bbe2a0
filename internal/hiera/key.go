package hiera

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

// maxIndex bounds the array that is built around the answer of a data_dig back end.
const maxIndex = 1 << 20

const blanks = " \t\n\v\f\r"

// A key is a name with the dotted segments that dig into its value.
type key struct {
	text        string
	root        string
	numericRoot bool
	segments    []value.Value // strings and integers
}

func parseKey(text string) (key, bool) {
	if strings.IndexByte(text, '.') < 0 && strings.IndexByte(text, '"') < 0 && strings.IndexByte(text, '\'') < 0 {
		return key{text: text, root: text}, true
	}
	segments, ok := SplitKey(text)
	if !ok {
		return key{}, false
	}
	_, numeric := segments[0].(value.Int)
	return key{text: text, root: rubytext.ToS(segments[0]), numericRoot: numeric, segments: segments[1:]}, true
}

// SplitKey returns the strings and integers of a dotted key, or false for a syntax error.
func SplitKey(text string) (segments []value.Value, ok bool) {
	if !strings.ContainsAny(text, `.'"`) {
		return []value.Value{value.NewFrozenString(text)}, true
	}
	for rest, more := text, true; more; {
		segment, after := cutSegment(rest)
		if rest, more = strings.CutPrefix(after, "."); segment == nil || !more && rest != "" {
			return nil, false
		}
		segments = append(segments, segment)
	}
	return segments, true
}

// cutSegment returns nil if text does not start with a segment.
func cutSegment(text string) (segment value.Value, rest string) {
	end := strings.IndexAny(text, `.'"`)
	if end < 0 {
		end = len(text)
	}
	word, rest := strings.Trim(text[:end], blanks), text[end:]
	if word == "" && rest != "" && rest[0] != '.' {
		quoted, after, closed := strings.Cut(rest[1:], rest[:1])
		if !closed || quoted == "" {
			return nil, ""
		}
		return value.NewFrozenString(quoted), strings.TrimLeft(after, blanks)
	}
	if end == 0 {
		return nil, ""
	}
	if word != "" && word[0] <= '9' {
		if index, err := strconv.ParseInt(word, 10, 64); err == nil {
			return value.Int(index), rest
		}
	}
	return value.NewFrozenString(word), rest
}

func (k key) module() string {
	if module, _, qualified := strings.Cut(k.root, "::"); qualified {
		return module
	}
	return ""
}

// digInto follows the segments into the outcome of a search for the root.
func (k key) digInto(result Result, err error) (Result, error) {
	if err != nil || !result.Found || len(k.segments) == 0 {
		return result, err
	}
	result.Value, result.Found, err = k.dig(result.Value)
	return result, err
}

func (k key) dig(v value.Value) (value.Value, bool, error) {
	for _, segment := range k.segments {
		index, isIndex := segment.(value.Int)
		array, isArray := v.(*value.Array)
		hash, isHash := v.(*value.Hash)
		found := false
		switch {
		case isHash:
			v, found = hash.Get(segment)
		case isArray && isIndex:
			if found = index >= 0 && int(index) < array.Len(); found {
				v = array.Items[index]
			}
		case v != nil:
			return nil, false, fmt.Errorf(
				"Data Provider type mismatch: Got %s when a hash-like object was expected to access value using '%s' from key '%s'",
				value.TypeName(v), rubytext.ToS(segment), k.text)
		}
		if !found {
			return nil, false, nil
		}
	}
	return v, true, nil
}

// bury is the reverse of dig: it puts v where the segments lead.
func (k key) bury(v value.Value) (value.Value, error) {
	for i := len(k.segments) - 1; i >= 0; i-- {
		index, isIndex := k.segments[i].(value.Int)
		switch {
		case !isIndex:
			hash := value.NewHash(1)
			hash.Set(k.segments[i], v)
			v = hash
		case index < 0 || index > maxIndex:
			return nil, fmt.Errorf("index %d of key '%s' is out of range for an array", index, k.text)
		default:
			v = value.NewArray(append(make([]value.Value, index, index+1), v)...)
		}
	}
	return v, nil
}
