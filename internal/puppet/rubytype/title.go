package rubytype

import (
	"fmt"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
)

// A titlePattern is one form of title, whose groups are attributes.
type titlePattern struct {
	form  *regex.Regexp
	parts []titlePart
}

type titlePart struct {
	attribute string
	convert   ruby.Value // what to call on the group's text, or nil
}

func wholeTitle() *regex.Regexp { return regex.MustCompile(`(.*)`, regex.Multiline) }

func defaultTitlePatterns(c ruby.Call, t *typeClass) (ruby.Value, error) {
	switch keys := t.keys(); len(keys) {
	case 0:
		return value.NewArray(), nil
	case 1:
		return value.NewArray(value.NewArray(wholeTitle(), value.NewArray(value.NewArray(keys[0].symbol)))), nil
	}
	return nil, c.Raise("Puppet::DevError", "%s must specify title patterns, since it has two or more key attributes", t.name)
}

func (t *typeClass) splitTitle(title string) (catalog.Parameters, error) {
	l := t.loader
	patterns := l.patterns[t]
	if patterns == nil {
		var err error
		if patterns, err = t.readTitlePatterns(); err != nil {
			return nil, err
		}
		if l.patterns == nil {
			l.patterns = map[*typeClass][]titlePattern{}
		}
		l.patterns[t] = patterns
	}
	return l.matchTitle(patterns, title)
}

func (t *typeClass) readTitlePatterns() ([]titlePattern, error) {
	in := t.loader.in
	defer t.loader.enter(true).resume()
	declared, err := in.Send(t.class, "title_patterns")
	if err != nil {
		return nil, err
	}
	if declared == nil {
		return []titlePattern{{wholeTitle(), []titlePart{{attribute: "name"}}}}, nil
	}
	patterns := []titlePattern{}
	for _, entry := range listOf(declared) {
		pair := listOf(entry)
		if len(pair) < 2 {
			return nil, fmt.Errorf("a title pattern of %s is not a regular expression and a list of attributes", t.name)
		}
		form, ok := pair[0].(*regex.Regexp)
		if !ok {
			return nil, fmt.Errorf("a title pattern of %s does not start with a regular expression", t.name)
		}
		pattern := titlePattern{form: form}
		for _, group := range listOf(pair[1]) {
			var fields [2]ruby.Value
			copy(fields[:], listOf(group))
			name, err := in.ToS(fields[0])
			if err != nil {
				return nil, err
			}
			pattern.parts = append(pattern.parts, titlePart{name, fields[1]})
		}
		patterns = append(patterns, pattern)
	}
	return patterns, nil
}

// matchTitle gives the attributes of the first pattern that matches. A group that took no part gives nil.
func (l *Loader) matchTitle(patterns []titlePattern, title string) (catalog.Parameters, error) {
	for _, pattern := range patterns {
		match, err := pattern.form.Find(title, 0)
		if err != nil {
			return nil, err
		}
		if match == nil {
			continue
		}
		var implied catalog.Parameters
		for n, part := range pattern.parts {
			var v ruby.Value
			if n+1 < match.Len() {
				if text, matched := match.Group(n + 1); matched {
					v = value.NewString(text)
				}
			}
			if value.Truthy(part.convert) {
				if v, err = l.in.Send(part.convert, "call", v); err != nil {
					return nil, err
				}
			}
			if part.attribute != "" {
				implied.Set(catalog.Parameter{Name: part.attribute, Value: v, Origin: catalog.Origin{Kind: catalog.Implied}})
			}
		}
		return implied, nil
	}
	return nil, fmt.Errorf(`No set of title patterns matched the title "%s".`, title)
}
