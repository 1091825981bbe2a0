package puppet

import (
	"errors"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/rubytext"
)

func patternFunctions() []*Function {
	separator := required("pattern", "Variant[String, Regexp, Type[Regexp]]")
	const secretText = "Variant[String, Sensitive[String]]"
	return []*Function{
		{Name: "match", Signatures: []Signature{
			pure(matchString, required("string", "String"), required("pattern", "Any")),
			pure(matchStrings, required("string", "Array[String]"), required("pattern", "Any")),
		}},
		{Name: "split", Signatures: []Signature{
			pure(split, required("str", "String"), separator),
			{Params: []Param{required("sensitive", "Sensitive[String]"), separator}, Compat: 8, Run: splitSecret},
		}},
		{Name: "regsubst", Signatures: append(
			regsubstSignatures(7, "Variant[String, Array[String]]"),
			regsubstSignatures(8, "Variant["+secretText+", Array["+secretText+"], Sensitive[Array["+secretText+"]]]")...,
		)},
		{Name: "scanf", Signatures: []Signature{{
			Params: []Param{required("data", "String"), required("format", "String")},
			Block:  Block{Type: "Callable", Optional: true},
			Run:    scanf,
		}}},
	}
}

// regexpOf takes a string, a regular expression or a Regexp type, which without a pattern matches everywhere.
func regexpOf(pattern value.Value, flags regex.Flags) (*regex.Regexp, error) {
	switch pattern := pattern.(type) {
	case *regex.Regexp:
		return pattern, nil
	case *value.String:
		return regex.Compile(pattern.String(), flags)
	case types.Type:
		if t, ok := types.Resolve(pattern).(*types.RegexpType); ok && t.Pattern != nil {
			return t.Pattern, nil
		}
	}
	return regex.Compile("", 0)
}

// patternFor makes a pattern look at bytes if the string is binary.
func patternFor(s *value.String, pattern rubytext.Pattern) rubytext.Pattern {
	if s.Binary() {
		return rubytext.Binary(pattern)
	}
	return pattern
}

func indexInString(args []value.Value) (value.Value, error) {
	s := args[0].(*value.String)
	pattern, isRegexp := args[1].(rubytext.Pattern)
	if !isRegexp {
		pattern = rubytext.Literal(stringArg(args, 1))
	}
	match, err := patternFor(s, pattern).Search(s.String(), 0, 0)
	if match == nil {
		return nil, err
	}
	return characterCount(s, len(match.Before())), nil
}

func matchString(args []value.Value) (value.Value, error) {
	return firstMatch(args[0].(*value.String), args[1], 0)
}

func matchStrings(args []value.Value) (_ value.Value, err error) {
	results := args[0].(*value.Array).Clone()
	for i, item := range results.Items {
		if results.Items[i], err = firstMatch(item.(*value.String), args[1], 0); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// firstMatch returns the groups of the first regular expression in pattern that matches, or undef.
func firstMatch(s *value.String, pattern value.Value, depth int) (value.Value, error) {
	if depth > value.MaxDepth {
		return nil, fmt.Errorf("'match' parameter 'pattern' %w", errNestedTooDeeply)
	}
	if depth == 0 {
		value.Bound(pattern)
	}
	if t, ok := pattern.(types.Type); ok {
		pattern = types.Resolve(t)
	}
	switch p := pattern.(type) {
	case *value.String, *regex.Regexp:
		return matchGroups(s, p)
	case *types.RegexpType:
		if p.Pattern == nil {
			return nil, errors.New("match(): the given Regexp type has no regular expression")
		}
		return matchGroups(s, p.Pattern)
	case *types.PatternType:
		return firstMatchAmong(s, p.Patterns, depth)
	case *types.VariantType:
		return firstMatchAmong(s, p.Types, depth)
	case *value.Array:
		return firstMatchAmong(s, p.Items, depth)
	case types.Type:
		return nil, fmt.Errorf("%w, got the type %s", errNoPattern, p)
	}
	return nil, fmt.Errorf("%w, got %s", errNoPattern, value.TypeName(pattern))
}

var errNoPattern = errors.New("match() expects as its pattern a String, Regexp, Regexp[r], Pattern[p] or an Array of them")

func firstMatchAmong[T value.Value](s *value.String, patterns []T, depth int) (value.Value, error) {
	for _, pattern := range patterns {
		if groups, err := firstMatch(s, pattern, depth+1); groups != nil || err != nil {
			return groups, err
		}
	}
	return nil, nil
}

func matchGroups(s *value.String, pattern value.Value) (value.Value, error) {
	re, err := regexpOf(pattern, 0)
	if err != nil {
		return nil, err
	}
	match, err := patternFor(s, re).Search(s.String(), 0, 0)
	if match == nil {
		return nil, err
	}
	groups := make([]value.Value, match.Len())
	for i := range groups {
		if text, took := match.Group(i); took {
			groups[i] = encodedLike(s, text)
		}
	}
	return value.NewArray(groups...), nil
}

func split(args []value.Value) (value.Value, error) {
	s := args[0].(*value.String)
	re, err := regexpOf(args[1], 0)
	if err != nil {
		return nil, err
	}
	fields, err := rubytext.Split(s.String(), patternFor(s, re), 0)
	items := make([]value.Value, len(fields))
	for i, field := range fields {
		items[i] = encodedLike(s, field)
	}
	return value.NewArray(items...), err
}

func splitSecret(c Context, args []value.Value, _ Lambda) (value.Value, error) {
	fields, err := split([]value.Value{args[0].(*value.Sensitive).Value, args[1]})
	return newSecret(c, fields), err
}

func regsubstSignatures(compat int, targetType string) []Signature {
	target, replacement := required("target", targetType), required("replacement", "Variant[String, Hash[String, String]]")
	return []Signature{
		{Compat: compat, Run: regsubst, Params: []Param{
			target, required("pattern", "String"), replacement,
			optional("flags", "Optional[Pattern[/^[GEIM]*$/]]"), optional("encoding", "Enum['N', 'E', 'S', 'U']"),
		}},
		{Compat: compat, Run: regsubst, Params: []Param{
			target, required("pattern", "Variant[Regexp, Type[Regexp]]"), replacement, optional("flags", "Pattern[/^G?$/]"),
		}},
	}
}

// A substitution is one call of regsubst, ready for any number of strings.
type substitution struct {
	pattern     rubytext.Pattern
	replacement value.Value
	everywhere  bool
}

func regsubst(c Context, args []value.Value, _ Lambda) (value.Value, error) {
	letters, _ := value.Text(optionalArg(args, 3))
	var flags regex.Flags
	for _, letter := range letters {
		switch letter {
		case 'E':
			flags |= regex.Extended
		case 'I':
			flags |= regex.IgnoreCase
		case 'M':
			flags |= regex.Multiline
		}
	}
	re, err := regexpOf(args[1], flags)
	if err != nil {
		return nil, err
	}
	s := substitution{re, args[2], strings.Contains(letters, "G")}
	if _, isType := args[1].(types.Type); isType {
		s.pattern = rubytext.Literal(re.Source()) // Puppet looks for the very text of a Regexp type's pattern
	}
	return s.apply(c, args[0])
}

// apply keeps a secret string secret. An array that is secret as a whole comes back unwrapped, as in Puppet.
func (s substitution) apply(c Context, target value.Value) (_ value.Value, err error) {
	switch target := target.(type) {
	case *value.Array:
		results := target.Clone()
		for i, item := range results.Items {
			if results.Items[i], err = s.apply(c, item); err != nil {
				return nil, err
			}
		}
		return results, nil
	case *value.Sensitive:
		result, err := s.apply(c, target.Value)
		if secret := newSecret(c, result); !isArrayValue(result) {
			return secret, err
		}
		return result, err
	}
	original := target.(*value.String)
	text, _, err := rubytext.SubstituteFunc(original.String(), patternFor(original, s.pattern), s.everywhere, s.replace)
	return encodedLike(original, text), err
}

func isArrayValue(v value.Value) bool {
	_, ok := v.(*value.Array)
	return ok
}

func (s substitution) replace(match *regex.Match) (string, error) {
	if template, ok := value.Text(s.replacement); ok {
		return rubytext.Expand(template, match)
	}
	matched, _ := match.Group(0)
	found, _ := s.replacement.(*value.Hash).GetString(matched)
	return rubytext.ToS(found), nil
}
