package strftime

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// A Field is a part of a date or time that a text can give.
type Field int

// The fields.
const (
	Year Field = iota
	Month
	Day
	Hour
	Minute
	Second
	Nanosecond
	YearDay
	Weekday // 0 is Sunday
	ISOYear
	ISOWeek
	SundayWeek
	MondayWeek
	Epoch  // whole seconds since 1970
	Offset // seconds east of UTC; absent if the zone is not known
	century
	meridiem
	fieldCount
)

// Fields holds what was found in a text, before it is checked against the calendar.
type Fields struct {
	// Zone is the time zone as it was written, or "".
	Zone string
	// Leftover is the text that follows what the format describes.
	Leftover string

	values [fieldCount]int
	found  [fieldCount]bool
}

// Has reports whether the text gave a field.
func (f *Fields) Has(field Field) bool { return f.found[field] }

// Get returns a field, or fallback if the text did not give it.
func (f *Fields) Get(field Field, fallback int) int {
	if !f.found[field] {
		return fallback
	}
	return f.values[field]
}

// Set gives a field a value.
func (f *Fields) Set(field Field, n int) { f.values[field], f.found[field] = n, true }

// Scan is Ruby's DateTime._strptime. It reports false if the text does not follow the format.
func Scan(text, format string) (*Fields, bool) {
	s := scanner{rest: text, fields: &Fields{}}
	if !s.scan(format) {
		return nil, false
	}
	f := s.fields
	f.Leftover = s.rest
	for _, year := range []Field{Year, ISOYear} {
		if f.Has(century) && f.Has(year) {
			f.values[year] += f.values[century] * 100
		}
	}
	if f.Has(meridiem) && f.Has(Hour) {
		f.values[Hour] = f.values[Hour]%12 + f.values[meridiem]
	}
	return f, true
}

type scanner struct {
	rest   string
	fields *Fields
}

const blanks = " \t\n\v\f\r"

func (s *scanner) scan(format string) bool {
	for format != "" {
		if strings.IndexByte(blanks, format[0]) >= 0 {
			s.rest, format = strings.TrimLeft(s.rest, blanks), format[1:]
			continue
		}
		verb, after, isDirective := readVerb(format)
		if !isDirective {
			if !s.skip(format[:1]) {
				return false
			}
			format = format[1:]
			continue
		}
		format = after
		if !s.directive(verb, startsWithNumber(format)) {
			return false
		}
	}
	return true
}

func readVerb(format string) (verb byte, after string, ok bool) {
	rest, ok := strings.CutPrefix(format, "%")
	if ok && rest != "" && strings.IndexByte("-0^#_", rest[0]) >= 0 {
		rest = rest[1:]
	}
	if bare := strings.TrimLeft(rest, ":"); strings.HasPrefix(bare, "z") && len(rest)-len(bare) <= 3 {
		rest = bare
	} else if hasModifier(rest) {
		rest = rest[1:]
	}
	if !ok || rest == "" {
		return 0, "", false
	}
	return rest[0], rest[1:], true
}

// startsWithNumber reports whether digits come next, in which case a year or fraction takes only its usual width.
func startsWithNumber(format string) bool {
	if rest, ok := strings.CutPrefix(format, "%"); ok {
		if hasModifier(rest) {
			rest = rest[1:]
		}
		return rest != "" && strings.IndexByte("CDdeFGgHIjkLlMmNQRrSsTUuVvWwXxYy", rest[0]) >= 0
	}
	return format != "" && isDigit(format[0])
}

func (s *scanner) directive(verb byte, crowded bool) bool {
	if format, ok := composite(verb); ok {
		return s.scan(format)
	}
	limit := func(usual int) int {
		if crowded {
			return usual
		}
		return math.MaxInt
	}
	switch verb {
	case 'A', 'a':
		return s.name(Weekday, 0, 6, func(n int) string { return time.Weekday(n).String() })
	case 'B', 'b', 'h':
		return s.name(Month, 1, 12, func(n int) string { return time.Month(n).String() })
	case 'C':
		return s.signed(century, limit(2))
	case 'Y', 'G':
		s.fields.found[century] = false
		return s.signed(yearField(verb), limit(4))
	case 'y', 'g':
		return s.shortYear(yearField(verb))
	case 'm':
		return s.bounded(Month, 2, 1, 12)
	case 'd', 'e':
		return s.blankPadded(Day, 1, 31)
	case 'j':
		return s.bounded(YearDay, 3, 1, 366)
	case 'H', 'k':
		return s.blankPadded(Hour, 0, 24)
	case 'I', 'l':
		return s.blankPadded(Hour, 1, 12)
	case 'M':
		return s.bounded(Minute, 2, 0, 59)
	case 'S':
		return s.bounded(Second, 2, 0, 60)
	case 'L':
		return s.fraction(limit(3))
	case 'N':
		return s.fraction(limit(9))
	case 'P', 'p':
		return s.meridiem()
	case 's', 'Q':
		return s.epoch(verb == 'Q')
	case 'U':
		return s.blankPadded(SundayWeek, 0, 53)
	case 'W':
		return s.blankPadded(MondayWeek, 0, 53)
	case 'V':
		return s.bounded(ISOWeek, 2, 1, 53)
	case 'u':
		ok := s.bounded(Weekday, 1, 1, 7)
		s.fields.values[Weekday] %= 7
		return ok
	case 'w':
		return s.bounded(Weekday, 1, 0, 6)
	case 'Z', 'z':
		return s.zone()
	case 'n', 't':
		return s.scan(" ")
	case '%':
		return s.skip("%")
	}
	return s.skip(string([]byte{'%', verb}))
}

func yearField(verb byte) Field {
	if verb == 'G' || verb == 'g' {
		return ISOYear
	}
	return Year
}

func (s *scanner) skip(text string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, text)
	return found
}

func (s *scanner) skipAnyCase(text string) bool {
	if len(s.rest) < len(text) || !strings.EqualFold(s.rest[:len(text)], text) {
		return false
	}
	s.rest = s.rest[len(text):]
	return true
}

func (s *scanner) digits(limit int) string {
	size := 0
	for size < limit && size < len(s.rest) && isDigit(s.rest[size]) {
		size++
	}
	digits := s.rest[:size]
	s.rest = s.rest[size:]
	return digits
}

func (s *scanner) bounded(field Field, width, low, high int) bool {
	n, err := strconv.Atoi(s.digits(width))
	s.fields.Set(field, n)
	return err == nil && low <= n && n <= high
}

func (s *scanner) blankPadded(field Field, low, high int) bool {
	if s.skip(" ") {
		return s.bounded(field, 1, low, high)
	}
	return s.bounded(field, 2, low, high)
}

func (s *scanner) signed(field Field, width int) bool {
	negative := !s.skip("+") && s.skip("-")
	ok := s.bounded(field, width, 0, math.MaxInt32)
	if negative {
		s.fields.values[field] *= -1
	}
	return ok
}

func (s *scanner) shortYear(field Field) bool {
	ok := s.bounded(field, 2, 0, 99)
	if !s.fields.Has(century) {
		s.fields.Set(century, 20)
		if s.fields.values[field] >= 69 {
			s.fields.Set(century, 19)
		}
	}
	return ok
}

func (s *scanner) name(field Field, first, last int, name func(int) string) bool {
	for n := first; n <= last; n++ {
		if full := name(n); s.skipAnyCase(full) || s.skipAnyCase(full[:3]) {
			s.fields.Set(field, n)
			return true
		}
	}
	return false
}

func (s *scanner) fraction(width int) bool {
	negative := !s.skip("+") && s.skip("-")
	digits := s.digits(width)
	n, _ := strconv.Atoi((digits + "000000000")[:9])
	if negative {
		n = -n
	}
	s.fields.Set(Nanosecond, n)
	return digits != ""
}

func (s *scanner) meridiem() bool {
	switch {
	case s.skipAnyCase("am"), s.skipAnyCase("a.m."):
		s.fields.Set(meridiem, 0)
	case s.skipAnyCase("pm"), s.skipAnyCase("p.m."):
		s.fields.Set(meridiem, 12)
	default:
		return false
	}
	return true
}

func (s *scanner) epoch(milliseconds bool) bool {
	negative := s.skip("-")
	n, err := strconv.Atoi(s.digits(math.MaxInt))
	if negative {
		n = -n
	}
	if milliseconds {
		fraction := floorMod(n, 1000)
		s.fields.Set(Nanosecond, fraction*1e6)
		n = (n - fraction) / 1000
	}
	s.fields.Set(Epoch, n)
	return err == nil
}

func (s *scanner) zone() bool {
	zone := zonePattern().FindString(s.rest)
	s.fields.SetZone(zone)
	return zone != "" && s.skip(zone)
}
