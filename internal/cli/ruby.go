package cli

import (
	"slices"
	"time"

	"github.com/purser-iac/purser/interpreter/puppet"
)

// rubySettings say where the Ruby in modules runs.
type rubySettings struct {
	mode    puppet.RubyMode
	timeout time.Duration
}

// rubyFlags say what the code being compiled may do, and where its Ruby runs.
func rubyFlags() []*flag {
	modes := []string{puppet.RubyEmbedded: "embedded", puppet.RubyAuto: "auto", puppet.RubySystem: "system"}
	return []*flag{
		oneOf("ruby", "`WHERE` the Ruby in modules runs", "auto", modes,
			func(s *settings, word string) { s.ruby.mode = puppet.RubyMode(slices.Index(modes, word)) }),
		{name: "ruby-timeout", usage: "the `TIME` that the system's ruby may take to answer", fallback: "1m", set: setRubyTimeout},
		switchFlag("no-exec", "let the code being compiled run no program, open no socket and write no file",
			func(s *settings) *bool { return &s.noExec }),
	}
}

func setRubyTimeout(s *settings, value, _ string) (err error) {
	s.ruby.timeout, err = parseTime(value)
	return err
}

// applyRuby puts the values of rubyFlags into options.
func (s *settings) applyRuby(options *puppet.Options) error {
	if s.noExec && s.ruby.mode == puppet.RubySystem {
		return usagef("--no-exec cannot go with --ruby system, which runs a program: give --ruby embedded")
	}
	options.Ruby, options.RubyTimeout, options.NoExec = s.ruby.mode, s.ruby.timeout, s.noExec
	return nil
}
