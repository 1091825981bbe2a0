package rubytype

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

const providerBaseName = "Puppet::Provider"

// providers are those of one type. Their files and class bodies run only once a block of the type needs what they
// declare: which is the default, a constant, or a method of the class. No provider is ever instantiated.
type providers struct {
	list []*provider
	// loaded is true once loading has been tried, and whole if nothing in it failed.
	loaded, whole bool
}

type provider struct {
	name   string
	parent ruby.Value
	body   *ruby.Proc
	class  *ruby.Class // nil until the body runs
	// isDefault says that the node's facts meet one of its defaultfor.
	isDefault bool
}

func (ps *providers) named(name string) *provider {
	if i := slices.IndexFunc(ps.list, func(p *provider) bool { return p.name == name }); i >= 0 {
		return ps.list[i]
	}
	return nil
}

func provide(c ruby.Call, t *typeClass) (ruby.Value, error) {
	unknown := ruby.NewObject(c.Class(providerName), nil)
	if t.native {
		return unknown, nil
	}
	if name := rubytext.ToS(c.Args[0]); t.providers.named(name) == nil {
		t.providers.list = append(t.providers.list, &provider{name: name, parent: option(c.Arg(1), "parent"), body: c.Block})
	}
	return unknown, t.providify()
}

// loadProviders reports whether all is known that the providers declare.
func (t *typeClass) loadProviders() bool {
	ps, l := &t.providers, t.loader
	if ps.loaded || t.native {
		return ps.whole
	}
	ps.loaded = true
	defer l.enter(true).resume()
	err := t.runProviders()
	if ps.whole = err == nil; !ps.whole {
		l.logf(catalog.LevelDebug, catalog.Position{}, "The providers of the type %s cannot be read: %v", t.name, err)
	}
	return ps.whole
}

func (t *typeClass) runProviders() error {
	for _, file := range t.loader.host.ProviderFiles(t.name) {
		if _, err := t.loader.in.Require(file); err != nil {
			return err
		}
	}
	for _, p := range t.providers.list {
		if err := t.buildProvider(p, 0); err != nil {
			return err
		}
	}
	return nil
}

func (t *typeClass) buildProvider(p *provider, depth int) error {
	if p.class != nil {
		return nil
	}
	l, parent := t.loader, t.loader.standIn(providerBaseName)
	if class, ok := p.parent.(*ruby.Class); ok && !class.IsModule() {
		parent = class
	} else if p.parent != nil {
		sibling := t.providers.named(rubytext.ToS(p.parent))
		if sibling == nil || depth > len(t.providers.list) {
			return l.in.Unsupported("the parent of a provider")
		}
		if err := t.buildProvider(sibling, depth+1); err != nil {
			return err
		}
		parent = sibling.class
	}
	p.class = l.in.NewClass(parent)
	for _, method := range []ruby.Method{
		{Name: "name", Run: give(value.Symbol(p.name))},
		{Name: "commands optional_commands has_command", Min: 1, Max: 2, Run: declareCommands},
		{Name: "notdefaultfor", Max: ruby.Any, Run: notBuilt(providerBaseName + ".")},
		{Name: "defaultfor", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			met, err := factsMeet(c, c.Args[0])
			p.isDefault = p.isDefault || met
			return nil, err
		}},
	} {
		p.class.Singleton().Define(method)
	}
	return runClassBody(l.in, p.class, nil, p.body)
}

// declareCommands gives the class a method for each program, which cannot be run.
func declareCommands(c ruby.Call) (ruby.Value, error) {
	names := c.Args[:1]
	if programs, ok := c.Args[0].(*value.Hash); ok {
		names = programs.Keys()
	}
	for _, name := range names {
		c.Self.(*ruby.Class).Singleton().Define(ruby.Method{Name: rubytext.ToS(name), Max: ruby.Any, Run: notBuilt("the program ")})
	}
	return nil, nil
}

// factsMeet reports whether each fact in a hash has one of the values that stand with it, in any case.
func factsMeet(c ruby.Call, conditions ruby.Value) (bool, error) {
	hash, err := c.ToHash(conditions)
	if err != nil {
		return false, err
	}
	for _, entry := range hash.Entries() {
		if entry.Key == value.Symbol("feature") {
			return false, c.Unsupported("a default that depends on a feature")
		}
		fact, err := c.Send(c.Class("Facter"), "value", entry.Key)
		if err != nil {
			return false, err
		}
		text := strings.ToLower(rubytext.ToS(fact))
		if text == "" || !slices.ContainsFunc(listOf(entry.Value), func(wanted ruby.Value) bool {
			if pattern, ok := wanted.(*regex.Regexp); ok {
				matches, _ := pattern.Matches(text) // one that takes too long does not match
				return matches
			}
			return strings.ToLower(rubytext.ToS(wanted)) == text
		}) {
			return false, nil
		}
	}
	return true, nil
}

// defaultProvider returns the only provider, or else the only one that the facts make a default. It is taken to be
// suitable. In any other case the machine decides, and the result is nil.
func (t *typeClass) defaultProvider() *provider {
	if !t.loadProviders() {
		return nil
	}
	chosen := t.providers.list
	if len(chosen) > 1 {
		chosen = slices.DeleteFunc(slices.Clone(chosen), func(p *provider) bool { return !p.isDefault })
	}
	if len(chosen) != 1 {
		return nil
	}
	return chosen[0]
}

// readProvider returns the name that was given or that the type's own default chose, and else the default provider's.
func (r *resource) readProvider(p *parameter) (ruby.Value, error) {
	name, err := p.read(stepValue)
	if err != nil && r.given.Value("provider") == nil && !isOverridden(p.class.class, "default") {
		if chosen := r.class.defaultProvider(); chosen != nil {
			return value.Symbol(chosen.name), nil
		}
	}
	return name, err
}

func errAsksProvider(c ruby.Call) error { return c.Unsupported("a provider") }

// providerMethods are those of the object that stands for a resource's provider. It can tell its class alone.
func providerMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "class", Run: func(c ruby.Call) (ruby.Value, error) {
			if owner, ok := ruby.DataOf[providerOwner](c.Self); ok && owner.class.loadProviders() {
				name, err := owner.get("provider")
				if p := owner.class.providers.named(rubytext.ToS(name)); p != nil && err == nil {
					return p.class, nil
				}
			}
			return nil, errAsksProvider(c)
		}},
		{Name: "method_missing == != equal? nil?", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			return nil, errAsksProvider(c)
		}},
	}
}

// providerOwner is the [ruby.Object.Data] of such an object.
type providerOwner struct{ *resource }

// providersConstant returns a constant that the providers of the type being judged define, as they have at the agent.
func (l *Loader) providersConstant(owner *ruby.Class, name string) (ruby.Value, bool, error) {
	isBase := owner.Name()+"::"+name == providerBaseName
	if l.loading || l.judged == nil || !isBase && (l.judged.providers.loaded || owner.Name() == "Puppet") {
		return nil, false, nil
	}
	switch {
	case !l.judged.loadProviders():
		return nil, false, nil
	case isBase:
		return l.standIn(providerBaseName), true, nil
	}
	return owner.FindConstant(name, true)
}
