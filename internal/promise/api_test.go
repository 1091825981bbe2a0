package promise

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/purser-iac/purser"

// publicPackages returns those that another module can import, as the compiler describes them.
func publicPackages(t *testing.T) (packages []*types.Package) {
	list := func(args ...string) []string {
		command := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...)
		command.Dir, command.Stderr = "../..", os.Stderr
		lines, err := command.Output()
		if err != nil {
			t.Fatal(err)
		}
		return strings.Split(strings.TrimSpace(string(lines)), "\n")
	}
	paths := list("-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./...")
	paths = slices.DeleteFunc(paths, isInternal)
	compiled := map[string]string{}
	for _, line := range list(append([]string{"-export", "-f", "{{.ImportPath}} {{.Export}}"}, paths...)...) {
		path, file, _ := strings.Cut(line, " ")
		compiled[path] = file
	}
	reader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(compiled[path])
	})
	for _, path := range paths {
		p, err := reader.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		// `go test` runs a test again only if a file that the test itself looked at has changed.
		if _, err := os.ReadDir("../.." + strings.TrimPrefix(path, module)); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

func TestGoAPIStays(t *testing.T) {
	var api surface
	for _, p := range publicPackages(t) {
		api.addPackage(p)
	}
	Keep(t, "../../fixtures/promises/go-api.txt", api.lines)
	for _, line := range api.leaks {
		t.Errorf("a user cannot name a type of %s", line)
	}
}

const sampleAPI = `package sample
	const Most, least = 3, 1
	type Open interface{ Ask(first string, more ...int) (found bool) }
	type Sealed interface{ Ask(); seal() }
	type Box[T any] struct{ inner; Items []T; count int }
	type inner struct{ Name string }
	func (inner) Len() int
	func (b *Box[T]) Add(item T)
	type Alias = Box[int]
	func Leak(each func(map[string][]*inner))`

func TestSurfaceOfASample(t *testing.T) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", sampleAPI, 0)
	if err != nil {
		t.Fatal(err)
	}
	p, err := (&types.Config{IgnoreFuncBodies: true}).Check("sample", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var api surface
	api.addPackage(p)
	want := `sample.Alias = Box[int]
sample.Box[T any] struct
sample.Box.Name string
sample.Box.Items []T
sample.Box.Add (pointer) func(T)
sample.Box.Len func() int
sample.Leak func(func(map[string][]*inner))
sample.Most const untyped int = 3
sample.Open interface of only Ask
sample.Open.Ask func(string, ...int) bool
sample.Sealed interface
sample.Sealed.Ask func()`
	if got := strings.Join(api.lines, "\n"); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := fmt.Sprint(api.leaks); got != "[sample.Leak func(func(map[string][]*inner))]" {
		t.Errorf("the leaks are %s", got)
	}
}

func TestAnInternalTypeLeaks(t *testing.T) {
	name := types.NewTypeName(0, types.NewPackage(module+"/internal/source", "source"), "Store", nil)
	p := types.NewPackage(module+"/catalog", "catalog")
	p.Scope().Insert(types.NewVar(0, p, "Files", types.NewPointer(types.NewNamed(name, types.NewStruct(nil, nil), nil))))
	var api surface
	api.addPackage(p)
	if got := fmt.Sprint(api.leaks); got != "[catalog.Files var *internal/source.Store]" {
		t.Errorf("the leaks are %s", got)
	}
}
