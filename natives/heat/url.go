package heat

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

var urlParts = [...]string{"scheme", "username", "password", "host", "port", "path", "query", "fragment"}

// networkSchemes are those that Python gives "//" even without a host.
const networkSchemes = " ftp http gopher nntp telnet imap wais file mms https shttp snews prospero rtsp rtspu rsync " +
	"svn svn+ssh sftp nfs git git+ssh ws wss "

func makeURL() *Builtin {
	return &Builtin{
		Check: func(_ Context, argument *function.Snippet) error {
			if argument.Kind != function.Map {
				return usage("{" + strings.Join(urlParts[:], ", ") + "}")
			}
			for _, entry := range argument.Entries {
				if !slices.Contains(urlParts[:], entry.Key) {
					return fmt.Errorf("'%s' is none of %s", entry.Key, strings.Join(urlParts[:], ", "))
				}
				if entry.Value.Kind == function.Call {
					continue
				}
				if err := checkURLPart(entry.Key, entry.Value.Data()); err != nil {
					return err
				}
			}
			return nil
		},
		Fold: func(_ Context, argument value.Value) (value.Value, error) {
			parts, err := mapOf("the argument", argument)
			if err != nil {
				return nil, err
			}
			for _, entry := range parts.Entries() {
				if err := checkURLPart(python.Key(entry.Key), entry.Value); err != nil {
					return nil, err
				}
			}
			return buildURL(parts)
		},
	}
}

func checkURLPart(name string, v value.Value) error {
	switch name {
	case "query":
		if _, isMap := v.(*value.Hash); !isMap {
			return hot.WrongKind("the query", "a map", v)
		}
		return nil
	case "port":
		whole, _ := python.ToInt(v)
		if port, _ := whole.(value.Int); port < 1 || port > 65535 {
			return fmt.Errorf("the port must be a number from 1 to 65535, not %s", python.JSON(v))
		}
		return nil
	}
	_, err := textOf("the "+name, v)
	return err
}

func buildURL(parts *value.Hash) (value.Value, error) {
	part := func(name string) string {
		if v := field(parts, name); v != nil {
			return python.Text(v)
		}
		return ""
	}
	// marked puts a part between its marks, unless it is empty.
	marked := func(before, text, after string) string {
		if text == "" {
			return ""
		}
		return before + text + after
	}
	scheme, host := part("scheme"), part("host")
	if strings.Contains(scheme, ":") {
		return nil, errors.New("the scheme must not hold ':'")
	}
	if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
		host = host[1 : len(host)-1]
	}
	if host = percentEncode(host, ":"); strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	user := percentEncode(part("username"), "") + marked(":", percentEncode(part("password"), ""), "")
	location, path := marked("", user, "@")+host+marked(":", part("port"), ""), percentEncode(part("path"), "/")
	if location != "" || scheme != "" && strings.Contains(networkSchemes, " "+scheme+" ") && !strings.HasPrefix(path, "//") {
		if path != "" && path[0] != '/' {
			path = "/" + path
		}
		path = "//" + location + path
	}
	query, _ := mapOf("", field(parts, "query"))
	pairs := make([]string, query.Len())
	for i, entry := range query.Entries() {
		pairs[i] = percentEncode(python.Text(entry.Key), "/ ") + "=" + percentEncode(python.Text(entry.Value), "/ ")
	}
	return value.NewString(marked("", scheme, ":") + path +
		marked("?", strings.ReplaceAll(strings.Join(pairs, "&"), " ", "+"), "") +
		marked("#", percentEncode(part("fragment"), "/"), "")), nil
}

func percentEncode(text, safe string) string {
	var out []byte
	for _, c := range []byte(text) {
		if c|0x20 >= 'a' && c|0x20 <= 'z' || strings.IndexByte("0123456789_.-~", c) >= 0 || strings.IndexByte(safe, c) >= 0 {
			out = append(out, c)
		} else {
			out = fmt.Appendf(out, "%%%02X", c)
		}
	}
	return string(out)
}
