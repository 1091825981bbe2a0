package puppet

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/callsite"
	"github.com/purser-iac/purser/internal/puppet/flow"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/source"
)

// A template is parsed EPP. Compiles share it.
type template struct {
	*syntax.Template
	signature atomic.Value // see remember
}

// templateOutput is what the innermost template has rendered so far.
type templateOutput struct {
	text      strings.Builder
	sensitive bool
	binary    bool
}

// RenderEPP implements [callsite.Site]. A file sees the node's and the top's variables; a text sees its caller's.
func (f *frame) RenderEPP(given callsite.Template, arguments *value.Hash) (value.Value, error) {
	c, inline := f.c, given.Path == ""
	defer f.enterTemplate(given).Leave()
	parsed, err := c.parseTemplate(given)
	if err != nil {
		return nil, err
	}
	c.logAll(parsed.Warnings)
	if inline {
		result, err := f.renderTemplate(parsed, "inline_epp", arguments, false)
		return result, withoutInlinePlace(err)
	}
	result, err := f.global().renderTemplate(parsed, given.Name, arguments, true)
	if err != nil {
		return nil, c.state.TraceCall(err, catalog.Note{Text: "template " + given.Name, Position: f.Position()})
	}
	return result, nil
}

func (c *compiler) parseTemplate(given callsite.Template) (*template, error) {
	parse := func(file, text string) (*template, error) {
		parsed, err := syntax.ParseEPP(file, text, syntax.Options{Compat: c.env.options.Compat})
		return &template{Template: parsed}, err
	}
	if given.Path != "" {
		parsed, err := source.Format[*template]{Name: "epp", Parse: parse}.Load(c.files, given.Path)
		if err != nil {
			failure := catalog.Locate(err, catalog.Position{})
			return nil, errorAt(nil, "Invalid EPP in %s: %s", given.Name, failure.Text).
				WithCode(failure.Code).WithNote("in the template", failure.Position)
		}
		return parsed, nil
	}
	parsed, err := c.env.inlineTexts.get(given.Text, parse)
	return parsed, withoutInlinePlace(err)
}

// keptInlineBytes bounds the inline templates that compiles share, since code can make another for each node.
// Even a short one counts for inlineOverhead more, as its tree is far larger than its text.
const keptInlineBytes, inlineOverhead = 256 << 10, 512

type inlineTemplates struct {
	parsed sync.Map // text → *template
	bytes  atomic.Int64
}

func (kept *inlineTemplates) get(text string, parse func(file, text string) (*template, error)) (*template, error) {
	if parsed, ok := kept.parsed.Load(text); ok {
		return parsed.(*template), nil
	}
	parsed, err := parse("", text)
	if err == nil && kept.bytes.Add(int64(len(text)+inlineOverhead)) < keptInlineBytes {
		kept.parsed.Store(text, parsed)
	}
	return parsed, err
}

// withoutInlinePlace moves an error in an inline template, which has no file, to the call.
func withoutInlinePlace(err error) error {
	failure, ok := err.(*catalog.Error) //nolint:errorlint // a wrapper has no place of its own
	if !ok || failure.Position.File != "" || failure.Position.Line == 0 {
		return err
	}
	moved := *failure
	where := fmt.Sprintf("inline_epp(), line %d of the template: ", failure.Position.Line)
	if !strings.HasPrefix(moved.Text, where) {
		moved.Text = where + moved.Text // once, though a template may call itself
	}
	moved.Position = catalog.Position{}
	return &moved
}

func (f *frame) renderTemplate(t *template, name string, arguments *value.Hash, isolated bool) (value.Value, error) {
	c := f.c
	previous, err := c.state.Push(&f.Scope)
	if err != nil {
		return nil, err
	}
	output, outerOutput := &templateOutput{}, c.output
	around, match := f.OpenBlock(isolated), f.match
	if c.output = output; isolated {
		f.match = nil
	}
	if err = f.bindTemplate(t, name, arguments); err == nil {
		_, err = f.block(t.Body)
	}
	f.CloseBlock(around)
	f.match, c.output = match, outerOutput
	c.state.Pop(previous)

	jump := asJump(err)
	if jump != nil && jump.Kind == flow.Return {
		return jump.Value, nil
	}
	if jump != nil && jump.Kind == flow.Next {
		wanted, err := c.parseType("Variant[String, Sensitive[String]]")
		if err != nil {
			return nil, err
		}
		return jump.Value, types.Assert("value returned from "+name, wanted, jump.Value)
	}
	if err != nil {
		return nil, err
	}
	text := value.NewString(output.text.String())
	if text.SetBinary(output.binary); output.sensitive {
		return &value.Sensitive{Value: text}, nil
	}
	return text, nil
}

// bindTemplate loads the parameters of a template that lists some. Any other takes whatever it is given.
func (f *frame) bindTemplate(t *template, name string, arguments *value.Hash) error {
	var entries []value.Entry
	if arguments != nil {
		entries = arguments.Entries()
	}
	if !t.HasParams {
		for _, entry := range entries {
			if err := f.setVariable(types.Interpolate(entry.Key), nil, entry.Value); err != nil {
				return err
			}
		}
		return nil
	}
	signature, err := f.namedSignature(&t.Routine, &t.signature)
	if err != nil {
		return err
	}
	if signature.reserved != nil {
		return reservedVariable(signature.reserved.Name, nil)
	}
	given := make(catalog.Parameters, 0, len(entries))
	for _, entry := range entries {
		if key := types.Interpolate(entry.Key); entry.Value != nil || signature.Has(key) {
			given = append(given, catalog.Parameter{Name: key, Value: entry.Value})
		}
	}
	use := &instance{namedSignature: signature, frame: f, name: "Template " + name}
	return f.c.state.LoadParameters(signature.Signature, use, &given)
}

func (f *frame) render(e *syntax.Render) error {
	v, err := f.eval(e.Value)
	if err != nil {
		return err
	}
	output := f.c.output
	if secret, ok := v.(*value.Sensitive); ok {
		v, output.sensitive = secret.Value, true
	}
	if text, ok := v.(*value.String); ok && holdsBytes(text) {
		output.binary = true
	}
	text := types.Interpolate(v)
	if err := checkLength(output.text.Len() + len(text)); err != nil {
		return placed(err, e.Pos())
	}
	output.text.WriteString(text)
	return nil
}
