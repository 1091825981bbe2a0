package rubyapi

import (
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/settings"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/versions"
)

func puppetClasses() []ruby.Definition {
	no := value.Bool(false)
	return []ruby.Definition{
		{Name: "Puppet", Module: true, ClassMethods: puppetMethods, Constants: func() []ruby.Constant {
			return []ruby.Constant{{Name: "PUPPETVERSION", Make: func(in *ruby.Interpreter) (value.Value, error) {
				return ofRepeatable(in).version(), nil
			}}}
		}},
		{Name: "PuppetX", Module: true},
		// These hold classes that load on first use.
		{Name: "Puppet::Context"}, {Name: "Puppet::Pops::Adapters", Module: true}, {Name: "Facter::Util", Module: true},
		{Name: "Puppet::Util", Module: true, Functions: utilMethods},
		{Name: "Puppet::Util::Logging", Module: true, Methods: loggingMethods},
		{Name: "Puppet::Util::Log", Wraps: isLogEntry, Methods: logEntryMethods, ClassMethods: logClassMethods},
		{Name: "Puppet::Util::Package", Module: true, Functions: methods(ruby.Method{Name: "versioncmp", Min: 2, Max: 3,
			Run: versioncmp})},
		{Name: "Puppet::Util::Platform", Module: true,
			Functions: methods(constant("windows? jruby? solaris? fips_enabled?", no))},
		{Name: "Puppet::Util::Execution", Module: true, Functions: methods(
			ruby.Method{Name: "execute execpipe", Max: ruby.Any, Run: func(c ruby.Call) (value.Value, error) {
				return nil, c.Unsupported("running a program with Puppet::Util::Execution." + c.Name())
			}},
		)},
		{Name: "Puppet::Pops::Lookup", Module: true, ClassMethods: methods(
			ruby.Method{Name: "lookup", Min: 6, Run: func(c ruby.Call) (value.Value, error) {
				return c.SendBlock(c.Args[5], "answer", c.Block, c.Args[:5]...)
			}}, partial(),
		)},
		{Name: "Puppet::Pops::PuppetStack", Module: true, ClassMethods: stackMethods},
		{Name: "Facter", Module: true, ClassMethods: facterMethods},
		{Name: "Object", Methods: translationMethods},
	}
}

func puppetMethods() []ruby.Method {
	return slices.Concat(loggingMethods(), []ruby.Method{
		repeatableReader("version", (*Bridge).version),
		hostReader("minor_version", func(b *Bridge) value.Value {
			version := settings.Version(b.Context().Compat())
			return value.NewString(version[:strings.LastIndex(version, ".")])
		}),
		named("[]", 0, func(c ruby.Call, name string) (value.Value, error) {
			b := ofRepeatable(c.Interpreter)
			v := c.Given(func() value.Value { return b.setting(name) })
			c.Lend(v)
			return v, nil
		}),
		named("[]=", 1, func(c ruby.Call, name string) (value.Value, error) {
			Of(c.Interpreter).settings[name] = c.Arg(1)
			return c.Arg(1), nil
		}),
		singleReader("settings", "Puppet::Settings"),
		singleReader("features", "Puppet::Util::Feature"),
		singleReader("run_mode", "Puppet::Util::RunMode"),
		named("lookup", 0, lookupContext),
		hostReader("runtime", func(b *Bridge) value.Value {
			services := value.NewHash(1)
			services.Set(value.Symbol("facter"), b.in.Class("Facter"))
			return services
		}),
		partial(),
	})
}

func (b *Bridge) version() value.Value {
	return value.NewString(settings.Version(b.Context().Compat()))
}

func (b *Bridge) setting(name string) value.Value {
	if v, changed := b.settings[name]; changed {
		return v
	}
	v := b.topVariable("settings::" + name)
	switch text, isText := value.Text(v); name {
	case "strict", "default_file_terminus", "facts_terminus", "node_terminus", "catalog_terminus", "storeconfigs_backend":
		if isText {
			return value.Symbol(text)
		}
	}
	return v
}

func lookupContext(c ruby.Call, name string) (value.Value, error) {
	b := Of(c.Interpreter)
	switch name {
	case "global_scope":
		return b.scopeObject(b.host.Top()), nil
	case "current_environment":
		return b.single(environmentClass), nil
	case "trusted_information":
		return c.New("Puppet::Context::TrustedInformation", b.topVariable("trusted"))
	case "loaders":
		return b.single(loadersClass), nil
	case "environments":
		return c.New("Puppet::Environments")
	case "http", "root_environment", "plugins":
		return nil, c.Unsupported("Puppet.lookup(:" + name + ")")
	}
	if c.Block == nil {
		return nil, c.Raise(errorClass, "Unable to lookup '%s'", name)
	}
	return c.Yield()
}

func utilMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "absolute_path?", Min: 1, Max: 2, Run: isAbsolutePath},
		{Name: "deterministic_rand_int", Min: 2, Run: deterministicRand},
		{Name: "deterministic_rand", Min: 2, Run: func(c ruby.Call) (value.Value, error) {
			n, err := deterministicRand(c)
			if err != nil {
				return nil, err
			}
			return c.Send(n, "to_s")
		}},
	}
}

func deterministicRand(c ruby.Call) (value.Value, error) {
	generator, err := c.New("Random", c.Args[0])
	if err != nil {
		return nil, err
	}
	return c.Send(generator, "rand", c.Args[1])
}

func isAbsolutePath(c ruby.Call) (value.Value, error) {
	path, _ := value.Text(c.Args[0])
	source := `^/`
	switch c.Arg(1) {
	case nil, value.Symbol("posix"):
	case value.Symbol("windows"):
		source = `^(?:[A-Za-z]:[\\/]|[\\/]{2}[^\\/]+[\\/][^\\/])` // a drive, or a server and a share
	default:
		return nil, c.Raise("Puppet::DevError", "unknown platform in absolute_path?")
	}
	pattern, err := regex.Compile(source, 0)
	if err != nil {
		return nil, err
	}
	matches, err := pattern.Matches(path)
	return value.Bool(matches), err
}

func versioncmp(c ruby.Call) (value.Value, error) {
	var texts [2]string
	for i := range texts {
		var err error
		if texts[i], err = c.ToText(c.Args[i]); err != nil {
			return nil, err
		}
		if value.Truthy(c.Arg(2)) {
			texts[i] = versions.TrimZeros(texts[i])
		}
	}
	return value.Int(versions.Compare(texts[0], texts[1])), nil
}

func stackMethods() []ruby.Method {
	frame := func(at catalog.Position) value.Value {
		if at.File == "" {
			at.File = "unknown"
		}
		return value.NewArray(value.NewString(at.File), value.Int(at.Line))
	}
	return []ruby.Method{
		hostReader("stacktrace", func(b *Bridge) value.Value {
			frames := value.NewArray()
			for _, at := range b.host.Stack() {
				frames.Append(frame(at))
			}
			return frames
		}),
		hostReader("top_of_stack", func(b *Bridge) value.Value {
			if stack := b.host.Stack(); len(stack) > 0 {
				return frame(stack[0])
			}
			return value.NewArray()
		}),
	}
}

// translationMethods leave texts in English.
func translationMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "_", Min: 1, Run: func(c ruby.Call) (value.Value, error) { return c.Args[0], nil }},
		{Name: "n_", Min: 3, Run: func(c ruby.Call) (value.Value, error) {
			if c.Args[2] == value.Value(value.Int(1)) {
				return c.Args[0], nil
			}
			return c.Args[1], nil
		}},
	}
}

// facterMethods answer from the node's facts, where Puppet would ask the compiling machine.
func facterMethods() []ruby.Method {
	return []ruby.Method{
		named("value", 0, func(c ruby.Call, name string) (value.Value, error) {
			return ofRepeatable(c.Interpreter).fact(name), nil
		}),
		named("fact []", 0, func(c ruby.Call, name string) (value.Value, error) {
			if v := ofRepeatable(c.Interpreter).fact(name); v != nil {
				return c.New("Facter::Util::Fact", value.NewString(name), v)
			}
			return nil, nil
		}),
		hostReader("to_hash", func(b *Bridge) value.Value { return value.Copy(b.host.Facts()) }),
		hostReader("list", func(b *Bridge) value.Value { return value.Copy(value.NewArray(b.host.Facts().Keys()...)) }),
		repeatableReader("version", func(b *Bridge) value.Value { return b.fact("facterversion") }),
		constant("debug warn warnonce debugonce loadfacts clear flush", nil),
		partial(),
	}
}

// fact returns a copy.
func (b *Bridge) fact(name string) value.Value {
	return b.in.Copy(b.in.Given(func() value.Value { return b.findFact(name) }))
}

// findFact follows a name with dots into structured facts.
func (b *Bridge) findFact(name string) value.Value {
	name = strings.ToLower(name)
	v, found := b.host.Facts().GetString(name)
	if found {
		return v
	}
	v = b.host.Facts()
	for key := range strings.SplitSeq(name, ".") {
		switch collection := v.(type) {
		case *value.Hash:
			v, _ = collection.GetString(key)
		case *value.Array:
			i, err := strconv.Atoi(key)
			if err != nil || i < 0 || i >= collection.Len() {
				return nil
			}
			v = collection.Items[i]
		default:
			return nil
		}
	}
	return v
}
