// Package web has Ruby's URI, and the escaping functions of CGI. Nothing in it touches the network.
package web

import (
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
)

const (
	invalidURI       = "URI::InvalidURIError"
	invalidComponent = "URI::InvalidComponentError"
	parserClass      = "URI::RFC2396_Parser"
)

// A scheme is a kind of URI that has a class of its own.
type scheme struct {
	class, super string
	port         ruby.Value
	components   string
	methods      func() []ruby.Method
}

const httpComponents = "scheme userinfo host port path query fragment"

func schemes() []scheme {
	return []scheme{
		{"Generic", "", nil, "scheme userinfo host port registry path opaque query fragment", uriMethods},
		{"HTTP", "Generic", value.Int(80), httpComponents, httpMethods},
		{"HTTPS", "HTTP", value.Int(443), httpComponents, nil},
		{"WS", "Generic", value.Int(80), "scheme userinfo host port path query", httpMethods},
		{"FTP", "Generic", value.Int(21), "scheme userinfo host port path", ftpMethods},
		{"File", "Generic", nil, "scheme host path", nil},
		{"LDAP", "Generic", value.Int(389), httpComponents, nil},
		{"LDAPS", "LDAP", value.Int(636), httpComponents, nil},
		{"MailTo", "Generic", nil, "scheme opaque", nil},
	}
}

func (s scheme) definition() ruby.Definition {
	d := ruby.Definition{Name: "URI::" + s.class, Super: "URI::" + s.super, Methods: s.methods, Constants: s.constants}
	if s.super == "" {
		d.Super, d.Includes, d.ClassMethods, d.NewData = "", []string{"URI"}, uriClassMethods, func() any { return &uri{} }
	}
	return d
}

func (s scheme) constants() []ruby.Constant {
	names := value.NewArray()
	for name := range strings.SplitSeq(s.components, " ") {
		names.Append(value.Symbol(name))
	}
	return []ruby.Constant{{Name: "DEFAULT_PORT", Value: s.port}, {Name: "COMPONENT", Value: value.Freeze(names)}}
}

// Library declares the classes.
func Library() ruby.Library {
	classes := []ruby.Definition{
		{Name: "URI", Module: true, ClassMethods: uriFunctions, Constants: uriConstants},
		{Name: "URI::Error", Super: "StandardError"},
		{Name: invalidURI, Super: "URI::Error"},
		{Name: invalidComponent, Super: "URI::Error"},
		{Name: "URI::BadURIError", Super: "URI::Error"},
		{Name: parserClass, Methods: parserMethods},
		{Name: "CGI", Extends: []string{"CGI::Util"}, ClassMethods: func() []ruby.Method {
			return []ruby.Method{{Name: "parse", Min: 1, Run: cgiParse}}
		}},
		{Name: "CGI::Util", Module: true, Methods: cgiMethods},
		{Name: "Kernel", Module: true, Functions: func() []ruby.Method {
			return []ruby.Method{{Name: "URI", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) { return toURI(c, c.Args[0]) }}}
		}},
	}
	for _, s := range schemes() {
		classes = append(classes, s.definition())
	}
	return ruby.Library{
		Features: []string{"uri", "uri/generic", "uri/common", "uri/http", "uri/https", "cgi", "cgi/util", "cgi/escape"},
		Classes:  classes,
	}
}

func uriConstants() []ruby.Constant {
	pattern := func(name, source string) ruby.Constant {
		return ruby.Constant{Name: name, Make: func(*ruby.Interpreter) (ruby.Value, error) { return regex.Compile(source, 0) }}
	}
	return []ruby.Constant{
		{Name: "Parser", Make: func(in *ruby.Interpreter) (ruby.Value, error) { return in.Class(parserClass), nil }},
		{Name: "DEFAULT_PARSER", Make: func(in *ruby.Interpreter) (ruby.Value, error) { return in.New(parserClass) }},
		{Name: "PATTERN", Make: func(in *ruby.Interpreter) (ruby.Value, error) { return in.Constant("URI::REGEXP::PATTERN") }},
		pattern("UNSAFE", `[^`+uriCharacters+`]`),
		pattern("ESCAPED", `%[a-fA-F\d]{2}`),
		pattern("ABS_URI", `\A\s*`+absolutePattern+`\s*\z`),
		pattern("ABS_URI_REF", absolutePattern),
	}
}

func uriFunctions() []ruby.Method {
	return append(parsingMethods(), []ruby.Method{
		{Name: "regexp", Max: 1, Run: makeRegexp},
		{Name: "encode_www_form_component", Min: 1, Max: 2, Run: func(c ruby.Call) (ruby.Value, error) {
			text, err := c.ToS(c.Args[0])
			return value.NewString(formEncode(text)), err
		}},
		{Name: "decode_www_form_component", Min: 1, Max: 2, Run: decodeComponent},
		{Name: "encode_www_form", Min: 1, Max: 2, Run: encodeForm},
		{Name: "decode_www_form", Min: 1, Max: 2, Run: decodeForm},
	}...)
}

func parserMethods() []ruby.Method {
	return append(parsingMethods(), []ruby.Method{
		{Name: "make_regexp", Max: 1, Run: makeRegexp},
		{Name: "escape", Min: 1, Max: 2, Run: escapeUnsafe},
		{Name: "unescape", Min: 1, Run: ofText(percentDecode)},
	}...)
}

func parsingMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "parse", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) { return parse(c, c.Args[0]) }},
		{Name: "split", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			components, err := split(c, c.Args[0])
			return value.NewArray(components...), err
		}},
		{Name: "join", Min: 1, Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			joined, err := toURI(c, c.Args[0])
			for i := 1; i < len(c.Args) && err == nil; i++ {
				joined, err = c.Send(joined, "merge", c.Args[i])
			}
			return joined, err
		}},
		{Name: "extract", Min: 1, Max: 2, Run: extract},
	}
}
