package cli

import (
	"context"
	"runtime/debug"
	"slices"

	"github.com/purser-iac/purser/internal/manual"
)

const purpose = "compile infrastructure code into a catalog, without the tool it was written for"

// version is set when a release is linked.
var version string

// ownVersion falls back on what the go command noted: the version that `go install` fetched, or the commit.
func ownVersion() string {
	if version != "" {
		return version
	}
	info, _ := debug.ReadBuildInfo()
	return versionIn(info)
}

func versionIn(info *debug.BuildInfo) string {
	if info == nil || info.Main.Version == "" || info.Main.Version == "(devel)" {
		return "dev"
	}
	return info.Main.Version
}

func completionCommand() *command {
	return &command{
		name:     "completion",
		summary:  "print the script that lets a shell complete purser's commands and flags",
		operands: "SHELL", least: 1, most: 1,
		about:    "SHELL is " + listed(manual.Shells()) + ".",
		examples: []string{"purser completion bash > ~/.local/share/bash-completion/completions/purser"},
		check: func(s *settings) error {
			if shell := s.operands[0]; !slices.Contains(manual.Shells(), shell) {
				return usagef("'%s' is not %s%s", shell, listed(manual.Shells()), didYouMean(shell, manual.Shells()))
			}
			return nil
		},
		run: func(_ context.Context, call *invocation) int {
			return call.answer([]byte(manual.Completion(call.operands[0], described(commands()))))
		},
	}
}

func manualCommand() *command {
	return &command{
		name:     "manual",
		summary:  "print the manual page",
		about:    "The page is in roff, for man to read.",
		examples: []string{"purser manual | man -l -"},
		run: func(_ context.Context, call *invocation) int {
			return call.answer([]byte(manual.Page(ownVersion(), purpose, described(commands()))))
		},
	}
}

func described(all []*command) []manual.Command {
	list := make([]manual.Command, len(all))
	for i, cmd := range all {
		list[i] = manual.Command{Name: cmd.name, Summary: cmd.summary, Operands: cmd.operands, About: cmd.about, Examples: cmd.examples}
		if cmd.operands == "SHELL" {
			list[i].Words = manual.Shells()
		}
		for _, f := range cmd.flags {
			list[i].Flags = append(list[i].Flags,
				manual.Flag{Name: f.name, Usage: f.usage, Default: f.fallback, Words: f.words, IsSwitch: f.isSwitch, Repeats: f.repeats})
		}
	}
	return list
}
