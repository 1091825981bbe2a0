package yamlread

import (
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/purser-iac/purser/catalog"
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

func (s *Stream) reveal(node *yaml.Node) *catalog.Error {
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
func (s *Stream) align(root *yaml.Node, text string) *catalog.Error {
	bareTags := findBareTags(text)
	var visit func(node *yaml.Node, inFlow bool) *catalog.Error
	visit = func(node *yaml.Node, inFlow bool) *catalog.Error {
		if node.Kind == yaml.ScalarNode {
			if inFlow && isPlain(node) && strings.HasSuffix(node.Value, ":") && !strings.Contains(text, node.Value+":") {
				return s.refuse(node, "found unexpected ':'", "while scanning a plain scalar")
			}
			if bareTags[[2]int{node.Line, node.Column}] {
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

// findBareTags returns the line and column of each "! ", which is a tag if a node starts there.
func findBareTags(text string) map[[2]int]bool {
	if !strings.Contains(text, "! ") {
		return nil
	}
	found, line, column := map[[2]int]bool{}, 1, 0
	for offset, r := range text {
		if column++; r == '\n' || r == 0x85 || r == 0x2028 || r == 0x2029 {
			line, column = line+1, 0
		} else if strings.HasPrefix(text[offset:], "! ") {
			found[[2]int{line, column}] = true
		}
	}
	return found
}

func isPlain(node *yaml.Node) bool { return node.Style&^yaml.TaggedStyle == 0 }

func (s *Stream) refuse(node *yaml.Node, problem, context string) *catalog.Error {
	return (&Fault{Problem: problem, Context: context, Line: node.Line, Column: node.Column}).at(s.position(node))
}
