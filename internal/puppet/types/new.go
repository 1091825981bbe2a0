package types

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/purser-iac/purser/catalog/value"
)

// Env is what creating a value needs from the compile.
type Env interface {
	ParseType(text string) (value.Value, error)
	Now() time.Time
}

// A constructor is one way to call new for a type.
type constructor struct {
	Signature
	run func(call) (value.Value, error)
}

// A call has arguments that fit its constructor.
type call struct {
	env  Env
	args []value.Value
}

func (c call) arg(i int) value.Value {
	if i < len(c.args) {
		return c.args[i]
	}
	return nil
}

func (c call) text(i int) string { return Interpolate(c.arg(i)) }
func (c call) flag(i int) bool   { return c.arg(i) == value.Bool(true) }

func (c call) number(i int) int64 {
	n, _ := c.arg(i).(value.Int)
	return int64(n)
}

func takes(run func(call) (value.Value, error), params ...Param) constructor {
	return constructor{Signature{Params: params}, run}
}

func need(name string, t Type) Param { return Param{Name: name, Type: t} }
func may(name string, t Type) Param  { return Param{Name: name, Type: t, Optional: true} }

// byName returns a constructor like c that takes the arguments in one hash. Keys, if given, replace the names.
func (c constructor) byName(keys ...string) constructor {
	fields := mapped(c.Params, func(param Param) Field { return Field{param.Name, param.Type, param.Optional} })
	for i, key := range keys {
		fields[i].Name = key
	}
	return takes(func(named call) (value.Value, error) {
		hash := named.arg(0).(*value.Hash)
		return c.run(call{named.env, mapped(fields, func(f Field) value.Value { return entry[value.Value](hash, f.Name) })})
	}, need("hash_args", structOf(fields...)))
}

// New is t.new(args).
func New(env Env, t Type, args []value.Value) (value.Value, error) {
	if init, ok := Resolve(t).(*InitType); ok && init.Target != nil {
		return init.create(env, args)
	}
	if _, isInit := t.(*InitType); !isInit && len(args) == 1 && IsInstance(t, args[0]) {
		return args[0], nil
	}
	constructors := constructorsOf(t, nil)
	if constructors == nil {
		return nil, notCreatable(t)
	}
	for _, c := range constructors {
		if !c.Accepts(args, nil) {
			continue
		}
		created, err := c.run(call{env, args})
		if err != nil {
			return nil, err
		}
		if !IsInstance(t, created) {
			return nil, Assert("Converted value from "+t.String()+".new()", t, created)
		}
		return created, nil
	}
	return nil, noConstructor(t, constructors, args)
}

func notCreatable(t Type) error {
	return fmt.Errorf("Creation of new instance of type '%s' is not supported", t)
}

func noConstructor(t Type, constructors []constructor, args []value.Value) error {
	if len(args) == 1 && !IsInstance(hashOf(Any, Any), args[0]) && !IsInstance(wrap(TypeOf, &ObjectType{}), t) {
		if text, ok := value.Text(args[0]); ok {
			return unconvertibleText(text, t.String())
		}
		return unconvertible(args[0], t.String())
	}
	signatures := mapped(constructors, func(c constructor) *Signature { return &c.Signature })
	message := DescribeCallMismatch("new_"+Name(t), signatures, args, nil)
	if len(args) > 1 && !slices.ContainsFunc(signatures, func(s *Signature) bool {
		return len(s.Params) > 0 && IsInstance(s.Params[0].Type, args[0])
	}) && IsInstance(&StringType{}, args[0]) {
		return fmt.Errorf("%w. %s", unconvertibleText(Interpolate(args[0]), t.String()), message)
	}
	return errors.New(message)
}

func unconvertibleText(text, target string) error {
	return fmt.Errorf("The string '%s' cannot be converted to %s", text, target)
}

func unconvertible(v value.Value, target string) error {
	return fmt.Errorf("Value of type %s cannot be converted to %s", Generalize(inferForMessage(v)), target)
}

// common has the constructors that code calls most, whose signatures cost more to make than a call does.
var common struct{ integers, floats, numbers, booleans, strings, arrays, hashes keptConstructors }

type keptConstructors struct {
	once sync.Once
	list []constructor
}

func (k *keptConstructors) get(build func() []constructor) []constructor {
	k.once.Do(func() { k.list = build() })
	return k.list
}

// constructorsOf returns nil for a type whose instances cannot be created.
func constructorsOf(t Type, open *aliasPath) []constructor {
	switch t := t.(type) {
	case *Alias:
		if !open.has(t) {
			return constructorsOf(t.Target(), &aliasPath{t, open})
		}
	case *Wrapper:
		return wrapperConstructors(t, open)
	case *IntegerType:
		return common.integers.get(integerConstructors)
	case *FloatType:
		return common.floats.get(func() []constructor { return numberConstructors(newFloat) })
	case *BooleanType:
		return common.booleans.get(booleanConstructors)
	case *StringType:
		return common.strings.get(stringConstructors)
	case *RegexpType:
		return []constructor{takes(newRegexp, need("pattern", &StringType{}), may("escape", &BooleanType{}))}
	case *ArrayType, *TupleType:
		return common.arrays.get(arrayConstructors)
	case *HashType, *StructType:
		return common.hashes.get(hashConstructors)
	case *SemVerType:
		return semVerConstructors()
	case *URIType:
		return uriConstructors()
	case *TimeType:
		if t.Stamp {
			return timestampConstructors()
		}
		return timespanConstructors()
	case *ObjectType:
		return t.constructors()
	case *NarrowedObject:
		return t.Base.constructors()
	}
	switch t {
	case Numeric:
		return common.numbers.get(func() []constructor { return numberConstructors(newNumeric) })
	case AnyBinary:
		return binaryConstructors()
	case AnySemVerRange:
		return semVerRangeConstructors()
	}
	return nil
}

func wrapperConstructors(t *Wrapper, open *aliasPath) []constructor {
	switch {
	case t.Kind == NotUndefOf && t.Inner == nil:
		return []constructor{takes(func(c call) (value.Value, error) { return c.arg(0), nil }, need("from", Any))}
	case t.Kind == OptionalOf || t.Kind == NotUndefOf:
		return constructorsOf(t.Inner, open)
	case t.Kind == SensitiveOf:
		return []constructor{takes(func(c call) (value.Value, error) {
			if secret, ok := c.arg(0).(*value.Sensitive); ok {
				return secret, nil
			}
			return &value.Sensitive{Value: c.arg(0)}, nil
		}, need("value", Any))}
	case t.Kind == TypeOf:
		parse := func(c call) (value.Value, error) { return c.env.ParseType(c.text(0)) }
		return []constructor{takes(parse, need("type_string", nonEmptyString()))}
	}
	return nil
}

// ways returns the type of the values that new takes alone, and the types of the arrays that stand for all its arguments.
func (t *InitType) ways() (alone Type, lists []Type, err error) {
	constructors := constructorsOf(t.Target, nil)
	if w, ok := t.Target.(*Wrapper); constructors == nil || ok && (w.Kind == OptionalOf || w.Kind == NotUndefOf) {
		return nil, nil, notCreatable(t.Target)
	}
	firsts := []Type{t.Target}
	for _, c := range constructors {
		switch {
		case len(t.Args) == 0 && c.counts() != exactly(1):
			lists = append(lists, c.Callable().Params)
		case len(c.Params) > 0 && (&Signature{Params: c.Params[1:]}).Accepts(t.Args, nil):
			firsts = append(firsts, c.Params[0].Type)
		}
	}
	if len(t.Args) > 0 && len(firsts) == 1 {
		return nil, nil, fmt.Errorf("The type '%s' does not represent a valid set of parameters for %s.new()", t, Name(t.Target))
	}
	return variantOf(firsts...), lists, nil
}

// sources returns the type of the instances of t.
func (t *InitType) sources() (Type, error) {
	alone, lists, err := t.ways()
	if err != nil {
		return nil, err
	}
	sources := append([]Type{alone}, lists...)
	for _, arguments := range lists {
		if tuple := arguments.(*TupleType); tuple.Size.has(1) {
			sources = append(sources, tuple.at(0))
		}
	}
	return variantOf(sources...), nil
}

func (t *InitType) create(env Env, args []value.Value) (value.Value, error) {
	alone, _, err := t.ways()
	if err != nil {
		return nil, err
	}
	if len(args) != 1 {
		return nil, errors.New("'new_Init'" + wrongCount("", exactly(1), exactly(len(args)))[0].String())
	}
	if array, ok := args[0].(*value.Array); ok && len(t.Args) == 0 && !IsInstance(alone, array) {
		args = array.Items
	}
	return New(env, t.Target, slices.Concat(args, t.Args))
}
