package fleet

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/wholefile"
)

// An output is the folder of catalogs. A nil output is none.
type output struct {
	folder string
	format report.Format
	// links are the symbolic links in the folder, which a catalog replaces, lest it be written wherever they lead.
	links map[string]bool
}

func openOutput(folder string, format report.Format) (*output, error) {
	if folder == "" {
		return nil, nil
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the output folder: %w", err)
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("cannot read the output folder: %w", err)
	}
	out := &output{folder, format, map[string]bool{}}
	for _, entry := range entries {
		if entry.Type()&fs.ModeSymlink != 0 {
			out.links[entry.Name()] = true
		}
	}
	return out, nil
}

// checkName refuses a certname that is not the name of a file in one folder, as Puppet does.
func checkName(name string) error {
	if strings.ContainsAny(name, "/\\\x00") || !filepath.IsLocal(name+".json") {
		return fmt.Errorf("'%s' is no certname, since it cannot name a file", name)
	}
	return nil
}

func (o *output) write(name string, bytes []byte, private bool) error {
	file := name + o.format.Extension()
	if o.links[file] {
		if err := os.Remove(filepath.Join(o.folder, file)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	mode := wholefile.Public
	if private {
		mode = wholefile.Private
	}
	return wholefile.Write(filepath.Join(o.folder, file), bytes, mode)
}

func (o *output) remove(name string) {
	if o != nil && checkName(name) == nil {
		_ = os.Remove(filepath.Join(o.folder, name+o.format.Extension())) // there may be none
	}
}
