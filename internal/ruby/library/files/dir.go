package files

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/source"
)

func dirFunctions() []ruby.Method {
	return []ruby.Method{
		{Name: "glob", Min: 1, Max: 2, Keywords: "base sort", Run: dirGlob},
		{Name: "[]", Max: ruby.Any, Keywords: "base sort", Run: func(c ruby.Call) (ruby.Value, error) {
			return glob(c, c.Args, 0)
		}},
		{Name: "exist? exists?", Min: 1, Run: test(isFolder)},
		{Name: "empty?", Min: 1, Run: withPath(dirEmpty)},
		{Name: "children", Min: 1, Run: listing()},
		{Name: "each_child", Min: 1, Iterator: true, Run: listing()},
		{Name: "entries", Min: 1, Run: listing(".", "..")},
		{Name: "foreach", Min: 1, Iterator: true, Run: listing(".", "..")},
		{Name: "pwd getwd", Run: func(ruby.Call) (ruby.Value, error) { return value.NewString(workingFolder()), nil }},
		{Name: "home", Run: func(c ruby.Call) (ruby.Value, error) {
			folder, err := home(c)
			return value.NewString(folder), err
		}},
	}
}

// children returns the names in a folder. They are sorted, where Ruby's come in the file system's order.
func children(c ruby.Call, folder string) ([]string, error) {
	switch kindOf(c, folder) {
	case source.Missing:
		return nil, missing(c, "dir_initialize", folder)
	case source.File:
		return nil, c.Raise("Errno::ENOTDIR", "Not a directory @ dir_initialize - %s", folder)
	}
	entries, err := c.Host.Files.List(absolute(folder))
	if err != nil {
		return nil, cannotRead(c, "dir_initialize", folder, err)
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name
	}
	return names, nil
}

func listing(first ...string) ruby.Func {
	return withPath(func(c ruby.Call, folder string) (ruby.Value, error) {
		names, err := children(c, folder)
		if err != nil {
			return nil, err
		}
		return yieldOrReturn(c, value.NewStrings(slices.Concat(first, names)))
	})
}

func dirEmpty(c ruby.Call, folder string) (ruby.Value, error) {
	if kindOf(c, folder) == source.File {
		return value.Bool(false), nil
	}
	names, err := children(c, folder)
	return value.Bool(len(names) == 0), err
}

func dirGlob(c ruby.Call) (_ ruby.Value, err error) {
	flags := 0
	if len(c.Args) > 1 {
		if flags, err = c.ToInt(c.Args[1]); err != nil {
			return nil, err
		}
	}
	if several, ok := c.Args[0].(*value.Array); ok {
		return glob(c, several.Items, flags)
	}
	return glob(c, c.Args[:1], flags)
}

func glob(c ruby.Call, patterns []ruby.Value, flags int) (ruby.Value, error) {
	if flags&noEscape != 0 {
		return nil, c.Unsupported("Dir.glob with File::FNM_NOESCAPE")
	}
	found := value.NewArray()
	for _, given := range patterns {
		pattern, err := toPath(c, given)
		if err != nil {
			return nil, err
		}
		alternatives, err := source.ExpandBraces(pattern)
		if err != nil {
			return nil, c.Wrap("ArgumentError", err)
		}
		for _, alternative := range alternatives {
			if err := addMatches(c, found, alternative, flags); err != nil {
				return nil, err
			}
		}
	}
	return yieldOrReturn(c, found)
}

func addMatches(c ruby.Call, found *value.Array, pattern string, flags int) error {
	base := ""
	if !source.IsAbs(pattern) {
		option, _ := c.Keyword("base")
		folder, err := expand(c, "", option)
		if base = strings.TrimSuffix(folder, "/") + "/"; err != nil {
			return err
		}
	}
	search := c.Host.Files.Glob
	if flags&dotMatch != 0 {
		search = c.Host.Files.GlobHidden
	}
	matches, err := search(literalPattern(base) + pattern)
	if err != nil {
		return c.Wrap("ArgumentError", err)
	}
	for _, match := range matches {
		if match != base {
			found.Append(value.NewString(match[len(base):]))
		}
	}
	return nil
}

func literalPattern(name string) string {
	var pattern strings.Builder
	for i := range len(name) {
		if strings.IndexByte(`*?[]{}\`, name[i]) >= 0 {
			pattern.WriteByte('\\')
		}
		pattern.WriteByte(name[i])
	}
	return pattern.String()
}
