package number

import (
	"crypto/rand"
	"io"
	"math/big"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/twister"
)

// A generator is the state of a Random, or as the compile's [ruby.State] that of Kernel#rand.
type generator struct {
	seed   *big.Int // nil until one is given or needed
	stream twister.Twister
}

// CopyData implements [ruby.DataCopier].
func (g *generator) CopyData() any {
	copied := *g
	return &copied
}

func (g *generator) start(seed *big.Int) { g.seed, g.stream = seed, *twister.New(seed) }

func newSeed(c ruby.Call) *big.Int { return new(big.Int).SetBytes(SecureBytes(c, 16)) }

// chance is the [ruby.State] of a compile that does not draw from the system.
type chance struct{ source io.Reader }

// ReplaceChance gives an interpreter its own source of randomness, which must never fail.
func ReplaceChance(in *ruby.Interpreter, source io.Reader) { ruby.State[chance](in).source = source }

// Chance returns the source of randomness, which is the system's unless it was replaced.
func Chance(c ruby.Call) io.Reader {
	if own := ruby.State[chance](c.Interpreter).source; own != nil {
		return own
	}
	return rand.Reader
}

// SecureBytes returns bytes from [Chance].
func SecureBytes(c ruby.Call, count int) []byte {
	bytes := make([]byte, count)
	_, _ = io.ReadFull(Chance(c), bytes) // it never fails
	return bytes
}

// generatorOf returns the receiver's generator, or else the compile's own.
func generatorOf(c ruby.Call) *generator {
	g := ruby.Data[*generator](c.Self)
	if g == nil {
		g = ruby.State[generator](c.Interpreter)
	}
	if g.seed == nil {
		g.start(newSeed(c))
	}
	return g
}

func randomConstants() []ruby.Constant {
	return []ruby.Constant{{Name: "DEFAULT", Make: func(in *ruby.Interpreter) (ruby.Value, error) {
		return in.Class("Random"), nil
	}}}
}

func drawingMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "rand", Max: 1, Run: func(c ruby.Call) (ruby.Value, error) { return Rand(c, &generatorOf(c).stream) }},
		{Name: "random_number", Max: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			return RandomNumber(c, &generatorOf(c).stream)
		}},
		{Name: "bytes", Min: 1, Run: RandomBytes(func(c ruby.Call, count int) []byte {
			return generatorOf(c).stream.Bytes(count)
		})},
		{Name: "seed", Run: func(c ruby.Call) (ruby.Value, error) { return value.NewInteger(generatorOf(c).seed), nil }},
	}
}

func randomMethods() []ruby.Method {
	return append(drawingMethods(), []ruby.Method{
		{Name: "initialize", Max: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			return nil, reseed(c, ruby.Data[*generator](c.Self))
		}},
		{Name: "==", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			own, other := generatorOf(c), ruby.Data[*generator](c.Args[0])
			return value.Bool(other != nil && other.seed != nil && own.seed.Cmp(other.seed) == 0 && own.stream == other.stream), nil
		}},
	}...)
}

func randomClassMethods() []ruby.Method {
	return append(drawingMethods(), []ruby.Method{
		{Name: "srand", Max: 1, Run: srand},
		{Name: "new_seed", Run: func(c ruby.Call) (ruby.Value, error) { return value.NewInteger(newSeed(c)), nil }},
		{Name: "urandom", Min: 1, Run: RandomBytes(SecureBytes)},
	}...)
}

// RandomBytes makes a method that returns as many bytes as its argument says.
func RandomBytes(draw func(c ruby.Call, count int) []byte) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		count, err := c.ToInt(c.Args[0])
		if err != nil {
			return nil, err
		}
		if count < 0 || count > ruby.MaxSize {
			return nil, c.Raise("ArgumentError", "negative string size (or size too big)")
		}
		return value.NewBinaryString(string(draw(c, count))), nil
	}
}

func reseed(c ruby.Call, g *generator) error {
	if len(c.Args) == 0 {
		g.start(newSeed(c))
		return nil
	}
	seed, err := toInteger(c.Interpreter, c.Args[0])
	if err == nil {
		g.start(seed)
	}
	return err
}

func srand(c ruby.Call) (ruby.Value, error) {
	g := ruby.State[generator](c.Interpreter)
	previous := g.seed
	if previous == nil {
		previous = newSeed(c)
	}
	return value.NewInteger(previous), reseed(c, g)
}

// A Source draws numbers evenly, as a [twister.Twister] does.
type Source interface {
	Float() float64
	FloatInclusive() float64
	BelowBig(n *big.Int) *big.Int
}

// Rand is Random#rand with the numbers of source.
func Rand(c ruby.Call, source Source) (ruby.Value, error) {
	if len(c.Args) == 0 {
		return value.Float(source.Float()), nil
	}
	drawn, err := draw(c.Interpreter, source, c.Args[0])
	if drawn == nil && err == nil {
		err = c.Raise("ArgumentError", "invalid argument - %s", rubytext.ToS(c.Args[0]))
	}
	return drawn, err
}

// RandomNumber is Random#random_number, which gives a float where [Rand] would refuse its argument.
func RandomNumber(c ruby.Call, source Source) (ruby.Value, error) {
	drawn, err := draw(c.Interpreter, source, c.Arg(0))
	if drawn == nil && err == nil {
		drawn = value.Float(source.Float())
	}
	return drawn, err
}

func kernelRand(c ruby.Call) (ruby.Value, error) {
	c.Self = nil
	source := &generatorOf(c).stream
	if r, ok := c.Arg(0).(*ruby.Range); ok {
		return drawWithin(c.Interpreter, source, r)
	}
	if !value.Truthy(c.Arg(0)) {
		return value.Float(source.Float()), nil
	}
	limit, err := toInteger(c.Interpreter, c.Args[0])
	if err != nil {
		return nil, err
	}
	c.Args[0] = value.NewInteger(new(big.Int).Abs(limit))
	return RandomNumber(c, source)
}

// draw returns a number below a limit or within a range, or nil if there is none.
func draw(in *ruby.Interpreter, source Source, limit ruby.Value) (ruby.Value, error) {
	switch limit := limit.(type) {
	case nil:
		return nil, nil
	case *ruby.Range:
		return drawWithin(in, source, limit)
	case value.Float:
		if limit == 0 {
			return value.Float(source.Float()), nil
		}
		return drawWithin(in, source, &ruby.Range{Begin: value.Float(0), End: limit, Exclusive: true})
	}
	n, err := toInteger(in, limit)
	if err != nil || n.Sign() <= 0 {
		return nil, err
	}
	return value.NewInteger(source.BelowBig(n)), nil
}

func drawWithin(in *ruby.Interpreter, source Source, r *ruby.Range) (ruby.Value, error) {
	if r.Begin == nil || r.End == nil || !isFinite(r.Begin) || !isFinite(r.End) {
		return nil, in.Raise("Errno::EDOM", "Numerical argument out of domain")
	}
	size, _, err := in.TrySend(r.End, "-", r.Begin)
	if err != nil || kindOf(size) == otherKind {
		return nil, err
	}
	var offset ruby.Value
	switch width := floatOf(size); {
	case width < 0 || width == 0 && r.Exclusive:
		return nil, nil
	case kindOf(size) == integerKind && r.Exclusive:
		offset = value.NewInteger(source.BelowBig(rubytext.BigOf(size)))
	case kindOf(size) == integerKind:
		offset = value.NewInteger(source.BelowBig(new(big.Int).Add(rubytext.BigOf(size), big.NewInt(1))))
	case width == 0:
		offset = value.Float(0)
	case r.Exclusive:
		offset = value.Float(source.Float() * width)
	default:
		offset = value.Float(source.FloatInclusive() * width)
	}
	return in.Send(r.Begin, "+", offset)
}
