// Package digest gives Ruby's hashes and checksums: Digest, the part of OpenSSL that handles no keys or certificates,
// and Zlib's CRC-32 and Adler-32.
package digest

import (
	"bytes"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"hash"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// Library declares Digest.
func Library() ruby.Library {
	classes := []ruby.Definition{
		{Name: "Digest", Module: true, Functions: func() []ruby.Method {
			return []ruby.Method{{Name: "hexencode", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
				text, err := c.ToText(c.Args[0])
				return asHex([]byte(text)), err
			}}}
		}},
		{Name: "Digest::Instance", Module: true, Methods: instanceMethods},
		{Name: "Digest::Class", Includes: []string{"Digest::Instance"}, ClassMethods: classMethods},
		{Name: "Digest::Base", Super: "Digest::Class"},
		{Name: "Digest::SHA2", Super: "Digest::Class", NewData: newState("SHA256"), Methods: sha2Methods},
	}
	for _, name := range []string{"MD5", "SHA1", "SHA256", "SHA384", "SHA512"} {
		classes = append(classes, ruby.Definition{Name: "Digest::" + name, Super: "Digest::Base", NewData: newState(name)})
	}
	return ruby.Library{Features: []string{"digest", "digest/md5", "digest/sha1", "digest/sha2"}, Classes: classes}
}

// algorithm returns the hash with one of OpenSSL's names, or nil.
func algorithm(name string) func() hash.Hash {
	switch name {
	case "MD5":
		return md5.New
	case "SHA1":
		return sha1.New
	case "SHA224":
		return sha256.New224
	case "SHA256":
		return sha256.New
	case "SHA384":
		return sha512.New384
	case "SHA512":
		return sha512.New
	case "SHA512-224":
		return sha512.New512_224
	case "SHA512-256":
		return sha512.New512_256
	case "SHA3-224":
		return func() hash.Hash { return sha3.New224() }
	case "SHA3-256":
		return func() hash.Hash { return sha3.New256() }
	case "SHA3-384":
		return func() hash.Hash { return sha3.New384() }
	case "SHA3-512":
		return func() hash.Hash { return sha3.New512() }
	}
	return nil
}

// A state is a hash under way. It keeps the input, which makes it easy to copy.
type state struct {
	name  string
	start func() hash.Hash // nil until initialize has chosen one
	input []byte
}

func newState(name string) func() any {
	return func() any { return &state{name: name, start: algorithm(name)} }
}

// CopyData implements [ruby.DataCopier].
func (s *state) CopyData() any { return &state{s.name, s.start, slices.Clone(s.input)} }

func (s *state) sum() []byte {
	h := s.start()
	h.Write(s.input)
	return h.Sum(nil)
}

func on(run func(c ruby.Call, s *state) (ruby.Value, error)) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		s := ruby.Data[*state](c.Self)
		if s == nil || s.start == nil {
			return nil, c.Unsupported("a digest of class " + c.ClassOf(c.Self).String())
		}
		return run(c, s)
	}
}

func asBytes(sum []byte) ruby.Value  { return value.NewBinaryString(string(sum)) }
func asHex(sum []byte) ruby.Value    { return value.NewString(hex.EncodeToString(sum)) }
func asBase64(sum []byte) ruby.Value { return value.NewString(base64.StdEncoding.EncodeToString(sum)) }

// formFor returns how a method such as hexdigest gives its result.
func formFor(method string) func([]byte) ruby.Value {
	switch strings.TrimSuffix(method, "!") {
	case "digest":
		return asBytes
	case "base64digest":
		return asBase64
	}
	return asHex
}

// feedingMethods are what a digest and an HMAC have in common.
func feedingMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "update <<", Min: 1, Run: on(update)},
		{Name: "reset", Run: on(func(c ruby.Call, s *state) (ruby.Value, error) {
			s.input = nil
			return c.Self, nil
		})},
		{Name: "digest hexdigest base64digest to_s digest! hexdigest! base64digest!", Max: 1, Run: on(finish)},
		{Name: "==", Min: 1, Run: on(func(c ruby.Call, s *state) (ruby.Value, error) {
			if other := ruby.Data[*state](c.Args[0]); other != nil && other.start != nil {
				return value.Bool(bytes.Equal(s.sum(), other.sum())), nil
			}
			return value.Bool(value.Same(asHex(s.sum()), c.Args[0])), nil
		})},
	}
}

func instanceMethods() []ruby.Method {
	ask := func(ask func(s *state) ruby.Value) ruby.Func {
		return on(func(_ ruby.Call, s *state) (ruby.Value, error) { return ask(s), nil })
	}
	return append(feedingMethods(), []ruby.Method{
		{Name: "digest_length length size", Run: ask(func(s *state) ruby.Value { return value.Int(s.start().Size()) })},
		{Name: "block_length", Run: ask(func(s *state) ruby.Value { return value.Int(s.start().BlockSize()) })},
		{Name: "new", Run: on(func(c ruby.Call, s *state) (ruby.Value, error) {
			return ruby.NewObject(c.ClassOf(c.Self), &state{name: s.name, start: s.start}), nil
		})},
		{Name: "inspect", Run: on(func(c ruby.Call, s *state) (ruby.Value, error) {
			return value.NewString("#<" + c.ClassOf(c.Self).String() + ": " + hex.EncodeToString(s.sum()) + ">"), nil
		})},
		{Name: "file", Min: 1, Run: on(func(c ruby.Call, s *state) (_ ruby.Value, err error) {
			if c.Args[0], err = c.Send(c.Class("File"), "binread", c.Args[0]); err != nil {
				return nil, err
			}
			return update(c, s)
		})},
	}...)
}

func update(c ruby.Call, s *state) (ruby.Value, error) {
	text, err := c.ToText(c.Args[0])
	if err == nil {
		err = c.CheckSize(len(s.input)+len(text), 1)
	}
	if err == nil {
		s.input = append(s.input, text...)
	}
	return c.Self, err
}

// finish gives the digest of what was fed, or of its argument alone.
func finish(c ruby.Call, s *state) (ruby.Value, error) {
	if len(c.Args) > 0 {
		s.input = nil
		if _, err := update(c, s); err != nil {
			return nil, err
		}
	}
	result := formFor(c.Name())(s.sum())
	if len(c.Args) > 0 || strings.HasSuffix(c.Name(), "!") {
		s.input = nil
	}
	return result, nil
}

func classMethods() []ruby.Method {
	const names = "digest hexdigest base64digest file"
	return []ruby.Method{{Name: names, Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
		if len(c.Args) == 0 {
			return nil, c.Raise("ArgumentError", "no data given")
		}
		return once(c, c.Args[0], c.Args[1:]...)
	}}}
}

// once makes an instance of the receiver from settings, and makes the call on it with data.
func once(c ruby.Call, data ruby.Value, settings ...ruby.Value) (ruby.Value, error) {
	instance, err := c.Send(c.Self, "new", settings...)
	if err != nil {
		return nil, err
	}
	return c.Send(instance, c.Name(), data)
}

func sha2Methods() []ruby.Method {
	return []ruby.Method{{Name: "initialize", Max: 1, Run: on(func(c ruby.Call, s *state) (ruby.Value, error) {
		if len(c.Args) == 0 {
			return nil, nil
		}
		bits, err := c.ToS(c.Args[0])
		if err == nil && !slices.Contains([]ruby.Value{value.Int(256), value.Int(384), value.Int(512)}, c.Args[0]) {
			err = c.Raise("ArgumentError", "unsupported bit length: %s", bits)
		}
		s.name, s.start = "SHA"+bits, algorithm("SHA"+bits)
		return nil, err
	})}}
}
