package strftime

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	monthNames = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`
	zoneName   = `((?:gmt|utc?)?[-+]\d+(?:[,.:]\d+(?::\d+)?)?|[a-z.\s]+(?:standard|daylight)\stime\b|[a-z]+(?:\sdst)?\b)`
	ordinal    = `(?:st|nd|rd|th)?`
)

// A notation is one way to write a date. Its function is given the pattern's groups.
type notation struct {
	pattern *regexp.Regexp
	read    func(f *Fields, groups []string)
}

type notations struct {
	weekday, clock notation
	dates          []notation // the first that is found wins
}

var knownNotations = sync.OnceValue(func() notations {
	of := func(pattern string, read func(*Fields, []string)) notation {
		return notation{regexp.MustCompile("(?i)" + pattern), read}
	}
	numbers := func(fields ...Field) func(*Fields, []string) {
		return func(f *Fields, groups []string) { f.setDigits(groups, fields...) }
	}
	threeParts := func(f *Fields, g []string) { f.setDate(g[0], g[1], g[2]) }
	named := func(year, month, day int) func(*Fields, []string) {
		return func(f *Fields, g []string) { f.setDate(g[year], monthNumber(g[month]), g[day]) }
	}
	return notations{
		weekday: of(`\b(sun|mon|tue|wed|thu|fri|sat)[^-/\d\s]*`, func(f *Fields, g []string) {
			f.Set(Weekday, strings.Index("sunmontuewedthufrisat", strings.ToLower(g[0]))/3)
		}),
		clock: of(`(\d+)(?:\s*:\s*(\d+)(?:\s*:\s*(\d+)(?:[,.](\d*))?)?(?:\s*([ap])(?:m\b|\.m\.))?|\s*([ap])(?:m\b|\.m\.))`+
			`(?:\s*`+zoneName+`)?`, readClock),
		dates: []notation{
			of(`(\d+)`+ordinal+`\s*`+monthNames+`[^-\d\s']*(?:\s*('?-?\d+))?`, named(2, 1, 0)),
			of(`\b`+monthNames+`[^-\d\s']*\s*('?\d+)`+ordinal+`(?:\s*,?\s*('?-?\d+))?`, named(2, 0, 1)),
			of(`('?[-+]?\d+)-(\d+)-('?-?\d+)`, threeParts),
			of(`('?-?\d+)-`+monthNames+`[^-.]*-('?-?\d+)`, named(2, 1, 0)),
			of(`\b`+monthNames+`[^-.]*-('?-?\d+)(?:-('?-?\d+))?`, named(2, 0, 1)),
			of(`('?-?\d+)/\s*('?\d+)(?:\D\s*('?-?\d+))?`, threeParts),
			of(`('?-?\d+)\.\s*('?\d+)\.\s*('?-?\d+)`, threeParts),
			of(`\b(\d{4})?-?w(\d{2})(?:-?(\d))?\b`, func(f *Fields, g []string) {
				f.setDigits(g, ISOYear, ISOWeek, Weekday)
				f.values[Weekday] %= 7
			}),
			of(`\b(\d{4})-(\d{3})\b`, numbers(Year, YearDay)),
			of(`\b`+monthNames+`\S*`, func(f *Fields, g []string) { f.setDigits([]string{monthNumber(g[0])}, Month) }),
			of(`\b(\d+)(?:st|nd|rd|th)\b`, numbers(Day)),
			of(`(\d{2,14})(?:\s*t?\s*(\d{2,6})?(?:[,.](\d*))?)?(?:\s*(z\b|[-+]\d{1,4}\b))?`, readDigits),
		},
	}
})

// Guess finds a date and a time in a text of no stated format, as Ruby's Date._parse does for the common notations:
// ISO 8601, mail and HTTP dates, month names, slashes and dots. A year of two digits is between 1969 and 2068.
func Guess(text string) *Fields {
	f := &Fields{}
	take := func(n notation) bool {
		groups := n.pattern.FindStringSubmatch(text)
		if groups != nil {
			text = strings.Replace(text, groups[0], " ", 1)
			n.read(f, groups[1:])
		}
		return groups != nil
	}
	known := knownNotations()
	take(known.weekday)
	take(known.clock)
	for _, date := range known.dates {
		if take(date) {
			break
		}
	}
	return f
}

func monthNumber(name string) string {
	month, _ := time.Parse("Jan", name)
	return strconv.Itoa(int(month.Month()))
}

// setDigits sets each field for which there is a number.
func (f *Fields) setDigits(texts []string, fields ...Field) {
	for i, field := range fields {
		if n, err := strconv.ParseInt(strings.TrimPrefix(texts[i], "'"), 10, 32); err == nil {
			f.Set(field, int(n))
		}
	}
}

func (f *Fields) setFraction(digits string) {
	if digits != "" {
		f.setDigits([]string{(digits + "000000000")[:9]}, Nanosecond)
	}
}

func readClock(f *Fields, g []string) {
	f.setDigits(g, Hour, Minute, Second)
	f.setFraction(g[3])
	if half := strings.ToLower(g[4] + g[5]); half != "" {
		if f.values[Hour] %= 12; half == "p" {
			f.values[Hour] += 12
		}
	}
	if g[6] != "" {
		f.SetZone(g[6])
	}
}

// setDate takes parts in their likely order, and moves one that can only be a year into place.
func (f *Fields) setDate(year, month, day string) {
	isYear := func(part string) bool { return len(part) > 2 }
	if day == "" && year != "" {
		year, month, day = "", year, month
	}
	switch {
	case isYear(month):
		year, month, day = month, day, year
	case isYear(day) && !isYear(year):
		year, day = day, year
	}
	f.setDigits([]string{year, month, day}, Year, Month, Day)
	if short := strings.TrimPrefix(year, "'"); short != "" && len(short) <= 2 && isDigit(short[0]) {
		f.values[Year] = (f.values[Year]+31)%100 + 1969
	}
}

// readDigits reads a date, and perhaps a time, without separators.
func readDigits(f *Fields, g []string) {
	digits, clock := g[0], g[1]
	switch size := len(digits); size {
	case 2:
		f.setDigits(g, Day)
	case 3:
		f.setDigits(g, YearDay)
	case 4:
		f.setDigits([]string{digits[:2], digits[2:]}, Month, Day)
	case 5, 7:
		f.setDate(digits[:size-3], "", "0")
		f.found[Day] = false
		f.setDigits([]string{digits[size-3:]}, YearDay)
	case 6:
		f.setDate(digits[:2], digits[2:4], digits[4:])
	case 8, 10, 12, 14:
		f.setDate(digits[:4], digits[4:6], digits[6:8])
		clock = digits[8:] + clock
	}
	for field := Hour; field <= Second && len(clock) >= 2; field, clock = field+1, clock[2:] {
		f.setDigits([]string{clock[:2]}, field)
	}
	f.setFraction(g[2])
	if g[3] != "" {
		f.SetZone(g[3])
	}
}
