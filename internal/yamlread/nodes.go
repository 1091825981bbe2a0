// Package yamlread turns YAML text into values, in two steps. A [Stream] gives the nodes that libyaml would, whatever
// the language that will read them. [Psych] resolves nodes to the values that Ruby's Psych 4 gives.
// Errors are *catalog.Error, placed in the file, whose cause is a [*Fault].
package yamlread

import (
	"errors"
	"io"
	"reflect"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/purser-iac/purser/catalog"
)

// FaultKind tells apart the errors that Ruby has classes for.
type FaultKind uint8

// The kinds of fault.
const (
	BadSyntax FaultKind = iota
	BadAlias
	DisallowedClass
	BadValue     // a scalar that does not fit its tag
	BeyondLimits // a document that is too large, or holds itself
)

// A Fault says in libyaml's or Psych's terms why a text was refused.
type Fault struct {
	Kind FaultKind
	// Problem is what went wrong, and Context what was being read.
	Problem, Context string
	// Line and Column are the start of what was being read, which may lie far before the problem.
	Line, Column int
}

func (f *Fault) Error() string { return strings.TrimSpace(f.Problem + " " + f.Context) }

func (f *Fault) at(place catalog.Position) *catalog.Error {
	return catalog.Errorf(place, "%w", f).WithCode("yaml")
}

// A Stream reads the documents of a text one by one, so that a fault in a later one does not spoil an earlier.
type Stream struct {
	file  string
	rest  string
	lines int // before rest
	// direct lets [ReadDirect] try first.
	direct bool
}

// NewStream returns a stream over text, which is UTF-8. The file is only named in errors.
func NewStream(file, text string) *Stream { return &Stream{file: file, rest: text} }

// NextLine returns the line on which the content of the next document starts, or 0 if only empty ones follow.
func (s *Stream) NextLine() int {
	number := s.lines
	for line := range strings.Lines(s.rest) {
		if number++; isMarker(line) {
			line = line[3:]
		}
		if !isFiller(line) {
			return number
		}
	}
	return 0
}

// Next returns the root of the next document, or nil at the end. A node's Tag counts only if its Style has
// [yaml.TaggedStyle]. Aliases are not expanded, and may lead to a node that holds them.
func (s *Stream) Next() (*yaml.Node, error) {
	end, next := documentEnd(s.rest)
	text, lines := s.rest[:end], s.lines
	s.lines += strings.Count(s.rest[:next], "\n")
	s.rest = s.rest[next:]
	root, err := s.read(text)
	if lines > 0 && root != nil {
		shiftNodes(root, lines)
	}
	if err == nil {
		return root, nil
	}
	if isIndentedByTab(text, err.Position.Line) && !strings.Contains(err.Text, "tab character") {
		err.Text += " (the line is indented with a tab character, and YAML allows only spaces)"
	}
	err.Position.Line += lines
	if fault, ok := errors.AsType[*Fault](err); ok {
		fault.Line += lines
	}
	for i := range err.Notes {
		err.Notes[i].Position.Line += lines
	}
	return nil, err
}

func isIndentedByTab(text string, number int) bool {
	for line := range strings.Lines(text) {
		if number--; number == 0 {
			return strings.HasPrefix(strings.TrimLeft(line, " "), "\t")
		}
	}
	return false
}

func shiftNodes(node *yaml.Node, lines int) {
	node.Line += lines
	for _, child := range node.Content {
		shiftNodes(child, lines)
	}
}

// read parses the text of one document.
func (s *Stream) read(text string) (*yaml.Node, *catalog.Error) {
	if s.direct {
		if root, ok := ReadDirect(text, &nodeBuilder{}); ok {
			return root, nil
		}
	}
	root, err := s.decode(text)
	if err != nil || strings.Contains(text, `\'`) {
		if disguised := disguise(text); disguised != text {
			if root, err = s.decode(disguised); err == nil && root != nil {
				err = s.reveal(root)
			}
		}
	}
	if err != nil || root == nil {
		return nil, err
	}
	return root, s.align(root, text)
}

// documentEnd returns the length of the first document with the marker that ends it, and where the next one starts.
func documentEnd(text string) (end, next int) {
	started := false
	for line := range strings.Lines(text) {
		switch {
		case started && isMarker(line) && line[0] == '-':
			return end + 3, end
		case started && isMarker(line):
			return end + 3, end + 3
		case !started:
			started = !isFiller(line)
		}
		end += len(line)
	}
	return end, end
}

func isMarker(line string) bool {
	return (strings.HasPrefix(line, "---") || strings.HasPrefix(line, "...")) &&
		(len(line) == 3 || strings.IndexByte(" \t\r\n", line[3]) >= 0)
}

// isFiller reports whether a line is blank, a comment or a directive.
func isFiller(line string) bool {
	content := strings.TrimLeft(line, " \t\r\n")
	return content == "" || content[0] == '#' || line[0] == '%'
}

func (s *Stream) decode(text string) (*yaml.Node, *catalog.Error) {
	var document yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	switch err := decoder.Decode(&document); {
	case errors.Is(err, io.EOF):
		return nil, nil
	case err != nil:
		return nil, s.syntaxError(decoder, text, err)
	}
	return document.Content[0], nil
}

// syntaxError reads the decoder's private state, since the error of yaml.v3 has no column and often the wrong line.
func (s *Stream) syntaxError(decoder *yaml.Decoder, text string, err error) *catalog.Error {
	state := reflect.ValueOf(decoder).Elem().FieldByName("parser").Elem()
	place := func(mark reflect.Value) catalog.Position {
		line, column := mark.FieldByName("line").Int(), mark.FieldByName("column").Int()
		return catalog.Position{File: s.file, Line: int(line) + 1, Column: int(column) + 1}
	}
	if name, ok := strings.CutPrefix(err.Error(), "yaml: unknown anchor '"); ok {
		fault := &Fault{Kind: BadAlias, Problem: "Unknown alias: " + strings.TrimSuffix(name, "' referenced")}
		return fault.at(place(state.FieldByName("event").FieldByName("start_mark")))
	}
	parser := state.FieldByName("parser")
	start, at := place(parser.FieldByName("context_mark")), place(parser.FieldByName("problem_mark"))
	fault := &Fault{
		Problem: parser.FieldByName("problem").String(), Context: parser.FieldByName("context").String(),
		Line: start.Line, Column: start.Column,
	}
	if fault.Problem == "" {
		fault.Problem = strings.TrimPrefix(err.Error(), "yaml: ")
	}
	if offset := int(parser.FieldByName("problem_offset").Int()); offset > 0 && offset <= len(text) { // a bad byte
		before := text[:offset]
		at.Line = strings.Count(before, "\n") + 1
		at.Column = utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	}
	if fault.Context == "" || start == at {
		return fault.at(at)
	}
	if strings.Contains(fault.Problem, "end of stream") || at.Line > strings.Count(strings.TrimSpace(text), "\n")+1 {
		return fault.at(start) // what was left open says more than the end of the file
	}
	return fault.at(at).WithNote("which starts here", start)
}

func (s *Stream) position(node *yaml.Node) catalog.Position {
	return catalog.Position{File: s.file, Line: node.Line, Column: node.Column}
}
