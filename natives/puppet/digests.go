package puppet

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"math/big"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/twister"
)

func digestFunctions() []*Function {
	return []*Function{
		hexDigest("digest", sha256.New), // the default of the setting digest_algorithm
		hexDigest("md5", md5.New),
		hexDigest("sha1", sha1.New),
		hexDigest("sha256", sha256.New),
		{Name: "fqdn_rand", Legacy: true, Signatures: []Signature{{
			Params: []Param{required("max", "Any"), optional("seed", "Any"), repeated("downcase", "Any")},
			Run:    fqdnRand,
		}}},
	}
}

func hexDigest(name string, algorithm func() hash.Hash) *Function {
	run := func(args []value.Value) (value.Value, error) {
		digest := algorithm()
		digest.Write([]byte(stringArg(args, 0)))
		return value.NewString(hex.EncodeToString(digest.Sum(nil))), nil
	}
	return &Function{Name: name, Legacy: true, Signatures: []Signature{pure(run, required("text", "String"))}}
}

func fqdnRand(c Context, args []value.Value, _ Lambda) (value.Value, error) {
	limit, err := randomLimit(args[0])
	if err != nil {
		return nil, err
	}
	facts, _ := c.Variable("facts")
	fqdn, err := digInto(facts, []value.Value{value.NewString("networking"), value.NewString("fqdn")})
	if err != nil {
		return nil, err
	}
	if name, ok := value.Text(fqdn); ok && value.Truthy(optionalArg(args, 2)) {
		fqdn = value.NewString(rubytext.Downcase(name))
	}
	seed, err := join([]value.Value{value.NewArray(fqdn, limit, optionalArg(args, 1)), value.NewString(":")})
	if err != nil {
		return nil, err
	}
	digest := md5.Sum([]byte(rubytext.ToS(seed)))
	stream := twister.New(new(big.Int).SetBytes(digest[:]))
	if small, ok := limit.(value.Int); ok {
		return value.Int(stream.Below(int64(small))), nil
	}
	return value.NewInteger(stream.BelowBig(rubytext.BigOf(limit))), nil
}

// randomLimit reads a number as leniently as Ruby's to_i does.
func randomLimit(given value.Value) (limit value.Value, err error) {
	if text, ok := value.Text(given); ok {
		limit = rubytext.ToI(text, 10)
	} else if limit, err = rubytext.ToInteger(given); err != nil {
		return nil, fmt.Errorf("fqdn_rand(): %w", err)
	}
	if rubytext.BigOf(limit).Sign() <= 0 {
		return nil, fmt.Errorf("fqdn_rand(): invalid argument - %s: the maximum must be a positive Integer", rubytext.ToS(limit))
	}
	return limit, nil
}
