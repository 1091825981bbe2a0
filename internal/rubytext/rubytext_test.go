package rubytext

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
)

// The expected values are Ruby's. The tests of Ruby's String and numbers run far more cases through this package.

func outcome(text string, err error) string {
	if failure, ok := errors.AsType[*Error](err); ok {
		return string(failure.Class) + ": " + failure.Message
	}
	return text
}

func check(t *testing.T, pairs [][2]string) {
	t.Helper()
	for _, pair := range pairs {
		if pair[0] != pair[1] {
			t.Errorf("got %q, want %q", pair[0], pair[1])
		}
	}
}

func TestPrinting(t *testing.T) {
	hash := value.NewHash(0)
	hash.SetString("a", value.NewArray(nil, value.Symbol("b c"), value.Float(1), regex.MustCompile("x", regex.IgnoreCase)))
	hash.Set(value.Default, hash)
	check(t, [][2]string{
		{ToS(nil), ""},
		{ToS(regex.MustCompile("x", regex.IgnoreCase)), "(?i-mx:x)"},
		{ToS(hash), `{"a"=>[nil, :"b c", 1.0, /x/i], :default=>{...}}`},
		{InspectString("é\x00\x1b\xff#{ #a\u2028"), `"é\u0000\e\xFF\#{ #a\u2028"`},
		{Inspect(value.NewBinaryString("é\x00")), `"\xC3\xA9\x00"`},
		{FormatFloat(1e14), "100000000000000.0"},
		{FormatFloat(1e15), "1.0e+15"},
		{FormatFloat(1e15 + 0.5), "1000000000000000.5"},
		{FormatFloat(-1.5e-5), "-1.5e-05"},
		{FormatFloat(math.Inf(-1)), "-Infinity"},
	})
}

func TestSprintf(t *testing.T) {
	format := func(format string, args ...value.Value) string { return outcome(Sprintf(format, args)) }
	named := value.NewHash(0)
	named.Set(value.Symbol("a"), value.Int(5))
	check(t, [][2]string{
		{format("%-4s|%3.1s|%p", value.Int(1), value.NewString("éa"), nil), "1   |  é|nil"},
		{format("%x %#010b %+x", value.Int(-255), value.Int(-5), value.Int(-255)), "..f01 0b..111011 -ff"},
		{format("%.2f %.3f", value.Float(774.705), value.Float(548.6935)), "774.70 548.694"},
		{format("%d %.1e", value.NewString("0x1f"), value.Int(1250)), "31 1.2e+03"},
		{format("%<a>03d %{a}", named), "005 5"},
		{format("%{b}", named), "KeyError: key{b} not found"},
		{format("%d", nil), "TypeError: can't convert nil into Integer"},
		{format("%s %s", nil), "ArgumentError: too few arguments"},
		{format("%99999999999d", value.Int(1)), "ArgumentError: width too big"},
	})
}

func TestStrings(t *testing.T) {
	split := func(text string, p Pattern, limit int) string {
		fields, err := Split(text, p, limit)
		return outcome(strings.Join(fields, "|"), err)
	}
	check(t, [][2]string{
		{Upcase("straße"), "STRASSE"},
		{Downcase("ΟΔΟΣ"), "οδοσ"},
		{Capitalize("ǆA b"), "ǅa b"},
		{Strip("\x00 a\u00a0\n"), "a\u00a0"},
		{Succ("Az") + Succ(" zz ") + Succ("1.9") + Succ("a-9"), "Ba aaa 2.0a-10"},
		{split(" a  b ", nil, 0), "a|b"},
		{split("a,b,,", Literal(","), -1), "a|b||"},
		{split("a-é", regex.MustCompile("(-)|", 0), 0), "a|-|é"},
		{outcome(Substitute("ab", regex.MustCompile("(a)|x*", 0), `<\1\0>`, true)), "<aa><>b<>"},
		{outcome(Substitute("ab", Literal("a"), `\k<n>`, false)), "IndexError: undefined group name reference: n"},
	})
}

func TestNumerals(t *testing.T) {
	integer := func(text string, base int) string {
		n, err := ParseInteger(text, base)
		return outcome(ToS(n), err)
	}
	float := func(text string) string {
		f, err := ParseFloat(text)
		return outcome(FormatFloat(f), err)
	}
	check(t, [][2]string{
		{integer(" -0b1_1\n", 0), "-3"},
		{integer("010", 0), "8"},
		{integer("ffffffffffffffffff", 16), "4722366482869645213695"},
		{integer("08", 0), `ArgumentError: invalid value for Integer(): "08"`},
		{ToS(ToI("12__3", 10)), "12"},
		{float("0x1.8p1"), "3.0"},
		{float("1."), `ArgumentError: invalid value for Float(): "1."`},
		{FormatFloat(ToF("1.5e2x")), "150.0"},
	})
}

func TestDowncaseSeesEachByteInEachPlace(t *testing.T) {
	for _, c := range "@AZ[`az{\x7fÉ" {
		for at := range 18 {
			text := strings.Repeat("x", at) + string(c) + strings.Repeat("x", 17-at)
			if got := Downcase(text); got != strings.ToLower(text) {
				t.Errorf("%q gives %q", text, got)
			}
		}
	}
}
