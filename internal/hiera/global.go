package hiera

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/source"
)

// serverEnvironments is where a packaged Puppet Server keeps its environments.
const serverEnvironments = "/etc/puppetlabs/code/environments"

// openGlobal returns nil if there is no global layer.
func (h *Hiera) openGlobal() (*layer, error) {
	file := h.options.GlobalConfig
	if file == "" {
		return nil, nil
	}
	c, err := configFormat.Load(h.options.Files, file)
	if failure, ok := errors.AsType[*catalog.Error](err); ok && failure.Code == v3Backend {
		return nil, catalog.Errorf(failure.Position,
			"purser cannot run a %s: use one of Hiera 5, such as 'lookup_key: %s'", v3Backend, eyamlFunction).WithCode("unsupported")
	}
	if err != nil {
		return nil, err
	}
	h.warnOfFile(file, c.warnings)
	switch at := (catalog.Position{File: file, Line: 1}); {
	case c.version == 4:
		return nil, catalog.Errorf(at, "hiera.yaml version 4 cannot be used in the global layer")
	case c.defaultsAt != nil:
		return nil, catalog.Errorf(*c.defaultsAt, "'default_hierarchy' is only allowed in the module layer")
	case c.unusable != nil:
		return nil, c.unusable
	case c.version == 3:
		h.warnOnce(at, "deprecated", "Use of 'hiera.yaml' version 3 is deprecated. It should be converted to version 5")
	}
	return &layer{config: c, folder: path.Dir(file), isGlobal: true}, nil
}

// globalDatadir finds a folder of the global layer's data. Where a server would read its own copy of the environment,
// that is the environment being compiled.
func (in *interpolator) globalDatadir(datadir string) string {
	own := "/environments/" + in.options.Environment
	before, below, inEnvironment := strings.Cut(datadir+"/", own+"/")
	if inEnvironment && (before+"/environments" == serverEnvironments || in.options.Files.Kind(before+own) != source.Folder) {
		datadir = join(in.options.Folder, strings.TrimSuffix(below, "/"))
	}
	if in.options.Files.Kind(datadir) != source.Folder {
		in.warnOnce(*in.at, "hiera-datadir", "The global layer finds no data in "+datadir+", which is no folder")
	}
	return datadir
}

// readVersion3 makes a level of each back end.
func (c *config) readVersion3(top setting) error {
	if err := version3Shape(top)(top); err != nil {
		return err
	}
	if err := c.readMergeBehavior(top); err != nil {
		return err
	}
	backends, paths := top.texts("backends"), top.texts("hierarchy")
	if !value.Truthy(top.entry("backends").value) {
		backends = []string{"yaml"}
	}
	if !value.Truthy(top.entry("hierarchy").value) {
		paths = []string{"nodes/%{::trusted.certname}", "common"}
	}
	for i, backend := range backends {
		own, at := top.entry(backend), top.entry("backends").at
		l := &level{
			name: backend, at: own.at, protocol: dataHash, function: backend + "_data", locator: "path", locations: paths,
			datadir:   cmp.Or(own.text("datadir"), serverEnvironments+"/%{::environment}/hieradata"),
			extension: "." + cmp.Or(own.text("extension"), strings.Replace(backend, "hocon", "conf", 1)),
		}
		switch {
		case slices.Contains(backends[:i], backend):
			c.unusable = catalog.Errorf(at, "Backend '%s' is defined more than once", backend)
		case backend == "eyaml":
			l.protocol, l.function = lookupKey, eyamlFunction
			l.options, _ = own.value.(*value.Hash)
		case backend != "yaml" && backend != "json" && backend != "hocon":
			c.unusable = catalog.Errorf(at,
				"purser cannot run the Hiera 3 back end '%s': it has yaml, json, hocon and eyaml", backend).
				WithCode("unsupported")
		}
		c.hierarchy = append(c.hierarchy, l)
	}
	return nil
}

func (c *config) readMergeBehavior(top setting) error {
	switch behavior := top.text("merge_behavior"); behavior {
	case "", "native":
	case "deep", "deeper": // with "deep" it is the lower level that wins
		strategies := map[string]string{"deep": "reverse_deep", "deeper": "unconstrained_deep"}
		c.hashMerge = &value.Hash{}
		c.hashMerge.SetString("strategy", value.NewString(strategies[behavior]))
		if options, ok := top.entry("deep_merge_options").value.(*value.Hash); ok {
			for _, entry := range options.Entries() {
				c.hashMerge.Set(entry.Key, entry.Value)
			}
		}
		value.Freeze(c.hashMerge)
	default:
		return top.entry("merge_behavior").wrong("expects a match for Enum['deep', 'deeper', 'native'], got '%s'", behavior)
	}
	return nil
}

// A version3Scope is a scope as a global layer of version 3 sees it.
type version3Scope struct{ Scope }

func (s version3Scope) Variable(name string) (v value.Value, found bool) {
	switch name {
	case "calling_class":
		v, found = value.NewString(s.CallingClass()), true
	case "calling_class_path":
		v, found = value.NewString(strings.ReplaceAll(s.CallingClass(), "::", "/")), true
	case "calling_module":
		v, found = s.Scope.Variable("module_name")
	default:
		v, found = s.Scope.Variable(name)
	}
	if text, isText := value.Text(v); isText && text == "" {
		v = nil
	}
	return v, found
}

// seesOnlyGlobal reports whether Hiera 3's functions, and interpolations in its data, stop at the global layer.
func (h *Hiera) seesOnlyGlobal() bool {
	environment := h.shared.layers[environmentLayer]
	return environment == nil || environment.config.version < 5
}

// inVersion3 searches a global layer of version 3.
func (s search) inVersion3(l *layer, k key, how strategy) (_ Result, err error) {
	if _, wrapped := s.scope.(version3Scope); !wrapped {
		s.scope = version3Scope{s.scope}
	}
	s.globalOnly = s.globalOnly || s.seesOnlyGlobal()
	if s.legacy && how.kind == mergeHash && l.config.hashMerge != nil {
		if how, err = parseStrategy(l.config.hashMerge); err != nil {
			return Result{}, err
		}
	}
	if s.firstPaths != nil {
		l = l.withFirstPaths(s.firstPaths)
	}
	result, err := s.inLevels(l, false, k, how)
	if err != nil || !result.Found || !s.legacy {
		return result, err
	}
	if _, isHash := result.Value.(*value.Hash); !isHash && (how.kind == mergeHash || how.kind == mergeDeep) {
		return Result{}, fmt.Errorf("The value of '%s' has wrong type, expects a Hash value, got %s",
			k.root, value.TypeName(result.Value))
	}
	if len(k.segments) > 0 && (how.kind == mergeHash || how.kind == mergeUnique) {
		return Result{}, fmt.Errorf("hiera_array and hiera_hash are illegal with dotted keys, such as '%s'", k.text)
	}
	return result, nil
}

// withFirstPaths returns a layer for one call of a Hiera 3 function, whose last argument adds to the top of the hierarchy.
func (l *layer) withFirstPaths(given value.Value) *layer {
	longer := config{file: l.config.file, version: l.config.version}
	for _, each := range l.config.hierarchy {
		level := *each
		level.firstPaths = nil
		for _, item := range value.Flatten(given) {
			level.firstPaths = append(level.firstPaths, rubytext.ToS(item))
		}
		longer.hierarchy = append(longer.hierarchy, &level)
	}
	return &layer{config: &longer, folder: l.folder, isGlobal: true}
}
