// Package classifier asks an external node classifier what a node is: a program, as Puppet's exec terminus runs one,
// or YAML files that hold what such a program would print.
//
// A classifier that fails or has nothing to say is an error that names it, never a node without classes.
package classifier

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/textfile"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// fallbackName is the file of a folder that serves the nodes which have none of their own.
const fallbackName = "default"

func endings() []string { return []string{".yaml", ".yml", ".json"} }

// Options say which classifier to ask.
type Options struct {
	// Source is a folder, one YAML file for every node, or a program with any arguments that come before the node's name.
	Source string
	// Base is the folder that a relative Source starts from.
	Base string
	// Files, if not nil, stands for the root of the file system. A program is always the machine's.
	Files fs.FS
	// Timeout bounds each run of a program.
	Timeout time.Duration
}

// A Classifier is safe for concurrent use, and keeps nothing of a node.
type Classifier struct {
	options Options
	// One of these is set.
	folder, file string
	command      []string
}

// Open finds the classifier, and runs nothing.
func Open(options Options) (*Classifier, error) {
	c := &Classifier{options: options}
	where := source.Absolute(options.Files, absolute(options.Base, options.Source))
	switch kind := source.NewStore(options.Files).Reader().Kind(where); {
	case kind == source.Folder:
		c.folder = where
	case kind == source.File && slices.Contains(endings(), path.Ext(where)):
		c.file = where
	default:
		var err error
		if c.command, err = findCommand(options.Base, options.Source); err != nil {
			return nil, failure("Cannot use the classifier %s: %w", options.Source, err)
		}
	}
	return c, nil
}

// IsProgram reports whether asking the classifier runs a program.
func (c *Classifier) IsProgram() bool { return c.command != nil }

// Classify returns what the classifier says of a node.
func (c *Classifier) Classify(ctx context.Context, certname string) (puppet.Classification, error) {
	if certname == "" || strings.ContainsAny(certname, "/\\\x00") || strings.ContainsAny(certname[:1], "-.") {
		return puppet.Classification{}, failure("Cannot ask the classifier %s about %q, which is no certname",
			c.options.Source, certname)
	}
	if c.IsProgram() {
		return c.ask(ctx, certname)
	}
	files := source.NewStore(c.options.Files).Reader()
	file, err := c.fileOf(files, certname)
	if err != nil {
		return puppet.Classification{}, err
	}
	text, err := files.Read(file)
	if err != nil {
		return puppet.Classification{}, failure("The classifier has no answer for %s: %w", certname, err)
	}
	result, err := answer{origin: file, isFile: true, node: certname}.parse(textfile.Decode(text))
	result.Files = files.Touched()
	return result, err
}

func (c *Classifier) fileOf(files *source.Reader, certname string) (string, error) {
	if c.file != "" {
		return c.file, nil
	}
	for _, name := range []string{certname, fallbackName} {
		for _, ending := range endings() {
			if file := c.folder + "/" + name + ending; files.Kind(file) == source.File {
				return file, nil
			}
		}
	}
	return "", failure("Could not find node '%s': the classifier %s has neither %[1]s.yaml nor %[3]s.yaml",
		certname, c.options.Source, fallbackName)
}

func failure(format string, args ...any) *catalog.Error {
	return catalog.Errorf(catalog.Position{}, "%w", fmt.Errorf(format, args...)).WithCode("classifier")
}
