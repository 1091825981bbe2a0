package hiera

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/yamlread"
)

// A config is a hiera.yaml. Compiles share it.
type config struct {
	file                        string
	version                     int
	hierarchy, defaultHierarchy []*level
	// defaultsAt is the place of default_hierarchy, or nil.
	defaultsAt *catalog.Position
	warnings   []catalog.Message
	// These are of version 3: how hiera_hash merges, if not as usual, and why no lookup can use the file.
	hashMerge *value.Hash
	unusable  error
	// These are lookup_options: this layer's merged under those of higher ones, and the outcome made ready for use.
	mergedOptions latest[[2]Result, value.Value]
	keyOptions    latest[Result, *keyOptions]
}

// A level is an entry of a hierarchy, with the defaults filled in.
type level struct {
	name     string
	at       catalog.Position
	protocol string // how the function is called
	function string
	datadir  string
	options  *value.Hash // may be nil
	// locator is the key that gives the locations, or empty.
	locator   string
	locations []string
	extension string // added to a path that lacks it, before version 5
	// firstPaths come before the locations, for one call of a Hiera 3 function.
	firstPaths []string
}

// The protocols of back ends, as hiera.yaml names them.
const (
	dataHash   = "data_hash"
	lookupKey  = "lookup_key"
	dataDig    = "data_dig"
	v3Backend  = "hiera3_backend"
	v4DataHash = "v4_data_hash"
)

const (
	protocolNames = "data_hash, lookup_key, data_dig, or hiera3_backend"
	locatorNames  = "path, paths, glob, globs, uri, uris, or mapped_paths"
)

var configFormat = source.Format[*config]{Name: "hiera.yaml", Parse: parseConfig}

func defaultHierarchy(at catalog.Position, protocol, function, datadir string) []*level {
	return []*level{{
		name: "Common", at: at, protocol: protocol, function: function, datadir: datadir,
		locator: "path", locations: []string{"common.yaml"},
	}}
}

func parseConfig(file, text string) (*config, error) {
	c := &config{file: file, version: 3}
	var root *yaml.Node
	parsed, err := yamlread.Psych{
		OnWarning: func(warning catalog.Message) { c.warnings = append(c.warnings, warning) },
		OnRoot:    func(node *yaml.Node) { root = node },
	}.Parse(file, text)
	if err != nil {
		return nil, unparsable(file, err)
	}
	top := setting{value: value.Freeze(stringifyKeys(parsed)), node: root, at: catalog.Position{File: file, Line: 1}}
	if _, ok := top.value.(*value.Hash); !ok {
		c.warnings = append(c.warnings, catalog.Message{Level: catalog.LevelWarning, Position: top.at,
			Text: "File exists but does not contain a valid YAML hash. Falling back to Hiera version 3 default config"})
		top.value = &value.Hash{}
	}
	version := "3"
	if given := top.entry("version").value; value.Truthy(given) {
		version, _, _ = strings.Cut(rubytext.ToS(given), ".")
	}
	switch version {
	case "5":
		c.version, err = 5, c.readVersion5(top)
	case "4":
		c.version, err = 4, c.readVersion4(top)
	case "3":
		err = c.readVersion3(top)
	default:
		err = catalog.Errorf(top.entry("version").at, "This runtime does not support hiera.yaml version %s", version)
	}
	if err != nil {
		return nil, withWarnings(err, c.warnings)
	}
	return c, nil
}

// withWarnings adds the warnings about a file to an error in it, which they may explain.
func withWarnings(err error, warnings []catalog.Message) error {
	located := catalog.Locate(err, catalog.Position{})
	for _, warning := range warnings {
		located = located.WithNote(warning.Text, warning.Position)
	}
	return located
}

func (c *config) readVersion5(top setting) error {
	if err := version5Shape().check(top); err != nil {
		return err
	}
	defaults := top.entry("defaults")
	if !value.Truthy(defaults.value) {
		standard := value.NewHash(1)
		standard.SetString(dataHash, value.NewFrozenString("yaml_data"))
		defaults.value = standard
	}
	if len(defaults.keysAmong(dataHash, lookupKey, dataDig)) > 1 {
		return catalog.Errorf(defaults.at, "Only one of %s can be defined in defaults", protocolNames)
	}
	if reserved := defaults.entry("options").keysAmong("path", "uri"); len(reserved) > 0 {
		return catalog.Errorf(defaults.entry("options").at,
			"Option key '%s' used in defaults is reserved by Puppet", reserved[0])
	}
	hierarchy := top.entry("hierarchy")
	if !value.Truthy(hierarchy.value) {
		common := value.NewHash(2)
		common.SetString("name", value.NewFrozenString("Common"))
		common.SetString("path", value.NewFrozenString("common.yaml"))
		hierarchy.value = value.NewArray(common)
	}
	read := func(entry setting) (*level, error) { return readLevel(entry, defaults) }
	var err error
	if c.hierarchy, err = readLevels(hierarchy, read); err != nil {
		return err
	}
	for _, entry := range top.entry("plan_hierarchy").items() { // only Bolt uses it
		if _, err := read(entry); err != nil {
			return err
		}
	}
	if entries := top.entry("default_hierarchy"); entries.value != nil {
		c.defaultsAt = &entries.at
		c.defaultHierarchy, err = readLevels(entries, read)
	}
	return err
}

func readLevels(entries setting, read func(setting) (*level, error)) ([]*level, error) {
	var levels []*level
	named := map[string]*level{}
	for _, entry := range entries.items() {
		l, err := read(entry)
		if err != nil {
			return nil, err
		}
		if first := named[l.name]; first != nil {
			return nil, catalog.Errorf(l.at, "Hierarchy name '%s' defined more than once", l.name).
				WithNote("first defined here", first.at)
		}
		levels, named[l.name] = append(levels, l), l
	}
	return levels, nil
}

func readLevel(entry, defaults setting) (*level, error) {
	l := &level{name: entry.text("name"), at: entry.at}
	l.datadir = cmp.Or(entry.text("datadir"), defaults.text("datadir"), "data")
	giver, protocols := entry, entry.keysAmong(dataHash, lookupKey, dataDig, v3Backend, v4DataHash)
	if len(protocols) == 0 {
		giver, protocols = defaults, defaults.keysAmong(dataHash, lookupKey, dataDig)
	}
	locators := entry.keysAmong("path", "paths", "glob", "globs", "uri", "uris", "mapped_paths")
	reserved := entry.entry("options").keysAmong("path", "uri")
	switch {
	case len(protocols) == 0:
		return nil, catalog.Errorf(l.at, "One of %s must be defined in hierarchy '%s'", protocolNames, l.name)
	case len(protocols) > 1:
		return nil, catalog.Errorf(l.at, "Only one of %s can be defined in hierarchy '%s'", protocolNames, l.name)
	case protocols[0] == v3Backend:
		return nil, catalog.Errorf(entry.entry(v3Backend).at, "'%s' is only allowed in the global layer", v3Backend).
			WithCode(v3Backend)
	case len(locators) > 1:
		return nil, catalog.Errorf(l.at, "Only one of %s can be defined in hierarchy '%s'", locatorNames, l.name)
	case len(reserved) > 0:
		return nil, catalog.Errorf(l.at, "Option key '%s' used in hierarchy '%s' is reserved by Puppet", reserved[0], l.name)
	}
	l.protocol, l.function = protocols[0], giver.text(protocols[0])
	l.options, _ = cmp.Or(entry.entry("options").value, defaults.entry("options").value).(*value.Hash)
	if len(locators) == 1 {
		l.locator, l.locations = strings.TrimSuffix(locators[0], "s"), entry.texts(locators[0])
	}
	return l, nil
}

func (c *config) readVersion4(top setting) (err error) {
	if err := version4Shape().check(top); err != nil {
		return err
	}
	c.warnings = append(c.warnings, catalog.Message{
		Level: catalog.LevelWarning, Code: "deprecated", Position: top.entry("version").at,
		Text: "Use of 'hiera.yaml' version 4 is deprecated. It should be converted to version 5",
	})
	datadir := cmp.Or(top.text("datadir"), "data")
	if !value.Truthy(top.entry("hierarchy").value) {
		c.hierarchy = defaultHierarchy(top.at, dataHash, "yaml_data", datadir)
		return nil
	}
	c.hierarchy, err = readLevels(top.entry("hierarchy"), func(entry setting) (*level, error) {
		backend := entry.text("backend")
		if !slices.Contains([]string{"yaml", "json", "hocon"}, backend) {
			return nil, catalog.Errorf(entry.entry("backend").at, "No data provider is registered for backend '%s'", backend)
		}
		l := &level{
			name: entry.text("name"), at: entry.at, protocol: dataHash, function: backend + "_data",
			datadir: cmp.Or(entry.text("datadir"), datadir), locator: "path", locations: entry.texts("paths"),
			extension: "." + strings.Replace(backend, "hocon", "conf", 1),
		}
		if entry.entry("paths").value == nil {
			l.locations = []string{cmp.Or(entry.text("path"), l.name)}
		}
		return l, nil
	})
	return err
}
