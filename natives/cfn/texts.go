package cfn

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/valuesize"
	"github.com/purser-iac/purser/interpreter/function"
	"github.com/purser-iac/purser/natives"
)

func addTexts(table *natives.Table[Function]) {
	table.Add("Fn::Join", &Builtin{Shape: joinShape, Fold: join})
	table.Add("Fn::Split", &Builtin{Shape: splitArguments().shape, Fold: split})
	table.Add("Fn::Base64", &Builtin{Shape: one(scalar, "a string"), Fold: encodeBase64})
	table.Add("Fn::ToJsonString", &Builtin{
		Shape: one(list|dictionary, "a map or a list"), Check: needsExtension,
		Fold: func(_ Context, argument value.Value) (value.Value, error) {
			return value.NewString(string(appendJSON(nil, argument))), nil
		},
	})
}

func joinArguments() signature  { return signature{"[DELIMITER, LIST]", []kind{scalar, list}} }
func splitArguments() signature { return signature{"[DELIMITER, STRING]", []kind{scalar, scalar}} }

func joinShape(argument *function.Snippet) error {
	if err := joinArguments().shape(argument); err != nil || argument.Kind == function.Call {
		return err
	}
	for i, item := range argument.Items[1].Items {
		if found := writtenKind(item); !scalar.admits(found) {
			return notScalar(i, found)
		}
	}
	return nil
}

func join(_ Context, argument value.Value) (value.Value, error) {
	operands, err := joinArguments().values(argument)
	if err != nil {
		return nil, err
	}
	delimiter, _ := Text(operands[0])
	items, err := texts(operands[1])
	if err == nil {
		err = valuesize.Check(len(delimiter) * len(items))
	}
	if err != nil {
		return nil, err
	}
	return value.NewString(strings.Join(items, delimiter)), nil
}

func split(_ Context, argument value.Value) (value.Value, error) {
	operands, err := splitArguments().values(argument)
	if err != nil {
		return nil, err
	}
	delimiter, _ := Text(operands[0])
	text, _ := Text(operands[1])
	if delimiter == "" {
		return nil, errors.New("the delimiter is empty")
	}
	if err := valuesize.Check(strings.Count(text, delimiter) * valuesize.Item); err != nil {
		return nil, err
	}
	return value.NewStrings(strings.Split(text, delimiter)), nil
}

func encodeBase64(_ Context, argument value.Value) (value.Value, error) {
	text, ok := Text(argument)
	if !ok {
		return nil, fmt.Errorf("takes a string, not %s", kindOf(argument))
	}
	return value.NewString(base64.StdEncoding.EncodeToString([]byte(text))), nil
}

func appendJSON(out []byte, v value.Value) []byte {
	switch v := v.(type) {
	case nil:
		return append(out, "null"...)
	case *value.String:
		out, _ = jsontext.AppendQuote(out, v.String()) // it only fails to say that it replaced a byte that is not UTF-8
		return out
	case *value.Array:
		out = append(out, '[')
		for i, item := range v.Items {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendJSON(out, item)
		}
		return append(out, ']')
	case *value.Hash:
		out = append(out, '{')
		for i, entry := range v.Entries() {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendJSON(append(appendJSON(out, entry.Key), ':'), entry.Value)
		}
		return append(out, '}')
	}
	text, _ := Text(v)
	return append(out, text...)
}
