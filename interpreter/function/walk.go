package function

import (
	"iter"
	"strconv"
)

// calls yields the outermost calls of a snippet. It makes their paths only if asked, since that allocates.
func calls(s *Snippet, path *Path, withPaths bool) iter.Seq2[*Snippet, *Path] {
	return func(yield func(*Snippet, *Path) bool) {
		if s != nil {
			walk(s, path, withPaths, yield)
		}
	}
}

func walk(s *Snippet, path *Path, withPaths bool, yield func(*Snippet, *Path) bool) bool {
	if s.Kind == Call {
		return yield(s, path)
	}
	for i, item := range s.Items {
		inner := path
		if withPaths && item.Kind != Scalar {
			inner = path.Then(strconv.Itoa(i))
		}
		if !walk(item, inner, withPaths, yield) {
			return false
		}
	}
	for _, entry := range s.Entries {
		inner := path
		if withPaths && entry.Value.Kind != Scalar {
			inner = path.Then(entry.Key)
		}
		if !walk(entry.Value, inner, withPaths, yield) {
			return false
		}
	}
	return true
}
