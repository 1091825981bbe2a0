package heat

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"maps"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

func algorithms() map[string]func() hash.Hash {
	return map[string]func() hash.Hash{
		"md5": md5.New, "sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New,
		"sha384": sha512.New384, "sha512": sha512.New, "sha512_224": sha512.New512_224, "sha512_256": sha512.New512_256,
		"sha3_224": func() hash.Hash { return sha3.New224() }, "sha3_256": func() hash.Hash { return sha3.New256() },
		"sha3_384": func() hash.Hash { return sha3.New384() }, "sha3_512": func() hash.Hash { return sha3.New512() },
	}
}

func digest(_ Context, argument value.Value) (value.Value, error) {
	given := items(argument)
	if len(given) != 2 {
		return nil, usage("[ALGORITHM, STRING]")
	}
	name, err := textOf("the algorithm", given[0])
	if err != nil {
		return nil, err
	}
	text, err := textOf("the value", given[1])
	if err != nil {
		return nil, err
	}
	start := algorithms()[strings.ToLower(name)]
	if start == nil {
		return nil, fmt.Errorf("the algorithm '%s' is none of %s", name, strings.Join(slices.Sorted(maps.Keys(algorithms())), ", "))
	}
	latin1 := make([]byte, 0, len(text))
	for _, c := range text {
		if c > 0xff {
			return nil, errors.New("the value has a character that Latin-1 lacks")
		}
		latin1 = append(latin1, byte(c))
	}
	sum := start()
	sum.Write(latin1)
	return value.NewString(hex.EncodeToString(sum.Sum(nil))), nil
}
