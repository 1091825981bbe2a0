package cfn

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/subtext"
	"github.com/purser-iac/purser/interpreter/function"
)

const loopPrefix = "Fn::ForEach::"

func isLoop(key string) bool { return strings.HasPrefix(key, loopPrefix) }

// isPlain reports whether a map has no loop among its own keys.
func isPlain(pairs []pair) bool {
	return !slices.ContainsFunc(pairs, func(p pair) bool { return isLoop(p.Key) })
}

// A loop is Fn::ForEach::Name: [variable, list, body].
type loop struct {
	pair
	variable   string
	list, body *snippet
}

func parseLoop(p pair) (loop, error) {
	if items := p.Value.Items; len(items) == 3 && items[2].Kind == function.Map && !isMap(items[1]) && !items[1].IsNull() {
		if variable, _ := items[0].Text(); variable != "" {
			return loop{p, variable, items[1], items[2]}, nil
		}
	}
	return loop{}, failing(p, "takes [VARIABLE, LIST, MAP]")
}

// expandLoops replaces the loops among the keys of one map by their copies. Loops deeper inside stay.
func (c *compile) expandLoops(pairs []pair, itemsOf func(loop) ([]string, error)) ([]pair, error) {
	if isPlain(pairs) {
		return pairs, nil
	}
	var expanded table
	var add func(p pair) error
	add = func(p pair) error {
		if !isLoop(p.Key) {
			if first := expanded.add(p); first != nil {
				return catalog.Errorf(p.Position, "Fn::ForEach gives the key '%s', which the map has twice then", p.Key).
					WithNote("first written here", first.Position).WithCode("duplicate-key")
			}
			return nil
		}
		l, err := parseLoop(p)
		if err != nil {
			return err
		}
		items, err := itemsOf(l)
		for i := 0; err == nil && i < len(items); i++ {
			copied := l.copyFor(items[i])
			err = c.spend(weigh(copied, 0), p.Position)
			for j := 0; err == nil && j < len(copied.Entries); j++ {
				err = add(copied.Entries[j])
			}
		}
		return err
	}
	for _, p := range pairs {
		if err := add(p); err != nil {
			return nil, err
		}
	}
	return expanded.pairs, nil
}

// copyFor returns the loop's body as one item has it.
func (l loop) copyFor(item string) *snippet {
	whole, plain := "${"+l.variable+"}", "&{"+l.variable+"}"
	b := binding{
		variable: l.variable, item: item,
		inKey: replacing(whole, item, plain, lettersAndDigits(item)),
		inSub: replacing(whole, subtext.Escape(item), plain, lettersAndDigits(item)),
	}
	return b.inMap(l.body)
}

// A binding is a loop's variable with one item.
type binding struct {
	variable, item string
	inKey, inSub   func(string) string
}

func (b binding) apply(s *snippet) (*snippet, error) {
	if name, ok := refOf(s); ok && name == b.variable {
		return newText(b.item, s.Position), nil
	}
	name, argument := callOf(s)
	if name != "Fn::Sub" {
		return b.inMap(s), nil
	}
	argument, _ = b.apply(argument)
	if items := argument.Items; len(items) != 2 {
		argument = replaceText(argument, b.inSub)
	} else if items[1].Get(b.variable) == nil {
		argument = newList(argument.Position, replaceText(items[0], b.inSub), items[1])
	}
	return newCall(name, argument, s.Entries[0].Position), nil
}

func (b binding) inMap(s *snippet) *snippet {
	if isPlain(s.Entries) {
		applied, _ := mapParts(replaceKeys(s, b.inKey), b.apply)
		return applied
	}
	applied := newMap(s.Position, slices.Clone(replaceKeys(s, b.inKey).Entries)...)
	for i, p := range applied.Entries {
		if inner, err := parseLoop(p); isLoop(p.Key) && err == nil && inner.variable == b.variable { // it shadows this one
			list, _ := b.apply(inner.list)
			applied.Entries[i].Value = newList(p.Value.Position, p.Value.Items[0], list, inner.body)
		} else {
			applied.Entries[i].Value, _ = b.apply(p.Value)
		}
	}
	return applied
}

// replacing returns a function that replaces marks, which all start with $ or &, in one pass.
func replacing(marksAndTexts ...string) func(string) string {
	replacer := strings.NewReplacer(marksAndTexts...)
	return func(text string) string {
		if !strings.ContainsAny(text, "$&") {
			return text
		}
		return replacer.Replace(text)
	}
}

func replaceText(s *snippet, replace func(string) string) *snippet {
	if text, ok := s.Text(); ok {
		if replaced := replace(text); replaced != text {
			return newText(replaced, s.Position)
		}
	}
	return s
}

func replaceKeys(s *snippet, replace func(string) string) *snippet {
	replaced := s
	for i, p := range s.Entries {
		if key := replace(p.Key); key != p.Key {
			if replaced == s {
				replaced = newMap(s.Position, slices.Clone(s.Entries)...)
			}
			replaced.Entries[i].Key = key
		}
	}
	return replaced
}

// expand expands the loops among the keys of a map in a module. The root's are left for evaluation.
func (in *instance) expand(pairs []pair) ([]pair, error) {
	switch {
	case in == nil:
		return pairs, nil
	case !in.isRoot():
		return in.expandLoops(pairs, func(l loop) ([]string, error) { return in.loopItems(l.list, l.Key) })
	}
	for _, p := range pairs {
		if isLoop(p.Key) {
			if _, err := parseLoop(p); err != nil {
				return nil, err
			}
			in.result.hasLoops = true
		}
	}
	return pairs, nil
}

// A fixedList is a root parameter whose Default a loop has used.
type fixedList struct {
	parameter string
	items     []string
	at        catalog.Position
}

// loopItems returns the items of a loop that packaging expands.
func (in *instance) loopItems(written *snippet, what string) ([]string, error) {
	list, err := in.rewriteAsText(written)
	if err != nil {
		return nil, err
	}
	name, isRef := refOf(list)
	declared := in.rootParameter(name)
	if isRef && declared != nil {
		fallback := declared.Value.Get("Default")
		if fallback.IsNull() || isSecret(declared.Value) || typeOf(declared.Value).isStored() {
			return nil, catalog.Errorf(written.Position, "%s needs a list that is known when packaging, "+
				"but the parameter %s has no Default that may serve", what, name).WithCode("loop-list")
		}
		if list, err = in.root.rewrite(fallback); err != nil {
			return nil, err
		}
	}
	items, ok := listedTexts(list)
	if !ok {
		return nil, catalog.Errorf(written.Position, "%s needs a list of scalars that is known when packaging, not %s",
			what, describe(list)).WithCode("loop-list")
	}
	if isRef {
		in.result.fixedLists = append(in.result.fixedLists, fixedList{name, items, written.Position})
	}
	return items, nil
}

// listedTexts returns the items of a list of scalars or of a comma-separated string.
func listedTexts(list *snippet) (items []string, ok bool) {
	if text, isScalar := textOf(list); isScalar {
		if strings.TrimSpace(text) == "" {
			return nil, true
		}
		return splitList(text), true
	}
	items, ok = make([]string, len(list.Items)), isList(list)
	for i := 0; ok && i < len(items); i++ {
		items[i], ok = textOf(list.Items[i])
	}
	return items, ok
}
