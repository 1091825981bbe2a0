package report

import (
	"errors"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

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
	encoder := newYAMLEncoder()
	encoder.add(templateNode(c.Template, false))
	return encoder.appendTo(out)
}

// templateNode spells calls with short tags. An operand of a logical function is a test, where Condition is a call.
func templateNode(v value.Value, isTest bool) *yaml.Node {
	switch v := v.(type) {
	case *value.String:
		return yamlText(v.String())
	case *value.Unknown:
		return callNode(v.Function, v.Argument)
	case *value.Array:
		node := &yaml.Node{Kind: yaml.SequenceNode}
		for _, item := range v.Items {
			node.Content = append(node.Content, templateNode(item, isTest))
		}
		return node
	case *value.Hash:
		if name, found := v.GetString("Condition"); found && isTest && v.Len() == 1 {
			return callNode("Condition", name)
		}
		node := &yaml.Node{Kind: yaml.MappingNode}
		for _, entry := range v.Entries() {
			node.Content = append(node.Content, templateNode(entry.Key, false), templateNode(entry.Value, false))
		}
		return node
	}
	text, _ := scalarText(v)
	if _, isNumber := v.(value.Decimal); isNumber && strings.ContainsAny(text, "eE") { // JSON's 1e3 would read back as a string
		if number, err := strconv.ParseFloat(text, 64); err == nil {
			if text = strconv.FormatFloat(number, 'f', -1, 64); !strings.Contains(text, ".") {
				text += ".0"
			}
		}
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: text}
}

func callNode(name string, argument value.Value) *yaml.Node {
	node := templateNode(argument, name == "Fn::And" || name == "Fn::Or" || name == "Fn::Not")
	if steps := node.Content; name == "Fn::GetAtt" && len(steps) == 2 && isYAMLText(steps[0]) && isYAMLText(steps[1]) &&
		!strings.Contains(steps[0].Value, ".") {
		node = yamlText(steps[0].Value + "." + steps[1].Value)
	}
	// A node has one tag, and a scalar under a tag is a string.
	_, isCall := argument.(*value.Unknown)
	if tag := shortTag(name); tag != "" && !isCall && (node.Kind != yaml.ScalarNode || isYAMLText(node)) {
		node.Tag = tag
		return node
	}
	return &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{yamlText(name), node}}
}

func isYAMLText(node *yaml.Node) bool { return node.Tag == "!!str" }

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
