package collection

import (
	"cmp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func arrayOf(c ruby.Call) *value.Array { return c.Self.(*value.Array) }

func arrayClassMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "[]", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			return c.SetClass(value.NewArray(c.Args...), c.Self.(*ruby.Class)), nil
		}},
		ruby.TryConvertMethod[*value.Array]("Array", "to_ary"),
	}
}

func arrayMethods() []ruby.Method {
	return slices.Concat(listMethods(), arrayReadMethods(), arrayEditMethods(), arrayCombiningMethods(), []ruby.Method{
		{Name: "initialize", Max: 2, Mutates: true, Run: arrayInitialize},
		{Name: "size length", Run: func(c ruby.Call) (ruby.Value, error) { return value.Int(arrayOf(c).Len()), nil }},
		{Name: "empty?", Run: func(c ruby.Call) (ruby.Value, error) { return value.Bool(arrayOf(c).Len() == 0), nil }},
		{Name: "each", Iterator: true, Run: arrayEach},
		{Name: "each_index", Iterator: true, Run: arrayEachIndex},
		{Name: "reverse_each", Iterator: true, Run: arrayReverseEach},
		{Name: "to_a", Run: arrayToA},
		{Name: "to_ary deconstruct", Run: self},
		{Name: "join", Max: 1, Run: arrayJoin},
		{Name: "inspect to_s", Run: arrayInspect},
		{Name: "==", Min: 1, Run: arrayEqual},
		{Name: "<=>", Min: 1, Run: arrayCompare},
		{Name: "eql?", Min: 1, Run: eql},
		{Name: "hash", Run: hashCode},
		{Name: "delete", Min: 1, Run: arrayDelete}, // a frozen array refuses only if it has the item
		{Name: "flatten", Max: 1, Run: arrayFlatten},
		{Name: "flatten!", Max: 1, Mutates: true, Run: arrayFlattenInPlace},
	})
}

func arrayInitialize(c ruby.Call) (ruby.Value, error) {
	array := arrayOf(c)
	if len(c.Args) == 0 {
		array.Items = nil
		return array, nil
	}
	if source, err := c.TryArray(c.Args[0]); err != nil {
		return nil, err
	} else if source != nil && len(c.Args) == 1 {
		return arrayReplace(c)
	}
	size, err := countArgument(c, 0, "negative array size")
	if err = cmp.Or(err, checkLength(c, size)); err != nil {
		return nil, err
	}
	array.Items = make([]ruby.Value, 0, size)
	return array, fill(c, 0, size, c.Arg(1))
}

func arrayEach(c ruby.Call) (ruby.Value, error) {
	array := arrayOf(c)
	for i := 0; i < len(array.Items); i++ {
		if _, err := c.Block.Call(array.Items[i]); err != nil {
			return nil, err
		}
	}
	return array, nil
}

func arrayEachIndex(c ruby.Call) (ruby.Value, error) {
	for i := 0; i < arrayOf(c).Len(); i++ {
		if _, err := c.Block.Call(value.Int(i)); err != nil {
			return nil, err
		}
	}
	return c.Self, nil
}

func arrayReverseEach(c ruby.Call) (ruby.Value, error) {
	array := arrayOf(c)
	for i := array.Len() - 1; i >= 0; i = min(i, array.Len()) - 1 {
		if _, err := c.Block.Call(array.Items[i]); err != nil {
			return nil, err
		}
	}
	return array, nil
}

func arrayToA(c ruby.Call) (ruby.Value, error) {
	if c.ClassOf(c.Self).Name() == "Array" {
		return c.Self, nil
	}
	return arrayOf(c).Clone(), nil
}

// A joiner builds the result of join.
type joiner struct {
	text      strings.Builder
	separator string
	binary    bool
}

func arrayJoin(c ruby.Call) (_ ruby.Value, err error) {
	const usualItemLength = 16
	var j joiner
	if c.Arg(0) != nil && arrayOf(c).Len() > 0 {
		if j.separator, err = c.ToText(c.Args[0]); err != nil {
			return nil, err
		}
	}
	j.text.Grow(min(usualItemLength*arrayOf(c).Len(), ruby.MaxSize))
	err = j.join(c, arrayOf(c))
	joined := c.NewString(j.text.String())
	joined.SetBinary(j.binary)
	return joined, err
}

func (j *joiner) join(c ruby.Call, array *value.Array) error {
	if !c.Visit("join", array) {
		return c.Raise("ArgumentError", "recursive array join")
	}
	defer c.EndVisit()
	if err := c.Enter(); err != nil {
		return err
	}
	defer c.Leave()
	for i := 0; i < len(array.Items); i++ {
		if i > 0 {
			j.text.WriteString(j.separator)
		}
		if err := cmp.Or(j.write(c, array.Items[i]), c.CheckSize(j.text.Len(), 1), c.Tick()); err != nil {
			return err
		}
	}
	return nil
}

func (j *joiner) write(c ruby.Call, v ruby.Value) error {
	switch v := v.(type) {
	case *value.String:
		j.binary = j.binary || v.Binary() && !rubytext.IsASCII(v.String())
		j.text.WriteString(v.String())
		return nil
	case *value.Array:
		return j.join(c, v)
	case *ruby.Object:
		if text, ok, err := ruby.TryConvert[*value.String](c.Interpreter, v, "String", "to_str"); err != nil {
			return err
		} else if ok {
			return j.write(c, text)
		}
		if array, err := c.TryArray(v); err != nil {
			return err
		} else if array != nil {
			return j.join(c, array)
		}
	}
	text, err := c.ToS(v)
	j.text.WriteString(text)
	return err
}

func arrayInspect(c ruby.Call) (ruby.Value, error) {
	return inspectItems(c, "[", "]", arrayOf(c).Items, 1)
}

// inspectItems lists values between brackets, singly or as pairs.
func inspectItems(c ruby.Call, opening, closing string, items []ruby.Value, perEntry int) (ruby.Value, error) {
	if !c.Visit("inspect", c.Self) {
		return value.NewString(opening + "..." + closing), nil
	}
	defer c.EndVisit()
	var out strings.Builder
	out.WriteString(opening)
	for i, v := range items {
		if i%perEntry != 0 {
			out.WriteString("=>")
		} else if i > 0 {
			out.WriteString(", ")
		}
		text, err := c.Inspect(v)
		if err = cmp.Or(err, c.CheckSize(out.Len(), 1), c.Tick()); err != nil {
			return nil, err
		}
		out.WriteString(text)
	}
	out.WriteString(closing)
	return value.NewString(out.String()), nil
}

// equalToOther is == with a value of another class, which decides if it can be converted.
func equalToOther(c ruby.Call, conversion string) (ruby.Value, error) {
	if !c.RespondsTo(c.Args[0], conversion) {
		return value.Bool(false), nil
	}
	return boolean(c.Equal(c.Args[0], c.Self))
}

func arrayEqual(c ruby.Call) (ruby.Value, error) {
	array := arrayOf(c)
	other, ok := c.Args[0].(*value.Array)
	if !ok {
		return equalToOther(c, "to_ary")
	}
	if array == other || array.Len() != other.Len() || array.Len() == 0 || !c.Visit("==", comparison{array, other}) {
		return value.Bool(array.Len() == other.Len()), nil
	}
	defer c.EndVisit()
	for i := 0; i < array.Len(); i++ {
		if equal, err := c.Equal(array.Items[i], at(other, i)); !equal || err != nil {
			return boolean(false, err)
		}
	}
	return boolean(true, c.Tick())
}

func arrayCompare(c ruby.Call) (ruby.Value, error) {
	array := arrayOf(c)
	other, err := c.TryArray(c.Args[0])
	if other == nil {
		return nil, err
	}
	if array != other && c.Visit("<=>", comparison{array, other}) {
		defer c.EndVisit()
		for i := 0; i < min(array.Len(), other.Len()); i++ {
			if sign, ok, err := c.TryCompare(array.Items[i], other.Items[i]); !ok {
				return nil, err
			} else if sign != 0 {
				return value.Int(sign), nil
			}
		}
	}
	return value.Int(cmp.Compare(array.Len(), other.Len())), c.Tick()
}

// A flattener builds the result of flatten.
type flattener struct {
	flat   *value.Array
	nested bool // an item was an array
}

func flatten(c ruby.Call) (f flattener, err error) {
	levels := -1
	if c.Arg(0) != nil {
		if levels, err = c.ToInt(c.Args[0]); err != nil {
			return f, err
		}
	}
	f.flat = newList(c)
	err = f.add(c, arrayOf(c), levels)
	return f, err
}

func (f *flattener) add(c ruby.Call, array *value.Array, levels int) error {
	if levels == 0 {
		return add(c, f.flat, array.Items...)
	}
	if levels < 0 {
		if !c.Visit("flatten", array) {
			return c.Raise("ArgumentError", "tried to flatten recursive array")
		}
		defer c.EndVisit()
	}
	if err := c.Enter(); err != nil {
		return err
	}
	defer c.Leave()
	for i := 0; i < len(array.Items); i++ {
		v := array.Items[i]
		inner, err := c.TryArray(v)
		if inner != nil {
			f.nested, err = true, f.add(c, inner, levels-1)
		} else if err == nil {
			err = add(c, f.flat, v)
		}
		if err != nil {
			return err
		}
	}
	return c.Tick()
}

func arrayFlatten(c ruby.Call) (ruby.Value, error) {
	f, err := flatten(c)
	return f.flat, err
}

func arrayFlattenInPlace(c ruby.Call) (ruby.Value, error) {
	f, err := flatten(c)
	if err != nil || !f.nested {
		return nil, err
	}
	arrayOf(c).Items = f.flat.Items
	return c.Self, nil
}
