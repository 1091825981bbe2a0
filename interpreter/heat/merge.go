package heat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
)

// The merge strategies.
const (
	overwrite = "overwrite"
	merge     = "merge"
	deepMerge = "deep_merge"
)

// fixStrategy returns a parameter's strategy, which the first file that sets the parameter chooses.
func (e *environment) fixStrategy(name string, inFile *value.Hash) (string, error) {
	named := func(key string) string {
		if inFile != nil {
			if v, found := inFile.GetString(key); found {
				return python.Text(v)
			}
		}
		return ""
	}
	fallback := cmp.Or(named("default"), overwrite)
	strategy := cmp.Or(named(name), e.strategies[name], fallback)
	if !slices.Contains([]string{overwrite, merge, deepMerge}, strategy) {
		strategy = fallback
	}
	if fixed, isFixed := e.strategies[name]; isFixed && fixed != strategy {
		return "", fmt.Errorf("the merge strategy '%s' conflicts with '%s', which an earlier file has chosen", strategy, fixed)
	}
	if e.strategies[name] = strategy; strategy != merge && strategy != deepMerge {
		return overwrite, nil
	}
	return strategy, nil
}

func cannotMerge(earlier, later value.Value) error {
	return fmt.Errorf("cannot merge %s into %s", python.Kind(later), python.Kind(earlier))
}

func combine(kind hot.ParameterType, earlier, later value.Value, deep bool) (value.Value, error) {
	switch kind {
	case hot.String:
		return mergeTexts(earlier, later, "")
	case hot.List:
		return mergeLists(earlier, later)
	case hot.JSON:
		earlier, earlierErr := kind.Convert(earlier)
		later, err := kind.Convert(later)
		if err := cmp.Or(earlierErr, err); err != nil {
			return nil, err
		}
		return mergeMaps(earlier, later, deep)
	}
	return nil, errors.New("a " + string(kind) + " cannot be merged: its strategy must be overwrite")
}

func mergeTexts(earlier, later value.Value, between string) (value.Value, error) {
	first, isText := value.Text(earlier)
	second, isTextToo := value.Text(later)
	if !isText && earlier != nil || !isTextToo {
		return nil, cannotMerge(earlier, later)
	}
	return value.NewString(first + between + second), nil
}

func mergeLists(earlier, later value.Value) (value.Value, error) {
	first, isList := earlier.(*value.Array)
	second, isListToo := later.(*value.Array)
	switch {
	case !python.Truthy(earlier):
		return later, nil
	case isList && isListToo:
		return value.NewArray(slices.Concat(first.Items, second.Items)...), nil
	}
	return mergeTexts(earlier, later, ",")
}

func mergeMaps(earlier, later value.Value, deep bool) (_ value.Value, err error) {
	if !python.Truthy(earlier) {
		return later, nil
	}
	first, isMap := earlier.(*value.Hash)
	second, isMapToo := later.(*value.Hash)
	if isMapToo && second.Len() == 0 {
		return earlier, nil
	}
	if !isMap || !isMapToo {
		return nil, cannotMerge(earlier, later)
	}
	merged := first.Clone()
	for _, entry := range second.Entries() {
		if old, found := first.Get(entry.Key); found && deep {
			switch entry.Value.(type) {
			case *value.Hash:
				entry.Value, err = mergeMaps(old, entry.Value, deep)
			case *value.Array:
				entry.Value, err = mergeLists(old, entry.Value)
			case *value.String:
				entry.Value, err = mergeTexts(old, entry.Value, "")
			}
		}
		if err != nil {
			return nil, fmt.Errorf("key '%s': %w", python.Key(entry.Key), err)
		}
		if entry.Value != nil {
			merged.Set(entry.Key, entry.Value)
		}
	}
	return merged, nil
}
