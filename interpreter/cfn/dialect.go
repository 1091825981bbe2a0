package cfn

import (
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/natives"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

func newDialect(functions *natives.Table[builtin.Function]) *document.Dialect {
	return &document.Dialect{
		Plain:  plainScalar,
		Number: func(text string) value.Value { return value.Decimal(text) },
		Call: func(tag string) (string, bool) {
			name := strings.TrimPrefix(tag, "!")
			switch name {
			case "Ref", "Condition":
				return name, true
			case "Merge", "Invoke", "InsertFile", "Flatten":
				return "Fn::" + name, true
			}
			if strings.HasPrefix(name, "Rain::") {
				return name, true
			}
			_, known := functions.Get("Fn::" + name)
			return "Fn::" + name, known
		},
	}
}

// plainScalar reads the booleans of YAML 1.1 as CloudFormation does, but takes for a number only what keeps its
// meaning as one: an account id such as 012345678901 is a string.
func plainScalar(text string) value.Value {
	if v, isWord := document.Word(text); isWord {
		return v
	}
	whole, fraction, pointed := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	if isDigits(whole) && (whole == "0" || whole[0] != '0') && (!pointed || isDigits(fraction)) {
		return value.Decimal(text)
	}
	return value.NewFrozenString(text)
}

func isDigits(text string) bool { return text != "" && strings.TrimLeft(text, "0123456789") == "" }
