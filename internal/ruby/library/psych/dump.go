package psych

import (
	"encoding/base64"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/yamlread"
	"github.com/purser-iac/purser/internal/yamlwrite"
)

// A dumper turns values into nodes.
type dumper struct {
	*ruby.Interpreter
	layout  yamlwrite.Options
	foldAt  int // the length beyond which a string is written as a folded block
	seen    map[ruby.Value]*yamlwrite.Node
	anchors int
	safe    *restrictions // nil except in safe_dump
}

type restrictions struct {
	classes, symbols []string
	aliases          bool
}

func newDumper(in *ruby.Interpreter) *dumper {
	return &dumper{Interpreter: in, foldAt: math.MaxInt, seen: map[ruby.Value]*yamlwrite.Node{}}
}

// dumpTo takes a stream to write to, a hash of options, or both.
func dumpTo(c ruby.Call, v ruby.Value, args []ruby.Value, safe bool) (ruby.Value, error) {
	var stream ruby.Value
	options := value.NewHash(0)
	for _, arg := range args {
		if hash, ok := arg.(*value.Hash); ok {
			options = hash
		} else if stream == nil {
			stream = arg
		}
	}
	d := newDumper(c.Interpreter)
	if err := d.configure(options, safe); err != nil {
		return nil, err
	}
	text, err := d.dump(v)
	if err != nil || stream == nil {
		return text, err
	}
	_, err = c.Send(stream, "write", text)
	return stream, err
}

func (d *dumper) configure(options *value.Hash, safe bool) (err error) {
	if safe {
		d.safe = &restrictions{}
	}
	for _, entry := range options.Entries() {
		switch name, _ := entry.Key.(value.Symbol); {
		case name == "indentation":
			d.layout.Indent, err = d.ToInt(entry.Value)
		case name == "line_width":
			if d.layout.Width, err = d.ToInt(entry.Value); d.layout.Width >= 0 {
				d.foldAt = d.layout.Width
			} else if d.layout.Width != -1 {
				err = d.Raise("ArgumentError", "Invalid line_width %d, must be non-negative or -1 for unlimited.", d.layout.Width)
			}
		case name == "canonical":
			d.layout.Canonical = entry.Value == value.Bool(true)
		case name == "header" && value.Truthy(entry.Value) && d.layout.Version == "":
			d.layout.Version = "1.1"
		case name == "version":
			if d.layout.Version = "1.1"; slices.Contains([]string{"1.2", "[1, 2]"}, rubytext.ToS(entry.Value)) {
				d.layout.Version = "1.2"
			}
		case safe && name == "aliases":
			d.safe.aliases = value.Truthy(entry.Value)
		case safe && name == "permitted_classes":
			d.safe.classes, err = names(d.Interpreter, entry.Value)
		case safe && name == "permitted_symbols":
			d.safe.symbols, err = names(d.Interpreter, entry.Value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *dumper) dump(values ...ruby.Value) (ruby.Value, error) {
	stream := &yamlwrite.Node{}
	if err := d.add(stream, values...); err != nil {
		return nil, err
	}
	return value.NewString(d.layout.Write(stream.Children...)), nil
}

func (d *dumper) add(parent *yamlwrite.Node, values ...ruby.Value) error {
	if err := d.Enter(); err != nil {
		return err
	}
	defer d.Leave()
	for _, v := range values {
		child, err := d.node(v)
		if err != nil {
			return err
		}
		parent.Children = append(parent.Children, child)
	}
	return nil
}

// bare returns a scalar that is no string.
func bare(text string) *yamlwrite.Node { return &yamlwrite.Node{Text: text, NotText: true} }

func (d *dumper) node(v ruby.Value) (*yamlwrite.Node, error) {
	if err := d.permit(v); err != nil {
		return nil, err
	}
	switch v := v.(type) {
	case nil:
		return &yamlwrite.Node{Tag: "!!null", Implicit: true, NotText: true}, nil
	case value.Bool, value.Int, *value.BigInt:
		return bare(rubytext.ToS(v)), nil
	case value.Float:
		return bare(strings.Replace(strings.Replace(rubytext.ToS(v), "Infinity", ".inf", 1), "NaN", ".nan", 1)), nil
	case value.Symbol:
		if v == "" {
			return &yamlwrite.Node{Tag: "!ruby/symbol"}, nil
		}
		return bare(":" + string(v)), nil
	case *value.String:
		return d.string(v)
	}
	if first := d.seen[v]; first != nil {
		if d.safe != nil && !d.safe.aliases {
			return nil, d.Raise("Psych::BadAlias", "Tried to dump an aliased object")
		}
		if first.Anchor == "" {
			d.anchors++
			first.Anchor = strconv.Itoa(d.anchors)
		}
		return &yamlwrite.Node{Kind: yamlwrite.Alias, Anchor: first.Anchor}, nil
	}
	node := &yamlwrite.Node{Kind: yamlwrite.Mapping}
	d.seen[v] = node
	return node, d.fill(node, v)
}

func (d *dumper) permit(v ruby.Value) error {
	if d.safe == nil {
		return nil
	}
	class := d.ClassOf(v).String()
	basic := []string{"TrueClass", "FalseClass", "NilClass", "Integer", "Float", "String", "Array", "Hash"}
	if slices.Contains(basic, class) || slices.Contains(d.safe.classes, class) {
		symbol, ok := v.(value.Symbol)
		if !ok || slices.Contains(d.safe.symbols, string(symbol)) {
			return nil
		}
		class = "Symbol(" + rubytext.Inspect(v) + ")"
	}
	return d.Raise("Psych::DisallowedClass", "Tried to dump unspecified class: %s", class)
}

// fill describes a value that has identity.
func (d *dumper) fill(node *yamlwrite.Node, v ruby.Value) (err error) {
	class := d.ClassOf(v).String()
	switch v := v.(type) {
	case *value.Array:
		if node.Kind = yamlwrite.Sequence; class != "Array" {
			node.Tag = "!ruby/array:" + class
		}
		return d.add(node, v.Items...)
	case *value.Hash:
		if class != "Hash" {
			node.Tag = "!ruby/hash:" + class
		}
		for i := 0; i < v.Len() && err == nil; i++ {
			err = d.add(node, v.Entries()[i].Key, v.Entries()[i].Value)
		}
		return err
	case *regex.Regexp:
		node.Kind, node.Tag = yamlwrite.Scalar, "!ruby/regexp"
		node.Text, err = d.Inspect(v)
		return err
	case *ruby.Class:
		*node = yamlwrite.Node{Text: v.Name(), Tag: "!ruby/" + strings.ToLower(class), Style: yamlwrite.SingleQuoted}
		if v.Name() == "" {
			return d.Raise("TypeError", "can't dump anonymous %s: %s", strings.ToLower(class), v)
		}
		return nil
	case *ruby.Range:
		node.Tag = "!ruby/range"
		return d.add(node, value.NewString("begin"), v.Begin, value.NewString("end"), v.End,
			value.NewString("excl"), value.Bool(v.Exclusive))
	case *value.Sensitive:
		node.Tag = "!ruby/object:Puppet::Pops::Types::PSensitiveType::Sensitive"
		return d.field(node, "value", v.Value)
	case *ruby.Object:
		return d.object(node, v)
	}
	return d.Unsupported("to_yaml of a " + class)
}

func (d *dumper) field(node *yamlwrite.Node, name string, v ruby.Value) error {
	node.Children = append(node.Children, bare(name))
	return d.add(node, v)
}

func (d *dumper) object(node *yamlwrite.Node, o *ruby.Object) error {
	class := o.Class().Name()
	node.Tag = strings.TrimSuffix(strings.TrimSuffix("!ruby/object:"+class, ":Object"), ":")
	switch is := func(name string) bool { return d.IsA(o, d.Class(name)) }; {
	case is("Time") || is("Date"):
		return d.moment(node, o, is("Time"), is("DateTime"))
	case is("Set"):
		items, err := d.Splat(o)
		if err != nil {
			return err
		}
		members := value.NewHash(len(items))
		for _, item := range items {
			members.Set(item, value.Bool(true))
		}
		return d.field(node, "hash", members)
	case is("Pathname"):
		path, err := d.Send(o, "to_s")
		if err != nil {
			return err
		}
		return d.field(node, "path", path)
	case is("Struct"):
		node.Tag = strings.TrimSuffix("!ruby/struct:"+class, ":")
		return d.members(node, o)
	case is("OpenStruct"):
		return d.members(node, o)
	case is("Enumerator"):
		items, err := d.Splat(o)
		if *node = (yamlwrite.Node{Kind: yamlwrite.Sequence}); err != nil {
			return err
		}
		return d.add(node, items...)
	case o.Data != nil || d.RespondsTo(o, "encode_with"):
		return d.Unsupported("to_yaml of a " + o.Class().String())
	}
	for _, name := range d.IvarNames(o) {
		v, _ := o.Ivar(name)
		if err := d.field(node, name[1:], v); err != nil {
			return err
		}
	}
	return nil
}

func (d *dumper) members(node *yamlwrite.Node, o *ruby.Object) error {
	members, err := d.Send(o, "to_h")
	if err != nil {
		return err
	}
	hash, err := d.ToHash(members)
	for i := 0; err == nil && i < hash.Len(); i++ {
		err = d.field(node, rubytext.ToS(hash.Entries()[i].Key), hash.Entries()[i].Value)
	}
	return err
}

func (d *dumper) moment(node *yamlwrite.Node, o *ruby.Object, isTime, isDateTime bool) error {
	format := "%Y-%m-%d %H:%M:%S.%9N %:z"
	if !isTime && !isDateTime {
		format = "%Y-%m-%d"
		delete(d.seen, o) // a date never gets an anchor
	}
	formatted, err := d.Send(o, "strftime", value.NewString(format))
	if err != nil {
		return err
	}
	*node = *bare(rubytext.ToS(formatted))
	utc, _, err := d.TrySend(o, "utc?")
	if isDateTime {
		node.Tag = "!ruby/object:DateTime"
	}
	if isDateTime || value.Truthy(utc) {
		node.Text = strings.Replace(node.Text, "+00:00", "Z", 1)
	}
	return err
}

func (d *dumper) string(s *value.String) (*yamlwrite.Node, error) {
	text := s.String()
	node := &yamlwrite.Node{Text: text}
	switch {
	case s.Binary() && !rubytext.IsASCII(text):
		node.Text, node.Tag, node.Style = base64.StdEncoding.EncodeToString([]byte(text)), "!binary", yamlwrite.Literal
	case !utf8.ValidString(text):
		return nil, d.Raise("ArgumentError", "invalid byte sequence in UTF-8")
	case strings.Contains(strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\n"), "\n") || strings.HasSuffix(text, "\n\n\n"):
		node.Style = yamlwrite.Literal
	case text == "<<":
		node.Tag, node.Style = "!!str", yamlwrite.SingleQuoted
	case text == "y" || text == "n":
		node.Style = yamlwrite.DoubleQuoted
	case len(text) > d.foldAt && utf8.RuneCountInString(text) > d.foldAt:
		node.Style = yamlwrite.Folded
	case startsOddly(text):
		node.Style = yamlwrite.DoubleQuoted
	default:
		isText, err := yamlread.ReadsAsText(text)
		if err != nil {
			return nil, d.Raise("ArgumentError", "%s", err)
		}
		if !isText || looksOctal(text) {
			node.Style = yamlwrite.SingleQuoted
		}
	}
	if class := d.ClassOf(s).String(); class != "String" {
		node.Tag = "!ruby/string:" + class
	}
	return node, nil
}

// startsOddly reports whether a line starts with something other than a letter or digit, and has no later double quote.
func startsOddly(text string) bool {
	for line := range strings.Lines(text) {
		first, size := utf8.DecodeRuneInString(line)
		isWord := unicode.In(first, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc, unicode.Other_Alphabetic)
		if !isWord && !strings.Contains(line[size:], `"`) {
			return true
		}
	}
	return false
}

// looksOctal holds for a text such as 089, which other readers take for a bad number.
func looksOctal(text string) bool {
	rest := strings.TrimLeft(text, "01234567")
	return strings.HasPrefix(text, "0") && rest != "" && (rest[0] == '8' || rest[0] == '9')
}
