package strftime

import (
	_ "embed"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

var zonePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		`(?i)^(?:(?:gmt|utc?)?[-+]\d+(?:[,.:]\d+(?::\d+)?)?|[a-z.\s]+(?:standard|daylight)\s+time\b|[a-z]+(?:\sdst)?\b)`)
})

// SetZone records a zone as it was written, and its offset if it has a known one.
func (f *Fields) SetZone(zone string) {
	f.Zone = zone
	f.values[Offset], f.found[Offset] = ZoneOffset(zone)
}

// ZoneOffset returns the seconds east of UTC of a zone such as "+05:30", "GMT-8", "CET" or "Eastern Daylight Time".
func ZoneOffset(zone string) (int, bool) {
	zone = strings.ToLower(strings.Join(strings.Fields(zone), " "))
	name, summer := strings.TrimSuffix(zone, " standard time"), 0
	for _, suffix := range []string{" daylight time", " dst"} {
		if bare, ok := strings.CutSuffix(zone, suffix); ok {
			name, summer = bare, 3600
		}
	}
	if name == "utc" { // spares most callers the table
		return summer, true
	}
	if number := strings.TrimPrefix(strings.TrimPrefix(zone, "gmt"), "utc"); len(number) > 1 {
		switch number[0] {
		case '+':
			return numericOffset(number[1:])
		case '-':
			seconds, ok := numericOffset(number[1:])
			return -seconds, ok
		}
	}
	offset, ok := namedZones()[name]
	return offset + summer, ok
}

func numericOffset(text string) (int, bool) {
	if strings.ContainsAny(text, ",.") {
		hours, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		return int(hours * 3600), err == nil
	}
	parts := strings.Split(text, ":")
	if len(parts) == 1 {
		parts = nil
		for text = strings.Repeat("0", len(text)%2) + text; text != ""; text = text[2:] {
			parts = append(parts, text[:2])
		}
	}
	seconds, unit := 0, 3600
	for _, part := range parts {
		n, err := strconv.Atoi(part)
		if err != nil {
			return 0, false
		}
		seconds, unit = seconds+n*unit, unit/60
	}
	return seconds, true
}

var namedZones = sync.OnceValue(func() map[string]int {
	zones := map[string]int{}
	for line := range strings.Lines(zoneNames) {
		minutes, names, _ := strings.Cut(strings.TrimSpace(line), " ")
		n, _ := strconv.Atoi(minutes)
		for name := range strings.SplitSeq(names, ",") {
			zones[name] = n * 60
		}
	}
	return zones
})

// zoneNames has minutes east of UTC, and the names that Ruby reads so.
//
//go:embed zones.txt
var zoneNames string
