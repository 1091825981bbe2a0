package cli

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/classifier"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/yamlread"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// everyNodeSettings say what each node gets beside the facts that were stored for it.
type everyNodeSettings struct {
	adjustments facts.Adjustments
	environment string
	classifier  classifier.Options
}

func everyNodeFlags() []*flag {
	assignments := func(name, usage string, parse func(string) (facts.Assignment, error)) *flag {
		return &flag{name: name, usage: usage, repeats: true, set: func(s *settings, written, _ string) error {
			assignment, err := parse(written)
			s.everyNode.adjustments.Assignments = append(s.everyNode.adjustments.Assignments, assignment)
			return err
		}}
	}
	return only([]string{languagePuppet},
		assignments("fact", "set a fact, as `KEY=VALUE` with a dotted key; may repeat", facts.ParseAssignment),
		assignments("trusted", "set a certificate extension such as pp_role, as `NAME=VALUE`; may repeat", facts.ParseTrusted),
		&flag{name: "environment", usage: "the `NAME` that code sees as $environment (default: production)", set: setEnvironment},
		&flag{name: "enc", usage: "the node classifier: a `PROGRAM`, or a folder with a CERTNAME.yaml for each node",
			set: func(s *settings, source, base string) error {
				s.everyNode.classifier.Source, s.everyNode.classifier.Base = source, base
				return nil
			}},
		&flag{name: "enc-timeout", usage: "the `TIME` that the classifier has for a node",
			fallback: "30s", set: setClassifierTimeout})
}

func everyNodeKeys() []*configKey {
	return []*configKey{hashKey("default-facts", func(s *settings) **value.Hash { return &s.everyNode.adjustments.Defaults })}
}

// hashKey declares a key whose value is a hash, read as Hiera would read it, and frozen.
func hashKey(name string, field func(*settings) **value.Hash) *configKey {
	return &configKey{name: name, set: func(s *settings, entry configEntry) error {
		v, err := yamlread.Psych{Permits: yamlread.AnyClass}.Resolve(entry.at.File, entry.value)
		hash, ok := value.Freeze(v).(*value.Hash)
		if err == nil && !ok {
			err = fmt.Errorf("it takes a hash of names and values, got %s", value.TypeName(v))
		}
		*field(s) = hash
		return err
	}}
}

func setEnvironment(s *settings, name, _ string) error {
	if s.everyNode.environment = name; !facts.IsEnvironmentName(name) {
		return fmt.Errorf("'%s' is no name of an environment, which has only letters, digits and underscores", name)
	}
	return nil
}

func setClassifierTimeout(s *settings, written, _ string) (err error) {
	s.everyNode.classifier.Timeout, err = parseTime(written)
	return err
}

// A nodeMaker turns a name and stored facts into the node to compile: with default facts, --fact, trusted data, the
// environment and the classifier's answer. It is safe for concurrent use, and does not change what it is given.
type nodeMaker func(context.Context, facts.Node) (puppet.Node, error)

// nodeMaker is the one place where settings shape a node. A classifier's YAML is read from files, which stands for the
// root of the file system as in [puppet.Options], and is nil for the machine's.
func (s *settings) nodeMaker(files fs.FS) (nodeMaker, error) {
	enc, err := s.openClassifier(files)
	if err != nil {
		return nil, err
	}
	given := s.everyNode
	return func(ctx context.Context, stored facts.Node) (node puppet.Node, err error) {
		node.Name, node.Environment = stored.Name, cmp.Or(given.environment, stored.Environment)
		if node.Facts, node.Trusted, err = given.adjustments.Apply(stored); err == nil && enc != nil {
			node.Classification, err = enc.Classify(ctx, node.Name)
		}
		return node, err
	}, nil
}

// openClassifier returns nil if there is none.
func (s *settings) openClassifier(files fs.FS) (*classifier.Classifier, error) {
	options := s.everyNode.classifier
	if options.Source == "" {
		return nil, nil
	}
	options.Files = files
	enc, err := classifier.Open(options)
	if err != nil || !s.noExec || !enc.IsProgram() {
		return enc, err
	}
	// A stranger could name a program in the configuration, or put one where a relative path expects a folder.
	isInTarget := strings.HasPrefix(options.Source, s.target+string(filepath.Separator))
	if !s.isTyped("enc") || !filepath.IsAbs(options.Source) || isInTarget {
		return nil, usagef("under --no-exec, the classifier %s runs only if --enc gives its absolute path, outside TARGET",
			options.Source)
	}
	return enc, nil
}

func (call *invocation) readNode(ctx context.Context) (facts.Node, error) {
	if node, wanted, err := call.nodeFromPuppetDB(ctx); wanted {
		return node, err
	}
	if call.factsFile != "" {
		return facts.Read(call.factsFile, call.node)
	}
	node, err := facts.Builtin(call.node, call.compat)
	call.log.Print(report.Subject{}, catalog.Message{
		Level: catalog.LevelNotice,
		Code:  "builtin-facts",
		Text:  fmt.Sprintf("No --facts given: compiling %s with built-in facts (%s)", node.Name, facts.BuiltinSystem),
	})
	return node, err
}

// oneNode is readNode that takes the facts of --node from those of the fleet, unless --facts gives them.
func (call *invocation) oneNode(ctx context.Context) (facts.Node, error) {
	if call.node == "" || call.factsFile != "" || call.nodes.factsFolder == "" {
		return call.readNode(ctx)
	}
	source, err := fleet.OpenFolder(call.nodes.factsFolder)
	if err != nil {
		return facts.Node{}, err
	}
	return source.Facts(ctx, call.node)
}
