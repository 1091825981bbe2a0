package puppet

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/usage"
)

// A manifest is a parsed file with its definitions. Compiles share it.
type manifest struct {
	program  *syntax.Program
	warnings []catalog.Message
	// definitions are in the order of the file, since one may name only the types that stand before it.
	definitions []*definition
}

type definitionKind uint8

const (
	aClass definitionKind = iota
	aDefine
	aNode
	aFunction
	anAlias
)

func (k definitionKind) String() string {
	return [...]string{"Class", "Defined type", "Node", "Function", "Type"}[k]
}

// A definition is something that a manifest names. Compiles share it.
type definition struct {
	what definitionKind
	// name is in lower case, and title is as a resource has it.
	name, title string
	module      string
	parent      string
	dataKeys    *hiera.Parameters // nil unless it is a class
	at          *catalog.Position
	routine     *syntax.Routine
	returnType  syntax.Expr
	pattern     *regex.Regexp
	alias       *syntax.TypeAlias
	signature   atomic.Value // see remember
	variables   atomic.Pointer[variablePlan]
	foreseen    atomic.Bool
	isEmpty     bool // stands for one of an ignored module
}

// parseManifest reads a file of code, and logs its warnings.
func (c *compiler) parseManifest(file string, module *layout.Module) (*manifest, error) {
	parsed, err := c.env.readManifest(c.files, file, module, c.usage)
	if err == nil {
		c.logAll(parsed.warnings)
	}
	return parsed, err
}

// readManifest takes a nil module for the site's own files. What a module's file defines must fit its path.
func (e *Environment) readManifest(files *source.Reader, file string, module *layout.Module, watch *usage.Recorder,
) (*manifest, error) {
	format := source.Format[*manifest]{Name: "site manifest"}
	if module != nil {
		format.Name = "module manifest"
	}
	format.Parse = func(file, text string) (*manifest, error) {
		defer watch.Enter(usage.Own, "parsing manifests").Leave()
		options, moduleName := syntax.Options{Compat: e.options.Compat}, ""
		if module != nil {
			options.ModuleFile, moduleName = strings.TrimPrefix(file, path.Dir(module.Path)+"/"), module.Name
		}
		program, err := syntax.ParseManifest(file, text, options)
		if err != nil {
			return nil, err
		}
		return newManifest(program, moduleName), nil
	}
	return format.Load(files, file)
}

func newManifest(program *syntax.Program, module string) *manifest {
	m := &manifest{program: program, warnings: program.Warnings}
	add := func(what definitionKind, name string, at *catalog.Position, routine *syntax.Routine) *definition {
		name = plainName(name)
		d := &definition{what: what, name: name, title: capitalized(name), module: module, at: at, routine: routine}
		if m.definitions = append(m.definitions, d); what == aClass || what == aDefine {
			syntax.MarkDiscarded(routine.Body)
		}
		return d
	}
	for _, class := range program.Classes {
		d := add(aClass, class.Name, class.Pos(), &class.Routine)
		names := make([]string, len(class.Params))
		for i := range class.Params {
			names[i] = class.Params[i].Name
		}
		d.parent, d.dataKeys = plainName(class.Parent), hiera.NewParameters(d.name, names)
	}
	for _, define := range program.Defines {
		add(aDefine, define.Name, define.Pos(), &define.Routine)
	}
	for _, function := range program.Functions {
		add(aFunction, function.Name, function.Pos(), &function.Routine).returnType = function.ReturnType
	}
	for _, alias := range program.Aliases {
		add(anAlias, alias.Name, alias.Pos(), nil).alias = alias
	}
	slices.SortStableFunc(m.definitions, func(a, b *definition) int {
		return cmp.Or(a.at.Line-b.at.Line, a.at.Column-b.at.Column)
	})
	return m
}

// define makes the definitions of a manifest known to this compile.
func (c *compiler) define(m *manifest) error {
	for _, d := range m.definitions {
		var err error
		switch d.what {
		case aFunction:
			err = c.defineFunction(d)
		case anAlias:
			err = c.defineAlias(d)
		default:
			err = c.defineContainer(d)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *compiler) defineContainer(d *definition) error {
	signature, err := c.top.namedSignature(d.routine, &d.signature)
	if err != nil {
		return err
	}
	for _, param := range signature.metaparameters {
		if param.Default == nil {
			return errorAt(param.Pos(), "%s is a metaparameter; please choose another parameter name in the %s definition",
				param.Name, d.name)
		}
		c.warn("metaparameter", param.Pos(), "%s is a metaparameter, so its value reaches all that %s contains", param.Name, d.name)
	}
	other := c.definitions[d.name]
	if other == nil && d.what == aClass {
		other = c.site.nodes[d.name]
	}
	if other != nil {
		return redefinition(d, other)
	}
	c.definitions[d.name], c.signatures[d] = d, signature
	return nil
}

func redefinition(d, first *definition) error {
	failure := errorAt(d.at, "%s '%s' is already defined; cannot redefine it", first.what, d.name).WithCode("redefinition")
	if first.what != d.what {
		failure.Text += " as a " + strings.ToLower(d.what.String())
	}
	return failure.WithNote("first defined here", placeOf(first.at))
}

// loadSingle reads a file that must hold one function or type, of the given name, and nothing else.
func (c *compiler) loadSingle(found layout.Found, what definitionKind, name string) (*definition, error) {
	parsed, err := c.parseManifest(found.Path, found.Module)
	if err != nil {
		return nil, err
	}
	if err := parsed.checkSingle(found.Path, what, name); err != nil {
		return nil, err
	}
	return parsed.definitions[0], nil
}

func (m *manifest) checkSingle(file string, what definitionKind, name string) error {
	word := func() string { return strings.ToLower(what.String()) }
	switch {
	case len(m.definitions) == 0 || m.definitions[0].what != what:
		return errorAt(nil, "The code loaded from %s does not define the %s '%s'", file, word(), capitalizedIf(what, name))
	case m.definitions[0].name != name:
		return errorAt(nil, "The code loaded from %s produced a %s with the wrong name: expected '%s', actual '%s'",
			file, word(), capitalizedIf(what, name), capitalizedIf(what, m.definitions[0].name))
	case len(m.definitions) > 1 || len(m.program.Body.Statements) > 1:
		return errorAt(nil, "The code loaded from %s must contain only the %s '%s', but has additional definitions or logic",
			file, word(), capitalizedIf(what, name))
	}
	return nil
}

func capitalizedIf(what definitionKind, name string) string {
	if what == anAlias {
		return capitalized(name)
	}
	return name
}

// module returns the module of that name, or nil.
func (c *compiler) module(name string) *layout.Module {
	module, known := c.modules[name]
	if !known {
		var err error
		if module, err = c.env.layout.Module(c.files, name); err != nil {
			failure := catalog.Locate(err, catalog.Position{})
			c.warn("module-metadata", &failure.Position, "%s", failure.Text)
		}
		c.modules[name] = module
	}
	return module
}
