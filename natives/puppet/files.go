package puppet

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/callsite"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/textfile"
)

// fileFunctions find and read the files of modules, render templates, and run programs.
func fileFunctions() []*Function {
	arguments := optional("parameters", `Hash[Pattern[/^\w+$/], Any]`)
	return []*Function{
		finder("find_file", Context.FindFile), finder("find_template", findTemplate),
		finder("module_directory", Context.ModuleFolder),
		{Name: "file", Legacy: true, Signatures: []Signature{{Params: []Param{oneOrMore("paths", "String")}, Run: readFirstFile}}},
		{Name: "generate", Legacy: true, Signatures: []Signature{{
			Params: []Param{required("program", "String"), repeated("arguments", "Any")}, Run: generate,
		}}},
		{Name: "epp", Signatures: []Signature{{Params: []Param{required("path", "String"), arguments}, Run: eppFromFile}}},
		{Name: "inline_epp", Signatures: []Signature{{
			Params: []Param{required("template", "String"), arguments},
			Run: func(c Context, args []value.Value, _ Lambda) (value.Value, error) {
				return callsite.Of(c).RenderEPP(callsite.Template{Text: rubytext.ToS(args[0])}, eppArguments(args))
			},
		}}},
		erbRenderer("template", templateFile),
		erbRenderer("inline_template", func(_ Context, text string) (callsite.Template, error) {
			return callsite.Template{Text: text}, nil
		}),
	}
}

// finder makes a function that gives the path of the first name that is found, or undef.
func finder(name string, find func(Context, string) (string, bool)) *Function {
	run := func(c Context, args []value.Value, _ Lambda) (value.Value, error) {
		for _, name := range value.Flatten(args...) {
			if found, ok := find(c, rubytext.ToS(name)); ok {
				return value.NewString(found), nil
			}
		}
		return nil, nil
	}
	return &Function{Name: name, Signatures: []Signature{
		{Params: []Param{repeated("names", "String")}, Run: run},
		{Params: []Param{required("names", "Array[String]")}, Run: run},
	}}
}

func readFirstFile(c Context, args []value.Value, _ Lambda) (value.Value, error) {
	names := make([]string, len(args))
	for i, arg := range args {
		names[i] = rubytext.ToS(arg)
		if found, ok := c.FindFile(names[i]); ok {
			text, err := c.ReadFile(found)
			content := value.NewString(strings.TrimPrefix(text, textfile.Mark))
			content.SetBinary(!utf8.ValidString(text))
			return content, cmp.Or(err, textfile.RefuseUTF16(found, text, "Puppet's file()"))
		}
	}
	return nil, fmt.Errorf("Could not find any files from %s", strings.Join(names, ", "))
}

func generate(c Context, args []value.Value, _ Lambda) (value.Value, error) {
	program := rubytext.ToS(args[0])
	unusual := func(c rune) bool {
		return !strings.ContainsRune("-/_.+", c) && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z')
	}
	switch {
	case !source.IsAbs(program):
		return nil, fmt.Errorf("Generators must be fully qualified, got '%s'", program)
	case strings.ContainsFunc(program, unusual):
		return nil, errors.New("Generators can only contain alphanumerics, file separators, and dashes")
	case strings.Contains(program, ".."):
		return nil, errors.New("Can not use generators with '..' in them")
	}
	var arguments []string
	for _, arg := range value.Flatten(args[1:]...) {
		arguments = append(arguments, rubytext.ToS(arg))
	}
	output, err := callsite.Of(c).RunProgram(program, arguments)
	if err != nil {
		return nil, fmt.Errorf("Failed to execute generator %s: %w", program, err)
	}
	return value.NewString(output), nil
}

func templateFile(c Context, name string) (callsite.Template, error) {
	found, ok := findTemplate(c, name)
	if !ok {
		return callsite.Template{}, fmt.Errorf("Could not find template '%s'", name)
	}
	return callsite.Template{Name: name, Path: found}, nil
}

func eppFromFile(c Context, args []value.Value, _ Lambda) (value.Value, error) {
	name := rubytext.ToS(args[0])
	if !strings.HasSuffix(name, ".epp") {
		if _, exists := findTemplate(c, name); !exists || !source.IsAbs(name) {
			name += ".epp"
		}
	}
	template, err := templateFile(c, name)
	if err != nil {
		return nil, err
	}
	return callsite.Of(c).RenderEPP(template, eppArguments(args))
}

func eppArguments(args []value.Value) *value.Hash {
	if len(args) < 2 {
		return nil
	}
	return args[1].(*value.Hash)
}

// erbRenderer makes a function that renders each of its arguments and joins the results.
func erbRenderer(name string, find func(Context, string) (callsite.Template, error)) *Function {
	return &Function{Name: name, Legacy: true, Signatures: []Signature{{
		Params: []Param{oneOrMore("templates", "String")},
		Run: func(c Context, args []value.Value, _ Lambda) (value.Value, error) {
			var result *value.String
			for _, arg := range args {
				template, err := find(c, rubytext.ToS(arg))
				if err != nil {
					return nil, err
				}
				text, err := callsite.Of(c).RenderERB(template)
				if err != nil {
					return nil, err
				}
				if result == nil {
					result = text.Clone()
				} else {
					result.Append(text.String())
				}
			}
			return result, nil
		},
	}}}
}

func findTemplate(c Context, name string) (string, bool) { return callsite.Of(c).FindTemplate(name) }
