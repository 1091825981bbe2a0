// Package realpuppet runs the installed Puppet as a server of jobs, apart from the machine: with a private folder for
// its configuration and state, and without a network. What a job does is up to a script, which builds on host.rb.
package realpuppet

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	_ "embed" // for the script
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

//go:embed host.rb
var host string

// Options say which Puppet to run.
type Options struct {
	// Ruby is the command line of a ruby that has Puppet: see [Find].
	Ruby []string
	// Library, unless it is empty, is the lib folder of a Puppet to load in place of that one.
	Library string
	// Script runs once Puppet is loaded, and ends by calling RealPuppet.serve.
	Script string
}

// A Puppet is a running process that does one job at a time.
type Puppet struct {
	// Version is that of Puppet, such as "8.10.0".
	Version string
	// Isolated is false where the system cannot take the network from a process. Only Ruby's sockets then fail.
	Isolated bool

	process *exec.Cmd
	home    string
	jobs    io.WriteCloser
	answers *bufio.Reader
	// once says that the process ends after one job, and spent that it takes no more.
	once, spent bool
}

// Start loads Puppet. The process ends with ctx, or at [Puppet.Close].
func Start(ctx context.Context, options Options) (*Puppet, error) {
	home, err := os.MkdirTemp("", "purser-puppet")
	if err != nil {
		return nil, err
	}
	p := &Puppet{home: home}
	if err := p.start(ctx, options); err != nil {
		return nil, errors.Join(cmp.Or(ctx.Err(), err), p.Close())
	}
	return p, nil
}

func (p *Puppet) start(ctx context.Context, options Options) error {
	script := filepath.Join(p.home, "serve.rb")
	text := host + "RealPuppet.start(__dir__)\nRealPuppet.refuse_network\n" + options.Script
	if err := os.WriteFile(script, []byte(text), 0o600); err != nil {
		return err
	}
	complaints, err := os.Create(filepath.Join(p.home, "stderr"))
	if err != nil {
		return err
	}
	defer complaints.Close() //nolint:errcheck // only the process writes to it
	for _, isolation := range append(isolations(), nil) {
		p.process, p.Isolated = command(ctx, options, script), isolation != nil
		p.process.SysProcAttr, p.process.Stderr = isolation, complaints
		if err = p.connect(); err == nil {
			break
		}
	}
	if err != nil {
		return fmt.Errorf("cannot run %s: %w", options.Ruby[0], err)
	}
	var greeting struct {
		Version string
		Once    bool
	}
	if err := p.read(&greeting); err != nil {
		said, _ := os.ReadFile(complaints.Name()) // no code of the site has run, so it holds no secret
		first, _, _ := bytes.Cut(bytes.TrimSpace(said), []byte("\n"))
		return fmt.Errorf("%s cannot load Puppet: %s", options.Ruby[0], cmp.Or(string(first), err.Error()))
	}
	p.Version, p.once = greeting.Version, greeting.Once
	return nil
}

func command(ctx context.Context, options Options, script string) *exec.Cmd {
	process := exec.CommandContext(ctx, options.Ruby[0], options.Ruby[1:]...)
	if options.Library != "" {
		process.Args = append(process.Args, "-I", options.Library)
	}
	process.Args = append(process.Args, "-W0", "-EUTF-8", script)
	process.Cancel = func() error { return process.Process.Signal(syscall.SIGTERM) } // so that it ends its fork
	process.WaitDelay = 2 * time.Second
	return process
}

func (p *Puppet) connect() (err error) {
	if p.jobs, err = p.process.StdinPipe(); err != nil {
		return err
	}
	answers, err := p.process.StdoutPipe()
	if err != nil {
		return err
	}
	p.answers = bufio.NewReader(answers)
	return p.process.Start()
}

func (p *Puppet) read(into any) error {
	line, err := p.answers.ReadBytes('\n')
	if err != nil {
		return errors.New("the process ended without an answer")
	}
	return json.Unmarshal(line, into)
}

// Major returns the first number of the version.
func (p *Puppet) Major() int {
	first, _, _ := strings.Cut(p.Version, ".")
	major, _ := strconv.Atoi(first)
	return major
}

// Ask sends a job as JSON, and reads the script's answer into another value.
func (p *Puppet) Ask(job, answer any) error {
	err := json.NewEncoder(p.jobs).Encode(job)
	if err == nil {
		err = p.read(answer)
	}
	if p.spent = p.once || err != nil; err != nil {
		return fmt.Errorf("no answer from Puppet: %w", err)
	}
	return nil
}

// Spent reports whether the process takes no more jobs.
func (p *Puppet) Spent() bool { return p.spent }

// Close ends the process and removes its folder. How the process ends is no error: its answers have said all.
func (p *Puppet) Close() error {
	if p.process != nil && p.process.Process != nil {
		_ = p.jobs.Close()
		_ = p.process.Wait()
	}
	return os.RemoveAll(p.home)
}
