package cli

import (
	"errors"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/yamlread"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// setMocks reads, for each function, a scalar that it always gives, one answer, or a list of answers.
func setMocks(s *settings, entry configEntry) error {
	if entry.value.Kind != yaml.MappingNode {
		return errors.New("it takes a hash with a key for each function")
	}
	for pair := range slices.Chunk(entry.value.Content, 2) {
		answers := itemsOf(pair[1])
		if len(answers) == 0 {
			return catalog.Errorf(entry.placeOf(pair[0]), "%s has no answer; for an empty array, write 'value: []'", pair[0].Value)
		}
		for _, answer := range answers {
			mock, err := readMock(entry, unaliased(answer), unaliased(pair[1]).Kind == yaml.ScalarNode)
			if err != nil {
				return err
			}
			mock.Function = pair[0].Value
			s.site.mocks = append(s.site.mocks, mock)
		}
	}
	return nil
}

func readMock(entry configEntry, answer *yaml.Node, isBare bool) (mock puppet.Mock, err error) {
	read := func(node *yaml.Node) (value.Value, error) {
		return yamlread.Psych{Permits: yamlread.AnyClass}.Resolve(entry.at.File, node)
	}
	if isBare {
		mock.Value, err = read(answer)
		return mock, err
	}
	keys, hasValue, isSecret := []string{"args", "value", "sensitive", "real"}, false, false
	const hint = "an array or a hash to return goes under 'value'"
	if answer.Kind != yaml.MappingNode {
		return mock, catalog.Errorf(entry.placeOf(answer), "an answer is a hash with %s; %s", listed(keys), hint)
	}
	for pair := range slices.Chunk(answer.Content, 2) {
		v, err := read(pair[1])
		if err != nil {
			return mock, err
		}
		arguments, isArray := v.(*value.Array)
		on, isSwitch := v.(value.Bool)
		switch key, at := pair[0].Value, entry.placeOf(pair[0]); {
		case key == "value":
			mock.Value, hasValue = v, true
		case key == "args" && isArray:
			mock.Arguments = arguments.Items
		case key == "args":
			return mock, catalog.Errorf(at, "args takes a list")
		case !slices.Contains(keys, key):
			return mock, catalog.Errorf(at, "'%s' is not %s (%s)%s", key, listed(keys), hint, didYouMean(key, keys))
		case !isSwitch:
			return mock, catalog.Errorf(at, "%s takes true or false", key)
		case key == "real":
			mock.Real = bool(on)
		default:
			isSecret = bool(on)
		}
	}
	if hasValue == mock.Real {
		return mock, catalog.Errorf(entry.placeOf(answer), "an answer has either a value or 'real: true'")
	}
	if isSecret {
		mock.Value = &value.Sensitive{Value: value.Freeze(mock.Value)}
	}
	return mock, nil
}
