// Package json is Ruby's JSON library, and PSON, the variant of it that Puppet 7 carries.
package json

import (
	"math"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// PSONFeature is what to require for PSON, as Puppet 7 has done before any module's code runs.
const PSONFeature = "puppet/external/pson/pure"

// A dialect is the name of the module.
type dialect string

const (
	standard dialect = "JSON"
	pson     dialect = "PSON"
)

const stateClass = "JSON::Ext::Generator::State"

// method is the name of the method that writes a value.
func (d dialect) method() string {
	if d == pson {
		return "to_pson"
	}
	return "to_json"
}

func (d dialect) class(name string) string { return string(d) + "::" + name }

func (d dialect) nesting() int {
	if d == pson {
		return 19
	}
	return 100
}

// Library returns the declarations of JSON.
func Library() ruby.Library {
	classes := append(standard.classes(),
		ruby.Definition{Name: "JSON::CircularDatastructure", Super: "JSON::NestingError"},
		ruby.Definition{Name: stateClass, NewData: func() any { return standard.newState() }, Methods: stateMethods},
		ruby.Definition{Name: "JSON", Module: true, Constants: constants, Functions: func() []ruby.Method {
			return []ruby.Method{{Name: "load_file load_file!", Min: 1, Max: 2, Run: loadFile}}
		}},
	)
	return ruby.Library{Features: []string{"json", "json/ext", "json/common"}, Classes: classes}
}

// PSONLibrary returns the declarations of PSON, which are hidden until [PSONFeature] is required.
func PSONLibrary() ruby.Library {
	classes := append(pson.classes(), ruby.Definition{Name: "PSON::CircularDatastructure", Super: "PSON::GeneratorError"})
	return ruby.Library{Features: []string{PSONFeature, "puppet/external/pson/common"}, NeedsRequire: true, Classes: classes}
}

func (d dialect) classes() []ruby.Definition {
	base := d.class(string(d) + "Error")
	return []ruby.Definition{
		{Name: string(d), Module: true, Functions: d.functions, ClassMethods: func() []ruby.Method {
			return []ruby.Method{{Name: "[]", Min: 1, Max: 2, Run: d.either}}
		}},
		{Name: base, Super: "StandardError"},
		{Name: d.class("ParserError"), Super: base},
		{Name: d.class("NestingError"), Super: d.class("ParserError")},
		{Name: d.class("GeneratorError"), Super: base},
		{Name: "Object", Methods: func() []ruby.Method {
			return []ruby.Method{
				{Name: d.method(), Max: ruby.Any, Run: d.toJSON},
				{Name: string(d), Min: 1, Max: 2, Private: true, Run: d.either},
			}
		}},
	}
}

func (d dialect) functions() []ruby.Method {
	return []ruby.Method{
		{Name: "parse parse!", Min: 1, Max: 2, Run: func(c ruby.Call) (ruby.Value, error) {
			return d.parse(c, c.Args[0], c.Arg(1), parser{lax: c.Name() == "parse!"})
		}},
		{Name: "load restore", Min: 1, Max: 3, Run: d.load},
		{Name: "generate unparse fast_generate fast_unparse pretty_generate pretty_unparse", Min: 1, Max: 2, Run: d.generate},
		{Name: "dump", Min: 1, Max: 3, Run: d.dump},
	}
}

func constants() []ruby.Constant {
	class := func(name string) func(*ruby.Interpreter) (ruby.Value, error) {
		return func(in *ruby.Interpreter) (ruby.Value, error) { return in.Class(name), nil }
	}
	list := []ruby.Constant{
		{Name: "VERSION", Value: value.NewFrozenString("2.6.1")},
		{Name: "NaN", Value: value.Float(math.NaN())},
		{Name: "Infinity", Value: value.Float(math.Inf(1))},
		{Name: "MinusInfinity", Value: value.Float(math.Inf(-1))},
		{Name: "State", Make: class(stateClass)},
		{Name: "UnparserError", Make: class("JSON::GeneratorError")},
	}
	for _, kind := range []string{"safe", "fast", "pretty"} {
		list = append(list, ruby.Constant{
			Name: strings.ToUpper(kind) + "_STATE_PROTOTYPE",
			Make: func(in *ruby.Interpreter) (ruby.Value, error) { return standard.stateFor(kind).object(in), nil },
		})
	}
	return list
}

// either parses a string, and writes anything else.
func (d dialect) either(c ruby.Call) (ruby.Value, error) {
	if c.RespondsTo(c.Args[0], "to_str") {
		return d.parse(c, c.Args[0], c.Arg(1), parser{})
	}
	return d.generate(c)
}
