package hot

import (
	"testing"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

func parse(t *testing.T, text string) value.Value {
	v, err := python.ParseJSON(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestConversions(t *testing.T) {
	const refused = "refused"
	spell := func(v value.Value, err error) string {
		if err != nil {
			return refused
		}
		return python.JSON(v)
	}
	for _, test := range []struct {
		kind                         ParameterType
		given, converted, asProperty string
	}{
		{String, `true`, `"True"`, `"True"`},
		{String, `1.5`, `"1.5"`, refused},
		{Number, `"12"`, `12`, `12`},
		{Number, `"twelve"`, refused, refused},
		{Number, `null`, refused, `0`},
		{Boolean, `" Yes"`, `true`, refused},
		{Boolean, `"FALSE"`, `false`, `false`},
		{List, `"a, b"`, `["a", " b"]`, `["a", " b"]`},
		{List, `""`, `[]`, `[]`},
		{List, `["a,b"]`, `["a,b"]`, `["a", "b"]`},
		{List, `[1]`, `["1"]`, refused},
		{List, `[{"k": "v"}]`, `["{'k': 'v'}"]`, `[".member.0.k=v"]`},
		{JSON, `"{\"a\": 1}"`, `{"a": 1}`, `{"a": 1}`},
		{JSON, `"{"`, refused, refused},
	} {
		given := parse(t, test.given)
		converted, asProperty := spell(test.kind.Convert(given)), spell(test.kind.FromProperty(given))
		if converted != test.converted || asProperty != test.asProperty {
			t.Errorf("%s of %s: got %s and %s", test.kind, test.given, converted, asProperty)
		}
	}
}

func TestSelectAttribute(t *testing.T) {
	known := parse(t, `{"private": ["10.0.0.4"]}`).(*value.Hash)
	known.SetString("public", UnknownAttribute("port", "ips", nil))
	for steps, want := range map[string]string{
		`["private", -1]`:   `"10.0.0.4"`,
		`["private", 0, 1]`: `"0"`,
		`["private", 1]`:    `null`,
		`["other", 0]`:      `null`,
		`["public", 0]`:     `{"get_attr": ["port", "ips", 0]}`,
	} {
		selected := SelectAttribute("web", "networks", known, parse(t, steps).(*value.Array).Items)
		if got := python.JSON(function.Spell(selected)); got != want {
			t.Errorf("%s: got %s, want %s", steps, got, want)
		}
	}
}

func TestACharacterOfASecretIsASecret(t *testing.T) {
	if got, _ := Step(function.Conceal(value.NewString("abc")), value.Int(1)); !function.Secret(got) {
		t.Errorf("got %v", got)
	}
}

func TestParseVersion(t *testing.T) {
	for text, want := range map[string]Version{"pike": Pike, "2017-09-01": Pike, "kilo": "", "": "", "2017-09-02": ""} {
		if got, known := ParseVersion(text); got != want || known != (want != "") {
			t.Errorf("%q: got %q, %v", text, got, known)
		}
	}
}
