// Package cli is the command line: it turns flags into options, runs a command and chooses the exit status.
//
// Results go to stdout and the log to stderr. Nothing below this package prints or exits.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	urfave "github.com/urfave/cli/v2"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/suggest"
	"github.com/purser-iac/purser/interpreter"
)

// The exit statuses.
const (
	statusOK          = 0
	statusBadInput    = 1
	statusUsage       = 64
	statusFault       = 70
	statusInterrupted = 130
)

// A usageError is a mistake in the command line, or in the defaults for it.
type usageError struct{ text string }

func (e *usageError) Error() string { return e.text }

func usagef(format string, args ...any) error { return &usageError{fmt.Sprintf(format, args...)} }

// didYouMean returns a hint to add to a message, or "".
func didYouMean(name string, known []string) string {
	if nearest := suggest.Nearest(name, known); nearest != "" {
		return "; did you mean '" + nearest + "'?"
	}
	return ""
}

// Main runs the command line of this process and returns its exit status.
func Main() int {
	if len(os.Args) > 1 && os.Args[1] == "compile" {
		tuneForOneCompile() // before the command line is read, which then gains too
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	return run(ctx, os.Args[1:], os.Stdout, os.Stderr)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (status int) {
	defer func() {
		if fault := recover(); fault != nil {
			failure := &interpreter.Fault{Text: fmt.Sprint(fault), Stack: string(debug.Stack())}
			fmt.Fprintln(stderr, "purser:", report.Printable(failure.Error()))
			status = statusFault
		}
	}()
	all := commands()
	var help strings.Builder // the library would not say that it could not print
	app := &urfave.App{
		Name:           "purser",
		Usage:          purpose,
		UsageText:      "purser COMMAND [flags] TARGET",
		Version:        ownVersion(),
		Writer:         &help,
		ErrWriter:      stderr,
		OnUsageError:   func(_ *urfave.Context, err error, _ bool) error { return err },
		ExitErrHandler: func(*urfave.Context, error) {},
		Action:         func(c *urfave.Context) error { return noSuchCommand(c.Args().First(), all) },
	}
	args, err := flagsFirst(args, all)
	for _, cmd := range all {
		if len(args) > 0 && args[0] != cmd.name && commandNamed(args[0], all) != nil {
			continue // only help needs the others
		}
		app.Commands = append(app.Commands, cmd.declare(func(c *urfave.Context) error {
			call, err := newInvocation(c, cmd, all, stdout)
			if err == nil {
				status = call.runReporting(ctx, cmd)
			}
			return err
		}))
	}
	if err == nil {
		err = app.RunContext(ctx, append([]string{app.Name}, args...))
	}
	if err != nil {
		fmt.Fprintf(stderr, "purser: %s\nRun 'purser help' for usage.\n", report.Printable(err.Error()))
		return statusUsage
	}
	if help.Len() > 0 {
		if _, err := io.WriteString(stdout, help.String()); err != nil {
			fmt.Fprintln(stderr, "purser:", err)
			return statusBadInput
		}
	}
	return status
}

func noSuchCommand(name string, all []*command) error {
	if name == "" {
		return usagef("no command given")
	}
	names := []string{"help"}
	for _, cmd := range all {
		names = append(names, cmd.name)
	}
	return usagef("unknown command '%s'%s", name, didYouMean(name, names))
}

// An invocation is a command with its settings and its outputs.
type invocation struct {
	settings
	stdout io.Writer
	stderr io.Writer
	log    *report.Log
}

func newInvocation(c *urfave.Context, cmd *command, all []*command, stdout io.Writer) (*invocation, error) {
	chosen, err := resolve(c, cmd, all)
	if err != nil {
		return nil, err
	}
	chosen.output.Colour = chosen.colours(stdout)
	return &invocation{*chosen, stdout, c.App.ErrWriter, report.NewLog(c.App.ErrWriter, report.LogOptions{
		Level:  chosen.logLevel,
		Format: chosen.logFormat,
		Colour: chosen.colours(c.App.ErrWriter),
		Root:   chosen.here,
	})}, nil
}

// fail logs an error, and returns the status for it.
func (call *invocation) fail(about report.Subject, err error) int {
	if errors.Is(err, context.Canceled) {
		call.log.Print(about, catalog.Message{Level: catalog.LevelError, Text: "Interrupted"})
	} else {
		call.log.Print(about, report.Messages(nil, err)...)
	}
	return statusOf(err)
}

func statusOf(err error) int {
	var fault *interpreter.Fault
	var usage *usageError
	switch {
	case err == nil:
		return statusOK
	case errors.As(err, &usage):
		return statusUsage
	case errors.As(err, &fault):
		return statusFault
	case errors.Is(err, context.Canceled):
		return statusInterrupted
	}
	return statusBadInput
}
