package heat

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

// This file holds the functions that the first versions took over from CloudFormation.

func ref(p *function.Parser[Context], call function.Entry) (*function.Snippet, error) {
	if name, isLiteral := call.Value.Text(); isLiteral && p.Context.Declares(name) {
		return p.Define(getResource(), call)
	}
	return p.Define(&Builtin{Fold: func(c Context, argument value.Value) (value.Value, error) {
		name, err := textOf("the name", argument)
		if err != nil {
			return nil, err
		}
		return c.Parameter(name)
	}}, call)
}

func fnBase64(_ Context, argument value.Value) (value.Value, error) {
	_, err := textOf("the argument", argument)
	return argument, err
}

func fnSplit() *Builtin {
	return &Builtin{
		Shape: listShape("[DELIMITER, STRING]", 2, 2),
		Fold: func(_ Context, argument value.Value) (value.Value, error) {
			if _, err := textOf("the delimiter", items(argument)[0]); err != nil {
				return nil, err
			}
			return split(items(argument)[0], items(argument)[1])
		},
	}
}

func fnReplace() *Builtin {
	shape := listShape("[PARAMS, STRING]", 2, 2)
	return &Builtin{
		Shape: func(argument *function.Snippet) error {
			if err := shape(argument); err != nil {
				return err
			}
			return paramsShape(argument.Items[0])
		},
		Fold: func(c Context, argument value.Value) (value.Value, error) {
			return replacer{}.replace(c, items(argument)[1], items(argument)[0])
		},
	}
}

func fnSelect() *Builtin {
	return &Builtin{
		Shape: listShape("[INDEX, COLLECTION]", 2, 2), Selects: true,
		Fold: func(c Context, argument value.Value) (value.Value, error) {
			if !function.Known(argument) {
				return nil, function.ErrUnknown
			}
			index, from := items(argument)[0], items(argument)[1]
			if text, isText := value.Text(function.Reveal(from)); isText && text != "" {
				parsed, err := python.ParseJSON(text)
				if err != nil {
					return nil, fmt.Errorf("a string to select from must be JSON: %w", err)
				}
				from = derived(c, parsed, from)
			} else if isText {
				return from, nil
			}
			found, err := selectFrom(from, function.Reveal(index))
			return derived(c, found, index), err
		},
	}
}

func selectFrom(from, index value.Value) (_ value.Value, err error) {
	switch from.(type) {
	case nil:
	case *value.Hash:
		if _, err := textOf("the index into a map", index); err != nil {
			return nil, err
		}
	case *value.Array:
		if index, err = python.ToInt(index); err != nil {
			return nil, errors.New("the index into a list must be an integer")
		}
	default:
		return nil, hot.WrongKind("what is selected from", "a list or a map", from)
	}
	if found, ok := hot.Step(from, index); ok {
		return found, nil
	}
	return value.NewString(""), nil
}

func fnMemberListToMap() *Builtin {
	shape := listShape("[KEY_NAME, VALUE_NAME, LIST]", 3, 3)
	return &Builtin{
		Shape: func(argument *function.Snippet) error {
			if err := shape(argument); err != nil {
				return err
			}
			_, keyErr := textOf("the key's name", argument.Items[0].Data())
			_, valueErr := textOf("the value's name", argument.Items[1].Data())
			return cmp.Or(keyErr, valueErr)
		},
		Selects: true,
		Fold: func(c Context, argument value.Value) (value.Value, error) {
			if !function.Known(argument) {
				return nil, function.ErrUnknown
			}
			members, err := readMembers(c, items(argument)[2])
			result := value.NewHash(len(members))
			for _, number := range slices.Sorted(maps.Keys(members)) {
				key, v := members[number][python.Text(items(argument)[0])], members[number][python.Text(items(argument)[1])]
				if key == nil || v == nil {
					continue
				}
				if result.SetString(python.Text(key), v); function.Secret(key) {
					c.HideKey(python.Text(key))
				}
			}
			return result, err
		},
	}
}

// readMembers reads items such as ".member.0.Name=a" into the fields of each number.
func readMembers(c Context, list value.Value) (map[int]map[string]value.Value, error) {
	assignments, err := listOf("the members", list)
	members := map[int]map[string]value.Value{}
	for _, assignment := range assignments {
		text, err := textOf("each member", assignment)
		path, content, assigns := strings.Cut(text, "=")
		if err != nil || !assigns {
			return nil, cmp.Or(err, errors.New("each member must hold '='"))
		}
		path, isMember := strings.CutPrefix(path, ".member.")
		digits, name, _ := strings.Cut(path, ".")
		if number, err := strconv.ParseUint(digits, 10, 31); isMember && err == nil {
			if members[int(number)] == nil {
				members[int(number)] = map[string]value.Value{}
			}
			members[int(number)][name] = derived(c, value.NewString(content), assignment)
		}
	}
	return members, err
}
