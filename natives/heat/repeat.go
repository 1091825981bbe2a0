package heat

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/internal/valuesize"
	"github.com/purser-iac/purser/interpreter/function"
)

func repeat(version hot.Version) *Builtin {
	shape := mapShape("{for_each: MAP, template: VALUE}", "for_each", "template")
	return &Builtin{
		Shape: func(argument *function.Snippet) error {
			if permutations := argument.Get("permutations"); permutations != nil && version >= hot.Pike {
				if _, ok := permutations.Value.(value.Bool); !ok {
					return errors.New("permutations must be true or false, written out")
				}
			}
			return shape(argument)
		},
		Check: func(_ Context, argument *function.Snippet) error {
			if kind := argument.Get("for_each").Kind; kind != function.Map && kind != function.Call {
				return errors.New("for_each must be a map")
			}
			return nil
		},
		Positional: true, Selects: true,
		Fold: func(c Context, argument value.Value) (value.Value, error) {
			if !function.Known(argument) {
				return nil, function.ErrUnknown
			}
			r := repetition{context: c, zipped: version >= hot.Pike && field(argument, "permutations") == value.Bool(false)}
			if err := r.readLoops(field(argument, "for_each"), version); err != nil {
				return nil, err
			}
			return r.copies(field(argument, "template"))
		},
	}
}

// A loop is one key of for_each.
type loop struct {
	key   string
	items []value.Value
	at    int
}

type repetition struct {
	context Context
	loops   []loop
	zipped  bool
	size    int // of the copies so far
}

func (r *repetition) readLoops(forEach value.Value, version hot.Version) error {
	lists, ok := forEach.(*value.Hash)
	if !ok || lists.Len() == 0 {
		return errors.New("for_each must be a map that is not empty")
	}
	length := -1
	for _, entry := range lists.Entries() {
		l := loop{key: python.Key(entry.Key)}
		switch list := entry.Value.(type) {
		case nil:
		case *value.Array:
			if l.items = list.Items; r.zipped && length >= 0 && length != list.Len() {
				return errors.New("without permutations, the lists of for_each must have one length")
			}
			length = list.Len()
		case *value.Hash:
			if l.items = list.Keys(); r.zipped || version < hot.Newton {
				return fmt.Errorf("'%s' of for_each must be a list: a map needs permutations and heat_template_version %s", l.key, hot.Newton)
			}
		default:
			return hot.WrongKind("'"+l.key+"' of for_each", "a list", list)
		}
		r.loops = append(r.loops, l)
	}
	return nil
}

func (r *repetition) copies(template value.Value) (value.Value, error) {
	result := value.NewArray()
	for _, l := range r.loops {
		if len(l.items) == 0 {
			return result, nil
		}
	}
	for more := true; more; more = r.advance() {
		made, err := r.fill(template)
		if err != nil {
			return nil, err
		}
		result.Append(made)
	}
	return result, nil
}

// advance moves to the next combination, in which the last loop varies fastest, and reports whether there is one.
func (r *repetition) advance() bool {
	for i := len(r.loops) - 1; i >= 0; i-- {
		l := &r.loops[i]
		if l.at = (l.at + 1) % len(l.items); l.at > 0 && (!r.zipped || i == 0) {
			return true
		}
	}
	return false
}

func (r *repetition) fill(template value.Value) (_ value.Value, err error) {
	r.size += valuesize.Item
	if err := valuesize.Check(r.size); err != nil {
		return nil, err
	}
	switch plain, _ := function.Unwrap(template); plain := plain.(type) {
	case *value.String:
		text, secret, err := r.fillText(plain.String())
		if secret || function.Secret(template) {
			r.context.AddSecret(value.NewString(text))
			return function.Conceal(value.NewString(text)), err
		}
		return value.NewString(text), err
	case *value.Array:
		list := plain.Clone()
		for i := 0; i < len(list.Items) && err == nil; i++ {
			list.Items[i], err = r.fill(list.Items[i])
		}
		return list, err
	case *value.Hash:
		hash := value.NewHash(plain.Len())
		for _, entry := range plain.Entries() {
			key, secret, keyErr := r.fillText(python.Key(entry.Key))
			v, err := r.fill(entry.Value)
			if err := cmp.Or(keyErr, err); err != nil {
				return nil, err
			}
			if hash.SetString(key, v); secret {
				r.context.HideKey(key)
			}
		}
		return hash, nil
	}
	return template, nil
}

// fillText also reports whether it has put a secret in.
func (r *repetition) fillText(text string) (_ string, secret bool, err error) {
	for _, l := range r.loops {
		item, hidden := function.Unwrap(l.items[l.at])
		replacement, ok := value.Text(item)
		if !ok {
			return "", false, hot.WrongKind("each item for '"+l.key+"'", "a string", item)
		}
		count := strings.Count(text, l.key)
		size, work := r.size+count*len(replacement), 1+len(text)/valuesize.Item
		if err := cmp.Or(valuesize.Check(size), r.context.Charge(work)); err != nil {
			return "", false, err
		}
		text, secret = strings.ReplaceAll(text, l.key, replacement), secret || hidden && count > 0
	}
	r.size += len(text)
	return text, secret, nil
}
