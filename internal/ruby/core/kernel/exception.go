package kernel

import (
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

func exceptionClasses() []ruby.Definition {
	definitions := []ruby.Definition{
		{Name: "Exception", Methods: exceptionMethods, ClassMethods: func() []ruby.Method {
			return []ruby.Method{{Name: "exception", Max: ruby.Any, Run: newInstance}}
		}},
		{Name: "NameError", Methods: details("name receiver")},
		{Name: "KeyError", Methods: details("key receiver")},
		{Name: "FrozenError", Methods: details("receiver")},
		{Name: "StopIteration", Methods: details("result")},
		{Name: "LoadError", Methods: details("path")},
		{Name: "UncaughtThrowError", Methods: details("tag value")},
		{Name: "SystemExit", Methods: details("status")},
		{Name: "SystemCallError", Methods: systemErrorMethods},
	}
	for _, family := range [...]struct{ super, names string }{
		{"Exception", "ScriptError NoMemoryError SecurityError SignalException SystemExit SystemStackError"},
		{"ScriptError", "LoadError NotImplementedError SyntaxError"},
		{"StandardError", "ArgumentError EncodingError FiberError IOError IndexError LocalJumpError NameError RangeError " +
			"RegexpError RuntimeError SystemCallError ThreadError TypeError ZeroDivisionError NoMatchingPatternError"},
		{"ArgumentError", "UncaughtThrowError"},
		{"IOError", "EOFError"},
		{"IndexError", "KeyError StopIteration"},
		{"NameError", "NoMethodError"},
		{"NoMatchingPatternError", "NoMatchingPatternKeyError"},
		{"RangeError", "FloatDomainError"},
		{"RuntimeError", "FrozenError"},
	} {
		for name := range strings.SplitSeq(family.names, " ") {
			definitions = append(definitions, ruby.Definition{Name: name, Super: family.super})
		}
	}
	return append(definitions, ruby.Definition{Name: "Errno", Module: true}) // its classes come from the list of standard names
}

func exception(c ruby.Call) *ruby.Exception { return ruby.Data[*ruby.Exception](c.Self) }

func exceptionMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "initialize", Max: ruby.Any, Run: getter(func(c ruby.Call) ruby.Value {
			exception(c).Text = c.Arg(0)
			return nil
		})},
		{Name: "exception", Max: 1, Run: getter(withMessage)},
		{Name: "to_s", Run: exceptionText},
		{Name: "message", Run: func(c ruby.Call) (ruby.Value, error) { return c.Send(c.Self, "to_s") }},
		{Name: "full_message", Keywords: "highlight order", Run: getter(fullMessage)},
		{Name: "inspect", Run: inspectException},
		{Name: "cause", Run: getter(func(c ruby.Call) ruby.Value { return exception(c).Cause })},
		{Name: "backtrace", Run: getter(backtrace)},
		{Name: "backtrace_locations", Run: getter(func(c ruby.Call) ruby.Value {
			return arrayOf(traceOf(c), func(at ruby.Location) ruby.Value { return newLocation(c.Interpreter, at) })
		})},
		{Name: "set_backtrace", Min: 1, Run: getter(setBacktrace)},
		{Name: "==", Min: 1, Run: predicate(func(c ruby.Call) bool {
			other, ok := ruby.DataOf[*ruby.Exception](c.Args[0])
			return ok && other.Object.Class() == c.ClassOf(c.Self) && other.Error() == exception(c).Error() &&
				other.File == exception(c).File && other.Line == exception(c).Line
		})},
	}
}

// details gives a class methods that return what its exceptions were given by keyword, or by the interpreter.
func details(names string) func() []ruby.Method {
	return func() []ruby.Method {
		return []ruby.Method{
			{Name: names, Run: getter(func(c ruby.Call) ruby.Value { return exception(c).Detail(c.Name()) })},
			{Name: "initialize", Max: 3, Keywords: names, Run: getter(func(c ruby.Call) ruby.Value {
				e := exception(c)
				e.Text = c.Arg(0)
				e.SetDetail("name", c.Arg(1))
				for name := range strings.SplitSeq(names, " ") {
					if v, given := c.Keyword(name); given {
						e.SetDetail(name, v)
					}
				}
				return nil
			})},
		}
	}
}

func systemErrorText(class string) string {
	switch strings.TrimPrefix(class, "Errno::") {
	case "ENOENT":
		return "No such file or directory"
	case "EACCES":
		return "Permission denied"
	case "EEXIST":
		return "File exists"
	case "EISDIR":
		return "Is a directory"
	case "ENOTDIR":
		return "Not a directory"
	case "EINVAL":
		return "Invalid argument"
	case "EPERM":
		return "Operation not permitted"
	}
	return class
}

func systemErrorMethods() []ruby.Method {
	return []ruby.Method{{Name: "initialize", Max: 2, Run: func(c ruby.Call) (ruby.Value, error) {
		text := systemErrorText(c.ClassOf(c.Self).Name())
		if strings.HasPrefix(text, "Errno::") || c.Arg(1) != nil {
			return nil, c.Unsupported(c.ClassOf(c.Self).Name() + ".new")
		}
		detail, err := c.ToS(c.Arg(0))
		if c.Arg(0) != nil {
			text += " - " + detail
		}
		exception(c).Text = value.NewString(text)
		return nil, err
	}}}
}

func withMessage(c ruby.Call) ruby.Value {
	if len(c.Args) == 0 || c.Args[0] == c.Self {
		return c.Self
	}
	copied := c.Dup(c.Self, true)
	ruby.Data[*ruby.Exception](copied).Text = c.Args[0]
	return copied
}

func exceptionText(c ruby.Call) (ruby.Value, error) {
	switch given := exception(c).Text.(type) {
	case nil:
		return value.NewString(c.ClassOf(c.Self).String()), nil
	case *value.String:
		return given, nil
	default:
		text, err := c.ToS(given)
		return value.NewString(text), err
	}
}

// traceOf returns where the exception was raised, which tells of the callers of any work under way.
func traceOf(c ruby.Call) []ruby.Location {
	c.Unrepeatable()
	return exception(c).Trace
}

func fullMessage(c ruby.Call) ruby.Value {
	e := exception(c)
	text := e.Error() + " (" + e.ClassName() + ")"
	for i, at := range traceOf(c) {
		if i == 0 {
			text = at.String() + ": " + text + "\n"
		} else {
			text += "\tfrom " + at.String() + "\n"
		}
	}
	return value.NewString(text)
}

func inspectException(c ruby.Call) (ruby.Value, error) {
	text, err := c.ToS(c.Self)
	if text == "" {
		return value.NewString(exception(c).ClassName()), err
	}
	return value.NewString("#<" + exception(c).ClassName() + ": " + text + ">"), nil
}

func backtrace(c ruby.Call) ruby.Value {
	e := exception(c)
	if given := e.Detail("backtrace"); given != nil || e.Trace == nil {
		return given
	}
	return arrayOf(traceOf(c), func(at ruby.Location) ruby.Value { return value.NewString(at.String()) })
}

func setBacktrace(c ruby.Call) ruby.Value {
	lines := c.Args[0]
	if _, one := lines.(*value.String); one {
		lines = value.NewArray(lines)
	}
	exception(c).SetDetail("backtrace", lines)
	return lines
}

func raise(c ruby.Call) (ruby.Value, error) {
	cause, hasCause := c.Keyword("cause")
	if hasCause {
		if c.Keywords.Delete(value.Symbol("cause")); c.Keywords.Len() == 0 {
			c.Args = c.Args[:len(c.Args)-1]
		}
	}
	if len(c.Args) > 3 {
		return nil, c.ArityError(len(c.Args), 0, 3)
	}
	made, err := makeException(c)
	if err != nil {
		return nil, err
	}
	e, ok := ruby.DataOf[*ruby.Exception](made)
	if !ok {
		return nil, c.Raise("TypeError", "exception object expected")
	}
	if len(c.Args) == 3 {
		if _, err := c.Send(made, "set_backtrace", c.Args[2]); err != nil {
			return nil, err
		}
	}
	if e = c.Throw(e); hasCause {
		e.Cause = cause
	}
	return nil, e
}

func makeException(c ruby.Call) (ruby.Value, error) {
	if len(c.Args) == 0 {
		if current, err := c.Global("$!"); current != nil || err != nil {
			return current, err
		}
		return c.New("RuntimeError", value.NewString(""))
	}
	if _, isText := c.Args[0].(*value.String); isText && len(c.Args) == 1 {
		return c.New("RuntimeError", c.Args[0])
	}
	if _, ok := c.MethodOf(c.Args[0], "exception"); !ok {
		return nil, c.Raise("TypeError", "exception class/object expected")
	}
	return c.Send(c.Args[0], "exception", c.Args[1:min(2, len(c.Args))]...)
}
