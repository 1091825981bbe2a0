package python

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"
)

const (
	matchTimeout   = 10 * time.Second
	backtrackSlots = 1 << 25
)

// A Pattern is a regular expression of Python's re module.
type Pattern struct{ engine *regexp2.Regexp }

// TypeName implements value.Value.
func (*Pattern) TypeName() string { return "Regex" }

// CompilePattern compiles an expression. Flags holds letters as in (?ims).
func CompilePattern(source, flags string) (*Pattern, error) {
	if flags != "" {
		source = "(?" + flags + ")" + source
	}
	t := translator{rest: source, names: map[string]int{}}
	if err := t.run(); err != nil {
		return nil, fmt.Errorf("the pattern is not valid: %w", err)
	}
	engine, err := regexp2.Compile(t.out.String(), regexp2.OptionMaxBacktrackingStackSize(backtrackSlots))
	if err != nil {
		return nil, fmt.Errorf("the pattern is not valid: %w", err)
	}
	engine.MatchTimeout = matchTimeout
	return &Pattern{engine}, nil
}

// Search returns the first match.
func (p *Pattern) Search(text string) (match string, found bool, err error) {
	first, err := p.engine.FindStringMatch(text)
	if err != nil { // its text holds the subject, which may be a secret
		return "", false, errors.New("the pattern takes too long to match")
	}
	if first == nil {
		return "", false, nil
	}
	return first.String(), true, nil
}

// A translator rewrites an expression for the engine, whose dialect is .NET's.
type translator struct {
	rest    string
	out     strings.Builder
	names   map[string]int // groups lose their names, since the engine would number those last
	groups  int
	inClass bool
	ascii   bool
	verbose bool
}

func (t *translator) take(prefix string) bool {
	rest, found := strings.CutPrefix(t.rest, prefix)
	t.rest = rest
	return found
}

// until takes the text up to a mark, and the mark.
func (t *translator) until(mark string) (text string) {
	text, t.rest, _ = strings.Cut(t.rest, mark)
	return text
}

func (t *translator) run() (err error) {
	for t.rest != "" && err == nil {
		c, size := utf8.DecodeRuneInString(t.rest)
		switch t.rest = t.rest[size:]; {
		case c == '\\':
			err = t.escape()
		case t.inClass && c == '[':
			t.out.WriteString(`\[`)
		case t.inClass:
			t.inClass = c != ']'
			t.out.WriteRune(c)
		case c == '[':
			t.openClass()
		case c == '(':
			err = t.group()
		case c == '#' && t.verbose:
			t.until("\n")
		case c == '{' && isUpperBound(t.rest):
			t.out.WriteString("{0")
		default:
			t.out.WriteRune(c)
		}
	}
	return err
}

func isUpperBound(rest string) bool {
	digits, found := strings.CutPrefix(rest, ",")
	return found && strings.HasPrefix(strings.TrimLeft(digits, "0123456789"), "}")
}

func (t *translator) openClass() {
	t.inClass = true
	t.out.WriteByte('[')
	if t.take("^") {
		t.out.WriteByte('^')
	}
	if t.take("]") {
		t.out.WriteString(`\]`)
	}
}

func (t *translator) group() error {
	switch {
	case t.take("?P<"):
		t.groups++
		t.names[t.until(">")] = t.groups
		t.out.WriteByte('(')
	case t.take("?P="):
		fmt.Fprintf(&t.out, `\k<%d>`, t.numberOf(t.until(")")))
	case t.take("?("):
		fmt.Fprintf(&t.out, "(?(%d)", t.numberOf(t.until(")")))
	case t.take("?#"):
		t.until(")")
	case t.take("?"):
		return t.extension()
	default:
		t.groups++
		t.out.WriteByte('(')
	}
	return nil
}

// numberOf returns the number of a group, or one that the engine refuses.
func (t *translator) numberOf(name string) int {
	if number, named := t.names[name]; named {
		return number
	}
	if number, err := strconv.Atoi(name); err == nil {
		return number
	}
	return 1 << 20
}

func (t *translator) extension() error {
	for _, kind := range []string{"=", "!", "<=", "<!", ">"} {
		if t.take(kind) {
			t.out.WriteString("(?" + kind)
			return nil
		}
	}
	rest := strings.TrimLeft(t.rest, "aimsux-")
	flags := t.rest[:len(t.rest)-len(rest)]
	if t.rest = rest; !strings.HasPrefix(rest, ":") && (flags == "" || !strings.HasPrefix(rest, ")")) {
		return errors.New("unknown extension after (?")
	}
	on, _, _ := strings.Cut(flags, "-")
	t.ascii, t.verbose = t.ascii || strings.Contains(on, "a"), t.verbose || strings.Contains(on, "x")
	if flags = strings.ReplaceAll(strings.ReplaceAll(flags, "a", ""), "u", ""); flags != "" || !t.take(")") {
		t.out.WriteString("(?" + flags)
	}
	return nil
}

func (t *translator) escape() error {
	c, size := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[size:]
	switch isLetter := c < utf8.RuneSelf && c|0x20 >= 'a' && c|0x20 <= 'z'; {
	case size == 0:
		return errors.New("it ends with a backslash")
	case c == 'Z' && !t.inClass:
		t.out.WriteString(`\z`)
	case t.ascii && strings.ContainsRune("dwsDWS", c):
		t.asciiClass(c)
	case c == 'U' && len(t.rest) >= 8:
		code, err := strconv.ParseInt(t.rest[:8], 16, 32)
		if err != nil {
			return errors.New(`bad escape \U`)
		}
		t.rest = t.rest[8:]
		t.out.WriteString(regexp2.Escape(string(rune(code))))
	case isLetter && !strings.ContainsRune("AbBdDsSwWafnrtvxu", c):
		return fmt.Errorf(`bad escape \%c`, c)
	case c == '_' || c >= utf8.RuneSelf || c == '<' || c == '\'':
		t.out.WriteRune(c)
	default:
		t.out.WriteString(`\` + string(c))
	}
	return nil
}

func (t *translator) asciiClass(letter rune) {
	const top = "\U0010FFFF"
	members := [...]string{
		"0-9", "0-9A-Z_a-z", `\t-\r\x20`, `\x00-/:-` + top, `\x00-/:-@\[-\^\x60{-` + top, `\x00-\x08\x0e-\x1f!-` + top,
	}[strings.IndexRune("dwsDWS", letter)]
	if !t.inClass {
		members = "[" + members + "]"
	}
	t.out.WriteString(members)
}
