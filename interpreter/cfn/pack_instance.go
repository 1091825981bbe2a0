package cfn

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/interpreter/function"
	"github.com/purser-iac/purser/scope"
)

// A packager is the first step of one compile.
type packager struct {
	*compile
	root *instance
	// invoked are the instances that Fn::Invoke made.
	invoked    []*instance
	signatures map[*snippet]*signature
	verified   map[[2]string]bool
	result     template

	// steps are what is being packaged, outermost first, and opened has the number of each.
	steps  []step
	opened map[step]int
	// depth counts the rewrites under way, and base those that belong to other values than the present one.
	depth, base int
}

// An instance is one use of a module, or the root. The nil instance is the scope of what is packaged already:
// rewriting there changes nothing.
type instance struct {
	*packager
	caller *instance
	// scope has the prefix, and the parameters as variables.
	scope *scope.Scope

	// name is the entry's, or that of its copy, and entry what the caller wrote for it.
	name  string
	entry *snippet
	guard *condition
	// replaced are the properties that Fn::Invoke gives, if it made this instance.
	replaced []*argument

	loading, loaded bool
	file            string
	document        *snippet
	signature       *signature
	given           map[string]*argument

	sections   [sectionCount]*table
	layout     *layout
	conditions map[string]*condition
	outputs    map[string]*argument
	members    []*member
}

func (in *instance) isRoot() bool { return in.caller == nil }

// fromRoot spells a path from the root template's folder.
func (p *packager) fromRoot(file string) string {
	if relative, err := filepath.Rel(path.Dir(p.root.file), file); err == nil {
		return filepath.ToSlash(relative)
	}
	return file
}

// A step is a named thing that is being packaged. To meet it again on the way is a cycle.
type step struct {
	in         *instance
	kind, name string
	// written tells apart the properties that two calls of Fn::Invoke give to one entry.
	written *snippet
}

func (s step) String() string {
	if s.in == nil || s.in.isRoot() {
		return s.kind + " " + s.name
	}
	return s.kind + " " + s.name + " of " + s.in.scope.Prefix
}

// follow does the work of a step, unless it is under way.
func (p *packager) follow(s step, at catalog.Position, work func() error) error {
	if first, open := p.opened[s]; open {
		var chain []string
		for _, each := range p.steps[first:] {
			chain = append(chain, each.String())
		}
		return catalog.Errorf(at, "The %s depends on itself, a cycle: %s => %s", s, strings.Join(chain, " => "), s).WithCode("cycle")
	}
	if len(p.steps) >= maxSteps {
		return tooDeep(at)
	}
	p.opened[s], p.steps = len(p.steps), append(p.steps, s)
	err := work()
	delete(p.opened, s)
	p.steps = p.steps[:len(p.steps)-1]
	return err
}

// enter does some work in the instance's scope. An error leaves with the chain of instances.
func (in *instance) enter(at catalog.Position, work func() error) error {
	previous, err := in.state.Push(in.scope)
	if err != nil {
		return catalog.Locate(err, at)
	}
	base := in.base
	in.base = in.depth
	err = work()
	in.base = base
	in.state.Pop(previous)
	if err == nil {
		return nil
	}
	return in.state.Trace(catalog.Locate(err, at), in.scope.Resource)
}

// Go cannot recover from a stack overflow.
const (
	maxSteps    = 5000
	maxRewrites = 50_000
)

func tooDeep(at catalog.Position) error {
	return catalog.Errorf(at, "Values, constants and included files nest too deep").WithCode("limit")
}

// A sectionKind is a section of a template whose keys are names.
type sectionKind uint8

const (
	parametersSection sectionKind = iota
	mappingsSection
	conditionsSection
	resourcesSection
	modulesSection
	outputsSection
	constantsSection
	packagesSection
	sectionCount
)

func (k sectionKind) String() string {
	return [...]string{"Parameters", "Mappings", "Conditions", "Resources", "Modules", "Outputs", "Constants", "Packages"}[k]
}

// section returns the entries of a section, as they are written. While it is being opened or its loops are being
// expanded, it has those that the file itself spells out.
func (in *instance) section(kind sectionKind) (*table, error) {
	if in.sections[kind] != nil {
		return in.sections[kind], nil
	}
	written := []*pair{in.document.Find(kind.String())}
	if kind == constantsSection || kind == packagesSection {
		written = append(written, in.document.Get("Rain").Find(kind.String()))
	}
	in.sections[kind] = &table{}
	if written[0] != nil {
		in.sections[kind].pairs = written[0].Value.Entries
	}
	complete := &table{}
	for _, each := range written {
		if each == nil {
			continue
		}
		pairs, err := in.pairsOf(*each, kind != modulesSection)
		if err != nil {
			in.sections[kind] = nil
			return nil, err
		}
		if complete.pairs == nil {
			complete.pairs = pairs[:len(pairs):len(pairs)]
			continue
		}
		for _, p := range pairs {
			complete.add(p)
		}
	}
	in.sections[kind] = complete
	return complete, nil
}

// pairsOf returns the entries under a key that must hold a map, without packaging their values.
func (in *instance) pairsOf(p pair, expandLoops bool) ([]pair, error) {
	opened, err := in.open(p.Value)
	switch {
	case err != nil || opened.IsNull() || isRemoval(opened):
		return nil, err
	case opened.Kind != function.Map:
		return nil, catalog.Errorf(p.Position, "%s must be a map, not %s", p.Key, document.Describe(opened))
	case expandLoops:
		return in.expand(opened.Entries)
	}
	return opened.Entries, nil
}

// lookUp finds a name in a section of the instance or of an enclosing one, the root's too.
func (in *instance) lookUp(kind sectionKind, name string) (owner *instance, found *pair, err error) {
	for ; in != nil; in = in.caller {
		entries, err := in.section(kind)
		if err != nil {
			return nil, nil, err
		}
		if found = entries.get(name); found != nil {
			return in, found, nil
		}
	}
	return nil, nil, nil
}
