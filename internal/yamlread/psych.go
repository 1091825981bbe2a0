package yamlread

import (
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/textfile"
)

// maxAliased bounds how many values the aliases of one document may stand for.
const maxAliased = 2_000_000

// Psych resolves YAML as Ruby's Psych 4 does. The zero Psych is what Puppet uses: safe_load with symbols and aliases.
// An alias gives the very value that its anchor does. One that would make a value hold itself is an error.
type Psych struct {
	NoAliases bool
	// SymbolKeys turns the string keys of hashes into symbols.
	SymbolKeys bool
	// Permits says whether a Ruby class may be loaded. If it is nil, only Symbol may.
	Permits func(class string) bool
	// OnlySymbols, unless it is empty, lists the symbols that may be loaded.
	OnlySymbols []string
	// Revive makes an instance of a permitted class other than Symbol. If it is nil, the object's Content stands for it.
	Revive func(Object) (value.Value, error)
	// OnKey is told the place of each string or symbol key of the outermost hash, again if a later one replaces it.
	OnKey func(key string, at catalog.Position)
	// OnRoot is given the nodes that Parse resolves, for a caller that needs the place of every part.
	OnRoot func(*yaml.Node)
	// OnWarning is told where the answer is not what a person would expect. Warnings never quote a value.
	OnWarning func(catalog.Message)
}

// An Object is an instance of a Ruby class that is not plain data, such as Date, Time or Regexp.
type Object struct {
	Class string
	// Content is the text of a scalar, or the hash or array under a tag.
	Content value.Value
}

// AnyClass is a value for [Psych.Permits]. With it and no Revive, dates are strings and objects are hashes.
func AnyClass(string) bool { return true }

// Parse reads the first document as Puppet does. A text without one gives nil.
func Parse(file, text string) (value.Value, error) { return Psych{}.Parse(file, text) }

// Parse reads the first document. A byte order mark is misread as Psych misreads it: drop it first where Ruby does.
func (p Psych) Parse(file, text string) (value.Value, error) {
	if err := textfile.RefuseUTF16(file, text, "Puppet"); err != nil {
		return nil, err
	}
	stream := PsychStream(file, text)
	root, err := stream.Next()
	if hasMark := strings.HasPrefix(text, textfile.Mark); hasMark && err != nil {
		located := *catalog.Locate(err, catalog.Position{File: file})
		located.Text += " (the file starts with a byte order mark, which Ruby reads as indentation)"
		return nil, &located
	}
	if err != nil || root == nil {
		return nil, err
	}
	if p.OnRoot != nil {
		p.OnRoot(root)
	}
	if p.OnWarning != nil {
		p.warnOfUnread(stream, root, text)
	}
	return p.Resolve(file, root)
}

// PsychStream is [NewStream] for a text as Psych hands it to libyaml, which then counts a byte order mark as a column.
func PsychStream(file, text string) *Stream {
	if rest, ok := strings.CutPrefix(text, textfile.Mark); ok {
		text = " " + rest
	}
	return &Stream{file: file, rest: text, direct: true}
}

// Resolve returns the value of a document's root.
func (p Psych) Resolve(file string, root *yaml.Node) (value.Value, error) {
	r := resolver{Psych: p, file: file, root: root}
	return r.resolve(root)
}

type resolver struct {
	Psych
	file    string
	root    *yaml.Node
	anchors map[*yaml.Node]anchored
	count   int // of values so far, with aliases expanded
	aliased int
	depth   int
	deepest int // with aliases expanded
}

type anchored struct {
	value         value.Value
	count, height int
}

func (r *resolver) position(node *yaml.Node) catalog.Position {
	return catalog.Position{File: r.file, Line: node.Line, Column: node.Column}
}

func (r *resolver) fail(node *yaml.Node, kind FaultKind, format string, args ...any) error {
	return (&Fault{Kind: kind, Problem: fmt.Sprintf(format, args...)}).at(r.position(node))
}

func (r *resolver) resolve(node *yaml.Node) (v value.Value, err error) {
	if node.Kind == yaml.AliasNode {
		return r.alias(node)
	}
	if r.depth++; r.depth > value.MaxDepth {
		return nil, r.fail(node, BeyondLimits, "values nest deeper than %d levels", value.MaxDepth)
	}
	count, deepest := r.count, r.deepest
	r.count, r.deepest = count+1, r.depth
	switch {
	case node.Style&yaml.TaggedStyle != 0:
		v, err = r.tagged(node)
	case node.Kind == yaml.ScalarNode && !isPlain(node):
		v = value.NewString(node.Value)
	default:
		v, err = r.untagged(node)
	}
	r.depth--
	if node.Anchor != "" {
		if r.anchors == nil {
			r.anchors = map[*yaml.Node]anchored{}
		}
		r.anchors[node] = anchored{v, r.count - count, r.deepest - r.depth}
	}
	r.deepest = max(r.deepest, deepest)
	return v, err
}

func (r *resolver) untagged(node *yaml.Node) (value.Value, error) {
	switch node.Kind {
	case yaml.MappingNode:
		return r.mapping(node)
	case yaml.SequenceNode:
		return r.sequence(node)
	}
	return r.plain(node)
}

func (r *resolver) alias(node *yaml.Node) (value.Value, error) {
	target, done := r.anchors[node.Alias]
	r.count += target.count
	r.aliased += target.count
	r.deepest = max(r.deepest, r.depth+target.height)
	switch {
	case r.NoAliases:
		return nil, r.fail(node, BadAlias, "Unknown alias: %s", node.Value)
	case !done:
		return nil, r.fail(node, BeyondLimits, "the alias *%s is inside the value that it stands for", node.Value)
	case r.aliased > maxAliased:
		return nil, r.fail(node, BeyondLimits, "the aliases stand for more than %d values", maxAliased)
	case r.deepest > value.MaxDepth:
		return nil, r.fail(node, BeyondLimits, "values nest deeper than %d levels", value.MaxDepth)
	}
	return target.value, nil
}

func (r *resolver) plain(node *yaml.Node) (value.Value, error) {
	text := node.Value
	kind := classify(text)
	var v value.Value
	ok := true
	switch kind {
	case kindText:
		return value.NewString(text), nil
	case kindNull:
		return nil, nil
	case kindBoolean:
		return value.Bool(isTrue(strings.ToLower(strings.TrimSpace(text)))), nil
	case kindSymbol:
		return r.symbol(node, symbolName(text))
	case kindDate, kindTime:
		return r.moment(node, kind)
	case kindBase60:
		v = parseBase60(text)
	case kindInteger:
		v, ok = parseInteger(text)
	case kindFloat:
		v, ok = parseFloat(text)
	}
	if !ok {
		return nil, r.fail(node, BadValue, "%s", badNumber(kind, text))
	}
	r.warnOfNumber(node, kind)
	return v, nil
}

func (r *resolver) moment(node *yaml.Node, kind scalarKind) (value.Value, error) {
	class := "Time"
	if kind == kindDate {
		class = "Date"
	}
	text := value.NewString(node.Value)
	if _, exists := ParseTime(node.Value); !exists {
		return text, r.permit(node, class)
	}
	return r.object(node, class, text)
}

func (r *resolver) sequence(node *yaml.Node) (value.Value, error) {
	items := make([]value.Value, len(node.Content))
	for i, child := range node.Content {
		var err error
		if items[i], err = r.resolve(child); err != nil {
			return nil, err
		}
	}
	return value.NewArray(items...), nil
}

func (r *resolver) mapping(node *yaml.Node) (value.Value, error) {
	hash := value.NewHash(len(node.Content) / 2)
	replaced := false
	for i := 0; i+1 < len(node.Content); i += 2 {
		keyNode, valueNode := node.Content[i], node.Content[i+1]
		key, err := r.resolve(keyNode)
		if err != nil {
			return nil, err
		}
		v, err := r.resolve(valueNode)
		if err != nil {
			return nil, err
		}
		if name, ok := key.(*value.String); ok {
			if isMergeKey(keyNode, name.String()) && r.merge(hash, node, i, v) {
				continue
			}
			key = r.stringKey(keyNode, name)
		}
		size := hash.Len()
		hash.Set(key, v)
		replaced = replaced || hash.Len() == size
		r.reportKey(node, key, keyNode)
	}
	if replaced {
		r.warnOfRepeatedKeys(node)
	}
	return hash, nil
}

func (r *resolver) stringKey(node *yaml.Node, name *value.String) value.Value {
	if r.SymbolKeys {
		return value.Symbol(name.String())
	}
	if node.Anchor != "" || node.Kind == yaml.AliasNode {
		name = name.Clone()
	}
	name.Freeze()
	return name
}

func (r *resolver) reportKey(mapping *yaml.Node, key value.Value, at *yaml.Node) {
	if r.OnKey == nil || mapping != r.root {
		return
	}
	switch key := key.(type) {
	case *value.String:
		r.OnKey(key.String(), r.position(at))
	case value.Symbol:
		r.OnKey(string(key), r.position(at))
	}
}

// isMergeKey holds even for a quoted "<<", unless it is tagged as a string.
func isMergeKey(node *yaml.Node, name string) bool {
	return name == "<<" && (node.Style&yaml.TaggedStyle == 0 || node.Tag != "!!str")
}

// merge applies the << at index i of a mapping, and reports whether its value was one that can be merged.
func (r *resolver) merge(hash *value.Hash, mapping *yaml.Node, i int, v value.Value) bool {
	sources := []value.Value{v}
	if list, ok := v.(*value.Array); ok && mapping.Content[i+1].Kind == yaml.SequenceNode {
		sources = list.Items
	}
	merged := value.NewHash(0)
	for j := len(sources) - 1; j >= 0; j-- {
		source, ok := sources[j].(*value.Hash)
		if !ok {
			return false
		}
		for _, entry := range source.Entries() {
			merged.Set(entry.Key, entry.Value)
		}
	}
	r.warnOfLateMerge(mapping, i, hash, merged)
	for _, entry := range merged.Entries() {
		hash.Set(entry.Key, entry.Value)
		r.reportKey(mapping, entry.Key, mapping.Content[i])
	}
	return true
}
