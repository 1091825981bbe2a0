// Package regex gives Ruby's regular expressions, which are also Puppet's.
//
// A pattern is parsed in Onigmo's dialect, and refused for the reasons that Ruby refuses it. Matching is left to
// regexp2, whose dialect differs: the tree is written out with every class and option resolved, on first need.
// Short and simple searches take a shortcut, which gives the same answers.
// A Regexp never changes and is shared by all goroutines. All offsets count bytes.
package regex

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/purser-iac/purser/catalog/value"
)

// Flags are the options of a regular expression, with the values of Ruby's constants.
type Flags int

// The options. Multiline lets a dot match a newline; ^ and $ always match at lines.
const (
	IgnoreCase    Flags = 1
	Extended      Flags = 2
	Multiline     Flags = 4
	FixedEncoding Flags = 16
	NoEncoding    Flags = 32
)

// cacheLimit bounds how many compiled patterns the process keeps.
const cacheLimit = 20000

// A Regexp is a valid pattern with its options.
type Regexp struct {
	source   string
	flags    Flags
	isPlain  bool // plainly valid, and so parsed on first use
	parsed   atomic.Pointer[pattern]
	engines  [variantCount]atomic.Pointer[engine]
	verdicts verdicts
	text     atomic.Pointer[string] // what String returns, once it is known
}

// An Error is Ruby's RegexpError: a pattern that is refused, or a match that could not be finished.
type Error struct {
	Reason  string
	Pattern string // as a literal, with its slashes
	// Unsupported is set when Ruby would have given an answer.
	Unsupported bool
}

func (e *Error) Error() string { return e.Reason + ": " + e.Pattern }

type cacheKey struct {
	source string
	flags  Flags
}

var cache struct {
	sync.RWMutex
	compiled map[cacheKey]*Regexp
}

// Compile checks source and returns its Regexp, or an [*Error]. Results are kept for the process.
func Compile(source string, flags Flags) (*Regexp, error) {
	key := cacheKey{source, flags}
	cache.RLock()
	re := cache.compiled[key]
	cache.RUnlock()
	if re != nil {
		return re, nil
	}
	re = &Regexp{source: source, flags: flags, isPlain: isPlainlyValid(source, flags)}
	if !re.isPlain {
		parsed, reason := parse(source, flags)
		if reason != "" {
			return nil, &Error{Reason: string(reason), Pattern: re.Inspect()}
		}
		re.parsed.Store(parsed)
	}
	cache.Lock()
	defer cache.Unlock()
	if cache.compiled == nil || len(cache.compiled) >= cacheLimit {
		cache.compiled = make(map[cacheKey]*Regexp)
	}
	cache.compiled[key] = re
	return re, nil
}

func (re *Regexp) pattern() *pattern {
	if re.parsed.Load() == nil {
		parsed, _ := parse(re.source, re.flags)
		re.parsed.CompareAndSwap(nil, parsed)
	}
	return re.parsed.Load()
}

// MustCompile is [Compile] for a pattern written in the program.
func MustCompile(source string, flags Flags) *Regexp {
	re, err := Compile(source, flags)
	if err != nil {
		panic(err)
	}
	return re
}

// Source returns the pattern as it was given.
func (re *Regexp) Source() string { return re.source }

// Flags returns the options as they were given.
func (re *Regexp) Flags() Flags { return re.flags }

// NeedsUnicode reports whether the pattern names characters beyond ASCII, which fixes its encoding in Ruby.
func (re *Regexp) NeedsUnicode() bool { return !re.isPlain && re.pattern().needsUnicode }

// Resumes reports whether the pattern has \G, and so depends on where a search begins.
func (re *Regexp) Resumes() bool { return re.pattern().resumes }

// Groups returns the number of capturing groups. Beside named groups, plain ones do not capture.
func (re *Regexp) Groups() int { return len(re.pattern().groups) - 1 }

// Names returns the names of the groups, each once, in order. The caller must not change the slice.
func (re *Regexp) Names() []string { return re.pattern().names }

// Numbers returns the numbers of the groups called name. The caller must not change the slice.
func (re *Regexp) Numbers(name string) []int {
	if i := slices.Index(re.pattern().names, name); i >= 0 {
		return re.pattern().numbers[i]
	}
	return nil
}

// TypeName implements [value.Value].
func (*Regexp) TypeName() string { return "Regexp" }

// Same implements [value.Keyed].
func (re *Regexp) Same(other value.Value) bool {
	o, ok := other.(*Regexp)
	return ok && re.source == o.source && re.flags&^NoEncoding == o.flags&^NoEncoding
}

// HashText implements [value.Keyed].
func (re *Regexp) HashText() string { return re.source }

// Escape returns a pattern that matches text and nothing else, as Regexp.escape does.
func Escape(text string) string {
	const special, blanks, blankNames = `[]{}()|-*.\?+^$# `, "\t\n\r\f\v", "tnrfv"
	if !strings.ContainsAny(text, special+blanks) {
		return text
	}
	escaped := make([]byte, 0, len(text)+8)
	for i := range len(text) {
		c := text[i]
		if blank := strings.IndexByte(blanks, c); blank >= 0 {
			escaped = append(escaped, '\\', blankNames[blank])
		} else if strings.IndexByte(special, c) >= 0 {
			escaped = append(escaped, '\\', c)
		} else {
			escaped = append(escaped, c)
		}
	}
	return string(escaped)
}
