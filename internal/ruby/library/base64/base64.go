// Package base64 gives Ruby's Base64. What it decodes is a binary string.
package base64

import (
	"encoding/base64"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// Library declares the module.
func Library() ruby.Library {
	return ruby.Library{Features: []string{"base64"}, Classes: []ruby.Definition{
		{Name: "Base64", Module: true, Functions: functions},
	}}
}

func functions() []ruby.Method {
	return []ruby.Method{
		{Name: "encode64", Min: 1, Run: encoding(rubytext.EncodeBase64)},
		{Name: "strict_encode64", Min: 1, Run: encoding(base64.StdEncoding.EncodeToString)},
		{Name: "urlsafe_encode64", Min: 1, Keywords: "padding", Run: func(c ruby.Call) (ruby.Value, error) {
			if padding, given := c.Keyword("padding"); given && !value.Truthy(padding) {
				return encoding(base64.RawURLEncoding.EncodeToString)(c)
			}
			return encoding(base64.URLEncoding.EncodeToString)(c)
		}},
		{Name: "decode64", Min: 1, Run: decoding(func(data string) (string, bool) {
			return rubytext.DecodeBase64(data), true
		})},
		{Name: "strict_decode64", Min: 1, Run: decoding(rubytext.DecodeStrictBase64)},
		{Name: "urlsafe_decode64", Min: 1, Run: decoding(rubytext.DecodeURLSafeBase64)},
	}
}

func encoding(encode func([]byte) string) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		data, err := c.ToText(c.Args[0])
		return value.NewString(encode([]byte(data))), err
	}
}

func decoding(decode func(string) (string, bool)) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		data, ok := value.Text(c.Args[0])
		if !ok {
			return nil, c.NoMethod(c.Args[0], "unpack1")
		}
		if data, ok = decode(data); !ok {
			return nil, c.Raise("ArgumentError", "invalid base64")
		}
		return value.NewBinaryString(data), nil
	}
}
