package web

import (
	"net/netip"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// What RFC 3986 allows in each component, besides letters, digits and escapes.
const (
	hostMarks     = "-._~!$&'()*+,;="
	userMarks     = hostMarks + ":"
	pathMarks     = userMarks + "@/"
	fragmentMarks = pathMarks + "?"
)

func madeOf(text, marks string) bool {
	for i := range len(text) {
		if _, escaped := escapeAt(text[i:]); !escaped && !isPlain(text[i], marks) {
			return false
		}
	}
	return true
}

func isScheme(text string) bool {
	return text != "" && isLetter(text[0]) && madeOf(text, "+-.") && !strings.Contains(text, "%")
}

func isPort(text string) bool { return strings.Trim(text, "0123456789") == "" }

func isHost(text, marks string) bool {
	if inner, ok := strings.CutPrefix(text, "["); ok {
		inner, closed := strings.CutSuffix(inner, "]")
		ip, err := netip.ParseAddr(inner)
		return closed && err == nil && ip.Is6() && ip.Zone() == ""
	}
	return madeOf(text, marks)
}

// The places in what URI.split returns, which are also the arguments of new.
const (
	schemeAt = iota
	userinfoAt
	hostAt
	portAt
	registryAt
	pathAt
	opaqueAt
	queryAt
	fragmentAt
	componentCount
)

func split(c ruby.Call, v ruby.Value) ([]ruby.Value, error) {
	text, isText := value.Text(v)
	if !rubytext.IsASCII(text) {
		return nil, c.Raise(invalidURI, "URI must be ascii only %s", rubytext.Dump(text, false))
	}
	components, valid := splitText(text)
	if !isText || !valid {
		return nil, c.Raise(invalidURI, "bad URI(is not URI?): %s", rubytext.Inspect(v))
	}
	return components, nil
}

func splitText(text string) (components []ruby.Value, valid bool) {
	components = make([]ruby.Value, componentCount)
	set := func(at int, text string, present bool) {
		if present {
			components[at] = value.NewString(text)
		}
	}
	text, fragment, hasFragment := strings.Cut(text, "#")
	set(fragmentAt, fragment, hasFragment)
	valid = madeOf(fragment, fragmentMarks)
	if name, rest, found := strings.Cut(text, ":"); found && isScheme(name) {
		set(schemeAt, name, true)
		text = rest
	}
	path, query, hasQuery := strings.Cut(text, "?")
	if rest, found := strings.CutPrefix(path, "//"); found {
		authority, _, _ := strings.Cut(rest, "/")
		path = rest[len(authority):]
		if userinfo, server, found := strings.Cut(authority, "@"); found {
			set(userinfoAt, userinfo, true)
			authority, valid = server, valid && madeOf(userinfo, userMarks)
		}
		if i := strings.LastIndexByte(authority, ':'); i >= 0 && isPort(authority[i+1:]) {
			set(portAt, authority[i+1:], true)
			authority = authority[:i]
		}
		set(hostAt, authority, authority != "")
		valid = valid && isHost(authority, hostMarks)
	}
	first, _, _ := strings.Cut(path, "/")
	opaque := components[schemeAt] != nil && first != ""
	set(opaqueAt, text, opaque)
	set(pathAt, path, !opaque)
	set(queryAt, query, hasQuery && !opaque)
	return components, valid && madeOf(path, pathMarks) && (opaque || !strings.Contains(first, ":"))
}

// RFC 2396's grammar of an absolute URI, with a group for each of the components of URI.split.
const (
	unreserved      = `\-_.!~*'()a-zA-Z\d`
	uriCharacters   = unreserved + `;/?:@&=+$,\[\]`
	orEscape        = `]|%\h\h)`
	anyText         = `(?:[` + uriCharacters + orEscape + `*`
	opaquePattern   = `((?:[` + unreserved + `;?:@&=+$,` + orEscape + anyText + `)`
	userinfoPattern = `(?:((?:[` + unreserved + `;:&=+$,` + orEscape + `*)@)?`
	hostPattern     = `((?:[a-zA-Z\d\-.` + orEscape + `+|\[[\h:.]+\])`
	registryPattern = `((?:[` + unreserved + `$,;:@&=+` + orEscape + `+)`
	pathPattern     = `(/(?:[` + unreserved + `:@&=+$,;/` + orEscape + `*)?`
	absolutePattern = `([a-zA-Z][\-+.a-zA-Z\d]*):(?:` + opaquePattern +
		`|(?://(?:(?:` + userinfoPattern + hostPattern + `(?::(\d*))?)?|` + registryPattern + `)|(?!//))` +
		pathPattern + `(?:\?(` + anyText + `))?)(?:#(` + anyText + `))?`
)

func makeRegexp(c ruby.Call) (ruby.Value, error) {
	source := absolutePattern
	if c.Arg(0) != nil {
		names, err := c.Send(c.Class("Regexp"), "union", c.Args[0])
		if err != nil {
			return nil, err
		}
		choice, err := c.ToS(names)
		if source = "(?=" + choice + ":)" + source; err != nil {
			return nil, err
		}
	}
	pattern, err := regex.Compile(source, 0)
	if err != nil {
		return nil, c.Wrap("RegexpError", err)
	}
	return pattern, nil
}

func extract(c ruby.Call) (ruby.Value, error) {
	text := c.Args[0]
	c.Args = c.Args[1:]
	pattern, err := makeRegexp(c)
	if err != nil {
		return nil, err
	}
	matches, err := c.Send(text, "gsub", pattern)
	if err != nil {
		return nil, err
	}
	if c.Block == nil {
		return c.Send(matches, "to_a")
	}
	_, err = c.SendBlock(matches, "each", c.Block)
	return nil, err
}
