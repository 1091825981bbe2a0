package puppet

import (
	"errors"
	"math"
	"math/big"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
)

func (f *frame) arithmetic(e *syntax.Binary, left, right value.Value) (value.Value, error) {
	if e.Op == syntax.OpAdd || e.Op == syntax.OpSubtract || e.Op == syntax.OpShiftLeft {
		switch left := left.(type) {
		case *value.Array:
			return arrayArithmetic(e.Op, left, right), nil
		case *value.Hash:
			if e.Op == syntax.OpShiftLeft {
				return nil, notApplicable(e, left)
			}
			return hashArithmetic(e.Op, left, right)
		}
	}
	switch left.(type) {
	case *types.URI, types.Binary:
		if result, handled, err := types.Arithmetic(e.Op.String(), left, right); handled {
			return result, err
		}
	}
	left, err := f.quantity(left, e.Left.Pos())
	if err != nil {
		return nil, err
	}
	if right, err = f.quantity(right, e.Right.Pos()); err != nil {
		return nil, err
	}
	if result, handled, err := types.Arithmetic(e.Op.String(), left, right); handled {
		return result, err
	}
	a, leftIsInteger := left.(value.Int)
	b, rightIsInteger := right.(value.Int)
	if leftIsInteger && rightIsInteger {
		if result, ok := smallArithmetic(e.Op, a, b); ok {
			return result, nil
		}
	}
	_, leftIsFloat := left.(value.Float)
	if _, rightIsFloat := right.(value.Float); leftIsFloat || rightIsFloat {
		return floatArithmetic(e, left, right)
	}
	return integerArithmetic(e, bigInteger(left), bigInteger(right))
}

func notApplicable(e *syntax.Binary, left value.Value) error {
	return errorAt(e.Left.Pos(), "Operator '%s' is not applicable to %s", e.Op, types.Label(left))
}

// quantity is number that also takes a time.
func (f *frame) quantity(v value.Value, at *catalog.Position) (value.Value, error) {
	switch v.(type) {
	case *types.Timestamp, *types.Timespan:
		return v, nil
	}
	return f.number(v, at)
}

// number returns v if it is a number. Puppet 7 also reads a string as one.
func (f *frame) number(v value.Value, at *catalog.Position) (value.Value, error) {
	switch v := v.(type) {
	case value.Int, value.Float, *value.BigInt:
		return v, nil
	case *value.String:
		if n, ok := types.ParseNumber(v.String()); ok {
			return n, f.c.refuseIfStrict("numeric-coercion", at,
				"The string '%s' was automatically coerced to the numerical value %s", v, types.Interpolate(n))
		}
	}
	return nil, errorAt(at, "The value '%s' (%s) cannot be converted to Numeric", types.Interpolate(v), types.Label(v))
}

func (f *frame) negate(e *syntax.Unary, v value.Value) (value.Value, error) {
	if negated, ok := types.Negate(v); ok {
		return negated, nil
	}
	v, err := f.number(v, e.Pos())
	if err != nil {
		return nil, err
	}
	return negated(v), nil
}

func negated(number value.Value) value.Value {
	if n, ok := number.(value.Float); ok {
		return -n
	}
	if n, ok := number.(value.Int); ok && n != math.MinInt64 {
		return -n
	}
	return value.NewInteger(new(big.Int).Neg(bigInteger(number)))
}

func bigInteger(v value.Value) *big.Int {
	if n, ok := v.(*value.BigInt); ok {
		return n.Int
	}
	return big.NewInt(int64(v.(value.Int)))
}

// smallArithmetic does the common cases that cannot overflow or round the wrong way.
func smallArithmetic(op syntax.Op, a, b value.Int) (value.Value, bool) {
	const limit = 1 << 31
	small := -limit < a && a < limit && -limit < b && b < limit
	switch {
	case op == syntax.OpAdd && small:
		return a + b, true
	case op == syntax.OpSubtract && small:
		return a - b, true
	case op == syntax.OpMultiply && small:
		return a * b, true
	case op == syntax.OpDivide && a >= 0 && b > 0:
		return a / b, true
	case op == syntax.OpModulo && a >= 0 && b > 0:
		return a % b, true
	}
	return nil, false
}

// integerArithmetic rounds a quotient down, as Ruby does.
func integerArithmetic(e *syntax.Binary, a, b *big.Int) (value.Value, error) {
	result := new(big.Int)
	switch e.Op {
	case syntax.OpAdd:
		result.Add(a, b)
	case syntax.OpSubtract:
		result.Sub(a, b)
	case syntax.OpMultiply:
		result.Mul(a, b)
	case syntax.OpDivide, syntax.OpModulo:
		if b.Sign() == 0 {
			return nil, errorAt(e.Right.Pos(), "Division by 0")
		}
		_, remainder := result.QuoRem(a, b, new(big.Int))
		if remainder.Sign() != 0 && remainder.Sign() != b.Sign() {
			result.Sub(result, big.NewInt(1))
			remainder.Add(remainder, b)
		}
		if e.Op == syntax.OpModulo {
			result = remainder
		}
	default:
		// A shift further than this overflows, or leaves the sign alone, whatever its length.
		distance := uint(a.BitLen() + 65)
		if length := new(big.Int).Abs(b); length.IsUint64() && length.Uint64() < uint64(distance) {
			distance = uint(length.Uint64())
		}
		if (e.Op == syntax.OpShiftLeft) == (b.Sign() >= 0) {
			result.Lsh(a, distance)
		} else {
			result.Rsh(a, distance)
		}
	}
	if !result.IsInt64() {
		return nil, errorAt(e.Pos(), "Integer overflow: operator '%s' resulted in a value outside of Puppet's Integer range, got '%#x'",
			e.Op, result)
	}
	return value.Int(result.Int64()), nil
}

func floatArithmetic(e *syntax.Binary, left, right value.Value) (value.Value, error) {
	a, b := toFloat(left), toFloat(right)
	_, leftIsFloat := left.(value.Float)
	var result float64
	switch {
	case e.Op == syntax.OpAdd:
		result = a + b
	case e.Op == syntax.OpSubtract:
		result = a - b
	case e.Op == syntax.OpMultiply:
		result = a * b
	case e.Op == syntax.OpDivide:
		result = a / b
	case leftIsFloat:
		return nil, notApplicable(e, left)
	case e.Op == syntax.OpModulo || math.IsNaN(b) || math.IsInf(b, 0):
		return nil, errorAt(e.Left.Pos(), "Operator '%s' is not applicable to an Integer when right side is a Float", e.Op)
	default:
		distance, _ := big.NewFloat(b).Int(nil)
		return integerArithmetic(e, bigInteger(left), distance)
	}
	if math.IsInf(result, 0) {
		return nil, errorAt(e.Left.Pos(), "The result of the %s expression is Infinity", e.Op)
	}
	return value.Float(result), nil
}

func toFloat(v value.Value) float64 {
	switch v := v.(type) {
	case value.Float:
		return float64(v)
	case value.Int:
		return float64(v)
	}
	n, _ := new(big.Float).SetInt(bigInteger(v)).Float64()
	return n
}

func arrayArithmetic(op syntax.Op, left *value.Array, right value.Value) value.Value {
	others := []value.Value{right}
	if op != syntax.OpShiftLeft {
		switch right := right.(type) {
		case *value.Array:
			others = right.Items
		case *value.Hash:
			others = right.Pairs().Items
		}
	}
	if op != syntax.OpSubtract {
		return value.NewArray(slices.Concat(left.Items, others)...)
	}
	// Strings, the usual items, are looked up; the rest are compared one by one, since 1 removes 1.0.
	texts := &value.Hash{}
	others = slices.DeleteFunc(slices.Clone(others), func(other value.Value) bool {
		_, isText := other.(*value.String)
		if isText {
			texts.Set(other, nil)
		}
		return isText
	})
	return value.NewArray(slices.DeleteFunc(slices.Clone(left.Items), func(item value.Value) bool {
		_, listed := texts.Get(item)
		return listed || slices.ContainsFunc(others, func(other value.Value) bool { return types.EqualWithCase(item, other) })
	})...)
}

func hashArithmetic(op syntax.Op, left *value.Hash, right value.Value) (value.Value, error) {
	result := left.Clone()
	other, isHash := right.(*value.Hash)
	array, isArray := right.(*value.Array)
	if op == syntax.OpSubtract {
		if !isHash {
			other = &value.Hash{}
			if !isArray {
				array = value.NewArray(right)
			}
			for _, key := range array.Items {
				other.Set(key, nil)
			}
		}
		result.DeleteFunc(func(entry value.Entry) bool {
			_, listed := other.Get(entry.Key)
			return listed
		})
		return result, nil
	}
	if isArray {
		return result, addItems(result, array.Items)
	}
	if !isHash {
		return nil, errors.New("Can only append an Array or a Hash to a Hash, got " + types.Label(right))
	}
	for _, entry := range other.Entries() {
		result.Set(entry.Key, entry.Value)
	}
	return result, nil
}

// addItems takes a list of pairs, or else of keys and values in turn.
func addItems(hash *value.Hash, items []value.Value) error {
	if !slices.ContainsFunc(items, func(item value.Value) bool { _, nested := item.(*value.Array); return !nested }) {
		for _, item := range items {
			pair := item.(*value.Array).Items
			if len(pair) != 2 {
				return errorAt(nil, "Wrong array length for an entry of a Hash: expected 2, was %d", len(pair))
			}
			hash.Set(pair[0], pair[1])
		}
		return nil
	}
	if len(items)%2 != 0 {
		return errors.New("An odd number of arguments for Hash: an Array that is added to one holds pairs, or keys and values")
	}
	for pair := range slices.Chunk(items, 2) {
		hash.Set(pair[0], pair[1])
	}
	return nil
}
