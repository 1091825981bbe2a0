package rubytype

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
)

// allowedValues are what newvalues declares. If there are none, every value is allowed.
type allowedValues struct {
	words    []allowedWord
	patterns []*regex.Regexp
	// holder is the class or the object that they are part of.
	holder ruby.Value
}

type allowedWord struct {
	text    string
	symbol  ruby.Value
	aliases []string
}

func (v *allowedValues) add(in *ruby.Interpreter, values ...ruby.Value) error {
	if err := in.WillChange(v.holder); err != nil {
		return err
	}
	v.words = slices.Grow(v.words, len(values))
	for _, added := range values {
		if pattern, ok := added.(*regex.Regexp); ok {
			v.patterns = append(v.patterns, pattern)
			continue
		}
		text, err := in.ToS(added)
		if err != nil {
			return err
		}
		word := allowedWord{text: text, symbol: added}
		if _, isString := added.(*value.String); isString && text == "" {
			word.symbol = value.NewFrozenString("")
		} else if added != ruby.Value(value.Symbol(text)) {
			word.symbol = value.Symbol(text)
		}
		v.words = append(v.words, word)
	}
	return nil
}

func (v *allowedValues) alias(in *ruby.Interpreter, alias, existing ruby.Value) error {
	name, err := in.ToS(alias)
	if err != nil {
		return err
	}
	text, err := in.ToS(existing)
	if err != nil {
		return err
	}
	if word := v.word(text); word != nil {
		word.aliases = append(word.aliases, name)
		return in.WillChange(v.holder)
	}
	if found, err := v.match(in, existing); found != nil || err != nil {
		return err
	}
	return in.Raise("Puppet::DevError", "Cannot alias nonexistent value %s", text)
}

func (v *allowedValues) word(text string) *allowedWord {
	for i := range v.words {
		if word := &v.words[i]; word.text == text || slices.Contains(word.aliases, text) {
			return word
		}
	}
	return nil
}

func (v *allowedValues) isEmpty() bool { return len(v.words)+len(v.patterns) == 0 }

// match returns the symbol or the pattern that allows a value, or nil.
func (v *allowedValues) match(in *ruby.Interpreter, given ruby.Value) (ruby.Value, error) {
	text, err := in.ToS(given)
	if err != nil {
		return nil, err
	}
	if word := v.word(text); word != nil {
		return word.symbol, nil
	}
	for _, pattern := range v.patterns {
		if matches, err := pattern.Matches(text); err != nil {
			return nil, in.Unsupported("a match that takes this long")
		} else if matches {
			return pattern, nil
		}
	}
	return nil, nil
}

func (v *allowedValues) validate(in *ruby.Interpreter, given ruby.Value) error {
	if v.isEmpty() {
		return nil
	}
	if found, err := v.match(in, given); found != nil || err != nil {
		return err
	}
	var allowed []string
	for _, word := range v.words {
		allowed = append(allowed, word.text)
	}
	for _, pattern := range v.patterns {
		allowed = append(allowed, "those that match "+pattern.Inspect())
	}
	return in.Raise("ArgumentError", "invalid value; valid values are %s", strings.Join(allowed, ", "))
}

// munge turns a word into its symbol, and leaves any other value alone.
func (v *allowedValues) munge(in *ruby.Interpreter, given ruby.Value) (ruby.Value, error) {
	if len(v.words) == 0 {
		return given, nil
	}
	text, err := in.ToS(given)
	if word := v.word(text); word != nil && err == nil {
		return word.symbol, nil
	}
	return given, err
}

func (v *allowedValues) object(in *ruby.Interpreter) ruby.Value {
	return ruby.NewObject(in.Class(allowedName), v)
}

func allowedMethods() []ruby.Method {
	on := func(run func(c ruby.Call, v *allowedValues) (ruby.Value, error)) ruby.Func {
		return func(c ruby.Call) (ruby.Value, error) {
			v := ruby.Data[*allowedValues](c.Self)
			if v.holder == nil {
				v.holder = c.Self
			}
			return run(c, v)
		}
	}
	return []ruby.Method{
		{Name: "newvalues", Max: ruby.Any, Run: on(func(c ruby.Call, v *allowedValues) (ruby.Value, error) {
			return nil, v.add(c.Interpreter, c.Args...)
		})},
		{Name: "aliasvalue", Min: 2, Run: on(func(c ruby.Call, v *allowedValues) (ruby.Value, error) {
			return nil, v.alias(c.Interpreter, c.Args[0], c.Args[1])
		})},
		{Name: "validate", Min: 1, Run: on(func(c ruby.Call, v *allowedValues) (ruby.Value, error) {
			return nil, v.validate(c.Interpreter, c.Args[0])
		})},
		{Name: "munge", Min: 1, Run: on(func(c ruby.Call, v *allowedValues) (ruby.Value, error) {
			return v.munge(c.Interpreter, c.Args[0])
		})},
		{Name: "empty?", Run: on(func(_ ruby.Call, v *allowedValues) (ruby.Value, error) {
			return value.Bool(v.isEmpty()), nil
		})},
		{Name: "values", Run: on(func(_ ruby.Call, v *allowedValues) (ruby.Value, error) {
			symbols := value.NewArray()
			for _, word := range v.words {
				symbols.Append(word.symbol)
			}
			return symbols, nil
		})},
	}
}
