// Package hiera answers lookups as Puppet's Hiera 5 does.
//
// A [Hiera] belongs to one compile. Configuration and data files are parsed once for the process, frozen and shared;
// what a lookup returns is the caller's own copy. Most lookups are for class parameters and find nothing, so a miss
// allocates nothing and costs one map access for each file that exists.
package hiera

import (
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/usage"
)

// Options describe the environment.
type Options struct {
	Files *source.Reader
	// Folder holds the environment's hiera.yaml, if it has one. Empty is no environment layer.
	Folder string
	// GlobalConfig is the hiera.yaml of the global layer, or empty.
	GlobalConfig string
	Eyaml        EyamlOptions
	// Node is the certname, by which files that no other node will read are known. It may be empty.
	Node string
	// Environment is the name that back ends are told.
	Environment string
	// Provider is the environment_data_provider of environment.conf, which few set.
	Provider string
	// Compat is 7 or 8.
	Compat int
	// WorkingFolder is where a back end's relative paths, such as those of eyaml's keys, are sought before Folder.
	WorkingFolder string
	// Getenv reads the environment variables that hiera.yaml names as holding eyaml's keys. It may be nil.
	Getenv func(name string) string
	// Usage, which may be nil, is told each key that a lookup finds in a file.
	Usage *usage.Recorder
}

// A Host is the compile that Hiera works for.
type Host interface {
	ModuleFolder(name string) (string, bool)
	Log(catalog.Message)
	// AddSecret hides the texts in v from all output for people.
	AddSecret(v value.Value)
}

// A Scope is the place from which a lookup is made. It is not kept beyond the lookup.
type Scope interface {
	// Variable looks up a plain or qualified name, logging nothing. A variable that was set to undef is found.
	Variable(name string) (value.Value, bool)
	// CallingClass names the innermost class around the scope. At the top it is empty.
	CallingClass() string
	// ReturnTypes loads a function, and returns the return types that its signatures declare.
	ReturnTypes(function string) (declared []types.Type, found bool, err error)
	// CallFunction calls a back end, or new.
	CallFunction(name string, args []value.Value) (value.Value, error)
	ParseType(text string) (value.Value, error)
}

// A Request is a question. Only Key is needed.
type Request struct {
	Key string
	// Merge is nil, the name of a strategy, or a hash of its options.
	Merge value.Value
	// Overrides and Defaults answer the interpolations in data before and after variables and Hiera do.
	Overrides, Defaults *value.Hash
	// Legacy names the function of Hiera 3 that asks, if one does.
	Legacy string
	// FirstPaths, which may be nil, is the path or array of paths that such a function puts above a version 3 hierarchy.
	FirstPaths value.Value
}

// A Result is an answer. A key whose value is undef is found.
type Result struct {
	Value value.Value
	Found bool
	// Position is the key in the file of highest priority, or the entry of hiera.yaml that names a custom back end.
	// It is shared, and must not be changed.
	Position *catalog.Position
}

// A Step is one place that a lookup tried.
type Step struct {
	// Key differs from the request's for lookup_options and for interpolations, whose Depth is above 0.
	Key   string
	Depth int
	// Config is the hiera.yaml, and Level the name of its entry.
	Config, Level string
	// Location is a path, a URI or empty, and Missing tells that there is no file at the path.
	Location string
	Missing  bool
	Result   Result
}

// Limits on what interpolations, which can multiply, may make of one request.
const (
	maxNesting = 200
	maxLookups = 200_000
	maxText    = 64 << 20
)

// Hiera is the state of one compile's lookups.
type Hiera struct {
	// Explain, if set, is told every step.
	Explain func(Step)

	options  Options
	host     Host
	shared   *namespace            // for keys that name no module
	global   *namespace            // for searches that see no other layer
	modules  map[string]*namespace // by the first segment of a key
	open     []string              // the keys and variables being resolved, outermost first
	lookups  int                   // since the outermost began
	warned   map[string]bool
	fileData map[string]value.Value // what back ends made of files, by path
	facts    map[string]factText    // by expression
	own      *source.Reader         // of the files that are named after the node
}

// A namespace holds what the keys with one prefix share.
type namespace struct {
	module  string
	layers  [layerCount]*layer // nil where there is none
	options *keyOptions        // nil until read
}

// The layers, from the highest priority.
const (
	globalLayer = iota
	environmentLayer
	moduleLayer
	layerCount
)

// New returns a Hiera that has read nothing yet.
func New(options Options, host Host) *Hiera {
	return &Hiera{
		options: options, host: host, modules: map[string]*namespace{}, warned: map[string]bool{}, facts: map[string]factText{},
	}
}

// Lookup finds a key. An error that has no position is about the request.
func (h *Hiera) Lookup(scope Scope, request Request) (Result, error) {
	if len(h.open) == 0 {
		h.lookups = 0
	}
	s := search{Hiera: h, scope: scope, overrides: request.Overrides, defaults: request.Defaults}
	if request.Legacy != "" {
		h.warnOnce(catalog.Position{}, "deprecated", "The function '"+request.Legacy+"' is deprecated in favor of using 'lookup'")
		if _, err := h.namespace(""); err != nil {
			return Result{}, err
		}
		s.legacy, s.firstPaths, s.globalOnly = true, request.FirstPaths, h.seesOnlyGlobal()
	}
	return s.lookup(request.Key, request.Merge)
}

// A search is a request under way.
type search struct {
	*Hiera
	scope               Scope
	overrides, defaults *value.Hash
	// These are for Hiera 3, and hold for the lookups that interpolations make too.
	legacy, globalOnly bool
	firstPaths         value.Value
}

func (s *search) lookup(text string, merge value.Value) (Result, error) {
	if rest, ok := strings.CutPrefix(text, optionsKey); ok && (rest == "" || rest[0] == '.') {
		return Result{}, nil
	}
	if s.lookups++; s.lookups > maxLookups {
		return Result{}, fmt.Errorf("the interpolations of one key make more than %d lookups", maxLookups)
	}
	k, ok := parseKey(text)
	if !ok || k.numericRoot {
		return Result{}, fmt.Errorf("Syntax error in key: '%s'", text)
	}
	space, err := s.global, error(nil)
	if !s.globalOnly {
		if own, wrapped := s.scope.(version3Scope); wrapped { // an interpolation leaves the global layer
			unwrapped := *s
			unwrapped.scope, s = own.Scope, &unwrapped
		}
		if space, err = s.namespace(k.module()); err != nil {
			return Result{}, err
		}
	}
	if merge == nil && s.surelyMisses(space, k) {
		return Result{}, nil
	}
	options, err := s.optionsFor(space, k)
	if err != nil {
		return Result{}, err
	}
	if merge == nil {
		merge = options.merge
	}
	how, err := parseStrategy(merge)
	if err != nil {
		return Result{}, err
	}
	result, err := k.digInto(how.combine(layerCount, func(i int) (Result, error) {
		return s.inHierarchy(space.layers[i], false, k, how)
	}))
	if err == nil && !result.Found {
		result, err = k.digInto(s.inDefaults(space, k))
	}
	if err != nil || !result.Found || options.convertTo == nil {
		return result, err
	}
	result.Value, err = s.convert(k, options.convertTo, result.Value)
	return result, locate(err, result.Position)
}

// enter marks a key or variable as being resolved, until leave is called.
func (h *Hiera) enter(name string) error {
	if slices.Contains(h.open, name) {
		return fmt.Errorf("Lookup of key '%s' failed: Recursive lookup detected in [%s]", name, strings.Join(h.open, ", "))
	}
	if len(h.open) >= maxNesting {
		return fmt.Errorf("Lookup of key '%s' failed: interpolations nest deeper than %d", h.open[0], maxNesting)
	}
	h.open = append(h.open, name)
	return nil
}

func (h *Hiera) leave() { h.open = h.open[:len(h.open)-1] }

// first reports whether this is the first time that the compile asks about a topic.
func (h *Hiera) first(topic string) bool {
	if h.warned[topic] {
		return false
	}
	h.warned[topic] = true
	return true
}

func (h *Hiera) warnOnce(at catalog.Position, code, text string) {
	if h.first(at.File + text) {
		h.host.Log(catalog.Message{Level: catalog.LevelWarning, Code: code, Text: text, Position: at})
	}
}

// warnOfFile logs what was found when a file was parsed, which another compile may have done.
func (h *Hiera) warnOfFile(file string, warnings []catalog.Message) {
	if len(warnings) > 0 && h.first(file) {
		for _, warning := range warnings {
			h.host.Log(warning)
		}
	}
}

// locate places an error unless it has a place.
func locate(err error, at *catalog.Position) error {
	if err == nil || at == nil {
		return err
	}
	return catalog.Locate(err, *at)
}
