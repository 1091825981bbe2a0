package rubyapi

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// innerModules returns the classes and modules that real Puppet has in one of its modules.
func innerModules(owner string) string {
	switch owner {
	case "Puppet":
		return `Application Confine Etc FileBucket FileServing Forge Graph HTTP Indirector
			Network Pal Parameter Property Provider Relationship Reports Runtime SSL Transaction Type X509`
	case "Puppet::Util":
		return `Autoload CharacterEncoding ClassGen Colors Diff Docs IniConfig Lockfile Metric POSIX Profiler
			RubyGems SUIDManager Storage SymbolicFileMode TagSet Tagging Windows`
	case "Puppet::Pops":
		return `Adaptable Issues LabelProvider Model Parser Patterns Pcore Resource
			Serialization Time Types Utils Validation Visitor`
	case "Puppet::Pops::Adapters":
		return "DocumentationAdapter LoaderAdapter"
	case "Puppet::Pops::Evaluator":
		return "Closure Collectors DeferredResolver EvaluatorImpl LiteralEvaluator Runtime3Converter Runtime3Support"
	case "Puppet::Pops::Lookup":
		return "Explainer HieraConfig Interpolation LookupAdapter LookupKey SubLookup"
	case "Facter":
		return "Core"
	case "Facter::Util":
		return "Resolution"
	case "Puppet::Parser":
		return "AST ParserFactory Relationship TypeLoader"
	}
	return ""
}

// missingConstant makes a part of Puppet that purser lacks an error that no rescue hides.
func (b *Bridge) missingConstant(owner *ruby.Class, name string) (value.Value, bool, error) {
	if !slices.Contains(strings.Fields(innerModules(owner.Name())), name) {
		return nil, false, nil
	}
	return nil, false, b.in.Unsupported(owner.Name() + "::" + name)
}

// partial is the method_missing of a class of which only a part is built. It cannot tell a method that is lacking
// from a misspelt one, so it lets no rescue hide either. Ruby's probes for conversions are answered as usual.
func partial() ruby.Method {
	return ruby.Method{Name: "method_missing", Min: 1, Max: ruby.Any, Private: true,
		Run: func(c ruby.Call) (value.Value, error) {
			name, _ := c.Args[0].(value.Symbol)
			if strings.HasPrefix(string(name), "to_") || name == "coerce" {
				return nil, c.NoMethod(c.Self, string(name))
			}
			owner := c.ClassOf(c.Self).String() + "#"
			if module, ok := c.Self.(*ruby.Class); ok {
				owner = module.String() + "."
			}
			return nil, c.Unsupported(owner + string(name))
		}}
}
