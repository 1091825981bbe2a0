package types

import (
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog/value"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func aliasOf(name string, t Type) Type {
	alias := NewAlias(name)
	return must(alias, alias.Define(t))
}

// settings returns a type and a value like those of a class parameter.
func settings() (Type, value.Value) {
	port := aliasOf("Port", &IntegerType{Range: Between(1, 65535)})
	host := aliasOf("Host", variantOf(enumOf(false, "localhost"), builtinPattern(`\A[a-z.]+\z`)))
	t := optionalOf(hashOf(nonEmptyString(), structOf(
		requiredField("hosts", arrayOf(host)), optionalField("port", port), optionalField("extra", Data()))))
	site := hashFrom(pair("hosts", value.NewStrings([]string{"localhost", "example.com"})), pair("port", value.Int(443)),
		pair("extra", hashFrom(pair("list", value.NewArray(nil, value.Float(1.5))))))
	return t, hashFrom(pair("site", site))
}

type lambda struct{ signature Signature }

func (*lambda) TypeName() string        { return "Callable" }
func (l *lambda) Signature() *Signature { return &l.signature }

func TestHotPathsDoNotAllocate(t *testing.T) {
	typ, v := settings()
	args, block := list(v), &lambda{Signature{Params: []Param{{Name: "a"}, {Name: "b"}}}}
	signature := &Signature{
		Params: []Param{need("settings", typ)},
		Block:  must(Parameterize(&CallableType{}, list(value.Int(2), value.Int(2)))),
	}
	for name, run := range map[string]func() bool{
		"IsInstance": func() bool { return IsInstance(typ, v) },
		"Accepts":    func() bool { return signature.Accepts(args, block) },
		"ToData":     func() bool { return must(ToData(v)) == v },
	} {
		if !run() {
			t.Errorf("%s is false", name)
		}
		if allocations := testing.AllocsPerRun(20, func() { run() }); allocations >= 1 {
			t.Errorf("%s allocates %v times", name, allocations)
		}
	}
}

func TestMismatchesKeepSecrets(t *testing.T) {
	for _, content := range []value.Value{
		asString("hunter2"), hashFrom(pair("hunter2", value.Int(1))), value.NewStrings([]string{"hunter2", "b"}),
	} {
		secret := &value.Sensitive{Value: content}
		for _, expected := range []Type{enumOf(false, "a"), wrap(SensitiveOf, Numeric), tupleOf(Numeric), hashOf(Numeric, Any)} {
			for _, v := range list(secret, value.NewArray(secret), hashFrom(value.Entry{Key: secret})) {
				if message := DescribeMismatch("it", expected, v); message == "" || strings.Contains(message, "hunter2") {
					t.Errorf("the mismatch with %s is %q", expected, message)
				}
			}
		}
	}
}

func TestValueThatHoldsItself(t *testing.T) {
	loop := value.NewArray()
	loop.Append(loop, loop)
	_, checkErr := Check(Data(), loop)
	_, dataErr := ToData(loop)
	_, convertErr := Convert(loop, value.Default)
	if checkErr == nil || dataErr == nil || convertErr == nil {
		t.Errorf("want three errors, got %v, %v and %v", checkErr, dataErr, convertErr)
	}
	if got := Interpolate(loop) + " " + Infer(loop).String(); got != "[..., ...] Tuple[Any, Any]" {
		t.Errorf("got %s", got)
	}
}

func TestDeepMismatch(t *testing.T) {
	var v value.Value = value.Default
	for range 100 {
		v = value.NewArray(v)
	}
	if message := DescribeMismatch("it", Data(), v); !strings.HasSuffix(message, " more") {
		t.Errorf("the message is not cut short: %.200s", message)
	}
}

// Puppet's stack overflows on these, so the answers follow from what the types mean.
func TestAliasesOfEachOther(t *testing.T) {
	even, odd, circular := NewAlias("Even"), NewAlias("Odd"), NewAlias("Circular")
	must(odd, odd.Define(hashOf(&StringType{}, even)))
	must(even, even.Define(arrayOf(odd)))
	must(circular, circular.Define(variantOf(Numeric, wrap(NotUndefOf, variantOf(circular, Undef)))))
	if !Assignable(Data(), even) || Assignable(even, Data()) || Assignable(even, odd) || Assignable(circular, &StringType{}) {
		t.Error("wrong answer about what is assignable")
	}
	if IsInstance(even, value.NewArray(value.NewArray())) || IsInstance(circular, asString("a")) {
		t.Error("wrong answer about instances")
	}
}

func TestFromDataUndoesToData(t *testing.T) {
	create := func(name, text string) value.Value {
		typ, _ := Core(name)
		return must(New(nil, typ, list(asString(text))))
	}
	for _, v := range list(
		value.Default, Binary("\xff"), create("Regexp", "a/b"), create("SemVer", "1.2.3-a"), create("SemVerRange", "1.x"),
		create("Timestamp", "2020-01-02"), create("Timespan", "1:02:03"), create("URI", "http://h/p"), create("Error", "m"),
		NewObject(deferredType(), hashFrom(named("name arguments", asString("f"), value.NewArray(Binary("a")))...)),
		hashFrom(value.Entry{Key: value.Int(1), Value: value.Default}),
		hashFrom(pair(typeKey, asString("x"))), &value.Sensitive{Value: Binary("a")},
	) {
		if back, err := FromData(nil, must(ToData(v))); err != nil || !value.Same(v, back) {
			t.Errorf("%s came back as %s, %v", Interpolate(v), Interpolate(back), err)
		}
	}
}

func BenchmarkIsInstance(b *testing.B) {
	typ, v := settings()
	for b.Loop() {
		IsInstance(typ, v)
	}
}
