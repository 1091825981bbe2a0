package rubytext

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
)

// A Converter turns the arguments of a format into what its directives print. An interpreter has its own, which calls
// the methods of its objects.
type Converter interface {
	ToS(value.Value) (string, error)
	Inspect(value.Value) (string, error)
	ToInteger(value.Value) (value.Value, error)
	ToFloat(value.Value) (float64, error)
	// Lookup returns the value that %<name> or %{name} stands for.
	Lookup(hash *value.Hash, name string) (value.Value, bool, error)
}

// Plain is the [Converter] for plain values. Names are symbols, as in Ruby.
type Plain struct{}

func (Plain) ToS(v value.Value) (string, error)            { return ToS(v), nil }
func (Plain) Inspect(v value.Value) (string, error)        { return Inspect(v), nil }
func (Plain) ToInteger(v value.Value) (value.Value, error) { return ToInteger(v) }
func (Plain) ToFloat(v value.Value) (float64, error)       { return ToFloat(v) }

func (Plain) Lookup(hash *value.Hash, name string) (value.Value, bool, error) {
	v, ok := hash.Get(value.Symbol(name))
	return v, ok, nil
}

// Sprintf is Kernel#sprintf. For %<name>s and %{name}, the only argument is a hash whose keys are symbols.
func Sprintf(format string, args []value.Value) (string, error) {
	return SprintfWith(Plain{}, format, args)
}

// SprintfWith is [Sprintf] with the arguments converted by c.
func SprintfWith(c Converter, format string, args []value.Value) (string, error) {
	f := formatter{Converter: c, rest: format, args: args, out: make([]byte, 0, len(format)+16)}
	for {
		literal, rest, found := strings.Cut(f.rest, "%")
		f.out, f.rest = append(f.out, literal...), rest
		if !found {
			return string(f.out), nil
		}
		if rest == "" {
			return "", ArgumentError.errorf("incomplete format specifier; use %%%% (double %%) instead")
		}
		if err := f.directive(); err != nil {
			return "", err
		}
		if len(f.out) > MaxLength {
			return "", ArgumentError.errorf("string size too big")
		}
	}
}

type formatter struct {
	Converter
	rest string
	out  []byte
	args []value.Value
	// One format picks its arguments in one way only: in turn, by number or by name.
	taken           int
	numbered, named bool
}

// A directive is what stands between a percent sign and its verb.
type directive struct {
	space, sharp, plus, left, zero bool
	hasWidth, hasPrecision         bool
	width                          int
	precision                      int // negative if there is none
	argument                       value.Value
	hasArgument                    bool
	name                           string // with its brackets
}

func (f *formatter) directive() error {
	d := directive{precision: -1}
	for f.rest != "" {
		var err error
		switch c := f.rest[0]; {
		case strings.IndexByte(" #+-0", c) >= 0:
			err, f.rest = d.setFlag(c), f.rest[1:]
		case isDigit(c):
			err = f.widthOrPosition(&d)
		case c == '*':
			err = f.starWidth(&d)
		case c == '.':
			err = f.precision(&d)
		case c == '<':
			err = f.byName(&d, ">")
		case c == '{':
			if err := f.byName(&d, "}"); err != nil {
				return err
			}
			return f.verb(&d, 's')
		default:
			f.rest = f.rest[1:]
			return f.verb(&d, c)
		}
		if err != nil {
			return err
		}
	}
	return f.verb(&d, 0)
}

func (d *directive) setFlag(c byte) error {
	switch {
	case d.hasPrecision:
		return ArgumentError.errorf("flag after precision")
	case d.hasWidth:
		return ArgumentError.errorf("flag after width")
	}
	d.space, d.sharp, d.plus = d.space || c == ' ', d.sharp || c == '#', d.plus || c == '+'
	d.left, d.zero = d.left || c == '-', d.zero || c == '0'
	return nil
}

func (d *directive) claimWidth() error {
	switch {
	case d.hasWidth:
		return ArgumentError.errorf("width given twice")
	case d.hasPrecision:
		return ArgumentError.errorf("width after precision")
	}
	d.hasWidth = true
	return nil
}

func (f *formatter) number(what string) (int, error) {
	n := 0
	for ; f.rest != "" && isDigit(f.rest[0]); f.rest = f.rest[1:] {
		if n = n*10 + int(f.rest[0]-'0'); n > MaxLength {
			return 0, ArgumentError.errorf("%s too big", what)
		}
	}
	if f.rest == "" {
		return 0, ArgumentError.errorf("malformed format string - %%*[0-9]")
	}
	return n, nil
}

func (f *formatter) widthOrPosition(d *directive) error {
	n, err := f.number("width")
	switch {
	case err != nil:
		return err
	case f.rest[0] != '$':
		d.width = n
		return d.claimWidth()
	case d.hasArgument:
		return ArgumentError.errorf("value given twice - %d$", n)
	}
	f.rest, d.hasArgument = f.rest[1:], true
	d.argument, err = f.byNumber(n)
	return err
}

// star reads * or *n$, and returns the argument as a number.
func (f *formatter) star() (int, error) {
	f.rest = f.rest[1:]
	unread := f.rest
	n, err := f.number("val")
	if err != nil {
		return 0, err
	}
	var v value.Value
	if f.rest[0] == '$' {
		f.rest = f.rest[1:]
		v, err = f.byNumber(n)
	} else {
		f.rest = unread
		v, err = f.inTurn()
	}
	if err != nil {
		return 0, err
	}
	return implicitInt(v)
}

func implicitInt(v value.Value) (int, error) {
	switch v := v.(type) {
	case nil:
		return 0, TypeError.errorf("no implicit conversion from nil to integer")
	case value.Int, value.Float, *value.BigInt:
		if f, _ := ToFloat(v); math.Abs(f) <= math.MaxInt32 {
			return int(f), nil
		}
		if _, ok := v.(*value.BigInt); ok {
			return 0, RangeError.errorf("bignum too big to convert into `long'")
		}
		return 0, RangeError.errorf("integer %s too big to convert to `int'", ToS(v))
	}
	return 0, TypeError.errorf("no implicit conversion of %s into Integer", describe(v))
}

func (f *formatter) starWidth(d *directive) error {
	if err := d.claimWidth(); err != nil {
		return err
	}
	width, err := f.star()
	d.width, d.left = max(width, -width), d.left || width < 0
	if d.width > MaxLength {
		return ArgumentError.errorf("width too big")
	}
	return err
}

func (f *formatter) precision(d *directive) (err error) {
	if d.hasPrecision {
		return ArgumentError.errorf("precision given twice")
	}
	d.hasPrecision, f.rest = true, f.rest[1:]
	if strings.HasPrefix(f.rest, "*") {
		d.precision, err = f.star()
	} else {
		d.precision, err = f.number("precision")
	}
	if d.precision > MaxLength {
		return ArgumentError.errorf("precision too big")
	}
	return err
}

func (f *formatter) inTurn() (value.Value, error) {
	switch {
	case f.numbered:
		return nil, ArgumentError.errorf("unnumbered(%d) mixed with numbered", f.taken+1)
	case f.named:
		return nil, ArgumentError.errorf("unnumbered(%d) mixed with named", f.taken+1)
	}
	f.taken++
	return f.argument(f.taken)
}

func (f *formatter) byNumber(n int) (value.Value, error) {
	switch {
	case f.taken > 0:
		return nil, ArgumentError.errorf("numbered(%d) after unnumbered(%d)", n, f.taken)
	case f.named:
		return nil, ArgumentError.errorf("numbered(%d) after named", n)
	case n < 1:
		return nil, ArgumentError.errorf("invalid index - %d$", n)
	}
	f.numbered = true
	return f.argument(n)
}

func (f *formatter) argument(n int) (value.Value, error) {
	if n > len(f.args) {
		return nil, ArgumentError.errorf("too few arguments")
	}
	return f.args[n-1], nil
}

func (f *formatter) byName(d *directive, closer string) (err error) {
	end := strings.Index(f.rest, closer)
	if end < 0 {
		return ArgumentError.errorf("malformed name - unmatched parenthesis")
	}
	written := f.rest[:end+1]
	switch {
	case d.name != "":
		return ArgumentError.errorf("named%s after %s", written, d.name)
	case f.taken > 0:
		return ArgumentError.errorf("named%s after unnumbered(%d)", written, f.taken)
	case f.numbered:
		return ArgumentError.errorf("named%s after numbered", written)
	}
	var hash *value.Hash
	if len(f.args) == 1 {
		hash, _ = f.args[0].(*value.Hash)
	}
	if hash == nil {
		return ArgumentError.errorf("one hash required")
	}
	f.named, d.name, f.rest = true, written, f.rest[end+1:]
	if d.argument, d.hasArgument, err = f.Lookup(hash, written[1:end]); err == nil && !d.hasArgument {
		return KeyError.errorf("key%s not found", written)
	}
	return err
}

func (f *formatter) verb(d *directive, verb byte) (err error) {
	switch {
	case verb == '%' || verb == '\n' || verb == 0:
		if d.space || d.sharp || d.plus || d.left || d.zero || d.hasWidth || d.hasPrecision {
			return ArgumentError.errorf("invalid format character - %%")
		}
		if f.out = append(f.out, '%'); verb == '\n' {
			f.out = append(f.out, verb)
		}
		return nil
	case verb < ' ' || verb > '~':
		return ArgumentError.errorf("malformed format string")
	case strings.IndexByte("spcdiuoxXbBfeEgGaA", verb) < 0:
		return ArgumentError.errorf("malformed format string - %%%c", verb)
	case !d.hasArgument:
		if d.argument, err = f.inTurn(); err != nil {
			return err
		}
	}
	switch verb {
	case 's':
		return f.text(d, f.ToS)
	case 'p':
		return f.text(d, f.Inspect)
	case 'c':
		d.precision = -1
		return f.text(d, character)
	case 'd', 'i', 'u', 'o', 'x', 'X', 'b', 'B':
		return f.integer(d, verb)
	}
	return f.float(d, verb)
}

func (f *formatter) text(d *directive, convert func(value.Value) (string, error)) error {
	text, err := convert(d.argument)
	if d.precision >= 0 {
		end := 0
		for count := 0; count < d.precision && end < len(text); count++ {
			_, size := utf8.DecodeRuneInString(text[end:])
			end += size
		}
		text = text[:end]
	}
	f.pad(d, text)
	return err
}

func character(v value.Value) (string, error) {
	if text, ok := value.Text(v); ok {
		if utf8.RuneCountInString(text) != 1 {
			return "", ArgumentError.errorf("%%c requires a character")
		}
		return text, nil
	}
	code, err := implicitInt(v)
	if err == nil && !utf8.ValidRune(rune(code)) {
		err = ArgumentError.errorf("invalid character %s", strconv.Itoa(code))
	}
	return string(rune(code)), err
}

// pad writes text with blanks up to the width.
func (f *formatter) pad(d *directive, text string) {
	blanks := ""
	if d.width > 0 {
		blanks = strings.Repeat(" ", max(0, d.width-utf8.RuneCountInString(text)))
	}
	if d.left {
		f.out = append(append(f.out, text...), blanks...)
	} else {
		f.out = append(append(f.out, blanks...), text...)
	}
}
