package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/term"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/report"
)

// settings are the values of all flags, checked. Every path is absolute.
type settings struct {
	target string

	language   string
	modulePath []string
	compat     int
	skipChecks bool
	node       string
	factsFile  string

	// parameters are the values of --param, by name.
	parameters     map[string]string
	parameterFiles []string
	environments   []string
	stateFile      string

	// typed are the flags on the command line itself, as opposed to its defaults.
	typed []*flag

	output  report.Options
	content string
	colour  string

	logLevel  catalog.Level
	logFormat report.Format

	factsFolder string
	out         string
	jobs        int
}

// A flag is a setting that the command line, a variable or the configuration file can give.
type flag struct {
	name, usage, fallback string
	// set checks a value and stores it. A relative path in the value starts from base.
	set func(s *settings, value, base string) error
	// repeats lets the flag be given many times; set gets each value in turn.
	repeats bool
	// languages are those that the flag is for, or nil for all.
	languages []string
}

// only marks flags as being for some languages alone.
func only(languages []string, flags ...*flag) []*flag {
	for _, f := range flags {
		f.languages = languages
	}
	return flags
}

// oneOf declares a flag that takes one of a few words.
func oneOf(name, usage, fallback string, words []string, store func(s *settings, word string)) *flag {
	set := func(s *settings, value, _ string) error {
		if !slices.Contains(words, value) {
			return fmt.Errorf("'%s' is not %s%s", value, listed(words), didYouMean(value, words))
		}
		store(s, value)
		return nil
	}
	return &flag{name: name, usage: usage + ": " + listed(words), fallback: fallback, set: set}
}

func listed(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

func textFlag(name, usage string, field func(*settings) *string) *flag {
	return &flag{name: name, usage: usage, set: func(s *settings, value, _ string) error {
		*field(s) = value
		return nil
	}}
}

func pathFlag(name, usage string, field func(*settings) *string) *flag {
	return &flag{name: name, usage: usage, set: func(s *settings, value, base string) error {
		*field(s) = absolute(base, value)
		return nil
	}}
}

func pathsFlag(name, usage string, field func(*settings) *[]string) *flag {
	return &flag{name: name, usage: usage, repeats: true, set: func(s *settings, value, base string) error {
		*field(s) = append(*field(s), absolute(base, value))
		return nil
	}}
}

// patternFlag declares a regular expression, which is compiled with the given inline options.
func patternFlag(name, usage, options string, field func(*settings) **regexp.Regexp) *flag {
	return &flag{name: name, usage: usage, set: func(s *settings, value, _ string) (err error) {
		if _, err = regexp.Compile(value); err == nil {
			*field(s), err = regexp.Compile(options + value)
		}
		return err
	}}
}

func absolute(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

func formatFlag(fallback report.Format, more ...string) *flag {
	formats := append([]string{"text", "json", "yaml", "puppet"}, more...)
	return oneOf("format", "the `FORMAT` of a catalog", string(fallback), formats,
		func(s *settings, word string) { s.output.Format = report.Format(word) })
}

// sharedFlags are those of every command that compiles.
func sharedFlags() []*flag {
	languages := []string{languagePuppet, languageCloudFormation, languageHeat}
	levels := []string{"debug", "info", "notice", "warning", "error"}
	return []*flag{
		oneOf("lang", "the `LANGUAGE` of TARGET, if it does not tell", "", languages,
			func(s *settings, word string) { s.language = word }),
		{name: "modulepath", usage: "`FOLDERS` of modules, joined by colons (default: environment.conf's)", set: setModulePath},
		oneOf("compat", "the `VERSION` of Puppet to agree with", "8", []string{"7", "8"},
			func(s *settings, word string) { s.compat, _ = strconv.Atoi(word) }),
		oneOf("checks", "`SWITCH` for cycles, dangling references and values that an agent refuses", "on", []string{"on", "off"},
			func(s *settings, word string) { s.skipChecks = word == "off" }),
		oneOf("log-level", "the lowest `LEVEL` to log", "notice", levels,
			func(s *settings, word string) { s.logLevel = catalog.Level(slices.Index(levels, word)) }),
		oneOf("log-format", "the `FORMAT` of the log", "text", []string{"text", "json"},
			func(s *settings, word string) { s.logFormat = report.Format(word) }),
		oneOf("color", "`WHEN` to colour text", "auto", []string{"auto", "always", "never"},
			func(s *settings, word string) { s.colour = word }),
	}
}

func setModulePath(s *settings, value, base string) error {
	for _, folder := range filepath.SplitList(value) {
		if folder != "" {
			s.modulePath = append(s.modulePath, absolute(base, folder))
		}
	}
	return nil
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// colours reports whether text that goes to out is coloured.
func (s *settings) colours(out io.Writer) bool {
	if s.colour != "auto" {
		return s.colour == "always"
	}
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(out)
}

// flagsFirst puts the command first and its operands last, because the parser stops at the first operand.
func flagsFirst(args []string, all []*command) ([]string, error) {
	var flags, operands []string
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--":
			operands, i = append(operands, args[i+1:]...), len(args)
		case len(arg) < 2 || arg[0] != '-':
			operands = append(operands, arg)
		case strings.Contains(arg, "=") || isSwitch(flagName(arg)):
			flags = append(flags, arg)
		case i+1 == len(args):
			flags = append(flags, arg)
		default:
			flags, i = append(flags, arg+"="+args[i+1]), i+1
		}
	}
	if len(operands) == 0 {
		return args, nil
	}
	found := slices.IndexFunc(all, func(cmd *command) bool { return cmd.name == operands[0] })
	if found < 0 {
		return operands, nil
	}
	known := flagNames(all[found])
	for _, arg := range flags {
		switch name := flagName(arg); {
		case isSwitch(name) && name[0] == 'h':
			return []string{"help", operands[0]}, nil
		case isSwitch(name):
			return []string{"--version"}, nil
		case !slices.Contains(known, name):
			return nil, usagef("%s has no flag --%s%s", operands[0], name, didYouMean(name, known))
		case !strings.Contains(arg, "="):
			return nil, usagef("--%s needs a value", name)
		}
	}
	return slices.Concat(operands[:1], flags, []string{"--"}, operands[1:]), nil
}

func flagName(arg string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return name
}

// isSwitch reports whether a flag takes no value.
func isSwitch(name string) bool {
	return name == "h" || name == "help" || name == "v" || name == "version"
}

func flagNames(cmds ...*command) []string {
	var names []string
	for _, cmd := range cmds {
		for _, f := range cmd.flags {
			names = append(names, f.name)
		}
	}
	return names
}
