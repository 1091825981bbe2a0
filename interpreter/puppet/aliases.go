package puppet

import (
	"maps"
	"strings"

	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/source"
)

// A sharedAlias is a resolved type definition. It holds only literals and names, so it is the same for every node.
type sharedAlias struct {
	// named are the types that it defines by plain name: itself, and the members of a type set.
	named map[string]types.Type
	// only is the one among them, unless there are several. It is set when the alias is shared.
	only types.Type
	uses []typeUse
}

// An aliasBatch is the definitions that one compile is resolving. They may refer to each other, so they are shared
// together, once all are whole. The compile holds the environment's lock meanwhile.
type aliasBatch struct {
	open    bool
	aliases map[*syntax.TypeAlias]*sharedAlias
	// private is set by a name that means nothing, since it might mean something to another compile.
	private bool
}

func (c *compiler) defineAlias(d *definition) error {
	_, isCore := types.Core(d.name)
	if _, isNative := c.env.options.ResourceTypes.Get(d.name); isCore || isNative && !isBundledType(d.name) {
		return errorAt(d.at, "Attempt to redefine the built-in type '%s'", d.alias.Name).WithCode("redefinition")
	}
	if first := c.dataTypes.declared[d.name]; first != nil {
		return errorAt(d.at, "Attempt to redefine the type '%s', which is already defined", d.alias.Name).
			WithCode("redefinition").WithNote("first defined here", *first.Pos())
	}
	c.dataTypes.declared[d.name] = d.alias
	delete(c.dataTypes.known, d.name)
	return nil
}

// An aliasFile is where the name of a type leads. Compiles share it.
type aliasFile struct {
	layout.Found // whose Path is empty if it leads nowhere
	// alias is set if the file is one of Puppet code, and there is nothing to say against it.
	alias *syntax.TypeAlias
}

func (c *compiler) findAlias(name string) *aliasFile {
	return c.env.aliasFiles.Get(c.files, name, func(files *source.Reader) *aliasFile {
		found, exists := c.env.layout.DataType(files, name)
		file := &aliasFile{Found: found}
		if exists && found.Folder != layout.RubyDataTypes {
			parsed, err := c.env.readManifest(files, found.Path, found.Module, c.usage)
			if err == nil && len(parsed.warnings) == 0 && parsed.checkSingle(found.Path, anAlias, name) == nil {
				file.alias = parsed.definitions[0].alias
			}
		}
		return file
	})
}

// loadAlias returns the type that a file defines, by itself or in a type set, or nil.
func (c *compiler) loadAlias(name string) (types.Type, error) {
	switch file := c.findAlias(name); {
	case file.alias != nil:
		return c.alias(name, file.alias)
	case file.Folder == layout.RubyDataTypes:
		return c.loadRubyDataType(name, file.Path)
	case file.Path != "":
		d, err := c.loadSingle(file.Found, anAlias, name)
		if err != nil {
			return nil, err
		}
		return c.alias(name, d.alias)
	}
	for set := name; strings.Contains(set, "::"); {
		set = set[:strings.LastIndex(set, "::")]
		if _, inFile := c.env.layout.DataType(c.files, set); inFile || c.dataTypes.declared[set] != nil {
			if _, err := c.dataType(set); err != nil || c.dataTypes.known[name] != nil {
				return c.dataTypes.known[name], err
			}
		}
	}
	return nil, nil
}

// alias returns the type of a definition, resolving it if no compile has.
func (c *compiler) alias(name string, definition *syntax.TypeAlias) (types.Type, error) {
	if shared, ok := definition.Cache.Load().(*sharedAlias); ok {
		return c.adopt(name, shared), nil
	}
	batch := &c.dataTypes.building
	outermost := !batch.open
	if outermost {
		c.env.aliasLock.Lock()
		defer c.env.aliasLock.Unlock()
		*batch = aliasBatch{open: true}
		defer func() { batch.open = false }()
	}
	if shared, ok := definition.Cache.Load().(*sharedAlias); ok { // by the compile that held the lock
		return c.adopt(name, shared), nil
	}
	built := &sharedAlias{named: map[string]types.Type{}}
	if batch.aliases == nil {
		batch.aliases = map[*syntax.TypeAlias]*sharedAlias{}
	}
	batch.aliases[definition] = built
	reader := &typeReader{c: c, defining: built}
	var err error
	declared := reader.declare(definition.Name, definition.Type)
	built.uses, err = c.recordUses(func() error { return reader.define(declared, definition.Type) })
	if err != nil {
		for _, unfinished := range batch.aliases {
			maps.DeleteFunc(c.dataTypes.known, func(name string, _ types.Type) bool { return unfinished.named[name] != nil })
		}
		batch.private = true
		return nil, err
	}
	if outermost && !batch.private && !c.ruby.hasDataTypes {
		batch.share()
	}
	return built.named[name], nil
}

func (b *aliasBatch) share() {
	for definition, alias := range b.aliases {
		if len(alias.named) == 1 {
			alias.only = alias.named[plainName(definition.Name)]
		}
		definition.Cache.Store(alias)
	}
}

// adopt makes what another compile has resolved known to this one, and returns the type of its name.
func (c *compiler) adopt(name string, shared *sharedAlias) types.Type {
	t := shared.only
	if t != nil {
		c.dataTypes.known[name] = t
	} else {
		maps.Copy(c.dataTypes.known, shared.named)
		t = shared.named[name]
	}
	c.meanTheSame(shared.uses) // for the files that this reads
	return t
}
