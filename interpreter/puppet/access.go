package puppet

import (
	"slices"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
)

func (f *frame) access(e *syntax.Access) (value.Value, error) {
	if !e.Constant {
		return f.evaluateAccess(e)
	}
	return remember(f.c, &e.Cache, func() (value.Value, bool, error) {
		v, err := f.evaluateAccess(e)
		_, immutable := v.(types.Type)
		return v, immutable, err
	})
}

func (f *frame) evaluateAccess(e *syntax.Access) (value.Value, error) {
	operand, err := f.eval(e.Operand)
	if err != nil {
		return nil, err
	}
	if hash, ok := operand.(*value.Hash); ok && len(e.Keys) == 1 {
		key, err := f.eval(e.Keys[0])
		if err != nil {
			return nil, err
		}
		found, has := hash.Get(key)
		if !has {
			f.readMissing(e, hash, key)
		}
		return found, nil
	}
	_, ofClass := operand.(*types.Class)
	keys := make([]value.Value, len(e.Keys))
	for i, key := range e.Keys {
		if name, ok := key.(*syntax.TypeName); ok && ofClass {
			return nil, errorAt(key.Pos(), "Illegal Class name in class reference: the type %s cannot be used where a String is expected",
				name.Name)
		}
		if keys[i], err = f.eval(key); err != nil {
			return nil, err
		}
	}
	v, err := f.index(e, operand, keys)
	return v, placed(err, e.Pos())
}

func (f *frame) index(e *syntax.Access, operand value.Value, keys []value.Value) (value.Value, error) {
	switch operand := operand.(type) {
	case *value.Hash:
		found := &value.Array{}
		for _, key := range keys {
			if v, _ := operand.Get(key); v != nil {
				found.Append(v)
			}
		}
		return found, nil
	case *value.Array:
		return f.indexArray(e, operand, value.Flatten(keys...))
	case *value.String:
		text, err := substring(e, operand.String(), operand.Binary(), value.Flatten(keys...))
		result := value.NewString(text)
		result.SetBinary(operand.Binary() && text != "")
		return result, err
	case types.Binary:
		bytes, err := substring(e, string(operand), true, value.Flatten(keys...))
		return types.Binary(bytes), err
	case *types.Reference:
		return f.index(e, typeOfReference(operand), keys)
	case *types.Resource:
		return f.indexResource(e, operand, keys)
	case *types.Class:
		return f.indexClass(e, operand, keys)
	case types.Type:
		return types.Parameterize(operand, keys)
	}
	if method, ok := types.Member(operand, "[]"); ok {
		return method(keys, nil)
	}
	return nil, errorAt(e.Operand.Pos(), "Operator '[]' is not applicable to %s", types.Label(operand))
}

func (f *frame) indexArray(e *syntax.Access, array *value.Array, keys []value.Value) (value.Value, error) {
	if len(keys) < 1 || len(keys) > 2 {
		return nil, errorAt(e.Operand.Pos(), "An Array index takes one or two arguments, got %d", len(keys))
	}
	var numbers [2]int64
	for i, key := range keys {
		key, err := f.number(key, e.Keys[min(i, len(e.Keys)-1)].Pos())
		if err != nil {
			return nil, err
		}
		n, ok := key.(value.Int)
		if !ok {
			return nil, errorAt(nil, "An Array index cannot use %s where an Integer is expected", types.Label(key))
		}
		numbers[i] = int64(n)
	}
	if len(keys) == 2 {
		from, to := span(numbers[0], numbers[1], array.Len())
		return value.NewArray(slices.Clone(array.Items[from:to])...), nil
	}
	if from, to := span(numbers[0], 1, array.Len()); from < to {
		return array.Items[from], nil
	}
	return nil, nil
}

// span turns a start and a count into bounds. A negative start counts from the end, and so does a negative count,
// which then names the last item.
func span(start, count int64, length int) (from, to int) {
	const far = 1 << 40 // further than any value is long, and too near to overflow
	start, count = min(max(start, -far), far), min(max(count, -far), far)
	if start < 0 {
		start += int64(length)
	}
	end := start + count
	if count < 0 {
		end = int64(length) + count + 1
	}
	from = int(min(max(start, 0), int64(length)))
	return from, int(min(max(end, int64(from)), int64(length)))
}

func substring(e *syntax.Access, text string, inBytes bool, keys []value.Value) (string, error) {
	if len(keys) < 1 || len(keys) > 2 {
		return "", errorAt(e.Operand.Pos(), "A String index takes one or two arguments, got %d", len(keys))
	}
	numbers := [2]int64{0, 1}
	for i, key := range keys {
		if written, ok := value.Text(key); ok {
			if n, ok := types.ParseNumber(written); ok {
				key = n
			}
		}
		n, ok := key.(value.Int)
		if !ok {
			return "", errorAt(nil, "A substring operation does not accept %s as a character index; an Integer is expected",
				types.Label(key))
		}
		numbers[i] = int64(n)
	}
	if inBytes || utf8.RuneCountInString(text) == len(text) {
		from, to := span(numbers[0], numbers[1], len(text))
		return text[from:to], nil
	}
	characters := []rune(text)
	from, to := span(numbers[0], numbers[1], len(characters))
	return string(characters[from:to]), nil
}

// eachKey gives one result for one key, and an array for several or for an array. Undef keys are left out.
func eachKey(keys []value.Value, result func(key value.Value) (value.Value, error)) (value.Value, error) {
	if _, isArray := keys[0].(*value.Array); len(keys) == 1 && !isArray {
		if keys[0] == nil {
			return nil, nil
		}
		return result(keys[0])
	}
	results := &value.Array{}
	for _, key := range value.Flatten(keys...) {
		if key == nil {
			continue
		}
		v, err := result(key)
		if err != nil {
			return nil, err
		}
		results.Append(v)
	}
	return results, nil
}

func (f *frame) indexResource(e *syntax.Access, t *types.Resource, keys []value.Value) (value.Value, error) {
	if len(keys) == 0 {
		return nil, errorAt(nil, "%s[] takes one or more arguments", t)
	}
	if t.HasTitle {
		return f.parametersOf(t.Type, t.Title, keys)
	}
	typeName := t.Type
	if typeName == "" {
		switch first := keys[0].(type) {
		case *types.Resource:
			if typeName = first.Type; len(keys) == 1 {
				return first, nil
			}
		case *value.String:
			typeName = capitalized(plainName(first.String()))
		default:
			return nil, errorAt(e.Keys[0].Pos(), "The first argument of Resource[] must be a resource type or a String, got %s",
				types.Label(first))
		}
		if !isQualifiedName(typeName) {
			return nil, errorAt(e.Keys[0].Pos(), "Illegal type reference: '%s' is not the name of a resource type", typeName)
		}
		if keys = keys[1:]; len(keys) == 0 {
			return &types.Resource{Type: typeName}, nil
		}
	}
	return eachKey(keys, func(key value.Value) (value.Value, error) {
		title, ok := value.Text(key)
		if !ok {
			return nil, errorAt(nil, "Error creating type specialization of %s: cannot use %s where a resource title String is expected",
				t, types.Label(key))
		}
		return &types.Resource{Type: typeName, Title: title, HasTitle: true}, nil
	})
}

func (f *frame) indexClass(e *syntax.Access, t *types.Class, keys []value.Value) (value.Value, error) {
	if len(keys) == 0 {
		return nil, errorAt(nil, "%s[] takes one or more arguments", t)
	}
	if t.Name != "" {
		return f.parametersOf("Class", t.Name, keys)
	}
	return eachKey(keys, func(key value.Value) (value.Value, error) {
		name, ok := value.Text(key)
		if !ok {
			return nil, errorAt(e.Keys[0].Pos(), "Illegal Class name in class reference: %s cannot be used where a String is expected",
				types.Label(key))
		}
		if !isQualifiedName(plainName(name)) {
			return nil, errorAt(e.Keys[0].Pos(), "Illegal name: '%s' is not the name of a class", name)
		}
		return &types.Class{Name: plainName(name)}, nil
	})
}

// parametersOf reads parameters of a resource that has been declared.
func (f *frame) parametersOf(typeName, title string, keys []value.Value) (value.Value, error) {
	r, err := f.c.find(typeName, title)
	if err != nil {
		return nil, err
	}
	if r == nil {
		return nil, errorAt(nil, "Resource not found: %s['%s']", typeName, title).
			WithSuggestion(f.c.state.NearestID(reference(typeName, title).String()))
	}
	return eachKey(keys, func(key value.Value) (value.Value, error) {
		name, ok := value.Text(key)
		if !ok || !f.c.accepts(r, name) {
			return nil, errorAt(nil, "The resource %s['%s'] does not have a parameter called '%s'",
				typeName, title, types.Interpolate(key))
		}
		if v := r.parameter(name); v != nil {
			return v, nil
		}
		return r.frame.Defaults(r.Type).Value(name), nil
	})
}
