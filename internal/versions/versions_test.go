package versions

import "testing"

// The answers are Puppet's.
func TestCompare(t *testing.T) {
	for _, test := range []struct {
		a, b string
		want int
	}{
		{"1.0", "1", 1},
		{"1.0-rc1", "1.0", 1},
		{"1.010", "1.9", -1},
		{"1.10", "1.9", 1},
		{"1-1", "1.1", -1},
		{"1.1", "1a", -1},
		{"1.a", "1.A", 0},
		{"a1", "A2", 0},
		{"1a", "1b", -1},
		{"2", "a", -1},
		{"", "1", -1},
		{"1.2.3", "1.2.3", 0},
		{"100000000000000000000", "99999999999999999999", 1},
		{"1_a", "1a", 1},
		{"1.0", "1.00", -1},
	} {
		if got, back := Compare(test.a, test.b), Compare(test.b, test.a); got != test.want || back != -test.want {
			t.Errorf("%q against %q: got %d and %d, want %d", test.a, test.b, got, back, test.want)
		}
	}
}

func TestTrimZeros(t *testing.T) {
	for version, want := range map[string]string{"1.0.0": "1", "1.10": "1.1", "1.0-": "1", "2.0-1.0": "2-1.0", "0": ""} {
		if got := TrimZeros(version); got != want {
			t.Errorf("%q: got %q, want %q", version, got, want)
		}
	}
}
