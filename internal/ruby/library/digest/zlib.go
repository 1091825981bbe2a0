package digest

import (
	"hash/crc32"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// Zlib declares the checksums of Zlib. Compression is left out, since Go's would not give the same bytes.
func Zlib() ruby.Library {
	return ruby.Library{Features: []string{"zlib"}, Classes: []ruby.Definition{
		{Name: "Zlib", Module: true, Functions: func() []ruby.Method {
			return []ruby.Method{
				{Name: "crc32", Max: 2, Run: checksum(0, updateCRC)},
				{Name: "adler32", Max: 2, Run: checksum(1, updateAdler)},
			}
		}},
		{Name: "Zlib::Error", Super: "StandardError"},
	}}
}

func checksum(initial int, update func(sum uint32, data string) uint32) ruby.Func {
	return func(c ruby.Call) (_ ruby.Value, err error) {
		sum := initial
		if c.Arg(0) == nil {
			return value.Int(sum), nil
		}
		if c.Arg(1) != nil {
			if sum, err = c.ToInt(c.Args[1]); err != nil {
				return nil, err
			}
		}
		data, err := c.ToText(c.Args[0])
		return value.Int(update(uint32(sum), data)), err
	}
}

func updateCRC(sum uint32, data string) uint32 {
	return crc32.Update(sum, crc32.IEEETable, []byte(data))
}

// updateAdler goes on from a given sum, which package adler32 has no way to do.
func updateAdler(sum uint32, data string) uint32 {
	const modulus = 65521
	low, high := sum&0xFFFF, sum>>16
	for i := range len(data) {
		low = (low + uint32(data[i])) % modulus
		high = (high + low) % modulus
	}
	return high<<16 | low
}
