package rubyapi

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// A logEntry is what a method that logs returns, and so the value of many a function.
type logEntry struct{ level, message string }

func (*logEntry) TypeName() string { return "Puppet::Util::Log" }
func (e *logEntry) String() string { return e.message }

func isLogEntry(v value.Value) bool {
	_, ok := v.(*logEntry)
	return ok
}

func logEntryMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "message to_s", Run: func(c ruby.Call) (value.Value, error) {
			return value.NewString(c.Self.(*logEntry).message), nil
		}},
		{Name: "level", Run: func(c ruby.Call) (value.Value, error) { return value.Symbol(c.Self.(*logEntry).level), nil }},
		partial(),
	}
}

func logClassMethods() []ruby.Method {
	levels := func(ruby.Call) (value.Value, error) {
		names := value.NewArray()
		for _, name := range logMethods {
			names.Append(value.Symbol(name))
		}
		return names, nil
	}
	return []ruby.Method{
		{Name: "levels", Run: levels},
		{Name: "eachlevel", Run: func(c ruby.Call) (value.Value, error) {
			names, _ := levels(c)
			return c.SendBlock(names, "each", c.Block)
		}},
		constant("level", value.Symbol("notice")),
		partial(),
	}
}

// logMethods are in the order of the levels; those after err are errors too.
var logMethods = [...]string{"debug", "info", "notice", "warning", "err", "alert", "emerg", "crit"}

func loggers(log func(c ruby.Call, level catalog.Level, text string)) []ruby.Method {
	var list []ruby.Method
	for i, name := range logMethods {
		list = append(list, ruby.Method{Name: name, Max: ruby.Any, Run: func(c ruby.Call) (value.Value, error) {
			if i == 0 && c.Block != nil {
				return nil, nil // Puppet runs such a block only when debugging
			}
			text, err := logText(c)
			if err != nil {
				return nil, err
			}
			if log(c, min(catalog.Level(i), catalog.LevelError), text); i == 0 {
				return nil, nil
			}
			return &logEntry{name, text}, nil
		}})
	}
	list[0].Unheard = func(in *ruby.Interpreter) bool { return !ofRepeatable(in).host.Logs(catalog.LevelDebug) }
	return list
}

func logText(c ruby.Call) (string, error) {
	if _, isArray := c.Arg(0).(*value.Array); len(c.Args) == 1 && !isArray {
		return c.ToS(c.Args[0])
	}
	joined, err := c.Send(value.NewArray(c.Args...), "join", value.NewString(" "))
	if err != nil {
		return "", err
	}
	return c.ToS(joined)
}

func plainLogger(c ruby.Call, level catalog.Level, text string) {
	b := ofRepeatable(c.Interpreter)
	c.Effect(func() { b.host.Log(level, text) })
}

// warnOnce returns the entry, or nil if it has seen the key before.
func (b *Bridge) warnOnce(key, message string) value.Value {
	if b.warned[key] {
		return nil
	}
	b.warned[key] = true
	b.host.Log(catalog.LevelWarning, message)
	return &logEntry{"warning", message}
}

// onceWarner is a method that logs one of its arguments, unless it has seen another before.
func onceWarner(name string, key, message int) ruby.Method {
	return ruby.Method{Name: name, Min: message + 1, Max: ruby.Any, Run: func(c ruby.Call) (value.Value, error) {
		text, err := c.ToS(c.Args[message])
		if err != nil {
			return nil, err
		}
		identity := text
		if c.Arg(key) != nil {
			if identity, err = c.ToS(c.Arg(key)); err != nil {
				return nil, err
			}
		}
		return Of(c.Interpreter).warnOnce(identity, text), nil
	}}
}

func loggingMethods() []ruby.Method {
	return append(loggers(plainLogger),
		onceWarner("deprecation_warning puppet_deprecation_warning", 1, 0),
		onceWarner("warn_once", 1, 2),
		ruby.Method{Name: "log_exception", Min: 1, Max: 3, Run: func(c ruby.Call) (value.Value, error) {
			if text, ok := c.Arg(1).(*value.String); ok {
				return c.Send(c.Self, "err", text)
			}
			return c.Send(c.Self, "err", c.Args[0])
		}},
	)
}
