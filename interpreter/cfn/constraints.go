package cfn

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

// A parameterType is the Type of a parameter, as it is written.
type parameterType string

const storedPrefix = "AWS::SSM::Parameter::Value<"

func typeOf(declaration *snippet) parameterType {
	text, _ := declaration.Get("Type").Text()
	return parameterType(text)
}

func (t parameterType) isList() bool {
	return t == "CommaDelimitedList" || strings.HasPrefix(string(t), "List<") && strings.HasSuffix(string(t), ">")
}

func (t parameterType) isNumeric() bool {
	return t == "Number" || t == "Integer" || t == "List<Number>" || t == "List<Integer>"
}

// isStored reports whether a value of the type is only the key under which Systems Manager keeps the real one.
func (t parameterType) isStored() bool {
	return strings.HasPrefix(string(t), storedPrefix) && strings.HasSuffix(string(t), ">")
}

// stored returns the type of what Ref gives.
func (t parameterType) stored() parameterType {
	if t.isStored() {
		return t[len(storedPrefix) : len(t)-1]
	}
	return t
}

func (t parameterType) suitsRoot() bool {
	return t == "String" || t == "Number" || t.isList() || strings.HasPrefix(string(t), "AWS::")
}

func isSecret(declaration *snippet) bool {
	text, _ := textOf(declaration.Get("NoEcho"))
	return strings.EqualFold(text, "true")
}

// checkConstraints says what is wrong with a known value, or with an item of it.
func checkConstraints(declared pair, t parameterType, v value.Value) error {
	items := []value.Value{v}
	if list, ok := v.(*value.Array); ok {
		items = list.Items
	}
	for _, item := range items {
		text, isScalar := builtin.Text(item)
		var problem string
		switch {
		case isScalar:
			problem = violation(declared.Value, t, text)
		case t.isNumeric():
			problem = "must be a number"
		}
		if problem == "" {
			continue
		}
		if isScalar && !isSecret(declared.Value) {
			problem += ", but is '" + text + "'"
		}
		if description, ok := textOf(declared.Value.Get("ConstraintDescription")); ok {
			problem += ": " + strings.TrimSpace(description)
		}
		return fmt.Errorf("parameter '%s' %s", declared.Key, problem)
	}
	return nil
}

// violation returns the first constraint that a text does not meet, in words, or "".
func violation(declaration *snippet, t parameterType, text string) string {
	number := parseNumber(text)
	if number == nil && t.isNumeric() {
		return "must be a number"
	}
	if allowed := declaration.Get("AllowedValues"); isList(allowed) {
		if texts, ok := listedTexts(allowed); ok && !slices.Contains(texts, text) {
			return "must be one of its AllowedValues (" + strings.Join(texts, ", ") + ")"
		}
	}
	if pattern, ok := textOf(declaration.Get("AllowedPattern")); ok {
		if matches, err := matchesWhole(pattern, text); err != nil {
			return fmt.Sprintf("has an AllowedPattern that cannot be used (%v)", err)
		} else if !matches {
			return "must match its AllowedPattern " + pattern
		}
	}
	length := big.NewFloat(float64(utf8.RuneCountInString(text)))
	for _, limit := range [...]struct {
		key, words string
		measure    *big.Float
		beyond     int
	}{
		{"MinLength", "be no shorter than", length, -1}, {"MaxLength", "be no longer than", length, 1},
		{"MinValue", "be at least", number, -1}, {"MaxValue", "be at most", number, 1},
	} {
		written, ok := textOf(declaration.Get(limit.key))
		switch bound := parseNumber(written); {
		case !ok || limit.measure == nil:
		case bound == nil:
			return "has a " + limit.key + " that is no number"
		case limit.measure.Cmp(bound) == limit.beyond:
			return "must " + limit.words + " its " + limit.key + " of " + written
		}
	}
	return ""
}

// parseNumber returns nil for what is no decimal number.
func parseNumber(text string) *big.Float {
	const precision = 256
	if text == "" || strings.Trim(text, "0123456789+-.eE") != "" {
		return nil
	}
	number, _, err := big.ParseFloat(text, 10, precision, big.ToNearestEven)
	if err != nil {
		return nil
	}
	return number
}
