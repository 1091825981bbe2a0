package timedata

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

// A Timespan is a duration.
type Timespan struct{ nanoseconds *big.Int }

// NewTimespan returns a duration of so many nanoseconds.
func NewTimespan(nanoseconds *big.Int) *Timespan { return &Timespan{nanoseconds} }

// SumOfFields returns the duration of so many days, hours, minutes, seconds, milli-, micro- and nanoseconds.
func SumOfFields(negative bool, fields [7]int64) *Timespan {
	total := new(big.Int)
	for i, inPrevious := range [7]int64{1, 24, 60, 60, 1000, 1000, 1000} {
		total.Add(total.Mul(total, big.NewInt(inPrevious)), big.NewInt(fields[i]))
	}
	if negative {
		total.Neg(total)
	}
	return &Timespan{total}
}

func (*Timespan) TypeName() string        { return "Timespan" }
func (t *Timespan) HashText() string      { return t.nanoseconds.String() }
func (t *Timespan) Nanoseconds() *big.Int { return t.nanoseconds }

func (t *Timespan) Same(other value.Value) bool {
	o, ok := other.(*Timespan)
	return ok && t.nanoseconds.Cmp(o.nanoseconds) == 0
}

func (t *Timespan) String() string {
	text, _ := t.Format("%D-%H:%M:%S.%-N")
	return text
}

// The letters of the units, from the largest down.
const unitLetters = "DHMSLN"

// A unit has a size in nanoseconds, a count that makes up the next larger one, and a usual number of digits.
type unit struct {
	size, count int64
	digits      int
}

var units = [...]unit{
	{86400 * second, 0, 1}, {3600 * second, 24, 2}, {60 * second, 60, 2}, {second, 60, 2}, {1e6, 1000, 3}, {1, second, 9},
}

const (
	firstFraction = 4
	nanosecond    = 5
	maxWidth      = 1000
)

// A segment of a format is some literal text and then, unless it is the last, a directive.
type segment struct {
	literal string
	unit    int  // an index of units, or -1
	pad     byte // '0', '_' or '-'
	width   int  // 0 if not given
	// total marks the largest unit of the format, which also counts all that is larger.
	total bool
}

func parseFormat(format string) ([]segment, error) {
	var segments []segment
	next, largest := segment{unit: -1}, -1
	for rest := format; rest != ""; {
		literal, directive, found := strings.Cut(rest, "%")
		if next.literal += literal; !found {
			break
		}
		if next.pad, rest = '0', directive; rest != "" && strings.Contains("0-_", rest[:1]) {
			next.pad, rest = rest[0], rest[1:]
		}
		tail := strings.TrimLeft(rest, "0123456789")
		next.width, _ = strconv.Atoi(rest[:len(rest)-len(tail)])
		if tail == "" || !strings.Contains(unitLetters+"%", tail[:1]) || next.width > maxWidth {
			return nil, fmt.Errorf("Bad format specifier '%%%s' in '%s', at position %d",
				directive[:len(directive)-len(tail)], format, len(format)-len(tail))
		}
		if rest, next.unit = tail[1:], strings.IndexByte(unitLetters, tail[0]); next.unit < 0 {
			next.literal += "%"
			continue
		}
		if largest < 0 || next.unit < segments[largest].unit {
			largest = len(segments)
		}
		segments, next = append(segments, next), segment{unit: -1}
	}
	if largest >= 0 {
		segments[largest].total = true
	}
	return append(segments, next), nil
}

// Format writes the duration with the directives %D, %H, %M, %S, %L and %N.
func (t *Timespan) Format(format string) (string, error) {
	segments, err := parseFormat(format)
	var out strings.Builder
	if t.nanoseconds.Sign() < 0 {
		out.WriteByte('-')
	}
	for _, s := range segments {
		if out.WriteString(s.literal); s.unit >= 0 {
			out.WriteString(s.format(new(big.Int).Abs(t.nanoseconds)))
		}
	}
	return out.String(), err
}

func (s segment) format(n *big.Int) string {
	u := units[s.unit]
	width := cmp.Or(s.width, u.digits)
	for digits := width; s.unit == nanosecond && digits < u.digits; digits++ {
		u.size, u.count = u.size*10, u.count/10
	}
	if n.Div(n, big.NewInt(u.size)); !s.total && u.count > 0 {
		n.Mod(n, big.NewInt(u.count))
	}
	digits := n.String()
	if s.unit >= firstFraction && !s.total && s.pad != '0' {
		digits = cmp.Or(strings.TrimRight(digits, "0"), "0")
	}
	missing := max(0, width-len(digits))
	switch {
	case s.pad == '-':
		return digits
	case s.unit >= firstFraction: // Puppet writes a fraction like a whole number, padded on the right
		return digits + strings.Repeat(" ", missing)
	case s.pad == '_':
		return strings.Repeat(" ", missing) + digits
	}
	return strings.Repeat("0", missing) + digits
}

// ParseTimespan reads text by the first of the formats that fits; with none, by the usual ones.
func ParseTimespan(text string, formats []string) (*Timespan, error) {
	if formats == nil {
		formats = []string{
			"%D-%H:%M:%S.%-N", "%H:%M:%S.%-N", "%M:%S.%-N", "%S.%-N", "%D-%H:%M:%S", "%H:%M:%S", "%D-%H:%M", "%S",
		}
	}
	for _, format := range formats {
		segments, err := parseFormat(format)
		if err != nil {
			return nil, err
		}
		if span, err := scan(text, segments); span != nil || err != nil && len(formats) == 1 {
			return span, err
		}
	}
	return nil, unparsable(text, formats)
}

// scan returns nil if the text does not fit.
func scan(text string, segments []segment) (*Timespan, error) {
	pattern := `\A-?`
	for _, s := range segments {
		pattern += regexp.QuoteMeta(s.literal) + s.pattern()
	}
	re, err := regexp.Compile(pattern + `\z`)
	if err != nil {
		return nil, err
	}
	groups := re.FindStringSubmatch(text)
	if groups == nil {
		return nil, nil
	}
	total := new(big.Int)
	for i, digits := range groups[1:] {
		s, digits := segments[i], strings.TrimLeft(digits, " \t\n\r\f\v")
		size := units[s.unit].size
		if s.unit >= firstFraction {
			if s.total {
				return nil, errors.New("Format specifiers %L and %N denote fractions and need a specifier of higher magnitude")
			}
			size, digits = 1, digits+strings.Repeat("0", max(0, 9-len(digits)))
		}
		n, ok := new(big.Int).SetString(digits, 10)
		if !ok {
			return nil, nil
		}
		total.Add(total, n.Mul(n, big.NewInt(size)))
	}
	if strings.HasPrefix(text, "-") {
		total.Neg(total)
	}
	return &Timespan{total}, nil
}

func (s segment) pattern() string {
	if s.unit < 0 {
		return ""
	}
	class, least, most := `\d`, max(s.width, 1), cmp.Or(s.width, units[s.unit].digits)
	switch {
	case s.total && s.width == 0 && s.pad == '_':
		return `\s*(\d+)`
	case s.total && s.width == 0:
		return `(\d+)`
	case s.pad == '_':
		class = `[\d\s]`
	case s.pad == '-':
		least = 1
	}
	return fmt.Sprintf("(%s{%d,%d})", class, least, most)
}
