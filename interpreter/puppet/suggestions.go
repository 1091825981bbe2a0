package puppet

import (
	"maps"
	"slices"
	"strings"

	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/internal/suggest"
)

// namesNear returns the names that are loaded, those of all modules, and those in a folder of name's module.
func (c *compiler) namesNear(name, folder string) []string {
	names := slices.Collect(maps.Keys(c.definitions))
	moduleName, _, _ := strings.Cut(name, "::")
	var moduleNames []string
	for _, module := range c.env.layout.Modules() {
		moduleNames = append(moduleNames, module.Name)
	}
	module := c.module(moduleName)
	if module == nil {
		module = c.module(suggest.Nearest(moduleName, moduleNames))
	}
	if module != nil {
		names = append(names, module.Definitions(c.files, folder)...)
	}
	return names
}

func (c *compiler) nearestClass(name string) string {
	return suggest.Nearest(name, c.namesNear(name, "manifests"))
}

func (c *compiler) resourceTypeNames(name string) []string {
	return slices.Concat(c.env.options.ResourceTypes.Names(), c.env.layout.Names(c.files, layout.RubyTypes),
		c.namesNear(name, "manifests"))
}

func (c *compiler) nearestResourceType(name string) string {
	return suggest.Nearest(name, c.resourceTypeNames(name))
}

func (c *compiler) nearestDataType(name string) string {
	common := strings.Fields("any array binary boolean callable class collection data deferred enum float hash integer " +
		"notundef numeric optional pattern regexp resource scalar semver sensitive string struct timespan timestamp " +
		"tuple type undef variant")
	return capitalized(suggest.Nearest(name, slices.Concat(common, slices.Collect(maps.Keys(c.dataTypes.declared)),
		c.resourceTypeNames(name), c.namesNear(name, layout.TypeAliases))))
}

func (c *compiler) nearestFunction(name string) string {
	return suggest.Nearest(name, slices.Concat(c.env.options.Functions.Names(), slices.Collect(maps.Keys(c.functions)),
		c.env.layout.Names(c.files, layout.RubyFunctions), c.env.layout.Names(c.files, layout.LegacyFunctions),
		c.namesNear(name, layout.PuppetFunctions)))
}

// nearestVariable seeks among the variables that f sees, or with own among only its own and inherited ones.
func (f *frame) nearestVariable(name string, own bool) string {
	var names []string
	for ; f != nil && (!own || f != f.c.top); f = f.outer {
		for _, variable := range f.Variables() {
			names = append(names, variable.Name)
		}
	}
	return suggest.Nearest(name, names)
}
