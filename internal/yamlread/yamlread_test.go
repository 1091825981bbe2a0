package yamlread

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/rubytext"
)

// The values are those that Psych 4.0 gives.
func TestParse(t *testing.T) {
	for _, c := range [][2]string{
		{"", "nil"},
		{"[yes, oN, Off, nUll, ~, y, n]", `[true, true, false, nil, nil, "y", "n"]`},
		{"[0644, 0x1F, 0b101, 0o644, 089, 0X1F, -0]", `[420, 31, 5, "0o644", "089", "0X1F", 0]`},
		{"- 1_000\n- 1,000\n- 80,443\n- 1__0", `[1000, 1000, 80443, "1__0"]`},
		{"[1e3, 1.0e3, 1.0e+3, 1., .5, -.inf, .NaN, 1.2.3]", `["1e3", "1.0e3", 1000.0, 1.0, 0.5, -Infinity, NaN, "1.2.3"]`},
		{"- 1:30\n- 22:22\n- -1:30:05\n- 80:80\n- 1:30.5", `[5400, 80520, -1795, "80:80", 5430.0]`},
		{"99999999999999999999", "99999999999999999999"},
		{"- :a\n- ::1\n- :'a b'\n- ':a'", `[:a, :":1", :"a b", ":a"]`},
		{"{on: 1, 2: x, a: 1, b: 2, a: 3}", `{true=>1, 2=>"x", "a"=>3, "b"=>2}`},
		{"a: &a {x: 1}\nb: {x: 0, y: 2, <<: *a}", `{"a"=>{"x"=>1}, "b"=>{"x"=>1, "y"=>2}}`},
		{"- &a {x: 1}\n- &b {y: 2, x: 2}\n- <<: [*a, *b]", `[{"x"=>1}, {"y"=>2, "x"=>2}, {"y"=>2, "x"=>1}]`},
		{"{'<<': {a: 1}, !!str <<: 2}", `{"a"=>1, "<<"=>2}`},
		{"<<: [1]", `{"<<"=>[1]}`},
		{"a: 1\n---\n\"open", `{"a"=>1}`},
		{"a: 1\n...\nb: 2", `{"a"=>1}`},
		{"\uFEFFa: 1\nb: 2", `{"a"=>1}`},
		{"\uFEFF# comment\na: 1\nb: 2", `{"a"=>1, "b"=>2}`},
		{"a: 1\r\nb: |\r\n  x\r\n", `{"a"=>1, "b"=>"x\n"}`},
		{`["x\/y", 'x\/y', "\\/", 'it\''']`, `["x/y", "x\\/y", "\\/", "it\\'"]`},
		{"[a?b, http://h/?q=1, a ? b]", `["a?b", "http://h/?q=1", "a ? b"]`},
		{"%YAML 1.2\n---\na: 1", `{"a"=>1}`},
		{"[! '1', !!int '1', !!str 1, !!float 1, !other no, !binary YWJj]", `[1, 1, "1", 1.0, false, "abc"]`},
		{"!!omap [a: 1, b: 2]", `{"a"=>1, "b"=>2}`},
	} {
		if got, err := Parse("f", c[0]); err != nil || rubytext.Inspect(got) != c[1] {
			t.Errorf("%q gives %s, %v; want %s", c[0], rubytext.Inspect(got), err, c[1])
		}
	}
}

func TestErrors(t *testing.T) {
	multiplied := "a0: &a0 [x]\n"
	for i := range 30 {
		multiplied += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i+1, i+1, i, i)
	}
	for _, c := range [][2]string{
		{"a: %{x}", "f:1:4: found character that cannot start any token while scanning for the next token"},
		{"a:\n  b: 1\n c: 2\n", "f:3:2: did not find expected key while parsing a block mapping"},
		{"a: 1\nb: [1,\n 2\n", "f:2:4: did not find expected ',' or ']'"},
		{"a: 1\nb: 'x\n\n", "f:2:4: found unexpected end of stream"},
		{"a: 1\nb: \xff", "f:2:4: invalid leading UTF-8 octet"},
		{`a: "\'"`, "f:1:4: found unknown escape character"},
		{"[a:]", "f:1:2: found unexpected ':'"},
		{"\uFEFF---\na: 1", "byte order mark"},
		{"a: 1\nb: *c", "f:2:4: Unknown alias: c"},
		{"a: 2024-01-31", "f:1:4: Tried to load unspecified class: Date"},
		{"a: !ruby/regexp /x/", "unspecified class: Regexp"},
		{"a: 0x_", `invalid value for Integer(): "0x"`},
		{"&x [*x]", "inside the value"},
		{multiplied, "the aliases stand for more than"},
		{strings.Repeat("[", 2000) + strings.Repeat("]", 2000), "nest deeper"},
	} {
		if _, err := Parse("f", c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.40q gives %v; want %s", c[0], err, c[1])
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string][]string{
		"a: 22:22\nb: 80,443\nc: 10,000\nd: '1:30'": {"f:1:4 yaml-base-60", "f:2:4 yaml-comma-in-number"},
		"a: 1\nb: 2\n'a': 3":                        {"f:3:1 yaml-duplicate-key"},
		"a: &a {x: 1}\nb: {<<: *a, x: 2}":           nil,
		"a: &a {x: 1}\nb: {x: 2, <<: *a}":           {"f:2:5 yaml-late-merge"},
		"---\na: 1\n---\n# nothing\n":               nil,
		"---\na: 1\n---\nb: 2\n":                    {"f:4 yaml-second-document"},
		"\uFEFFa: 1\nb: 2":                          {"f:1:1 yaml-byte-order-mark"},
		"\uFEFF# comment\na: 1\nb: 2":               nil,
	} {
		var got []string
		warn := func(m catalog.Message) { got = append(got, m.Position.String()+" "+m.Code) }
		_, err := Psych{OnWarning: warn}.Parse("f", text)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%q warns of %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestKeysAndObjects(t *testing.T) {
	var keys []string
	onKey := func(key string, at catalog.Position) { keys = append(keys, key+" "+at.String()) }
	reader := Psych{Permits: AnyClass, OnKey: onKey}
	got, err := reader.Parse("f", "--- !ruby/object:Facts\nday: 2024-01-31\n:inner:\n  a: 1\n")
	if want := `{"day"=>"2024-01-31", :inner=>{"a"=>1}}`; err != nil || rubytext.Inspect(got) != want {
		t.Errorf("got %s, %v; want %s", rubytext.Inspect(got), err, want)
	}
	if want := []string{"day f:2:1", "inner f:3:1"}; !slices.Equal(keys, want) {
		t.Errorf("keys are %v; want %v", keys, want)
	}
}

// Whatever the text, there is a value or a placed fault.
func TestRandomText(t *testing.T) {
	pieces := strings.Split("a,a: ,: ,- ,\n,\n  , ,[,],{,},?,',\",\\/,\\',#,\t,&x ,*x,<<: ,"+
		"|\n,---\n,! ,!!omap ,1:3,0x,.,\uFEFF,\xff", ",")
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var text strings.Builder
		for range random.IntN(9) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		_, err := Psych{OnWarning: func(catalog.Message) {}}.Parse("f", text.String())
		if _, isFault := errors.AsType[*Fault](err); err != nil && (!isFault || !strings.HasPrefix(err.Error(), "f:")) {
			t.Errorf("%q gives %v", text.String(), err)
		}
	}
}
