package json

import (
	"errors"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/ruby"
)

// A parser holds the options that apply once the text has been read.
type parser struct {
	*ruby.Interpreter
	lax                     bool // allows NaN and any nesting, unless options say otherwise
	symbolize, additions    bool
	freeze                  bool
	objectClass, arrayClass ruby.Value
}

func (d dialect) parse(c ruby.Call, source, options ruby.Value, p parser) (ruby.Value, error) {
	p.Interpreter = c.Interpreter
	reading := jsonread.Options{Ruby: true, NaN: p.lax}
	if !p.lax {
		reading.MaxDepth = d.nesting()
	}
	if err := p.configure(options, &reading); err != nil {
		return nil, err
	}
	if d == pson {
		p.symbolize, p.additions, p.freeze = false, false, false
	}
	if p.symbolize && p.additions {
		return nil, c.Raise("ArgumentError", "options :symbolize_names and :create_additions cannot be  used in conjunction")
	}
	text, err := c.ToText(source)
	if err != nil {
		return nil, err
	}
	v, err := reading.Parse("", text)
	if d == pson {
		v, err = p.asPSON(reading, text, v, err)
	}
	if fault, ok := errors.AsType[*jsonread.Fault](err); ok {
		if fault.TooDeep {
			return nil, c.Raise(d.class("NestingError"), "%s", fault)
		}
		return nil, c.Raise(d.class("ParserError"), "%s", complaint(text, fault))
	}
	p.additions = p.additions && strings.Contains(text, "json_class")
	if err == nil && (p.symbolize || p.objectClass != nil || p.arrayClass != nil || p.additions) {
		v, err = p.convert(v)
	}
	if p.freeze {
		value.Freeze(v)
	}
	return v, err
}

func (p *parser) configure(options ruby.Value, reading *jsonread.Options) error {
	if options == nil {
		return nil
	}
	hash, err := p.ToHash(options)
	for i := 0; err == nil && i < hash.Len(); i++ {
		entry := hash.Entries()[i]
		switch on := value.Truthy(entry.Value); entry.Key {
		case value.Symbol("max_nesting"):
			reading.MaxDepth, err = limit(p.Interpreter, entry.Value)
		case value.Symbol("allow_nan"):
			reading.NaN = on
		case value.Symbol("symbolize_names"):
			p.symbolize = on
		case value.Symbol("create_additions"):
			p.additions = on
		case value.Symbol("freeze"):
			p.freeze = on
		case value.Symbol("object_class"):
			p.objectClass = entry.Value
		case value.Symbol("array_class"):
			p.arrayClass = entry.Value
		case value.Symbol("decimal_class"), value.Symbol("match_string"):
			if on {
				err = p.Unsupported(fmt.Sprintf("the option :%s of JSON.parse", entry.Key))
			}
		}
	}
	return err
}

// limit reads a max_nesting, for which zero is none.
func limit(in *ruby.Interpreter, v ruby.Value) (int, error) {
	n, ok := v.(value.Int)
	if !ok && value.Truthy(v) {
		return 0, in.Raise("TypeError", "wrong argument type %s (expected Integer)", in.Describe(v))
	}
	return int(n), nil
}

// complaint words a fault as Ruby does. It blames the outermost object inside the innermost array, and starts with
// a line number of its own source, which modules print when they rescue the error.
func complaint(text string, fault *jsonread.Fault) string {
	line, at := 859, fault.Token
	for i := len(fault.Open) - 1; i >= 0 && line == 859; i-- {
		if text[fault.Open[i]] == '[' {
			line = 451
		} else {
			at = fault.Open[i]
		}
	}
	switch token := text[fault.Token:]; {
	case strings.HasPrefix(token, "NaN"):
		line, at = 225, fault.Token
	case strings.HasPrefix(token, "Infinity"):
		line, at = 232, fault.Token
	case strings.HasPrefix(token, "-Infinity"):
		line, at = 249, fault.Token
	}
	return fmt.Sprintf("%d: unexpected token at '%s'", line, text[at:])
}

// asPSON amends the outcome of reading: PSON wants an object or an array, but forgives the loss of its last bracket.
func (p *parser) asPSON(reading jsonread.Options, text string, v ruby.Value, err error) (ruby.Value, error) {
	trimmed := strings.TrimSpace(text)
	fault, failed := errors.AsType[*jsonread.Fault](err)
	_, isHash := v.(*value.Hash)
	_, isArray := v.(*value.Array)
	excerpt := func(from int) string { return text[from:min(from+20, len(text))] }
	switch {
	case trimmed == "":
		return nil, p.Raise("PSON::ParserError", "source did not contain any PSON!")
	case isHash || isArray || failed && fault.TooDeep:
		return v, err
	case !failed:
		return nil, p.Raise("PSON::ParserError", "source '%s' not in PSON!", excerpt(strings.Index(text, trimmed)))
	case len(fault.Open) == 0:
		return nil, p.Raise("PSON::ParserError", "source '%s' not in PSON!", excerpt(fault.Token))
	}
	kind, closer := "object", "}"
	if text[fault.Open[len(fault.Open)-1]] == '[' {
		kind, closer = "array", "]"
	}
	before := strings.TrimSpace(text[:fault.Token])
	problem := "expected ',' or '" + closer + "'"
	switch last := before[len(before)-1]; {
	case last == ':':
		problem = "expected value"
	case last != ',' && last != '[' && last != '{':
		if opening := strings.LastIndexAny(before, "{,:"); kind == "object" && before[opening] != ':' && last == '"' {
			problem = "expected ':'"
		}
	case fault.Token == len(text) && len(fault.Open) > 1: // the inner bracket is forgiven, but not the outer
		if kind, problem = "object", "expected ',' or '}'"; text[fault.Open[len(fault.Open)-2]] == '[' {
			kind, problem = "array", "expected ',' or ']'"
		}
	case fault.Token == len(text):
		return reading.Parse("", strings.TrimSuffix(before, ",")+closer)
	case !strings.HasPrefix(text[fault.Token:], closer):
		problem = "unexpected token"
	case kind == "array":
		problem, fault.Token = "expected next element", fault.Token+1
	default:
		problem, fault.Token = "expected next name, value pair", fault.Token+1
	}
	return nil, p.Raise("PSON::ParserError", "%s in %s at '%s'!", problem, kind, excerpt(fault.Token))
}

func (p *parser) convert(v ruby.Value) (_ ruby.Value, err error) {
	switch v := v.(type) {
	case *value.Array:
		for i := 0; i < v.Len() && err == nil; i++ {
			v.Items[i], err = p.convert(v.Items[i])
		}
		if err != nil || p.arrayClass == nil {
			return v, err
		}
		array, err := p.Send(p.arrayClass, "new")
		for i := 0; i < v.Len() && err == nil; i++ {
			_, err = p.Send(array, "<<", v.Items[i])
		}
		return array, err
	case *value.Hash:
		hash := value.NewHash(v.Len())
		for _, entry := range v.Entries() {
			if name, _ := value.Text(entry.Key); p.symbolize {
				entry.Key = value.Symbol(name)
			}
			if entry.Value, err = p.convert(entry.Value); err != nil {
				return nil, err
			}
			hash.Set(entry.Key, entry.Value)
		}
		return p.object(hash)
	}
	return v, nil
}

func (p *parser) object(hash *value.Hash) (object ruby.Value, err error) {
	if object = hash; p.objectClass != nil {
		object, err = p.Send(p.objectClass, "new")
		for i := 0; i < hash.Len() && err == nil; i++ {
			_, err = p.Send(object, "[]=", hash.Entries()[i].Key, hash.Entries()[i].Value)
		}
	}
	named, _ := hash.GetString("json_class")
	name, isNamed := value.Text(named)
	if err != nil || !p.additions || !isNamed {
		return object, err
	}
	class, err := p.Constant(name)
	if _, undefined := p.Rescue(err, "NameError"); undefined {
		return nil, p.Raise("ArgumentError", "can't get const %s: %s", name, err)
	}
	if err != nil || !p.RespondsTo(class, "json_create") {
		return object, err
	}
	return p.Send(class, "json_create", object)
}

func (d dialect) load(c ruby.Call) (v ruby.Value, err error) {
	source := c.Args[0]
	if !c.RespondsTo(source, "to_str") && (d == pson || c.RespondsTo(source, "read")) {
		if source, err = c.Send(source, "read"); err != nil {
			return nil, err
		}
	}
	if text, isText := value.Text(source); d == standard && (source == nil || isText && text == "") {
		source = value.NewString("null")
	}
	if v, err = d.parse(c, source, c.Arg(2), parser{lax: true, additions: true}); err != nil || !value.Truthy(c.Arg(1)) {
		return v, err
	}
	visitor, err := c.ToProc(c.Args[1])
	if err != nil {
		return nil, err
	}
	return v, visit(c.Interpreter, v, visitor)
}

// visit calls a block with every part of v, innermost first.
func visit(in *ruby.Interpreter, v ruby.Value, block *ruby.Proc) error {
	if err := in.Enter(); err != nil {
		return err
	}
	defer in.Leave()
	var parts []ruby.Value
	switch v := v.(type) {
	case *value.Array:
		parts = v.Items
	case *value.Hash:
		for _, entry := range v.Entries() {
			parts = append(parts, entry.Key, entry.Value)
		}
	}
	for _, part := range parts {
		if err := visit(in, part, block); err != nil {
			return err
		}
	}
	_, err := block.Call(v)
	return err
}

func loadFile(c ruby.Call) (ruby.Value, error) {
	text, err := c.Send(c.Class("File"), "read", c.Args[0])
	if err != nil {
		return nil, err
	}
	return standard.parse(c, text, c.Arg(1), parser{lax: c.Name() == "load_file!"})
}
