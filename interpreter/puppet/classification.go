package puppet

import (
	"cmp"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// defaultEnvironment is that of a node which names none.
const defaultEnvironment = "production"

// A Classification is what an external node classifier says of a node. No compile changes it.
type Classification struct {
	Classes []Class
	// Parameters become variables of the top scope, and hide facts of the same names there.
	Parameters catalog.Parameters
	// Environment, unless it is empty, replaces the node's own.
	Environment string
	// Files are the absolute paths that were read or sought for it. They count among the catalog's.
	Files []string
}

// A Class is one that a classifier gives a node. With parameters it is declared like a resource, and without, included.
type Class struct {
	Name       string
	Parameters catalog.Parameters
	Position   catalog.Position
}

// environment returns the name of the environment that the node is compiled in.
func (n *Node) environment() string {
	return cmp.Or(n.Classification.Environment, n.Environment, defaultEnvironment)
}

// seedClassification sets the classifier's variables, and lists its classes.
func (c *compiler) seedClassification() error {
	given := &c.node.Classification
	for _, file := range given.Files {
		c.files.Touch(file)
	}
	if name := c.node.environment(); name != cmp.Or(c.node.Environment, defaultEnvironment) {
		c.state.Log(catalog.Message{
			Level: catalog.LevelNotice, Code: "classifier-environment",
			Text: "The classifier chooses the environment " + name + ": the same code is compiled under that name",
		})
	}
	for i := range given.Classes { // so the catalog lists them twice, as Puppet's does
		if err := c.addClassName(given.Classes[i].Name); err != nil {
			return placed(err, &given.Classes[i].Position)
		}
	}
	for _, parameter := range given.Parameters {
		name, at := parameter.Name, parameter.Origin.Position
		if name == "environment" || name == "trusted" {
			continue
		}
		if slices.Contains([]string{"module_name", "title", "name", "facts", "server_facts"}, name) {
			return errorAt(at, "Cannot reassign variable '$%s', which Puppet sets itself: the classifier has such a parameter", name).
				WithCode("reassignment")
		}
		if _, hides := c.node.Facts.GetString(name); hides {
			c.warn("classifier-hides-fact", at, "The classifier's parameter '%s' hides the fact, which stays in $facts", name)
		}
		v := value.Copy(parameter.Value)
		if symbol, ok := v.(value.Symbol); ok {
			v = value.NewString(string(symbol))
		}
		c.top.Define(name, v)
	}
	return nil
}

// declareClassified adds the classifier's classes to the catalog, under the node's scope if there is one: first
// those with parameters, then the others. They are evaluated later, with the instances of defined types that wait.
func (c *compiler) declareClassified() error {
	f := cmp.Or(c.nodeFrame, c.top)
	previous, err := c.state.Push(&f.Scope)
	if err != nil {
		return err
	}
	defer c.state.Pop(previous)
	first, classes := len(c.resources), c.node.Classification.Classes
	for _, withParameters := range []bool{true, false} {
		for i := range classes {
			if class := &classes[i]; withParameters == (len(class.Parameters) > 0) {
				if err := f.declareClassified(class); err != nil {
					return placed(err, &class.Position)
				}
			}
		}
	}
	c.waiting = append(c.waiting, c.resources[first:]...)
	return nil
}

func (f *frame) declareClassified(class *Class) error {
	d, err := f.c.findClass(class.Name)
	if err != nil {
		return err
	}
	if len(class.Parameters) == 0 {
		_, err = f.ensureClass(d, &class.Position, 0)
		return err
	}
	r := f.newResource(f.c.classKind, d.title, &class.Position)
	r.definition, r.source = d, d
	if class.Name != d.name { // Puppet seeks the parameters under the class's own name
		f.c.warn("classifier-class-name", &class.Position,
			"Puppet drops the classifier's parameters for '%s', since the class is called '%s'", class.Name, d.name)
		return f.addClass(r, &class.Position, 0)
	}
	for _, parameter := range class.Parameters {
		parameter.Value = value.Copy(parameter.Value)
		r.Parameters = append(r.Parameters, parameter)
	}
	return f.addClass(r, &class.Position, 0)
}
