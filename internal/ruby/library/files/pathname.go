package files

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/source"
)

// A pathname is the text of a Pathname.
type pathname string

func newPathname(c ruby.Call, name string) ruby.Value {
	return ruby.NewObject(c.Class("Pathname"), (*pathname)(&name))
}

func newPathnames(c ruby.Call, names []string) *value.Array {
	list := value.NewArray()
	for _, name := range names {
		list.Append(newPathname(c, name))
	}
	return list
}

// asPathnames turns a string, or the strings in an array, into Pathnames.
func asPathnames(run ruby.Func) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		result, err := run(c)
		if list, ok := result.(*value.Array); ok {
			for i, name := range list.Items {
				list.Items[i] = newPathname(c, rubytext.ToS(name))
			}
		} else if name, ok := value.Text(result); ok {
			result = newPathname(c, name)
		}
		return result, err
	}
}

func pathnameFunctions() []ruby.Method {
	return []ruby.Method{
		{Name: "pwd getwd", Run: func(c ruby.Call) (ruby.Value, error) { return newPathname(c, workingFolder()), nil }},
		{Name: "glob", Min: 1, Max: 2, Keywords: "base sort", Run: pathnameGlob},
	}
}

func onPath(run pathFunc) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) { return run(c, string(*ruby.Data[*pathname](c.Self))) }
}

// forward calls a method of a class with the path as its first argument. An empty method is the one that was called.
func forward(class, method string) ruby.Func {
	return onPath(func(c ruby.Call, name string) (ruby.Value, error) {
		args := c.Rest(0)
		args.Args = append([]ruby.Value{value.NewString(name)}, args.Args...)
		return c.SendWith(c.Class(class), cmp.Or(method, c.Name()), args)
	})
}

func derived(derive func(string) string) ruby.Func {
	return onPath(func(c ruby.Call, name string) (ruby.Value, error) { return newPathname(c, derive(name)), nil })
}

func asks(ask func(string) bool) ruby.Func {
	return onPath(func(_ ruby.Call, name string) (ruby.Value, error) { return value.Bool(ask(name)), nil })
}

func pathnameMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "initialize", Min: 1, Run: withPath(func(c ruby.Call, name string) (ruby.Value, error) {
			c.Self.(*ruby.Object).Data = (*pathname)(&name)
			return c.Self, nil
		})},
		{Name: "to_s to_path", Run: forward("File", "path")},
		{Name: "inspect", Run: onPath(func(_ ruby.Call, name string) (ruby.Value, error) {
			return value.NewString("#<Pathname:" + name + ">"), nil
		})},
		{Name: "hash", Run: onPath(func(_ ruby.Call, name string) (ruby.Value, error) {
			return rubytext.Hash(value.NewString(name)), nil
		})},
		{Name: "== === eql? <=>", Min: 1, Run: onPath(pathnameCompare)},
		{Name: "absolute?", Run: asks(path.IsAbs)},
		{Name: "relative?", Run: asks(func(name string) bool { return !path.IsAbs(name) })},
		{Name: "root?", Run: asks(func(name string) bool { return name != "" && strings.Trim(name, "/") == "" })},
		{Name: "parent", Run: derived(func(name string) string { return appendPath(name, "..") })},
		{Name: "cleanpath", Max: 1, Run: onPath(pathnameClean)},
		{Name: "+ /", Min: 1, Run: onPath(pathnameJoin)},
		{Name: "join", Max: ruby.Any, Run: onPath(pathnameJoin)},
		{Name: "relative_path_from", Min: 1, Run: onPath(pathnameRelative)},
		{Name: "ascend descend", Iterator: true, Run: onPath(pathnameLineage)},
		{Name: "each_filename", Iterator: true, Run: onPath(func(c ruby.Call, name string) (ruby.Value, error) {
			return yieldOrReturn(c, value.NewStrings(segments(name)))
		})},
		{Name: "sub", Min: 1, Max: 2, Run: asPathnames(onPath(func(c ruby.Call, name string) (ruby.Value, error) {
			return c.SendWith(value.NewString(name), "sub", c.Rest(0))
		}))},
		{Name: "sub_ext", Min: 1, Run: onPath(func(c ruby.Call, name string) (ruby.Value, error) {
			replacement, err := c.ToText(c.Args[0])
			return newPathname(c, strings.TrimSuffix(name, extension(name))+replacement), err
		})},
		{Name: "basename dirname split expand_path realpath realdirpath readlink", Max: 1, Run: asPathnames(forward("File", ""))},
		{Name: "extname exist? file? directory? symlink? readable? readable_real? size size? zero?", Run: forward("File", "")},
		{Name: "read binread readlines open", Max: ruby.Any, Run: forward("File", "")},
		{Name: "each_line", Max: ruby.Any, Run: forward("File", "foreach")},
		{Name: "fnmatch fnmatch?", Min: 1, Max: 2, Run: func(c ruby.Call) (ruby.Value, error) {
			return c.Send(c.Class("File"), "fnmatch", slices.Insert(c.Args, 1, c.Self)...)
		}},
		{Name: "empty?", Run: onPath(func(c ruby.Call, name string) (ruby.Value, error) {
			if isFolder(c, name) {
				return dirEmpty(c, name)
			}
			return fileSize(c, name)
		})},
		{Name: "entries", Run: asPathnames(forward("Dir", ""))},
		{Name: "children", Max: 1, Run: onPath(pathnameChildren)},
		{Name: "each_child", Max: 1, Iterator: true, Run: onPath(pathnameChildren)},
		{Name: "glob", Min: 1, Max: 2, Run: onPath(func(c ruby.Call, name string) (ruby.Value, error) {
			pattern, err := toPath(c, c.Args[0])
			if c.Args[0] = value.NewString(appendPath(literalPattern(name), pattern)); err != nil {
				return nil, err
			}
			return pathnameGlob(c)
		})},
	}
}

func pathnameGlob(c ruby.Call) (ruby.Value, error) {
	silent := c
	silent.Block = nil
	found, err := asPathnames(dirGlob)(silent)
	if err != nil {
		return nil, err
	}
	return yieldOrReturn(c, found.(*value.Array))
}

func pathnameCompare(c ruby.Call, name string) (ruby.Value, error) {
	other, ok := ruby.DataOf[*pathname](c.Args[0])
	switch {
	case c.Name() != "<=>":
		return value.Bool(ok && string(*other) == name), nil
	case !ok:
		return nil, nil
	}
	return value.Int(slices.Compare(strings.Split(name, "/"), strings.Split(string(*other), "/"))), nil
}

func segments(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '/' })
}

func pathnameClean(c ruby.Call, name string) (ruby.Value, error) {
	if value.Truthy(c.Arg(0)) {
		return nil, c.Unsupported("Pathname#cleanpath that considers symbolic links")
	}
	return newPathname(c, path.Clean(name)), nil
}

// appendPath is Pathname#+, which resolves dots only where the two paths meet.
func appendPath(left, right string) string {
	if source.IsAbs(right) {
		return right
	}
	for {
		first, rest, _ := strings.Cut(right, "/")
		rest = strings.TrimLeft(rest, "/")
		folder, last := path.Split(strings.TrimRight(left, "/"))
		switch {
		case first == ".":
			right = rest
		case last == ".":
			left = folder
		case first == ".." && last != "" && last != "..":
			left, right = folder, rest
		case first == ".." && last == "" && left != "": // the root is its own parent
			right = rest
		case right == "" && last != "":
			return folder + last
		case right == "":
			return cmp.Or(left, ".")
		case last == "":
			return left + right
		default:
			return folder + last + "/" + right
		}
	}
}

func pathnameJoin(c ruby.Call, name string) (ruby.Value, error) {
	for _, arg := range c.Args {
		next, err := toPath(c, arg)
		if err != nil {
			return nil, err
		}
		name = appendPath(name, next)
	}
	return newPathname(c, name), nil
}

func pathnameRelative(c ruby.Call, name string) (ruby.Value, error) {
	base, err := toPath(c, c.Args[0])
	if err != nil {
		return nil, err
	}
	name, base = path.Clean(name), path.Clean(base)
	if path.IsAbs(name) != path.IsAbs(base) {
		root := name[:len(name)-len(strings.TrimPrefix(name, "/"))]
		return nil, c.Raise("ArgumentError", "different prefix: %q and %s", root, rubytext.InspectString(base))
	}
	relative, err := filepath.Rel(base, name)
	if err != nil {
		return nil, c.Raise("ArgumentError", "base_directory has ..: %s", rubytext.InspectString(base))
	}
	return newPathname(c, path.Clean(filepath.ToSlash(relative))), nil
}

func pathnameLineage(c ruby.Call, name string) (ruby.Value, error) {
	lineage := []string{name}
	for name = strings.TrimRight(name, "/"); strings.Contains(name, "/"); {
		folder, _ := path.Split(name)
		name = strings.TrimRight(folder, "/")
		lineage = append(lineage, cmp.Or(name, "/"))
	}
	if c.Name() == "descend" {
		slices.Reverse(lineage)
	}
	return yieldOrReturn(c, newPathnames(c, lineage))
}

func pathnameChildren(c ruby.Call, folder string) (ruby.Value, error) {
	names, err := children(c, folder)
	if err != nil {
		return nil, err
	}
	if (len(c.Args) == 0 || value.Truthy(c.Args[0])) && folder != "." {
		for i, name := range names {
			names[i] = strings.TrimSuffix(folder, "/") + "/" + name
		}
	}
	return yieldOrReturn(c, newPathnames(c, names))
}
