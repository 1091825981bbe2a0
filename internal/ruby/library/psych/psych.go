// Package psych is Ruby's YAML library. Reading is package yamlread's work, and the layout of what is written yamlwrite's.
package psych

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// Library returns the declarations.
func Library() ruby.Library {
	return ruby.Library{Features: []string{"yaml", "psych"}, Classes: []ruby.Definition{
		{Name: "Psych", Module: true, ClassMethods: functions, Constants: func() []ruby.Constant {
			return []ruby.Constant{
				{Name: "VERSION", Value: value.NewFrozenString("4.0.3")},
				{Name: "LIBYAML_VERSION", Value: value.NewFrozenString("0.2.5")},
			}
		}},
		{Name: "Psych::Exception", Super: "RuntimeError"},
		{Name: "Psych::BadAlias", Super: "Psych::Exception"},
		{Name: "Psych::DisallowedClass", Super: "Psych::Exception"},
		{Name: "Psych::SyntaxError", Super: "Psych::Exception", Methods: func() []ruby.Method {
			return []ruby.Method{{Name: "file line column offset problem context", Run: func(c ruby.Call) (ruby.Value, error) {
				return ruby.Data[*ruby.Exception](c.Self).Detail(c.Name()), nil
			}}}
		}},
		{
			Name: "Object",
			Methods: func() []ruby.Method {
				return []ruby.Method{{Name: "to_yaml", Max: 1, Run: func(c ruby.Call) (ruby.Value, error) {
					return dumpTo(c, c.Self, c.Args, false)
				}}}
			},
			Constants: func() []ruby.Constant {
				return []ruby.Constant{{Name: "YAML", Make: func(in *ruby.Interpreter) (ruby.Value, error) {
					return in.Class("Psych"), nil
				}}}
			},
		},
	}}
}

func functions() []ruby.Method {
	const (
		common     = "filename fallback symbolize_names freeze"
		restricted = common + " permitted_classes permitted_symbols aliases"
	)
	return []ruby.Method{
		{Name: "load safe_load load_file safe_load_file", Min: 1, Keywords: restricted, Run: load},
		{Name: "unsafe_load unsafe_load_file", Min: 1, Keywords: common, Run: load},
		{Name: "load_stream", Min: 1, Keywords: common, Run: loadStream},
		{Name: "dump safe_dump", Min: 1, Max: 3, Run: func(c ruby.Call) (ruby.Value, error) {
			return dumpTo(c, c.Args[0], c.Args[1:], c.Name() == "safe_dump")
		}},
		{Name: "dump_stream", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			return newDumper(c.Interpreter).dump(c.Args...)
		}},
		{
			Name: "parse parse_file parse_stream parser to_json add_tag add_domain_type add_builtin_type remove_type " +
				"load_tags dump_tags domain_types libyaml_version",
			Max: ruby.Any,
			Run: func(c ruby.Call) (ruby.Value, error) { return nil, c.Unsupported("Psych." + c.Name()) },
		},
	}
}
