// Package revision shows a git commit at the path of its checkout, without touching the checkout.
//
// A Revision is the whole file system as it would be with that commit checked out. What lies outside the repository is
// the machine's, and so is what was installed into the checkout and never belonged to a commit, such as r10k's modules.
package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/purser-iac/purser/internal/source"
)

// maxNesting bounds submodules within submodules.
const maxNesting = 16

// Options say which revision to open.
type Options struct {
	// Target is the absolute path of a file or folder in the checkout.
	Target string
	// Name is anything that git takes for a commit.
	Name string
	// Installed are folders that count as installed if git tracks nothing in them, whether or not it ignores them.
	// So does any folder called modules, and any repository that is no submodule.
	Installed []string
	// NoExec keeps git from running the repository's filters, and from fetching.
	NoExec bool
}

// A Revision is an fs.FS whose root is "/". It is safe for concurrent use.
type Revision struct {
	// Commit is the full id.
	Commit string

	top          string // the checkout's path, without symbolic links
	tree         *entry
	repositories []*repository
	folders      sync.Map // path → place, for the folders that have been resolved

	failure sync.Once
	err     error
}

// Open reads the list of a commit's files. Their content is read when it is asked for, until ctx ends.
func Open(ctx context.Context, options Options) (*Revision, error) {
	target, err := filepath.EvalSymlinks(options.Target)
	if err != nil {
		return nil, err
	}
	repo := &repository{ctx: ctx, folder: target, noExec: options.NoExec}
	if info, err := os.Stat(target); err == nil && !info.IsDir() {
		repo.folder = filepath.Dir(target)
	}
	top, err := repo.run("rev-parse", "--show-toplevel")
	if errors.Is(err, exec.ErrNotFound) {
		return nil, &UnknownError{"git is not installed"}
	} else if err != nil {
		return nil, unknown(ctx, err.Error())
	}
	repo.folder = source.Slashed(strings.TrimSuffix(top, "\n"))
	r := &Revision{top: repo.folder, tree: newFolder("")}
	if r.Commit, err = repo.commitNamed(options.Name); err != nil {
		return nil, err
	}
	installed := make([]string, len(options.Installed))
	for i, folder := range options.Installed {
		installed[i], _ = filepath.EvalSymlinks(folder) // one that is not there is not installed
	}
	if err := r.load(repo, r.Commit, r.tree, installed, 0); err != nil {
		return nil, err
	}
	if at, err := r.resolve(source.Slashed(target), true, new(int)); err == nil && at.entry == nil {
		return nil, fmt.Errorf("git does not track %s, so %s has no version of it", options.Target, options.Name)
	}
	return r, nil
}

// An UnknownError says why a name is not that of a revision.
type UnknownError struct{ reason string }

func (e *UnknownError) Error() string { return e.reason }

func unknown(ctx context.Context, reason string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return &UnknownError{reason}
}

func (r *repository) commitNamed(name string) (string, error) {
	if name != "" && !strings.HasPrefix(name, "-") && !strings.HasPrefix(name, "^") {
		if id, err := r.run("rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}"); err == nil {
			return strings.TrimSpace(id), nil
		}
	}
	if shallow, _ := r.run("rev-parse", "--is-shallow-repository"); strings.TrimSpace(shallow) == "true" {
		return "", unknown(r.ctx, "the clone is shallow, and has no such commit")
	}
	return "", unknown(r.ctx, "git has no such commit")
}

// load puts a commit's files under a folder of the tree, and then what is installed in its checkout.
func (r *Revision) load(repo *repository, commit string, into *entry, installed []string, depth int) error {
	if depth > maxNesting {
		return fmt.Errorf("submodules nest more than %d deep in %s", maxNesting, repo.folder)
	}
	r.repositories = append(r.repositories, repo)
	lines, err := repo.list("ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return err
	}
	for _, line := range lines {
		about, file, _ := strings.Cut(line, "\t")
		fields := strings.Fields(about) // mode, kind, id
		folder := into.folderAt(path.Dir(file))
		if len(fields) != 3 || folder == nil {
			return fmt.Errorf("the commit %s has a malformed entry for %s", commit, file)
		}
		name := path.Base(file)
		if fields[1] != "commit" {
			folder.children[name] = newBlob(repo, fields[0], fields[2], file)
			continue
		}
		folder.children[name] = newFolder(name)
		if inner := repo.submodule(file, commit); inner != nil {
			if err := r.load(inner, fields[2], folder.children[name], installed, depth+1); err != nil {
				return fmt.Errorf("cannot read the submodule %s at %.12s (fetch it first): %w", file, fields[2], err)
			}
		}
	}
	if repo.gitDir != "" {
		return nil
	}
	return repo.graftInstalled(into, installed)
}

// submodule returns nil for one that was never cloned. It is then an empty folder, as in a checkout.
func (r *repository) submodule(file, commit string) *repository {
	inner := &repository{ctx: r.ctx, folder: r.folder + "/" + file, noExec: r.noExec}
	if _, err := os.Stat(inner.folder + "/.git"); err == nil {
		return inner
	}
	if entries, err := os.ReadDir(inner.folder); err == nil && len(entries) == 0 {
		return nil
	}
	// The checkout has dropped or moved it, and git keeps its objects under its name.
	name := file
	settings, _ := r.list("config", "-z", "--blob", commit+":.gitmodules", "--list") // without them, the name is the path
	for _, setting := range settings {
		if key, found := strings.CutSuffix(setting, ".path\n"+file); found {
			name = strings.TrimPrefix(key, "submodule.")
		}
	}
	gitDir, err := r.run("rev-parse", "--absolute-git-dir")
	inner.gitDir = strings.TrimSuffix(gitDir, "\n") + "/modules/" + name
	if _, missing := os.Stat(inner.gitDir); err != nil || missing != nil || !filepath.IsLocal(name) {
		return nil
	}
	return inner
}

// graftInstalled adds what git ignores, and the untracked folders that hold modules. Any other untracked file is
// new work, and so no part of a commit.
func (r *repository) graftInstalled(tree *entry, installed []string) error {
	untracked := []string{"ls-files", "-z", "--others", "--directory", "--exclude-standard"}
	found, err := r.list(append(untracked, "--ignored")...)
	if err != nil {
		return err
	}
	others, err := r.list(untracked...)
	if err != nil {
		return err
	}
	found = append(found, ".git")
	for _, file := range others {
		file, isFolder := strings.CutSuffix(file, "/")
		full := r.folder + "/" + file
		if _, err := os.Stat(full + "/.git"); err == nil || slices.Contains(installed, filepath.FromSlash(full)) ||
			isFolder && path.Base(file) == "modules" {
			found = append(found, file)
		}
	}
	for _, file := range found {
		file = strings.TrimSuffix(file, "/")
		if folder := tree.folderAt(path.Dir(file)); folder != nil {
			folder.graft(path.Base(file), r.folder+"/"+file)
		}
	}
	return nil
}

// Close ends the git processes. It returns the first failure to read a file that the commit has, which a compile may
// have taken for a fault of the code.
func (r *Revision) Close() error {
	for _, repo := range r.repositories {
		repo.close()
	}
	r.failure.Do(func() {})
	return r.err
}
