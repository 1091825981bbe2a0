package yamlread

import (
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/textfile"
)

func warning(code string, at catalog.Position, text string, notes ...catalog.Note) catalog.Message {
	return catalog.Message{Level: catalog.LevelWarning, Code: code, Text: text, Position: at, Notes: notes}
}

// warnOfUnread reports the parts of a text that lie beyond its first document.
func (p Psych) warnOfUnread(stream *Stream, root *yaml.Node, text string) {
	if line := stream.NextLine(); line > 0 {
		p.OnWarning(warning("yaml-second-document", catalog.Position{File: stream.file, Line: line},
			"a second YAML document starts here, and Puppet reads only the first"))
	}
	if !strings.HasPrefix(text, textfile.Mark) || root.Line != 1 || root.Style&yaml.FlowStyle != 0 {
		return
	}
	number := 0
	for line := range strings.Lines(text) {
		if number++; number > 1 && line[0] != ' ' && !isFiller(line) && !isMarker(line) {
			p.OnWarning(warning("yaml-byte-order-mark", catalog.Position{File: stream.file, Line: 1, Column: 1}, fmt.Sprintf(
				"the file starts with a byte order mark (BOM), so Puppet ignores it from line %d on; save it without one",
				number)))
			return
		}
	}
}

func (r *resolver) warnOfNumber(node *yaml.Node, kind scalarKind) {
	switch {
	case r.OnWarning == nil:
	case kind == kindBase60:
		r.OnWarning(warning("yaml-base-60", r.position(node),
			"Puppet reads digits with colons as one number in base 60 (sexagesimal); quote the value to keep it as written"))
	case strings.Contains(node.Value, ",") && !groupsThousands(node.Value):
		r.OnWarning(warning("yaml-comma-in-number", r.position(node),
			"Puppet drops the commas and reads these digits as one number; quote the value, or write a list"))
	}
}

// groupsThousands reports whether a number is a round one like 10,000, which 80,443 is not.
func groupsThousands(text string) bool {
	first, rest, _ := strings.Cut(text, ",")
	return len(first) <= 3 && len(rest)%4 == 3 && strings.HasSuffix(rest, "00")
}

func (r *resolver) warnOfRepeatedKeys(mapping *yaml.Node) {
	if r.OnWarning == nil {
		return
	}
	seen := map[string]*yaml.Node{}
	for i := 0; i < len(mapping.Content); i += 2 {
		key := mapping.Content[i]
		if key.Kind != yaml.ScalarNode || key.Value == "<<" {
			continue
		}
		if first := seen[key.Value]; first != nil && (isPlain(first) == isPlain(key) || classify(key.Value) == kindText) {
			r.OnWarning(warning("yaml-duplicate-key", r.position(key),
				fmt.Sprintf("duplicate key '%s': Puppet keeps this value and drops the one on line %d", key.Value, first.Line),
				catalog.Note{Text: "first written here", Position: r.position(first)}))
		}
		seen[key.Value] = key
	}
}

// warnOfLateMerge reports keys that a << after them replaces, which the YAML specification says it must not.
func (r *resolver) warnOfLateMerge(mapping *yaml.Node, merge int, hash, merged *value.Hash) {
	for i := 0; i < merge && r.OnWarning != nil; i += 2 {
		key := mapping.Content[i]
		written, _ := hash.GetString(key.Value)
		if other, ok := merged.GetString(key.Value); ok && !value.Same(written, other) {
			r.OnWarning(warning("yaml-late-merge", r.position(key), fmt.Sprintf(
				"Puppet lets the merge key << on line %d replace '%s'; put the << first", mapping.Content[merge].Line, key.Value)))
		}
	}
}
