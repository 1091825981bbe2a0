package cfn

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/suggest"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

// transformKey among resources, outputs or mappings is none of them, but a macro's business.
const transformKey = "Fn::Transform"

// A member is a resource on its way to the root, with what the enclosing entries do to it.
type member struct {
	pair
	home *instance
	// writer is home, or nil if the resource is packaged already.
	writer  *instance
	leftOut bool
	// conditions are the undecided ones: its own, then those of the entries from the inside out.
	conditions []*snippet
	overrides  []override
	// added are the DependsOn of overrides and entries.
	added []addedDependency
}

type override struct {
	changes *snippet
	module  *instance
}

type addedDependency struct {
	names  *snippet
	writer *instance
}

func (m *member) isResource() bool { return !isLoop(m.Key) && m.Key != transformKey }

func (m *member) id() string {
	if !m.isResource() {
		return m.Key
	}
	return m.home.scope.Prefix + m.Key
}

// gather lists the instance's members, its nested ones too, and hands its other sections to the root.
// No resource is packaged yet, since an enclosing entry may still override it.
func (in *instance) gather() error {
	own, err := in.laidOut()
	if err == nil {
		err = in.contribute()
	}
	if err != nil {
		return err
	}
	for _, p := range own.resources.pairs {
		m := &member{pair: p, home: in, writer: in}
		if own.packaged[p.Key] {
			m.writer = nil
		}
		if wanted, err := m.prepare(); err != nil {
			return err
		} else if wanted {
			in.members = append(in.members, m)
		}
	}
	for _, e := range own.entries {
		copies, err := e.instances()
		if err != nil {
			return err
		}
		for _, child := range copies {
			if err := child.instantiate(); err != nil {
				return err
			}
			in.members = append(in.members, child.members...)
		}
	}
	return nil
}

func checkResource(p pair) error {
	switch {
	case !isMap(p.Value) && !p.Value.IsNull():
		return catalog.Errorf(p.Position, "The resource %s must be a map, not %s", p.Key, describe(p.Value))
	case p.Value.Get("Type").IsNull():
		return catalog.Errorf(p.Position, "The resource %s has no Type", p.Key)
	}
	return nil
}

// prepare decides a resource's own IfParam, IfNotParam and Condition. Only the last can be overridden.
func (m *member) prepare() (wanted bool, err error) {
	if !m.isResource() {
		return true, nil
	}
	if err := checkResource(m.pair); err != nil {
		return false, err
	}
	if wanted, err = m.meetsIfParam(); err != nil || !wanted {
		return false, err
	}
	own, err := m.writer.conditionKey(m.Value.Get("Condition"))
	m.setCondition(own)
	return true, err
}

func (m *member) setCondition(c condition) {
	if m.leftOut, m.conditions = c.truth == builtin.False, nil; c.truth == builtin.Undecided {
		m.conditions = []*snippet{c.name}
	}
}

// meetsIfParam also removes those keys, and the maps that they leave empty.
func (m *member) meetsIfParam() (bool, error) {
	metadata := m.Value.Get("Metadata")
	rain, met := metadata.Get("Rain"), true
	for _, key := range []string{"IfParam", "IfNotParam"} {
		written := rain.Get(key)
		if written == nil || m.home.isRoot() {
			continue
		}
		name, err := m.writer.text(written, key)
		if err != nil {
			return false, err
		}
		given, err := m.home.isGiven(name, written.Position)
		if err != nil {
			return false, err
		}
		met, rain = met && given == (key == "IfParam"), withKey(rain, pair{Key: key})
		metadata := withKey(metadata, pair{Key: "Rain", Value: unlessEmpty(rain)})
		m.Value = withKey(m.Value, pair{Key: "Metadata", Value: unlessEmpty(metadata)})
	}
	return met, nil
}

func unlessEmpty(s *snippet) *snippet {
	if len(s.Entries) == 0 {
		return nil
	}
	return s
}

// instantiate gathers the members of a module, and applies its entry to them.
func (in *instance) instantiate() error {
	guard, err := in.guarded()
	if err != nil || guard.truth == builtin.False {
		return err
	}
	if err := in.load(); err != nil {
		return err
	}
	if err := in.enter(in.position(), in.gather); err != nil {
		return err
	}
	if err := in.applyOverrides(); err != nil {
		return err
	}
	dependsOn := in.entry.Get("DependsOn")
	for _, m := range in.members {
		if guard.truth == builtin.Undecided {
			m.conditions = append(m.conditions, guard.name)
		}
		if dependsOn != nil {
			m.added = append(m.added, addedDependency{dependsOn, in.caller})
		}
	}
	return in.spend(len(in.members)*snippetCost, in.position())
}

func (in *instance) applyOverrides() error {
	written := in.entry.Find("Overrides")
	if written == nil {
		return nil
	}
	pairs, err := in.pairsOf(*written, true)
	if err != nil {
		return err
	}
	byName := make(map[string]*member, len(in.members))
	for _, m := range in.members {
		if m.isResource() {
			byName[m.id()[len(in.scope.Prefix):]] = m
		}
	}
	for _, p := range pairs {
		if p.Value, err = in.open(p.Value); err == nil {
			err = in.checkOverride(p)
		}
		m := byName[p.Key]
		if err == nil && m != nil && isMap(p.Value) {
			err = in.applyOverride(m, p.Value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (in *instance) checkOverride(p pair) error {
	if found, err := in.hasResource(p.Key); !found {
		if err != nil {
			return err
		}
		return catalog.Errorf(p.Position, "Overrides: %s (%s) has no resource '%s'", in.name, in.fromRoot(in.file), p.Key).
			WithSuggestion(suggest.Nearest(p.Key, in.layout.resources.keys())).WithCode("unknown-resource")
	}
	if !isMap(p.Value) {
		if in.checks() && !isRemoval(p.Value) {
			return catalog.Errorf(p.Position, "Overrides: the changes to %s must be a map, not %s", p.Key, describe(p.Value))
		}
		return nil
	}
	keys := []string{
		"Properties", "Metadata", "CreationPolicy", "UpdatePolicy", "DeletionPolicy", "UpdateReplacePolicy", "Condition", "DependsOn",
	}
	for _, change := range p.Value.Entries {
		if !slices.Contains(keys, change.Key) {
			in.warn(catalog.Errorf(change.Position, "Overrides: '%s' of %s cannot be overridden, and is ignored", change.Key, p.Key).
				WithSuggestion(suggest.Nearest(change.Key, keys)).WithCode("unknown-key"))
		}
	}
	if properties := p.Value.Get("Properties"); isMap(properties) {
		for _, property := range properties.Entries {
			if in.declaration(property.Key) != nil {
				return catalog.Errorf(property.Position, "Overrides: cannot override %s of %s, which is a parameter of the module: "+
					"give it in the entry's Properties", property.Key, p.Key)
			}
		}
	}
	return nil
}

func (in *instance) applyOverride(m *member, changes *snippet) error {
	merged := newMap(changes.Position)
	for _, change := range changes.Entries {
		switch change.Key {
		case "Condition":
			c, err := in.caller.conditionKey(change.Value)
			if err != nil {
				return err
			}
			m.setCondition(c)
		case "DependsOn":
			m.added = append(m.added, addedDependency{change.Value, in.caller})
		case "Properties", "Metadata", "CreationPolicy", "UpdatePolicy", "DeletionPolicy", "UpdateReplacePolicy":
			if !change.Value.IsNull() {
				merged.Entries = append(merged.Entries, change)
			}
		}
	}
	m.overrides = append(m.overrides, override{merged, in})
	return nil
}

// build returns the member as the packaged template has it.
func (m *member) build() (body *snippet, err error) {
	// These two keys hold names, so they are packaged apart. A null keeps their places.
	body = m.Value
	for _, key := range [...]string{"Condition", "DependsOn"} {
		if body.Get(key) != nil {
			body = withKey(body, pair{Key: key, Value: &snippet{}})
		}
	}
	writer := m.writer
	for _, o := range m.overrides {
		if o.module != m.home { // a module sees its nested resources as they come out
			body, err = writer.rewrite(body)
			writer = nil
		}
		if err == nil {
			body, err = merger{writer, o.module}.merge(body, o.changes)
		}
		if writer = nil; err != nil {
			return nil, err
		}
	}
	if body, err = writer.rewrite(body); err != nil {
		return nil, err
	}
	if properties := body.Find("Properties"); properties != nil && properties.Value.IsNull() {
		body = withKey(body, pair{Key: "Properties", Value: newMap(properties.Position)})
	}
	guard, err := m.home.conjunction(m.conditions)
	if err != nil {
		return nil, err
	}
	dependsOn, err := m.dependsOn()
	body = withKey(body, pair{Key: "Condition", Position: m.Position, Value: guard})
	return withKey(body, pair{Key: "DependsOn", Position: m.Position, Value: dependsOn}), err
}

// buildOther packages a Fn::Transform, or a loop of the root. The resources in that may depend on an entry too.
func (m *member) buildOther() (*snippet, error) {
	packaged, err := m.writer.rewrite(m.Value)
	if err != nil || !isLoop(m.Key) {
		return packaged, err
	}
	return m.home.dependsOnInLoop(pair{Key: m.Key, Position: m.Position, Value: packaged})
}

func (in *instance) dependsOnInLoop(p pair) (*snippet, error) {
	if !isLoop(p.Key) {
		names, err := (&member{pair: p, writer: in}).dependsOn()
		return withKey(p.Value, pair{Key: "DependsOn", Value: names}), err
	}
	l, err := parseLoop(p)
	if err != nil {
		return nil, err
	}
	body := newMap(l.body.Position, slices.Clone(l.body.Entries)...)
	for i := 0; err == nil && i < len(body.Entries); i++ {
		body.Entries[i].Value, err = in.dependsOnInLoop(body.Entries[i])
	}
	return newList(p.Value.Position, p.Value.Items[0], l.list, body), err
}

// dependsOn returns the packaged DependsOn, or nil for none.
func (m *member) dependsOn() (*snippet, error) {
	written := m.Value.Get("DependsOn")
	ids, err := m.writer.dependsOn(written)
	for i := 0; err == nil && i < len(m.added); i++ {
		var more []*snippet
		more, err = m.added[i].writer.dependsOn(m.added[i].names)
		ids = append(ids, more...)
	}
	if len(ids) > max(1, len(itemsOf(written))) { // what is only as it was written keeps its repeats
		seen := make(map[string]bool, len(ids))
		ids = slices.DeleteFunc(ids, func(id *snippet) bool {
			name, isName := textOf(id)
			repeated := isName && seen[name]
			seen[name] = true
			return repeated
		})
	}
	switch {
	case err != nil || len(ids) == 0 && (!isList(written) || len(written.Items) > 0):
		return nil, err
	case len(ids) == 1 && !isList(written):
		return ids[0], nil
	}
	return newList(m.Position, ids...), nil
}
