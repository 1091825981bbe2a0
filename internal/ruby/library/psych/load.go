package psych

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/textfile"
	"github.com/purser-iac/purser/internal/yamlread"
)

// A loader is one call of a function that reads YAML.
type loader struct {
	ruby.Call
	yamlread.Psych
	filename ruby.Value
}

func (l *loader) option(name string) ruby.Value {
	v, _ := l.Keyword(name)
	return v
}

// open reads the arguments that all those functions share.
func open(c ruby.Call) (*loader, *yamlread.Stream, error) {
	l := &loader{Call: c}
	l.filename, l.SymbolKeys = l.option("filename"), value.Truthy(l.option("symbolize_names"))
	l.Permits, l.Revive = yamlread.AnyClass, l.revive
	source, isFile := c.Args[0], strings.HasSuffix(c.Name(), "_file")
	var err error
	if isFile {
		l.filename = source
		source, err = c.Send(c.Class("File"), "read", source)
	} else if _, isText := source.(*value.String); !isText && c.RespondsTo(source, "read") {
		source, err = c.Send(source, "read")
	}
	if err != nil {
		return nil, nil, err
	}
	text, err := c.ToText(source)
	if isFile {
		text = strings.TrimPrefix(text, textfile.Mark)
	}
	return l, yamlread.PsychStream("", text), err
}

func load(c ruby.Call) (ruby.Value, error) {
	l, stream, err := open(c)
	if err != nil {
		return nil, err
	}
	fallback, hasFallback := c.Keyword("fallback")
	if !strings.HasPrefix(c.Name(), "unsafe") {
		if err := l.restrict(); err != nil {
			return nil, err
		}
	} else if !hasFallback {
		fallback = value.Bool(false)
	}
	v, found, err := l.next(stream)
	if err == nil && !found {
		return fallback, nil
	}
	return v, err
}

func loadStream(c ruby.Call) (ruby.Value, error) {
	l, stream, err := open(c)
	if err != nil {
		return nil, err
	}
	documents := value.NewArray()
	for {
		v, found, err := l.next(stream)
		if found && c.Block != nil {
			_, err = c.Yield(v)
		}
		if err != nil {
			return nil, err
		}
		if !found {
			break
		}
		documents.Append(v)
	}
	if fallback, ok := c.Keyword("fallback"); ok && documents.Len() == 0 {
		return fallback, nil
	}
	return documents, nil
}

func (l *loader) restrict() error {
	classes, err := names(l.Interpreter, l.option("permitted_classes"))
	if err != nil {
		return err
	}
	if _, given := l.Keyword("permitted_classes"); !given && !strings.HasPrefix(l.Name(), "safe") {
		classes = []string{"Symbol"}
	}
	symbols, err := names(l.Interpreter, l.option("permitted_symbols"))
	l.NoAliases, l.OnlySymbols = !value.Truthy(l.option("aliases")), symbols
	l.Permits = func(class string) bool { return slices.Contains(classes, class) }
	return err
}

// names returns the texts of a list of classes or symbols.
func names(in *ruby.Interpreter, list ruby.Value) ([]string, error) {
	items, err := in.Splat(list)
	texts := make([]string, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		texts[i], err = in.ToS(items[i])
	}
	return texts, err
}

func (l *loader) next(stream *yamlread.Stream) (v ruby.Value, found bool, err error) {
	root, err := stream.Next()
	if root == nil || err != nil {
		return nil, false, l.raise(err)
	}
	if v, err = l.Resolve("", root); err != nil {
		return nil, false, l.raise(err)
	}
	if value.Truthy(l.option("freeze")) {
		value.Freeze(v)
	}
	return v, true, nil
}

func (l *loader) raise(err error) error {
	fault, ok := errors.AsType[*yamlread.Fault](err)
	if !ok {
		return err
	}
	switch fault.Kind {
	case yamlread.BadAlias:
		return l.Raise("Psych::BadAlias", "%s", fault)
	case yamlread.DisallowedClass:
		return l.Raise("Psych::DisallowedClass", "%s", fault)
	case yamlread.BadValue:
		return l.Raise("ArgumentError", "%s", fault)
	case yamlread.BeyondLimits:
		return l.Unsupported("YAML in which " + fault.Problem)
	}
	file := "<unknown>"
	if l.filename != nil {
		if file, err = l.ToS(l.filename); err != nil {
			return err
		}
	}
	e := l.NewException(l.Class("Psych::SyntaxError"),
		fmt.Sprintf("(%s): %s at line %d column %d", file, fault, fault.Line, fault.Column))
	e.SetDetail("file", l.filename)
	e.SetDetail("line", value.Int(fault.Line))
	e.SetDetail("column", value.Int(fault.Column))
	e.SetDetail("offset", value.Int(0))
	e.SetDetail("problem", value.NewString(fault.Problem))
	if fault.Context != "" {
		e.SetDetail("context", value.NewString(fault.Context))
	}
	return e
}

func (l *loader) revive(o yamlread.Object) (ruby.Value, error) {
	text, isScalar := value.Text(o.Content)
	fields, _ := o.Content.(*value.Hash)
	switch {
	case isScalar && (o.Class == "Date" || o.Class == "Time"):
		return l.moment(o.Class, text)
	case isScalar && o.Class == "Regexp":
		return l.regexp(text)
	case isScalar && o.Class == "Class":
		return l.Constant(text)
	case isScalar && o.Class == "Range":
		first, last, _ := strings.Cut(text, "..")
		last, exclusive := strings.CutPrefix(last, ".")
		ends, err := l.Parse("", "- "+first+"\n- "+last)
		if array, ok := ends.(*value.Array); ok && array.Len() == 2 {
			return l.New("Range", array.Items[0], array.Items[1], value.Bool(exclusive))
		}
		return nil, errors.Join(err, l.Unsupported("the range "+text+" in YAML"))
	case fields != nil && o.Class == "Range":
		first, _ := fields.GetString("begin")
		last, _ := fields.GetString("end")
		exclusive, _ := fields.GetString("excl")
		return l.New("Range", first, last, exclusive)
	case fields != nil && o.Class == "OpenStruct":
		return l.New("OpenStruct", fields)
	case fields != nil && o.Class == "Set":
		members, _ := fields.GetString("hash")
		if members, ok := members.(*value.Hash); ok {
			return l.New("Set", value.NewArray(members.Keys()...))
		}
	case fields != nil && strings.HasPrefix(o.Class, "Psych::"):
		return fields, nil
	case fields != nil:
		return l.object(o.Class, fields)
	}
	return nil, l.Unsupported("loading a " + o.Class + " from YAML")
}

// object revives an instance of a class that is written in Ruby.
func (l *loader) object(name string, fields *value.Hash) (ruby.Value, error) {
	constant, err := l.Constant(name)
	class, isClass := constant.(*ruby.Class)
	if !isClass {
		if _, undefined := l.Rescue(err, "NameError"); undefined || err == nil {
			err = l.Raise("ArgumentError", "undefined class/module %s", name)
		}
		return nil, err
	}
	instance, err := l.Allocate(class)
	if err != nil {
		return nil, err
	}
	object, ok := instance.(*ruby.Object)
	if !ok || object.Data != nil || l.RespondsTo(object, "init_with") {
		return nil, l.Unsupported("loading a " + name + " from YAML")
	}
	for _, entry := range fields.Entries() {
		field, err := l.ToS(entry.Key)
		if err != nil {
			return nil, err
		}
		object.SetIvar("@"+field, entry.Value)
	}
	return object, nil
}

func (l *loader) moment(class, text string) (ruby.Value, error) {
	t, _ := yamlread.ParseTime(text)
	if class == "Date" {
		if _, err := l.Require("date"); err != nil {
			return nil, err
		}
		return l.New("Date", value.Int(t.Year()), value.Int(t.Month()), value.Int(t.Day()))
	}
	moment, err := l.Send(l.Class("Time"), "at", value.Int(t.Unix()), value.Int(t.Nanosecond()), value.Symbol("nsec"))
	switch _, offset := t.Zone(); {
	case err != nil || t.Location() == time.Local:
		return moment, err
	case t.Location() == time.UTC:
		return l.Send(moment, "utc")
	default:
		return l.Send(moment, "localtime", value.Int(offset))
	}
}

func (l *loader) regexp(text string) (ruby.Value, error) {
	end := strings.LastIndexByte(text, '/')
	if end < 1 || text[0] != '/' || strings.Trim(text[end+1:], "mixn") != "" {
		return nil, l.ConversionError(nil, "String")
	}
	var flags regex.Flags
	for i, flag := range []regex.Flags{regex.IgnoreCase, regex.Extended, regex.Multiline} {
		if strings.IndexByte(text[end+1:], "ixm"[i]) >= 0 {
			flags |= flag
		}
	}
	return l.New("Regexp", value.NewString(text[1:end]), value.Int(flags))
}
