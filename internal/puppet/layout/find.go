package layout

import (
	"path"
	"slices"
	"strings"

	"github.com/purser-iac/purser/internal/source"
)

// The folders of a module in which code is sought by name.
const (
	RubyFunctions   = "lib/puppet/functions"
	LegacyFunctions = "lib/puppet/parser/functions"
	PuppetFunctions = "functions"
	RubyTypes       = "lib/puppet/type"
	RubyProviders   = "lib/puppet/provider"
	RubyDataTypes   = "lib/puppet/datatypes"
	TypeAliases     = "types"
)

const rubyRoot = "lib/puppet/"

// A Found is a file that should define a name.
type Found struct {
	Path string
	// Folder is which of the folders above it is in.
	Folder string
	// Module is nil for a file of the environment itself.
	Module *Module
}

// An index has, for each entry of one folder, the modules that have it. It spares a probe of every module for every name.
type index map[string][]*Module

func (l *Layout) index(files *source.Reader, folder string) index {
	return l.indexes.Get(files, folder, func(files *source.Reader) index {
		listings, count := make([][]source.Entry, len(l.modules)), 0
		for i, module := range l.modules {
			listings[i] = module.list(files, folder)
			count += len(listings[i])
		}
		built := make(index, count)
		for i, entries := range listings {
			alone := l.modules[i : i+1 : i+1]
			for _, entry := range entries {
				if earlier := built[entry.Name]; earlier != nil {
					built[entry.Name] = append(earlier, alone...)
				} else {
					built[entry.Name] = alone
				}
			}
		}
		return built
	})
}

// list returns nothing for a folder that cannot be read.
func (m *Module) list(files *source.Reader, folder string) []source.Entry {
	whole := files.Touch(m.Path + "/" + folder)
	// Most modules have no Ruby at all, which one listing tells for all of these folders.
	if below, isRuby := strings.CutPrefix(folder, rubyRoot); isRuby {
		if first, _, _ := strings.Cut(below, "/"); files.Kind(whole[:len(whole)-len(below)+len(first)]) != source.Folder {
			return nil
		}
	}
	entries, _ := files.List(whole)
	return entries
}

// Holders returns the modules that have an entry of that name in a folder, in order of precedence.
// The caller must not change the list.
func (l *Layout) Holders(files *source.Reader, folder, entry string) []*Module {
	return l.holders.Get(files, [2]string{folder, entry}, func(files *source.Reader) []*Module {
		return slices.DeleteFunc(slices.Clone(l.index(files, folder)[entry]), func(module *Module) bool {
			_, err := l.dependencies(files, module)
			return err != nil
		})
	})
}

// Holder returns the path of such an entry in the first module that has it, or "".
func (l *Layout) Holder(files *source.Reader, folder, entry string) string {
	if holders := l.Holders(files, folder, entry); len(holders) > 0 {
		return holders[0].Path + "/" + folder + "/" + entry
	}
	return ""
}

// Names returns the names of the Ruby files in that folder of all modules, unordered.
func (l *Layout) Names(files *source.Reader, folder string) []string {
	var names []string
	for entry := range l.index(files, folder) {
		if name, ok := strings.CutSuffix(entry, ".rb"); ok {
			names = append(names, name)
		}
	}
	return names
}

// Functions returns the files that offer a function: the environment's, or else at most one of each module.
// The caller must not change the list.
func (l *Layout) Functions(files *source.Reader, name string) []Found {
	return l.functions.Get(files, name, func(files *source.Reader) []Found { return l.seekFunctions(files, name) })
}

func (l *Layout) seekFunctions(files *source.Reader, name string) []Found {
	first, rest, qualified := strings.Cut(name, "::")
	whole := strings.ReplaceAll(name, "::", "/")
	if !qualified || first == "environment" {
		if found, ok := firstFile(files, nil, l.Root,
			Found{Folder: RubyFunctions, Path: whole + ".rb"}, Found{Folder: LegacyFunctions, Path: whole + ".rb"},
			Found{Folder: PuppetFunctions, Path: whole + ".pp"}); ok {
			return []Found{found}
		}
	}
	if qualified {
		if module, _ := l.Module(files, first); module != nil {
			if found, ok := firstFile(files, module, module.Path, Found{Folder: RubyFunctions, Path: whole + ".rb"},
				Found{Folder: PuppetFunctions, Path: strings.ReplaceAll(rest, "::", "/") + ".pp"}); ok {
				return []Found{found}
			}
		}
		return nil
	}
	var offers []Found
	for _, folder := range []string{RubyFunctions, LegacyFunctions} {
		for _, module := range l.Holders(files, folder, name+".rb") {
			if !slices.ContainsFunc(offers, func(offer Found) bool { return offer.Module == module }) {
				offers = append(offers, Found{module.Path + "/" + folder + "/" + name + ".rb", folder, module})
			}
		}
	}
	slices.SortFunc(offers, func(a, b Found) int { return slices.Index(l.modules, a.Module) - slices.Index(l.modules, b.Module) })
	return offers
}

// Choose returns which of several offers code in a file gets: its own module's, else a dependency's, else the first.
func (l *Layout) Choose(files *source.Reader, offers []Found, caller string) int {
	module := l.ModuleOf(caller)
	if module == nil {
		return 0
	}
	dependencies, _ := l.dependencies(files, module)
	for _, name := range append([]string{module.Name}, dependencies...) {
		if i := slices.IndexFunc(offers, func(offer Found) bool { return offer.Module.Name == name }); i >= 0 {
			return i
		}
	}
	return 0
}

// DataType returns the file that should define a data type, whose name is in lower case.
func (l *Layout) DataType(files *source.Reader, name string) (Found, bool) {
	found := l.dataTypes.Get(files, name, func(files *source.Reader) Found {
		found, _ := l.seekDataType(files, name)
		return found
	})
	return found, found.Path != ""
}

func (l *Layout) seekDataType(files *source.Reader, name string) (Found, bool) {
	first, rest, qualified := strings.Cut(name, "::")
	whole := strings.ReplaceAll(name, "::", "/")
	inRuby := Found{Folder: RubyDataTypes, Path: whole + ".rb"}
	if !qualified || first == "environment" {
		if found, ok := firstFile(files, nil, l.Root, inRuby, Found{Folder: TypeAliases, Path: whole + ".pp"}); ok {
			return found, true
		}
	}
	module, _ := l.Module(files, first)
	switch {
	case module == nil:
		return Found{}, false
	case !qualified:
		return firstFile(files, module, module.Path, Found{Folder: TypeAliases, Path: "init_typeset.pp"})
	}
	inPuppet := Found{Folder: TypeAliases, Path: strings.ReplaceAll(rest, "::", "/") + ".pp"}
	return firstFile(files, module, module.Path, inRuby, inPuppet)
}

// firstFile takes candidates whose paths start at their folders.
func firstFile(files *source.Reader, module *Module, root string, candidates ...Found) (Found, bool) {
	for _, candidate := range candidates {
		if file := root + "/" + candidate.Folder + "/" + candidate.Path; files.Kind(file) == source.File {
			return Found{file, candidate.Folder, module}, true
		}
	}
	return Found{}, false
}

// Manifests returns the paths at which a class or defined type of the module is sought, in order. Some may not exist.
// Puppet reads init.pp before whichever file it wants.
func (m *Module) Manifests(name string) []string {
	paths := append(make([]string, 0, 1+strings.Count(name, "::")), m.Path+"/manifests/init.pp")
	_, rest, _ := strings.Cut(name, "::")
	for rest != "" {
		paths = append(paths, m.Path+"/manifests/"+strings.ReplaceAll(rest, "::", "/")+".pp")
		rest = rest[:max(0, strings.LastIndex(rest, "::"))]
	}
	return paths
}

// Definitions returns the names that the files in a folder of the module stand for, for suggestions.
func (m *Module) Definitions(files *source.Reader, folder string) []string {
	root := path.Join(m.Path, folder)
	found, _ := manifestsIn(files, root) // no suggestion is no harm
	names := make([]string, len(found))
	for i, file := range found {
		name := strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(file, root), ".pp"), "/", "::")
		names[i] = m.Name + strings.TrimSuffix(name, "::init")
	}
	return names
}
