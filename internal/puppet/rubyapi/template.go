package rubyapi

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/callsite"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/erb"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/natives/puppet"
)

const (
	templateClass = "Puppet::Parser::TemplateWrapper"
	inlineName    = "(erb)"
	// keptInlineBytes bounds the inline templates that stay parsed, whose texts may differ for every node.
	keptInlineBytes = 4 << 20
)

// A template is the data of self in ERB. It supplies the scope's variables as they were when the rendering began.
type template struct {
	bridge  *Bridge
	scope   Scope
	context puppet.Context
	file    string
	// pinned holds the earlier values of the variables that have been set since.
	pinned map[string]value.Value
	// variables is the scope as a hash, once asked for. It holds while Bridge.calling is as it was at the start.
	variables *value.Hash
	calling   int
	// named, unless it is nil, holds the only instance variables that a worker needs.
	named []string
}

var inlineTemplates struct {
	programs sync.Map
	bytes    atomic.Int64
}

func parseERB(file, text string) (*ruby.Program, error) { return erb.Parse(file, text, "-") }

// ReadTemplate returns an ERB file, parsed once a process.
func ReadTemplate(files *source.Reader, file string) (*ruby.Program, error) {
	return source.Format[*ruby.Program]{Name: "erb", Parse: erb.ParseFile}.Load(files, file)
}

func (b *Bridge) parseTemplate(from callsite.Template) (*ruby.Program, error) {
	if from.Path != "" {
		return ReadTemplate(b.in.Host.Files, from.Path)
	}
	if program, ok := inlineTemplates.programs.Load(from.Text); ok {
		return program.(*ruby.Program), nil
	}
	program, err := parseERB(inlineName, from.Text)
	if err == nil && inlineTemplates.bytes.Add(int64(len(from.Text))) < keptInlineBytes {
		inlineTemplates.programs.Store(from.Text, program)
	}
	return program, err
}

// RenderERB renders a template in a scope.
func (b *Bridge) RenderERB(scope Scope, from callsite.Template) (*value.String, error) {
	text, err := b.render(&template{bridge: b, scope: scope, context: scope.Context(), file: from.Path}, from)
	if err != nil {
		return nil, b.templateError(from, err)
	}
	return text, nil
}

func (b *Bridge) render(t *template, from callsite.Template) (*value.String, error) {
	t.variables, t.calling = nil, b.calling
	b.rendering = append(b.rendering, t)
	result, err := b.evaluate(t, from)
	b.rendering = b.rendering[:len(b.rendering)-1]
	if err != nil {
		return nil, err
	}
	return b.in.ToString(result)
}

func (b *Bridge) evaluate(t *template, from callsite.Template) (value.Value, error) {
	if b.worker != nil {
		return b.renderInWorker(t, from)
	}
	program, err := b.parseTemplate(from)
	if err != nil {
		return nil, b.in.Wrap("SyntaxError", err)
	}
	class := b.in.Class(templateClass)
	return b.in.RunAs(program, ruby.NewObject(class, t), class)
}

// templateError has no position, even if its cause has one: Puppet places it at the call of the template.
func (b *Bridge) templateError(from callsite.Template, err error) error {
	exception, ok := b.in.Rescue(err, "Exception")
	if !ok || passesThrough(exception.Wrapped) {
		return b.Error(err)
	}
	b.noteLack(exception)
	text := "Failed to parse inline template: " + exception.Error()
	at := catalog.Position{File: exception.File, Line: exception.Line}
	if from.Path != "" {
		text = "Failed to parse template " + from.Name + ":"
		if at.Line > 0 && exception.ClassName() != "SyntaxError" {
			text += fmt.Sprintf("\n  Filepath: %s\n  Line: %d", at.File, at.Line)
		}
		text += "\n  Detail: " + exception.Error()
	}
	failure := catalog.Errorf(catalog.Position{}, "%s", text).WithCode("template")
	if at.Line > 0 && at.File != inlineName {
		failure = failure.WithNote(exception.ClassName()+" raised here", at)
	}
	if inner, ok := errors.AsType[*catalog.Error](exception.Wrapped); ok {
		failure.Notes, failure.Suggestion = append(failure.Notes, inner.Notes...), inner.Suggestion
	}
	return failure
}

func (t *template) variable(name string) value.Value {
	if v, ok := t.pinned[name]; ok {
		return v
	}
	v, _ := t.context.Variable(name)
	return v
}

// pin keeps a variable that is about to be set as the template has seen it so far.
func (t *template) pin(name string) {
	if t.pinned == nil {
		t.pinned = map[string]value.Value{}
	}
	t.pinned[name], t.variables = t.variable(name), nil
}

// variablesOf is [Scope.Variables]. Templates ask for it in loops, and a copy costs far less than a new hash.
func (b *Bridge) variablesOf(scope Scope) *value.Hash {
	if len(b.rendering) == 0 {
		return scope.Variables()
	}
	t := b.rendering[len(b.rendering)-1]
	if t.scope != scope || t.calling != b.calling {
		return scope.Variables()
	}
	if t.variables == nil {
		t.variables = scope.Variables()
		t.variables.Freeze() // so that its clones need no copy until they change
	}
	return t.variables.Clone()
}

// Ivar implements [ruby.LazyIvars].
func (t *template) Ivar(name string) (value.Value, bool) {
	v := t.variable(name[1:])
	if v != nil {
		return v, true
	}
	switch name {
	case "@__scope__":
		return t.bridge.scopeObject(t.scope), true
	case "@__file__":
		return textOrNil(t.file, t.file != ""), t.file != ""
	}
	if fact, ok := t.bridge.respeltFacts()[name]; ok {
		v = t.variable(fact)
	}
	return v, v != nil
}

// IvarNames implements [ruby.LazyIvars].
func (t *template) IvarNames() []string {
	if t.named != nil {
		return t.named
	}
	names := []string{"@__scope__"}
	if t.file != "" {
		names = append(names, "@__file__")
	}
	for _, entry := range t.scope.Variables().Entries() {
		if name, _ := value.Text(entry.Key); t.variable(name) != nil {
			names = append(names, "@"+asWord(name))
		}
	}
	return names
}

func (b *Bridge) respeltFacts() map[string]string {
	if b.respelt == nil {
		b.respelt = map[string]string{}
		for _, entry := range b.host.Facts().Entries() {
			if name, _ := value.Text(entry.Key); asWord(name) != name {
				b.respelt["@"+asWord(name)] = name
			}
		}
	}
	return b.respelt
}

func asWord(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, name)
}

func templateClasses() []ruby.Definition {
	return []ruby.Definition{{
		Name: templateClass, Includes: []string{"Puppet::Util"}, Allocate: allocateTemplate,
		Methods: func() []ruby.Method { return slices.Concat(templateMethods(), loggers(plainLogger)) },
	}}
}

func allocateTemplate(in *ruby.Interpreter, class *ruby.Class) (value.Value, error) {
	b := Of(in)
	return ruby.NewObject(class, &template{bridge: b, scope: b.host.Top(), context: b.Context()}), nil
}

func templateMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "initialize", Min: 1, Private: true, Run: func(c ruby.Call) (value.Value, error) {
			b := Of(c.Interpreter)
			scope := b.scopeOrTop(c.Args[0])
			*ruby.Data[*template](c.Self) = template{bridge: b, scope: scope, context: scope.Context()}
			return nil, nil
		}},
		reader("scope", func(b *Bridge, self value.Value) value.Value {
			return b.scopeObject(ruby.Data[*template](self).scope)
		}),
		reader("file", func(_ *Bridge, self value.Value) value.Value {
			file := ruby.Data[*template](self).file
			return textOrNil(file, file != "")
		}),
		named("file=", 0, func(c ruby.Call, name string) (value.Value, error) {
			t := ruby.Data[*template](c.Self)
			var found bool
			if t.file, found = callsite.Of(t.context).FindTemplate(name); !found {
				return nil, c.Raise(parseErrorClass, "Could not find template '%s'", name)
			}
			return nil, nil
		}),
		{Name: "result", Max: 1, Run: templateResult},
		named("has_variable?", 0, func(c ruby.Call, name string) (value.Value, error) {
			return value.Bool(isSet(ruby.Data[*template](c.Self).scope, name)), nil
		}),
		reader("classes", func(b *Bridge, _ value.Value) value.Value { return value.NewStrings(b.host.Classes()) }),
		reader("all_tags", func(b *Bridge, _ value.Value) value.Value { return value.NewStrings(b.host.Tags()) }),
		{Name: "tags", Run: func(c ruby.Call) (value.Value, error) {
			return nil, c.Raise("NotImplementedError", "Call 'all_tags' instead of 'tags'")
		}},
		reader("to_s", func(_ *Bridge, self value.Value) value.Value {
			if file := ruby.Data[*template](self).file; file != "" {
				return value.NewString("template[" + file + "]")
			}
			return value.NewString("template[inline]")
		}),
	}
}

func templateResult(c ruby.Call) (value.Value, error) {
	t := ruby.Data[*template](c.Self)
	from := callsite.Template{Path: t.file}
	if text, ok := value.Text(c.Arg(0)); ok {
		from = callsite.Template{Text: text}
	}
	text, err := t.bridge.render(t, from)
	if err != nil {
		return nil, err
	}
	return text, nil
}
