package ruby

import (
	"path"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby/syntax"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/textfile"
)

// longestPath is the limit of common file systems.
const longestPath = 4096

// A Program is parsed Ruby code. It is never changed, so compiles share it.
type Program = syntax.Program

// ReadProgram returns a file of Ruby, parsed once a process. Bad syntax is a *syntax.Error.
func ReadProgram(files *source.Reader, file string) (*Program, error) {
	return source.Format[*Program]{Name: "ruby", Parse: parseFile}.Load(files, file)
}

func parseFile(file, text string) (*Program, error) {
	if err := textfile.RefuseUTF16(file, text, "Ruby"); err != nil {
		return nil, err
	}
	return syntax.Parse(file, text)
}

// Run evaluates a program at the top level, and returns the value of its last statement.
func (in *Interpreter) Run(program *Program) (Value, error) { return in.RunAs(program, in.main) }

// Load runs a file, even if it ran before. Bad syntax raises SyntaxError.
func (in *Interpreter) Load(file string) (Value, error) {
	if in.Host.Files.Kind(file) != source.File {
		return nil, in.Raise("LoadError", "cannot load such file -- %s", file)
	}
	program, err := ReadProgram(in.Host.Files, file)
	if err != nil {
		return nil, in.Wrap("SyntaxError", err)
	}
	return in.Run(program)
}

// Require loads a library or a file unless that has been done, and reports whether it did.
func (in *Interpreter) Require(name string) (bool, error) {
	feature := strings.TrimSuffix(strings.TrimSuffix(name, ".rb"), ".so")
	if in.features.Get(in, feature) {
		return false, nil
	}
	if libraries := in.runtime.features[feature]; libraries != nil {
		return in.requireLibraries(libraries)
	}
	if !source.IsAbs(feature) && IsStandardFeature(feature) {
		in.Provide(feature)
		return true, nil
	}
	if file, err := in.FindFile(feature + ".rb"); err != nil {
		return false, err
	} else if file != "" {
		return in.requireFile(file)
	}
	if ask := in.Host.MissingFeature; ask != nil {
		if found, err := ask(feature); found || err != nil {
			return found, err
		}
	}
	e := in.NewException(in.Class("LoadError"), "cannot load such file -- "+name)
	e.SetDetail("path", value.NewString(name))
	return false, e
}

// Provide records that a feature, or a file given by its path without ".rb", needs no loading.
func (in *Interpreter) Provide(feature string) { in.features.Set(in, feature, true, nil) }

// requireLibraries leaves a library that is there without a require to be loaded on first use.
func (in *Interpreter) requireLibraries(libraries []*library) (bool, error) {
	loaded := false
	for _, l := range libraries {
		lazy := !l.NeedsRequire && (len(l.Constants) > 0 || l.Source == "" && l.Load == nil)
		if !lazy && !in.sees(l) {
			if err := in.loadLibrary(l); err != nil {
				return false, err
			}
			loaded = true
		}
	}
	return loaded, nil
}

func (in *Interpreter) requireFile(file string) (bool, error) {
	key := strings.TrimSuffix(file, ".rb")
	if in.features.Get(in, key) {
		return false, nil
	}
	_, err := in.Reuse(Work{Name: file}, func() (Value, error) {
		in.Provide(key)
		_, err := in.Load(file)
		if err != nil {
			in.features.Set(in, key, false, nil)
		}
		return nil, err
	})
	return err == nil, err
}

// FindFile returns the path of a file that is absolute or lies on $LOAD_PATH, or "" if there is none.
func (in *Interpreter) FindFile(name string) (string, error) {
	if source.IsAbs(name) {
		if name = path.Clean(name); in.Host.Files.Kind(name) != source.File {
			return "", nil
		}
		return name, nil
	}
	if len(name) > longestPath {
		return "", nil
	}
	index := Lasting[loadIndex](in)
	if err := index.update(in); err != nil {
		return "", err
	}
	if found := index.search.Find(in.Host.Files, path.Clean(name), source.File); found != nil {
		return path.Clean(found[0]), nil
	}
	return "", nil
}

// A loadIndex is $LOAD_PATH as it was last searched.
type loadIndex struct {
	entries []Value
	files   *source.Reader
	search  *source.SearchPath
}

func (x *loadIndex) update(in *Interpreter) error {
	loadPath, err := in.Global("$LOAD_PATH")
	if err != nil {
		return err
	}
	entries, err := in.Splat(loadPath)
	if err != nil || x.files == in.Host.Files && slices.Equal(entries, x.entries) {
		return err
	}
	folders := make([]string, 0, len(entries))
	for _, entry := range entries {
		folder, err := in.ToS(entry)
		if err != nil {
			return err
		}
		if source.IsAbs(folder) {
			folders = append(folders, folder)
		}
	}
	*x = loadIndex{slices.Clone(entries), in.Host.Files, in.Host.Files.SearchPath(folders)}
	return nil
}

func (in *Interpreter) loadLibrary(l *library) error {
	_, err := in.Reuse(Work{Name: l.fileName(), Of: l}, func() (Value, error) { return nil, in.runLibrary(l) })
	return err
}

func (in *Interpreter) runLibrary(l *library) error {
	reveal := func() {
		in.loaded[l.index] = true
		in.lookups.forgetLibraries()
	}
	if k := in.keeper; k != nil {
		k.change(&k.libraries[l.index], &change{redo: reveal})
	}
	reveal()
	if l.program != nil {
		program, err := l.program()
		if err != nil {
			return err
		}
		patched := in.patched // a library adds to core classes, but leaves what they do alone
		if _, err := in.Run(program); err != nil {
			return err
		}
		in.patched = patched
	}
	if l.Load != nil {
		return l.Load(in)
	}
	return nil
}

// loadTriggered loads the library that defines a missing method, if there is one.
func (in *Interpreter) loadTriggered(method string) (bool, error) {
	l := in.runtime.byTrigger[method]
	if l == nil || l.NeedsRequire || in.sees(l) {
		return false, nil
	}
	return true, in.loadLibrary(l)
}
