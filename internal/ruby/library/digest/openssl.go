package digest

import (
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/pbkdf2"
	"hash"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/core/number"
)

// maxDerivationWork bounds the hashes of one key derivation, which cannot be interrupted.
const maxDerivationWork = 1 << 26

// OpenSSL declares the digests, HMAC, key derivation and random bytes of OpenSSL.
func OpenSSL() ruby.Library {
	classes := []ruby.Definition{
		{Name: "OpenSSL", Module: true, Functions: opensslFunctions},
		{Name: "OpenSSL::OpenSSLError", Super: "StandardError"},
		{Name: "OpenSSL::Digest", Super: "Digest::Class", NewData: newState(""),
			Methods: namedDigestMethods, ClassMethods: namedDigestClassMethods},
		{Name: "OpenSSL::Digest::DigestError", Super: "OpenSSL::OpenSSLError"},
		{Name: "OpenSSL::HMAC", NewData: newState(""), Methods: hmacMethods, ClassMethods: hmacClassMethods},
		{Name: "OpenSSL::HMACError", Super: "OpenSSL::OpenSSLError"},
		{Name: "OpenSSL::KDF", Module: true, Functions: kdfFunctions},
		{Name: "OpenSSL::KDF::KDFError", Super: "OpenSSL::OpenSSLError"},
		{Name: "OpenSSL::PKCS5", Module: true, Functions: pkcs5Functions},
		{Name: "OpenSSL::Random", Module: true, Functions: func() []ruby.Method {
			return []ruby.Method{{Name: "random_bytes pseudo_bytes", Min: 1, Run: number.RandomBytes(number.SecureBytes)}}
		}},
	}
	for _, name := range []string{"MD5", "SHA1", "SHA224", "SHA256", "SHA384", "SHA512"} {
		classes = append(classes,
			ruby.Definition{Name: "OpenSSL::Digest::" + name, Super: "OpenSSL::Digest", NewData: newState(name)})
	}
	return ruby.Library{Features: []string{"openssl", "openssl/digest", "openssl/hmac"}, Classes: classes}
}

func opensslFunctions() []ruby.Method {
	return []ruby.Method{
		{Name: "fips_mode", Run: func(ruby.Call) (ruby.Value, error) { return value.Bool(false), nil }},
		{Name: "secure_compare fixed_length_secure_compare", Min: 2, Run: func(c ruby.Call) (ruby.Value, error) {
			texts, err := toTexts(c, c.Args...)
			if err != nil {
				return nil, err
			}
			if c.Name() != "secure_compare" && len(texts[0]) != len(texts[1]) {
				return nil, c.Raise("ArgumentError", "inputs must be of equal length")
			}
			return value.Bool(hmac.Equal([]byte(texts[0]), []byte(texts[1]))), nil
		}},
	}
}

func toTexts(c ruby.Call, values ...ruby.Value) (texts []string, err error) {
	texts = make([]string, len(values))
	for i := 0; i < len(values) && err == nil; i++ {
		texts[i], err = c.ToText(values[i])
	}
	return texts, err
}

// choose returns a fresh state for a digest that is given as an OpenSSL::Digest or by name.
func choose(c ruby.Call, v ruby.Value) (state, error) {
	if other := ruby.Data[*state](v); other != nil && other.start != nil && c.IsA(v, c.Class("OpenSSL::Digest")) {
		return state{name: other.name, start: other.start}, nil
	}
	written, ok := value.Text(v)
	if !ok {
		return state{}, c.Raise("TypeError", "wrong argument type %s (expected OpenSSL/Digest)", c.Describe(v))
	}
	name := strings.NewReplacer("SHA2-", "SHA", "SHA-", "SHA", "/", "-").Replace(strings.ToUpper(written))
	if start := algorithm(name); start != nil {
		return state{name: name, start: start}, nil
	}
	for family := range strings.FieldsSeq("BLAKE2 MD4 MD5- MDC2 RIPEMD RMD160 RSA- SHAKE SM3 SSL3- WHIRLPOOL") {
		if strings.HasPrefix(name, family) {
			return state{}, c.Unsupported("the digest " + written)
		}
	}
	return state{}, c.Raise("RuntimeError", "Unsupported digest algorithm (%s).: unknown object name", written)
}

func namedDigestMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "initialize", Max: 2, Run: initializeNamed},
		{Name: "name", Run: on(func(_ ruby.Call, s *state) (ruby.Value, error) { return value.NewString(s.name), nil })},
	}
}

// initializeNamed takes the name of the digest, unless the class has one, and then any data.
func initializeNamed(c ruby.Call) (_ ruby.Value, err error) {
	s := ruby.Data[*state](c.Self)
	if s.start == nil {
		if len(c.Args) == 0 {
			return nil, c.ArityError(0, 1, 2)
		}
		*s, err = choose(c, c.Args[0])
		c.Args = c.Args[1:]
	}
	if c.Arg(0) == nil || err != nil {
		return nil, err
	}
	return update(c, s)
}

func namedDigestClassMethods() []ruby.Method {
	return []ruby.Method{{Name: "digest hexdigest base64digest", Min: 1, Max: 2, Run: func(c ruby.Call) (ruby.Value, error) {
		last := len(c.Args) - 1
		return once(c, c.Args[last], c.Args[:last]...)
	}}}
}

func hmacMethods() []ruby.Method {
	return append(feedingMethods(), []ruby.Method{
		{Name: "inspect", Run: on(finish)},
		{Name: "initialize", Min: 2, Run: func(c ruby.Call) (ruby.Value, error) {
			key, err := c.ToText(c.Args[0])
			if err != nil {
				return nil, err
			}
			inner, err := choose(c, c.Args[1])
			if err == nil {
				ruby.Data[*state](c.Self).start = func() hash.Hash { return hmac.New(inner.start, []byte(key)) }
			}
			return nil, err
		}},
	}...)
}

func hmacClassMethods() []ruby.Method {
	return []ruby.Method{{Name: "digest hexdigest base64digest", Min: 3, Run: func(c ruby.Call) (ruby.Value, error) {
		return once(c, c.Args[2], c.Args[1], c.Args[0])
	}}}
}

func kdfFunctions() []ruby.Method {
	withKeywords := func(name, keywords string, derive ruby.Func) ruby.Method {
		return ruby.Method{Name: name, Min: 1, Keywords: keywords, Run: func(c ruby.Call) (ruby.Value, error) {
			for keyword := range strings.FieldsSeq(keywords) {
				v, ok := c.Keyword(keyword)
				if !ok {
					return nil, c.Raise("ArgumentError", "missing keyword: :%s", keyword)
				}
				c.Args = append(c.Args, v)
			}
			return derive(c)
		}}
	}
	return []ruby.Method{
		withKeywords("pbkdf2_hmac", "salt iterations length hash", derivePBKDF2),
		withKeywords("hkdf", "salt info length hash", deriveHKDF),
	}
}

func pkcs5Functions() []ruby.Method {
	return []ruby.Method{
		{Name: "pbkdf2_hmac", Min: 5, Run: derivePBKDF2},
		{Name: "pbkdf2_hmac_sha1", Min: 4, Run: func(c ruby.Call) (ruby.Value, error) {
			c.Args = append(c.Args, value.NewString("SHA1"))
			return derivePBKDF2(c)
		}},
	}
}

// keyShape reads the last two arguments of a derivation: the length and the digest.
func keyShape(c ruby.Call) (length int, start func() hash.Hash, err error) {
	if length, err = c.ToInt(c.Args[3]); err != nil {
		return 0, nil, err
	}
	if length < 0 || length > ruby.MaxSize {
		return 0, nil, c.Raise("ArgumentError", "negative string size (or size too big)")
	}
	chosen, err := choose(c, c.Args[4])
	return length, chosen.start, err
}

func derivePBKDF2(c ruby.Call) (ruby.Value, error) {
	texts, err := toTexts(c, c.Args[:2]...)
	if err != nil {
		return nil, err
	}
	iterations, err := c.ToInt(c.Args[2])
	if err != nil {
		return nil, err
	}
	switch length, start, err := keyShape(c); {
	case err != nil || length == 0:
		return asBytes(nil), err
	case iterations < 1:
		return nil, c.Raise("OpenSSL::KDF::KDFError", "PKCS5_PBKDF2_HMAC: invalid iteration count")
	case iterations > maxDerivationWork/(1+length/start().Size()):
		return nil, c.Unsupported("PBKDF2 with this many iterations")
	default:
		key, err := pbkdf2.Key(start, texts[0], []byte(texts[1]), iterations, length)
		return derived(c, key, err)
	}
}

func deriveHKDF(c ruby.Call) (ruby.Value, error) {
	texts, err := toTexts(c, c.Args[:3]...)
	if err != nil {
		return nil, err
	}
	length, start, err := keyShape(c)
	if err != nil {
		return nil, err
	}
	key, err := hkdf.Key(start, []byte(texts[0]), []byte(texts[1]), texts[2], length)
	return derived(c, key, err)
}

func derived(c ruby.Call, key []byte, err error) (ruby.Value, error) {
	if err != nil {
		return nil, c.Wrap("OpenSSL::KDF::KDFError", err)
	}
	return asBytes(key), nil
}
