package rubyapi

import (
	"errors"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/callsite"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/erb"
	"github.com/purser-iac/purser/internal/ruby/syntax"
	"github.com/purser-iac/purser/internal/source"
)

// A Worker runs the code of modules in another Ruby, with which the interpreter shares its objects.
type Worker interface {
	// Run runs a file as the body of a class, and Load at the top level.
	Run(file string, within *ruby.Class) (value.Value, error)
	Load(file string) (value.Value, error)
	Render(file, text string, self value.Value) (value.Value, error)
	Send(receiver value.Value, method string, args ...value.Value) (value.Value, error)
}

// workerState is what a bridge knows of workers.
type workerState struct {
	worker Worker
	// couldHandOver is nil if no worker may take over.
	couldHandOver func() bool
	lack          *ruby.UnsupportedError
	// inMethods holds the variables that templates may have used in methods, which later templates can call.
	inMethods []string
}

// UseWorker has a worker run all templates, functions and data types.
func (b *Bridge) UseWorker(worker Worker) { b.worker = worker }

// ExpectWorker says that the compile may start again with a worker, and how to tell if there is one.
func (b *Bridge) ExpectWorker(available func() bool) { b.couldHandOver = available }

// Lack returns the latest failure that real Ruby might not have had, or nil.
func (b *Bridge) Lack() *ruby.UnsupportedError { return b.lack }

// UtilSource returns the Ruby of Puppet::Util. It touches the machine, so a worker runs it too.
func UtilSource() string { return utilSource }

// FilesSource is [UtilSource] for Puppet::FileSystem.
func FilesSource() string { return filesSource }

// noteLack takes an error that is leaving Ruby.
func (b *Bridge) noteLack(err error) {
	if lack, ok := errors.AsType[*ruby.UnsupportedError](err); ok {
		b.lack = lack
	} else if refused, ok := errors.AsType[*syntax.Error](err); ok {
		b.lack = &ruby.UnsupportedError{File: refused.File, Line: refused.Line, Name: "this syntax (" + refused.Message + ")"}
	}
}

// whyNoWorker continues the message for something that is lacking.
func (b *Bridge) whyNoWorker() string {
	if b.couldHandOver == nil || b.couldHandOver() {
		return ""
	}
	return ", and there is no program ruby on PATH to run it"
}

// missingFeature lets no rescue hide a library that may be a gem, if a worker could look for it.
func (b *Bridge) missingFeature(name string) (bool, error) {
	if isPuppetsOwnFeature(name) {
		return true, nil
	}
	if b.couldHandOver == nil || b.in.Host.Sealed || source.IsAbs(name) || strings.HasPrefix(name, "puppet/") ||
		!b.couldHandOver() {
		return false, nil
	}
	return false, b.in.Unsupported("the library '" + name + "'")
}

func (b *Bridge) load(file string) (value.Value, error) {
	if b.worker != nil {
		return b.worker.Load(file)
	}
	return b.in.Load(file)
}

// throw is Kernel#throw, on the side where the code of modules has its catches.
func (b *Bridge) throw(tag value.Symbol) (err error) {
	if b.worker != nil {
		_, err = b.worker.Send(nil, "throw", tag)
	} else {
		_, err = b.in.Send(b.in.Main(), "throw", tag)
	}
	return err
}

func (b *Bridge) renderInWorker(t *template, from callsite.Template) (_ value.Value, err error) {
	file, text := inlineName, from.Text
	if from.Path != "" {
		file = from.Path
		if text, err = b.in.Host.Files.Read(file); err == nil {
			text, err = erb.Text(file, text)
		}
		if err != nil {
			return nil, b.in.Wrap("SyntaxError", err)
		}
	}
	t.named = b.variablesNamedIn(text)
	return b.worker.Render(file, text, ruby.NewObject(b.in.Class(templateClass), t))
}

// variablesNamedIn returns the instance variables that a template can reach, or nil if that may be any.
func (b *Bridge) variablesNamedIn(text string) []string {
	mentions := func(word string) bool { return strings.Contains(text, word) }
	if slices.ContainsFunc([]string{"instance_variable", "binding", "eval", "include ", "include(", "extend"}, mentions) {
		return nil
	}
	names := append([]string{}, b.inMethods...)
	for _, rest := range strings.Split(text, "@")[1:] {
		end := strings.IndexFunc(rest+" ", func(r rune) bool { return r != '_' && asWord(string(r)) == "_" })
		if end > 0 {
			names = append(names, "@"+rest[:end])
		}
	}
	slices.Sort(names)
	if names = slices.Compact(names); mentions("def") {
		b.inMethods = names
	}
	return names
}
