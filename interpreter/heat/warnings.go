package heat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/suggest"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/heat"
)

// warnOfData warns of the maps in a template that look like calls, and that Heat takes for data without a word.
func (s *stack) warnOfData() {
	t := s.template
	for _, entry := range t.conditions {
		s.inspect(entry.Value, true)
	}
	for _, entry := range slices.Concat(t.resources, t.outputs) {
		for _, field := range entry.Value.Entries {
			s.inspect(field.Value, field.Key == "condition")
		}
	}
}

func (s *stack) inspect(written *function.Snippet, inCondition bool) {
	for _, item := range written.Items {
		s.inspect(item, inCondition)
	}
	language := s.language(s.template.version)
	known := language.outside
	if inCondition {
		known = language.inside
	}
	for _, entry := range written.Entries {
		isAlone, isFunction := len(written.Entries) == 1, known[entry.Key] != nil
		switch {
		case isAlone && isFunction && entry.Key == "if" && len(entry.Value.Items) > 0:
			for i, item := range entry.Value.Items {
				s.inspect(item, i == 0)
			}
			continue
		case isFunction && !isAlone && isDistinctive(entry.Key):
			s.warn(entry.Position, "not-a-call",
				fmt.Sprintf("'%s' is taken for data, since a call must be the only key of its map", entry.Key))
		case isAlone && !isFunction && (isDistinctive(entry.Key) || entry.Value.Kind != function.Scalar):
			if _, advised := language.advice[entry.Key]; !advised {
				language.advice[entry.Key] = s.advise(entry.Key)
			}
			if advice := language.advice[entry.Key]; advice != "" {
				s.warn(entry.Position, "not-a-call", fmt.Sprintf("'%s' is taken for data, %s", entry.Key, advice))
			}
		}
		s.inspect(entry.Value, inCondition)
	}
}

// isDistinctive reports whether a name is more than an ordinary word, as "filter" or "or" is.
func isDistinctive(name string) bool {
	return strings.ContainsAny(name, "_:- ") || name != strings.ToLower(name)
}

// advise says why a key is no call, if it seems meant as one.
func (s *stack) advise(key string) string {
	functions, version := s.options.Functions, s.template.version
	if forms, exists := functions.Get(key); exists && len(forms) > 0 {
		switch first := forms[0]; {
		case first.Place == builtin.InConditions && key != "equals":
			return ""
		case hot.Version(first.Since) > version:
			return fmt.Sprintf("since the function needs %s %s and the template has %s", versionKey, first.Since, version)
		}
		return "since the function works only in a condition"
	}
	var current []string
	for _, name := range functions.Names() {
		forms, _ := functions.Get(name)
		form, found := formIn(forms, version)
		if (!found || form.Definition != nil) && (isDistinctive(name) || isScrambled(key, name)) {
			current = append(current, name)
		}
	}
	meant := suggest.Nearest(key, current)
	if meant == "" {
		meant = map[string]string{"Fn::GetAtt": "get_attr", "Fn::Sub": "str_replace", "Fn::If": "if", "get_parameter": "get_param",
			"get_attribute": "get_attr"}[key]
	}
	if meant == "" || key == "ref" {
		return ""
	}
	return "since there is no such function; did you mean '" + meant + "'?"
}

// isScrambled reports whether a key is an ordinary word with its letters in another order or case, or with one
// missing inside. Any other slip is more likely a word of its own, as "filters" is.
func isScrambled(key, word string) bool {
	key = strings.ToLower(key)
	for i := 1; i < len(word)-1; i++ {
		if key == word[:i]+word[i+1:] {
			return true
		}
	}
	return len(word) > 3 && slices.Equal(slices.Sorted(slices.Values([]byte(key))), slices.Sorted(slices.Values([]byte(word))))
}
