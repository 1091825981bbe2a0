package cli

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/report"
)

// A flag is a setting that the command line, a variable or the configuration file can give.
type flag struct {
	name, usage, fallback string
	// set checks a value and stores it. A relative path in the value starts from base.
	set func(s *settings, value, base string) error
	// repeats lets the flag be given many times; set gets each value in turn.
	repeats bool
	// languages are those that the flag is for, or nil for all.
	languages []string
	// isSwitch is true for a flag that needs no value.
	isSwitch bool
	// words are all the values that the flag takes, if they are few.
	words []string
	// trusted is true for a flag that can run a program, open a socket or write a file. Under --no-exec, the
	// configuration file may be a stranger's, and cannot give it.
	trusted bool
}

// trusted marks a flag as [flag.trusted].
func trusted(f *flag) *flag {
	f.trusted = true
	return f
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
	return &flag{name: name, usage: usage + ": " + listed(words), fallback: fallback, set: set, words: words}
}

func listed(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// switchFlag declares a flag that is off unless it is given.
func switchFlag(name, usage string, field func(*settings) *bool) *flag {
	return &flag{name: name, usage: usage, isSwitch: true, set: func(s *settings, value, _ string) error {
		switch strings.ToLower(value) {
		case "true", "yes", "on", "1":
			*field(s) = true
		case "false", "no", "off", "0":
			*field(s) = false
		default:
			return fmt.Errorf("'%s' is not true or false", value)
		}
		return nil
	}}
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

// resultFormatFlag is --format for a command whose result is no catalog.
func resultFormatFlag() *flag {
	return oneOf("format", "the `FORMAT` of the result", "text", []string{"text", "json"},
		func(s *settings, word string) { s.output.Format = report.Format(word) })
}

func languageFlag(usage string) *flag {
	return oneOf("lang", usage, "", []string{languagePuppet, languageCloudFormation, languageHeat},
		func(s *settings, word string) { s.language = word })
}

// sharedFlags are those of every command that compiles.
func sharedFlags() []*flag {
	return slices.Concat(puppetFlags(), []*flag{
		languageFlag("the `LANGUAGE` of TARGET, if it does not tell"),
		oneOf("checks", "`SWITCH` for cycles, dangling references and values that an agent refuses", "on", []string{"on", "off"},
			func(s *settings, word string) { s.skipChecks = word == "off" }),
	}, limitFlags(), logFlags())
}

// logFlags are those of every command.
func logFlags() []*flag {
	levels := []string{"debug", "info", "notice", "warning", "error"}
	return []*flag{
		oneOf("log-level", "the lowest `LEVEL` to log", "notice", levels,
			func(s *settings, word string) { s.logLevel = catalog.Level(slices.Index(levels, word)) }),
		oneOf("log-format", "the `FORMAT` of the log", "text", []string{"text", "json"},
			func(s *settings, word string) { s.logFormat = report.Format(word) }),
		oneOf("color", "`WHEN` to colour text", "auto", []string{"auto", "always", "never"},
			func(s *settings, word string) { s.colour = word }),
	}
}
