// Package hocon reads HOCON, the superset of JSON that Hiera's hocon_data takes, as Ruby's hocon library does.
// A result depends on the text alone: include is an error, and substitutions do not see environment variables.
package hocon

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
)

const (
	maxDepth = 200
	reserved = "$\"{}[]:=,+#`^?!@*&\\"
)

// Parse returns the hash that text stands for. It tells onKey, if that is not nil, the place of each outermost key.
func Parse(file, text string, onKey func(key string, at catalog.Position)) (v value.Value, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *catalog.Error:
			err = failure
		default:
			panic(failure)
		}
	}()
	p := &parser{rest: text, at: catalog.Position{File: file, Line: 1}, onKey: onKey}
	p.skipLines()
	var root *object
	switch {
	case p.sees("["):
		p.fail("the file holds a list rather than an object")
	case p.take("{"):
		root = p.fields(nil, "}")
	default:
		root = p.fields(nil, "")
	}
	if p.skipLines(); p.rest != "" {
		p.fail("unexpected %s after the object", p.next())
	}
	v, _ = (&resolver{root: root, states: map[node]*state{}, at: catalog.Position{File: file}}).resolve(root)
	return v, nil
}

type parser struct {
	rest  string
	at    catalog.Position
	depth int
	onKey func(string, catalog.Position)
}

func (p *parser) fail(format string, args ...any) { panic(catalog.Errorf(p.at, format, args...)) }

func (p *parser) next() string {
	if p.rest == "" {
		return "end of file"
	}
	r, _ := utf8.DecodeRuneInString(p.rest)
	return strconv.QuoteRune(r)
}

func (p *parser) sees(token string) bool { return strings.HasPrefix(p.rest, token) }

func (p *parser) take(token string) bool {
	seen := p.sees(token)
	if seen {
		p.advance(len(token))
	}
	return seen
}

func (p *parser) advance(n int) string {
	passed := p.rest[:n]
	p.rest = p.rest[n:]
	p.at.Line += strings.Count(passed, "\n")
	return passed
}

// blanks takes the white space and the comment up to the end of the line.
func (p *parser) blanks() string {
	after := strings.TrimLeftFunc(p.rest, func(r rune) bool { return r != '\n' && unicode.IsSpace(r) })
	blanks := p.advance(len(p.rest) - len(after))
	if p.sees("#") || p.sees("//") {
		comment, _, _ := strings.Cut(p.rest, "\n")
		p.advance(len(comment))
	}
	return blanks
}

func (p *parser) skipLines() (skipped bool) {
	for p.blanks(); p.take("\n"); p.blanks() {
		skipped = true
	}
	return skipped
}

// elements reads up to the closing bracket, or to the end if there is none.
func (p *parser) elements(closer string, element func()) {
	if p.depth++; p.depth > maxDepth {
		p.fail("the HOCON nests deeper than %d levels", maxDepth)
	}
	for separated := true; ; {
		p.skipLines()
		if closer == "" && p.rest == "" || closer != "" && p.take(closer) {
			p.depth--
			return
		}
		if !separated {
			p.fail("expecting a comma or a new line, got %s; a value that holds it needs double quotes", p.next())
		}
		element()
		separated = p.skipLines()
		separated = p.take(",") || separated
	}
}

func (p *parser) fields(prefix []string, closer string) *object {
	o := &object{}
	p.elements(closer, func() {
		at, quoted := p.at, p.sees(`"`)
		path := p.path()
		if !quoted && strings.HasPrefix(path[0]+" ", "include ") {
			p.fail("purser does not support include in HOCON")
		}
		if p.onKey != nil && p.depth == 1 {
			p.onKey(path[0], at)
		}
		if len(prefix)+len(path) > maxDepth {
			p.fail("the HOCON nests deeper than %d levels", maxDepth)
		}
		full := append(prefix[:len(prefix):len(prefix)], path...)
		p.skipLines()
		appends := p.take("+=")
		if !appends && !p.sees("{") && !p.take("=") && !p.take(":") {
			p.fail("key '%s' may not be followed by %s", strings.Join(path, "."), p.next())
		}
		p.skipLines()
		v := p.value(full)
		if appends {
			v = &concatenation{at, []node{&substitution{at, full, true}, &list{[]node{v}}}}
		}
		for i := len(path) - 1; i > 0; i-- {
			inner := &object{}
			inner.define(path[i], v)
			v = inner
		}
		o.define(path[0], v)
	})
	return o
}

func (p *parser) path() []string {
	path, filled := []string{""}, false
	for gap := ""; ; gap = p.blanks() {
		last := len(path) - 1
		if p.sees(`"`) {
			path[last], filled = path[last]+gap+p.quoted(), true
			continue
		}
		word := p.word()
		if word == "" {
			break
		}
		for i, part := range strings.Split(gap+word, ".") {
			if i > 0 {
				if !filled {
					p.fail("a path has a leading period, or two in a row")
				}
				path, filled = append(path, ""), false
			}
			path[len(path)-1] += part
			filled = filled || part != ""
		}
	}
	if !filled {
		p.fail("expecting a field name, got %s", p.next())
	}
	return path
}

func (p *parser) word() string {
	for i, r := range p.rest {
		isExponent := r == '+' && i > 1 && p.rest[i-1]|0x20 == 'e' && strings.Trim(p.rest[:i-1], "-.0123456789") == ""
		if unicode.IsSpace(r) || strings.ContainsRune(reserved, r) && !isExponent || strings.HasPrefix(p.rest[i:], "//") {
			return p.advance(i)
		}
	}
	return p.advance(len(p.rest))
}

func (p *parser) quoted() string {
	if p.take(`"""`) {
		end := strings.Index(p.rest, `"""`)
		if end < 0 {
			p.fail("a triple-quoted string is still open at the end of the file")
		}
		for strings.HasPrefix(p.rest[end+1:], `"""`) {
			end++
		}
		return p.advance(end + 3)[:end]
	}
	end := 1
	for ; end < len(p.rest) && p.rest[end] != '"'; end++ {
		if p.rest[end] == '\\' {
			end++
		}
	}
	v, err := jsonread.Parse("", p.rest[:min(end+1, len(p.rest))])
	if err != nil {
		p.fail("a quoted string is left open, or has a bad escape or a control character")
	}
	p.advance(end + 1)
	text, _ := value.Text(v)
	return text
}

// value reads the parts that follow each other on a line.
func (p *parser) value(path []string) node {
	at := p.at
	var parts []node
	for gap := ""; ; gap = p.blanks() {
		part := p.part(path)
		if part == nil {
			break
		}
		if gap != "" {
			parts = append(parts, &scalar{text: gap, isGap: true})
		}
		parts = append(parts, part)
	}
	switch len(parts) {
	case 0:
		p.fail("expecting a value, got %s", p.next())
	case 1:
		return parts[0]
	}
	return &concatenation{at, parts}
}

func (p *parser) part(path []string) node {
	switch {
	case p.take("{"):
		return p.fields(path, "}")
	case p.take("["):
		l := &list{}
		p.elements("]", func() { l.items = append(l.items, p.value(path)) })
		return l
	case p.take("${"):
		s := &substitution{at: p.at, optional: p.take("?")}
		p.blanks()
		if s.path = p.path(); !p.take("}") {
			p.fail("a substitution is not closed with }")
		}
		return s
	case p.sees(`"`):
		text := p.quoted()
		return &scalar{text: text, value: value.NewString(text)}
	}
	if word := p.word(); word != "" {
		return &scalar{text: word, value: wordValue(word), isWord: true}
	}
	return nil
}

func wordValue(word string) value.Value {
	switch {
	case word == "null":
		return nil
	case word == "true" || word == "false":
		return value.Bool(word == "true")
	case strings.Trim(word, "-+.eE0123456789") != "" || word[0] == '.' || word[0] == '+':
	case !strings.ContainsAny(word, ".eE"):
		if n, ok := new(big.Int).SetString(word, 0); ok {
			return value.NewInteger(n)
		}
	case !strings.HasSuffix(word, ".") && !strings.Contains(strings.ToLower(word), ".e"):
		if f, err := strconv.ParseFloat(word, 64); err == nil && f == math.Trunc(f) {
			n, _ := big.NewFloat(f).Int(nil) // the library makes 1.0 an integer
			return value.NewInteger(n)
		} else if err == nil {
			return value.Float(f)
		}
	}
	return value.NewString(word)
}
