package source

import (
	"io/fs"
	"path"
	"path/filepath"
)

// Absolute returns the path that a [Store] over root knows a file by. A relative one starts at root, or at the
// working directory if root is nil. The empty path stays empty.
func Absolute(root fs.FS, file string) string {
	if file == "" {
		return ""
	}
	if Drive(file) != "" {
		return Clean(file)
	}
	if root == nil {
		if full, err := filepath.Abs(file); err == nil {
			return Clean(full)
		}
	}
	return path.Join("/", Slashed(file))
}
