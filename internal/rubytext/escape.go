package rubytext

import (
	"encoding/base64"
	"slices"
	"strings"
	"sync"
)

// EncodeBase64 is Base64.encode64, whose lines have 60 characters.
func EncodeBase64(data []byte) string {
	const bytesInLine = 45
	var out []byte
	for line := range slices.Chunk(data, bytesInLine) {
		out = append(base64.StdEncoding.AppendEncode(out, line), '\n')
	}
	return string(out)
}

// DecodeBase64 is Base64.decode64, which skips what is not of the alphabet and stops at padding.
func DecodeBase64(text string) string {
	digits := make([]byte, 0, len(text))
	for _, c := range []byte(text) {
		if c == '+' || c == '/' || isDigitOf(c, 36) {
			digits = append(digits, c)
		} else if c == '=' && len(digits)%4 >= 2 {
			break
		}
	}
	if len(digits)%4 == 1 {
		digits = digits[:len(digits)-1]
	}
	bytes, _ := base64.RawStdEncoding.AppendDecode(nil, digits) // nothing invalid is left
	return string(bytes)
}

// DecodeStrictBase64 is Base64.strict_decode64.
func DecodeStrictBase64(text string) (decoded string, ok bool) {
	bytes, err := base64.StdEncoding.Strict().DecodeString(text)
	return string(bytes), err == nil && !strings.ContainsAny(text, "\r\n")
}

// DecodeURLSafeBase64 is Base64.urlsafe_decode64, for which padding is optional.
func DecodeURLSafeBase64(text string) (decoded string, ok bool) {
	if !strings.HasSuffix(text, "=") {
		text += "==="[:-len(text)&3]
	}
	return DecodeStrictBase64(strings.NewReplacer("-", "+", "_", "/").Replace(text))
}

// EscapeHTML is CGI.escapeHTML.
func EscapeHTML(text string) string { return htmlEscaper().Replace(text) }

var htmlEscaper = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&#39;")
})
