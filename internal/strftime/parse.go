package strftime

import (
	"errors"
	"time"
)

// ErrInvalid is the error for a text that does not follow its format or names no moment of the calendar.
var ErrInvalid = errors.New("invalid date")

// Time returns the moment that the fields name, in a zone without a name. Fields larger than any given come from
// now, and smaller ones are the least possible.
func (f *Fields) Time(now time.Time) (time.Time, error) {
	zone := time.FixedZone("", f.Get(Offset, 0))
	if f.Has(Epoch) {
		return time.Unix(int64(f.Get(Epoch, 0)), int64(f.Get(Nanosecond, 0))).In(zone), nil
	}
	date, ok := f.date(now)
	hour, minute, second := f.Get(Hour, 0), f.Get(Minute, 0), f.Get(Second, 0)
	if !ok || hour > 24 || minute > 59 || second > 60 || hour == 24 && minute+second > 0 {
		return time.Time{}, ErrInvalid
	}
	return time.Date(date.Year(), date.Month(), date.Day(), hour, minute, min(second, 59), f.Get(Nanosecond, 0), zone), nil
}

// HasDate reports whether the text said anything about the day.
func (f *Fields) HasDate() bool {
	return f.hasAny(Year, Month, Day, YearDay, Weekday, ISOYear, ISOWeek, SundayWeek, MondayWeek, Epoch)
}

func (f *Fields) hasAny(fields ...Field) bool {
	for _, field := range fields {
		if f.Has(field) {
			return true
		}
	}
	return false
}

func (f *Fields) date(now time.Time) (time.Time, bool) {
	year := f.Get(Year, now.Year())
	day := func(month, day int) time.Time { return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC) }
	switch {
	case f.Has(YearDay):
		date := day(1, f.Get(YearDay, 1))
		return date, date.Year() == year
	case f.hasAny(Month, Day):
		month := int(now.Month())
		if f.Has(Year) {
			month = 1
		}
		month = f.Get(Month, month)
		date := day(month, f.Get(Day, 1))
		return date, int(date.Month()) == month && date.Day() == f.Get(Day, 1)
	case f.hasAny(ISOYear, ISOWeek):
		year, _ = now.ISOWeek()
		year = f.Get(ISOYear, year)
		monday := 4 - (int(day(1, 4).Weekday())+6)%7
		date := day(1, monday+7*(f.Get(ISOWeek, 1)-1)+(f.Get(Weekday, 1)+6)%7)
		found, _ := date.ISOWeek()
		return date, found == year
	case f.hasAny(SundayWeek, MondayWeek):
		week, first := f.Get(SundayWeek, 0), 0
		if !f.Has(SundayWeek) {
			week, first = f.Get(MondayWeek, 0), 1
		}
		start := 1 + floorMod(first-int(day(1, 1).Weekday()), 7)
		date := day(1, start+7*(week-1)+floorMod(f.Get(Weekday, first)-first, 7))
		return date, date.Year() == year
	case f.Has(Year):
		return day(1, 1), true
	case f.Has(Weekday):
		return day(int(now.Month()), now.Day()-int(now.Weekday())+f.Get(Weekday, 0)), true
	}
	return day(int(now.Month()), now.Day()), f.hasAny(Hour, Minute, Second)
}
