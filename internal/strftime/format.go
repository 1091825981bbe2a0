// Package strftime writes and reads times with Ruby's format directives, flags and widths.
//
// Names are English and the calendar is Gregorian for all years. The machine's time zone is never consulted.
package strftime

import (
	"strconv"
	"strings"
	"time"
)

// maxWidth bounds padding. A directive that asks for more is left in the text as it is.
const maxWidth = 1 << 13

// composite returns the sequence of directives that a verb stands for, if it does.
func composite(verb byte) (string, bool) {
	switch verb {
	case 'c':
		return "%a %b %e %H:%M:%S %Y", true
	case 'D', 'x':
		return "%m/%d/%y", true
	case 'F':
		return "%Y-%m-%d", true
	case 'R':
		return "%H:%M", true
	case 'r':
		return "%I:%M:%S %p", true
	case 'T', 'X':
		return "%H:%M:%S", true
	case 'v':
		return "%e-%^b-%Y", true
	case '+':
		return "%a %b %e %H:%M:%S %Z %Y", true
	}
	return "", false
}

// Format is Ruby's Time#strftime. %Z gives the name of t's zone, so a bare offset needs a zone without a name.
// An unknown directive stays in the text.
func Format(t time.Time, format string) string { return printer{t: t}.format(format) }

// FormatDate is Ruby's Date#strftime, which also knows %Q and %+, and prints the offset for %Z.
func FormatDate(t time.Time, format string) string { return printer{t: t, date: true}.format(format) }

type printer struct {
	t    time.Time
	date bool
}

type directive struct {
	verb       byte
	padding    byte // 0 for the verb's own
	width      int
	colons     int
	unpadded   bool
	upper      bool
	changeCase bool
}

func (p printer) format(format string) string {
	var out strings.Builder
	for {
		plain, rest, found := strings.Cut(format, "%")
		out.WriteString(plain)
		if !found {
			return out.String()
		}
		format = rest
		if d, size := readDirective(rest); size > 0 {
			if text, known := p.expand(d); known {
				out.WriteString(text)
				format = rest[size:]
				continue
			}
		}
		out.WriteByte('%')
	}
}

// readDirective reads what follows a percent sign. The size is 0 if that is malformed.
func readDirective(s string) (d directive, size int) {
	i := 0
	for ; i < len(s) && strings.IndexByte("-0^#_", s[i]) >= 0; i++ {
		switch s[i] {
		case '-':
			d.unpadded = true
		case '0':
			d.padding = '0'
		case '_':
			d.padding = ' '
		case '^':
			d.upper = true
		case '#':
			d.changeCase = true
		}
	}
	for ; i < len(s) && isDigit(s[i]) && d.width <= maxWidth; i++ {
		d.width = d.width*10 + int(s[i]-'0')
	}
	for ; i < len(s) && s[i] == ':'; i++ {
		d.colons++
	}
	if d.colons == 0 && hasModifier(s[i:]) {
		i++
	}
	if i == len(s) || d.width > maxWidth || d.colons > 3 || d.colons > 0 && s[i] != 'z' {
		return d, 0
	}
	d.verb = s[i]
	return d, i + 1
}

// hasModifier reports whether s starts with a locale modifier, which changes nothing, and a verb that allows it.
func hasModifier(s string) bool {
	return len(s) > 1 &&
		(s[0] == 'E' && strings.IndexByte("cCxXyY", s[1]) >= 0 || s[0] == 'O' && strings.IndexByte("deHkIlmMSuUVwWy", s[1]) >= 0)
}

func (p printer) expand(d directive) (string, bool) {
	if !p.date && (d.verb == '+' || d.verb == 'Q') {
		return "", false
	}
	if format, ok := composite(d.verb); ok {
		d.changeCase, d.unpadded = false, false
		return d.text(p.format(format)), true
	}
	if n, width, padding, ok := numeric(p.t, d.verb); ok {
		return d.number(n, width, padding), true
	}
	switch d.verb {
	case 'A':
		return d.text(p.t.Weekday().String()), true
	case 'a':
		return d.text(p.t.Weekday().String()[:3]), true
	case 'B':
		return d.text(p.t.Month().String()), true
	case 'b', 'h':
		return d.text(p.t.Month().String()[:3]), true
	case 'P':
		return d.text(p.t.Format("pm")), true
	case 'p':
		return d.capitals(p.t.Format("PM")), true
	case 'Z':
		if p.date {
			return d.capitals(directive{colons: 1}.offset(p.t)), true
		}
		name, _ := p.t.Zone()
		return d.capitals(name), true
	case 'z':
		return d.offset(p.t), true
	case 'L':
		return d.fraction(p.t, 3), true
	case 'N':
		return d.fraction(p.t, 9), true
	case 'n':
		return d.text("\n"), true
	case 't':
		return d.text("\t"), true
	case '%':
		return d.text("%"), true
	}
	return "", false
}

// numeric gives the number that a verb stands for, with its usual width and padding.
func numeric(t time.Time, verb byte) (n int64, width int, padding byte, ok bool) {
	isoYear, isoWeek := t.ISOWeek()
	weekday := int(t.Weekday())
	width, padding = 2, '0'
	var field int
	switch verb {
	case 'Y', 'G':
		if field, width = t.Year(), 4; verb == 'G' {
			field = isoYear
		}
		if field < 0 {
			width = 5
		}
	case 'C':
		field = (t.Year() - floorMod(t.Year(), 100)) / 100
	case 'y':
		field = floorMod(t.Year(), 100)
	case 'g':
		field = floorMod(isoYear, 100)
	case 'm':
		field = int(t.Month())
	case 'd', 'e':
		field = t.Day()
	case 'j':
		field, width = t.YearDay(), 3
	case 'H', 'k':
		field = t.Hour()
	case 'I', 'l':
		field = (t.Hour()+11)%12 + 1
	case 'M':
		field = t.Minute()
	case 'S':
		field = t.Second()
	case 'u':
		field, width = (weekday+6)%7+1, 1
	case 'w':
		field, width = weekday, 1
	case 'U':
		field = (t.YearDay() + 6 - weekday) / 7
	case 'W':
		field = (t.YearDay() + 6 - (weekday+6)%7) / 7
	case 'V':
		field = isoWeek
	case 's':
		return t.Unix(), 1, '0', true
	case 'Q':
		return t.UnixMilli(), 1, '0', true
	default:
		return 0, 0, 0, false
	}
	if verb == 'e' || verb == 'k' || verb == 'l' {
		padding = ' '
	}
	return int64(field), width, padding, true
}

func (d directive) number(n int64, width int, padding byte) string {
	digits := strconv.FormatInt(n, 10)
	if d.unpadded {
		return digits
	}
	if d.width > 0 {
		width = d.width
	}
	if d.padding != 0 {
		padding = d.padding
	}
	if n < 0 && padding == '0' {
		return "-" + pad(digits[1:], width-1, '0')
	}
	return pad(digits, width, padding)
}

func (d directive) text(s string) string {
	if d.upper || d.changeCase {
		s = strings.ToUpper(s)
	}
	if d.unpadded || s == "" {
		return s
	}
	return pad(s, d.width, max(d.padding, ' '))
}

// capitals is text for words that are in capitals already, so that changing the case lowers it.
func (d directive) capitals(s string) string {
	if d.changeCase {
		s, d.upper, d.changeCase = strings.ToLower(s), false, false
	}
	return d.text(s)
}

func (d directive) fraction(t time.Time, digits int) string {
	if d.width > 0 {
		digits = d.width
	}
	return (pad(strconv.Itoa(t.Nanosecond()), 9, '0') + strings.Repeat("0", max(digits-9, 0)))[:digits]
}

func (d directive) offset(t time.Time) string {
	name, seconds := t.Zone()
	sign := "+"
	if seconds < 0 || d.unpadded && name == "UTC" { // RFC 3339 writes an unknown offset as -00:00
		sign, seconds = "-", -seconds
	}
	hours := strconv.Itoa(seconds / 3600)
	minutes := pad(strconv.Itoa(seconds/60%60), 2, '0')
	var tail string
	switch {
	case d.colons == 0:
		tail = minutes
	case d.colons == 2 || d.colons == 3 && seconds%60 != 0:
		tail = ":" + minutes + ":" + pad(strconv.Itoa(seconds%60), 2, '0')
	case d.colons == 1 || seconds%3600 != 0:
		tail = ":" + minutes
	}
	width := max(d.width-len(tail), 3)
	if d.padding == ' ' {
		return pad(sign+hours, width, ' ') + tail
	}
	return sign + pad(hours, width-1, '0') + tail
}

func pad(s string, width int, padding byte) string {
	if len(s) >= width {
		return s
	}
	return strings.Repeat(string(rune(padding)), width-len(s)) + s
}

func floorMod(a, b int) int { return (a%b + b) % b }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
