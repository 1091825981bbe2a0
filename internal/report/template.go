package report

import (
	"errors"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// appendTemplate writes a packaged CloudFormation template. It is deployed as it is, so nothing in it is masked.
func appendTemplate(out []byte, c *catalog.Catalog, format Format) ([]byte, error) {
	if c.Template == nil {
		return nil, errors.New("only CloudFormation has a packaged template")
	}
	if format == TemplateJSON {
		encoder := &jsonEncoder{bytes: out, layout: indented}
		document{encoder, &view{catalog: &catalog.Catalog{}}}.hash(c.Template, 0)
		return append(encoder.bytes, '\n'), nil
	}
	encoder := &yamlEncoder{bytes: out}
	encoder.template(c.Template, false)
	return append(encoder.bytes, '\n'), nil
}

// template spells calls with short tags. An operand of a logical function is a test, where Condition is a call.
func (e *yamlEncoder) template(v value.Value, isTest bool) {
	switch v := v.(type) {
	case *value.String:
		e.text(v.String())
	case *value.Unknown:
		e.call(v.Function, v.Argument)
	case *value.Array:
		e.beginArray()
		for _, item := range v.Items {
			e.template(item, isTest)
		}
		e.endArray()
	case *value.Hash:
		if name, found := v.GetString("Condition"); found && isTest && v.Len() == 1 && e.tag == "" {
			e.call("Condition", name)
			return
		}
		e.beginObject()
		for _, entry := range v.Entries() {
			key, _ := value.Text(entry.Key)
			e.key(key)
			e.template(entry.Value, false)
		}
		e.endObject()
	case value.Decimal:
		e.literal(withoutExponent(string(v)))
	default:
		text, _ := scalarText(v)
		e.literal(text)
	}
}

// withoutExponent respells a number such as JSON's 1e3, which CloudFormation's YAML would take for a string.
func withoutExponent(number string) string {
	if !strings.ContainsAny(number, "eE") {
		return number
	}
	parsed, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return number
	}
	if number = strconv.FormatFloat(parsed, 'f', -1, 64); !strings.Contains(number, ".") {
		number += ".0"
	}
	return number
}

func (e *yamlEncoder) call(name string, argument value.Value) {
	if steps, ok := argument.(*value.Array); ok && name == "Fn::GetAtt" && steps.Len() == 2 {
		resource, _ := value.Text(steps.Items[0])
		if attribute, _ := value.Text(steps.Items[1]); resource != "" && attribute != "" && !strings.Contains(resource, ".") {
			argument = value.NewString(resource + "." + attribute)
		}
	}
	holdsTests := name == "Fn::And" || name == "Fn::Or" || name == "Fn::Not"
	switch argument.(type) {
	case *value.String, *value.Array, *value.Hash: // a value has one tag, and a scalar under a tag is a string
		if e.tag = shortTag(name); e.tag != "" {
			e.template(argument, holdsTests)
			return
		}
	}
	e.beginObject()
	e.key(name)
	e.template(argument, holdsTests)
	e.endObject()
}

// shortTag returns "" for a function that CloudFormation takes in its long form alone.
func shortTag(name string) string {
	switch short := strings.TrimPrefix(name, "Fn::"); short {
	case "Ref", "Condition", "GetAtt", "Sub", "Join", "Split", "Select", "FindInMap", "Base64", "Cidr", "GetAZs", "ImportValue",
		"Transform", "If", "Equals", "And", "Or", "Not", "Contains", "EachMemberEquals", "EachMemberIn", "ValueOf", "ValueOfAll",
		"RefAll", "Rain::S3", "Rain::S3Http":
		return "!" + short
	}
	return ""
}
