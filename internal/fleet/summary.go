package fleet

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/coverage"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/interpreter"
)

// summaryVersion is that of the summary as JSON.
const summaryVersion = 1

// A Summary is what a run found. It holds no timing, so the same input gives the same summary, in shards or whole.
type Summary struct {
	Version  int `json:"version"`
	Nodes    int `json:"nodes"`
	Compiled int `json:"compiled"`
	Failed   int `json:"failed"`
	// Resources and Types count those of the nodes that compiled.
	Resources int            `json:"resources"`
	Types     map[string]int `json:"types"`
	Failures  []*Failure     `json:"failures"`
	// Coverage is nil unless it was asked for.
	Coverage coverage.Report `json:"coverage,omitzero"`

	root    string
	byCause map[Cause]*Failure
}

// A Cause is an error with the name of its node taken out, so that nodes which fail alike have the same.
type Cause struct {
	Code    string `json:"code,omitempty"`
	Message string `json:"message"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	// Fault is true for a bug in purser.
	Fault bool `json:"fault,omitempty"`
}

// A Failure is a cause with its nodes.
type Failure struct {
	Cause
	Nodes []string `json:"nodes"`
	// First is the error as the first of the nodes had it.
	First Cause `json:"first"`
}

// NewSummary returns an empty summary, whose paths are relative to root if they are inside it.
func NewSummary(root string) *Summary {
	return &Summary{
		Version: summaryVersion, Types: map[string]int{}, Failures: []*Failure{}, root: root, byCause: map[Cause]*Failure{},
	}
}

// Add counts one node.
func (s *Summary) Add(result *Result) {
	s.Nodes++
	s.Coverage.Count(result.Used)
	if result.Err != nil {
		s.Failed++
		exact := s.causeOf(result)
		shared := exact
		shared.Message, shared.File = WithoutNode(exact.Message, result.Name), WithoutNode(exact.File, result.Name)
		s.addFailure(&Failure{shared, []string{result.Name}, exact})
		return
	}
	s.Compiled++
	for name, count := range result.Types {
		s.Types[name] += count
		s.Resources += count
	}
}

func (s *Summary) causeOf(result *Result) Cause {
	m := report.Messages(nil, result.Err)[0]
	text := result.Secrets.Mask(strings.TrimRight(m.Text, "\n"))
	// Shards may have the code in different places.
	if s.root != filepath.Dir(s.root) {
		text = strings.ReplaceAll(text, source.Slashed(s.root)+"/", "")
	}
	_, isFault := errors.AsType[*interpreter.Fault](result.Err)
	at := report.RelativeTo(s.root, m.Position)
	return Cause{m.Code, text, at.File, at.Line, at.Column, isFault}
}

func (s *Summary) addFailure(failure *Failure) {
	known := s.byCause[failure.Cause]
	if known == nil {
		s.byCause[failure.Cause], s.Failures = failure, append(s.Failures, failure)
		return
	}
	if failure.Nodes[0] < known.Nodes[0] {
		known.Nodes, failure.Nodes, known.First = failure.Nodes, known.Nodes, failure.First
	}
	known.Nodes = append(known.Nodes, failure.Nodes...)
}

// Merge adds the summary of another shard, which must not be used afterwards.
func (s *Summary) Merge(other *Summary) error {
	if slices.ContainsFunc(other.Failures, func(f *Failure) bool { return f == nil || len(f.Nodes) == 0 }) {
		return errors.New("a shard has a failure without a node")
	}
	if s.Coverage == nil {
		s.Coverage = other.Coverage
	} else if err := s.Coverage.Merge(other.Coverage); err != nil {
		return err
	}
	s.Nodes, s.Compiled, s.Failed = s.Nodes+other.Nodes, s.Compiled+other.Compiled, s.Failed+other.Failed
	s.Resources += other.Resources
	for name, count := range other.Types {
		s.Types[name] += count
	}
	for _, failure := range other.Failures {
		s.addFailure(failure)
	}
	return nil
}

// HasFault reports whether a node failed by a bug in purser.
func (s *Summary) HasFault() bool {
	return slices.ContainsFunc(s.Failures, func(f *Failure) bool { return f.Fault })
}

// sort puts the cause with the most nodes first.
func (s *Summary) sort() {
	for _, failure := range s.Failures {
		slices.Sort(failure.Nodes)
	}
	slices.SortFunc(s.Failures, func(a, b *Failure) int {
		return cmp.Or(len(b.Nodes)-len(a.Nodes), strings.Compare(a.Nodes[0], b.Nodes[0]))
	})
}

func (c Cause) place() catalog.Position {
	return catalog.Position{File: c.File, Line: c.Line, Column: c.Column}
}

// WithoutNode returns a text with <certname> for each whole word that is the certname, and <hostname> for its first label.
func WithoutNode(text, certname string) string {
	text = replaceWord(text, certname, "<certname>")
	if host, _, isQualified := strings.Cut(certname, "."); isQualified {
		return replaceWord(text, host, "<hostname>")
	}
	return text
}

func replaceWord(text, word, with string) string {
	if word == "" || !strings.Contains(text, word) {
		return text
	}
	// A colon joins the parts of a class's name, which a host may well share.
	joins := func(i, step int) bool {
		if i < 0 || i >= len(text) {
			return false
		}
		c, next := text[i], i+step
		return c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' ||
			c == ':' && next >= 0 && next < len(text) && text[next] == ':'
	}
	var out strings.Builder
	for i := 0; i < len(text); {
		if strings.HasPrefix(text[i:], word) && !joins(i-1, -1) && !joins(i+len(word), 1) {
			out.WriteString(with)
			i += len(word)
		} else {
			out.WriteByte(text[i])
			i++
		}
	}
	return out.String()
}
