package puppet

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/interpreter"
)

// ignored is what a compile has made of the modules that it does not evaluate.
type ignored struct {
	// used lists those of which a class or an instance is in the catalog.
	used []string
	// inSignature is above zero while the written type of a parameter is evaluated.
	inSignature int
}

// ignores reports whether a plain name, or a module's own, belongs to a module that is not evaluated.
func (e *Environment) ignores(name string) bool {
	if len(e.options.IgnoreModules) == 0 {
		return false
	}
	module, _, _ := strings.Cut(name, "::")
	return slices.Contains(e.options.IgnoreModules, module)
}

// emptyDefinition stands for a class or defined type of an ignored module. It has no code, and takes any parameters.
// No manifest is read, so a name can be both.
func (c *compiler) emptyDefinition(what definitionKind, name string) *definition {
	if !isQualifiedName(name) {
		return nil
	}
	if what == aDefine && strings.Contains(name, "::") {
		if _, isDataType := c.env.layout.DataType(c.files, name); isDataType {
			return nil
		}
	}
	module, _, _ := strings.Cut(name, "::")
	d := &definition{
		what: what, name: name, title: capitalized(name), module: module,
		at: &catalog.Position{}, routine: &syntax.Routine{}, isEmpty: true,
	}
	c.signatures[d] = &namedSignature{Signature: interpreter.NewSignature(nil)}
	if what == aClass {
		c.definitions[name] = d
	}
	return d
}

// prepareEmpty lets other code read the parameters that an ignored class was given.
func (f *frame) prepareEmpty() {
	for _, parameter := range f.resource.Parameters {
		f.Define(parameter.Name, parameter.Value)
	}
	if used := &f.c.ignored.used; !slices.Contains(*used, f.source.module) {
		*used = append(*used, f.source.module)
		f.c.state.Log(catalog.Message{
			Level: catalog.LevelNotice, Code: "ignored-module",
			Text: "The module " + f.source.module + " is ignored: its classes and defined types are empty in this catalog",
		})
	}
}

// asDataType reads the name of a type where only a data type makes sense. If an ignored module is not there to say
// what that is, it takes any value.
func (c *compiler) asDataType(name string, t types.Type) types.Type {
	if _, isResource := t.(*types.Resource); isResource && c.env.ignores(name) && strings.Contains(name, "::") {
		if module, _, _ := strings.Cut(name, "::"); c.module(module) == nil {
			return types.Any
		}
	}
	return t
}

// excusesVariable reports whether a variable that was not found is one of an ignored class, and so undef.
func (c *compiler) excusesVariable(name string, at *catalog.Position) bool {
	class, _, _ := splitVariable(name)
	if class == "" || !c.env.ignores(plainName(class)) {
		return false
	}
	c.warn("ignored-module", at, "$%s is undef, since its module is ignored", name)
	return true
}

// excusesAbsence reports whether a resource that the code names and the catalog lacks may be one that an ignored module
// would have declared. What names it then has no effect.
func (c *compiler) excusesAbsence(id string, at *catalog.Position) bool {
	if len(c.env.options.IgnoreModules) == 0 {
		return false
	}
	name, title, _ := strings.Cut(strings.TrimSuffix(strings.ToLower(id), "]"), "[")
	if name == "class" {
		name = strings.Trim(title, `'"`)
	}
	if c.env.ignores(plainName(name)) {
		return true
	}
	if len(c.ignored.used) > 0 {
		c.warn("ignored-module", at, "%s is not in the catalog, and is taken to come from an ignored module (%s)",
			id, strings.Join(c.ignored.used, ", "))
	}
	return len(c.ignored.used) > 0
}

// excusesAll is [compiler.excusesAbsence] for a list of references.
func (c *compiler) excusesAll(references []value.Value, at *catalog.Position) bool {
	return !slices.ContainsFunc(references, func(ref value.Value) bool { return !c.excusesAbsence(types.Interpolate(ref), at) })
}
