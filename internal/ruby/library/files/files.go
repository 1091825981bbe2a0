// Package files has Ruby's File, Dir and Pathname, for Unix paths.
//
// Files are only read, and only through the host's reader, so that a compile records what it depends on.
// Whatever would write, or ask for owners, modes or times, is unsupported.
package files

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/source"
)

// The flags of fnmatch and glob.
const (
	noEscape = 1 << iota
	pathName
	dotMatch
	caseFold
	extGlob
)

const nullDevice = "/dev/null"

// Library declares the classes.
func Library() ruby.Library {
	return ruby.Library{Features: []string{"pathname"}, Classes: []ruby.Definition{
		{Name: "IO", Includes: []string{"File::Constants", "Enumerable"}, ClassMethods: readingFunctions},
		{
			Name: "File", Super: "IO", NewData: func() any { return &openFile{} },
			Methods: fileMethods, ClassMethods: fileFunctions, Constants: fileConstants,
		},
		{Name: "File::Constants", Module: true, Constants: flagConstants},
		{Name: "FileTest", Module: true, Functions: testFunctions},
		{Name: "Dir", Includes: []string{"Enumerable"}, ClassMethods: dirFunctions},
		{
			Name: "Pathname", NewData: func() any { return new(pathname) },
			Methods: pathnameMethods, ClassMethods: pathnameFunctions,
		},
		{Name: "Kernel", Module: true, Functions: func() []ruby.Method {
			return []ruby.Method{
				{Name: "Pathname", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) { return c.New("Pathname", c.Args[0]) }},
				{Name: "open", Min: 1, Max: 3, Keywords: openOptions, Run: kernelOpen},
			}
		}},
	}}
}

func fileConstants() []ruby.Constant {
	slash := value.NewFrozenString("/")
	return []ruby.Constant{
		{Name: "SEPARATOR", Value: slash}, {Name: "Separator", Value: slash}, {Name: "ALT_SEPARATOR"},
		{Name: "PATH_SEPARATOR", Value: value.NewFrozenString(":")},
	}
}

func flagConstants() []ruby.Constant {
	flag := func(name string, n value.Int) ruby.Constant { return ruby.Constant{Name: name, Value: n} }
	return []ruby.Constant{
		flag("FNM_NOESCAPE", noEscape), flag("FNM_PATHNAME", pathName), flag("FNM_DOTMATCH", dotMatch),
		flag("FNM_CASEFOLD", caseFold), flag("FNM_EXTGLOB", extGlob), flag("FNM_SYSCASE", 0),
		flag("RDONLY", 0), flag("WRONLY", 1), flag("RDWR", 2), flag("CREAT", 0o100), flag("EXCL", 0o200),
		flag("TRUNC", 0o1000), flag("APPEND", 0o2000), flag("BINARY", 0),
		flag("LOCK_SH", 1), flag("LOCK_EX", 2), flag("LOCK_NB", 4), flag("LOCK_UN", 8),
		{Name: "NULL", Value: value.NewFrozenString(nullDevice)},
	}
}

// toPath converts a string, or an object with to_path.
func toPath(c ruby.Call, v ruby.Value) (string, error) {
	if _, isText := v.(*value.String); !isText {
		if converted, called, err := c.TrySend(v, "to_path"); err != nil {
			return "", err
		} else if called {
			v = converted
		}
	}
	name, err := c.ToText(v)
	if strings.IndexByte(name, 0) >= 0 {
		return "", c.Raise("ArgumentError", "path name contains null byte")
	}
	return name, err
}

// A pathFunc is a method whose first argument, or for Pathname whose receiver, is a path.
type pathFunc func(c ruby.Call, name string) (ruby.Value, error)

// withPath takes the path out of the arguments.
func withPath(run pathFunc) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		name, err := toPath(c, c.Arg(0))
		if err != nil {
			return nil, err
		}
		c.Args = c.Args[1:]
		return run(c, name)
	}
}

func workingFolder() string {
	folder, err := os.Getwd()
	if err != nil {
		return "/"
	}
	return source.Slashed(folder)
}

func absolute(name string) string {
	if source.IsAbs(name) {
		return name
	}
	return workingFolder() + "/" + name
}

func kindOf(c ruby.Call, name string) source.Kind {
	if name == "" {
		return source.Missing
	}
	kind := c.Host.Files.Kind(absolute(name))
	if kind == source.File && strings.HasSuffix(name, "/") {
		return source.Missing
	}
	return kind
}

// missing returns the error for a path that is not there. Ruby names the C function that found that out.
func missing(c ruby.Call, function, name string) error {
	return c.Raise("Errno::ENOENT", "No such file or directory @ %s - %s", function, name)
}

func cannotRead(c ruby.Call, function, name string, err error) error {
	if errors.Is(err, fs.ErrPermission) {
		return c.Raise("Errno::EACCES", "Permission denied @ %s - %s", function, name)
	}
	return c.Unsupported("this use of a file: " + err.Error())
}

func readFile(c ruby.Call, name string) (string, error) {
	switch kind := kindOf(c, name); {
	case name == nullDevice:
		return "", nil
	case kind == source.Missing:
		return "", missing(c, "rb_sysopen", name)
	case kind == source.Folder:
		return "", c.Raise("Errno::EISDIR", "Is a directory @ io_fread - %s", name)
	}
	text, err := c.Host.Files.Read(absolute(name))
	if err != nil {
		return "", cannotRead(c, "rb_sysopen", name, err)
	}
	return text, nil
}

// yieldOrReturn hands the items to the block, or returns them if there is none.
func yieldOrReturn(c ruby.Call, items *value.Array) (ruby.Value, error) {
	if c.Block == nil {
		return items, nil
	}
	_, err := c.SendBlock(items, "each", c.Block)
	return nil, err
}
