package hiera

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/source"
)

// EyamlOptions say how encrypted values are read.
type EyamlOptions struct {
	// PrivateKey and PublicKey, unless empty, are absolute paths that replace what hiera.yaml says.
	PrivateKey, PublicKey string
	// MayStandIn gives stand-ins where there is no private key, and MustStandIn even where there is one.
	MayStandIn, MustStandIn bool
}

const (
	privateKeyOption = "pkcs7_private_key"
	publicKeyOption  = "pkcs7_public_key"
)

// reveal returns the text of one ENC[scheme,text], or its stand-in. A key that is there and does not work is an error.
func (h *Hiera) reveal(data *dataSet, scheme, text string, options *value.Hash) (string, error) {
	given := h.options.Eyaml
	if given.MustStandIn {
		return h.standIn(text, "No eyaml key is read"), nil
	}
	if scheme != "" && !strings.EqualFold(scheme, "PKCS7") {
		if given.MayStandIn {
			return h.standIn(text, "purser cannot decrypt "+scheme), nil
		}
		return "", fmt.Errorf("purser decrypts PKCS7 only, not %s", scheme)
	}
	private, err := h.eyamlKey(options, privateKeyOption, given.PrivateKey)
	if absent, ok := errors.AsType[absentKey](err); ok && given.MayStandIn && given.PrivateKey == "" {
		return h.standIn(text, "There is no eyaml key ("+string(absent)+")"), nil
	}
	if err != nil {
		return "", err
	}
	public, err := h.eyamlKey(options, publicKeyOption, given.PublicKey)
	if err != nil {
		return "", err
	}
	part := sealed{text, private.text, public.text}
	plain, err := data.decrypted.Get(part, part.open)
	if err != nil {
		return "", fmt.Errorf("%w (the keys are %s and %s)", err, private.origin, public.origin)
	}
	return plain, nil
}

// standIn depends on the ciphertext alone, so it is the same on every run and changes when the secret does.
// It is 32 letters and digits, which most checks of a password let pass.
func (h *Hiera) standIn(text, why string) string {
	if h.first("stand-ins") {
		h.host.Log(catalog.Message{
			Level: catalog.LevelNotice, Code: "eyaml-stand-in",
			Text: why + ", so encrypted values are stand-ins: do not apply this catalog",
		})
	}
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(text), "")))
	return "eyamlStandIn" + hex.EncodeToString(sum[:10])
}

// An absentKey says where a key was sought.
type absentKey string

func (a absentKey) Error() string { return string(a) }

// A keyText is a key with the file or variable that held it.
type keyText struct{ text, origin string }

func (h *Hiera) eyamlKey(options *value.Hash, name, file string) (keyText, error) {
	if given := (setting{value: options}); file == "" {
		variable := given.text(name + "_env_var")
		if variable != "" && h.options.Getenv != nil && h.options.Getenv(variable) != "" {
			return keyText{h.options.Getenv(variable), "$" + variable}, nil
		}
		switch file = given.text(name); {
		case file == "" && variable != "":
			return keyText{}, absentKey("$" + variable + " is not set")
		case file == "":
			return keyText{}, absentKey(name + " is not defined")
		}
	}
	if h.options.Files.Kind(h.absolute(file)) == source.Missing {
		return keyText{}, absentKey(name + " " + file + " does not exist")
	}
	text, err := h.options.Files.Read(h.absolute(file))
	return keyText{text, file}, err
}
