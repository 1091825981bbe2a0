package rubyworker

import (
	"embed"
	"path"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/rubyapi"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/source"
)

// The worker is given the text of all code in modules, so that it is the compile's version and counts among its files.

// Run runs a file as the body of a class.
func (s *Session) Run(file string, within *ruby.Class) (ruby.Value, error) {
	return s.requestFile("run", file, within)
}

// Render renders the text of an ERB template.
func (s *Session) Render(file, text string, self ruby.Value) (ruby.Value, error) {
	return s.request("render", value.NewFrozenString(file), value.NewFrozenString(text), self)
}

// Load runs a file at the top level.
func (s *Session) Load(file string) (ruby.Value, error) { return s.requestFile("load", file, nil) }

// Require is Load for a file that may have run already.
func (s *Session) Require(file string) (bool, error) {
	if s.required[file] {
		return false, nil
	}
	s.required[file] = true
	_, err := s.Load(file)
	s.required[file] = err == nil
	return err == nil, err
}

func (s *Session) requestFile(kind, file string, within ruby.Value) (ruby.Value, error) {
	text, err := s.in.Host.Files.Read(file)
	if err != nil {
		return nil, s.in.Wrap("LoadError", err)
	}
	return s.request(kind, value.NewFrozenString(file), value.NewFrozenString(text), within)
}

// isPuppets reports whether a library must not be sought on the system, which may have a real Puppet.
func isPuppets(feature string) bool {
	first, _, _ := strings.Cut(feature, "/")
	return feature == "puppet_x" || slices.Contains([]string{"puppet", "puppet_pal", "facter", "semantic_puppet"}, first)
}

// require returns what Kernel#require does, or nil for a library that the worker is to seek on the system.
func (s *Session) require(name string, loadPath ruby.Value) (ruby.Value, error) {
	feature := strings.TrimSuffix(name, ".rb")
	_, isBuiltIn := s.in.LibrarySource(feature)
	if ruby.IsStandardFeature(feature) {
		return nil, nil
	}
	if !isBuiltIn {
		file, err := s.findFile(feature+".rb", loadPath)
		if err != nil {
			return nil, err
		}
		if file != "" {
			loaded, err := s.Require(file)
			return value.Bool(loaded), err
		}
	}
	if isPuppets(feature) || !isBuiltIn && (s.in.Host.Sealed || source.IsAbs(feature) && path.Ext(feature) == "") {
		loaded, err := s.in.Require(name)
		return value.Bool(loaded), err
	}
	return nil, nil
}

func (s *Session) loadByName(name string, loadPath ruby.Value) (ruby.Value, error) {
	file, err := s.findFile(name, loadPath)
	if file == "" {
		return nil, err
	}
	_, err = s.Load(file)
	return value.Bool(true), err
}

// findFile takes the worker's $LOAD_PATH, or nil if that has not changed.
func (s *Session) findFile(name string, loadPath ruby.Value) (string, error) {
	if loadPath != nil {
		s.in.SetGlobal("$LOAD_PATH", value.Copy(loadPath))
	}
	return s.in.FindFile(name)
}

// substitute stands in for a gem that comes with Puppet and that the system lacks. It returns the constants that the
// worker is to ask for and the code that it is to run, or nil if purser lacks the gem too.
func (s *Session) substitute(feature string) (ruby.Value, error) {
	source, known := s.in.LibrarySource(feature)
	if !known {
		return nil, nil
	}
	if _, err := s.in.Require(feature); err != nil {
		return nil, err
	}
	names := slices.DeleteFunc(gemRoots(), func(name string) bool {
		return !strings.HasPrefix(strings.ReplaceAll(feature, "_", ""), strings.ToLower(name))
	})
	if len(names) > 0 && !strings.Contains(source, "class Hash") {
		source = "" // proxies serve for all but what is added to the worker's own classes
	}
	return value.NewArray(value.NewStrings(names), value.NewString(source)), nil
}

//go:embed extensions/*.rb
var extensions embed.FS

// extend gives the worker its own version of the parts of the API that touch the machine, once it has their class.
// Some are the very code that the interpreter runs, and the folder extensions has what only a worker can do.
func (s *Session) extend(class string) {
	name, source := "", ""
	switch class {
	case "Puppet::Util":
		name, source = "util", rubyapi.UtilSource()
	case "Puppet::FileSystem":
		name, source = "file_system", rubyapi.FilesSource()
	case "Puppet::Util::Execution":
		name = "execution"
	case "Puppet::Type":
		name = "type"
	case "Puppet::Util::Feature":
		name = "feature"
	case "Puppet::DataTypes::Draft":
		name = "data_types"
	case "Puppet::Pops::Types::PSensitiveType::Sensitive":
		name = "sensitive"
	}
	if name != "" && !s.extended[name] {
		s.extended[name] = true
		own, _ := extensions.ReadFile("extensions/" + name + ".rb") // not every one has a file
		s.record("extension", name, source+string(own))
	}
}
