package types

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types/semver"
	"github.com/purser-iac/purser/internal/puppet/types/timedata"
	"github.com/purser-iac/purser/internal/regex"
)

// Parameterize evaluates t[args]. Parameters that t has already are replaced. It does not keep args.
func Parameterize(t Type, args []value.Value) (Type, error) {
	value.Bound(value.NewArray(args...))
	p := parameters{of: t, args: value.Flatten(args...)}
	switch t := t.(type) {
	case *Wrapper:
		return p.wrapper(t.Kind)
	case *IntegerType:
		bounds, err := p.integers(p.args)
		return &IntegerType{Range: bounds}, err
	case *FloatType:
		return p.float()
	case *BooleanType:
		flag, err := only[value.Bool](p, "true or false")
		return &BooleanType{Exact: true, Value: bool(flag)}, err
	case *StringType:
		size, err := p.size(p.args)
		return &StringType{Size: size.size()}, err
	case *EnumType:
		return p.enum()
	case *PatternType:
		return p.pattern()
	case *RegexpType:
		if err := p.count(1, 1); err != nil {
			return nil, err
		}
		re, err := p.regexp(p.args[0])
		return &RegexpType{Pattern: re}, err
	case *SemVerType:
		return p.semVer()
	case *TimeType:
		return p.time(t.Stamp)
	case *URIType:
		return p.uri()
	case *CollectionType:
		size, err := p.size(p.args)
		return &CollectionType{Size: size.size()}, err
	case *ArrayType:
		return p.array()
	case *HashType:
		return p.hash()
	case *TupleType:
		return p.tuple()
	case *StructType:
		return parameters{t, args}.structure()
	case *VariantType:
		members, err := each[Type](p, "a type")
		return variantOf(members...), err
	case *CallableType:
		return parameters{t, args}.callable()
	case *InitType:
		target, err := only[Type](parameters{t, args[:min(1, len(args))]}, "a type")
		if err != nil {
			return nil, err
		}
		return &InitType{Target: target, Args: slices.Clone(args[1:])}, nil
	case *RuntimeType:
		return p.runtime()
	case *Resource:
		return p.resource(t)
	case *Class:
		name, err := only[*value.String](p, "a class name")
		if err != nil {
			return nil, err
		}
		return &Class{Name: strings.TrimPrefix(name.String(), "::")}, nil
	case *ObjectType:
		return p.object(t)
	case *TypeSet:
		init, err := only[*value.Hash](p, "a Hash")
		if err != nil {
			return nil, err
		}
		set := NewTypeSet("")
		return set, set.Define(init, nil)
	case *Unresolved:
		return &Unresolved{Text: t.Text + Literal(value.NewArray(args...))}, nil
	}
	return nil, fmt.Errorf("Operator '[]' is not applicable to %s: it is not a parameterized type", Label(t))
}

// parameters are the arguments in the brackets after a type.
type parameters struct {
	of   Type
	args []value.Value
}

// count checks the number of arguments. A most of -1 is no limit.
func (p parameters) count(least, most int) error {
	allowed := Range{Min: int64(least), Max: int64(most), HasMin: true, HasMax: most >= 0}
	if allowed.has(int64(len(p.args))) {
		return nil
	}
	return fmt.Errorf("%s-Type[] accepts %s. Got %d", Name(p.of), argumentCount(allowed), len(p.args))
}

func (p parameters) wrong(actual value.Value, expected string) error {
	return fmt.Errorf("Error creating type specialization of %s-Type, Cannot use %s where %s is expected",
		withArticle(Name(p.of)), InferGeneralized(actual), expected)
}

// each returns the arguments, of which there must be some, as values of one kind.
func each[T value.Value](p parameters, expected string) ([]T, error) {
	items := make([]T, 0, len(p.args))
	for _, arg := range p.args {
		item, ok := arg.(T)
		if !ok {
			return nil, p.wrong(arg, expected)
		}
		items = append(items, item)
	}
	return items, p.count(1, -1)
}

func only[T value.Value](p parameters, expected string) (item T, err error) {
	if err := p.count(1, 1); err != nil {
		return item, err
	}
	items, err := each[T](p, expected)
	if err != nil {
		return item, err
	}
	return items[0], nil
}

func (p parameters) wrapper(kind WrapperKind) (Type, error) {
	expected := "a type"
	if kind == OptionalOf || kind == NotUndefOf {
		expected = "a type or a String"
		if len(p.args) == 1 {
			if name, ok := value.Text(p.args[0]); ok {
				return wrap(kind, stringOf(name)), nil
			}
		}
	}
	if kind == NotUndefOf && len(p.args) == 0 {
		return wrap(kind, nil), nil
	}
	inner, err := only[Type](p, expected)
	return wrap(kind, inner), err
}

func reversedBounds(low, high value.Value) error {
	return fmt.Errorf("'from' must be less or equal to 'to'. Got (%s, %s)", Interpolate(low), Interpolate(high))
}

func (p parameters) integers(args []value.Value) (Range, error) {
	if err := (parameters{p.of, args}).count(1, 2); err != nil {
		return Range{}, err
	}
	var r Range
	for i, arg := range args {
		n, ok := arg.(value.Int)
		switch {
		case arg == value.Default:
		case !ok:
			return r, p.wrong(arg, "an Integer or default")
		case i == 0:
			r.Min, r.HasMin = int64(n), true
		default:
			r.Max, r.HasMax = int64(n), true
		}
	}
	if r.finite() && r.Min > r.Max {
		return r, reversedBounds(args[0], args[1])
	}
	return r, nil
}

func (p parameters) size(args []value.Value) (Range, error) {
	if len(args) == 1 {
		if t, ok := args[0].(*IntegerType); ok {
			return t.Range, nil
		}
	}
	return p.integers(args)
}

func (p parameters) float() (Type, error) {
	if err := p.count(1, 2); err != nil {
		return nil, err
	}
	ends := [2]float64{math.Inf(-1), math.Inf(1)}
	for i, arg := range p.args {
		if f, ok := toFloat(arg); ok {
			ends[i] = f
		} else if arg != value.Default {
			return nil, p.wrong(arg, "a Float, an Integer or default")
		}
	}
	if ends[0] > ends[1] {
		return nil, reversedBounds(value.Float(ends[0]), value.Float(ends[1]))
	}
	return &FloatType{Min: ends[0], Max: ends[1]}, nil
}

func (p parameters) enum() (Type, error) {
	ignoreCase, flagged := p.last().(value.Bool)
	if flagged {
		p.args = p.args[:len(p.args)-1]
	}
	options, err := each[*value.String](p, "a String")
	return enumOf(bool(ignoreCase), mapped(options, (*value.String).String)...), err
}

func (p parameters) last() value.Value {
	if len(p.args) == 0 {
		return nil
	}
	return p.args[len(p.args)-1]
}

func (p parameters) regexp(arg value.Value) (*regex.Regexp, error) {
	switch arg := arg.(type) {
	case *regex.Regexp:
		return arg, nil
	case *value.String:
		return regex.Compile(arg.String(), 0)
	}
	return nil, p.wrong(arg, "a String or a Regexp")
}

func (p parameters) pattern() (Type, error) {
	var patterns []*regex.Regexp
	for _, arg := range p.args {
		switch t := arg.(type) {
		case *PatternType:
			patterns = append(patterns, t.Patterns...)
			continue
		case *RegexpType:
			if arg = t.Pattern; t.Pattern == nil {
				arg = value.NewString("")
			}
		}
		re, err := p.regexp(arg)
		if err != nil {
			return nil, err
		}
		patterns = append(patterns, re)
	}
	return patternOf(patterns...), p.count(1, -1)
}

func (p parameters) semVer() (Type, error) {
	ranges := make([]*SemVerRange, len(p.args))
	for i, arg := range p.args {
		var err error
		switch arg := arg.(type) {
		case *SemVerRange:
			ranges[i] = arg
		case *value.String:
			ranges[i], err = semver.ParseRange(arg.String())
		default:
			err = p.wrong(arg, "a String or a SemVerRange")
		}
		if err != nil {
			return nil, err
		}
	}
	return semVerOf(ranges...), p.count(1, -1)
}

func (p parameters) time(stamp bool) (Type, error) {
	if err := p.count(0, 2); err != nil {
		return nil, err
	}
	t := &TimeType{Stamp: stamp}
	var ends [2]*big.Int
	for i, arg := range p.args {
		if arg == nil || arg == value.Default {
			continue
		}
		end, err := New(nil, t, list(arg))
		if err != nil {
			return nil, err
		}
		ends[i] = end.(timedata.Time).Nanoseconds()
	}
	if ends[0] != nil && ends[1] != nil && ends[0].Cmp(ends[1]) > 0 {
		return nil, reversedBounds(t.instance(ends[0]), t.instance(ends[1]))
	}
	return &TimeType{Stamp: stamp, Min: ends[0], Max: ends[1]}, nil
}

func (p parameters) array() (Type, error) {
	if err := p.count(1, 3); err != nil {
		return nil, err
	}
	element, ok := p.args[0].(Type)
	switch {
	case ok && len(p.args) == 1:
		return arrayOf(element), nil
	case ok:
		size, err := p.size(p.args[1:])
		return sizedArrayOf(element, size), err
	case len(p.args) == 2:
		size, err := p.size(p.args)
		return sizedArrayOf(Any, size), err
	}
	return nil, p.wrong(p.args[0], "a type")
}

func (p parameters) hash() (Type, error) {
	if err := p.count(2, 4); err != nil {
		return nil, err
	}
	if _, err := each[value.Int](p, ""); err == nil && len(p.args) == 2 {
		size, err := p.size(p.args)
		return sizedHashOf(Any, Any, size), err
	}
	contents, err := each[Type](parameters{p.of, p.args[:2]}, "a type")
	if err != nil {
		return nil, err
	}
	if len(p.args) == 2 {
		return hashOf(contents[0], contents[1]), nil
	}
	size, err := p.size(p.args[2:])
	return sizedHashOf(contents[0], contents[1], size), err
}

// trailingSize takes up to two bounds off the end of the arguments.
func (p *parameters) trailingSize() (Range, error) {
	var ends []value.Value
	for len(ends) < 2 {
		end := p.last()
		if text, _ := value.Text(end); text == "default" {
			end = value.Default
		}
		if _, ok := end.(value.Int); !ok && end != value.Default {
			break
		}
		ends, p.args = append(list(end), ends...), p.args[:len(p.args)-1]
	}
	if ends == nil {
		return Range{}, nil
	}
	size, err := p.integers(ends)
	return size.size(), err
}

func (p parameters) tuple() (Type, error) {
	size, err := p.trailingSize()
	if err != nil {
		return nil, err
	}
	items, err := each[Type](p, "a type")
	return &TupleType{Types: items, Size: size}, err
}

func (p parameters) structure() (Type, error) {
	hash, err := only[*value.Hash](p, "a Hash")
	if err != nil {
		return nil, err
	}
	fields := make([]Field, hash.Len())
	for i, entry := range hash.Entries() {
		if fields[i], err = p.field(entry.Key, asType(entry.Value)); err != nil {
			return nil, err
		}
	}
	return structOf(fields...), nil
}

func (p parameters) field(key value.Value, t Type) (Field, error) {
	if name, ok := value.Text(key); ok {
		if name == "" {
			return Field{}, errors.New("Struct element key cannot be an empty String")
		}
		return Field{Name: name, Type: t, Optional: acceptsUndef(t)}, nil
	}
	keyType, _ := key.(Type)
	optional := false
	if w, ok := keyType.(*Wrapper); ok && (w.Kind == OptionalOf || w.Kind == NotUndefOf) {
		keyType, optional = w.Inner, w.Kind == OptionalOf
	}
	if names, ok := enumValues(keyType, false); ok && len(names) == 1 {
		return Field{Name: names[0], Type: t, Optional: optional}, nil
	}
	return Field{}, p.wrong(key, "a member key (a String, or one in Optional, NotUndef or Enum)")
}

// asType is how Struct and Callable read a parameter: a string names a Ruby class, any other value stands for its type.
func asType(v value.Value) Type {
	switch v := v.(type) {
	case Type:
		return v
	case *value.String:
		return &RuntimeType{Runtime: "ruby", Class: v.String()}
	}
	return InferGeneralized(v)
}

func (p parameters) callable() (Type, error) {
	t := &CallableType{}
	if len(p.args) > 0 {
		if params, ok := p.args[0].(*value.Array); ok {
			if err := p.count(2, 2); err != nil {
				return nil, err
			}
			result, ok := p.args[1].(Type)
			if !ok {
				return nil, p.wrong(p.args[1], "a type")
			}
			if p.args = params.Items; result != Any {
				t.Return = result
			}
		}
	}
	if block, ok := p.last().(Type); ok && isCallable(block, nil) {
		t.Block, p.args = block, p.args[:len(p.args)-1]
	}
	size, err := p.trailingSize()
	t.Params = &TupleType{Types: mapped(p.args, asType), Size: size}
	if len(p.args) == 0 && !size.open() && size != exactly(0) {
		t.Params.Types = []Type{Unit}
	}
	return t, err
}

// isCallable reports whether t can describe a block.
func isCallable(t Type, open *aliasPath) bool {
	switch t := t.(type) {
	case *CallableType:
		return true
	case *Wrapper:
		return t.Kind == OptionalOf && isCallable(t.Inner, open)
	case *VariantType:
		return all(t.Types, func(member Type) bool { return isCallable(member, open) })
	case *Alias:
		return !open.has(t) && isCallable(t.Target(), &aliasPath{t, open})
	}
	return false
}

func (p parameters) runtime() (Type, error) {
	if err := p.count(2, 2); err != nil {
		return nil, err
	}
	names, err := each[*value.String](p, "a String")
	if err != nil {
		return nil, err
	}
	return &RuntimeType{Runtime: names[0].String(), Class: names[1].String()},
		Assert("Runtime 'name_or_pattern'", nonEmptyString(), names[1])
}

func (p parameters) resource(t *Resource) (Type, error) {
	name := t.Type
	if name == "" && len(p.args) > 0 {
		switch first := p.args[0].(type) {
		case *Resource:
			name = first.Type
		case *Unresolved:
			name = first.Text
		case *value.String:
			name = capitalizeSegments(first.String())
		default:
			return nil, p.wrong(first, "a resource type")
		}
		if p.args = p.args[1:]; len(p.args) == 0 {
			return &Resource{Type: name}, nil
		}
	}
	title, err := only[*value.String](p, "a resource title String")
	if err != nil {
		return nil, err
	}
	return &Resource{Type: name, Title: title.String(), HasTitle: true}, nil
}

func (p parameters) object(t *ObjectType) (Type, error) {
	if t.name != "" {
		return t.narrow(p.args)
	}
	init, err := only[*value.Hash](p, "a Hash")
	if err != nil {
		return nil, err
	}
	anonymous := NewObjectType("")
	return anonymous, anonymous.Define(init)
}
