package puppet_test

import (
	"context"
	"errors"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/purser-iac/purser/interpreter/puppet"
)

// tellingFS sends the name of each file of code that is opened.
type tellingFS struct {
	fstest.MapFS
	opened chan string
	// waits is closed once the compile waits. Only another goroutine can get past it.
	waits chan struct{}
}

func (f tellingFS) Open(name string) (fs.File, error) {
	if strings.HasSuffix(name, "/thing.rb") {
		select {
		case <-f.waits:
		case <-time.After(time.Minute):
			name = "env/modules/opened by the compile itself.rb"
		}
	}
	if strings.HasPrefix(name, "env/modules/") && strings.Contains(name, ".") {
		f.opened <- name[strings.LastIndex(name, "/")+1:]
	}
	return f.MapFS.Open(name)
}

func TestLargeFilesAreParsedAheadAndLeaveNoTrace(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	files := tellingFS{fstest.MapFS{}, make(chan string, 100), make(chan struct{})}
	large := strings.Repeat("# a comment\n", 2000)
	for name, text := range map[string]string{
		"bin/wait":              "",
		"env/manifests/site.pp": "include a",
		"env/modules/a/manifests/init.pp": `class a {
			generate('/bin/wait')
			if false { include a::never }
			include a::broken, a::next
		}`,
		"env/modules/a/manifests/never.pp":       "class a::never {}",
		"env/modules/a/manifests/broken.pp":      "class a::broken {",
		"env/modules/a/manifests/next.pp":        large + "class a::next { thing { 'x': } notice(template('a/last.erb')) }",
		"env/modules/a/lib/puppet/type/thing.rb": "Puppet::Type.newtype(:thing)",
		"env/modules/a/templates/last.erb":       "",
	} {
		files.MapFS[name] = &fstest.MapFile{Data: []byte(text)}
	}
	var opened []string
	wait := func(context.Context, string, []string) (string, error) {
		close(files.waits)
		for !slices.Contains(opened, "last.erb") {
			select {
			case name := <-files.opened:
				opened = append(opened, name)
			case <-time.After(time.Minute):
				return "", errors.New("nothing more was opened")
			}
		}
		return "", errors.New("the compile ends here")
	}
	options := puppet.Options{Target: "/env", Files: files, RunProgram: wait}
	result, err := puppet.Compile(t.Context(), options, puppet.Node{Name: "n"})
	if err == nil || !strings.Contains(err.Error(), "the compile ends here") {
		t.Fatalf("got %v after opening %q", err, opened)
	}
	if want := []string{"init.pp", "broken.pp", "next.pp", "thing.rb", "last.erb"}; !slices.Equal(opened, want) {
		t.Errorf("opened %q, want %q", opened, want)
	}
	if slices.Contains(result.Files, "/env/modules/a/manifests/next.pp") {
		t.Errorf("the compile claims to have read what it never reached: %q", result.Files)
	}
}
