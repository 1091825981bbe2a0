package classifier

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/purser-iac/purser/internal/textfile"
	"github.com/purser-iac/purser/interpreter/puppet"
)

const (
	maxAnswer    = 16 << 20
	maxComplaint = 2 << 10
)

func absolute(base, file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(base, file)
}

// findCommand splits a command at white space, as Puppet does, unless the whole of it names a file.
func findCommand(base, written string) ([]string, error) {
	words := strings.Fields(written)
	if _, err := os.Stat(absolute(base, written)); err == nil || len(words) == 0 {
		words = []string{written}
	}
	program := absolute(base, words[0])
	if _, err := os.Stat(program); err != nil && filepath.Base(words[0]) == words[0] {
		program = words[0]
	}
	found, err := exec.LookPath(program)
	switch {
	case errors.Is(err, os.ErrPermission):
		return nil, errors.New("it is not executable, and its name does not end in .yaml")
	case err != nil:
		return nil, errors.New("there is no such folder, file or program")
	}
	return append([]string{found}, words[1:]...), nil
}

func (c *Classifier) ask(ctx context.Context, certname string) (puppet.Classification, error) {
	running, stop := context.WithTimeout(ctx, c.options.Timeout)
	defer stop()
	output, complaint := &bounded{limit: maxAnswer, whenFull: stop}, &bounded{limit: maxComplaint}
	command := exec.CommandContext(running, c.command[0], slices.Concat(c.command[1:], []string{certname})...)
	command.Dir, command.Stdout, command.Stderr, command.WaitDelay = c.options.Base, output, complaint, time.Second
	endWithChildren(command)
	err := command.Run()

	var problem string
	switch {
	case ctx.Err() != nil:
		return puppet.Classification{}, ctx.Err()
	case output.full:
		problem = "it printed more than 16 MiB"
	case err != nil && running.Err() != nil:
		problem = "it gave no answer in " + c.options.Timeout.String()
	case err != nil && !errors.Is(err, exec.ErrWaitDelay): // that is a success which left something running
		problem = err.Error()
	case strings.TrimSpace(output.text.String()) == "":
		problem = "it printed nothing, so it does not know the node"
	default:
		result, err := answer{origin: c.command[0], node: certname}.parse(textfile.Decode(output.text.String()))
		result.Files = []string{filepath.ToSlash(c.command[0])}
		return result, err
	}
	if said := strings.TrimSpace(complaint.text.String()); said != "" {
		problem += ": " + said
	}
	return puppet.Classification{}, failure("The classifier %s failed for %s: %s", c.options.Source, certname, problem)
}

// A bounded keeps the start of what is written to it.
type bounded struct {
	text     strings.Builder
	limit    int
	full     bool
	whenFull func()
}

func (b *bounded) Write(bytes []byte) (int, error) {
	room := b.limit - b.text.Len()
	b.text.Write(bytes[:min(room, len(bytes))])
	if b.full = b.full || len(bytes) > room; b.full && b.whenFull != nil {
		b.whenFull()
	}
	return len(bytes), nil
}
