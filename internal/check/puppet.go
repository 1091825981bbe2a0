package check

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby/erb"
	rubysyntax "github.com/purser-iac/purser/internal/ruby/syntax"
)

// checkManifest gives the errors of `puppet parser validate`. What only loading the file from its module would
// refuse is a warning.
func (f *file) checkManifest() {
	options := syntax.Options{Compat: f.Compat, Tasks: f.Kind == Plan}
	if h := f.home; h != nil && h.module != "" && slices.Contains([]string{"manifests", "functions", "types", "plans"}, f.part()) {
		options.ModuleFile = h.module + "/" + f.inHome
	}
	program, err := syntax.ParseManifest(f.File, f.text, options)
	if err != nil && options.ModuleFile != "" {
		misplaced := slices.Clone(syntax.Problems(err))
		options.ModuleFile = ""
		if program, err = syntax.ParseManifest(f.File, f.text, options); err == nil {
			for _, m := range misplaced {
				m.Level = catalog.LevelWarning
				f.Messages = append(f.Messages, m)
			}
		}
	}
	if err != nil && !options.Tasks && f.part() == "functions" { // one that only plans call may use apply
		options.Tasks = true
		if forPlans, planErr := syntax.ParseManifest(f.File, f.text, options); planErr == nil {
			program, err = forPlans, nil
		}
	}
	if err != nil {
		f.Messages = append(f.Messages, syntax.Problems(err)...)
		return
	}
	f.Messages = append(f.Messages, program.Warnings...)
	f.checkDuplicates(program)
}

// checkDuplicates refuses a name that the file defines twice.
func (f *file) checkDuplicates(program *syntax.Program) {
	type name struct{ space, text string }
	first := map[name]catalog.Position{}
	add := func(space, what, text string, at *catalog.Position) {
		key := name{space, strings.ToLower(strings.TrimPrefix(text, "::"))}
		if earlier, defined := first[key]; defined {
			f.fail(catalog.Errorf(*at, "The %s '%s' is already defined", what, text).
				WithNote("first defined here", earlier).WithCode("redefinition"))
			return
		}
		first[key] = *at
	}
	for _, class := range program.Classes {
		add("class", "class", class.Name, class.Pos())
	}
	for _, define := range program.Defines {
		add("class", "name", define.Name, define.Pos())
	}
	for _, function := range program.Functions {
		add("function", "function", function.Name, function.Pos())
	}
	for _, alias := range program.Aliases {
		if _, isBuiltIn := types.Core(strings.ToLower(alias.Name)); isBuiltIn {
			f.fail(catalog.Errorf(*alias.Pos(), "Attempt to redefine the built-in type '%s'", alias.Name).WithCode("redefinition"))
		}
		add("type", "type alias", alias.Name, alias.Pos())
	}
	for _, node := range program.Nodes {
		for _, match := range node.Matches {
			add("node", "node", nodeName(match), match.Pos())
		}
	}
}

// nodeName returns what Puppet files a node under. Of a pattern it keeps only what a host's name could hold.
func nodeName(match *syntax.Literal) string {
	switch v := match.Value.(type) {
	case *regex.Regexp:
		isOdd := func(r rune) bool { return r > 'z' || !isHostCharacter(byte(r)) }
		return "/" + strings.TrimLeft(strings.Join(strings.FieldsFunc(v.Source(), isOdd), ""), ".") + "/"
	case *value.String:
		return v.String()
	}
	return "default"
}

func isHostCharacter(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || strings.IndexByte("0123456789-_:.", c) >= 0
}

func (f *file) checkEPP() {
	template, err := syntax.ParseEPP(f.File, f.text, syntax.Options{Compat: f.Compat})
	if err != nil {
		f.Messages = syntax.Problems(err)
		return
	}
	f.Messages = template.Warnings
}

func (f *file) checkERB() {
	_, err := erb.ParseFile(f.File, f.text)
	if bad, ok := errors.AsType[*rubysyntax.Error](err); ok {
		lastLine := 1 + strings.Count(strings.TrimSuffix(f.text, "\n"), "\n") // a missing end is found beyond it
		at := catalog.Position{File: f.File, Line: min(bad.Line, lastLine)}
		err = catalog.Errorf(at, "Syntax error in Ruby: %s", bad.Message).WithCode("syntax")
	}
	if err != nil {
		f.fail(err)
	}
}

func (f *file) checkHiera() {
	validator, h := hiera.Validator{Files: f.files, Compat: f.Compat}, f.home
	if f.Kind == HieraConfig {
		if validator.Global = h == nil || h.folder != filepath.Dir(f.File); !validator.Global {
			validator.Module = h.module
		}
		f.Messages = validator.Config(f.File)
		return
	}
	if h != nil && f.part() == "data" {
		validator.Module = h.module
	}
	f.Secrets = &catalog.Secrets{} // none is known, and so the log quotes no value
	f.Messages = validator.Data(f.dataFunction(), f.File)
}
