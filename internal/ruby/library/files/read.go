package files

import (
	"cmp"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/textfile"
)

const openOptions = "mode encoding external_encoding binmode chomp"

func testFunctions() []ruby.Method {
	return []ruby.Method{
		{Name: "exist? exists?", Min: 1, Run: test(func(c ruby.Call, name string) bool {
			return kindOf(c, name) != source.Missing
		})},
		{Name: "file?", Min: 1, Run: test(func(c ruby.Call, name string) bool {
			return kindOf(c, name) == source.File && name != nullDevice
		})},
		{Name: "directory?", Min: 1, Run: test(isFolder)},
		{Name: "symlink?", Min: 1, Run: test(func(c ruby.Call, name string) bool { return c.Host.Files.IsLink(absolute(name)) })},
		{Name: "readable? readable_real?", Min: 1, Run: test(isReadable)},
		{Name: "size size? zero? empty?", Min: 1, Run: withPath(fileSize)},
	}
}

func test(ask func(c ruby.Call, name string) bool) ruby.Func {
	return withPath(func(c ruby.Call, name string) (ruby.Value, error) { return value.Bool(ask(c, name)), nil })
}

func isFolder(c ruby.Call, name string) bool { return kindOf(c, name) == source.Folder }

func isReadable(c ruby.Call, name string) bool {
	_, err := readFile(c, name)
	if isFolder(c, name) {
		_, err = c.Host.Files.List(absolute(name))
	}
	return err == nil
}

func fileSize(c ruby.Call, name string) (_ ruby.Value, err error) {
	kind, text := kindOf(c, name), ""
	if kind == source.File {
		text, err = readFile(c, name)
	}
	switch {
	case c.Name() == "zero?" || c.Name() == "empty?":
		return value.Bool(kind == source.File && text == ""), err
	case kind == source.Folder:
		return nil, c.Unsupported("the size of a folder")
	case c.Name() == "size?" && text == "":
		return nil, err
	case kind == source.Missing:
		return nil, missing(c, "rb_file_s_size", name)
	}
	return value.Int(len(text)), err
}

func readingFunctions() []ruby.Method {
	return []ruby.Method{
		{Name: "read binread", Min: 1, Max: 3, Keywords: openOptions, Run: withPath(readWhole)},
		{Name: "readlines", Min: 1, Max: 2, Keywords: openOptions, Run: opening(fileLines)},
		{Name: "foreach", Min: 1, Max: 2, Keywords: openOptions, Iterator: true, Run: opening(fileLines)},
	}
}

// An openFile has all of its content in memory.
type openFile struct {
	name, text string
	position   int
	lines      int
	binary     bool
	open       bool
}

// CopyData implements [ruby.DataCopier].
func (f *openFile) CopyData() any {
	copied := *f
	return &copied
}

func open(c ruby.Call, name string, mode ruby.Value) (*openFile, error) {
	if strings.HasPrefix(name, "|") {
		return nil, c.Unsupported("starting a process")
	}
	option := func(name string) ruby.Value {
		v, _ := c.Keyword(name)
		return v
	}
	access, err := c.ToS(cmp.Or[ruby.Value](mode, option("mode"), value.Int(0)))
	access, encoding, _ := strings.Cut(access, ":")
	if given := cmp.Or(option("encoding"), option("external_encoding")); given != nil && err == nil {
		encoding, err = c.ToS(given)
	}
	if err != nil {
		return nil, err
	}
	if access != "0" && access != "r" && access != "rb" && access != "rt" {
		return nil, c.Unsupported("opening a file in mode " + access)
	}
	f := &openFile{name: name, open: true}
	f.text, err = readFile(c, name)
	switch strings.TrimSuffix(strings.ToLower(encoding), ":utf-8") {
	case "":
		f.binary = access == "rb" || value.Truthy(option("binmode")) || c.Name() == "binread"
	case "binary", "ascii-8bit":
		f.binary = true
	case "bom|utf-8":
		f.text = strings.TrimPrefix(f.text, textfile.Mark)
	case "utf-8", "us-ascii":
	default:
		return nil, c.Unsupported("reading a file as " + encoding)
	}
	return f, err
}

func (f *openFile) take(size int) *value.String {
	taken := value.NewString(f.rest()[:size])
	taken.SetBinary(f.binary)
	f.position += size
	return taken
}

func (f *openFile) rest() string { return f.text[min(f.position, len(f.text)):] }

type fileFunc func(c ruby.Call, f *openFile) (ruby.Value, error)

func opening(run fileFunc) ruby.Func {
	return withPath(func(c ruby.Call, name string) (ruby.Value, error) {
		f, err := open(c, name, nil)
		if err != nil {
			return nil, err
		}
		return run(c, f)
	})
}

func whileOpen(run fileFunc) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		f := ruby.Data[*openFile](c.Self)
		if !f.open {
			return nil, c.Raise("IOError", "closed stream")
		}
		return run(c, f)
	}
}

func fileMethods() []ruby.Method {
	get := func(part func(*openFile) ruby.Value) ruby.Func {
		return func(c ruby.Call) (ruby.Value, error) { return part(ruby.Data[*openFile](c.Self)), nil }
	}
	return []ruby.Method{
		{Name: "initialize", Min: 1, Max: 3, Keywords: openOptions, Run: withPath(fileInitialize)},
		{Name: "read", Max: 1, Run: whileOpen(fileRead)},
		{Name: "gets readline", Max: 1, Keywords: "chomp", Run: whileOpen(fileGets)},
		{Name: "readlines to_a", Max: 1, Keywords: "chomp", Run: whileOpen(fileLines)},
		{Name: "each_line each", Max: 1, Keywords: "chomp", Iterator: true, Run: whileOpen(fileEachLine)},
		{Name: "path to_path", Run: get(func(f *openFile) ruby.Value { return value.NewString(f.name) })},
		{Name: "inspect", Run: get(func(f *openFile) ruby.Value { return value.NewString("#<File:" + f.name + ">") })},
		{Name: "size", Run: get(func(f *openFile) ruby.Value { return value.Int(len(f.text)) })},
		{Name: "pos tell", Run: get(func(f *openFile) ruby.Value { return value.Int(f.position) })},
		{Name: "lineno", Run: get(func(f *openFile) ruby.Value { return value.Int(f.lines) })},
		{Name: "eof? eof", Run: get(func(f *openFile) ruby.Value { return value.Bool(f.rest() == "") })},
		{Name: "closed?", Run: get(func(f *openFile) ruby.Value { return value.Bool(!f.open) })},
		{Name: "close", Run: get(func(f *openFile) ruby.Value {
			f.open = false
			return nil
		})},
		{Name: "rewind", Run: whileOpen(func(_ ruby.Call, f *openFile) (ruby.Value, error) {
			f.position, f.lines = 0, 0
			return value.Int(0), nil
		})},
		{Name: "binmode", Run: whileOpen(func(c ruby.Call, f *openFile) (ruby.Value, error) {
			f.binary = true
			return c.Self, nil
		})},
		{Name: "write puts print << printf putc", Max: ruby.Any, Run: whileOpen(fileWrite)},
	}
}

func fileInitialize(c ruby.Call, name string) (ruby.Value, error) {
	f, err := open(c, name, c.Arg(0))
	if err == nil {
		*ruby.Data[*openFile](c.Self) = *f
	}
	return c.Self, err
}

func fileEachLine(c ruby.Call, f *openFile) (ruby.Value, error) {
	_, err := fileLines(c, f)
	return c.Self, err
}

func fileWrite(c ruby.Call, _ *openFile) (ruby.Value, error) {
	return nil, c.Raise("IOError", "not opened for writing")
}

func fileOpen(c ruby.Call) (ruby.Value, error) {
	args := c.Rest(0)
	args.Block = nil
	file, err := c.SendWith(c.Self, "new", args)
	if err != nil || c.Block == nil {
		return file, err
	}
	result, err := c.Block.Call(file)
	_, closeErr := c.Send(file, "close")
	return result, cmp.Or(err, closeErr)
}

func kernelOpen(c ruby.Call) (ruby.Value, error) {
	c.Self = c.Class("File")
	return fileOpen(c)
}

func readWhole(c ruby.Call, name string) (ruby.Value, error) {
	f, err := open(c, name, nil)
	if err == nil && c.Arg(1) != nil {
		if f.position, err = c.ToInt(c.Args[1]); f.position < 0 {
			err = c.Raise("ArgumentError", "negative offset")
		}
	}
	if err != nil {
		return nil, err
	}
	return fileRead(c, f)
}

func fileRead(c ruby.Call, f *openFile) (ruby.Value, error) {
	if c.Arg(0) == nil {
		return f.take(len(f.rest())), nil
	}
	switch size, err := c.ToInt(c.Args[0]); {
	case size < 0:
		return nil, c.Raise("ArgumentError", "negative length %d given", size)
	case err != nil || size > 0 && f.rest() == "":
		return nil, err
	default:
		return value.NewBinaryString(f.take(min(size, len(f.rest()))).String()), nil
	}
}

func fileGets(c ruby.Call, f *openFile) (ruby.Value, error) {
	separator, isText := "\n", true
	if c.Arg(0) != nil {
		separator, isText = value.Text(c.Args[0])
	}
	switch {
	case !isText || separator == "":
		return nil, c.Unsupported("reading a file by paragraphs or with a limit")
	case f.rest() == "" && c.Name() == "readline":
		return nil, c.Raise("EOFError", "end of file reached")
	case f.rest() == "":
		return nil, nil
	}
	f.lines++
	before, _, found := strings.Cut(f.rest(), separator)
	if !found || len(c.Args) > 0 && c.Args[0] == nil {
		return f.take(len(f.rest())), nil
	}
	line := f.take(len(before) + len(separator))
	if chomp, _ := c.Keyword("chomp"); value.Truthy(chomp) {
		if separator == "\n" {
			before = strings.TrimSuffix(before, "\r")
		}
		line.Set(before)
	}
	return line, nil
}

// fileLines yields the remaining lines, or returns them from a method that takes no block.
func fileLines(c ruby.Call, f *openFile) (ruby.Value, error) {
	lines, collects := value.NewArray(), c.Name() == "readlines" || c.Name() == "to_a"
	for {
		line, err := fileGets(c, f)
		switch {
		case line == nil && collects:
			return lines, err
		case line == nil:
			return nil, err
		case collects:
			lines.Append(line)
		default:
			if _, err := c.Block.Call(line); err != nil {
				return nil, err
			}
		}
	}
}
