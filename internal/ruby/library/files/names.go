package files

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/source"
)

func fileFunctions() []ruby.Method {
	return append(testFunctions(), []ruby.Method{
		{Name: "join", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			joined, err := join(c, c.Args)
			return value.NewString(joined), err
		}},
		{Name: "path", Min: 1, Run: ofName(func(name string) string { return name })},
		{Name: "extname", Min: 1, Run: ofName(extension)},
		{Name: "basename", Min: 1, Max: 2, Run: withPath(fileBasename)},
		{Name: "dirname", Min: 1, Max: 2, Run: withPath(fileDirname)},
		{Name: "split", Min: 1, Run: withPath(func(_ ruby.Call, name string) (ruby.Value, error) {
			return value.NewStrings([]string{dirname(name), basename(name)}), nil
		})},
		{Name: "absolute_path?", Min: 1, Run: test(func(_ ruby.Call, name string) bool { return path.IsAbs(name) })},
		{Name: "expand_path absolute_path", Min: 1, Max: 2, Run: withPath(fileExpand)},
		{Name: "realpath realdirpath", Min: 1, Max: 2, Run: withPath(fileRealpath)},
		{Name: "readlink", Min: 1, Run: withPath(fileReadlink)},
		{Name: "fnmatch fnmatch?", Min: 2, Max: 3, Run: withPath(fileMatch)},
		{Name: "open", Min: 1, Max: 3, Keywords: openOptions, Run: fileOpen},
	}...)
}

func ofName(derive func(string) string) ruby.Func {
	return withPath(func(_ ruby.Call, name string) (ruby.Value, error) { return value.NewString(derive(name)), nil })
}

func join(c ruby.Call, parts []ruby.Value) (string, error) {
	if err := c.Enter(); err != nil {
		return "", err
	}
	defer c.Leave()
	var joined []byte
	for i, part := range parts {
		var text string
		var err error
		if array, ok := part.(*value.Array); ok {
			value.Bound(array)
			text, err = join(c, array.Items)
		} else {
			text, err = toPath(c, part)
		}
		if err != nil {
			return "", err
		}
		switch {
		case i == 0:
		case strings.HasPrefix(text, "/"):
			joined = bytes.TrimRight(joined, "/")
		case !bytes.HasSuffix(joined, []byte("/")):
			joined = append(joined, '/')
		}
		joined = append(joined, text...)
	}
	return string(joined), nil
}

func basename(name string) string {
	if name == "" {
		return ""
	}
	return path.Base(name)
}

func dirname(name string) string {
	rest := strings.TrimLeft(name, "/")
	folder, _ := path.Split(strings.TrimRight(rest, "/"))
	folder = strings.TrimRight(folder, "/")
	switch {
	case rest != name:
		return "/" + folder
	case folder == "":
		return "."
	}
	return folder
}

func extension(name string) string { return path.Ext(strings.TrimLeft(basename(name), ".")) }

func fileBasename(c ruby.Call, name string) (ruby.Value, error) {
	base := basename(name)
	if len(c.Args) > 0 {
		suffix, err := c.ToText(c.Args[0])
		if err != nil {
			return nil, err
		}
		if suffix == ".*" {
			suffix = extension(base)
		}
		if suffix != base {
			base = strings.TrimSuffix(base, suffix)
		}
	}
	return value.NewString(base), nil
}

func fileDirname(c ruby.Call, name string) (_ ruby.Value, err error) {
	levels := 1
	if len(c.Args) > 0 {
		if levels, err = c.ToInt(c.Args[0]); levels < 0 {
			err = c.Raise("ArgumentError", "negative level: %d", levels)
		}
	}
	for range min(levels, len(name)+1) {
		name = dirname(name)
	}
	return value.NewString(name), err
}

func home(c ruby.Call) (string, error) {
	environment, err := c.Constant("ENV")
	if err != nil {
		return "", err
	}
	folder, err := c.Send(environment, "[]", value.NewString("HOME"))
	if folder == nil && err == nil {
		return "", c.Unsupported("a home folder where HOME is not set")
	}
	text, _ := value.Text(folder)
	return text, err
}

func expand(c ruby.Call, name string, base ruby.Value) (string, error) {
	switch first, rest, _ := strings.Cut(name, "/"); {
	case path.IsAbs(name):
		inner := strings.TrimLeft(name, "/")
		return name[1:len(name)-len(inner)] + path.Clean("/"+inner), nil // leading slashes stay
	case source.Drive(name) != "":
		return source.Rooted(source.Clean(name)), nil
	case first == "~" && c.Name() == "expand_path":
		folder, err := home(c)
		return path.Join(folder, rest), err
	case strings.HasPrefix(first, "~") && c.Name() == "expand_path":
		return "", c.Unsupported("the home folder of a user, as in " + first)
	case base == nil:
		return path.Clean(absolute(name)), nil
	}
	folder, err := toPath(c, base)
	if err == nil {
		folder, err = expand(c, folder, nil)
	}
	return path.Join(folder, name), err
}

func fileExpand(c ruby.Call, name string) (ruby.Value, error) {
	expanded, err := expand(c, name, c.Arg(0))
	return value.NewString(expanded), err
}

// maxLinks is how many symbolic links Linux follows in one path.
const maxLinks = 40

func fileRealpath(c ruby.Call, name string) (ruby.Value, error) {
	full := name
	if !source.IsAbs(name) {
		base, err := expand(c, "", c.Arg(0))
		if full = base + "/" + name; err != nil {
			return nil, err
		}
	}
	drive := source.Drive(full)
	resolved, pending := drive+"/", strings.Split(full[len(drive):], "/")
	for links := 0; len(pending) > 0; {
		next := path.Join(resolved, pending[0])
		pending = pending[1:]
		switch target, isLink := c.Host.Files.LinkTarget(next); {
		case isLink:
			if links++; links > maxLinks {
				return nil, c.Raise("Errno::ELOOP", "Too many levels of symbolic links @ rb_check_realpath_internal - %s", name)
			}
			drive = source.Drive(target)
			if pending = append(strings.Split(target[len(drive):], "/"), pending...); source.IsAbs(target) {
				resolved = drive + "/"
			}
		case kindOf(c, next) == source.Missing && (len(pending) > 0 || c.Name() == "realpath"):
			return nil, missing(c, "rb_check_realpath_internal", name)
		default:
			resolved = next
		}
	}
	return value.NewString(resolved), nil
}

func fileReadlink(c ruby.Call, name string) (ruby.Value, error) {
	if target, ok := c.Host.Files.LinkTarget(absolute(name)); ok {
		return value.NewString(target), nil
	}
	if kindOf(c, name) == source.Missing {
		return nil, missing(c, "rb_readlink", name)
	}
	return nil, c.Raise("Errno::EINVAL", "Invalid argument @ rb_readlink - %s", name)
}

func fileMatch(c ruby.Call, pattern string) (ruby.Value, error) {
	name, err := toPath(c, c.Args[0])
	flags := 0
	if len(c.Args) > 1 && err == nil {
		flags, err = c.ToInt(c.Args[1])
	}
	if err != nil {
		return nil, err
	}
	if flags&caseFold != 0 {
		pattern, name = strings.ToLower(pattern), strings.ToLower(name)
	}
	if flags&noEscape != 0 {
		pattern = strings.ReplaceAll(pattern, `\`, `\\`)
	}
	patterns := []string{pattern}
	if flags&extGlob != 0 {
		if patterns, err = source.ExpandBraces(pattern); err != nil {
			return nil, c.Wrap("ArgumentError", err)
		}
	}
	return value.Bool(slices.ContainsFunc(patterns, func(pattern string) bool {
		if flags&pathName == 0 {
			return source.MatchName(pattern, name, flags&dotMatch != 0)
		}
		return matchSegments(strings.Split(pattern, "/"), strings.Split(name, "/"), flags&dotMatch != 0)
	})), nil
}

// matchSegments keeps, for each pattern in turn, the numbers of names that the patterns so far can stand for.
func matchSegments(patterns, names []string, hidden bool) bool {
	reached := make([]bool, len(names)+1)
	reached[0] = true
	for i, pattern := range patterns {
		before := reached
		if pattern != "**" || i == len(patterns)-1 {
			reached = make([]bool, len(names)+1)
		}
		for j, name := range names {
			reached[j+1] = reached[j+1] || before[j] && source.MatchName(pattern, name, hidden)
		}
	}
	return reached[len(names)]
}
