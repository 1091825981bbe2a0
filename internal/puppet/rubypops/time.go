package rubypops

import (
	"errors"
	"math/big"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/puppet/types/timedata"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

const (
	inTime = "Puppet::Pops::Time::"
	second = 1_000_000_000
)

func timeClasses() []ruby.Definition {
	return []ruby.Definition{
		{Name: "Puppet::Pops::Time", Module: true, Constants: func() []ruby.Constant {
			return []ruby.Constant{{Name: "NSECS_PER_SEC", Value: value.Int(second)}}
		}},
		{Name: inTime + "TimeData", Super: "Numeric", Methods: timeMethods},
		{Name: inTime + "Timespan", Super: inTime + "TimeData", Wraps: wraps[*types.Timespan],
			Methods: timespanMethods, ClassMethods: timespanClassMethods},
		{Name: inTime + "Timestamp", Super: inTime + "TimeData", Wraps: wraps[*types.Timestamp],
			Methods: timestampMethods, ClassMethods: timestampClassMethods},
	}
}

func timeMethods() []ruby.Method {
	list := valueMethods(
		reader("nsecs", func(t timedata.Time) value.Value { return value.NewInteger(t.Nanoseconds()) }),
		reader("to_i to_int", func(t timedata.Time) value.Value { return value.NewInteger(timedata.WholeSeconds(t)) }),
		reader("to_f", func(t timedata.Time) value.Value { return value.Float(timedata.Seconds(t)) }),
		function("==", 1, 1, func(c ruby.Call) (ruby.Value, error) { return value.Bool(types.Equal(c.Self, c.Arg(0))), nil }),
		spaceship(),
	)
	for _, operator := range []string{"+", "-", "*", "/", "%"} {
		list = append(list, function(operator, 1, 1, func(c ruby.Call) (ruby.Value, error) {
			result, _, err := types.Arithmetic(operator, c.Self, c.Arg(0))
			if errors.Is(err, timedata.ErrDivisionByZero) {
				err = c.Raise("ZeroDivisionError", "divided by 0")
			}
			return result, err
		}))
	}
	return list
}

func spaceship() ruby.Method {
	return function("<=>", 1, 1, func(c ruby.Call) (ruby.Value, error) {
		if order, err := types.Order(c.Self, c.Arg(0)); err == nil {
			return value.Int(order), nil
		}
		return nil, nil
	})
}

func timespanMethods() []ruby.Method {
	list := []ruby.Method{
		reader("negative?", func(t *types.Timespan) value.Value { return value.Bool(t.Nanoseconds().Sign() < 0) }),
		reader("-@", func(t *types.Timespan) value.Value {
			negated, _ := types.Negate(t)
			return negated
		}),
		method("format", 1, 1, func(c ruby.Call, t *types.Timespan) (value.Value, error) {
			text, err := t.Format(types.Interpolate(c.Arg(0)))
			return value.NewString(text), err
		}),
	}
	for _, unit := range []struct {
		name        string
		size, count int64
	}{
		{"days total_days", 86400 * second, 0}, {"hours", 3600 * second, 24}, {"minutes", 60 * second, 60},
		{"seconds", second, 60}, {"milliseconds", 1e6, 1000}, {"nanoseconds", 1, second},
		{"total_hours", 3600 * second, 0}, {"total_minutes", 60 * second, 0}, {"total_seconds", second, 0},
		{"total_milliseconds", 1e6, 0}, {"total_microseconds", 1e3, 0}, {"total_nanoseconds", 1, 0},
	} {
		list = append(list, reader(unit.name, func(t *types.Timespan) value.Value {
			n := new(big.Int).Abs(t.Nanoseconds())
			if n.Div(n, big.NewInt(unit.size)); unit.count > 0 {
				n.Mod(n, big.NewInt(unit.count))
			}
			return value.NewInteger(n)
		}))
	}
	return list
}

func fromNanoseconds[T value.Value](create func(*big.Int) T) ruby.Method {
	return function("new", 1, 1, func(c ruby.Call) (ruby.Value, error) {
		n, err := rubytext.ToInteger(c.Arg(0))
		if err != nil {
			return nil, err
		}
		return create(rubytext.BigOf(n)), nil
	})
}

func timespanClassMethods() []ruby.Method {
	return []ruby.Method{
		fromNanoseconds(timedata.NewTimespan), creator("parse from_hash from_string_hash from_fields_hash", "Timespan"),
		function("from_fields", 5, 8, func(c ruby.Call) (ruby.Value, error) {
			span, err := types.New(nil, core("Timespan"), c.Args[1:])
			if negated, ok := types.Negate(span); ok && value.Truthy(c.Arg(0)) {
				return negated, nil
			}
			return span, err
		}),
	}
}

func timestampMethods() []ruby.Method {
	return []ruby.Method{
		method("format", 1, 2, func(c ruby.Call, t *types.Timestamp) (value.Value, error) {
			text, err := t.Format(types.Interpolate(c.Arg(0)), types.Interpolate(c.Arg(1)))
			return value.NewString(text), err
		}),
		{Name: "to_time", Run: func(c ruby.Call) (ruby.Value, error) {
			t, err := as[*types.Timestamp](c, c.Self)
			if err != nil {
				return nil, err
			}
			moment, err := c.Send(c.Class("Time"), "at",
				value.Int(t.Time().Unix()), value.Int(t.Time().Nanosecond()), value.Symbol("nsec"))
			if err != nil {
				return nil, err
			}
			return c.Send(moment, "utc")
		}},
	}
}

func timestampClassMethods() []ruby.Method {
	return []ruby.Method{
		fromNanoseconds(timedata.NewTimestamp), creator("now from_hash", "Timestamp"),
		function("parse", 1, 3, func(c ruby.Call) (ruby.Value, error) {
			var formats []string
			for _, format := range value.Flatten(c.Arg(1)) {
				if text, ok := value.Text(format); ok {
					formats = append(formats, text)
				}
			}
			zone, _ := value.Text(c.Arg(2))
			return timedata.ParseTimestamp(types.Interpolate(c.Arg(0)), formats, zone)
		}),
		{Name: "from_time", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			digits, err := c.Send(c.Arg(0), "strftime", value.NewString("%s%N"))
			if err != nil {
				return nil, err
			}
			return timedata.NewTimestamp(rubytext.BigOf(rubytext.ToI(types.Interpolate(digits), 10))), nil
		}},
	}
}
