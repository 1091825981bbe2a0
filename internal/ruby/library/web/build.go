package web

import (
	"cmp"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func build(c ruby.Call) (ruby.Value, error) {
	class, generic := c.Self.(*ruby.Class), c.Class("URI::Generic")
	if class.Inherits(c.Class("URI::FTP")) || class.Inherits(c.Class("URI::LDAP")) || class.Inherits(c.Class("URI::MailTo")) {
		return nil, c.Unsupported(class.String() + ".build")
	}
	own, err := componentNames(c, class)
	if err != nil {
		return nil, err
	}
	if class != generic {
		own = own[min(1, len(own)):] // the class gives the scheme
	}
	given, ok := c.Args[0].(*value.Hash)
	if listed, isList := c.Args[0].(*value.Array); isList && listed.Len() == len(own) {
		given = value.NewHash(len(own))
		for i, name := range own {
			given.Set(name, listed.Items[i])
		}
	} else if !ok {
		return nil, c.Raise("ArgumentError", "expected Array of or Hash of components of %s (%s)", class, list(own))
	}
	all, err := componentNames(c, generic)
	if err != nil {
		return nil, err
	}
	args := make([]ruby.Value, len(all))
	for i, name := range all {
		args[i], _ = given.Get(name)
	}
	if name := class.Name(); class != generic {
		args[schemeAt] = value.NewString(strings.ToLower(name[strings.LastIndexByte(name, ':')+1:]))
	}
	return c.Send(class, "new", append(args, nil, value.Bool(true))...)
}

func initialize(c ruby.Call) (ruby.Value, error) {
	u, assign := uriOf(c), set
	names := []string{"scheme", "userinfo", "host", "port", "registry", "path", "opaque", "query", "fragment"}
	if value.Truthy(c.Arg(componentCount + 1)) {
		assign, names[hostAt] = checkAndSet, "hostname"
	}
	for i, name := range names {
		if err := assign(c, name, c.Args[i]); err != nil {
			return nil, err
		}
	}
	if u.opaque == nil && (u.path == nil || text(u.path) == "") {
		if u.path = value.NewString(""); isA(c, "URI::FTP") {
			u.path = value.NewString("/")
		}
	}
	usual, err := c.Send(c.Self, "default_port")
	u.port = cmp.Or(u.port, usual)
	return c.Self, err
}

func checkAndSet(c ruby.Call, component string, v ruby.Value) error {
	if component == "hostname" {
		if component = "host"; strings.Contains(text(v), ":") && !strings.HasPrefix(text(v), "[") {
			v = value.NewString("[" + text(v) + "]")
		}
	}
	if v != nil {
		if err := check(c, component, v); err != nil {
			return err
		}
	}
	return set(c, component, v)
}

func check(c ruby.Call, component string, v ruby.Value) error {
	u, given := uriOf(c), text(v)
	expect := func(valid bool, what, shown string) error {
		if valid {
			return nil
		}
		return c.Raise(invalidComponent, "bad component(expected %s component): %s", what, shown)
	}
	switch component {
	case "scheme":
		return expect(isScheme(given), "scheme", given)
	case "opaque":
		if cmp.Or(u.host, u.port, u.user, u.path) != nil {
			return c.Raise(invalidURI, "can not set opaque with host, port, userinfo or path")
		}
	case "userinfo", "user", "password", "host", "port", "path":
		if u.opaque != nil {
			return c.Raise(invalidURI, "%s conflicts with opaque", component)
		}
	}
	switch component {
	case "userinfo", "user":
		user, password := splitUserinfo(v)
		if err := expect(madeOf(text(user), userMarks), "userinfo component or user", text(user)); err != nil {
			return err
		}
		return checkPassword(c, password)
	case "password":
		if u.user == nil {
			return c.Raise(invalidURI, "password component depends user component")
		}
		return checkPassword(c, v)
	case "host":
		return expect(u.parsed && isHost(given, hostMarks) || given != "" && isHost(given, "-."), "host", given)
	case "port":
		return expect(isPort(strings.TrimSpace(given)), "port", rubytext.Inspect(v))
	case "path":
		if u.scheme != nil && text(u.scheme) != "ftp" {
			return expect(madeOf(given, pathMarks) && (given == "" || given[0] == '/'), "absolute path", given)
		}
		return expect(madeOf(given, pathMarks), "relative path", given)
	}
	return nil
}

func checkPassword(c ruby.Call, password ruby.Value) error {
	if !madeOf(text(password), userMarks) {
		return c.Raise(invalidComponent, "bad password component")
	}
	return nil
}

func splitUserinfo(v ruby.Value) (user, password ruby.Value) {
	if pair, ok := v.(*value.Array); ok {
		padded := append(pair.Clone().Items, nil, nil)
		return padded[0], padded[1]
	}
	name, secret, found := strings.Cut(text(v), ":")
	switch {
	case found:
		return value.NewString(name), value.NewString(secret)
	case name != "":
		return value.NewString(name), nil
	}
	return nil, nil
}

func set(c ruby.Call, component string, v ruby.Value) (err error) {
	u, isFile := uriOf(c), isA(c, "URI::File")
	switch component {
	case "scheme":
		if u.scheme = v; v != nil {
			u.scheme = value.NewFrozenString(strings.ToLower(text(v)))
		}
	case "userinfo", "user":
		if user, password := splitUserinfo(v); !isFile && (v != nil || component == "user") {
			u.user, u.password = user, cmp.Or(password, u.password)
		}
	case "password":
		u.password = v
	case "host":
		if u.host = v; isFile && (v == nil || text(v) == "localhost") {
			u.host = value.NewString("")
		}
	case "port":
		if u.port = nil; text(v) != "" && !isFile {
			u.port = rubytext.ToI(text(v), 10)
		}
	case "registry":
		if v != nil {
			return c.Raise(invalidURI, "the scheme %s does not accept registry part: %s (or bad hostname?)", text(u.scheme), text(v))
		}
	case "path":
		if u.path = v; isA(c, "URI::FTP") && c.Name() == "path=" {
			return c.Unsupported("URI::FTP#path=")
		}
	case "opaque":
		u.opaque = v
	case "query":
		u.query, err = cleanQuery(c, v)
	case "fragment":
		u.fragment, err = clean(c, v, "")
	}
	return err
}

func cleanQuery(c ruby.Call, v ruby.Value) (ruby.Value, error) {
	query := text(v)
	if v != nil && uriOf(c).opaque != nil {
		return nil, c.Raise(invalidURI, "query conflicts with opaque")
	}
	for i := 0; i+2 < len(query); i++ {
		if query[i] == '%' && !strings.ContainsAny(query[i+1:i+3], "0123456789abcdefABCDEF") {
			return nil, c.Raise(invalidURI, "invalid percent escape: %s", query[i:i+3])
		}
	}
	return clean(c, v, "\"#'<>`")
}

// clean drops tabs and line ends, and escapes what is unsafe or not printable.
func clean(c ruby.Call, v ruby.Value, unsafe string) (ruby.Value, error) {
	if v == nil {
		return nil, nil
	}
	given, err := c.ToText(v)
	for _, blank := range []string{"\t", "\r", "\n"} {
		given = strings.ReplaceAll(given, blank, "")
	}
	return value.NewString(percentEncode(given, func(rest string) bool {
		return '!' <= rest[0] && rest[0] <= '~' && strings.IndexByte(unsafe, rest[0]) < 0
	})), err
}
