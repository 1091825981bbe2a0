package revision

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/purser-iac/purser/internal/source"
)

// A repository runs git on one checkout, or on one submodule of it.
type repository struct {
	ctx    context.Context
	folder string
	// gitDir is set for a submodule that is no longer checked out.
	gitDir string
	noExec bool

	lock     sync.Mutex // guards the process that serves blobs
	server   *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

func (r *repository) command(args ...string) *exec.Cmd {
	// A file system monitor is a program that the repository names.
	global := []string{"-c", "core.fsmonitor=false", "-C", r.folder}
	if r.gitDir != "" {
		global = []string{"-C", r.gitDir, "--git-dir=.", "--work-tree=."}
	}
	command := exec.CommandContext(r.ctx, "git", append(global, args...)...)
	// A hook's variables would make every folder the repository that the hook runs for.
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}, name)
	})
	command.Env = append(command.Env, "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0")
	if r.noExec { // a partial clone would fetch what it lacks
		command.Env = append(command.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	}
	return command
}

func (r *repository) run(args ...string) (string, error) {
	out, err := r.command(args...).Output()
	if stopped := r.ctx.Err(); stopped != nil {
		return "", stopped
	}
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		complaint, _, _ := strings.Cut(strings.TrimPrefix(string(failed.Stderr), "fatal: "), "\n")
		return "", errors.New("git says: " + complaint)
	}
	return string(out), err
}

// list runs a command whose lines end with a zero byte.
func (r *repository) list(args ...string) ([]string, error) {
	out, err := r.run(args...)
	return strings.FieldsFunc(out, func(c rune) bool { return c == 0 }), err
}

// blob returns an object's bytes and size. Of one that is too large for a compile it returns only the size.
func (r *repository) blob(id string) (content []byte, size int64, err error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.server == nil {
		if err := r.serve(); err != nil {
			return nil, 0, err
		}
	}
	if _, err := io.WriteString(r.requests, id+"\n"); err != nil {
		return nil, 0, fmt.Errorf("git has stopped: %w", err)
	}
	header, err := r.answers.ReadString('\n')
	if err != nil {
		return nil, 0, fmt.Errorf("git has stopped: %w", err)
	}
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return nil, 0, fmt.Errorf("git does not have the object %s", id)
	}
	if size, err = strconv.ParseInt(fields[2], 10, 64); err != nil {
		return nil, 0, err
	}
	if size > source.MaxFileSize {
		_, err = io.CopyN(io.Discard, r.answers, size+1)
		return nil, size, err
	}
	content = make([]byte, size+1)
	_, err = io.ReadFull(r.answers, content)
	return content[:size], size, err
}

func (r *repository) serve() error {
	server := r.command("cat-file", "--batch")
	requests, err := server.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := server.StdoutPipe()
	if err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	r.server, r.requests, r.answers = server, requests, bufio.NewReader(answers)
	return nil
}

func (r *repository) close() {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.server != nil {
		_ = r.requests.Close()
		_ = r.server.Wait() // every answer has been read
		r.server = nil
	}
}

// checkedOut returns a blob as a checkout would hold it: with its line ends converted, and through filters such as
// git-crypt's. That takes a process, so git is not asked about a blob that the working tree holds unchanged.
func (r *repository) checkedOut(id, path string, blob []byte) ([]byte, error) {
	var present []byte
	file := r.folder + "/" + path
	if info, err := os.Lstat(file); err == nil && info.Mode().IsRegular() && info.Size() <= source.MaxFileSize {
		present, _ = os.ReadFile(file) // what cannot be read differs
	}
	switch {
	case bytes.Equal(present, blob) || r.gitDir != "":
		return blob, nil
	case r.noExec && bytes.Equal(bytes.ReplaceAll(present, []byte("\r\n"), []byte("\n")), blob):
		return present, nil
	case r.noExec:
		return blob, nil
	}
	converted, err := r.run("cat-file", "--filters", "--path="+path, id)
	return []byte(converted), err
}
