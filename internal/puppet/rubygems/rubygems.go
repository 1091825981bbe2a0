// Package rubygems has the gems that come with Puppet and that modules therefore use without asking: deep_merge and
// the reading part of hocon. Both are fronts for what Hiera has, and so is Puppet's own MergeStrategy.
package rubygems

import (
	_ "embed"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/hocon"
	"github.com/purser-iac/purser/internal/ruby"
)

var (
	//go:embed deep_merge.rb
	deepMergeSource string
	//go:embed hocon.rb
	hoconSource string
)

// Libraries declares the gems. They need those of package rubyapi beside them.
func Libraries() []ruby.Library {
	return []ruby.Library{
		{
			Features: []string{"deep_merge/core"},
			Classes: []ruby.Definition{
				{Name: "DeepMerge", Module: true, ClassMethods: one(ruby.Method{Name: "deep_merge!", Min: 2, Max: 3, Run: deepMerge})},
				{Name: "DeepMerge::InvalidParameter", Super: "StandardError"},
				{
					Name:         strategyClass,
					ClassMethods: one(ruby.Method{Name: "strategy", Min: 1, Run: newStrategy}),
					Methods:      one(ruby.Method{Name: "merge", Min: 2, Run: mergeByStrategy}),
				},
			},
		},
		{Features: []string{"deep_merge"}, Source: deepMergeSource},
		{
			Features:     []string{"hocon", "hocon/config_error", "hocon/config_factory"},
			NeedsRequire: true, Source: hoconSource,
			Classes: []ruby.Definition{
				{Name: "Hocon", Module: true, ClassMethods: one(ruby.Method{Name: "parse", Min: 1, Run: parseHOCON})},
			},
		},
	}
}

func one(method ruby.Method) func() []ruby.Method {
	return func() []ruby.Method { return []ruby.Method{method} }
}

const strategyClass = "Puppet::Pops::MergeStrategy"

// A strategy holds the name or the options of a merge.
type strategy struct{ merge value.Value }

func newStrategy(c ruby.Call) (ruby.Value, error) {
	return ruby.NewObject(c.Class(strategyClass), strategy{c.Args[0]}), nil
}

func mergeByStrategy(c ruby.Call) (ruby.Value, error) {
	merged, err := hiera.Merge(ruby.Data[strategy](c.Self).merge, value.Copy(c.Args[0]), value.Copy(c.Args[1]))
	if err != nil {
		return nil, c.Wrap("ArgumentError", err)
	}
	return merged, nil
}

// deepMerge merges its first argument into its second.
func deepMerge(c ruby.Call) (ruby.Value, error) {
	options := value.NewHash(1)
	if given, ok := c.Arg(2).(*value.Hash); ok {
		for _, entry := range given.Entries() {
			if name, ok := entry.Key.(value.Symbol); ok {
				options.SetString(string(name), entry.Value)
			}
		}
	}
	options.SetString("strategy", value.NewString("unconstrained_deep"))
	merged, err := hiera.Merge(options, value.Copy(c.Args[0]), value.Copy(c.Args[1]))
	if err != nil {
		return nil, c.Wrap("DeepMerge::InvalidParameter", err)
	}
	if _, isHash := merged.(*value.Hash); isHash && c.IsA(c.Args[1], c.Class("Hash")) {
		return c.Send(c.Args[1], "replace", merged)
	}
	return merged, nil
}

func parseHOCON(c ruby.Call) (ruby.Value, error) {
	text, err := c.ToText(c.Args[0])
	if err != nil {
		return nil, err
	}
	parsed, err := hocon.Parse("String", text, nil)
	if err != nil {
		return nil, c.Wrap("Hocon::ConfigError::ConfigParseError", err)
	}
	return value.Copy(parsed), nil
}
