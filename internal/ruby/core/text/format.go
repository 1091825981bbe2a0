package text

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func formatFunctions() []ruby.Method {
	return []ruby.Method{
		{Name: "sprintf format", Max: ruby.Any, Run: sprintf},
		{Name: "printf", Max: ruby.Any, Run: printf},
	}
}

func sprintf(c ruby.Call) (ruby.Value, error) {
	if len(c.Args) == 0 {
		return nil, c.Raise("ArgumentError", "too few arguments")
	}
	format, err := toStr(c.Interpreter, c.Args[0])
	if err != nil {
		return nil, err
	}
	return format.format(c.Args[1:])
}

func printf(c ruby.Call) (ruby.Value, error) {
	if len(c.Args) == 0 {
		return nil, nil
	}
	out, err := c.Global("$stdout")
	if err != nil {
		return nil, err
	}
	if _, isFormat := c.Args[0].(*value.String); !isFormat {
		out, c.Args = c.Args[0], c.Args[1:]
	}
	text, err := sprintf(c)
	if err == nil {
		_, err = c.Send(out, "write", text)
	}
	return nil, err
}

func percent(c ruby.Call, s str) (ruby.Value, error) {
	list, err := c.TryArray(c.Args[0])
	if err != nil {
		return nil, err
	}
	if list != nil {
		return s.format(list.Items)
	}
	return s.format(c.Args)
}

func (s str) format(args []ruby.Value) (ruby.Value, error) {
	text, err := rubytext.SprintfWith(converter{s.in}, s.text, args)
	if !utf8Encoding.valid(text) {
		for _, arg := range args {
			if other, ok := arg.(*value.String); ok && other.Binary() {
				s.encoding = encodingOf(s.in, other)
			}
		}
	}
	return s.derive(text), Raise(s.in, err)
}

// A converter lets objects convert themselves for a format.
type converter struct{ *ruby.Interpreter }

func (c converter) ToInteger(v ruby.Value) (ruby.Value, error) {
	if _, ok := v.(value.Int); ok {
		return v, nil
	}
	return c.Send(c.Class("Kernel"), "Integer", v)
}

func (c converter) ToFloat(v ruby.Value) (float64, error) {
	converted, err := c.Send(c.Class("Kernel"), "Float", v)
	f, _ := converted.(value.Float)
	return float64(f), err
}

func (c converter) Lookup(hash *value.Hash, name string) (ruby.Value, bool, error) {
	if v, ok := hash.Get(value.Symbol(name)); ok {
		return v, true, nil
	}
	v, err := c.Send(hash, "[]", value.Symbol(name))
	return v, v != nil, err
}
