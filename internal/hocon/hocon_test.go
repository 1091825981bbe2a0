package hocon

import (
	"strings"
	"testing"

	"github.com/purser-iac/purser/internal/rubytext"
)

// The values are those that Ruby's hocon library gives.
func TestParse(t *testing.T) {
	for _, c := range [][2]string{
		{"", "{}"},
		{"a=1\nb=2\na=3", `{"a"=>3, "b"=>2}`},
		{"a{x=1,y=2}\nb=1\na{z=3,x=4}", `{"a"=>{"z"=>3, "x"=>4, "y"=>2}, "b"=>1}`},
		{"a.b.c=1\na.b.d=2\n\"a.e\":3", `{"a"=>{"b"=>{"d"=>2, "c"=>1}}, "a.e"=>3}`},
		{"a=[1.0, 1e3, 010, 1.5.3, -x, 1.50, 10s, 1 2]", `{"a"=>[1, 1000, 8, "1.5.3", "-x", 1.5, "10s", "1 2"]}`},
		{"a=foo bar  baz // c\nb=true x # d\nc=null", `{"a"=>"foo bar  baz", "b"=>"true x", "c"=>nil}`},
		{"a=[1] [2]\nb={x=1} {y=2}", `{"a"=>[1, 2], "b"=>{"y"=>2, "x"=>1}}`},
		{"a=1\nb=${a}\nc=${a} x\nd=${?no}\ne=[${?no},1]", `{"a"=>1, "b"=>1, "c"=>"1 x", "e"=>[1]}`},
		{"a=[1]\na+=2\nb+=3", `{"a"=>[1, 2], "b"=>[3]}`},
		{"a=x\na=${a}y", `{"a"=>"xy"}`},
		{"a={x=1,y=${a.x}}", `{"a"=>{"x"=>1, "y"=>1}}`},
		{"a=\"\"\"x\n\"y\"\"\"\"", `{"a"=>"x\n\"y\""}`},
		{"{\"a::b\": [1\n2,],}\r\n", `{"a::b"=>[1, 2]}`},
		{"a={b=1}\na=null\na={c=1}", `{"a"=>{"c"=>1}}`},
	} {
		if got, err := Parse("f", c[0], nil); err != nil || rubytext.Inspect(got) != c[1] {
			t.Errorf("%q gives %s, %v; want %s", c[0], rubytext.Inspect(got), err, c[1])
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range [][2]string{
		{"a = {", "f:1: expecting a field name, got end of file"},
		{"a = 1\nb = http://x", "f:2: expecting a comma"},
		{"a::b = 1", "expecting a value"},
		{"a..b = 1", "two in a row"},
		{`a = "x`, "left open"},
		{"[1]", "list rather than an object"},
		{"\na = ${b}", "f:2: Could not resolve substitution"},
		{"a = ${b}\nb = ${a}", "cycle"},
		{"a = 1 {b = 1}", "Cannot concatenate"},
		{`include "other"`, "include"},
		{"a = " + strings.Repeat("[", 500), "nests deeper"},
		{"a = x" + strings.Repeat("\na = ${a}${a}", 40), "too large"},
	} {
		if _, err := Parse("f", c[0], nil); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.40q gives %v; want %s", c[0], err, c[1])
		}
	}
}
