package jsonread

import (
	"slices"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/rubytext"
)

// The values are those that Ruby's JSON 2.6 gives.
func TestParse(t *testing.T) {
	for _, c := range [][2]string{
		{`{"b": 1, "a": [1.0, 1e2, -0, null, true], "b": 2}`, `{"b"=>2, "a"=>[1.0, 100.0, 0, nil, true]}`},
		{"123456789012345678901234567890", "123456789012345678901234567890"},
		{`"\u00e9\ud83d\ude00\n\/"`, `"é😀\n/"`},
		{"/* a */ [1, // b\n 2]", "[1, 2]"},
		{`"\q"`, `"q"`},
		{"[NaN, -Infinity]", "[NaN, -Infinity]"},
	} {
		if got, err := (Options{Ruby: true, NaN: true}).Parse("f", c[0]); err != nil || rubytext.Inspect(got) != c[1] {
			t.Errorf("%q gives %s, %v; want %s", c[0], rubytext.Inspect(got), err, c[1])
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range [][2]string{
		{"", "f:1:1: unexpected end"},
		{"{\"é\": 1,\n \"é\": x}", "f:2:7: unexpected token"},
		{"[1, 2", "f:1:6: unexpected end"},
		{"{} 1", "f:1:4: unexpected text"},
		{"{1: 2}", "f:1:2: unexpected token"},
		{"[1] // comment\n", "f:1:5: unexpected text"},
		{"\uFEFF{}", "byte order mark"},
		{strings.Repeat("[", 2000), "nesting of 1001 is too deep"},
	} {
		if _, err := Parse("f", c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.40q gives %v; want %s", c[0], err, c[1])
		}
	}
}

func TestKeys(t *testing.T) {
	var keys []string
	options := Options{OnKey: func(key string, at catalog.Position) { keys = append(keys, key+" "+at.String()) }}
	_, err := options.Parse("f", "{\"a\": {\"inner\": 1},\r\n  \"b\": 2}")
	if want := []string{"a f:1:2", "b f:2:3"}; err != nil || !slices.Equal(keys, want) {
		t.Errorf("keys are %v, %v; want %v", keys, err, want)
	}
}

func BenchmarkParse(b *testing.B) {
	const item = `{"name": "eth0", "mtu": 1500, "bindings": [{"address": "10.0.0.1", "up": true}]}, `
	text := "[" + strings.Repeat(item, 300) + "1]"
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := Parse("f", text); err != nil {
			b.Fatal(err)
		}
	}
}
