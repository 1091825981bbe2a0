package types

import (
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types/uri"
)

// uriParts returns a Struct with an optional entry for each part of a URI.
func uriParts(text, port Type) Type {
	return structOf(mapped(uri.PartNames(), func(name string) Field {
		if name == "port" {
			return optionalField(name, port)
		}
		return optionalField(name, text)
	})...)
}

// textPattern is the type of what narrows a URI or an Error by one of its strings.
func textPattern(text Type) Type {
	return optionalOf(variantOf(text, &RegexpType{}, wrap(TypeOf, &EnumType{}), wrap(TypeOf, &PatternType{}),
		wrap(TypeOf, wrap(NotUndefOf, nil)), wrap(TypeOf, Undef)))
}

func (p parameters) uri() (Type, error) {
	if err := p.count(1, 1); err != nil {
		return nil, err
	}
	if text, ok := value.Text(p.args[0]); ok {
		u, err := uri.Parse(text)
		if err != nil {
			return nil, err
		}
		scheme, _ := u.Part("scheme")
		return uriTypeOf(u), Assert("The scheme of a URI-Type parameter", &StringType{}, scheme)
	}
	port := optionalOf(variantOf(naturalNumber(), wrap(TypeOf, wrap(NotUndefOf, nil)), wrap(TypeOf, Undef)))
	if err := Assert("URI-Type parameter", uriParts(textPattern(nonEmptyString()), port), p.args[0]); err != nil {
		return nil, err
	}
	if parts := p.args[0].(*value.Hash); parts.Len() > 0 {
		return &URIType{Parts: value.Freeze(value.Copy(parts)).(*value.Hash)}, nil
	}
	return &URIType{}, nil
}

// uriTypeOf returns the type that names each part of u. As in Puppet, the port becomes a string.
func uriTypeOf(u *URI) Type {
	parts := value.NewHash(0)
	scheme, _ := u.Part("scheme")
	for _, name := range uri.PartNames() {
		part, _ := u.Part(name)
		text := Interpolate(part)
		if name == "host" {
			text = strings.ToLower(text)
		}
		address := Interpolate(scheme) + ":" + text
		usual := name == "port" && (address == "http:80" || address == "https:443") || name == "path" && text == ""
		if part != nil && !usual {
			parts.SetString(name, value.NewFrozenString(text))
		}
	}
	if parts.Len() == 0 {
		return &URIType{}
	}
	return &URIType{Parts: parts}
}
