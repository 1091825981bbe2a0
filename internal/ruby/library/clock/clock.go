// Package clock has Ruby's Time, Date and DateTime, to the nanosecond.
//
// All three keep a time.Time as their data. A Time is in UTC mode if its location is time.UTC itself. Dates are
// Gregorian: one before the reform of 1582 is unsupported. The present comes from the host, and so does the local zone
// unless TZ is set.
package clock

import (
	"cmp"
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/library/system"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/strftime"
)

// Library declares the classes.
func Library() ruby.Library {
	comparable, zero := []string{"Comparable"}, func() any { return time.Time{} }
	return ruby.Library{Features: []string{"time", "date"}, Classes: []ruby.Definition{
		{Name: "Time", Includes: comparable, NewData: zero, Methods: timeMethods, ClassMethods: timeFunctions},
		{
			Name: "Date", Includes: comparable, NewData: zero,
			Methods: dateMethods, ClassMethods: dateFunctions, Constants: dateConstants,
		},
		{Name: "Date::Error", Super: "ArgumentError"},
		{Name: "DateTime", Super: "Date", Methods: dateTimeMethods, ClassMethods: dateTimeFunctions},
	}}
}

func momentOf(c ruby.Call) time.Time { return ruby.Data[time.Time](c.Self) }

// like returns an instance of the receiver's class, or of the receiver if that is a class.
func like(c ruby.Call, t time.Time) ruby.Value {
	class, ok := c.Self.(*ruby.Class)
	if !ok {
		class = c.ClassOf(c.Self)
	}
	return ruby.NewObject(class, t)
}

func instanceOf(c ruby.Call, class string, v ruby.Value) (time.Time, bool) {
	t, ok := ruby.DataOf[time.Time](v)
	return t, ok && c.IsA(v, c.Class(class))
}

func offsetOf(t time.Time) int {
	_, offset := t.Zone()
	return offset
}

func fixedZone(offset int) *time.Location { return time.FixedZone("", offset) }

var namedZones source.Memo[string, *time.Location]

func localZone(c ruby.Call) *time.Location {
	name, set := system.Getenv(c.Interpreter, "TZ")
	zone := c.Host.Now().Location()
	if name = strings.TrimPrefix(name, ":"); set {
		zone, _ = namedZones.Get(name, func() (*time.Location, error) { return loadZone(name), nil })
	}
	if zone == time.UTC {
		return time.FixedZone("UTC", 0)
	}
	return zone
}

// loadZone reads TZ as the C library does: a zone of the database, or else a name and hours west of UTC.
func loadZone(name string) *time.Location {
	if zone, err := time.LoadLocation(name); err == nil {
		return zone
	}
	rest := strings.TrimLeftFunc(name, unicode.IsLetter)
	west := rest
	if !strings.HasPrefix(rest, "-") && !strings.HasPrefix(rest, "+") {
		west = "+" + rest
	}
	offset, _ := strftime.ZoneOffset(west)
	return time.FixedZone(strings.TrimSuffix(name, rest), -offset)
}

func number(name string, get func(time.Time) int) ruby.Method {
	return ruby.Method{Name: name, Run: func(c ruby.Call) (ruby.Value, error) { return value.Int(get(momentOf(c))), nil }}
}

func question(name string, ask func(time.Time) bool) ruby.Method {
	return ruby.Method{Name: name, Run: func(c ruby.Call) (ruby.Value, error) { return value.Bool(ask(momentOf(c))), nil }}
}

func formatted(name string, format func(time.Time) string) ruby.Method {
	return ruby.Method{Name: name, Run: func(c ruby.Call) (ruby.Value, error) {
		return value.NewString(format(momentOf(c))), nil
	}}
}

func layout(format string) func(time.Time) string {
	return func(t time.Time) string { return strftime.FormatDate(t, format) }
}

func rational(c ruby.Call, numerator, denominator int64) (ruby.Value, error) {
	return c.Send(c.Main(), "Rational", value.Int(numerator), value.Int(denominator))
}

// calendarMethods are common to Time and Date.
func calendarMethods() []ruby.Method {
	methods := []ruby.Method{
		number("year", time.Time.Year),
		number("month mon", func(t time.Time) int { return int(t.Month()) }),
		number("day mday", time.Time.Day),
		number("yday", time.Time.YearDay),
		number("wday", func(t time.Time) int { return int(t.Weekday()) }),
		number("hash", func(t time.Time) int { return int(t.UnixNano() >> 2) }),
		formatted("ctime asctime", layout("%c")),
		formatted("httpdate", func(t time.Time) string { return strftime.Format(t.UTC(), "%a, %d %b %Y %T GMT") }),
		{Name: "to_date", Run: func(c ruby.Call) (ruby.Value, error) {
			return newDate(c, c.Class("Date"), midnight(momentOf(c)))
		}},
		{Name: "to_datetime", Run: func(c ruby.Call) (ruby.Value, error) {
			return newDate(c, c.Class("DateTime"), momentOf(c).In(fixedZone(offsetOf(momentOf(c)))))
		}},
	}
	for day := time.Sunday; day <= time.Saturday; day++ {
		name := strings.ToLower(day.String()) + "?"
		methods = append(methods, question(name, func(t time.Time) bool { return t.Weekday() == day }))
	}
	return methods
}

// secondsFormat returns the directives for the date and the time, with as many decimals as the argument asks for.
func secondsFormat(c ruby.Call) (string, error) {
	if len(c.Args) == 0 {
		return "%FT%T", nil
	}
	digits, err := c.ToInt(c.Args[0])
	if digits <= 0 {
		return "%FT%T", err
	}
	return "%FT%T.%" + strconv.Itoa(digits) + "N", err
}

// maxSeconds bounds how far from 1970 a time may be, within what Go's calendar holds.
const maxSeconds = 1 << 55

// scale multiplies a number by unit seconds, and splits the product into seconds and nanoseconds.
func scale(c ruby.Call, n ruby.Value, unit int64) (seconds, nanoseconds int64, err error) {
	if whole, ok := n.(value.Int); ok && max(whole, -whole) < maxSeconds/secondsPerDay {
		return int64(whole) * unit, 0, nil
	}
	if !c.IsA(n, c.Class("Numeric")) {
		return 0, 0, c.Raise("TypeError", "can't convert %s into an exact number", c.Describe(n))
	}
	exact, err := c.Send(n, "to_r")
	if err != nil {
		return 0, 0, err
	}
	text, err := c.ToS(exact)
	product, ok := new(big.Rat).SetString(text)
	if !ok {
		return 0, 0, cmp.Or(err, c.ConversionError(n, "Rational"))
	}
	product.Mul(product, big.NewRat(unit*1e9, 1))
	whole, rest := new(big.Int).Div(product.Num(), product.Denom()), new(big.Int)
	if whole.DivMod(whole, big.NewInt(1e9), rest); whole.CmpAbs(big.NewInt(maxSeconds)) > 0 {
		return 0, 0, c.Unsupported("a time so far from the present")
	}
	return whole.Int64(), rest.Int64(), nil
}

// shift moves a moment by a number of units of seconds; back if the method is "-".
func shift(c ruby.Call, unit int64) (time.Time, error) {
	t := momentOf(c)
	seconds, nanoseconds, err := scale(c, c.Args[0], unit)
	if c.Name() == "-" {
		seconds, nanoseconds = -seconds, -nanoseconds
	}
	return time.Unix(t.Unix()+seconds, int64(t.Nanosecond())+nanoseconds).In(t.Location()), err
}

func comparing(class string) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		other, ok := instanceOf(c, class, c.Args[0])
		switch {
		case c.Name() != "<=>":
			return value.Bool(ok && momentOf(c).Equal(other)), nil
		case !ok:
			return nil, nil
		}
		return value.Int(momentOf(c).Compare(other)), nil
	}
}

// longestText is the length beyond which Ruby refuses to guess a date.
const longestText = 128

// readFields is the common part of parse, strptime and the methods named after formats. It returns nil for a text
// that does not follow the format.
func readFields(c ruby.Call, usualFormat string) (text string, fields *strftime.Fields, err error) {
	if text, err = c.ToText(c.Args[0]); err != nil {
		return "", nil, err
	}
	switch c.Name() {
	case "strptime":
		if len(c.Args) > 1 {
			usualFormat, err = c.ToText(c.Args[1])
		}
		fields, _ = strftime.Scan(text, usualFormat)
		return text, fields, err
	case "parse":
		if len(text) > longestText {
			return "", nil, c.Raise("ArgumentError", "string length (%d) exceeds the limit %d", len(text), longestText)
		}
		return text, strftime.Guess(text), nil
	}
	formats := []string{"%a, %d %b %Y %T %z", "%d %b %Y %T %z", "%a, %d %b %Y %R %z", "%A, %d-%b-%y %T %z", "%c"}
	if c.Name() == "iso8601" || c.Name() == "xmlschema" || c.Name() == "rfc3339" {
		formats = []string{"%FT%T%z", "%FT%T.%N%z", "%FT%T", "%FT%T.%N"}
		if usualFormat != "" {
			formats = append(formats, "%F", "%Y%m%d", "%Y%m%dT%H%M%S%z", "%G-W%V-%u", "%FT%R%z", "%FT%R")
		}
	}
	for _, format := range formats {
		if fields, ok := strftime.Scan(strings.TrimSpace(text), format); ok && fields.Leftover == "" {
			return text, fields, nil
		}
	}
	return text, nil, nil
}

const parserNames = "parse strptime iso8601 xmlschema rfc2822 rfc822 httpdate"
