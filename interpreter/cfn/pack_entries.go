package cfn

import (
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/suggest"
	"github.com/purser-iac/purser/interpreter/function"
	"github.com/purser-iac/purser/scope"
)

// A layout tells the resources of an instance from its entries, which may stand among them.
type layout struct {
	// resources are opened, but not packaged. Those that had to be are in packaged.
	resources table
	packaged  map[string]bool
	entries   []*entry
	byName    map[string]*entry
}

// An entry instantiates a module: once, or once for each item of a loop.
type entry struct {
	pair
	caller *instance
	// list is nil without a loop. Only Fn::ForEach has a variable, and may name its copies by item.
	list        *snippet
	variable    string
	namedByItem bool

	expanding bool
	// copies is nil until the entry is expanded. bySelector has those of a loop by item, and byName by name.
	copies             []*instance
	bySelector, byName map[string]*instance
}

// laidOut returns the layout. While that is being worked out, it has what is known so far.
func (in *instance) laidOut() (*layout, error) {
	if in.layout == nil {
		in.layout = &layout{byName: map[string]*entry{}}
		if err := in.layOut(); err != nil {
			in.layout = nil
			return nil, err
		}
	}
	return in.layout, nil
}

func (in *instance) layOut() error {
	modules, err := in.section(modulesSection)
	if err != nil {
		return err
	}
	for _, p := range modules.pairs {
		if err := in.addEntry(p); err != nil {
			return err
		}
	}
	resources, err := in.section(resourcesSection)
	if err != nil {
		return err
	}
	for _, p := range resources.pairs {
		if err := in.addResource(p); err != nil {
			return err
		}
	}
	return nil
}

func (in *instance) addResource(p pair) (err error) {
	if isLoop(p.Key) || p.Key == transformKey {
		in.layout.resources.add(p)
		return nil
	}
	if p.Value, err = in.open(p.Value); err != nil {
		return err
	}
	if source := moduleSource(p.Value.Get("Type")); source != nil {
		p.Value = withKey(withKey(p.Value, pair{Key: "Type"}), pair{Key: "Source", Position: source.Position, Value: source})
		return in.addEntry(p)
	}
	if isCall(p.Value) {
		if p.Value, err = in.rewrite(p.Value); err != nil || isRemoval(p.Value) {
			return err
		}
		if in.layout.packaged == nil {
			in.layout.packaged = map[string]bool{}
		}
		in.layout.packaged[p.Key] = true
	}
	in.layout.resources.add(p)
	return nil
}

// moduleSource returns the source that a resource's Type names, or nil for a real resource.
func moduleSource(resourceType *snippet) *snippet {
	if name, argument := callOf(resourceType); name == "Rain::Module" {
		return argument
	}
	if text, _ := resourceType.Text(); strings.HasPrefix(text, "$") {
		return resourceType
	}
	return nil
}

func (in *instance) addEntry(p pair) (err error) {
	e := &entry{pair: p, caller: in}
	if isLoop(p.Key) {
		l, err := parseLoop(p)
		if err != nil {
			return err
		}
		if len(l.body.Entries) != 1 || isLoop(l.body.Entries[0].Key) {
			return catalog.Errorf(p.Position, "%s: a loop in Modules takes a map with one entry", p.Key)
		}
		only := l.body.Entries[0]
		e.Key, e.Value, e.list, e.variable = strings.TrimPrefix(p.Key, loopPrefix), only.Value, l.list, l.variable
		e.namedByItem = strings.Contains(only.Key, "${"+l.variable+"}") || strings.Contains(only.Key, "&{"+l.variable+"}")
	}
	if e.Value, err = in.open(e.Value); err != nil || isRemoval(e.Value) {
		return err
	}
	if err := e.check(); err != nil {
		return err
	}
	if list := e.Value.Get("ForEach"); list != nil {
		e.list, e.Value = list, withKey(e.Value, pair{Key: "ForEach"})
	}
	if first := in.layout.byName[e.Key]; first != nil {
		return catalog.Errorf(e.Position, "Duplicate entry %s", e.Key).WithNote("first declared here", first.Position)
	}
	in.layout.entries, in.layout.byName[e.Key] = append(in.layout.entries, e), e
	return nil
}

func (e *entry) check() error {
	if !isMap(e.Value) && !e.Value.IsNull() {
		return catalog.Errorf(e.Position, "The entry %s must be a map, not %s", e.Key, describe(e.Value))
	}
	if e.Value.Get("Source").IsNull() {
		return catalog.Errorf(e.Position, "The entry %s has no Source", e.Key)
	}
	if inner := e.Value.Find("ForEach"); inner != nil && e.list != nil {
		return catalog.Errorf(inner.Position, "The entry %s has a ForEach inside its Fn::ForEach", e.Key)
	}
	keys := []string{"Source", "Properties", "Overrides", "ForEach", "Condition", "DependsOn", "Metadata"}
	for _, p := range e.Value.Entries {
		if e.caller.checks() && !slices.Contains(keys, p.Key) {
			return catalog.Errorf(p.Position, "The entry %s has the unknown key '%s'", e.Key, p.Key).
				WithSuggestion(suggest.Nearest(p.Key, keys)).WithCode("unknown-key")
		}
	}
	return nil
}

// instances returns the entry's instances, not yet loaded. While its loop is being expanded it has none.
func (e *entry) instances() ([]*instance, error) {
	if e.copies != nil || e.expanding {
		return e.copies, nil
	}
	if e.list == nil {
		e.copies = []*instance{e.caller.newInstance(e.Key, e.Value, e.Position)}
		return e.copies, nil
	}
	e.expanding = true
	defer func() { e.expanding = false }()
	items, err := e.caller.loopItems(e.list, "The ForEach of "+e.Key)
	if err == nil {
		err = e.caller.spend(len(items)*weigh(e.Value, 0), e.Position)
	}
	if err != nil {
		return nil, err
	}
	copies := make([]*instance, len(items))
	e.bySelector, e.byName = map[string]*instance{}, map[string]*instance{}
	for i, item := range items {
		name := e.Key + strconv.Itoa(i)
		if e.namedByItem {
			name = e.Key + lettersAndDigits(item)
		}
		if e.byName[name] != nil {
			return nil, catalog.Errorf(e.Position, "Two items of the loop %s give the name %s", e.Key, name)
		}
		copies[i] = e.caller.newInstance(name, e.copyFor(i, item), e.Position)
		if e.byName[name] = copies[i]; e.bySelector[item] == nil {
			e.bySelector[item] = copies[i]
		}
	}
	e.copies = copies
	return copies, nil
}

// copyFor returns the entry as one item of its loop has it.
func (e *entry) copyFor(index int, item string) *snippet {
	number := strconv.Itoa(index)
	marks := []string{
		"${$Identifier}", item, "&{$Identifier}", item, "$Identifier", item,
		"${$Index}", number, "&{$Index}", number, "$Index", number,
	}
	if e.variable != "" {
		marks = append(marks, "${"+e.variable+"}", item, "&{"+e.variable+"}", item)
	}
	replace := replacing(marks...)
	var visit func(s *snippet) (*snippet, error)
	visit = func(s *snippet) (*snippet, error) {
		if name, ok := refOf(s); ok && name == e.variable && name != "" {
			return newText(item, s.Position), nil
		}
		if s.Kind == function.Scalar {
			return replaceText(s, replace), nil
		}
		return mapParts(replaceKeys(s, replace), visit)
	}
	copied, _ := visit(e.Value)
	return copied
}

// pick returns the copy that an index or an item selects, or nil.
func (e *entry) pick(selector string) *instance {
	if index, err := strconv.Atoi(selector); err == nil && isDigits(selector) && index < len(e.copies) {
		return e.copies[index]
	}
	if picked := e.bySelector[selector]; picked != nil || !e.namedByItem {
		return picked
	}
	return e.byName[e.Key+selector]
}

func (in *instance) newInstance(name string, written *snippet, at catalog.Position) *instance {
	prefix := in.scope.Prefix + name
	container := &catalog.Resource{
		ID: "Module[" + prefix + "]", Type: "Module", Title: prefix, Container: true, Position: at, DeclaredBy: in.scope.Resource,
	}
	return &instance{
		packager: in.packager, caller: in, name: name, entry: written,
		scope: &scope.Scope{Parent: in.scope, Prefix: prefix, Resource: container},
	}
}

// position is that of the instance's entry.
func (in *instance) position() catalog.Position {
	if in.isRoot() {
		return catalog.Position{File: in.file}
	}
	return in.scope.Resource.Position
}

// load reads the module and loads its parameters, whose values stay unpackaged until they are read.
func (in *instance) load() error {
	if in.loaded {
		return nil
	}
	err := in.follow(step{in: in.caller, kind: "entry", name: in.name}, in.position(), func() error {
		in.loading = true
		defer func() { in.loading = false }()
		if err := in.caller.enter(in.position(), in.read); err != nil {
			return err
		}
		return in.enter(in.position(), in.loadParameters)
	})
	in.loaded = err == nil
	return err
}

func (in *instance) read() (err error) {
	if err := in.spend(instanceCost, in.position()); err != nil {
		return err
	}
	source := in.entry.Get("Source")
	if in.file, err = in.caller.locate(source); err != nil {
		return err
	}
	if err = in.checkRecursion(); err == nil {
		in.document, err = in.files.template(in.file)
	}
	if err != nil && catalog.Locate(err, catalog.Position{}).Position.IsZero() {
		return catalog.Errorf(source.Position, "The Source of %s: %w", in.name, err)
	}
	return in.state.Trace(err, in.scope.Resource)
}
