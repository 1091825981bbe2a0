package types

import (
	"errors"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types/semver"
	"github.com/purser-iac/purser/internal/puppet/types/timedata"
	"github.com/purser-iac/purser/internal/puppet/types/uri"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/rubytext"
)

func stringConstructors() []constructor {
	format := builtinPattern(formatPattern)
	container := structOf(
		optionalField("format", format), optionalField("separator", &StringType{}),
		optionalField("separator2", &StringType{}), optionalField("string_formats", hashOf(wrap(TypeOf, nil), format)))
	formats := &VariantType{Types: []Type{
		Default, nonEmptyString(), hashOf(wrap(TypeOf, nil), &VariantType{Types: []Type{format, container}}),
	}}
	return []constructor{takes(func(c call) (value.Value, error) {
		text, err := Convert(c.arg(0), c.arg(1))
		return value.NewString(text), err
	}, need("from", Any), may("string_formats", formats))}
}

func newRegexp(c call) (value.Value, error) {
	if c.flag(1) {
		return regex.Compile(regex.Escape(c.text(0)), 0)
	}
	return regex.Compile(c.text(0), 0)
}

func binaryConstructors() []constructor {
	formats := enumOf(false, "%b", "%u", "%B", "%s", "%r")
	decode := func(c call) (value.Value, error) { return DecodeBinary(c.text(0), c.text(1)) }
	fromBytes := takes(func(c call) (value.Value, error) {
		return Binary(mapped(c.arg(0).(*value.Array).Items, func(n value.Value) byte { return byte(n.(value.Int)) })), nil
	}, need("byte_array", arrayOf(&IntegerType{Range: Between(0, 255)})))
	return []constructor{
		takes(decode, need("str", &StringType{}), may("format", formats)), fromBytes,
		takes(decode, need("value", &StringType{}), may("format", optionalOf(formats))).byName(), fromBytes.byName("value"),
	}
}

// DecodeBinary reads text as base64 (%b lenient, %u for URLs, otherwise strict), as UTF-8 (%s) or as raw bytes (%r).
func DecodeBinary(text, format string) (Binary, error) {
	decode := rubytext.DecodeStrictBase64
	switch format {
	case "%s":
		if !utf8.ValidString(text) {
			return "", errors.New("The given string is invalid in its encoding. Cannot create a Binary UTF-8 representation")
		}
		return Binary(text), nil
	case "%r":
		return Binary(text), nil
	case "%b":
		return Binary(rubytext.DecodeBase64(text)), nil
	case "%u":
		decode = rubytext.DecodeURLSafeBase64
	}
	bytes, ok := decode(text)
	if !ok {
		return "", errors.New("invalid base64")
	}
	return Binary(bytes), nil
}

func semVerConstructors() []constructor {
	const words, number = `[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*`, `(0|[1-9]\d*)`
	qualifier := builtinPattern(`\A` + words + `\Z`)
	version := builtinPattern(`\A` + number + `\.` + number + `\.` + number + `(?:-` + words + `)?(?:\+` + words + `)?\Z`)
	fromParts := takes(func(c call) (value.Value, error) {
		return semver.New(c.number(0), c.number(1), c.number(2), c.text(3), c.text(4)), nil
	}, need("major", naturalNumber()), need("minor", naturalNumber()), need("patch", naturalNumber()),
		may("prerelease", qualifier), may("build", qualifier))
	return []constructor{
		takes(func(c call) (value.Value, error) { return semver.Parse(c.text(0)) }, need("str", version)),
		fromParts, fromParts.byName(),
	}
}

func semVerRangeConstructors() []constructor {
	end := variantOf(Default, &SemVerType{})
	between := func(c call) (value.Value, error) {
		ends := []*SemVer{semver.Min(), semver.Max()}
		for i := range ends {
			if version, ok := c.arg(i).(*SemVer); ok {
				ends[i] = version
			}
		}
		return semver.Between(ends[0], ends[1], c.flag(2)), nil
	}
	exclude := may("exclude_max", &BooleanType{})
	return []constructor{
		takes(func(c call) (value.Value, error) { return semver.ParseRange(c.text(0)) }, need("str", nonEmptyString())),
		takes(between, need("min", end), need("max", end), exclude),
		takes(between, need("min", end), may("max", end), exclude).byName(),
	}
}

func uriConstructors() []constructor {
	return []constructor{
		takes(func(c call) (value.Value, error) { return uri.Parse(c.text(0)) }, need("uri", nonEmptyString())),
		takes(func(c call) (value.Value, error) { return uri.Build(c.arg(0).(*value.Hash)) },
			need("hash", uriParts(nonEmptyString(), naturalNumber()))),
	}
}

func timeFormats() Param {
	format := &StringType{Size: AtLeast(2)}
	return may("format", variantOf(format, sizedArrayOf(format, AtLeast(1))))
}

// texts returns a string or an array of them as a list, and nil for an argument that is not given.
func (c call) texts(i int) []string {
	if c.arg(i) == nil {
		return nil
	}
	return mapped(value.Flatten(c.arg(i)), Interpolate)
}

func timestampConstructors() []constructor {
	parse := takes(func(c call) (value.Value, error) { return timedata.ParseTimestamp(c.text(0), c.texts(1), c.text(2)) },
		need("string", nonEmptyString()), timeFormats(), may("timezone", nonEmptyString()))
	return []constructor{
		takes(func(c call) (value.Value, error) { return timedata.At(c.env.Now()), nil }),
		takes(func(c call) (value.Value, error) {
			nanoseconds, err := timedata.FromSeconds(c.arg(0))
			if err != nil {
				return nil, err
			}
			return timedata.CheckedTimestamp(nanoseconds)
		}, need("seconds", Numeric)),
		parse, parse.byName(),
	}
}

func timespanConstructors() []constructor {
	parse := takes(func(c call) (value.Value, error) { return timedata.ParseTimespan(c.text(0), c.texts(1)) },
		need("string", nonEmptyString()), timeFormats())
	sum := func(c call) (value.Value, error) {
		var fields [7]int64
		for i := range fields {
			fields[i] = c.number(i)
		}
		return timedata.SumOfFields(c.flag(len(fields)), fields), nil
	}
	var byPosition, byName []Param
	for i, name := range []string{"days", "hours", "minutes", "seconds", "milliseconds", "microseconds", "nanoseconds"} {
		byPosition = append(byPosition, Param{Name: name, Type: &IntegerType{}, Optional: i > 3})
		byName = append(byName, may(name, &IntegerType{}))
	}
	return []constructor{
		takes(func(c call) (value.Value, error) {
			nanoseconds, err := timedata.FromSeconds(c.arg(0))
			return timedata.NewTimespan(nanoseconds), err
		}, need("seconds", Numeric)),
		parse, takes(sum, byPosition...),
		parse.byName(), takes(sum, append(byName, may("negative", &BooleanType{}))...).byName(),
	}
}
