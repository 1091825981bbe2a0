package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A uri has strings, but for the port, and nil for what is absent.
type uri struct {
	scheme, user, password, host, port, path, opaque, query, fragment ruby.Value
	// parsed says that RFC 3986 decides what a host may be, rather than the stricter RFC 2396.
	parsed bool
}

// CopyData implements [ruby.DataCopier].
func (u *uri) CopyData() any {
	copied := *u
	return &copied
}

func uriOf(c ruby.Call) *uri { return ruby.Data[*uri](c.Self) }

func text(v ruby.Value) string { return rubytext.ToS(v) }

func isA(c ruby.Call, class string) bool { return c.IsA(c.Self, c.Class(class)) }

func parse(c ruby.Call, v ruby.Value) (ruby.Value, error) {
	components, err := split(c, v)
	if err != nil {
		return nil, err
	}
	class, name := "Generic", text(components[schemeAt])
	for _, s := range schemes() {
		if strings.EqualFold(s.class, name) {
			class = s.class
		}
	}
	if class == "FTP" && components[pathAt] == nil {
		return nil, c.Raise(invalidURI, invalidURI)
	}
	if class == "FTP" && strings.Contains(text(components[pathAt]), ";type=") {
		return nil, c.Unsupported("the type code of an FTP URI")
	}
	c.Self, c.Args = ruby.NewObject(c.Class("URI::"+class), &uri{parsed: true}), components
	return initialize(c)
}

func toURI(c ruby.Call, v ruby.Value) (ruby.Value, error) {
	if _, ok := ruby.DataOf[*uri](v); ok {
		return v, nil
	}
	if _, ok := v.(*value.String); !ok {
		return nil, c.Raise("ArgumentError", "bad argument (expected URI object or URI string)")
	}
	return parse(c, v)
}

func classConstant(name string) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		class, ok := c.Self.(*ruby.Class)
		if !ok {
			class = c.ClassOf(c.Self)
		}
		return c.ConstantIn(class, name)
	}
}

func sharedMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "default_port", Run: classConstant("DEFAULT_PORT")},
		{Name: "component", Run: classConstant("COMPONENT")},
	}
}

func uriClassMethods() []ruby.Method {
	return append(sharedMethods(), ruby.Method{Name: "build", Min: 1, Run: build})
}

func uriMethods() []ruby.Method {
	get := func(name string, part func(*uri) ruby.Value) ruby.Method {
		return ruby.Method{Name: name, Run: func(c ruby.Call) (ruby.Value, error) { return part(uriOf(c)), nil }}
	}
	return append(sharedMethods(), []ruby.Method{
		{Name: "initialize", Min: componentCount, Max: componentCount + 2, Run: initialize},
		get("scheme", func(u *uri) ruby.Value { return u.scheme }),
		get("user", func(u *uri) ruby.Value { return u.user }),
		get("password", func(u *uri) ruby.Value { return u.password }),
		get("userinfo", (*uri).userinfo),
		get("host", func(u *uri) ruby.Value { return u.host }),
		get("hostname", (*uri).hostname),
		get("port", func(u *uri) ruby.Value { return u.port }),
		get("registry", func(*uri) ruby.Value { return nil }),
		get("path", func(u *uri) ruby.Value { return u.path }),
		get("opaque", func(u *uri) ruby.Value { return u.opaque }),
		get("query", func(u *uri) ruby.Value { return u.query }),
		get("fragment", func(u *uri) ruby.Value { return u.fragment }),
		get("absolute? absolute", func(u *uri) ruby.Value { return value.Bool(u.scheme != nil) }),
		get("relative?", func(u *uri) ruby.Value { return value.Bool(u.scheme == nil) }),
		get("hierarchical?", func(u *uri) ruby.Value { return value.Bool(u.path != nil) }),
		get("hash", func(u *uri) ruby.Value { return rubytext.Hash(value.NewString(u.format(nil))) }),
		{
			Name: "scheme= userinfo= user= password= host= hostname= port= path= opaque= query= fragment=", Min: 1, Mutates: true,
			Run: func(c ruby.Call) (ruby.Value, error) {
				return c.Args[0], checkAndSet(c, strings.TrimSuffix(c.Name(), "="), c.Args[0])
			},
		},
		{Name: "to_s inspect", Run: show},
		{Name: "== eql?", Min: 1, Run: equal},
		{Name: "normalize", Run: func(c ruby.Call) (ruby.Value, error) {
			return ruby.NewObject(c.ClassOf(c.Self), uriOf(c).normalized()), nil
		}},
		{Name: "normalize!", Mutates: true, Run: func(c ruby.Call) (ruby.Value, error) {
			*uriOf(c) = *uriOf(c).normalized()
			return nil, nil
		}},
		{Name: "merge +", Min: 1, Run: merge},
		{Name: "select", Max: ruby.Any, Run: selectComponents},
	}...)
}

func httpMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "request_uri", Run: func(c ruby.Call) (ruby.Value, error) {
			u := uriOf(c)
			if u.path == nil {
				return nil, nil
			}
			return value.NewString("/" + strings.TrimPrefix(text(u.path), "/") + after("?", u.query)), nil
		}},
		{Name: "authority origin", Run: func(c ruby.Call) (ruby.Value, error) {
			u := uriOf(c)
			usual, err := c.Send(c.Self, "default_port")
			if c.Name() == "origin" {
				return value.NewString(text(u.scheme) + "://" + u.server(usual)), err
			}
			return value.NewString(u.server(usual)), err
		}},
	}
}

func ftpMethods() []ruby.Method {
	return []ruby.Method{{Name: "path", Run: func(c ruby.Call) (ruby.Value, error) {
		path := strings.TrimPrefix(text(uriOf(c).path), "/")
		if rest, absolute := strings.CutPrefix(path, "%2F"); absolute {
			path = "/" + rest
		}
		return value.NewString(path), nil
	}}}
}

func after(mark string, v ruby.Value) string {
	if v == nil {
		return ""
	}
	return mark + text(v)
}

func (u *uri) userinfo() ruby.Value {
	if u.user == nil {
		return nil
	}
	return value.NewString(text(u.user) + after(":", u.password))
}

func (u *uri) hostname() ruby.Value {
	if name := text(u.host); strings.HasPrefix(name, "[") && strings.HasSuffix(name, "]") {
		return value.NewString(name[1 : len(name)-1])
	}
	return u.host
}

func (u *uri) server(usualPort ruby.Value) string {
	if u.port == usualPort {
		return text(u.host)
	}
	return text(u.host) + after(":", u.port)
}

func (u *uri) format(usualPort ruby.Value) string {
	var start string
	if u.scheme != nil {
		start = text(u.scheme) + ":"
	}
	if u.opaque != nil {
		return start + text(u.opaque) + after("#", u.fragment)
	}
	if u.host != nil || start == "file:" || start == "postgres:" {
		start += "//"
	}
	if u.user != nil {
		start += text(u.userinfo()) + "@"
	}
	return start + u.server(usualPort) + text(u.path) + after("?", u.query) + after("#", u.fragment)
}

func (u *uri) normalized() *uri {
	normal := *u
	if u.path != nil && text(u.path) == "" {
		normal.path = value.NewString("/")
	}
	if u.host != nil {
		normal.host = value.NewString(strings.ToLower(text(u.host)))
	}
	return &normal
}

func show(c ruby.Call) (ruby.Value, error) {
	usual, err := c.Send(c.Self, "default_port")
	if c.Name() == "inspect" {
		return value.NewString("#<" + c.ClassOf(c.Self).String() + " " + uriOf(c).format(usual) + ">"), err
	}
	return value.NewString(uriOf(c).format(usual)), err
}

func equal(c ruby.Call) (ruby.Value, error) {
	if c.ClassOf(c.Args[0]) != c.ClassOf(c.Self) {
		return value.Bool(false), nil
	}
	u, other := uriOf(c), ruby.Data[*uri](c.Args[0])
	if c.Name() == "==" {
		u, other = u.normalized(), other.normalized()
	}
	return value.Bool(u.format(nil) == other.format(nil)), nil
}

func componentNames(c ruby.Call, class ruby.Value) ([]ruby.Value, error) {
	names, err := c.ConstantIn(class, "COMPONENT")
	if err != nil {
		return nil, err
	}
	return c.Splat(names)
}

func selectComponents(c ruby.Call) (ruby.Value, error) {
	known, err := componentNames(c, c.ClassOf(c.Self))
	picked := make([]ruby.Value, len(c.Args))
	for i := 0; i < len(c.Args) && err == nil; i++ {
		if !slices.Contains(known, c.Args[i]) {
			return nil, c.Raise("ArgumentError", "expected of components of %s (%s)", c.ClassOf(c.Self), list(known))
		}
		picked[i], err = c.Send(c.Self, text(c.Args[i]))
	}
	return value.NewArray(picked...), err
}

func list(names []ruby.Value) string {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = text(name)
	}
	return strings.Join(texts, ", ")
}

func merge(c ruby.Call) (ruby.Value, error) {
	converted, err := toURI(c, c.Args[0])
	reference := ruby.Data[*uri](converted)
	switch {
	case err != nil || reference.scheme != nil:
		return converted, err
	case uriOf(c).scheme == nil:
		return nil, c.Raise("URI::BadURIError", "both URI are relative")
	}
	u := *uriOf(c)
	switch {
	case cmp.Or(reference.user, reference.host, reference.port) != nil:
		u.path, u.host, u.port = reference.path, cmp.Or(reference.host, u.host), cmp.Or(reference.port, u.port)
		u.user, u.password = cmp.Or(reference.user, u.user), cmp.Or(reference.password, u.password)
	case text(reference.path) == "" && reference.query == nil:
		u.fragment = cmp.Or(reference.fragment, u.fragment)
		return ruby.NewObject(c.ClassOf(c.Self), &u), nil
	case text(reference.path) != "" && u.path != nil:
		u.path = value.NewString(resolvePath(text(u.path), text(reference.path)))
	}
	u.query, u.fragment = reference.query, reference.fragment
	return ruby.NewObject(c.ClassOf(c.Self), &u), nil
}

// resolvePath follows section 5.2 of RFC 3986.
func resolvePath(base, reference string) string {
	if !strings.HasPrefix(reference, "/") {
		reference = base[:strings.LastIndexByte(base, '/')+1] + reference
	}
	var resolved []string
	segments := strings.Split(strings.TrimPrefix(reference, "/"), "/")
	for i, segment := range segments {
		if segment == ".." {
			resolved = resolved[:max(len(resolved)-1, 0)]
		}
		if segment != "." && segment != ".." {
			resolved = append(resolved, segment)
		} else if i == len(segments)-1 {
			resolved = append(resolved, "")
		}
	}
	return "/" + strings.Join(resolved, "/")
}
