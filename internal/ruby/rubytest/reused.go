package rubytest

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/standard"
)

// A Series plays one compile after another in one interpreter, and starts again after a breach as a front end does.
type Series struct {
	// Breaches counts the compiles that started again.
	Breaches int

	in     *ruby.Interpreter
	banned map[string]bool
}

// Compile returns what compile does. It may call that twice.
func (s *Series) Compile(host ruby.Host, compile func(*ruby.Interpreter) string) string {
	if s.banned == nil {
		s.banned = map[string]bool{}
	}
	if s.in == nil {
		s.in = standard.Runtime().New(host)
		s.in.KeepWork(func(work string) bool { return s.banned[work] })
	} else {
		s.in.Resume(host)
	}
	result := compile(s.in)
	s.in.Close()
	work, breached := s.in.Breach()
	if !s.in.Rewind() {
		s.in = nil
	}
	if breached {
		s.banned[work] = true
		s.Breaches++
		return compile(standard.Runtime().New(host))
	}
	return result
}

// Reused is [Result] for code that is one piece of work, which later compiles may reuse.
func Reused(in *ruby.Interpreter, code string) string {
	return resultOf(in, code, func(program *ruby.Program) (ruby.Value, error) {
		return in.Reuse(ruby.Work{Name: code}, func() (ruby.Value, error) { return in.Run(program) })
	})
}

// runReused gives each snippet three compiles: it is met, it is recorded, and it is replayed if it can be.
func runReused(t *testing.T, pattern string) {
	files, _ := filepath.Glob(pattern) // RunWith has checked it
	var series Series
	for _, file := range files {
		for _, s := range read(t, file) {
			for round := 1; round <= 3; round++ {
				got := series.Compile(ruby.Host{}, func(in *ruby.Interpreter) string { return Reused(in, s.code) })
				if got != s.want {
					t.Errorf("%s:%d, in compile %d:\n%s\nwant %s\ngot  %s", file, s.line, round, strings.TrimSpace(s.code), s.want, got)
					break
				}
			}
		}
	}
}
