package kernel

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A layout is the [ruby.Class.Data] of a class that Struct.new made.
type layout struct {
	members     []string
	keywordInit ruby.Value
}

// Holds implements [ruby.Keepable].
func (l *layout) Holds(show func(ruby.Value)) { show(l.keywordInit) }

// A record is the data of a struct.
type record struct {
	*layout
	fields []ruby.Value
}

// Holds implements [ruby.Keepable].
func (r *record) Holds(show func(ruby.Value)) {
	for _, field := range r.fields {
		show(field)
	}
}

func (r *record) CopyData() any { return &record{r.layout, slices.Clone(r.fields)} }

// Parts is for [value.Bound].
func (r *record) Parts() []ruby.Value { return r.fields }

func recordOf(c ruby.Call) *record { return ruby.Data[*record](c.Self) }

func allocateStruct(in *ruby.Interpreter, class *ruby.Class) (ruby.Value, error) {
	for c := class; c != nil; c = c.Super() {
		if l, ok := c.Data.(*layout); ok {
			return ruby.NewObject(class, &record{l, make([]ruby.Value, len(l.members))}), nil
		}
	}
	return allocateNothing(in, class)
}

func structClassMethods() []ruby.Method {
	return []ruby.Method{{Name: "new", Min: 1, Max: ruby.Any, Keywords: "keyword_init", Run: newStruct}}
}

func newStruct(c ruby.Call) (ruby.Value, error) {
	class, l := c.NewClass(self(c)), &layout{}
	class.Data = l
	l.keywordInit, _ = c.Keyword("keyword_init")
	if name, ok := value.Text(c.Args[0]); ok {
		if err := checkConstantName(c, name); err != nil {
			return nil, err
		}
		self(c).SetConstant(name, class)
		c.Args = c.Args[1:]
	}
	for i, arg := range c.Args {
		name, err := c.ToName(arg)
		if err != nil {
			return nil, err
		}
		if slices.Contains(l.members, name) {
			return nil, c.Raise("ArgumentError", "duplicate member: %s", name)
		}
		l.members = append(l.members, name)
		read := getter(func(c ruby.Call) ruby.Value { return recordOf(c).fields[i] })
		write := getter(func(c ruby.Call) ruby.Value {
			recordOf(c).fields[i] = c.Args[0]
			return c.Args[0]
		})
		class.DefineKeepable(ruby.Method{Name: name, Run: read}, nil)
		class.DefineKeepable(ruby.Method{Name: name + "=", Min: 1, Mutates: true, Run: write}, nil)
	}
	for _, m := range []ruby.Method{
		{Name: "new []", Max: ruby.Any, Run: newInstance},
		{Name: "members", Run: getter(func(ruby.Call) ruby.Value { return symbols(l.members) })},
		{Name: "keyword_init?", Run: getter(func(ruby.Call) ruby.Value { return l.keywordInit })},
	} {
		class.Singleton().DefineKeepable(m, nil)
	}
	return finishClass(c, class)
}

func structMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "initialize", Max: ruby.Any, Mutates: true, Run: initializeStruct},
		{Name: "members", Run: getter(func(c ruby.Call) ruby.Value { return symbols(recordOf(c).members) })},
		{Name: "to_a values deconstruct", Run: getter(func(c ruby.Call) ruby.Value { return recordOf(c).array() })},
		{Name: "deconstruct_keys", Min: 1, Run: deconstructKeys},
		{Name: "to_h", Run: func(c ruby.Call) (ruby.Value, error) { return c.SendBlock(recordOf(c).hash(), "to_h", c.Block) }},
		{Name: "size length values_at select filter", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			return c.SendWith(recordOf(c).array(), c.Name(), c.Rest(0))
		}},
		{Name: "each", Iterator: true, Run: func(c ruby.Call) (ruby.Value, error) {
			_, err := c.SendBlock(recordOf(c).array(), "each", c.Block)
			return c.Self, err
		}},
		{Name: "each_pair", Iterator: true, Run: func(c ruby.Call) (ruby.Value, error) {
			_, err := c.SendBlock(recordOf(c).hash(), "each", c.Block)
			return c.Self, err
		}},
		{Name: "[]", Min: 1, Run: getField},
		{Name: "[]=", Min: 2, Mutates: true, Run: setField},
		{Name: "dig", Min: 1, Max: ruby.Any, Run: digField},
		{Name: "== eql?", Min: 1, Run: structsEqual},
		{Name: "hash", Run: getter(func(c ruby.Call) ruby.Value { return rubytext.Hash(recordOf(c).array()) })},
		{Name: "inspect to_s", Run: inspectStruct},
	}
}

func (r *record) array() *value.Array { return value.NewArray(slices.Clone(r.fields)...) }

func (r *record) hash() *value.Hash {
	hash := value.NewHash(len(r.members))
	for i, name := range r.members {
		hash.Set(value.Symbol(name), r.fields[i])
	}
	return hash
}

// deconstructKeys stops at the first key that is no member, since the pattern that asks cannot match then.
func deconstructKeys(c ruby.Call) (ruby.Value, error) {
	r := recordOf(c)
	keys, ok := c.Args[0].(*value.Array)
	switch {
	case c.Args[0] == nil:
		return r.hash(), nil
	case !ok:
		return nil, c.Raise("TypeError", "wrong argument type %s (expected Array or nil)", c.ClassOf(c.Args[0]))
	case len(keys.Items) > len(r.members):
		return value.NewHash(0), nil
	}
	found := value.NewHash(len(keys.Items))
	for _, key := range keys.Items {
		place, err := field(c, key)
		if _, wrongType := c.Rescue(err, "TypeError"); wrongType {
			return nil, err
		} else if err != nil {
			break
		}
		found.Set(key, *place)
	}
	return found, nil
}

func initializeStruct(c ruby.Call) (ruby.Value, error) {
	r := recordOf(c)
	if !value.Truthy(r.keywordInit) {
		if len(c.Args) > len(r.fields) {
			return nil, c.Raise("ArgumentError", "struct size differs")
		}
		copy(r.fields, c.Args)
		return nil, nil
	}
	if len(c.Args) == 0 {
		return nil, nil
	}
	given, ok := c.Args[0].(*value.Hash)
	if !ok || len(c.Args) > 1 {
		return nil, c.ArityError(len(c.Args), 0, 0)
	}
	var unknown []string
	for _, entry := range given.Entries() {
		name, err := c.ToName(entry.Key)
		if err != nil {
			return nil, err
		}
		if i := slices.Index(r.members, name); i >= 0 {
			r.fields[i] = entry.Value
		} else {
			unknown = append(unknown, name)
		}
	}
	if unknown != nil {
		return nil, c.Raise("ArgumentError", "unknown keywords: %s", strings.Join(unknown, ", "))
	}
	return nil, nil
}

// field returns the field that key names or numbers.
func field(c ruby.Call, key ruby.Value) (*ruby.Value, error) {
	r := recordOf(c)
	switch key.(type) {
	case value.Symbol, *value.String:
		name, err := c.ToName(key)
		if i := slices.Index(r.members, name); i >= 0 {
			return &r.fields[i], err
		}
		return nil, c.NameError("NameError", "no member '"+name+"' in struct", c.Self, name)
	}
	i, err := c.ToInt(key)
	switch size := len(r.fields); {
	case err != nil:
		return nil, err
	case i >= size:
		return nil, c.Raise("IndexError", "offset %d too large for struct(size:%d)", i, size)
	case i < -size:
		return nil, c.Raise("IndexError", "offset %d too small for struct(size:%d)", i, size)
	default:
		return &r.fields[(i+size)%size], nil
	}
}

func getField(c ruby.Call) (ruby.Value, error) {
	place, err := field(c, c.Args[0])
	if err != nil {
		return nil, err
	}
	return *place, nil
}

func setField(c ruby.Call) (ruby.Value, error) {
	place, err := field(c, c.Args[0])
	if err == nil {
		*place = c.Args[1]
	}
	return c.Args[1], err
}

func digField(c ruby.Call) (ruby.Value, error) {
	v, err := getField(c)
	if _, raised := c.Rescue(err, "NameError"); raised {
		return nil, nil
	}
	if err != nil || v == nil || len(c.Args) == 1 {
		return v, err
	}
	return c.Send(v, "dig", c.Args[1:]...)
}

func structsEqual(c ruby.Call) (ruby.Value, error) {
	if c.ClassOf(c.Args[0]) != c.ClassOf(c.Self) {
		return value.Bool(false), nil
	}
	return c.Send(recordOf(c).array(), c.Name(), ruby.Data[*record](c.Args[0]).array())
}

func inspectStruct(c ruby.Call) (ruby.Value, error) {
	name := c.ClassOf(c.Self).Name()
	if !c.Visit("inspect", c.Self) {
		return value.NewString("#<struct " + name + ":...>"), nil
	}
	defer c.EndVisit()
	r := recordOf(c)
	fields := make([]string, len(r.fields))
	for i, member := range r.members {
		text, err := c.Inspect(r.fields[i])
		if err != nil {
			return nil, err
		}
		fields[i] = member + "=" + text
	}
	return value.NewString("#<struct " + strings.TrimLeft(name+" "+strings.Join(fields, ", "), " ") + ">"), nil
}
