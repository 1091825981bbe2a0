package promise

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAListOnlyGrows(t *testing.T) {
	const before = "# heading\nb\nd\n"
	for _, test := range []struct {
		name, offered    string
		record           bool
		complaint, after string
	}{
		{"kept", "d b d", false, "", before},
		{"removed", "b", false, "gone or changed:\n\td", before},
		{"removed, with -update", "b", true, "gone or changed:\n\td", before},
		{"added", "b c d", false, "`make promises`:\n\tc", before},
		{"added, with -update", "d c b c", true, "", "# heading\nb\nc\nd\n"},
		{"renamed, with -update", "b e", true, "gone or changed:\n\td", "# heading\nb\nd\ne\n"},
	} {
		file := filepath.Join(t.TempDir(), "list.txt")
		if err := os.WriteFile(file, []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		err := keep(file, strings.Fields(test.offered), test.record)
		if (err == nil) != (test.complaint == "") || err != nil && !strings.HasSuffix(err.Error(), test.complaint) {
			t.Errorf("%s: got %v", test.name, err)
		}
		if after, _ := os.ReadFile(file); string(after) != test.after {
			t.Errorf("%s: the list is now %q", test.name, after)
		}
	}
}

func TestAMissingListIsNoFreshStart(t *testing.T) {
	if keep(filepath.Join(t.TempDir(), "list.txt"), []string{"a"}, true) == nil {
		t.Error("no error")
	}
}
