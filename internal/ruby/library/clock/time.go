package clock

import (
	"cmp"
	"math/big"
	"strings"
	"time"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/strftime"
)

func isUTC(t time.Time) bool { return t.Location() == time.UTC }

// zoneFormat gives the directive for an offset, or the text for a time in UTC mode.
func zoneFormat(t time.Time, directive, inUTC string) string {
	if isUTC(t) {
		return inUTC
	}
	return directive
}

func timeMethods() []ruby.Method {
	return append(calendarMethods(), []ruby.Method{
		{Name: "initialize", Max: 7, Keywords: "in", Run: timeInitialize},
		number("hour", time.Time.Hour),
		number("min", time.Time.Minute),
		number("sec", time.Time.Second),
		number("nsec tv_nsec", time.Time.Nanosecond),
		number("usec tv_usec", func(t time.Time) int { return t.Nanosecond() / 1000 }),
		number("to_i tv_sec", func(t time.Time) int { return int(t.Unix()) }),
		number("utc_offset gmt_offset gmtoff", offsetOf),
		question("utc? gmt?", isUTC),
		question("dst? isdst", time.Time.IsDST),
		formatted("to_s", func(t time.Time) string { return strftime.Format(t, "%F %T "+zoneFormat(t, "%z", "UTC")) }),
		formatted("inspect", func(t time.Time) string {
			return strftime.Format(t, "%F %T"+t.Format(".999999999 ")+zoneFormat(t, "%z", "UTC"))
		}),
		formatted("rfc2822 rfc822", func(t time.Time) string { return strftime.Format(t, "%a, %d %b %Y %T %-z") }),
		{Name: "iso8601 xmlschema", Max: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			format, err := secondsFormat(c)
			return value.NewString(strftime.Format(momentOf(c), format+zoneFormat(momentOf(c), "%:z", "Z"))), err
		}},
		{Name: "strftime", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			format, err := c.ToText(c.Args[0])
			return value.NewString(strftime.Format(momentOf(c), format)), err
		}},
		{Name: "zone", Run: func(c ruby.Call) (ruby.Value, error) { return zoneName(momentOf(c)), nil }},
		{Name: "to_f", Run: func(c ruby.Call) (ruby.Value, error) { return secondsBetween(momentOf(c), time.Unix(0, 0)), nil }},
		{Name: "to_r subsec", Run: timeExact},
		{Name: "to_a", Run: timeToA},
		{Name: "to_time", Run: func(c ruby.Call) (ruby.Value, error) { return c.Self, nil }},
		{Name: "<=> eql?", Min: 1, Run: comparing("Time")},
		{Name: "+ -", Min: 1, Run: timeAdd},
		{Name: "round floor ceil", Max: 1, Run: timeRound},
		{Name: "utc gmtime getutc getgm", Run: func(c ruby.Call) (ruby.Value, error) { return moveTo(c, time.UTC) }},
		{Name: "localtime getlocal", Max: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			zone, err := toZone(c, c.Arg(0))
			if err != nil {
				return nil, err
			}
			return moveTo(c, zone)
		}},
	}...)
}

func timeFunctions() []ruby.Method {
	return []ruby.Method{
		{Name: "now", Keywords: "in", Run: func(c ruby.Call) (ruby.Value, error) { return c.SendWith(c.Self, "new", c.Rest(0)) }},
		{Name: "at", Min: 1, Max: 3, Keywords: "in", Run: timeAt},
		{Name: "utc gm", Min: 1, Max: 7, Run: func(c ruby.Call) (ruby.Value, error) { return timeIn(c, time.UTC) }},
		{Name: "local mktime", Min: 1, Max: 7, Run: func(c ruby.Call) (ruby.Value, error) { return timeIn(c, localZone(c)) }},
		{Name: parserNames, Min: 1, Max: 3, Run: timeParse},
	}
}

func zoneName(t time.Time) ruby.Value {
	if name, _ := t.Zone(); name != "" {
		return value.NewString(name)
	}
	return nil
}

func secondsBetween(t, earlier time.Time) ruby.Value {
	nanoseconds := big.NewInt(t.Unix() - earlier.Unix())
	nanoseconds.Mul(nanoseconds, big.NewInt(1e9)).Add(nanoseconds, big.NewInt(int64(t.Nanosecond()-earlier.Nanosecond())))
	seconds, _ := new(big.Rat).SetFrac(nanoseconds, big.NewInt(1e9)).Float64()
	return value.Float(seconds)
}

// toZone reads an offset in seconds or as a text. Nil is the local zone.
func toZone(c ruby.Call, v ruby.Value) (*time.Location, error) {
	if v == nil {
		return localZone(c), nil
	}
	text, isText := value.Text(v)
	if text == "UTC" || text == "Z" || text == "-00:00" {
		return time.UTC, nil
	}
	offset, known := strftime.ZoneOffset(text)
	if !isText {
		seconds, _, err := scale(c, v, 1)
		if offset = int(seconds); err != nil {
			return nil, err
		}
	} else if !known || len(text) > 1 && (len(text) < 3 || text[0] != '+' && text[0] != '-' || text[2] == ':') {
		return nil, c.Raise("ArgumentError", `"+HH:MM", "-HH:MM", "UTC" or "A".."I","K".."Z" expected for utc_offset: %s`, text)
	}
	if max(offset, -offset) >= secondsPerDay {
		return nil, c.Raise("ArgumentError", "utc_offset out of range")
	}
	return fixedZone(offset), nil
}

// moveTo changes the zone of the receiver, or of a copy for a method whose name begins with "get".
func moveTo(c ruby.Call, zone *time.Location) (ruby.Value, error) {
	moved := momentOf(c).In(zone)
	if strings.HasPrefix(c.Name(), "get") {
		return like(c, moved), nil
	}
	if zone != momentOf(c).Location() {
		if err := c.CheckFrozen(c.Self); err != nil {
			return nil, err
		}
		c.Self.(*ruby.Object).Data = moved
	}
	return c.Self, nil
}

func timeInitialize(c ruby.Call) (ruby.Value, error) {
	given, _ := c.Keyword("in")
	zone, err := toZone(c, cmp.Or(c.Arg(6), given))
	if err != nil {
		return nil, err
	}
	t := c.Host.Now().Round(0).In(zone)
	if len(c.Args) > 0 {
		c.Args = c.Args[:min(len(c.Args), 6)]
		t, err = fromParts(c, zone)
	}
	c.Self.(*ruby.Object).Data = t
	return c.Self, err
}

func timeIn(c ruby.Call, zone *time.Location) (ruby.Value, error) {
	t, err := fromParts(c, zone)
	return like(c, t), err
}

// A part is an argument of Time.utc.
type part struct {
	least, most int
	complaint   string
}

func (p part) read(c ruby.Call, v ruby.Value, optional bool) (n int, err error) {
	if v == nil && optional {
		return p.least, nil
	}
	if text, ok := value.Text(v); ok {
		if month, err := time.Parse("Jan", text); err == nil && p.most == 12 {
			return int(month.Month()), nil
		}
		if v, err = c.Send(c.Main(), "Integer", v, value.Int(10)); err != nil {
			return 0, err
		}
	}
	if n, err = c.ToInt(v); err == nil && (n < p.least || n > p.most) {
		err = c.Raise("ArgumentError", "%s out of range", p.complaint)
	}
	return n, err
}

func fromParts(c ruby.Call, zone *time.Location) (_ time.Time, err error) {
	var n [7]int
	for i, p := range []part{
		{-1e9, 1e9, "year"}, {1, 12, "mon"}, {1, 31, "argument"}, {0, 24, "argument"},
		{0, 59, "min"}, {0, 60, "sec"}, {0, 999999, "subsecx"},
	} {
		if n[i], err = p.read(c, c.Arg(i), i > 0); err != nil {
			return time.Time{}, err
		}
	}
	var nanoseconds int64
	if _, isText := c.Arg(5).(*value.String); len(c.Args) == 6 && c.Args[5] != nil && !isText {
		_, nanoseconds, err = scale(c, c.Args[5], 1)
	}
	return time.Date(n[0], time.Month(n[1]), n[2], n[3], n[4], n[5], n[6]*1000+int(nanoseconds), zone), err
}

func timeAt(c ruby.Call) (ruby.Value, error) {
	given, _ := c.Keyword("in")
	zone, err := toZone(c, given)
	if err != nil {
		return nil, err
	}
	if t, ok := instanceOf(c, "Time", c.Args[0]); ok {
		if given != nil {
			t = t.In(zone)
		}
		return like(c, t), nil
	}
	seconds, nanoseconds, err := scale(c, c.Args[0], 1)
	if len(c.Args) > 1 && err == nil {
		var unit, extra int64
		switch c.Arg(2) {
		case value.Symbol("millisecond"):
			unit = 1e6
		case nil, value.Symbol("usec"), value.Symbol("microsecond"):
			unit = 1e3
		case value.Symbol("nsec"), value.Symbol("nanosecond"):
			unit = 1
		default:
			return nil, c.Raise("ArgumentError", "unexpected unit: %s", rubytext.ToS(c.Args[2]))
		}
		extra, _, err = scale(c, c.Args[1], unit)
		nanoseconds += extra
	}
	return like(c, time.Unix(seconds, nanoseconds).In(zone)), err
}

func timeAdd(c ruby.Call) (ruby.Value, error) {
	if other, ok := instanceOf(c, "Time", c.Args[0]); ok {
		if c.Name() == "+" {
			return nil, c.Raise("TypeError", "time + time?")
		}
		return secondsBetween(momentOf(c), other), nil
	}
	t, err := shift(c, 1)
	return like(c, t), err
}

func timeRound(c ruby.Call) (_ ruby.Value, err error) {
	digits := 0
	if c.Arg(0) != nil {
		if digits, err = c.ToInt(c.Args[0]); digits < 0 {
			err = c.Raise("ArgumentError", "negative ndigits given")
		}
	}
	t, unit := momentOf(c), time.Second
	for range min(digits, 9) {
		unit /= 10
	}
	switch c.Name() {
	case "round":
		t = t.Add(unit / 2)
	case "ceil":
		t = t.Add(unit - 1)
	}
	return like(c, t.Truncate(unit)), err
}

func timeExact(c ruby.Call) (ruby.Value, error) {
	t := momentOf(c)
	switch fraction, err := rational(c, int64(t.Nanosecond()), 1e9); {
	case err == nil && c.Name() == "to_r":
		return c.Send(fraction, "+", value.Int(t.Unix()))
	case t.Nanosecond() == 0:
		return value.Int(0), err
	default:
		return fraction, err
	}
}

func timeToA(c ruby.Call) (ruby.Value, error) {
	t, parts := momentOf(c), value.NewArray()
	for _, n := range []int{
		t.Second(), t.Minute(), t.Hour(), t.Day(), int(t.Month()), t.Year(), int(t.Weekday()), t.YearDay(),
	} {
		parts.Append(value.Int(n))
	}
	parts.Append(value.Bool(t.IsDST()), zoneName(t))
	return parts, nil
}

func timeParse(c ruby.Call) (ruby.Value, error) {
	text, fields, err := readFields(c, "")
	switch quoted := rubytext.InspectString(text); {
	case err != nil:
		return nil, err
	case fields == nil && c.Name() == "strptime":
		return nil, c.Raise("ArgumentError", "invalid date or strptime format - `%s' `%s'", text, rubytext.ToS(c.Arg(1)))
	case fields == nil && strings.HasPrefix(c.Name(), "rfc"):
		return nil, c.Raise("ArgumentError", "not RFC 2822 compliant date: %s", quoted)
	case fields == nil && c.Name() == "httpdate":
		return nil, c.Raise("ArgumentError", "not RFC 2616 compliant date: %s", quoted)
	case fields == nil:
		return nil, c.Raise("ArgumentError", "invalid xmlschema format: %s", quoted)
	case !fields.HasDate() && !fields.Has(strftime.Hour) && !fields.Has(strftime.Minute) && !fields.Has(strftime.Second):
		return nil, c.Raise("ArgumentError", "no time information in %s", quoted)
	}
	now, ok := instanceOf(c, "Time", c.Args[len(c.Args)-1])
	if !ok {
		now = c.Host.Now().In(localZone(c))
	}
	day := fields.Get(strftime.Day, 1) // a Time lets a day run over the end of its month
	if fields.Has(strftime.Day) {
		fields.Set(strftime.Day, 1)
	}
	t, err := fields.Time(now)
	if err != nil || day < 1 || day > 31 {
		return nil, c.Raise("ArgumentError", "argument out of range")
	}
	return like(c, settle(c, t.AddDate(0, 0, day-1), fields)), nil
}

// settle puts a moment that was read into the zone that Ruby chooses for it.
func settle(c ruby.Call, t time.Time, fields *strftime.Fields) time.Time {
	local := localZone(c)
	switch zone := strings.ToUpper(fields.Zone); {
	case zone == "Z" || zone == "UTC" || zone == "-00:00" || zone == "-0000" || zone == "-00" || c.Name() == "httpdate":
		return t.UTC()
	case !fields.Has(strftime.Offset) && !fields.Has(strftime.Epoch):
		return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), local)
	case !fields.Has(strftime.Offset) || offsetOf(t.In(local)) == offsetOf(t):
		return t.In(local)
	}
	return t
}
