package hiera

import (
	"errors"
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
)

// ErrNotFound is how a back end's call of not_found travels back to Hiera. Whatever runs the back end passes it on,
// wrapped or not, and no rescue may stop it.
var ErrNotFound = errors.New("not_found was called outside a lookup")

// A Context is the Puppet::LookupContext that a back end gets. Its cache lasts as long as its location.
type Context struct {
	search   search
	location *location
}

// TypeName implements [value.Value].
func (*Context) TypeName() string { return "Puppet::LookupContext" }

// String names the type, since the content is no one's business.
func (c *Context) String() string { return c.TypeName() }

// PuppetType implements [types.Typed].
func (c *Context) PuppetType() types.Type {
	t, _ := types.Core(c.TypeName())
	return t
}

type contextMethod struct {
	name  string
	arity int
	run   func(c *Context, args []value.Value, block types.Block) (value.Value, error)
}

func contextMethods() [11]contextMethod {
	return [...]contextMethod{
		{"not_found", 0, func(*Context, []value.Value, types.Block) (value.Value, error) { return nil, ErrNotFound }},
		{"explain", 0, func(*Context, []value.Value, types.Block) (value.Value, error) { return nil, nil }},
		{"interpolate", 1, (*Context).interpolate},
		{"cache", 2, (*Context).cache},
		{"cache_all", 1, (*Context).cacheAll},
		{"cache_has_key", 1, (*Context).cacheHasKey},
		{"cached_value", 1, (*Context).cachedValue},
		{"cached_entries", 0, (*Context).cachedEntries},
		{"cached_file_data", 1, (*Context).cachedFileData},
		{"environment_name", 0, (*Context).environmentName},
		{"module_name", 0, (*Context).moduleName},
	}
}

// ContextMethods returns the names that [Context.Member] knows.
func ContextMethods() []string {
	var names []string
	for _, method := range contextMethods() {
		names = append(names, method.name)
	}
	return names
}

// Member implements [types.HasMembers].
func (c *Context) Member(name string) (types.Method, bool) {
	for _, method := range contextMethods() {
		if method.name == name {
			return func(args []value.Value, block types.Block) (value.Value, error) {
				if len(args) != method.arity {
					return nil, fmt.Errorf("'%s' of %s expects %d arguments, got %d", name, c.TypeName(), method.arity, len(args))
				}
				return method.run(c, args, block)
			}, true
		}
	}
	return nil, false
}

func (c *Context) interpolate(args []value.Value, _ types.Block) (value.Value, error) {
	in := interpolator{search: c.search, at: &c.location.level.at}
	value.Bound(args[0])
	return in.copy(args[0], 0)
}

func (c *Context) cache(args []value.Value, _ types.Block) (value.Value, error) {
	key := args[0]
	if text, ok := value.Text(key); ok {
		key = value.NewFrozenString(text)
	}
	c.location.cache.Set(key, args[1])
	return args[1], nil
}

func (c *Context) cacheAll(args []value.Value, _ types.Block) (value.Value, error) {
	hash, ok := args[0].(*value.Hash)
	if !ok {
		return nil, fmt.Errorf("'cache_all' expects a Hash value, got %s", value.TypeName(args[0]))
	}
	for _, entry := range hash.Entries() {
		c.location.cache.Set(entry.Key, entry.Value)
	}
	return nil, nil
}

func (c *Context) cacheHasKey(args []value.Value, _ types.Block) (value.Value, error) {
	_, found := c.location.cache.Get(args[0])
	return value.Bool(found), nil
}

func (c *Context) cachedValue(args []value.Value, _ types.Block) (value.Value, error) {
	v, _ := c.location.cache.Get(args[0])
	return v, nil
}

func (c *Context) cachedEntries(_ []value.Value, block types.Block) (value.Value, error) {
	if block == nil {
		entries, _ := types.Iterate(c.location.cache.Clone())
		return entries, nil
	}
	takesTwo := false
	if counted, ok := block.(interface{ Arity() (least, most int) }); ok {
		least, _ := counted.Arity()
		takesTwo = least == 2
	}
	for _, entry := range c.location.cache.Entries() {
		args := []value.Value{entry.Key, entry.Value}
		if !takesTwo {
			args = []value.Value{value.NewArray(args...)}
		}
		if _, err := block.Call(args...); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (c *Context) cachedFileData(args []value.Value, block types.Block) (value.Value, error) {
	h := c.search.Hiera
	file, ok := value.Text(args[0])
	if !ok {
		return nil, fmt.Errorf("'cached_file_data' expects a String value, got %s", value.TypeName(args[0]))
	}
	if v, known := h.fileData[file]; known {
		return v, nil
	}
	text, err := h.options.Files.Read(h.absolute(file))
	if err != nil {
		return nil, err
	}
	var v value.Value = value.NewString(text)
	if block != nil {
		if v, err = block.Call(v); err != nil {
			return nil, err
		}
	}
	if h.fileData == nil {
		h.fileData = map[string]value.Value{}
	}
	h.fileData[file] = v
	return v, nil
}

// environmentName is a symbol, whatever Puppet's documentation says.
func (c *Context) environmentName([]value.Value, types.Block) (value.Value, error) {
	return value.Symbol(c.search.options.Environment), nil
}

func (c *Context) moduleName([]value.Value, types.Block) (value.Value, error) {
	if c.location.layer.module == "" {
		return nil, nil
	}
	return value.NewString(c.location.layer.module), nil
}

// ReadData is yaml_data, json_data or hocon_data, for a custom back end that calls one of them.
func (c *Context) ReadData(function string, options *value.Hash) (value.Value, error) {
	file, err := onlyPath(function, options)
	if err != nil {
		return nil, err
	}
	data, err := c.search.readFile(function, file)
	if err != nil {
		return nil, err
	}
	return value.Copy(data.whole), nil
}

// ReadEyaml is eyaml_lookup_key, for a custom back end that calls it.
func (c *Context) ReadEyaml(key string, options *value.Hash) (value.Value, error) {
	file := setting{value: options}.text("path")
	if file == "" {
		return nil, fmt.Errorf("'%s': %s lookup_key function", eyamlFunction, needsPath)
	}
	data, err := c.search.readFile("yaml_data", file)
	if err != nil {
		return nil, err
	}
	if data.entries[key] == nil {
		return nil, ErrNotFound
	}
	result, err := c.search.decryptEntry(data, key, options)
	return result.Value, err
}
