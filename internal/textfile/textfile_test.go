package textfile

import "testing"

func TestDecode(t *testing.T) {
	for _, saved := range []string{"é😀", "\uFEFFé😀", "\xFF\xFE\xE9\x00\x3D\xD8\x00\xDE", "\xFE\xFF\x00\xE9\xD8\x3D\xDE\x00"} {
		if got := Decode(saved); got != "é😀" {
			t.Errorf("%q gives %q", saved, got)
		}
	}
}
