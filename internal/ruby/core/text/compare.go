package text

import (
	"cmp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func compareMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "== ===", Min: 1, Run: on(equal)},
		{Name: "eql?", Min: 1, Run: on(func(c ruby.Call, s str) (ruby.Value, error) {
			other, ok := c.Args[0].(*value.String)
			return value.Bool(ok && s.equals(other)), nil
		})},
		{Name: "<=>", Min: 1, Run: on(compare)},
		{Name: "casecmp", Min: 1, Run: ignoringCase(func(a, b str) ruby.Value {
			return value.Int(strings.Compare(mapASCII(a.text, rubytext.Downcase), mapASCII(b.text, rubytext.Downcase)))
		})},
		{Name: "casecmp?", Min: 1, Run: ignoringCase(func(a, b str) ruby.Value {
			return value.Bool(a.mapCase(rubytext.Fold) == b.mapCase(rubytext.Fold))
		})},
	}
}

func (s str) equals(other *value.String) bool {
	return s.text == other.String() && compatible(s, view(s.in, other)) != nil
}

func equal(c ruby.Call, s str) (ruby.Value, error) {
	if other, ok := c.Args[0].(*value.String); ok {
		return value.Bool(s.equals(other)), nil
	}
	if _, stringLike := c.MethodOf(c.Args[0], "to_str"); !stringLike {
		return value.Bool(false), nil
	}
	same, err := c.Equal(c.Args[0], s.object)
	return value.Bool(same), err
}

func compare(c ruby.Call, s str) (ruby.Value, error) {
	object, ok, err := ruby.TryConvert[*value.String](c.Interpreter, c.Args[0], "String", "to_str")
	if !ok {
		return nil, err
	}
	other := view(c.Interpreter, object)
	if s.text == other.text && compatible(s, other) == nil {
		return value.Int(cmp.Compare(slices.Index(encodings, s.encoding), slices.Index(encodings, other.encoding))), nil
	}
	return value.Int(strings.Compare(s.text, other.text)), nil
}

func ignoringCase(compare func(a, b str) ruby.Value) ruby.Func {
	return on(func(c ruby.Call, s str) (ruby.Value, error) {
		object, ok, err := ruby.TryConvert[*value.String](c.Interpreter, c.Args[0], "String", "to_str")
		if !ok || compatible(s, view(c.Interpreter, object)) == nil {
			return nil, err
		}
		return compare(s, view(c.Interpreter, object)), nil
	})
}
