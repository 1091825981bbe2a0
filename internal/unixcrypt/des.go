package unixcrypt

import (
	"math/bits"
	"strings"
)

const desAlphabet = "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

// The tables of FIPS 46-3. Bits are numbered from 1, the highest first.
var (
	keyChoice = [...]byte{
		57, 49, 41, 33, 25, 17, 9, 1, 58, 50, 42, 34, 26, 18, 10, 2, 59, 51, 43, 35, 27, 19, 11, 3, 60, 52, 44, 36,
		63, 55, 47, 39, 31, 23, 15, 7, 62, 54, 46, 38, 30, 22, 14, 6, 61, 53, 45, 37, 29, 21, 13, 5, 28, 20, 12, 4,
	}
	roundKeyChoice = [...]byte{
		14, 17, 11, 24, 1, 5, 3, 28, 15, 6, 21, 10, 23, 19, 12, 4, 26, 8, 16, 7, 27, 20, 13, 2,
		41, 52, 31, 37, 47, 55, 30, 40, 51, 45, 33, 48, 44, 49, 39, 56, 34, 53, 46, 42, 50, 36, 29, 32,
	}
	keyShifts        = [...]int{1, 1, 2, 2, 2, 2, 2, 2, 1, 2, 2, 2, 2, 2, 2, 1}
	roundPermutation = [...]byte{
		16, 7, 20, 21, 29, 12, 28, 17, 1, 15, 23, 26, 5, 18, 31, 10, 2, 8, 24, 14, 32, 27, 3, 9, 19, 13, 30, 6, 22, 11, 4, 25,
	}
	finalPermutation = [...]byte{
		40, 8, 48, 16, 56, 24, 64, 32, 39, 7, 47, 15, 55, 23, 63, 31, 38, 6, 46, 14, 54, 22, 62, 30,
		37, 5, 45, 13, 53, 21, 61, 29, 36, 4, 44, 12, 52, 20, 60, 28, 35, 3, 43, 11, 51, 19, 59, 27,
		34, 2, 42, 10, 50, 18, 58, 26, 33, 1, 41, 9, 49, 17, 57, 25,
	}
	// substitutions has four rows for each box, with a hexadecimal digit for each column.
	substitutions = [8][4]uint64{
		{0xE4D12FB83A6C5907, 0x0F74E2D1A6CB9538, 0x41E8D62BFC973A50, 0xFC8249175B3EA06D},
		{0xF18E6B34972DC05A, 0x3D47F28EC01A69B5, 0x0E7BA4D158C6932F, 0xD8A13F42B67C05E9},
		{0xA09E63F51DC7B428, 0xD709346A285ECBF1, 0xD6498F30B12C5AE7, 0x1AD069874FE3B52C},
		{0x7DE3069A1285BC4F, 0xD8B56F03472C1AE9, 0xA690CB7DF13E5284, 0x3F06A1D8945BC72E},
		{0x2C417AB6853FD0E9, 0xEB2C47D150FA3986, 0x421BAD78F9C5630E, 0xB8C71E2D6F09A453},
		{0xC1AF92680D34E75B, 0xAF427C9561DE0B38, 0x9EF528C3704A1DB6, 0x432C95FABE17608D},
		{0x4B2EF08D3C975A61, 0xD0B7491AE35C2F86, 0x14BDC37EAF680592, 0x6BD814A7950FE23C},
		{0xD2846FB1A93E50C7, 0x1FD8A374C56B0E92, 0x7B419CE206ADF358, 0x21E74A8DFC90356B},
	}
)

// hashDES is the first crypt: it enciphers zero 25 times, with DES altered by a salt of two characters.
// Go's DES cannot be altered so.
func hashDES(password, salt string) string {
	low, high := strings.IndexByte(desAlphabet, salt[0]), strings.IndexByte(desAlphabet, salt[1])
	if low < 0 || high < 0 {
		return ""
	}
	swapped := uint64(bits.Reverse32(uint32(high<<6|low)) >> 8)
	keys := roundKeys(password)
	var left, right uint32
	for range 25 {
		for _, key := range keys {
			left, right = right, left^scramble(right, key, swapped)
		}
		left, right = right, left
	}
	block, hashed := permute(uint64(left)<<32|uint64(right), 64, finalPermutation[:]), []byte(salt)
	for range 11 {
		hashed, block = append(hashed, desAlphabet[block>>58]), block<<6
	}
	return string(hashed)
}

func permute(source uint64, width int, table []byte) (permuted uint64) {
	for _, bit := range table {
		permuted = permuted<<1 | source>>(width-int(bit))&1
	}
	return permuted
}

func roundKeys(password string) (keys [len(keyShifts)]uint64) {
	var key uint64
	for i := range min(len(password), 8) {
		key |= uint64(password[i]<<1) << (56 - 8*i)
	}
	const half = 1<<28 - 1
	key = permute(key, 64, keyChoice[:])
	for round, shift := range keyShifts {
		rotate := func(bits uint64) uint64 { return (bits<<shift | bits>>(28-shift)) & half }
		key = rotate(key>>28)<<28 | rotate(key&half)
		keys[round] = permute(key, 56, roundKeyChoice[:])
	}
	return keys
}

// scramble is the function of one round. The bits set in swapped change places between the halves of the expansion.
func scramble(block uint32, key, swapped uint64) uint32 {
	var expanded, substituted uint64
	for box := range substitutions {
		expanded = expanded<<6 | uint64(bits.RotateLeft32(block, 4*box-1)>>26)
	}
	differing := (expanded>>24 ^ expanded) & swapped
	expanded ^= differing<<24 ^ differing ^ key
	for box, rows := range substitutions {
		six := expanded >> (42 - 6*box)
		substituted = substituted<<4 | rows[six>>4&2|six&1]>>(60-4*(six>>1&15))&15
	}
	return uint32(permute(substituted, 32, roundPermutation[:]))
}
