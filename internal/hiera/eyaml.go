package hiera

import (
	"crypto"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/smallstep/pkcs7"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/textfile"
)

const eyamlFunction = "eyaml_lookup_key"

var (
	encryptedPart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`ENC\[(?:(\w+),)?([a-zA-Z0-9+/ =\n]+?)\]`)
	})
	// A string that looks encrypted loses its last newline, even if nothing in it is. One that spans lines does not count.
	looksEncrypted = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`ENC\[.*?\]`) })
)

// A sealed text is one in Base64 with the keys that open it, in PEM.
// Opening is slow, so compiles share the result.
type sealed struct{ text, privateKey, certificate string }

func (s *search) inEyaml(at *location, name string) (Result, error) {
	if at.data == nil {
		data, err := s.readFile("yaml_data", at.name)
		if err != nil {
			return Result{}, err
		}
		at.data = data
	}
	if at.data.entries[name] == nil {
		return Result{}, nil
	}
	return s.decryptEntry(at.data, name, at.options)
}

func (s *search) decryptEntry(data *dataSet, name string, options *value.Hash) (Result, error) {
	entry := data.entries[name]
	in := interpolator{search: *s, at: &entry.at}
	reveal := func(text *value.String) (value.Value, error) {
		if !strings.Contains(text.String(), "ENC[") || !looksEncrypted().MatchString(text.String()) {
			return in.string(text)
		}
		plain, err := in.decrypt(data, text.String(), options)
		if err != nil {
			return nil, fmt.Errorf("hiera-eyaml backend error decrypting ENC[…] when looking up %s in %s. Error was %w",
				name, entry.at.File, err)
		}
		v, err := in.string(value.NewString(plain))
		if err == nil && strings.Contains(plain, "%{") {
			in.host.AddSecret(v)
		}
		return v, err
	}
	v, err := transform(entry.value, 0, reveal, in.string)
	return Result{v, err == nil, &entry.at}, locate(err, &entry.at)
}

func (h *Hiera) decrypt(data *dataSet, text string, options *value.Hash) (string, error) {
	var out strings.Builder
	done := 0
	for _, span := range encryptedPart().FindAllStringSubmatchIndex(text, -1) {
		plain, err := h.reveal(data, text[max(span[2], 0):max(span[3], 0)], text[span[4]:span[5]], options)
		if err != nil {
			return "", err
		}
		h.host.AddSecret(value.NewString(plain))
		out.WriteString(text[done:span[0]])
		out.WriteString(plain)
		done = span[1]
	}
	out.WriteString(text[done:])
	return strings.TrimSuffix(strings.TrimSuffix(out.String(), "\n"), "\r"), nil
}

func (s sealed) open() (plain string, err error) {
	defer func() {
		if recover() != nil { // the library trusts the lengths in a message
			err = errors.New("the PKCS7 message is damaged")
		}
	}()
	key, err := parsePrivateKey(s.privateKey)
	if err != nil {
		return "", err
	}
	certificate, err := x509.ParseCertificate(unwrapPEM(s.certificate))
	if err != nil {
		return "", fmt.Errorf("pkcs7_public_key is not a certificate: %w", err)
	}
	message, err := pkcs7.Parse([]byte(rubytext.DecodeBase64(s.text)))
	if err != nil {
		return "", fmt.Errorf("Could not parse the PKCS7: %w", err)
	}
	bytes, err := message.Decrypt(certificate, key)
	if err != nil {
		return "", fmt.Errorf("cannot decrypt with this key: %w", err)
	}
	if !utf8.Valid(bytes) {
		return "", errors.New("the decrypted text is not UTF-8")
	}
	return string(bytes), nil
}

func parsePrivateKey(text string) (crypto.PrivateKey, error) {
	der := unwrapPEM(text)
	if key, err := x509.ParsePKCS1PrivateKey(der); err == nil {
		return key, nil
	}
	key, err := x509.ParsePKCS8PrivateKey(der)
	if err != nil {
		return nil, errors.New("pkcs7_private_key is not an RSA key without a passphrase")
	}
	return key, nil
}

// unwrapPEM returns the first block of text, or text itself if it is DER already.
func unwrapPEM(text string) []byte {
	if block, _ := pem.Decode([]byte(strings.TrimPrefix(text, textfile.Mark))); block != nil {
		return block.Bytes
	}
	return []byte(text)
}
