package collection

import (
	"cmp"
	"math"
	"math/big"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A sequence is the numbers from the start of a range, a step apart.
type sequence struct {
	ruby.Range
	step ruby.Value
}

// sequenceOf returns the sequence that a call of step stands for, or nil for any other call.
func sequenceOf(in *ruby.Interpreter, receiver ruby.Value, method string, args []ruby.Value) *sequence {
	if method != "step" && method != "%" {
		return nil
	}
	s := &sequence{Range: ruby.Range{Begin: receiver}}
	if r, ok := receiver.(*ruby.Range); ok {
		s.Range, args = *r, append([]ruby.Value{r.End}, args...)
	}
	for i, arg := range args {
		if options, ok := arg.(*value.Hash); ok {
			to, _ := options.Get(value.Symbol("to"))
			s.End = cmp.Or(s.End, to)
			s.step, _ = options.Get(value.Symbol("by"))
		} else if i == 0 {
			s.End = arg
		} else {
			s.step = arg
		}
	}
	if s.step = cmp.Or[ruby.Value](s.step, value.Int(1)); !isNumeric(in, cmp.Or(s.Begin, s.End)) {
		return nil
	}
	return s
}

func sequenceMethods() []ruby.Method {
	part := func(get func(*sequence) ruby.Value) ruby.Func {
		return func(c ruby.Call) (ruby.Value, error) {
			s := enumeratorOf(c).sequence
			if s == nil {
				return nil, uninitialized(c)
			}
			return get(s), nil
		}
	}
	parts := part(func(s *sequence) ruby.Value { return pair(&s.Range, s.step) })
	return []ruby.Method{
		{Name: "begin", Run: part(func(s *sequence) ruby.Value { return s.Begin })},
		{Name: "end", Run: part(func(s *sequence) ruby.Value { return s.End })},
		{Name: "step", Run: part(func(s *sequence) ruby.Value { return s.step })},
		{Name: "exclude_end?", Run: part(func(s *sequence) ruby.Value { return value.Bool(s.Exclusive) })},
		{Name: "last", Max: 1, Run: sequenceLast},
		{Name: "== === eql?", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			own, err := parts(c)
			if other, ok := ruby.DataOf[*enumerator](c.Args[0]); ok && other.sequence != nil && err == nil {
				return boolean(c.Equal(own, pair(&other.sequence.Range, other.sequence.step)))
			}
			return boolean(false, err)
		}},
		{Name: "hash", Run: func(c ruby.Call) (ruby.Value, error) {
			own, err := parts(c)
			return rubytext.Hash(own), err
		}},
		{Name: "inspect to_s", Run: func(c ruby.Call) (ruby.Value, error) {
			e := enumeratorOf(c)
			receiver, call, err := e.describe(c)
			if _, isRange := e.receiver.(*ruby.Range); isRange {
				receiver = "(" + receiver + ")"
			}
			return value.NewString("(" + receiver + "." + call + ")"), err
		}},
	}
}

func sequenceLast(c ruby.Call) (ruby.Value, error) {
	if s := enumeratorOf(c).sequence; s != nil && s.End == nil {
		return nil, c.Raise("RangeError", "cannot get the last element of endless arithmetic sequence")
	}
	items, err := gather(c)
	if c.Self = value.NewArray(items...); err != nil {
		return nil, err
	}
	return arrayLast(c)
}

func rangeStep(c ruby.Call) (ruby.Value, error) {
	r, step := rangeOf(c), cmp.Or[ruby.Value](c.Arg(0), value.Int(1))
	if !isNumeric(c.Interpreter, step) {
		return nil, c.ConversionError(step, "Integer")
	}
	numbers := sequenceOf(c.Interpreter, r, "step", c.Args)
	switch sign, err := c.Compare(step, value.Int(0)); {
	case err != nil:
		return nil, err
	case sign == 0:
		return nil, c.Raise("ArgumentError", "step can't be 0")
	case c.Block == nil:
		return c.Enumerator()
	case sign < 0:
		return nil, c.Raise("ArgumentError", "step can't be negative")
	case numbers != nil:
		return r, numbers.walk(c, yielder(c))
	}
	stride, err := c.ToInt(step)
	if err != nil {
		return nil, err
	}
	index := -1
	return r, walkRange(c, r, func(v ruby.Value) error {
		if index++; index%max(stride, 1) != 0 {
			return nil
		}
		return failure(c.Block.Call(v))
	})
}

func (s *sequence) walk(c ruby.Call, visit func(ruby.Value) error) error {
	direction, err := c.Compare(s.step, value.Int(0))
	switch {
	case err != nil:
		return err
	case s.Begin == nil:
		return cannotIterate(c, nil)
	case !s.hasFloat():
		return progress(c, &s.Range, direction, func(v ruby.Value) (ruby.Value, error) { return c.Send(v, "+", s.step) }, visit)
	}
	f, err := s.floats(c)
	for i, size := 0.0, f.size(); i < size && err == nil; i++ {
		x := f.begin
		if i > 0 {
			x += float64(i * f.step) // the conversion keeps the two operations from being fused
		}
		if !s.Exclusive && (x-f.end)*f.step > 0 {
			x = f.end
		}
		err = cmp.Or(visit(value.Float(x)), c.Tick())
	}
	return err
}

func (s *sequence) hasFloat() bool {
	for _, v := range []ruby.Value{s.Begin, s.End, s.step} {
		if _, ok := v.(value.Float); ok {
			return true
		}
	}
	return false
}

type floatSequence struct {
	begin, end, step float64
	exclusive        bool
}

func (s *sequence) floats(c ruby.Call) (floatSequence, error) {
	begin, beginErr := c.ToFloat(s.Begin)
	step, stepErr := c.ToFloat(s.step)
	end, endErr := c.ToFloat(cmp.Or[ruby.Value](s.End, value.Float(math.Copysign(math.Inf(1), step))))
	return floatSequence{begin, end, step, s.Exclusive}, cmp.Or(beginErr, stepErr, endErr)
}

// size allows for rounding, so that 0.1 three times reaches 0.3.
func (f floatSequence) size() float64 {
	const epsilon = 0x1p-52
	steps := (f.end - f.begin) / f.step
	slack := min((math.Abs(f.begin)+math.Abs(f.end)+math.Abs(f.end-f.begin))/math.Abs(f.step)*epsilon, 0.5)
	switch {
	case (f.end-f.begin)*f.step < 0 || f.exclusive && f.begin == f.end:
		return 0
	case math.IsInf(f.step, 0):
		return 1
	case !f.exclusive:
		return math.Floor(steps+slack) + 1
	}
	size := math.Floor(max(steps-slack, 0)) + 1
	if next := f.begin + float64(size*f.step); (f.end-next)*f.step > 0 {
		size++
	}
	return size
}

func (s *sequence) size(c ruby.Call) (ruby.Value, error) {
	if isInteger(s.Begin) && isInteger(s.End) && isInteger(s.step) && s.step != value.Int(0) {
		distance := new(big.Int).Sub(rubytext.BigOf(s.End), rubytext.BigOf(s.Begin))
		if distance.Sign()*rubytext.BigOf(s.step).Sign() < 0 {
			return value.Int(0), nil
		}
		steps, rest := distance.QuoRem(distance, rubytext.BigOf(s.step), new(big.Int))
		if !s.Exclusive || rest.Sign() != 0 {
			steps.Add(steps, big.NewInt(1))
		}
		return value.NewInteger(steps), nil
	}
	f, err := s.floats(c)
	if size := f.size(); err == nil && !math.IsInf(size, 0) {
		return c.Send(value.Float(size), "to_i")
	}
	return infinity(), err
}
