package cli

import (
	"errors"
	"os"
	"strconv"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"github.com/purser-iac/purser/catalog"
)

const defaultsHelp = "A flag that is not given is taken from its variable (PURSER_LOG_LEVEL for --log-level),\n" +
	"or else from the nearest " + configName + " at or above TARGET."

// A choice is the value of a flag and where it came from.
type choice struct {
	// values has one, unless the flag repeats.
	values []string
	// origin names the flag, the variable or the line, for messages.
	origin string
	// base is the folder that a relative path starts from.
	base string
}

// resolve gives each flag of cmd its value: from the command line, its variable, the configuration or its default.
func resolve(c *urfave.Context, cmd *command, all []*command) (*settings, error) {
	operands := c.Args().Slice()
	if err := cmd.checkOperands(operands); err != nil {
		return nil, err
	}
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	s := &settings{given: map[string][]string{}, operands: operands, here: here}
	s.target = absolute(here, cmd.targetAmong(operands))
	var configured map[string]configEntry
	if len(cmd.flags) > 0 { // a faulty file must not keep a shell from getting its completions
		if configured, err = readConfig(s.target, all); err != nil {
			return nil, err
		}
	}
	var needsTrust *configEntry
	for _, f := range cmd.flags {
		chosen := choice{values: []string{f.fallback}}
		entry, isConfigured := configured[f.name]
		switch variable := f.variable(); {
		case c.IsSet(f.name):
			chosen, s.typed = choice{typedValues(c, f), "--" + f.name, here}, append(s.typed, f)
		case os.Getenv(variable) != "":
			chosen = choice{[]string{os.Getenv(variable)}, variable, here}
		case isConfigured:
			if chosen, err = entry.choice(f); err != nil {
				return nil, err
			}
			if f.trusted {
				needsTrust = &entry
			}
		}
		if err := s.apply(f, chosen); err != nil {
			return nil, err
		}
	}
	if s.noExec && needsTrust != nil {
		return nil, usagef("%s: under --no-exec, %s is not taken from %s: give --%[2]s on the command line",
			needsTrust.at, needsTrust.key, configName)
	}
	if err := s.applyKeys(cmd.keys, configured); err != nil || cmd.check == nil {
		return s, err
	}
	return s, cmd.check(s)
}

func (f *flag) variable() string {
	return "PURSER_" + strings.ToUpper(strings.ReplaceAll(f.name, "-", "_"))
}

func (s *settings) apply(f *flag, chosen choice) error {
	for _, value := range chosen.values {
		if value == "" && f.fallback == "" {
			continue
		}
		s.given[f.name] = append(s.given[f.name], value)
		if err := f.set(s, value, chosen.base); err != nil {
			return usagef("%s: %v", chosen.origin, err)
		}
	}
	return nil
}

func (s *settings) applyKeys(keys []*configKey, configured map[string]configEntry) error {
	for _, key := range keys {
		entry, isConfigured := configured[key.name]
		if !isConfigured {
			continue
		}
		err := key.set(s, entry)
		if placed, ok := errors.AsType[*catalog.Error](err); ok && placed.Position.File != "" {
			return usagef("%s: %s: %s", placed.Position, key.name, placed.Text)
		}
		if err != nil {
			return usagef("%s: %s: %v", entry.at, key.name, err)
		}
	}
	return nil
}

func typedValues(c *urfave.Context, f *flag) []string {
	switch values, repeats := c.Generic(f.name).(*repeated); {
	case repeats:
		return *values
	case f.isSwitch:
		return []string{strconv.FormatBool(c.Bool(f.name))}
	}
	return []string{c.String(f.name)}
}
