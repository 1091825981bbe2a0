package diff

import (
	"fmt"
	"strings"
)

// A Rule names what is left out of a diff. Each part is a pattern in which * stands for any text; an empty one fits all.
type Rule struct {
	// Type is matched in any case.
	Type, Title string
	// Attribute, unless it is empty, narrows the rule to one attribute and what is nested in it.
	// The name "ordering" stands for the resource's edges.
	Attribute string
}

// ParseRule reads Type, Type[title], Type[title].attribute or Type.attribute.
func ParseRule(text string) (Rule, error) {
	var rule Rule
	rest := ""
	if open, dot := strings.Index(text, "["), strings.Index(text, "."); open >= 0 && (dot < 0 || open < dot) {
		end := strings.LastIndex(text, "].")
		if end < open {
			end = strings.LastIndex(text, "]")
		}
		if end < open {
			return rule, fmt.Errorf("the rule '%s' has no closing bracket", text)
		}
		rule.Type, rule.Title, rest = text[:open], strings.Trim(text[open+1:end], `'"`), text[end+1:]
	} else if dot >= 0 {
		rule.Type, rest = text[:dot], text[dot:]
	} else {
		rule.Type = text
	}
	attribute, dotted := strings.CutPrefix(rest, ".")
	if rule.Attribute = attribute; rule.Type == "" || rest != "" && (!dotted || attribute == "") {
		return rule, fmt.Errorf("the rule '%s' is none of Type, Type[title], Type.attribute and Type[title].attribute", text)
	}
	return rule, nil
}

// ignores reports whether a rule covers an attribute, or with an empty name the whole resource.
func (c *comparison) ignores(r *resource, attribute string) bool {
	for _, rule := range c.options.Ignore {
		if (rule.Attribute == "") != (attribute == "") || !fits(rule.Attribute, strings.Trim(attribute, "()")) {
			continue
		}
		if fits(strings.ToLower(rule.Type), strings.ToLower(r.Type)) && fits(rule.Title, titleOf(r)) {
			return true
		}
	}
	return false
}

func fits(pattern, text string) bool {
	first, rest, starred := strings.Cut(pattern, "*")
	if !starred {
		return pattern == "" || pattern == text
	}
	text, ok := strings.CutPrefix(text, first)
	for ok {
		var part string
		if part, rest, starred = strings.Cut(rest, "*"); !starred {
			return strings.HasSuffix(text, part)
		}
		_, text, ok = strings.Cut(text, part)
	}
	return false
}

// titleOf gives a template's resource its id, which is the name that a report shows.
func titleOf(r *resource) string {
	if strings.HasPrefix(r.ID, r.Type+"[") {
		return r.Title
	}
	return r.ID
}
