package puppet

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

func numberFunctions() []*Function {
	return []*Function{
		numberFunction("abs", absoluteValue, parseDecimal),
		numberFunction("ceiling", roundedBy(math.Ceil), parseFloat),
		numberFunction("floor", roundedBy(math.Floor), parseFloat),
		{Name: "round", Signatures: []Signature{pure(round, required("val", "Numeric"))}},
	}
}

// A numberRule makes one number from another.
type numberRule func(value.Value) (value.Value, error)

// numberFunction declares a function of one number, which may also be given as a string that parse reads.
func numberFunction(name string, of numberRule, parse func(string) (value.Value, error)) *Function {
	ofString := func(c Context, args []value.Value, _ Lambda) (value.Value, error) {
		number, err := parse(stringArg(args, 0))
		if err != nil {
			return nil, fmt.Errorf("%s(): %w", name, err)
		}
		c.Warn("Passing a String to " + name + "() is deprecated: convert it to a number first")
		return of(number)
	}
	return &Function{Name: name, Signatures: []Signature{
		pure(func(args []value.Value) (value.Value, error) { return of(args[0]) }, required("val", "Numeric")),
		{Params: []Param{required("val", "String")}, Run: ofString},
	}}
}

func parseDecimal(text string) (value.Value, error) {
	for line := range strings.SplitSeq(text, "\n") { // Puppet's test is satisfied by any one line
		whole, fraction, pointed := strings.Cut(strings.TrimPrefix(line, "-"), ".")
		switch {
		case !rubytext.IsDigits(whole):
		case !pointed:
			return rubytext.ToI(text, 10), nil
		case rubytext.IsDigits(fraction):
			return value.Float(rubytext.ToF(text)), nil
		}
	}
	return nil, fmt.Errorf("requires a float or an integer, but was given the non decimal string '%s'", text)
}

func parseFloat(text string) (value.Value, error) {
	f, err := rubytext.ParseFloat(text)
	if err != nil {
		return nil, fmt.Errorf("cannot convert '%s' to a floating point value", text)
	}
	return value.Float(f), nil
}

func absoluteValue(number value.Value) (value.Value, error) {
	switch n := number.(type) {
	case value.Float:
		return value.Float(math.Abs(float64(n))), nil
	case value.Int:
		if n != math.MinInt64 {
			return max(n, -n), nil
		}
	}
	return value.NewInteger(new(big.Int).Abs(rubytext.BigOf(number))), nil
}

func roundedBy(rule func(float64) float64) numberRule {
	return func(number value.Value) (value.Value, error) {
		if f, ok := number.(value.Float); ok {
			return rubytext.Truncate(rule(float64(f)))
		}
		return number, nil
	}
}

// round adds a half in floating point, as Puppet does, even to an integer that loses digits by it.
func round(args []value.Value) (value.Value, error) {
	f, err := rubytext.ToFloat(args[0])
	if err != nil {
		return nil, err
	}
	return rubytext.Truncate(f + math.Copysign(0.5, f))
}
