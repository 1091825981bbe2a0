package timedata

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/strftime"
)

// A Timestamp is a point in time.
type Timestamp struct{ nanoseconds *big.Int }

// NewTimestamp returns the moment so many nanoseconds after the start of 1970.
func NewTimestamp(nanoseconds *big.Int) *Timestamp { return &Timestamp{nanoseconds} }

// CheckedTimestamp is [NewTimestamp] for a count that may lie beyond the calendar.
func CheckedTimestamp(nanoseconds *big.Int) (*Timestamp, error) {
	const maxBits = 90 // some 39 billion years
	if nanoseconds.BitLen() > maxBits {
		return nil, errors.New("the Timestamp is too far from the year 1970")
	}
	return &Timestamp{nanoseconds}, nil
}

// At returns t as a Timestamp.
func At(t time.Time) *Timestamp {
	n := new(big.Int).Mul(big.NewInt(t.Unix()), big.NewInt(second))
	return &Timestamp{n.Add(n, big.NewInt(int64(t.Nanosecond())))}
}

func (*Timestamp) TypeName() string        { return "Timestamp" }
func (t *Timestamp) HashText() string      { return t.nanoseconds.String() }
func (t *Timestamp) Nanoseconds() *big.Int { return t.nanoseconds }
func (t *Timestamp) String() string        { return strftime.Format(t.Time(), "%FT%T.%N %Z") }

func (t *Timestamp) Same(other value.Value) bool {
	o, ok := other.(*Timestamp)
	return ok && t.nanoseconds.Cmp(o.nanoseconds) == 0
}

// Time returns the moment in UTC.
func (t *Timestamp) Time() time.Time {
	seconds, fraction := new(big.Int).DivMod(t.nanoseconds, big.NewInt(second), new(big.Int))
	return time.Unix(seconds.Int64(), fraction.Int64()).UTC()
}

// Format writes the moment with strftime's directives, in the given zone or, if that is empty, in UTC.
func (t *Timestamp) Format(format, zone string) (string, error) {
	moment := t.Time()
	if zone != "" {
		offset, err := zoneOffset(zone)
		if err != nil {
			return "", err
		}
		moment = moment.In(time.FixedZone("", offset-offset%60))
	}
	return strftime.Format(moment, format), nil
}

func zoneOffset(zone string) (int, error) {
	if strings.EqualFold(zone, "current") {
		_, offset := time.Now().Zone()
		return offset, nil
	}
	if fields, ok := strftime.Scan(zone, "%z"); ok && fields.Has(strftime.Offset) {
		if offset := fields.Get(strftime.Offset, 0); max(offset, -offset) < 24*3600 {
			return offset, nil
		}
	}
	return 0, fmt.Errorf("Illegal timezone '%s'", zone)
}

// ParseTimestamp reads text by the first of the formats that fits; with none, by the usual ones.
// The zone, if not empty, is for a text that names none.
func ParseTimestamp(text string, formats []string, zone string) (*Timestamp, error) {
	if formats == nil {
		formats = []string{"%FT%T.%N", "%FT%T", "%F %T.%N", "%F %T", "%F"}
		if zone == "" {
			formats = slices.Concat([]string{"%FT%T.%N %Z", "%FT%T %Z", "%F %T.%N %Z", "%F %T %Z", "%F %Z"}, formats)
		}
	}
	for _, format := range formats {
		fields, ok := strftime.Scan(text, format)
		switch {
		case !ok || fields.Leftover != "":
		case zone == "" || fields.Zone == "":
			return fromFields(text, fields, zone+fields.Zone)
		case len(formats) == 1:
			return nil, errors.New("Using a Timezone designator in format specification is mutually exclusive " +
				"to providing an explicit timezone argument")
		}
	}
	return nil, unparsable(text, formats)
}

func unparsable(text string, formats []string) error {
	if len(formats) == 1 {
		return fmt.Errorf("Unable to parse '%s' using format '%s'", text, formats[0])
	}
	return fmt.Errorf("Unable to parse '%s' using any of the formats %s", text, strings.Join(formats, ", "))
}

func fromFields(text string, f *strftime.Fields, zone string) (*Timestamp, error) {
	if !f.Has(strftime.Year) {
		return nil, fmt.Errorf("Unable to parse '%s' as a Timestamp: it has no year (no Integer from nil)", text)
	}
	offset := 0
	if zone != "" {
		var err error
		if offset, err = zoneOffset(zone); err != nil {
			return nil, err
		}
	}
	return At(time.Date(f.Get(strftime.Year, 0), time.Month(f.Get(strftime.Month, 1)), f.Get(strftime.Day, 1),
		f.Get(strftime.Hour, 0), f.Get(strftime.Minute, 0), f.Get(strftime.Second, 0)-offset,
		f.Get(strftime.Nanosecond, 0), time.UTC)), nil
}
