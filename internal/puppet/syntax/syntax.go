// Package syntax parses and validates Puppet manifests and EPP templates.
//
// It takes and refuses what Puppet does, and places nodes and errors where Puppet places them. A tree that is
// returned has passed validation and is never changed, apart from the Cache fields, so compiles share it.
package syntax

import (
	"errors"
	"strings"

	"github.com/purser-iac/purser/catalog"
)

// Options are all that a parse depends on, besides the file.
type Options struct {
	// Compat is the major version of Puppet: 7, or else 8.
	Compat int
	// ModuleFile is the path of a manifest from the folder that holds its module, as "apache/manifests/mod/ssl.pp".
	// If it is set, the file may hold only definitions, and only those whose names fit the path.
	ModuleFile string
	// Tasks reads a manifest in the language of plans, as Puppet's --tasks does. Such a tree is not for evaluating.
	Tasks bool

	embedding int // see CheckText
}

// ParseManifest parses a manifest. Its error is a *catalog.Error; see also [Problems].
func ParseManifest(file, text string, options Options) (*Program, error) {
	program := &Program{File: file}
	warnings, err := parse(file, text, false, func(p *parser) {
		if p.program = program; options.Tasks {
			p.markTaskKeywords()
		}
		program.Body = p.statements(p.at(p.tok))
		program.Assigned = p.assigned
	})
	if err != nil {
		return nil, err
	}
	c := newChecker(options, warnings)
	c.program(program)
	if program.Warnings, err = c.verdict(); err != nil {
		return nil, err
	}
	return program, nil
}

// ParseEPP parses a template. The file is empty for an inline one.
func ParseEPP(file, text string, options Options) (*Template, error) {
	template := &Template{located: located{catalog.Position{File: file, Line: 1, Column: 1}}}
	warnings, err := parse(file, text, true, func(p *parser) {
		p.program = &Program{}
		if template.HasParams = p.accept(tPipe); template.HasParams {
			template.Params = p.params(tPipe)
		}
		template.Body = p.statements(template.located)
		template.Assigned = p.assigned
	})
	if err != nil {
		return nil, err
	}
	c := newChecker(Options{Compat: options.Compat, embedding: options.embedding}, warnings)
	c.visit(template)
	if template.Warnings, err = c.verdict(); err != nil {
		return nil, err
	}
	return template, nil
}

// ParseExpression parses a text that is one expression, such as a data type. Its nodes have no file.
func ParseExpression(text string, options Options) (Expr, error) {
	program, err := ParseManifest("", text, Options{Compat: options.Compat})
	if err != nil {
		return nil, err
	}
	if len(program.Body.Statements) != 1 {
		return nil, catalog.Errorf(catalog.Position{}, "'%s' is not a single expression", text).WithCode("syntax")
	}
	return program.Body.Statements[0], nil
}

// parse lets read take all the tokens of a text, and returns the lexer's warnings.
func parse(file, text string, isTemplate bool, read func(*parser)) ([]catalog.Message, error) {
	spare := newScratch(file)
	defer spareScratch.Put(spare)
	spare.tokenize(text, isTemplate)

	p := &parser{scratch: spare, tok: &spare.tokens[0]}
	if err := catch(func() {
		if read(p); p.tok.kind != tEnd {
			p.unexpected()
		}
	}); err != nil {
		return nil, err
	}
	return spare.warnings, nil
}

// verdict returns the warnings, or the first error if there is one.
func (c *checker) verdict() ([]catalog.Message, error) {
	for _, message := range c.messages {
		if message.Level == catalog.LevelError {
			return nil, &catalog.Error{Message: message, Cause: problems(c.messages)}
		}
	}
	return c.messages, nil
}

// problems is the cause of the first error that validation finds: all that it has to report.
type problems []catalog.Message

func (p problems) Error() string {
	texts := make([]string, len(p))
	for i, message := range p {
		texts[i] = message.Text
	}
	return strings.Join(texts, "\n")
}

// Problems returns every error and warning of the failed parse that gave err.
func Problems(err error) []catalog.Message {
	if all, ok := errors.AsType[problems](err); ok {
		return all
	}
	return []catalog.Message{catalog.Locate(err, catalog.Position{}).Message}
}
