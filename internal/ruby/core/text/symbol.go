package text

import (
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func symbolMethods() []ruby.Method {
	ask := func(ask func(name string) ruby.Value) ruby.Func {
		return func(c ruby.Call) (ruby.Value, error) { return ask(nameOf(c)), nil }
	}
	return []ruby.Method{
		{Name: "to_s id2name", Run: ask(func(name string) ruby.Value { return value.NewString(name) })},
		{Name: "name", Run: ask(func(name string) ruby.Value { return value.NewFrozenString(name) })},
		{Name: "to_sym intern", Run: func(c ruby.Call) (ruby.Value, error) { return c.Self, nil }},
		{Name: "inspect", Run: ask(func(name string) ruby.Value { return value.NewString(rubytext.InspectSymbol(name)) })},
		{Name: "encoding", Run: ask(func(name string) ruby.Value { return naturalEncoding(name) })},
		{Name: "== ===", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) { return value.Bool(c.Self == c.Args[0]), nil }},
		{Name: "<=>", Min: 1, Run: compareSymbols},
		{Name: "casecmp casecmp?", Min: 1, Run: compareSymbolsIgnoringCase},
		{Name: "length size empty? [] slice =~ match match? start_with? end_with?", Max: ruby.Any, Run: askString},
		{Name: "upcase downcase capitalize swapcase succ next", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			changed, err := askString(c)
			return value.Symbol(rubytext.ToS(changed)), err
		}},
	}
}

func nameOf(c ruby.Call) string { return string(c.Self.(value.Symbol)) }

// askString makes the same call on the symbol's name.
func askString(c ruby.Call) (ruby.Value, error) {
	return c.SendWith(value.NewString(nameOf(c)), c.Name(), c.Rest(0))
}

func compareSymbols(c ruby.Call) (ruby.Value, error) {
	other, ok := c.Args[0].(value.Symbol)
	if !ok {
		return nil, nil
	}
	return value.Int(strings.Compare(nameOf(c), string(other))), nil
}

func compareSymbolsIgnoringCase(c ruby.Call) (ruby.Value, error) {
	other, ok := c.Args[0].(value.Symbol)
	if !ok {
		return nil, nil
	}
	c.Args[0] = value.NewString(string(other))
	return askString(c)
}
