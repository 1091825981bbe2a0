package puppet

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"slices"
	"strings"
	"time"
)

func (f *frame) RunProgram(file string, args []string) (string, error) {
	return f.c.runProgram(f.c.files.Touch(file), args)
}

type programRun struct {
	command []string
	output  string
}

// runProgram runs a program for the function generate, unless an earlier attempt has.
func (c *compiler) runProgram(file string, args []string) (_ string, err error) {
	run, earlier := programRun{command: append([]string{file}, args...)}, c.ruby.plan.ran
	if n := len(c.ruby.ran); n < len(earlier) && slices.Equal(earlier[n].command, run.command) {
		run = earlier[n]
	} else {
		run.output, err = c.env.options.RunProgram(c.ctx, file, args)
	}
	if c.ruby.ranProgram = true; err == nil {
		c.ruby.ran = append(c.ruby.ran, run)
	}
	return run.output, err
}

func refuseProgram(context.Context, string, []string) (string, error) {
	return "", errors.New("--no-exec lets no program run")
}

// runProgram runs a program in its own folder, and takes what it prints to either stream, as Puppet does.
func runProgram(ctx context.Context, file string, args []string) (string, error) {
	command := exec.CommandContext(ctx, file, args...)
	command.Dir, command.WaitDelay = path.Dir(file), time.Second
	output, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w: %s", err, strings.TrimSpace(string(output)))
	}
	return string(output), nil
}
