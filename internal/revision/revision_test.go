package revision

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/purser-iac/purser/internal/source"
)

const committed = `
-- .gitignore --
/vendor
-- data/common.yaml --
old
-- removed.pp --
removed
`

const changed = `
-- data/common.yaml --
new
-- data/untracked.yaml --
untracked
-- modules/ntp/init.pp --
installed
-- vendor/gem.rb --
ignored
`

// checkout returns a repository of one commit, whose working tree has changed since.
func checkout(t *testing.T) string {
	root, err := filepath.EvalSymlinks(t.TempDir())
	git := func(line string) error {
		command := exec.CommandContext(t.Context(), "git", strings.Fields(line)...)
		command.Dir = root
		return command.Run()
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	err = errors.Join(err,
		txtar.Write(txtar.Parse([]byte(committed)), root),
		os.Symlink("data", filepath.Join(root, "link")),
		git("init"), git("add ."), git("-c user.name=test -c user.email=test@example.com commit -m first"),
		os.Remove(filepath.Join(root, "removed.pp")), os.Remove(filepath.Join(root, "data/common.yaml")),
		txtar.Write(txtar.Parse([]byte(changed)), root))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func TestARevisionHasItsOwnFilesAndWhatIsInstalled(t *testing.T) {
	root := checkout(t)
	r, err := Open(t.Context(), Options{Target: root, Name: "HEAD"})
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{
		"data/common.yaml": "old\n", "link/common.yaml": "old\n", "removed.pp": "removed\n", "data/untracked.yaml": "",
		"modules/ntp/init.pp": "installed\n", "vendor/gem.rb": "ignored\n",
	} {
		got, err := source.NewStore(r).Reader().Read(filepath.Join(root, file))
		if got != want || errors.Is(err, fs.ErrNotExist) != (want == "") {
			t.Errorf("%s: got %q, %v", file, got, err)
		}
	}
	if err := r.Close(); err != nil {
		t.Error(err)
	}
}

func TestWhatIsNoRevision(t *testing.T) {
	root := checkout(t)
	for _, name := range []string{"data", "--all", "^HEAD", "HEAD~1"} {
		_, err := Open(t.Context(), Options{Target: root, Name: name})
		if _, isUnknown := errors.AsType[*UnknownError](err); !isUnknown {
			t.Errorf("%s: got %v", name, err)
		}
	}
	_, err := Open(t.Context(), Options{Target: filepath.Join(root, "vendor"), Name: "HEAD"})
	if err == nil || !strings.HasPrefix(err.Error(), "git does not track") {
		t.Errorf("for an ignored target, got %v", err)
	}
}
