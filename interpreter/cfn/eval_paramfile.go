package cfn

import (
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/interpreter/function"
)

// readParameterFile returns the values in a file of any of the formats. No error shows one, since it may be a secret.
func (c *compile) readParameterFile(file string) ([]pair, error) {
	content, err := c.files.document(file)
	if err != nil {
		return nil, err
	}
	for _, key := range []string{"Parameters", "parameters"} {
		if inner := content.Get(key); inner != nil && (inner.Kind == function.Map || inner.IsNull() || holdsItems(inner)) {
			content = inner
			break
		}
	}
	switch {
	case isList(content):
		return listedParameters(content)
	case content.Kind == function.Map || content.IsNull():
		return content.Entries, nil
	}
	return nil, catalog.Errorf(content.Position, "A parameter file must be a map or a list, not %s", describe(content))
}

func holdsItems(s *snippet) bool { return len(s.Items) > 0 && s.Items[0].Get("ParameterKey") != nil }

// listedParameters reads the two formats of the AWS command line.
func listedParameters(list *snippet) ([]pair, error) {
	var pairs []pair
	for _, item := range list.Items {
		text, _ := item.Text()
		key, hasKey := textOf(item.Get("ParameterKey"))
		previous, _ := textOf(item.Get("UsePreviousValue"))
		switch name, given, isPair := strings.Cut(text, "="); {
		case isPair:
			pairs = append(pairs, pair{Key: name, Position: item.Position, Value: newText(given, item.Position)})
		case hasKey && previous == "true":
		case hasKey && item.Get("ParameterValue") != nil:
			pairs = append(pairs, pair{Key: key, Position: item.Position, Value: item.Get("ParameterValue")})
		case hasKey:
			return nil, catalog.Errorf(item.Position, "The item for %s has neither ParameterValue nor UsePreviousValue", key)
		default:
			return nil, catalog.Errorf(item.Position, "An item of a parameter file is KEY=VALUE, or a map with ParameterKey")
		}
	}
	return pairs, nil
}
