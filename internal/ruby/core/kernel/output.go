package kernel

import (
	"io"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// A console is $stdout or $stderr, which write to the host.
type console struct{ errors bool }

func newConsole(in *ruby.Interpreter, errors bool) ruby.Value {
	return ruby.NewObject(in.Class("IO::Console"), console{errors})
}

func consoleMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "write print", Max: ruby.Any, Run: consoleWrite},
		{Name: "<<", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			_, err := consoleWrite(c)
			return c.Self, err
		}},
		{Name: "puts", Max: ruby.Any, Run: consolePuts},
		{Name: "flush", Run: returnSelf},
		{Name: "sync=", Min: 1, Run: returnNil},
		{Name: "tty? isatty", Run: returnFalse},
	}
}

func consoleWrite(c ruby.Call) (ruby.Value, error) {
	c.Unrepeatable()
	out, size := c.Host.Stdout, 0
	if ruby.Data[console](c.Self).errors {
		out = c.Host.Stderr
	}
	for _, arg := range c.Args {
		text, err := c.ToS(arg)
		if err != nil {
			return nil, err
		}
		if _, err := io.WriteString(out, text); err != nil {
			return nil, c.Wrap("IOError", err)
		}
		size += len(text)
	}
	if c.Name() == "print" {
		return nil, nil
	}
	return value.Int(size), nil
}

func consolePuts(c ruby.Call) (ruby.Value, error) {
	lines := value.Flatten(c.Args...)
	if len(lines) == 0 {
		lines = []ruby.Value{nil}
	}
	for _, line := range lines {
		text, err := c.ToS(line)
		if err == nil {
			_, err = c.Send(c.Self, "write", value.NewString(strings.TrimSuffix(text, "\n")+"\n"))
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func outputFunctions() []ruby.Method {
	return []ruby.Method{
		{Name: "puts print", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			return nil, sendTo(c, "$stdout", c.Name(), c.Args...)
		}},
		{Name: "p", Max: ruby.Any, Run: printInspected},
		{Name: "warn", Max: ruby.Any, Keywords: "uplevel category", Run: warn},
	}
}

func sendTo(c ruby.Call, global, method string, args ...ruby.Value) error {
	stream, err := c.Global(global)
	if err == nil {
		_, err = c.Send(stream, method, args...)
	}
	return err
}

func printInspected(c ruby.Call) (ruby.Value, error) {
	for _, arg := range c.Args {
		text, err := c.Inspect(arg)
		if err == nil {
			err = sendTo(c, "$stdout", "write", value.NewString(text+"\n"))
		}
		if err != nil {
			return nil, err
		}
	}
	if len(c.Args) > 1 {
		return value.NewArray(c.Args...), nil
	}
	return c.Arg(0), nil
}

func warn(c ruby.Call) (ruby.Value, error) {
	if len(c.Args) == 0 {
		return nil, nil
	}
	return nil, sendTo(c, "$stderr", "puts", c.Args...)
}
