package puppet

import (
	"slices"
	"sync/atomic"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
)

// dataTypes is what a compile knows of the names of types that are not built in.
type dataTypes struct {
	known map[string]types.Type
	// declared are the aliases that manifests define among other things. Each is resolved on first use.
	declared map[string]*syntax.TypeAlias
	// written has the names that this compile was the first to meet somewhere. A few make up most mentions.
	written map[string]*writtenName
	// uses lists the names that have been asked for while recording is above zero.
	uses      []typeUse
	recording int
	building  aliasBatch
}

// A typeUse is a plain name with what it meant; nil if it meant nothing.
type typeUse struct {
	name    string
	meaning types.Type
}

// A remembered is something made of types, along with all that it took from the compile that made it.
type remembered[T any] struct {
	value T
	uses  []typeUse
}

// remember returns what build makes, and keeps it in a slot of a shared tree if build says that it depends on
// nothing but the names of types. Another compile takes it only if those names mean the same there; asking also
// loads and records the same files.
func remember[T any](c *compiler, slot *atomic.Value, build func() (v T, constant bool, err error)) (T, error) {
	if kept, ok := slot.Load().(*remembered[T]); ok && c.meanTheSame(kept.uses) {
		return kept.value, nil
	}
	var v T
	var constant bool
	uses, err := c.recordUses(func() (err error) {
		v, constant, err = build()
		return err
	})
	if err == nil && constant {
		slot.Store(&remembered[T]{v, uses})
	}
	return v, err
}

func (c *compiler) meanTheSame(uses []typeUse) bool {
	for _, use := range uses {
		if meaning, err := c.dataType(use.name); err != nil || meaning != use.meaning {
			return false
		}
	}
	return true
}

func (c *compiler) recordUses(run func() error) ([]typeUse, error) {
	d := &c.dataTypes
	start := len(d.uses)
	d.recording++
	err := run()
	var uses []typeUse
	for _, use := range d.uses[start:] {
		if !slices.Contains(uses, use) {
			uses = append(uses, use)
		}
	}
	if d.recording--; d.recording == 0 {
		d.uses = d.uses[:0]
	}
	return uses, err
}

// A writtenName is a name of a type in the code: a built-in type, or else a name to look up.
type writtenName struct {
	core  types.Type
	plain string
}

func (d *dataTypes) nameOf(e *syntax.TypeName) *writtenName {
	name, ok := e.Cache.Load().(*writtenName)
	if ok {
		return name
	}
	if name = d.written[e.Name]; name == nil {
		name = &writtenName{plain: plainName(e.Name)}
		name.core, _ = types.Core(name.plain)
		if d.written == nil {
			d.written = map[string]*writtenName{}
		}
		d.written[e.Name] = name
	}
	e.Cache.Store(name)
	return name
}

func (f *frame) typeName(e *syntax.TypeName) (value.Value, error) {
	name := f.c.dataTypes.nameOf(e)
	if name.core != nil {
		return name.core, nil
	}
	t, err := f.c.dataType(name.plain)
	if err != nil {
		return nil, placed(err, e.Pos())
	}
	if t == nil {
		return nil, errorAt(e.Pos(), "Resource type not found: %s", e.Name).
			WithCode("unknown-type").WithSuggestion(f.c.nearestDataType(name.plain))
	}
	if f.c.ignored.inSignature > 0 {
		return f.c.asDataType(name.plain, t), nil
	}
	return t, nil
}

// dataType returns the alias or resource type of a plain name, or nil.
func (c *compiler) dataType(name string) (t types.Type, err error) {
	d := &c.dataTypes
	if t = d.known[name]; t == nil {
		before := len(d.uses)
		t, err = c.loadDataType(name)
		d.uses = d.uses[:before] // what loading used is behind this one name
	}
	if d.recording > 0 {
		d.uses = append(d.uses, typeUse{name, t})
	}
	return t, err
}

func (c *compiler) loadDataType(name string) (types.Type, error) {
	d := &c.dataTypes
	if d.declared[name] == nil {
		k, err := c.resourceKind(name)
		if err != nil || d.known[name] != nil { // reading manifests may have asked for this very name
			return d.known[name], err
		}
		if k == nil && name == "node" {
			k = c.slabs.newKind("Node", name) // can be referred to, though not declared
		}
		if k != nil {
			d.known[name], _ = c.env.resourceTypes.Get(k.name, func() (types.Type, error) { return &types.Resource{Type: k.name}, nil })
			return d.known[name], nil
		}
	}
	if declared := d.declared[name]; declared != nil {
		return c.alias(name, declared)
	}
	return c.loadAlias(name)
}

// A typeText is a type that was given as a string. Compiles share it.
type typeText struct {
	expression syntax.Expr
	meaning    atomic.Value // see remember
}

// ParseType implements [builtin.Context].
func (f *frame) ParseType(text string) (value.Value, error) {
	t, err := f.c.parseType(text)
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (c *compiler) parseType(text string) (types.Type, error) {
	parsed, err := c.env.typeTexts.Get(text, func() (*typeText, error) {
		expression, err := syntax.ParseExpression(text, syntax.Options{Compat: c.env.options.Compat})
		return &typeText{expression: expression}, err
	})
	var t types.Type
	if err == nil {
		t, err = remember(c, &parsed.meaning, func() (types.Type, bool, error) {
			t, err := (&typeReader{c: c}).read(parsed.expression)
			return t, true, err
		})
	}
	if failure, ok := err.(*catalog.Error); ok && failure.Position.File == "" { //nolint:errorlint // only its own errors lack a file
		return nil, errorAt(nil, "The expression <%s> is not a valid type specification: %s", text, failure.Text)
	}
	return t, err
}
