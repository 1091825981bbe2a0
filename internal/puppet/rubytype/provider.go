package rubytype

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func errAsksProvider(c ruby.Call) error { return c.Unsupported("a provider") }

// unknownProvider returns the object that stands for every provider, and cannot be asked anything.
func (l *Loader) unknownProvider() ruby.Value { return l.single(providerName) }

func providerMethods() []ruby.Method {
	return []ruby.Method{{Name: "method_missing == != equal? nil?", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
		return nil, errAsksProvider(c)
	}}}
}

// providify adds the parameter provider, which takes any name, and whose default only the machine knows.
func (t *typeClass) providify() error {
	if t.byName["provider"] != nil {
		return nil
	}
	if _, err := t.declare(value.Symbol("provider"), nil, parameterName, false, nil); err != nil {
		return err
	}
	provider := t.byName["provider"]
	provider.quiet = true
	if err := provider.complete(); err != nil {
		return err
	}
	provider.class.DefineKeepable(ruby.Method{Name: "default", Run: func(c ruby.Call) (ruby.Value, error) {
		return nil, errAsksProvider(c)
	}}, nil)
	provider.class.DefineKeepable(ruby.Method{Name: "unsafe_munge", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
		if names := listOf(c.Args[0]); len(names) > 0 {
			return value.Symbol(rubytext.ToS(names[0])), nil
		}
		return nil, nil
	}}, nil)
	return nil
}

func (t *typeClass) hasProviders() bool { return t.byName["provider"] != nil }
