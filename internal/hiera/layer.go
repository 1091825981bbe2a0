package hiera

import (
	"path"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/source"
)

// A layer is a hiera.yaml as one compile uses it.
type layer struct {
	config   *config
	folder   string
	module   string // empty for the environment
	isGlobal bool

	// The hierarchies hold until one of the watched variables has another value.
	hierarchy, defaults [][]location
	watched             []watched
	resolved            bool

	// read is the data of all the hierarchy, once allRead.
	read    []*dataSet
	allRead bool

	defaultOptions *keyOptions
}

// A watched variable is one that the paths depend on.
type watched struct {
	key         key
	root, value value.Value
}

func (h *Hiera) namespace(module string) (*namespace, error) {
	if space := h.modules[module]; space != nil {
		return space, nil
	}
	space := &namespace{module: module}
	var err error
	if module == "" {
		space.layers[globalLayer], err = h.openGlobal()
		h.global = &namespace{layers: space.layers}
		if h.options.Folder != "" && err == nil {
			space.layers[environmentLayer], err = h.openLayer(h.options.Folder, "", h.options.Provider)
		}
		h.shared = space
	} else if _, err = h.namespace(""); err == nil {
		space.layers = h.shared.layers
		if space.layers[moduleLayer], err = h.openModule(module); space.layers[moduleLayer] == nil {
			space = h.shared
		}
	}
	if err != nil {
		return nil, err
	}
	h.modules[module] = space
	return space, nil
}

// providerFormat reads the data_provider of a metadata.json, which modules from before Hiera 5 have.
var providerFormat = source.Format[string]{Name: "data_provider", Parse: func(file, text string) (string, error) {
	if !strings.Contains(text, `"data_provider"`) {
		return "", nil
	}
	parsed, _ := jsonread.Options{Ruby: true}.Parse(file, text) // a broken file is not Hiera's to report
	return setting{value: parsed}.text("data_provider"), nil
}}

func (h *Hiera) openModule(module string) (_ *layer, err error) {
	folder, ok := h.host.ModuleFolder(module)
	if !ok {
		return nil, nil
	}
	provider := ""
	if metadata := folder + "/metadata.json"; h.options.Files.Kind(metadata) == source.File {
		if provider, err = providerFormat.Load(h.options.Files, metadata); err != nil {
			return nil, err
		}
	}
	return h.openLayer(folder, module, provider)
}

// openLayer returns nil where there is no data.
func (h *Hiera) openLayer(folder, module, provider string) (*layer, error) {
	c, err := h.openConfig(path.Join(folder, "hiera.yaml"), module)
	if err != nil {
		return nil, err
	}
	if provider != "" && (c == nil || c.version < 5) {
		if c, err = legacyConfig(c, folder, module, provider); err != nil {
			return nil, err
		}
	}
	if c == nil {
		return nil, nil
	}
	return &layer{config: c, folder: folder, module: module}, nil
}

func (h *Hiera) openConfig(file, module string) (*config, error) {
	if h.options.Files.Kind(file) == source.Missing {
		return nil, nil
	}
	c, err := configFormat.Load(h.options.Files, file)
	if err != nil {
		return nil, err
	}
	h.warnOfFile(file, c.warnings)
	where, at := "an environment", catalog.Position{File: file, Line: 1}
	if module != "" {
		where = "a module"
	}
	switch {
	case c.version == 3 && file == h.options.GlobalConfig: // where control repositories for Hiera 3 keep it
		return nil, nil
	case c.version == 3 && h.options.Compat >= 8:
		return nil, catalog.Errorf(at,
			"hiera.yaml version 3 cannot be used in %s, only as the global layer (--hiera-config)", where)
	case c.version == 3:
		h.warnOnce(at, "deprecated", "hiera.yaml version 3 found at the root of "+where+" was ignored; "+
			"the global layer (--hiera-config) can be in that version")
		return nil, nil
	case c.defaultsAt != nil && module == "":
		return nil, catalog.Errorf(*c.defaultsAt, "'default_hierarchy' is only allowed in the module layer")
	}
	return c, nil
}

// legacyConfig applies a data provider that is named in metadata.json or environment.conf.
func legacyConfig(c *config, folder, module, provider string) (*config, error) {
	at, owner, kind := catalog.Position{File: folder + "/metadata.json"}, module, "module"
	if module == "" {
		at.File, owner, kind = folder+"/environment.conf", "environment", "environment"
	}
	switch {
	case provider == "none":
		return nil, nil
	case provider == "hiera" && c != nil:
		return c, nil
	case provider == "hiera":
		return &config{file: at.File, version: 5, hierarchy: defaultHierarchy(at, dataHash, "yaml_data", "data")}, nil
	case provider == "function":
		only := &level{name: "Legacy function", at: at, protocol: v4DataHash, function: owner + "::data"}
		return &config{file: at.File, version: 5, hierarchy: []*level{only}}, nil
	}
	return nil, catalog.Errorf(at, "cannot find %s_data_provider '%s'", kind, provider)
}

// inHierarchy searches a layer, which may be nil, or else its default_hierarchy.
func (s *search) inHierarchy(l *layer, defaults bool, k key, how strategy) (Result, error) {
	switch {
	case l == nil:
		return Result{}, nil
	case l.config.version == 3:
		return s.inVersion3(l, k, how)
	}
	return s.inLevels(l, defaults, k, how)
}

func (s *search) inLevels(l *layer, defaults bool, k key, how strategy) (Result, error) {
	if err := s.enter(k.text); err != nil {
		return Result{}, err
	}
	defer s.leave()
	if !l.resolved || !l.holdsIn(s.scope) {
		if err := s.resolve(l); err != nil {
			return Result{}, err
		}
	}
	levels := l.hierarchy
	if defaults {
		levels = l.defaults
	}
	return how.combine(len(levels), func(i int) (Result, error) { return s.inLevel(levels[i], &k, how) })
}

func (l *layer) watch(k key, root, v value.Value) {
	// Nothing can change or hide these, nor a top variable once it is set.
	if name, top := strings.CutPrefix(k.root, "::"); root != nil && (top || name == "facts" || name == "trusted") {
		return
	}
	if !slices.ContainsFunc(l.watched, func(w watched) bool { return w.key.text == k.text }) {
		l.watched = append(l.watched, watched{k, root, v})
	}
}

func (l *layer) holdsIn(scope Scope) bool {
	for i := range l.watched {
		w := &l.watched[i]
		if root, _ := scope.Variable(w.key.root); root != w.root {
			if v, _, err := w.key.dig(root); err != nil || !value.Same(v, w.value) {
				return false
			}
		}
	}
	return true
}

// resolve finds the locations of a layer for the variables of the scope. As in Puppet, back ends lose their caches.
func (s *search) resolve(l *layer) (err error) {
	l.resolved, l.allRead, l.watched = false, false, nil
	if l.hierarchy, err = s.resolveLevels(l, l.config.hierarchy); err != nil {
		return err
	}
	l.defaults, err = s.resolveLevels(l, l.config.defaultHierarchy)
	l.resolved = err == nil
	return err
}

func (s *search) resolveLevels(l *layer, levels []*level) ([][]location, error) {
	resolved := make([][]location, len(levels))
	for i, each := range levels {
		in := interpolator{search: search{Hiera: s.Hiera, scope: s.scope}, layer: l, at: &each.at}
		var err error
		if resolved[i], err = in.locations(each); err != nil {
			return nil, locate(err, &each.at)
		}
	}
	return resolved, nil
}
