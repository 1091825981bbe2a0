package hot

import (
	"errors"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/python"
)

// A ParameterType is spelt as in a template.
type ParameterType string

// The types of parameter.
const (
	String  ParameterType = "string"
	Number  ParameterType = "number"
	Boolean ParameterType = "boolean"
	List    ParameterType = "comma_delimited_list"
	JSON    ParameterType = "json"
)

// ParameterTypes returns every type.
func ParameterTypes() []ParameterType { return []ParameterType{String, Number, Boolean, List, JSON} }

// Convert gives a parameter's value from one that a flag, an environment or a default holds.
// The value must be known and no secret. An error does not quote it.
func (t ParameterType) Convert(v value.Value) (value.Value, error) {
	text, isText := value.Text(v)
	switch {
	case t == String && !isText:
		return value.NewString(python.Text(v)), nil
	case t == Number:
		number, err := python.ToNumber(v)
		if err != nil {
			return nil, errors.New("the value is not a number")
		}
		return number, nil
	case t == Boolean:
		switch strings.ToLower(python.Strip(python.Text(v))) {
		case "t", "true", "on", "y", "yes", "1":
			return value.Bool(true), nil
		case "f", "false", "off", "n", "no", "0":
			return value.Bool(false), nil
		}
		return nil, errors.New("the value is not a boolean: true, yes, on, 1, false, no, off or 0")
	case t == List:
		return toList(v)
	case t == JSON && text != "":
		parsed, err := python.ParseJSON(text)
		if err != nil {
			return nil, fmt.Errorf("the value is not JSON: %w", err)
		}
		return parsed, nil
	}
	return v, nil
}

func toList(v value.Value) (value.Value, error) {
	if text, isText := value.Text(v); isText && text == "" {
		return value.NewArray(), nil
	} else if isText {
		return value.NewStrings(strings.Split(text, ",")), nil
	}
	list, isList := v.(*value.Array)
	if !isList {
		return nil, WrongKind("the value", "a list or a string with commas", v)
	}
	texts := make([]string, list.Len())
	for i, item := range list.Items {
		texts[i] = python.Text(item)
	}
	return value.NewStrings(texts), nil
}

// FromProperty is [ParameterType.Convert] for a property of a nested stack, which is stricter.
// Null gives the type's empty value.
func (t ParameterType) FromProperty(v value.Value) (value.Value, error) {
	_, isText := value.Text(v)
	_, isBoolean := v.(value.Bool)
	_, isMap := v.(*value.Hash)
	list, isList := v.(*value.Array)
	switch {
	case v == nil:
		return map[ParameterType]value.Value{
			String: value.NewString(""), Number: value.Int(0), Boolean: value.Bool(false),
			List: value.NewArray(), JSON: value.NewHash(0),
		}[t], nil
	case t == String && !isText && !isBoolean && !python.IsInteger(v):
		return nil, WrongKind("the value", "a string", v)
	case t == Boolean && !strings.EqualFold(python.Text(v), "true") && !strings.EqualFold(python.Text(v), "false"):
		return nil, errors.New("the value is not a boolean: true or false")
	case t == JSON && !isText && !isMap && !isList:
		return nil, WrongKind("the value", "a map, a list or JSON text", v)
	case t == List && isList && list.Len() > 0:
		joined, err := joinItems(list.Items)
		if err != nil {
			return nil, err
		}
		v = value.NewString(joined)
	}
	return t.Convert(v)
}

// joinItems spells a list as Heat hands it to a nested stack. Maps take the form that Fn::MemberListToMap reads.
func joinItems(list []value.Value) (string, error) {
	var texts []string
	_, ofMaps := list[0].(*value.Hash)
	for i, item := range list {
		text, isText := value.Text(item)
		switch hash, isMap := item.(*value.Hash); {
		case ofMaps && isMap:
			for _, entry := range hash.Entries() {
				texts = append(texts, fmt.Sprintf(".member.%d.%s=%s", i, python.Text(entry.Key), python.Text(entry.Value)))
			}
		case !ofMaps && (isText || item == nil):
			texts = append(texts, text)
		default:
			return "", WrongKind("each item", "a string", item)
		}
	}
	return strings.Join(texts, ","), nil
}
