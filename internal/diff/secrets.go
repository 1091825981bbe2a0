package diff

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/report"
)

// tellingLength is the length from which a line or the Base64 of a secret is unlikely to turn up by chance.
const tellingLength = 8

// A veil hides the secrets of both sides. One side's alone would show a value that has only just become a secret, or
// the part of a new password that extends the old one.
type veil struct{ secrets catalog.Secrets }

// newVeil takes catalogs that may be nil.
func newVeil(catalogs ...*catalog.Catalog) *veil {
	v := &veil{}
	for _, c := range catalogs {
		if c == nil {
			continue
		}
		v.secrets.Traced = v.secrets.Traced || c.Secrets.Traced
		for text := range c.Secrets.All() {
			v.add(text)
		}
	}
	return v
}

// add also hides the forms in which code commonly writes a secret down: indented line by line, encoded, or digested.
func (v *veil) add(text string) {
	v.secrets.Add(text)
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); len(line) >= tellingLength {
			v.secrets.Add(line)
		}
	}
	bytes := []byte(text)
	if encoded := base64.RawStdEncoding.EncodeToString(bytes); len(encoded) >= tellingLength {
		v.secrets.Add(encoded)
	}
	byMD5, bySHA1, bySHA256, bySHA512 := md5.Sum(bytes), sha1.Sum(bytes), sha256.Sum256(bytes), sha512.Sum512(bytes)
	twice := sha1.Sum(bySHA1[:]) // as MySQL keeps a password
	for _, digest := range [][]byte{byMD5[:], bySHA1[:], bySHA256[:], bySHA512[:], twice[:]} {
		spelt := hex.EncodeToString(digest)
		v.secrets.Add(spelt)
		v.secrets.Add(strings.ToUpper(spelt))
		v.secrets.Add(base64.RawStdEncoding.EncodeToString(digest))
	}
}

func (v *veil) standIn() string {
	if v.secrets.Traced {
		return catalog.Concealed
	}
	return catalog.Masked
}

// show returns a text as the report may hold it.
func (v *veil) show(text string) string { return report.Printable(v.secrets.Mask(text)) }

// name is show for a text that must stay on its line.
func (v *veil) name(text string) string { return report.OneLine(v.secrets.Mask(text)) }

// id leaves the type readable, which is public even if some password is spelt like it.
func (v *veil) id(id string) string {
	if typeName, rest, typed := strings.Cut(id, "["); typed {
		return report.Printable(typeName) + "[" + v.name(rest)
	}
	return v.name(id)
}

func (v *veil) ids(ids []string) []string {
	for i, id := range ids {
		ids[i] = v.id(id)
	}
	return sortedSet(ids)
}

func (v *veil) spell(of value.Value, tall bool) string {
	s := speller{text: v.show, secret: func(*value.Sensitive) string { return quote(v.standIn()) }, tall: tall}
	s.value(of, 0)
	return s.String()
}

// spellForLines spells a value with its secrets in the clear, and sees to it that [veil.lines] hides them.
func (v *veil) spellForLines(of value.Value) string {
	s := speller{text: unchanged, secret: func(secret *value.Sensitive) string {
		text := v.spellForLines(secret.Value)
		v.secrets.Add(text)
		return text
	}}
	s.value(of, 0)
	return s.String()
}

// A line is one line of a text as it is shown. A secret of several lines stays within one.
type line struct {
	shown string
	// actual tells apart the lines that are shown alike. It includes the line's end.
	actual string
}

func (v *veil) lines(text string) []line {
	hidden := v.secrets.Locate(text)
	lines := make([]line, 0, strings.Count(text, "\n")+1)
	var shown []byte
	start := 0
	for i := range len(text) {
		secret := hidden != nil && hidden[i]
		switch {
		case secret && (i == 0 || !hidden[i-1]):
			shown = append(shown, v.standIn()...)
		case !secret && text[i] != '\n':
			shown = append(shown, text[i])
		}
		if !secret && text[i] == '\n' || i == len(text)-1 {
			lines = append(lines, line{string(shown), text[start : i+1]})
			shown, start = shown[:0], i+1
		}
	}
	return lines
}
