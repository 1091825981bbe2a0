package puppet

import (
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

// maxItems bounds an array or a hash. What it holds twice counts twice, as it does when it is printed or compared,
// since `[$a, $a]` sixty times over takes no memory and for ever to walk.
const maxItems = 1 << 24

func checkLength(length int) error {
	if length > rubytext.MaxLength {
		return fmt.Errorf("The string would be longer than %d MiB", rubytext.MaxLength>>20)
	}
	return nil
}

// checkItems judges a value that code has just put together. Only one that holds two collections can have doubled.
func checkItems(v value.Value) error {
	if items, collections := countItems(v, 0, 1); items <= maxItems && collections < 2 {
		return nil
	}
	if items, _ := countItems(v, 0, value.MaxDepth); items > maxItems {
		return fmt.Errorf("The %s would have more than %d items, counting those inside it", v.TypeName(), maxItems)
	}
	return nil
}

// countItems adds the items down to a depth to a count, and stops beyond maxItems. It also says how many of v's own
// items are collections.
func countItems(v value.Value, count, depth int) (items, collections int) {
	visit := func(item value.Value) {
		switch item.(type) {
		case *value.Array, *value.Hash:
			if collections++; depth > 1 && count <= maxItems {
				count, _ = countItems(item, count, depth-1)
			}
		}
	}
	switch v := v.(type) {
	case *value.Array:
		count += v.Len()
		for _, item := range v.Items {
			visit(item)
		}
	case *value.Hash:
		count += v.Len()
		for _, entry := range v.Entries() {
			visit(entry.Key)
			visit(entry.Value)
		}
	}
	return count, collections
}
