package check

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/textfile"
)

const hieraConfigName = "hiera.yaml"

func isCode(name string) bool {
	return slices.Contains([]string{".pp", ".epp", ".erb"}, filepath.Ext(name))
}

// mayBeTemplate is false for what Jinja must expand first.
func mayBeTemplate(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json", ".template", ".hot"}, filepath.Ext(name)) &&
		!strings.Contains(filepath.Base(name), ".j2.")
}

func mayBeKnown(name string) bool {
	return isCode(name) || mayBeTemplate(name) || filepath.Ext(name) == ".eyaml" || filepath.Ext(name) == ".conf"
}

// identify settles the kind of the file, unless it has none, and reads it.
func (f *file) identify() (err error) {
	if f.findHome(); f.Kind == "" {
		f.Kind = f.kindByPlace()
	}
	if f.Kind == Manifest && (f.Tasks || f.part() == "plans") {
		f.Kind = Plan
	}
	if f.Kind == "" && !mayBeTemplate(f.File) {
		return nil
	}
	if f.text, err = f.files.Read(f.File); err == nil && f.Kind == "" {
		f.Kind = templateKind(f.File, textfile.Decode(f.text))
	}
	return err
}

func (f *file) kindByPlace() Kind {
	switch ending := filepath.Ext(f.File); {
	case ending == ".pp":
		return Manifest
	case ending == ".epp":
		return EPP
	case ending == ".erb":
		return ERB
	case f.isPayload():
	case filepath.Base(f.File) == hieraConfigName:
		return HieraConfig
	case f.dataFunction() != "":
		return HieraData
	}
	return ""
}

// isPayload reports whether a module only hands the file to nodes.
func (f *file) isPayload() bool { return f.part() == "files" || f.part() == "templates" }

// dataFunction returns the function of Hiera that parses the file, or "" if the file is no data.
func (f *file) dataFunction() string {
	for folder := range foldersAbove(f.File) {
		config := join(folder, hieraConfigName)
		places, _ := f.data.Get(config, func() (*hiera.DataMap, error) {
			if f.files.Kind(config) != source.File {
				return nil, nil
			}
			return hiera.MapData(f.files, config), nil
		})
		if places != nil {
			if function := places.Function(f.File); function != "" {
				return function
			}
		}
		if filepath.Base(folder) == "hieradata" {
			return hiera.FunctionFor(f.File)
		}
	}
	if filepath.Ext(f.File) == ".eyaml" {
		return hiera.FunctionFor(f.File)
	}
	return ""
}

// templateKind asks for more than a top-level key such as Resources, which other YAML has too.
func templateKind(name, text string) Kind {
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
	}
	mayBeStack := has("AWSTemplateFormatVersion") || has("Resources", "Transform") && has("::") || has("Modules") && has("Source")
	if !mayBeStack && !has("heat_template_version") {
		return ""
	}
	language, err := document.Detect(name, text)
	switch {
	case language == document.Heat:
		return Heat
	case language == document.CloudFormation && mayBeStack:
		return CloudFormation
	case err == nil || !isUnparsable(err):
	case has(`"heat_template_version"`):
		return Heat
	case has(`"AWSTemplateFormatVersion"`) || has(`"Resources"`) && has(`"AWS::`):
		return CloudFormation
	}
	return ""
}

func isUnparsable(err error) bool { return catalog.Locate(err, catalog.Position{}).Code != "language" }

// foldersAbove yields the folders that hold a path, from the nearest.
func foldersAbove(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for parent := filepath.Dir(path); parent != path && yield(parent); parent = filepath.Dir(path) {
			path = parent
		}
	}
}

// A home is the module or the environment that holds a file.
type home struct {
	folder string
	// module is empty for an environment.
	module string
}

// homeAround returns the nearest module or environment around a path, or nil.
func (f *file) homeAround(path string) *home {
	folder := filepath.Dir(path)
	if folder == path {
		return nil
	}
	found, _ := f.homes.Get(folder, func() (*home, error) {
		if module, isHome := layout.Identify(f.files, folder); isHome {
			return &home{folder, module}, nil
		}
		return f.homeAround(folder), nil
	})
	return found
}

// findHome sets home and inHome.
func (f *file) findHome() {
	if f.home = f.homeAround(f.File); f.home != nil {
		f.inHome = strings.TrimPrefix(filepath.ToSlash(f.File[len(f.home.folder):]), "/")
	}
}

// part returns the folder of its home that holds the file, such as "manifests".
func (f *file) part() string {
	part, _, _ := strings.Cut(f.inHome, "/")
	return part
}
