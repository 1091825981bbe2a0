package yamlread

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/purser-iac/purser/catalog/value"
)

// scalarKind is what Psych takes a plain scalar for.
type scalarKind uint8

// The kinds of plain scalar.
const (
	kindText scalarKind = iota
	kindNull
	kindBoolean
	kindInteger
	kindFloat
	kindBase60
	kindSymbol
	kindDate
	kindTime
)

type numberPatterns struct{ time, date, base60, float, integer *regexp.Regexp }

var patterns = sync.OnceValue(func() numberPatterns {
	return numberPatterns{
		time: regexp.MustCompile(
			`^(-?\d{4})-(\d\d?)-(\d\d?)(?:[Tt]|\s+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:\s*(Z|[-+]\d\d?:?(?:\d\d)?))?$`),
		date:    regexp.MustCompile(`^(\d{4})-(1[012]|0?\d)-([12]\d|3[01]|0?\d)$`),
		base60:  regexp.MustCompile(`^[-+]?\d[\d_]*(:[0-5]?\d){1,2}(\.[\d_]*)?$`),
		float:   regexp.MustCompile(`^[-+]?(\d[\d_,]*)?\.\d*([eE][-+]\d+)?$`),
		integer: regexp.MustCompile(`^[-+]?(0b[01_,]+|0[0-7_,]+|0|[1-9]([,_]?\d)*|0x[\da-fA-F_,]+)$`),
	}
})

// classify says what Psych takes a plain scalar for. A Date or Time may still name a day that does not exist.
func classify(text string) scalarKind {
	if text == "" {
		return kindNull
	}
	if first := text[0]; !isDigit(first) && strings.IndexByte("+-.:", first) < 0 || strings.Contains(text, "\n") {
		return classifyWord(text)
	}
	switch {
	case text[0] == ':' && len(text) > 1:
		return kindSymbol
	case isDecimal(text):
		return kindInteger
	case specialFloat(text) != 0:
		return kindFloat
	case strings.Count(text, ".") > 1 || strings.Trim(text, "+-.") == "" || strings.ContainsAny(text, "/%gGkKmMsS"):
		return kindText // addresses, versions and sizes are common, and need no pattern
	}
	switch p := patterns(); {
	case p.time.MatchString(text):
		return kindTime
	case p.date.MatchString(text):
		return kindDate
	case p.base60.MatchString(text):
		return kindBase60
	case p.float.MatchString(text):
		return kindFloat
	case p.integer.MatchString(text):
		return kindInteger
	}
	return kindText
}

// ReadsAsText reports whether Psych reads a plain scalar as a string. The error is for one that it cannot read at all.
func ReadsAsText(text string) (bool, error) {
	kind, ok := classify(text), true
	switch kind {
	case kindDate, kindTime:
		_, exists := ParseTime(text)
		return !exists, nil
	case kindInteger:
		_, ok = parseInteger(text)
	case kindFloat:
		_, ok = parseFloat(text)
	}
	if !ok {
		return false, badNumber(kind, text)
	}
	return kind == kindText, nil
}

// badNumber is the error for a text such as 0x_, which fits the pattern of a number and has no digits.
func badNumber(kind scalarKind, text string) error {
	if kind == kindFloat {
		return fmt.Errorf("invalid value for Float(): %q", strings.Replace(withoutSeparators(text), ".", "", 1))
	}
	return fmt.Errorf("invalid value for Integer(): %q", withoutSeparators(text))
}

func classifyWord(text string) scalarKind {
	if len(text) > len("false") {
		return kindText
	}
	// Psych's patterns match line by line, so "no\n" under a tag that it ignores is false.
	lines := strings.Split(strings.TrimSuffix(strings.ToLower(text), "\n"), "\n")
	kind := kindText
	for _, line := range lines {
		switch {
		case line == "" || strings.IndexByte("ytonf~", line[0]) < 0:
			return kindText
		case line == "null" || text == "~":
			kind = kindNull
		case isTrue(line) || line == "no" || line == "false" || line == "off":
			kind = kindBoolean
		}
	}
	return kind
}

func isTrue(word string) bool { return word == "yes" || word == "true" || word == "on" }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isDecimal(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return text[0] != '0' || len(text) == 1
}

// specialFloat returns zero unless text is infinity or not-a-number.
func specialFloat(text string) float64 {
	switch {
	case strings.EqualFold(strings.TrimPrefix(text, "+"), ".inf"):
		return math.Inf(1)
	case strings.EqualFold(text, "-.inf"):
		return math.Inf(-1)
	case strings.EqualFold(text, ".nan"):
		return math.NaN()
	}
	return 0
}

func withoutSeparators(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, ",", ""), "_", "")
}

func parseInteger(text string) (value.Value, bool) {
	text = withoutSeparators(text)
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return value.Int(n), true
	}
	n, ok := new(big.Int).SetString(text, 0)
	if !ok {
		return nil, false
	}
	return value.NewInteger(n), true
}

func parseFloat(text string) (value.Value, bool) {
	if f := specialFloat(text); f != 0 {
		return value.Float(f), true
	}
	f, err := strconv.ParseFloat(withoutSeparators(text), 64)
	return value.Float(f), err == nil || math.IsInf(f, 0)
}

// parseBase60 follows Psych, which takes the first part for hours even if there are two, and signs only that part.
func parseBase60(text string) value.Value {
	whole, fractional := new(big.Int), 0.0
	for i, part := range strings.Split(text, ":") {
		weight := [...]int64{3600, 60, 1}[i]
		part, _, _ = strings.Cut(part, "__") // where Ruby stops reading a number
		part, _, _ = strings.Cut(part, "._")
		part = withoutSeparators(part)
		f, _ := strconv.ParseFloat(part, 64)
		fractional += float64(f * float64(weight))
		if n, ok := new(big.Int).SetString(part, 10); ok {
			whole.Add(whole, n.Mul(n, big.NewInt(weight)))
		}
	}
	if strings.Contains(text, ".") {
		return value.Float(fractional)
	}
	return value.NewInteger(whole)
}

func symbolName(text string) string {
	name := text[1:]
	if quote := name[0]; quote == '"' || quote == '\'' {
		if end := strings.LastIndexByte(name, quote); end > 0 {
			return strings.TrimPrefix(name[1:end], ":")
		}
	}
	return name
}

// ParseTime returns the moment that a scalar of kind Date or Time names, if there is one.
// The location is [time.UTC] for a date or a Z, [time.Local] where no zone is written, and else a fixed offset.
func ParseTime(text string) (time.Time, bool) {
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits)
		return n
	}
	if parts := patterns().date.FindStringSubmatch(text); parts != nil {
		month, day := time.Month(number(parts[2])), number(parts[3])
		date := time.Date(number(parts[1]), month, day, 0, 0, 0, 0, time.UTC)
		return date, date.Month() == month && date.Day() == day
	}
	parts := patterns().time.FindStringSubmatch(text)
	if parts == nil {
		return time.Time{}, false
	}
	month, day := number(parts[2]), number(parts[3])
	hour, minute, second := number(parts[4]), number(parts[5]), number(parts[6])
	valid := month >= 1 && month <= 12 && day >= 1 && day <= 31 && minute < 60 && second <= 60 &&
		(hour < 24 || hour == 24 && minute+second == 0)
	location := time.UTC
	if zone := strings.Replace(parts[8], ":", " ", 1); len(zone) > 1 {
		hours, minutes, spaced := strings.Cut(zone, " ")
		if !spaced && len(zone) > 3 {
			hours, minutes = zone[:3], zone[3:]
		}
		offset := number(hours)*3600 + number(minutes)*60
		if number(hours) < 0 {
			offset = number(hours)*3600 - number(minutes)*60
		}
		location, valid = time.FixedZone("", offset), valid && max(offset, -offset) < 24*3600
	}
	nanoseconds := number((parts[7] + "000000000")[:9])
	moment := time.Date(number(parts[1]), time.Month(month), day, hour, minute, second, nanoseconds, location)
	if parts[8] == "" {
		moment = moment.Local()
	}
	return moment, valid
}
