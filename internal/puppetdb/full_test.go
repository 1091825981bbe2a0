//go:build unix

package puppetdb

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// A limit on the size of files fails a write part of the way through, as a full disk does.
func TestAFullDiskLeavesTheOldFile(t *testing.T) {
	sample := must(os.ReadFile(sampleFile))
	path := writeFile(t, "pdb.json", string(sample))
	writer := exec.Command("sh", "-c", `trap '' XFSZ; ulimit -f 64; exec "$0"`, must(os.Executable()))
	writer.Env = append(os.Environ(), writerVariable+"="+path)
	output, err := writer.Output()
	if err == nil || !bytes.Contains(output, []byte("cannot write "+path)) {
		t.Errorf("%v: %s", err, output)
	}
	if left := must(os.ReadDir(filepath.Dir(path))); len(left) != 1 || !bytes.Equal(must(os.ReadFile(path)), sample) {
		t.Errorf("it left %v", left)
	}
}
