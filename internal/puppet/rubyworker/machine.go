package rubyworker

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/source"
)

// The worker asks before it touches a file, runs a program or opens a socket. That is bookkeeping and no sandbox.

// refuseIfSealed keeps the code of a type from taking this machine for the node.
func (s *Session) refuseIfSealed(what string) error {
	if s.in.Host.Sealed {
		return s.in.Unsupported(what)
	}
	return nil
}

// localPath records the use of an absolute path, and returns the prefix under which the compile's version of it lies.
// The kind is "path", "folder" if what is inside matters too, or "pattern".
func (s *Session) localPath(kind, name string) (ruby.Value, error) {
	if err := s.refuseIfSealed("the node's files"); err != nil {
		return nil, err
	}
	name = s.files.original(name)
	if kind == "pattern" {
		if _, err := s.in.Host.Files.GlobHidden(name); err != nil {
			s.readsMore = true
		}
		if wildcard := strings.IndexAny(name, `*?[{\`); wildcard >= 0 {
			name = path.Dir(name[:wildcard] + "x")
		}
	}
	prefix, err := s.files.unpack(s.in.Host.Files.Touch(name), kind != "path")
	if err != nil {
		return nil, s.fail(err)
	}
	return value.NewFrozenString(prefix), nil
}

// localCommand returns the words of a command with each path into the code leading to the compile's version.
func (s *Session) localCommand(words operands) (ruby.Value, error) {
	if err := s.refuseIfSealed("a program on the node"); err != nil {
		return nil, err
	}
	s.readsMore = true
	local := make([]string, len(words))
	for i := range words {
		var err error
		if local[i], err = s.files.unpackNamedIn(words.text(i)); err != nil {
			return nil, s.fail(err)
		}
	}
	return value.NewStrings(local), nil
}

// An unpacker copies to a temporary folder those of the compile's files that the worker uses and the machine lacks.
type unpacker struct {
	files       fs.FS
	codeFolders []string

	folder string
	// copied says for each path that has been asked for whether its copy is to be used, and whole marks full folders.
	copied, whole map[string]bool
}

func (u *unpacker) remove() {
	if u.folder != "" {
		_ = os.RemoveAll(u.folder) // nothing depends on it
	}
}

// original returns the path that a copy stands for.
func (u *unpacker) original(name string) string {
	if rest, ok := strings.CutPrefix(name, u.folder+"/"); ok && u.folder != "" {
		return "/" + rest
	}
	return name
}

func (u *unpacker) inCode(name string) bool {
	for _, folder := range u.codeFolders {
		if name == folder || strings.HasPrefix(name, folder+"/") {
			return true
		}
	}
	return false
}

// unpack returns the folder to put before a clean path, or "" if the machine's own file will do.
func (u *unpacker) unpack(name string, whole bool) (string, error) {
	if u.files != nil && source.Drive(name) != "" {
		return "", errors.New("on Windows, the system's ruby cannot be shown a git revision or a fixture")
	}
	if u.files == nil || !path.IsAbs(name) || name == "/" {
		return "", nil
	}
	if needed, known := u.copied[name]; known && !needed || !known && !u.differs(name) {
		u.note(name, false)
		return "", nil
	}
	if u.folder == "" {
		folder, err := os.MkdirTemp("", "purser-ruby-")
		if err != nil {
			return "", err
		}
		u.folder = filepath.ToSlash(folder)
		if real, err := filepath.EvalSymlinks(folder); err == nil {
			u.folder = filepath.ToSlash(real)
		}
	}
	return u.folder, u.copy(name, whole, true)
}

func (u *unpacker) note(name string, copied bool) {
	if u.copied == nil {
		u.copied, u.whole = map[string]bool{}, map[string]bool{}
	}
	u.copied[name] = copied
}

func (u *unpacker) differs(name string) bool {
	ours, ourErr := fs.Stat(u.files, name[1:])
	machines, machineErr := os.Stat(name)
	switch {
	case ourErr == nil && machineErr == nil && os.SameFile(ours, machines):
		return false
	case u.inCode(name):
		return true
	}
	return ourErr == nil && ours.Mode().IsRegular() || machineErr == nil && machines.Mode().IsRegular()
}

// copy follows a link to a folder only outside of another, so that it ends.
func (u *unpacker) copy(name string, whole, followLinks bool) error {
	local, done := u.folder+name, u.copied[name]
	u.note(name, true)
	info, err := fs.Stat(u.files, name[1:])
	switch {
	case err != nil:
		if parent, err := fs.Stat(u.files, path.Dir(name)[1:]); err == nil && parent.IsDir() {
			return os.MkdirAll(path.Dir(local), 0o700) // for code that is about to write it
		}
		return nil
	case info.IsDir():
		if err := os.MkdirAll(local, 0o700); err != nil || !whole || u.whole[name] {
			return err
		}
		u.whole[name] = true
		return u.copyEntries(name, followLinks)
	case done || !info.Mode().IsRegular():
		return nil
	}
	content, err := fs.ReadFile(u.files, name[1:])
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(path.Dir(local), 0o700), os.WriteFile(local, content, 0o600|info.Mode()&0o100))
}

func (u *unpacker) copyEntries(folder string, followLinks bool) error {
	entries, err := fs.ReadDir(u.files, folder[1:])
	for _, entry := range entries {
		if isLink := entry.Type()&fs.ModeSymlink != 0; err == nil && entry.Name() != ".git" {
			err = u.copy(folder+"/"+entry.Name(), followLinks || !isLink, followLinks && !isLink)
		}
	}
	return err
}

// unpackNamedIn rewrites the paths into the code that a text holds. A program may read what lies beside the file that
// it is given, so it gets the whole module, or the whole of a folder at the top of the environment.
func (u *unpacker) unpackNamedIn(text string) (string, error) {
	var local strings.Builder
	for u.files != nil && text != "" {
		length, unit := u.unitAt(text)
		if unit != "" {
			prefix, err := u.unpack(unit, true)
			if err != nil {
				return "", err
			}
			local.WriteString(prefix)
		}
		local.WriteString(text[:length])
		text = text[length:]
	}
	return local.String() + text, nil
}

// unitAt returns how much of a text to pass over, and the part of the code that it names, if it starts with a path.
func (u *unpacker) unitAt(text string) (length int, unit string) {
	const wordEnds = " \t\n'\"`;|&<>()=:"
	for _, folder := range u.codeFolders {
		if rest, ok := strings.CutPrefix(text, folder); ok && (rest == "" || strings.ContainsAny(rest[:1], wordEnds+"/")) {
			unit = folder
			if inside, ok := strings.CutPrefix(rest, "/"); ok {
				unit = path.Join(folder, inside[:strings.IndexAny(inside+"/", wordEnds+"/*?[{")])
			}
			return len(folder) + strings.IndexAny(rest+" ", wordEnds), unit
		}
	}
	return max(1, strings.IndexAny(text+" ", wordEnds)), ""
}
