package typecheck

import (
	"errors"
	"fmt"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter"
	"github.com/purser-iac/purser/natives"
)

func newChecker() *Checker {
	types := &natives.Table[*natives.ResourceType]{}
	types.Add("Disk", &natives.ResourceType{
		Attributes: []natives.Attribute{{Name: "size", Default: value.Int(1),
			Accept: func(_ *natives.Instance, v value.Value) (value.Value, error) {
				if size, ok := v.(value.Int); ok {
					return size * 2, nil
				}
				return nil, errors.New("must be an integer")
			}}},
		Relations: func(*natives.Instance) ([]natives.Relation, error) {
			return []natives.Relation{{Type: "Host", Title: "host", Before: true}, {Type: "Host", Title: "absent"}}, nil
		},
	})
	return New(types)
}

func TestJudge(t *testing.T) {
	for want, given := range map[string]catalog.Parameters{
		"1":          nil,
		"6":          {{Name: "size", Value: &value.Sensitive{Value: value.Int(3)}}},
		"&{f <nil>}": {{Name: "size", Value: &value.Unknown{Function: "f"}}},

		"Resource 'd' (Disk), property 'size': must be an integer":            {{Name: "size"}},
		"Resource 'd' (Disk), property 'sise': the type has no such property": {{Name: "sise"}},
	} {
		instance, err := newChecker().Judge(&catalog.Resource{ID: "d", Type: "Disk", Parameters: given})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(instance.Values.Value("size"))
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestARelationPrefersASibling(t *testing.T) {
	checker, state := newChecker(), interpreter.New(t.Context(), interpreter.Options{})
	compiled, err := state.Run(func() error {
		for _, r := range []*catalog.Resource{
			{ID: "host", Title: "host", Type: "Host"}, {ID: "a.host", Title: "host", Type: "Host"},
			{ID: "a.d", Title: "d", Type: "Disk"},
		} {
			_, registerErr := state.Register(r)
			if _, err := checker.Judge(r); err != nil || registerErr != nil {
				return errors.Join(err, registerErr)
			}
		}
		return checker.Relate(state)
	})
	if got := fmt.Sprint(compiled.Edges); err != nil || got != "map[a.host:[{a.d auto [] }]]" {
		t.Error(got, err)
	}
}
