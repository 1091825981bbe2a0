package yamlread

import (
	"strings"

	"gopkg.in/yaml.v3"
)

// yaml.v3 descends from an older libyaml than Ruby's, and differs from it on a few characters. Those are swapped for
// private-use characters, one for one so that columns stay right, and swapped back in the nodes.
const (
	hiddenBackslash = "\U0010FFF0"
	hiddenQuestion  = "\U0010FFF1"
)

// disguise hides the escape \/ (which yaml.v3 lacks), the escape \' (which libyaml lacks), and each ? that
// continues a plain scalar (which yaml.v3 refuses inside brackets).
func disguise(text string) string {
	if strings.Contains(text, hiddenBackslash) || strings.Contains(text, hiddenQuestion) {
		return text
	}
	if strings.HasPrefix(text, "%YAML 1.2") || strings.Contains(text, "\n%YAML 1.2") {
		text = strings.Replace(text, "%YAML 1.2", "%YAML 1.1", 1)
	}
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		switch rest := text[i:]; {
		case strings.HasPrefix(rest, `\\`):
			out.WriteString(`\\`)
			i++
		case strings.HasPrefix(rest, `\/`), strings.HasPrefix(rest, `\'`):
			out.WriteString(hiddenBackslash)
		case rest[0] == '?' && continuesScalar(text[:i]):
			out.WriteString(hiddenQuestion)
		default:
			out.WriteByte(rest[0])
		}
	}
	return out.String()
}

func continuesScalar(before string) bool {
	trimmed := strings.TrimRight(before, " \t")
	if trimmed == "" {
		return false
	}
	if strings.IndexByte("\r\n[]{},:\\", trimmed[len(trimmed)-1]) >= 0 {
		return false
	}
	if len(trimmed) == len(before) {
		return true
	}
	word := trimmed[strings.LastIndexAny(trimmed, " \t\n[{,")+1:]
	return word != "-" && word != "?" && word[0] != '!' && word[0] != '&'
}

func (s *Stream) reveal(node *yaml.Node) error {
	backslash := `\`
	if node.Style&yaml.DoubleQuotedStyle != 0 {
		if backslash = ""; strings.Contains(node.Value, hiddenBackslash+"'") {
			return s.refuse(node, "found unknown escape character", "while parsing a quoted scalar")
		}
	}
	node.Value = strings.ReplaceAll(strings.ReplaceAll(node.Value, hiddenBackslash, backslash), hiddenQuestion, "?")
	for _, child := range node.Content {
		if err := s.reveal(child); err != nil {
			return err
		}
	}
	return nil
}

// align refuses what only yaml.v3 reads, and restores the tag "!", which it drops.
func (s *Stream) align(root *yaml.Node, text string) error {
	var lines []string
	if strings.Contains(text, "! ") {
		lines = strings.Split(text, "\n")
	}
	var visit func(node *yaml.Node, inFlow bool) error
	visit = func(node *yaml.Node, inFlow bool) error {
		if node.Kind == yaml.ScalarNode {
			if inFlow && isPlain(node) && strings.HasSuffix(node.Value, ":") && !strings.Contains(text, node.Value+":") {
				return s.refuse(node, "found unexpected ':'", "while scanning a plain scalar")
			}
			if node.Line <= len(lines) && hasBareTag(lines[node.Line-1], node.Column) {
				node.Tag, node.Style = "!", node.Style|yaml.TaggedStyle
			}
		}
		for _, child := range node.Content {
			if err := visit(child, node.Style&yaml.FlowStyle != 0); err != nil {
				return err
			}
		}
		return nil
	}
	return visit(root, false)
}

func hasBareTag(line string, column int) bool {
	for offset := range line {
		if column--; column == 0 {
			return strings.HasPrefix(line[offset:], "! ")
		}
	}
	return false
}

func isPlain(node *yaml.Node) bool { return node.Style&^yaml.TaggedStyle == 0 }

func (s *Stream) refuse(node *yaml.Node, problem, context string) error {
	return (&Fault{Problem: problem, Context: context, Line: node.Line, Column: node.Column}).at(s.position(node))
}
