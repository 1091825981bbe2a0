package puppet

import (
	"errors"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/suggest"
	"github.com/purser-iac/purser/natives"
)

// An acceptor is a [natives.Attribute.Accept].
type acceptor = func(*natives.Instance, value.Value) (value.Value, error)

var errNotString = errors.New("it must be a string")

// acceptIf takes the values that pass a test, as they are.
func acceptIf(wanted string, test func(value.Value) bool) acceptor {
	return func(_ *natives.Instance, v value.Value) (value.Value, error) {
		if !test(v) {
			return nil, errors.New(wanted)
		}
		return v, nil
	}
}

// acceptText takes the strings that pass a test.
func acceptText(wanted string, test func(string) bool) acceptor {
	return func(_ *natives.Instance, v value.Value) (value.Value, error) {
		text, ok := value.Text(v)
		if !ok {
			return nil, errNotString
		}
		if !test(text) {
			return nil, errors.New(wanted)
		}
		return v, nil
	}
}

func acceptString(_ *natives.Instance, v value.Value) (value.Value, error) {
	if _, ok := v.(*value.String); !ok {
		return nil, errNotString
	}
	return v, nil
}

// acceptMatch takes the values whose text matches one of Ruby's regular expressions.
func acceptMatch(wanted, pattern string) acceptor {
	return acceptIf(wanted, func(v value.Value) bool { return textMatches(pattern, rubytext.ToS(v)) })
}

// acceptWord takes the values whose text is one of some words, parted by blanks, and gives the word as a symbol.
// A word written as "yes=true" is another name for the second.
func acceptWord(words string) acceptor {
	return func(_ *natives.Instance, v value.Value) (value.Value, error) {
		text := rubytext.ToS(v)
		if symbol, ok := findWord(words, text); ok {
			return symbol, nil
		}
		var names []string
		for word := range strings.FieldsSeq(words) {
			name, _, _ := strings.Cut(word, "=")
			names = append(names, name)
		}
		return nil, catalog.Errorf(catalog.Position{}, "invalid value; valid values are %s", strings.Join(names, ", ")).
			WithSuggestion(suggest.Nearest(text, names))
	}
}

func findWord(words, text string) (value.Symbol, bool) {
	for word := range strings.SplitSeq(words, " ") {
		if name, meaning, aliased := strings.Cut(word, "="); name == text {
			if aliased {
				name = meaning
			}
			return value.Symbol(name), true
		}
	}
	return "", false
}

func acceptTrueOrFalse(i *natives.Instance, v value.Value) (value.Value, error) {
	return acceptWord("true false")(i, v)
}

func acceptPresence(i *natives.Instance, v value.Value) (value.Value, error) {
	return firstItem(acceptWord("present absent"))(i, v)
}

// acceptBoolean also takes yes and no, and gives a boolean.
func acceptBoolean(i *natives.Instance, v value.Value) (value.Value, error) {
	word, err := acceptWord("true false yes=true no=false")(i, v)
	return value.Bool(word == value.Symbol("true")), err
}

// acceptAnyCaseBoolean is for the attributes whose own check takes the place of the list of words.
func acceptAnyCaseBoolean(i *natives.Instance, v value.Value) (value.Value, error) {
	if text, ok := value.Text(v); ok {
		v = value.NewString(strings.ToLower(text))
	}
	return acceptBoolean(i, v)
}

// acceptCount takes an integer, or a string that spells one, whose text has the given form.
func acceptCount(wanted, pattern string) acceptor {
	return func(i *natives.Instance, v value.Value) (value.Value, error) {
		if !textMatches(pattern, rubytext.ToS(v)) {
			return nil, errors.New(wanted)
		}
		return acceptIntegerText(i, v)
	}
}

// acceptWithout takes the strings that have none of some characters. Puppet's test for them also passes collections.
func acceptWithout(wanted, characters string) acceptor {
	return acceptIf(wanted, func(v value.Value) bool {
		text, ok := value.Text(v)
		return ok && !strings.ContainsAny(text, characters) || isFilledCollection(v)
	})
}

func isFilledCollection(v value.Value) bool {
	collection, ok := v.(interface{ Len() int })
	return ok && collection.Len() > 0
}

// eachItem takes one value or an array, and gives an array.
func eachItem(accept acceptor) acceptor {
	return func(i *natives.Instance, v value.Value) (value.Value, error) {
		items := slices.Clone(itemsOf(v))
		for n, item := range items {
			var err error
			if items[n], err = accept(i, item); err != nil {
				return nil, err
			}
		}
		return value.NewArray(items...), nil
	}
}

// firstItem is how a property takes an array: as alternatives, which must all be good, and of which it sets the first.
func firstItem(accept acceptor) acceptor {
	return func(i *natives.Instance, v value.Value) (value.Value, error) {
		if _, several := v.(*value.Array); !several {
			return accept(i, v)
		}
		all, err := eachItem(accept)(i, v)
		return firstOf(all), err
	}
}

// withProviders judges an attribute that a provider may lack, in which case the agent ignores it. The check applies
// under the named providers, and on Linux where none is named, since the default ones there all have the attribute.
func withProviders(providers string, accept acceptor) acceptor {
	return func(i *natives.Instance, v value.Value) (value.Value, error) {
		provider, named := providerOf(i)
		if _, listed := findWord(providers, provider); listed || !named && nodeFact(i, "kernel") == "Linux" {
			return accept(i, v)
		}
		return v, nil
	}
}

func providerOf(i *natives.Instance) (name string, named bool) {
	provider := firstOf(i.Values.Value("provider"))
	if provider == nil {
		return "", false
	}
	return rubytext.ToS(provider), true
}

func itemsOf(v value.Value) []value.Value {
	switch v := v.(type) {
	case nil:
		return nil
	case *value.Array:
		return v.Items
	}
	return []value.Value{v}
}

func firstOf(v value.Value) value.Value {
	array, ok := v.(*value.Array)
	switch {
	case !ok:
		return v
	case array.Len() == 0:
		return nil
	}
	return array.Items[0]
}

// textMatches reports whether text matches a pattern of this package. A match that gives up counts as one,
// since what cannot be judged is not refused.
func textMatches(pattern, text string) bool {
	compiled, err := regex.Compile(pattern, 0)
	if err != nil {
		return true
	}
	matched, err := compiled.Matches(text)
	return matched || err != nil
}

func stringMatches(pattern string, v value.Value) bool {
	text, ok := value.Text(v)
	return ok && textMatches(pattern, text)
}

func hasNoBlanks(text string) bool { return !strings.ContainsAny(text, " \t\r\n\f\v") }

func isUnknown(v value.Value) bool {
	_, unknown := v.(*value.Unknown)
	return unknown
}

// acceptIntegerText turns a string into an integer as Ruby's Integer() does, and leaves other values alone.
func acceptIntegerText(_ *natives.Instance, v value.Value) (value.Value, error) {
	text, ok := value.Text(v)
	if !ok {
		return v, nil
	}
	number, err := rubytext.ParseInteger(text, 0)
	if err != nil {
		return nil, errors.New("it must be an integer")
	}
	return number, nil
}

func refuseAttribute(name, reason string) error {
	return &natives.Refusal{Attribute: name, Reason: errors.New(reason)}
}

// comeAfter adds to relations one for each resource that v names.
func comeAfter(relations []natives.Relation, typeName string, v value.Value) []natives.Relation {
	for _, item := range itemsOf(v) {
		if value.Truthy(item) && !isUnknown(item) {
			relations = append(relations, natives.Relation{Type: typeName, Title: rubytext.ToS(item)})
		}
	}
	return relations
}

func afterItsUser(i *natives.Instance) ([]natives.Relation, error) {
	return comeAfter(nil, "user", firstOf(i.Values.Value("user"))), nil
}
