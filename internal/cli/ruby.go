package cli

import (
	"slices"

	"github.com/purser-iac/purser/interpreter/puppet"
)

// rubyFlags say what the code being compiled may do, and where its Ruby runs.
func rubyFlags() []*flag {
	modes := []string{"auto", "embedded", "system"}
	meanings := []puppet.RubyMode{puppet.RubyAuto, puppet.RubyEmbedded, puppet.RubySystem}
	return []*flag{
		oneOf("ruby", "`WHERE` the Ruby in modules runs", "auto", modes,
			func(s *settings, word string) { s.ruby = meanings[slices.Index(modes, word)] }),
		noExecFlag(),
	}
}

func noExecFlag() *flag {
	return switchFlag("no-exec", "let the code and its "+configName+" run no program, open no socket and write no file",
		func(s *settings) *bool { return &s.noExec })
}

// guarded gives --no-exec to each command that has a trusted flag, even if it compiles nothing.
func guarded(all []*command) []*command {
	for _, cmd := range all {
		if cmd.flag("no-exec") == nil && slices.ContainsFunc(cmd.flags, func(f *flag) bool { return f.trusted }) {
			cmd.flags = append(cmd.flags, noExecFlag())
		}
	}
	return all
}

// applyRuby puts the values of rubyFlags into options.
func (s *settings) applyRuby(options *puppet.Options) error {
	if s.noExec && s.ruby == puppet.RubySystem {
		return usagef("--no-exec cannot go with --ruby system, which runs a program: give --ruby embedded")
	}
	options.Ruby, options.NoExec = s.ruby, s.noExec
	return nil
}
