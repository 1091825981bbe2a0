package puppetdb

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/purser-iac/purser/internal/wholefile"
)

// A File is the [DB] of a file that stands in for a server. It reads a node's part of the file when that is needed.
type File struct {
	*Store
	path     string
	writable bool
	contents *contents
}

// OpenFile checks a file and finds the nodes in it. If it is to be written, it need not exist yet.
func OpenFile(path string, writable bool) (*File, error) {
	f := &File{path: path, writable: writable}
	if err := f.load(); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *File) load() error {
	loaded, err := readContents(f.path)
	if errors.Is(err, fs.ErrNotExist) && f.writable {
		loaded, err = &contents{}, nil
	}
	if err != nil {
		return err
	}
	_ = f.Close() // it was only read from
	f.contents, f.Store = loaded, NewStore("The PuppetDB file "+f.path, loaded.entries())
	return nil
}

// Close lets go of the file.
func (f *File) Close() error { return f.contents.close() }

// Save implements [DB]. It lays the nodes over what the file holds now, so that it undoes no other writer's work.
func (f *File) Save(ctx context.Context, nodes []*Node) error {
	return f.write(ctx, func() ([]byte, error) { return f.contents.with(nodes) })
}

// Replace makes the nodes all that the file holds.
func (f *File) Replace(ctx context.Context, nodes []*Node) error {
	return f.write(ctx, func() ([]byte, error) { return new(contents).with(nodes) })
}

func (f *File) write(ctx context.Context, render func() ([]byte, error)) error {
	if !f.writable {
		return fmt.Errorf("%s is only read, unless --commit is given", f)
	}
	return locked(ctx, f.path, func() error {
		if err := f.load(); err != nil {
			return err
		}
		text, err := render()
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", f.path, err)
		}
		_ = f.Close() // Windows replaces no file that is open
		return cmp.Or(wholefile.Save(f.path, text, wholefile.Private), f.load())
	})
}

// locked runs work while no other process writes the file at path.
func locked(ctx context.Context, path string, work func() error) error {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}
	name := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock")
	unlock, err := waitForLock(ctx, name)
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, failure.Err)
	}
	if err != nil {
		return err
	}
	defer unlock()
	return work()
}
