package fleet

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
)

// A Selector is a test of a node's name, or of one of its facts.
type Selector struct {
	// fact is a path of keys joined by dots, or empty for the name.
	fact    string
	pattern *regexp.Regexp
	negated bool
}

// ParseSelector reads PATTERN, !PATTERN, FACT=PATTERN or FACT!=PATTERN. A pattern is a /regular expression/ that may
// match anywhere, or else alternatives joined by commas that match whole, with the wildcards *, ? and [a-z].
func ParseSelector(text string) (Selector, error) {
	var s Selector
	pattern, negated := strings.CutPrefix(text, "!")
	if fact, wanted, found := strings.Cut(pattern, "="); found && !strings.HasPrefix(pattern, "/") {
		fact, unequal := strings.CutSuffix(fact, "!")
		if s.fact, pattern, negated = strings.TrimSpace(fact), strings.TrimSpace(wanted), negated != unequal; s.fact == "" {
			return s, fmt.Errorf("'%s' names no fact before the =", text)
		}
	} else if pattern == "" {
		return s, errors.New("the pattern is empty")
	}
	var err error
	s.negated = negated
	s.pattern, err = compilePattern(pattern)
	return s, err
}

func compilePattern(pattern string) (*regexp.Regexp, error) {
	if len(pattern) > 2 && pattern[0] == '/' && pattern[len(pattern)-1] == '/' {
		return regexp.Compile(pattern[1 : len(pattern)-1])
	}
	wildcards := strings.NewReplacer(`\*`, `.*`, `\?`, `.`, `\[!`, `[^`, `\[`, `[`, `\]`, `]`, `,`, `|`)
	compiled, err := regexp.Compile(`(?s)^(?:` + wildcards.Replace(regexp.QuoteMeta(pattern)) + `)$`)
	if err != nil {
		return nil, fmt.Errorf("'%s' has brackets that are no set of characters such as [0-4]", pattern)
	}
	return compiled, nil
}

func (s Selector) needsFacts() bool { return s.fact != "" }

func (s Selector) refusesName(name string) bool {
	return !s.needsFacts() && s.pattern.MatchString(name) == s.negated
}

func (s Selector) refusesFacts(facts *value.Hash) bool {
	return s.needsFacts() && slices.ContainsFunc(value.Flatten(dig(facts, s.fact)), s.matches) == s.negated
}

func (s Selector) matches(fact value.Value) bool {
	return fact != nil && s.pattern.MatchString(types.Interpolate(fact))
}

// dig returns what a dotted path leads to, or nil. A key may hold dots itself, as that of the interface eth0.100 does.
func dig(v value.Value, path string) value.Value {
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '.') {
		found := child(v, path[:end])
		if found != nil && end < len(path) {
			found = dig(found, path[end+1:])
		}
		if found != nil {
			return found
		}
	}
	return nil
}

func child(v value.Value, key string) value.Value {
	switch v := v.(type) {
	case *value.Hash:
		found, _ := v.GetString(key)
		return found
	case *value.Array:
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < v.Len() {
			return v.Items[i]
		}
	}
	return nil
}
