package ruby

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// bind gives the parameters of a frame their arguments. Only methods and lambdas check their number.
func (in *Interpreter) bind(f *frame, a *Arguments) error {
	params, args := &f.scope.Params, a.Args
	var keywords *value.Hash
	if a.Keywords && params.NoKeywords {
		return in.Raise("ArgumentError", "no keywords accepted")
	}
	if a.Keywords && params.TakesKeywords() {
		keywords, _ = args[len(args)-1].(*value.Hash)
		args = args[:len(args)-1]
	}
	if f.lambda {
		if err := in.checkArity(params, len(args), keywords); err != nil {
			return err
		}
	} else if len(args) == 1 && params.Spreads && keywords == nil {
		array, err := in.TryArray(args[0])
		if err != nil {
			return err
		}
		if array != nil {
			args = array.Items
		}
	}
	if params.Block != nil && a.Block != nil {
		f.slots[params.Block.Slot] = a.Block
	}
	if err := in.bindPositional(f, args); err != nil || !params.TakesKeywords() {
		return err
	}
	return in.bindKeywords(f, keywords)
}

func (in *Interpreter) checkArity(params *syntax.Params, given int, keywords *value.Hash) error {
	least := len(params.Required) + len(params.Post)
	most := least + len(params.Optional)
	if params.Rest != nil {
		most = Any
	}
	if given >= least && (most == Any || given <= most) {
		return nil
	}
	expected := describeArity(least, most)
	if missing := missingKeywords(params, keywords); missing != nil {
		expected += "; required " + listKeywords(missing, "")
	}
	return in.Raise("ArgumentError", "wrong number of arguments (given %d, expected %s)", given, expected)
}

func (in *Interpreter) bindPositional(f *frame, args []Value) error {
	params := &f.scope.Params
	take := func(list []syntax.Param) error {
		for i := 0; i < len(list) && len(args) > 0; i++ {
			f.slots[list[i].Slot], args = args[0], args[1:]
			if list[i].Pattern != nil {
				if err := in.assign(f, list[i].Pattern, f.slots[list[i].Slot]); err != nil {
					return err
				}
			}
		}
		return nil
	}
	if err := take(params.Required); err != nil {
		return err
	}
	spare := max(len(args)-len(params.Post), 0)
	given := min(spare, len(params.Optional))
	if err := take(params.Optional[:given]); err != nil {
		return err
	}
	if params.Rest != nil {
		f.slots[params.Rest.Slot] = value.NewArray(slices.Clone(args[:spare-given])...)
		args = args[spare-given:]
	}
	if err := take(params.Post); err != nil {
		return err
	}
	for _, param := range params.Optional[given:] {
		v, err := in.eval(f, param.Default)
		if err != nil {
			return err
		}
		f.slots[param.Slot] = v
	}
	return nil
}

func keywordIn(keywords *value.Hash, name string) (Value, bool) {
	if keywords != nil {
		for _, entry := range keywords.Entries() {
			if key, ok := entry.Key.(value.Symbol); ok && string(key) == name {
				return entry.Value, true
			}
		}
	}
	return nil, false
}

func missingKeywords(params *syntax.Params, keywords *value.Hash) (names []string) {
	for _, param := range params.Keywords {
		if _, given := keywordIn(keywords, param.Name); !given && param.Default == nil {
			names = append(names, param.Name)
		}
	}
	return names
}

func listKeywords(names []string, prefix string) string {
	label := "keyword: "
	if len(names) > 1 {
		label = "keywords: "
	}
	return label + prefix + strings.Join(names, ", "+prefix)
}

func (in *Interpreter) bindKeywords(f *frame, keywords *value.Hash) error {
	params := &f.scope.Params
	if missing := missingKeywords(params, keywords); missing != nil {
		return in.Raise("ArgumentError", "missing %s", listKeywords(missing, ":"))
	}
	var rest value.Hash
	if keywords != nil {
		for _, entry := range keywords.Entries() {
			name, _ := entry.Key.(value.Symbol)
			if i := slices.IndexFunc(params.Keywords, func(p syntax.Param) bool { return p.Name == string(name) }); i >= 0 {
				f.slots[params.Keywords[i].Slot] = entry.Value
			} else {
				rest.Set(entry.Key, entry.Value)
			}
		}
	}
	if params.KeywordRest != nil {
		f.slots[params.KeywordRest.Slot] = new(rest)
	} else if rest.Len() > 0 {
		var unknown []string
		for _, key := range rest.Keys() {
			unknown = append(unknown, in.textOr(key, in.Inspect))
		}
		return in.Raise("ArgumentError", "unknown %s", listKeywords(unknown, ""))
	}
	for _, param := range params.Keywords {
		if _, given := keywordIn(keywords, param.Name); !given {
			v, err := in.eval(f, param.Default)
			if err != nil {
				return err
			}
			f.slots[param.Slot] = v
		}
	}
	return nil
}
