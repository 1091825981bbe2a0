package clock

import (
	"fmt"
	"time"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/strftime"
)

const secondsPerDay = 86400

// Julian day numbers.
const (
	unixEpochDay     = 2440588
	firstModernDay   = 2299161 // 15 October 1582
	modifiedEpochDay = 2400001
)

const dateTimeFormat = "%FT%T%:z"

func midnight(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, fixedZone(0))
}

func julianDay(t time.Time) int { return int(midnight(t).Unix()/secondsPerDay) + unixEpochDay }

func daysIn(year, month int) int {
	return time.Date(year, time.Month(month+1), 0, 0, 0, 0, 0, time.UTC).Day()
}

func invalidDate(c ruby.Call) error { return c.Raise("Date::Error", "invalid date") }

func newDate(c ruby.Call, class *ruby.Class, t time.Time) (ruby.Value, error) {
	if julianDay(t) < firstModernDay {
		return nil, c.Unsupported("a date in the Julian calendar")
	}
	if !class.Inherits(c.Class("DateTime")) {
		t = midnight(t)
	}
	return ruby.NewObject(class, t), nil
}

// dating turns a function that gives a moment into a method that gives an instance of the receiver's class.
func dating(find func(c ruby.Call) (time.Time, error)) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		t, err := find(c)
		if err != nil {
			return nil, err
		}
		return newDate(c, c.ClassOf(like(c, t)), t)
	}
}

func dateConstants() []ruby.Constant {
	months, shortMonths, days, shortDays := value.NewArray(nil), value.NewArray(nil), value.NewArray(), value.NewArray()
	for month := time.January; month <= time.December; month++ {
		months.Append(value.NewString(month.String()))
		shortMonths.Append(value.NewString(month.String()[:3]))
	}
	for day := time.Sunday; day <= time.Saturday; day++ {
		days.Append(value.NewString(day.String()))
		shortDays.Append(value.NewString(day.String()[:3]))
	}
	return []ruby.Constant{
		{Name: "MONTHNAMES", Value: value.Freeze(months)}, {Name: "ABBR_MONTHNAMES", Value: value.Freeze(shortMonths)},
		{Name: "DAYNAMES", Value: value.Freeze(days)}, {Name: "ABBR_DAYNAMES", Value: value.Freeze(shortDays)},
		{Name: "ITALY", Value: value.Int(firstModernDay)},
	}
}

func present(c ruby.Call) (time.Time, error) {
	now := c.Host.Now().In(localZone(c))
	return now.In(fixedZone(offsetOf(now))), nil
}

func dateFunctions() []ruby.Method {
	return []ruby.Method{
		{Name: "new civil", Max: 3, Run: dating(civil)},
		{Name: "today", Run: dating(present)},
		{Name: "jd", Min: 1, Run: dating(func(c ruby.Call) (time.Time, error) {
			n, err := integers(c, 0)
			return midnight(time.Unix(int64(n[0]-unixEpochDay)*secondsPerDay, 0).UTC()), err
		})},
		{Name: "ordinal", Min: 1, Max: 2, Run: dating(fromFields(strftime.Year, strftime.YearDay))},
		{Name: "commercial", Min: 1, Max: 3, Run: dating(fromFields(strftime.ISOYear, strftime.ISOWeek, strftime.Weekday))},
		{Name: parserNames + " rfc3339", Min: 1, Max: 2, Run: dating(parsing("%F"))},
		{Name: "valid_date? valid_civil?", Min: 3, Run: func(c ruby.Call) (ruby.Value, error) {
			_, err := civil(c)
			return value.Bool(err == nil), nil
		}},
		{Name: "leap? gregorian_leap?", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			n, err := integers(c, 0)
			return value.Bool(daysIn(n[0], 2) == 29), err
		}},
	}
}

func dateTimeFunctions() []ruby.Method {
	return []ruby.Method{
		{Name: "new civil", Max: 7, Run: dating(civil)},
		{Name: "now", Run: dating(present)},
		{Name: "strptime", Min: 1, Max: 2, Run: dating(parsing("%FT%T%z"))},
	}
}

func dateMethods() []ruby.Method {
	return append(calendarMethods(), []ruby.Method{
		number("jd", julianDay),
		number("mjd", func(t time.Time) int { return julianDay(t) - modifiedEpochDay }),
		number("ld", func(t time.Time) int { return julianDay(t) - firstModernDay + 1 }),
		number("cwday", func(t time.Time) int { return (int(t.Weekday())+6)%7 + 1 }),
		number("cweek", func(t time.Time) int { _, week := t.ISOWeek(); return week }),
		number("cwyear", func(t time.Time) int { year, _ := t.ISOWeek(); return year }),
		question("leap?", func(t time.Time) bool { return daysIn(t.Year(), 2) == 29 }),
		formatted("to_s iso8601 xmlschema", layout("%F")),
		formatted("rfc3339", layout(dateTimeFormat)),
		formatted("rfc2822 rfc822", layout("%a, %-d %b %Y %T %z")),
		{Name: "strftime", Max: 1, Run: dateFormat("%F")},
		{Name: "inspect", Run: dateInspect},
		{Name: "to_time", Run: func(c ruby.Call) (ruby.Value, error) {
			t := momentOf(c)
			return ruby.NewObject(c.Class("Time"), time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, localZone(c))), nil
		}},
		{Name: "<=> eql?", Min: 1, Run: comparing("Date")},
		{Name: "===", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			other, ok := instanceOf(c, "Date", c.Args[0])
			return value.Bool(ok && julianDay(other) == julianDay(momentOf(c))), nil
		}},
		{Name: "+ -", Min: 1, Run: dateAdd},
		{Name: "succ next", Run: dating(stepping(0, 1))},
		{Name: "next_day", Max: 1, Run: dating(stepping(0, 1))},
		{Name: "prev_day", Max: 1, Run: dating(stepping(0, -1))},
		{Name: ">> next_month", Max: 1, Run: dating(stepping(1, 0))},
		{Name: "<< prev_month", Max: 1, Run: dating(stepping(-1, 0))},
		{Name: "next_year", Max: 1, Run: dating(stepping(12, 0))},
		{Name: "prev_year", Max: 1, Run: dating(stepping(-12, 0))},
		{Name: "step", Min: 1, Max: 2, Iterator: true, Run: dateWalk(1)},
		{Name: "upto", Min: 1, Iterator: true, Run: dateWalk(1)},
		{Name: "downto", Min: 1, Iterator: true, Run: dateWalk(-1)},
	}...)
}

func dateTimeMethods() []ruby.Method {
	return []ruby.Method{
		number("hour", time.Time.Hour),
		number("min minute", time.Time.Minute),
		number("sec second", time.Time.Second),
		formatted("zone", layout("%:z")),
		formatted("to_s", layout(dateTimeFormat)),
		{Name: "strftime", Max: 1, Run: dateFormat(dateTimeFormat)},
		{Name: "iso8601 xmlschema rfc3339", Max: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			format, err := secondsFormat(c)
			return value.NewString(strftime.FormatDate(momentOf(c), format+"%:z")), err
		}},
		{Name: "sec_fraction second_fraction", Run: func(c ruby.Call) (ruby.Value, error) {
			return rational(c, int64(momentOf(c).Nanosecond()), 1e9)
		}},
		{Name: "offset", Run: func(c ruby.Call) (ruby.Value, error) {
			return rational(c, int64(offsetOf(momentOf(c))), secondsPerDay)
		}},
		{Name: "new_offset", Max: 1, Run: dating(func(c ruby.Call) (time.Time, error) {
			zone, err := dayZone(c, c.Arg(0))
			return momentOf(c).In(zone), err
		})},
		{Name: "to_time", Run: func(c ruby.Call) (ruby.Value, error) {
			return ruby.NewObject(c.Class("Time"), momentOf(c)), nil
		}},
	}
}

// integers converts the first arguments, for which the defaults are given.
func integers(c ruby.Call, defaults ...int) (_ []int, err error) {
	for i := 0; i < min(len(defaults), len(c.Args)) && err == nil; i++ {
		if defaults[i], err = c.ToInt(c.Args[i]); max(defaults[i], -defaults[i]) > 1e9 {
			err = c.Unsupported("a date so far from the present")
		}
	}
	return defaults, err
}

// dayZone reads an offset as a text or as a fraction of a day.
func dayZone(c ruby.Call, v ruby.Value) (*time.Location, error) {
	if text, ok := value.Text(v); ok || v == nil {
		offset, _ := strftime.ZoneOffset(text)
		return fixedZone(offset), nil
	}
	seconds, _, err := scale(c, v, secondsPerDay)
	return fixedZone(int(seconds)), err
}

// civil reads a year, a month, a day and perhaps a time, where a negative number counts from the end.
func civil(c ruby.Call) (time.Time, error) {
	n, err := integers(c, -4712, 1, 1, 0, 0, 0)
	if err != nil {
		return time.Time{}, err
	}
	zone, err := dayZone(c, c.Arg(6))
	for i := 1; i < len(n) && err == nil; i++ {
		least, most := 1, []int{0, 12, daysIn(n[0], n[1]), 23, 59, 59}[i]
		if i > 2 {
			least = 0
		}
		if n[i] < 0 {
			n[i] += most + 1
		}
		if endOfDay := i == 3 && n[3] == 24 && n[4] == 0 && n[5] == 0; n[i] < least || n[i] > most && !endOfDay {
			err = invalidDate(c)
		}
	}
	return time.Date(n[0], time.Month(n[1]), n[2], n[3], n[4], n[5], 0, zone), err
}

func resolve(c ruby.Call, fields *strftime.Fields) (time.Time, error) {
	now, _ := present(c)
	if fields != nil && (fields.HasDate() || c.Self.(*ruby.Class).Inherits(c.Class("DateTime"))) {
		if t, err := fields.Time(now); err == nil {
			return t, nil
		}
	}
	return now, invalidDate(c)
}

func fromFields(names ...strftime.Field) func(ruby.Call) (time.Time, error) {
	return func(c ruby.Call) (time.Time, error) {
		n, err := integers(c, 0, 1, 1)
		if err == nil && min(n[1], n[2]) < 0 {
			err = c.Unsupported("Date." + c.Name() + " with a negative number")
		}
		if err != nil {
			return time.Time{}, err
		}
		fields := &strftime.Fields{}
		for i, name := range names {
			fields.Set(name, n[i])
		}
		return resolve(c, fields)
	}
}

func parsing(usualFormat string) func(ruby.Call) (time.Time, error) {
	return func(c ruby.Call) (time.Time, error) {
		_, fields, err := readFields(c, usualFormat)
		if err != nil {
			return time.Time{}, err
		}
		return resolve(c, fields)
	}
}

func dateFormat(usual string) ruby.Func {
	return func(c ruby.Call) (_ ruby.Value, err error) {
		format := usual
		if len(c.Args) > 0 {
			format, err = c.ToText(c.Args[0])
		}
		return value.NewString(strftime.FormatDate(momentOf(c), format)), err
	}
}

func dateInspect(c ruby.Call) (ruby.Value, error) {
	t := momentOf(c).UTC()
	text, err := c.ToS(c.Self)
	return value.NewString(fmt.Sprintf("#<%s: %s ((%dj,%ds,%dn),%+ds,%dj)>", c.ClassOf(c.Self), text,
		julianDay(t), t.Unix()-midnight(t).Unix(), t.Nanosecond(), offsetOf(momentOf(c)), firstModernDay)), err
}

func dateAdd(c ruby.Call) (ruby.Value, error) {
	if other, ok := instanceOf(c, "Date", c.Args[0]); ok && c.Name() == "-" {
		days, err := rational(c, momentOf(c).Unix()-other.Unix(), secondsPerDay)
		if err != nil {
			return nil, err
		}
		rest, err := rational(c, int64(momentOf(c).Nanosecond()-other.Nanosecond()), secondsPerDay*1e9)
		if err != nil {
			return nil, err
		}
		return c.Send(days, "+", rest)
	}
	if !c.IsA(c.Args[0], c.Class("Numeric")) {
		return nil, c.Raise("TypeError", "expected numeric")
	}
	return dating(func(c ruby.Call) (time.Time, error) { return shift(c, secondsPerDay) })(c)
}

// stepping moves by months, to the same day or else the last one, and by days, as often as the argument says.
func stepping(months, days int) func(ruby.Call) (time.Time, error) {
	return func(c ruby.Call) (time.Time, error) {
		n, err := integers(c, 1)
		t := momentOf(c)
		day := min(t.Day(), daysIn(t.Year(), int(t.Month())+n[0]*months))
		return t.AddDate(0, n[0]*months, day-t.Day()+n[0]*days), err
	}
}

func dateWalk(usualStep int) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		limit, ok := instanceOf(c, "Date", c.Args[0])
		if !ok {
			return nil, c.ComparisonError(c.Self, c.Args[0])
		}
		c.Args = c.Args[1:]
		step, err := integers(c, usualStep)
		for t := momentOf(c); err == nil && t.Compare(limit)*step[0] <= 0; t = t.AddDate(0, 0, step[0]) {
			_, err = c.Block.Call(like(c, t))
		}
		return c.Self, err
	}
}
