package document

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/textfile"
	"github.com/purser-iac/purser/interpreter/function"
)

// A Language is one of the template languages, spelt as for --lang.
type Language string

// The template languages.
const (
	CloudFormation Language = "cloudformation"
	Heat           Language = "heat"
)

const heatKey = "heat_template_version"

func isCloudFormationKey(key string) bool {
	return key == "AWSTemplateFormatVersion" || key == "Resources" || key == "Modules" || key == "Transform"
}

// Detect tells a template's language from the keys at its top. It parses only if the starts of the lines do not tell.
func Detect(file, text string) (Language, error) {
	text = textfile.Decode(text)
	mayBeHeat := strings.Contains(text, heatKey)
	for line := range strings.Lines(text) {
		switch key, _, isKey := strings.Cut(line, ":"); {
		case isKey && key == heatKey:
			return Heat, nil
		case isKey && !mayBeHeat && isCloudFormationKey(key):
			return CloudFormation, nil
		}
	}
	asText := func(text string) value.Value { return value.NewFrozenString(text) }
	lenient := Dialect{
		Plain: asText, Number: asText, LastKeyWins: true,
		Typed: func(_, text string) (value.Value, error) { return asText(text), nil },
		Call:  func(tag string) (string, bool) { return tag, true },
	}
	// Heat drops the white space before a template, so there the first line may be indented and the others not.
	content := strings.TrimLeft(text, " \t\r\n")
	if strings.HasPrefix(content, heatKey) {
		return Heat, nil
	}
	root, err := lenient.Read(file, text)
	switch {
	case err != nil:
		return "", err
	case root.Get(heatKey) != nil:
		return Heat, nil
	case slices.ContainsFunc(root.Entries, func(entry function.Entry) bool { return isCloudFormationKey(entry.Key) }):
		return CloudFormation, nil
	}
	problem := "has none of these keys"
	if root.Kind != function.Map {
		problem = "is " + Describe(root)
	}
	return "", catalog.Errorf(root.Position, "Not a template: Heat's is a map with %s, and CloudFormation's a map with "+
		"AWSTemplateFormatVersion, Resources, Modules or Transform; this document %s", heatKey, problem).WithCode("language")
}
