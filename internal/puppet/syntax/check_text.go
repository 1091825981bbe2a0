package syntax

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/internal/jsonread"
)

// maxEmbedding bounds how deeply heredocs of Puppet code hold further ones.
const maxEmbedding = 20

// CheckText checks the text of a Heredoc against its Syntax, of which the part after the last "+" counts.
// A syntax that Puppet does not know passes. Validation has checked a literal text; one that
// interpolates must be checked when it has been evaluated.
func CheckText(syntax, text string, options Options) error {
	inner := Options{Compat: options.Compat, embedding: options.embedding + 1}
	if inner.embedding > maxEmbedding {
		return fmt.Errorf("Heredocs with a syntax nest deeper than %d levels", maxEmbedding)
	}
	var err error
	trimmed := strings.TrimRight(syntax, "+")
	language := trimmed[strings.LastIndexByte(trimmed, '+')+1:]
	switch language {
	case "json":
		_, err = jsonread.Parse("", text)
	case "base64":
		_, err = base64.StdEncoding.Strict().DecodeString(strings.Map(dropBase64Filler, text))
	case "pp":
		_, err = ParseManifest("", text, inner)
	case "epp":
		_, err = ParseEPP("", text, inner)
	}
	if err != nil {
		return fmt.Errorf("The text of this heredoc has the syntax '%s', but is invalid %s: %s",
			syntax, strings.ToUpper(language), err.Error())
	}
	return nil
}

func dropBase64Filler(r rune) rune {
	if r == '\n' || r == '?' || isBlankOrReturn(r) {
		return -1
	}
	return r
}
