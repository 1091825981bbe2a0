package hiera

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/suggest"
)

// A Validator judges configuration and data without a node, and so without looking anything up.
type Validator struct {
	Files  *source.Reader
	Compat int
	// Module is the name of the module that holds the file, or "".
	Module string
	// Global says that a configuration may be that of the global layer.
	Global bool

	log []catalog.Message
}

// validatorHost collects what Hiera logs.
type validatorHost struct{ *Validator }

func (validatorHost) ModuleFolder(string) (string, bool) { return "", false }
func (h validatorHost) Log(m catalog.Message)            { h.log = append(h.log, m) }
func (validatorHost) AddSecret(value.Value)              {}

func (v *Validator) hiera() *Hiera {
	v.log = nil
	return New(Options{Files: v.Files, Compat: v.Compat}, validatorHost{v})
}

func (v *Validator) fail(err error, at catalog.Position) {
	if err != nil {
		v.log = append(v.log, catalog.Locate(err, at).Message)
	}
}

// Config returns the warnings and errors of a hiera.yaml.
func (v *Validator) Config(file string) []catalog.Message {
	h := v.hiera()
	c, err := configFormat.Load(v.Files, file)
	if err == nil && v.Global {
		v.log = append(v.log, c.warnings...)
	} else if err == nil {
		_, err = h.openConfig(file, v.Module)
	}
	if v.fail(err, catalog.Position{File: file}); err != nil {
		return v.log
	}
	for _, l := range slices.Concat(c.hierarchy, c.defaultHierarchy) {
		for _, text := range append([]string{l.datadir}, l.locations...) {
			v.fail(checkInterpolations(text, false), l.at)
		}
	}
	return v.log
}

// Data returns the warnings and errors of a file that a built-in function reads: yaml_data, json_data or hocon_data.
func (v *Validator) Data(function, file string) []catalog.Message {
	data, err := v.hiera().readFile(function, file)
	if err == nil && !data.isHash() {
		err = catalog.Errorf(data.at, "The data must be a hash, not %s", value.TypeName(data.whole))
	}
	if v.fail(err, catalog.Position{File: file}); err != nil {
		return v.log
	}
	for _, entry := range data.whole.(*value.Hash).Entries() {
		name, isText := value.Text(entry.Key)
		if !isText {
			continue
		}
		at := data.entries[name].at
		v.fail(checkStrings(entry.Value), at)
		switch {
		case name == optionsKey:
			v.lookupOptions(entry.Value, at)
		case v.Module != "" && !strings.HasPrefix(name, v.Module+"::"):
			v.log = append(v.log, catalog.Message{Level: catalog.LevelWarning, Code: "hiera-module-key", Position: at,
				Text: fmt.Sprintf("No lookup finds '%s': the keys of a module's data start with '%s::'", name, v.Module)})
		}
	}
	return v.log
}

func (v *Validator) lookupOptions(written value.Value, at catalog.Position) {
	all, isHash := written.(*value.Hash)
	if text, _ := value.Text(written); written == nil || strings.Contains(text, "%{") {
		return
	}
	if !isHash {
		v.fail(fmt.Errorf("%s must be a hash, not %s", optionsKey, value.TypeName(written)), at)
		return
	}
	options, err := newKeyOptions(Result{Value: all, Position: &at})
	if v.fail(err, at); err != nil {
		return
	}
	for _, written := range all.Keys() {
		name, _ := value.Text(written)
		chosen, err := options.of(key{root: name})
		if text, _ := value.Text(chosen.merge); err == nil && !strings.Contains(text, "%{") {
			_, err = parseStrategy(chosen.merge)
		}
		if err != nil {
			failure := *catalog.Locate(err, at)
			failure.Text = fmt.Sprintf("In the %s of '%s': %s", optionsKey, name, failure.Text)
			v.fail(&failure, at)
		}
	}
}

func checkStrings(v value.Value) error {
	check := func(s *value.String) (value.Value, error) { return s, checkInterpolations(s.String(), true) }
	_, err := transform(v, 0, check, func(s *value.String) (value.Value, error) {
		_, err := check(s)
		return s.Clone(), err
	})
	return err
}

// checkInterpolations refuses each %{…} that fails whatever the node. It never quotes the text, which may be a secret.
func checkInterpolations(text string, allowsFunctions bool) error {
	functions := []string{"scope", "lookup", "hiera", "literal", "alias"}
	for rest := text; ; {
		_, after, opened := strings.Cut(rest, "%{")
		expression, after, closed := strings.Cut(after, "}")
		if rest = after; !opened || !closed {
			return nil
		}
		switch function, argument := parseCall(strings.Trim(expression, blanks)); {
		case function == "" && namesNothing(argument):
		case function != "" && !allowsFunctions:
			return errNoFunctionsHere
		case function != "" && !slices.Contains(functions, function):
			return catalog.Errorf(catalog.Position{}, "Unknown interpolation method '%s'", function).
				WithSuggestion(suggest.Nearest(function, functions))
		case function == "alias" && len(text) != len(expression)+len("%{}"):
			return errAliasInText
		case function != "literal":
			if _, ok := parseKey(argument); !ok {
				return errors.New("Syntax error in the key of an interpolation")
			}
		}
	}
}

// A DataMap tells the files that a hiera.yaml may read, for one node or another.
type DataMap struct {
	levels  []levelFiles
	folders []string
}

type levelFiles struct {
	pattern  *regexp.Regexp
	function string
}

// MapData reads a hiera.yaml for the places of its data. If it is broken, they are the default ones.
func MapData(files *source.Reader, file string) *DataMap {
	home, m := filepath.ToSlash(filepath.Dir(file)), &DataMap{}
	levels := defaultHierarchy(catalog.Position{}, dataHash, "yaml_data", "data")
	if c, err := configFormat.Load(files, file); err == nil && len(c.hierarchy) > 0 {
		levels = slices.Concat(c.hierarchy, c.defaultHierarchy)
	}
	for _, l := range levels {
		folder := filepath.ToSlash(filepath.Clean(join(home, l.datadir)))
		if !strings.HasPrefix(home+"/", folder+"/") { // or every file of the project would be data
			m.folders = append(m.folders, folder+"/")
		}
		locations := l.locations
		if l.locator == "mapped_path" {
			locations = locations[len(locations)-1:]
		}
		for _, location := range locations {
			pattern, err := patternFrom(home, join(folder, strings.TrimSuffix(location, l.extension)+l.extension))
			if err == nil && l.locator != "uri" {
				m.levels = append(m.levels, levelFiles{pattern, l.function})
			}
		}
	}
	return m
}

// patternFrom takes the folders that a location shares with home as they are, whatever their names hold.
func patternFrom(home, location string) (*regexp.Regexp, error) {
	for home += "/"; !strings.HasPrefix(location, home); {
		home = home[:strings.LastIndexByte(home[:len(home)-1], '/')+1]
	}
	return regexp.Compile("^" + regexp.QuoteMeta(home) + pathPattern(location[len(home):]) + "$")
}

// pathPattern returns the expression for a path or a glob in which each %{…} is any name.
func pathPattern(path string) string {
	var out strings.Builder
	for braces := 0; path != ""; {
		piece, size := regexp.QuoteMeta(path[:1]), 1
		switch {
		case strings.HasPrefix(path, "%{") && strings.Contains(path, "}"):
			piece, size = "[^/]*", strings.IndexByte(path, '}')+1
		case strings.HasPrefix(path, "**/"):
			piece, size = "(?:.*/)?", len("**/")
		case path[0] == '*':
			piece = "[^/]*"
		case path[0] == '{':
			piece, braces = "(?:", braces+1
		case path[0] == ',' && braces > 0:
			piece = "|"
		case path[0] == '}' && braces > 0:
			piece, braces = ")", braces-1
		}
		out.WriteString(piece)
		path = path[size:]
	}
	return out.String()
}

// Function returns the built-in function that parses a file, or "" if the file is no data or a custom back end reads it.
// A YAML or JSON file in a folder of data counts even if no level names it yet.
func (m *DataMap) Function(file string) string {
	file = filepath.ToSlash(file)
	for _, l := range m.levels {
		if !l.pattern.MatchString(file) {
			continue
		}
		if _, isBuiltIn := formatOf(l.function); isBuiltIn {
			return l.function
		}
		return map[string]string{eyamlFunction: "yaml_data"}[l.function]
	}
	if slices.ContainsFunc(m.folders, func(folder string) bool { return strings.HasPrefix(file, folder) }) {
		return FunctionFor(file)
	}
	return ""
}

// FunctionFor returns the built-in function for a file of data by its ending, or "".
func FunctionFor(file string) string {
	switch filepath.Ext(file) {
	case ".yaml", ".yml", ".eyaml":
		return "yaml_data"
	case ".json":
		return "json_data"
	}
	return ""
}
