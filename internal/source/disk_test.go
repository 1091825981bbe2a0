package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestMachineDiskAgreesWithThePortableOne(t *testing.T) {
	folder := Absolute(nil, t.TempDir())
	for i := range 500 { // more than one call lists
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint("é file ", i)), []byte(strings.Repeat("a", i)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(os.Mkdir(folder+"/inner", 0o700), os.Symlink("inner", folder+"/link")); err != nil {
		t.Fatal(err)
	}
	var listings [2][]DiskEntry
	for i, d := range []disk{machineDisk(), portableDisk{Machine()}} {
		listings[i], _ = d.list(folder)
		slices.SortFunc(listings[i], func(a, b DiskEntry) int { return cmp.Compare(a.Name, b.Name) })
		for _, size := range []int{0, 1, 499} {
			if text, err := d.read(fmt.Sprint(folder, "/é file ", size)); err != nil || text != strings.Repeat("a", size) {
				t.Errorf("%T read %d bytes of %d: %v", d, len(text), size, err)
			}
		}
		if _, err := d.read(folder + "/inner"); err == nil {
			t.Errorf("%T read a folder", d)
		}
		if _, err := d.list(folder + "/none"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%T lists a missing folder with %v", d, err)
		}
	}
	if len(listings[0]) != 502 || !slices.Equal(listings[0], listings[1]) {
		t.Errorf("the listings have %d and %d entries, or differ", len(listings[0]), len(listings[1]))
	}
}
