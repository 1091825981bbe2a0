package source

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"runtime"
	"strings"
)

// Drives is true where paths have drive letters and backslashes. Only a test changes it.
//
// Such a path is spelt as Ruby spells it, C:/code/site.pp, and that is also its name in an [fs.FS] that stands for
// the root. "C:" is the top of the drive. A path that starts with a slash is on the drive of the working folder.
var Drives = runtime.GOOS == "windows"

// Drive returns the drive that an absolute path starts with, such as "C:", or "".
func Drive(file string) string {
	if !Drives || len(file) < 2 || file[1] != ':' || len(file) > 2 && file[2] != '/' && file[2] != '\\' {
		return ""
	}
	if letter := file[0] | 0x20; letter < 'a' || letter > 'z' {
		return ""
	}
	return file[:2]
}

// IsAbs is [path.IsAbs] that also knows drives.
func IsAbs(file string) bool { return path.IsAbs(file) || Drive(file) != "" }

// Slashed spells a path of this machine with slashes, and its drive with a capital.
func Slashed(file string) string {
	if !Drives {
		return file
	}
	drive := Drive(file)
	return strings.ToUpper(drive) + strings.ReplaceAll(file[len(drive):], `\`, "/")
}

// SplitList splits a list of paths at colons. Where there are drives it also splits at semicolons, and keeps the colon
// of a drive, so that a list of relative paths reads alike on every system.
func SplitList(list string) (paths []string) {
	for list != "" {
		separators, skipped := ":", len(Drive(list))
		if Drives {
			separators = ":;"
		}
		end := strings.IndexAny(list[skipped:], separators)
		if end < 0 {
			return append(paths, list)
		}
		if end += skipped; end > 0 {
			paths = append(paths, list[:end])
		}
		list = list[end+1:]
	}
	return paths
}

// Clean is [Slashed] and [path.Clean], and never leads above the top of a drive.
func Clean(file string) string {
	file = Slashed(file)
	if drive := Drive(file); drive != "" {
		return drive + strings.TrimSuffix(path.Clean("/"+file[len(drive):]), "/")
	}
	if len(file) > 1 && file[0] == '/' && file[len(file)-1] != '/' &&
		!strings.Contains(file, "/.") && !strings.Contains(file, "//") {
		return file // as nearly all are
	}
	return path.Clean(file)
}

// Rooted returns the path that package os takes for a clean absolute one, or for a name in the root.
func Rooted(name string) string {
	if path.IsAbs(name) {
		return name
	}
	drive := Drive(name)
	return drive + "/" + strings.TrimPrefix(name[len(drive):], "/")
}

// Machine returns the root of the machine's file system.
func Machine() fs.FS {
	if Drives {
		return allDrives{}
	}
	return os.DirFS("/")
}

// allDrives hands each name to the drive that it starts with.
type allDrives struct{}

func onDrive(name string) (fs.FS, string) {
	drive := Drive(name)
	return os.DirFS(drive + "/"), cmp.Or(strings.TrimPrefix(name[len(drive):], "/"), ".")
}

func (allDrives) Open(name string) (fs.File, error) {
	drive, name := onDrive(name)
	return drive.Open(name)
}

func (allDrives) Stat(name string) (fs.FileInfo, error)      { return fs.Stat(onDrive(name)) }
func (allDrives) Lstat(name string) (fs.FileInfo, error)     { return fs.Lstat(onDrive(name)) }
func (allDrives) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(onDrive(name)) }

func (allDrives) ReadLink(name string) (string, error) {
	target, err := fs.ReadLink(onDrive(name))
	return Slashed(target), err
}
