package rubyworker

import (
	"bufio"
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// idleTime is how long a process waits for another compile.
const idleTime = 10 * time.Second

// A Pool keeps processes between compiles. Each forks for a compile, so that nothing leaks to the next.
// The zero Pool is ready to use, by many goroutines at once.
type Pool struct {
	lock sync.Mutex
	idle []*process

	findOnce sync.Once
	program  string
}

// ErrNoRuby says that there can be no worker.
var ErrNoRuby = errors.New("there is no program ruby on PATH")

// Available reports whether the system has a ruby.
func (p *Pool) Available() bool {
	p.findOnce.Do(func() {
		if found, err := exec.LookPath("ruby"); err == nil {
			p.program = found
		}
	})
	return p.program != ""
}

func (p *Pool) take() (*process, error) {
	if !p.Available() {
		return nil, ErrNoRuby
	}
	p.lock.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		defer p.lock.Unlock()
		taken := p.idle[last]
		p.idle = p.idle[:last]
		taken.expiry.Stop()
		return taken, nil
	}
	p.lock.Unlock()
	return startProcess(p.program)
}

func (p *Pool) keep(kept *process) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.idle = append(p.idle, kept)
	kept.expiry = time.AfterFunc(idleTime, func() {
		p.lock.Lock()
		defer p.lock.Unlock()
		if i := slices.Index(p.idle, kept); i >= 0 {
			p.idle = slices.Delete(p.idle, i, i+1)
			kept.stop()
		}
	})
}

//go:embed script/*.rb
var scripts embed.FS

// bootstrap reads the scripts from the standard input, each after a line with its name and its size.
const bootstrap = `STDIN.binmode; loop { name, size = STDIN.gets.split; ` +
	`RubyVM::InstructionSequence.compile(STDIN.read(size.to_i).force_encoding('UTF-8'), "<purser>/#{name}").eval }`

// A process is a ruby that runs the scripts.
type process struct {
	command *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Reader
	// lifeline is never written to. When it closes, however purser ends, the process kills itself and all that it started.
	lifeline io.Closer
	printed  tail

	started bool
	reaped  atomic.Bool
	expiry  *time.Timer
	stop    func()
}

func startProcess(program string) (_ *process, err error) {
	p := &process{command: exec.Command(program, "-W0", "-EUTF-8", "--disable=did_you_mean,error_highlight", "-e", bootstrap)}
	p.command.Stderr, p.command.WaitDelay = &p.printed, time.Second
	if p.input, err = p.command.StdinPipe(); err != nil {
		return nil, err
	}
	output, err := p.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.output = bufio.NewReaderSize(output, 64<<10)
	if p.lifeline, err = startAlone(p.command); err != nil {
		return nil, fmt.Errorf("cannot start %s: %w", program, err)
	}
	p.stop = sync.OnceFunc(func() {
		p.kill()
		p.reaped.Store(true)
		_ = p.command.Wait() // its state is kept
		_ = p.lifeline.Close()
	})
	return p, nil
}

// kill does nothing once the process has been waited for, since its id may be another's by then.
func (p *process) kill() {
	if !p.reaped.Load() {
		killAll(p.command.Process)
	}
}

// begin makes the process ready for a compile.
func (p *process) begin() error {
	p.printed.clear()
	if !p.started {
		p.started = true
		var text bytes.Buffer
		for _, name := range []string{"terms", "twins", "classes", "channel", "code", "machine", "chance", "main"} {
			source, err := scripts.ReadFile("script/" + name + ".rb")
			if err != nil {
				return err
			}
			fmt.Fprintf(&text, "%s.rb %d\n%s", name, len(source), source)
		}
		if err := p.exchange(text.Bytes(), "started"); err != nil {
			return err
		}
	}
	return p.exchange([]byte("begin\n"), "ready")
}

func (p *process) exchange(text []byte, want string) error {
	if err := p.write(text); err != nil {
		return err
	}
	for { // a wrapper around ruby may have printed something first
		line, err := p.readLine()
		if err != nil || strings.TrimSpace(string(line)) == want {
			return err
		}
	}
}

// end ends a compile, and reports whether the process can take another.
func (p *process) end() bool {
	if p.writeLine([]byte(`["stop",[],[]]`)) != nil {
		return false
	}
	_, err := p.readLine()
	return errors.Is(err, errEnded)
}

func (p *process) writeLine(line []byte) error {
	return p.write(append(line, '\n'))
}

func (p *process) write(text []byte) error {
	if _, err := p.input.Write(text); err != nil {
		return p.explain()
	}
	return nil
}

var errEnded = errors.New("the system's ruby ended")

// endMark begins the line by which a process says how its fork ended. It may follow half a message.
const endMark = "\x00"

func (p *process) readLine() ([]byte, error) {
	line, err := p.output.ReadBytes('\n')
	if err != nil {
		return nil, p.explain()
	}
	if _, how, ended := bytes.Cut(line, []byte(endMark)); ended {
		if how := strings.TrimSpace(string(how)); how != "exit status 0" {
			p.stop()
			return nil, fmt.Errorf("the system's ruby died (%s)%s", how, p.printed.lastWords())
		}
		return nil, errEnded
	}
	return line, nil
}

// explain says why a pipe broke.
func (p *process) explain() error {
	p.stop()
	return fmt.Errorf("the system's ruby died (%s)%s", p.command.ProcessState, p.printed.lastWords())
}

// A tail keeps the end of what a process prints as errors.
type tail struct {
	lock sync.Mutex
	text []byte
}

func (t *tail) Write(more []byte) (int, error) {
	const kept = 600
	t.lock.Lock()
	defer t.lock.Unlock()
	t.text = append(t.text, more...)
	t.text = t.text[max(0, len(t.text)-kept):]
	return len(more), nil
}

func (t *tail) clear() {
	t.lock.Lock()
	defer t.lock.Unlock()
	t.text = nil
}

func (t *tail) lastWords() string {
	t.lock.Lock()
	defer t.lock.Unlock()
	if text := strings.TrimSpace(strings.ToValidUTF8(string(t.text), "")); text != "" {
		return ": " + text
	}
	return ""
}
