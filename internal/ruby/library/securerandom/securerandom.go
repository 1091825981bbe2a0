// Package securerandom gives Ruby's SecureRandom, and Random::Formatter, which it also adds to Random.
// SecureRandom draws from the system, so a catalog that uses it differs on every compile, as it does under Puppet.
package securerandom

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"io"
	"math/big"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/core/number"
)

const defaultLength = 16

// Library declares the modules.
func Library() ruby.Library {
	formatter := []string{"Random::Formatter"}
	return ruby.Library{Features: []string{"securerandom", "random/formatter"}, Classes: []ruby.Definition{
		{Name: "Random", Includes: formatter, Extends: formatter},
		{Name: "Random::Formatter", Module: true, Methods: formatterMethods},
		{Name: "SecureRandom", Module: true, Extends: formatter, ClassMethods: secureMethods},
	}}
}

// system is the [number.Source] of SecureRandom.
type system struct{ chance io.Reader }

func (s system) Float() float64 { return float64(s.BelowBig(big.NewInt(1<<53)).Int64()) / (1 << 53) }

func (s system) FloatInclusive() float64 {
	return float64(s.BelowBig(big.NewInt(1<<53+1)).Int64()) / (1 << 53)
}

func (s system) BelowBig(n *big.Int) *big.Int {
	drawn, _ := rand.Int(s.chance, n) // the reader never fails
	return drawn
}

func secureMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "bytes gen_random", Min: 1, Run: number.RandomBytes(number.SecureBytes)},
		{Name: "rand", Max: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			return number.Rand(c, system{number.Chance(c)})
		}},
		{Name: "random_number", Max: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			return number.RandomNumber(c, system{number.Chance(c)})
		}},
	}
}

func formatterMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "random_bytes", Max: 1, Run: func(c ruby.Call) (ruby.Value, error) { return c.Send(c.Self, "bytes", length(c)) }},
		{Name: "hex", Max: 1, Run: formatting(hex.EncodeToString)},
		{Name: "base64", Max: 1, Run: formatting(base64.StdEncoding.EncodeToString)},
		{Name: "urlsafe_base64", Max: 2, Run: func(c ruby.Call) (ruby.Value, error) {
			if value.Truthy(c.Arg(1)) {
				return formatting(base64.URLEncoding.EncodeToString)(c)
			}
			return formatting(base64.RawURLEncoding.EncodeToString)(c)
		}},
		{Name: "uuid", Run: formatting(uuid)},
		{Name: "alphanumeric", Max: 1, Run: alphanumeric},
	}
}

func length(c ruby.Call) ruby.Value {
	if c.Arg(0) == nil {
		return value.Int(defaultLength)
	}
	return c.Args[0]
}

func formatting(format func([]byte) string) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		drawn, err := c.Send(c.Self, "bytes", length(c))
		if err != nil {
			return nil, err
		}
		bytes, err := c.ToText(drawn)
		return value.NewString(format([]byte(bytes))), err
	}
}

// uuid gives version 4. Ruby reads the bytes as big-endian fields, so they keep their order.
func uuid(drawn []byte) string {
	var b [defaultLength]byte
	copy(b[:], drawn)
	b[6], b[8] = b[6]&0x0F|0x40, b[8]&0x3F|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

// alphanumeric takes five characters from each number, as Ruby does, so that a seeded Random gives the same text.
func alphanumeric(c ruby.Call) (ruby.Value, error) {
	const alphabet, perDraw = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", 5
	const limit = 62 * 62 * 62 * 62 * 62
	count, err := c.ToInt(length(c))
	if err == nil {
		err = c.CheckSize(count, 1)
	}
	var out []byte
	for err == nil && len(out) < count {
		var drawn ruby.Value
		drawn, err = c.Send(c.Self, "random_number", value.Int(limit))
		n, _ := drawn.(value.Int)
		for range min(perDraw, count-len(out)) {
			out, n = append(out, alphabet[uint64(n)%62]), n/62
		}
	}
	return value.NewString(string(out)), err
}
