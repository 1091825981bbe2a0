package puppet

import (
	"errors"
	"path"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/natives"
)

// nodeFact returns the text of the fact with a dotted name, or "".
func nodeFact(i *natives.Instance, name string) string {
	if i.Facts == nil {
		return ""
	}
	var found value.Value = i.Facts
	for key := range strings.SplitSeq(name, ".") {
		hash, ok := found.(*value.Hash)
		if !ok {
			return ""
		}
		found, _ = hash.GetString(key)
	}
	text, _ := value.Text(found)
	return text
}

// OnWindows reports whether the facts say that an instance is for a Windows machine.
func OnWindows(i *natives.Instance) bool {
	if kernel := nodeFact(i, "kernel"); kernel != "" {
		return strings.EqualFold(kernel, "windows")
	}
	return strings.EqualFold(nodeFact(i, "os.family"), "windows") || strings.EqualFold(nodeFact(i, "osfamily"), "windows")
}

// onOtherThanLinux is false if the facts do not say.
func onOtherThanLinux(i *natives.Instance) bool {
	kernel := nodeFact(i, "kernel")
	return kernel != "" && kernel != "Linux"
}

// isAbsoluteOnNode reports whether the node's system takes text as an absolute path.
// Puppet's test is content with any line of the text.
func isAbsoluteOnNode(i *natives.Instance, text string) bool {
	if OnWindows(i) {
		return startsWithDrive(text) || textMatches(`^(?:[A-Za-z]:[\\/]|[\\/]{2}[^\\/]+[\\/][^\\/])`, text)
	}
	return strings.HasPrefix(text, "/") || strings.Contains(text, "\n/")
}

func startsWithDrive(text string) bool {
	return len(text) > 2 && text[0]|0x20 >= 'a' && text[0]|0x20 <= 'z' && text[1] == ':' && (text[2] == '/' || text[2] == '\\')
}

func acceptAbsolutePath(i *natives.Instance, v value.Value) (value.Value, error) {
	if text, ok := value.Text(v); !ok || !isAbsoluteOnNode(i, text) {
		return nil, errors.New("it must be a fully qualified path")
	}
	return v, nil
}

// acceptNormalPath is acceptAbsolutePath that also resolves dots and drops needless slashes.
func acceptNormalPath(i *natives.Instance, v value.Value) (value.Value, error) {
	text, ok := value.Text(v)
	if !ok || !isAbsoluteOnNode(i, text) {
		return nil, errors.New("file paths must be fully qualified")
	}
	normal := text
	if OnWindows(i) {
		normal = strings.ReplaceAll(text, `\`, "/")
		root := len(windowsRoot(normal))
		if rest := path.Clean("/" + normal[root:]); rest != "/" || startsWithDrive(normal) {
			normal = normal[:root] + rest
		} else {
			normal = normal[:root]
		}
	} else {
		normal = path.Clean(text)
	}
	if normal == text {
		return v, nil
	}
	return value.NewString(normal), nil
}

// windowsRoot returns the drive or the share at the start of a path with forward slashes, less its last slash.
func windowsRoot(text string) string {
	if startsWithDrive(text) {
		return text[:2]
	}
	if !strings.HasPrefix(text, "//") {
		return ""
	}
	if parts := strings.SplitN(text, "/", 5); len(parts) >= 4 {
		return strings.Join(parts[:4], "/")
	}
	return ""
}

// parentFolder returns the folder that holds a normal path, or "" for a root.
func parentFolder(text string) string {
	root := len(windowsRoot(text))
	switch slash := strings.LastIndexByte(text, '/'); {
	case slash < root || slash == len(text)-1:
		return ""
	case slash == 0 || slash == root && startsWithDrive(text):
		return text[:slash+1]
	default:
		return text[:slash]
	}
}
