package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"
)

// many, as a command's most operands, is no limit.
const many = -1

// A command is one verb of the command line.
type command struct {
	name, summary string
	// operands is how the usage line spells them, and about says what they may be.
	operands, about string
	// least and most bound their number.
	least, most int
	// examples are whole command lines.
	examples []string
	flags    []*flag
	// keys are those of the configuration file that no flag stands for.
	keys []*configKey
	// target picks TARGET from the operands. If it is nil, TARGET is the first, or else the working folder.
	target func(operands []string) string
	// check, if not nil, refuses settings that do not go together.
	check func(*settings) error
	// run returns the exit status, having logged whatever went wrong.
	run func(context.Context, *invocation) int
}

func commands() []*command {
	return guarded([]*command{
		compileCommand(),
		checkCommand(),
		testCommand(),
		fleetCommand(),
		diffCommand(),
		graphCommand(),
		whyCommand(),
		lookupCommand(),
		verifyCommand(),
		mergeCommand(),
		completionCommand(),
		manualCommand(),
		puppetDBCommand(),
	})
}

func (cmd *command) flag(name string) *flag {
	if i := slices.IndexFunc(cmd.flags, func(f *flag) bool { return f.name == name }); i >= 0 {
		return cmd.flags[i]
	}
	return nil
}

func (cmd *command) checkOperands(operands []string) error {
	if n := len(operands); n >= cmd.least && (cmd.most == many || n <= cmd.most) && !slices.Contains(operands, "") {
		return nil
	}
	return usagef("%s takes %s, as in: %s", cmd.name, cmp.Or(cmd.operands, "no operand"), cmd.examples[0])
}

func (cmd *command) targetAmong(operands []string) string {
	switch {
	case cmd.target != nil:
		return cmd.target(operands)
	case len(operands) > 0:
		return operands[0]
	}
	return "."
}

func (cmd *command) declare(action urfave.ActionFunc) *urfave.Command {
	about := cmd.about
	if cmd.flags != nil {
		about += "\n" + defaultsHelp
	}
	declared := &urfave.Command{
		Name:            cmd.name,
		Usage:           cmd.summary,
		UsageText:       "purser " + cmd.name + " [flags] " + cmd.operands,
		Description:     about + "\n\nExamples:\n  " + strings.Join(cmd.examples, "\n  "),
		HideHelpCommand: true,
		OnUsageError:    func(_ *urfave.Context, err error, _ bool) error { return err },
		Action:          action,
	}
	for _, f := range cmd.flags {
		var made libraryFlag
		switch {
		case f.repeats:
			made = &urfave.GenericFlag{Name: f.name, Usage: f.usage, Value: &repeated{}}
		case f.isSwitch:
			made = &urfave.BoolFlag{Name: f.name, Usage: f.usage, DisableDefaultText: true}
		default:
			made = &urfave.StringFlag{Name: f.name, Usage: f.usage, Value: f.fallback}
		}
		declared.Flags = append(declared.Flags, &namedFlag{made, []string{f.name}})
	}
	return declared
}

type libraryFlag interface {
	urfave.DocGenerationFlag
	IsVisible() bool
}

// A namedFlag knows its names. The library's own flags work them out with a regular expression each time, and it asks
// every flag for every other, which costs a short compile one percent of its time.
type namedFlag struct {
	libraryFlag
	names []string
}

func (f *namedFlag) Names() []string { return f.names }

// repeated gathers the values of a flag as they are: the library's own lists would split and trim them.
type repeated []string

func (r *repeated) Set(value string) error {
	*r = append(*r, value)
	return nil
}

func (r *repeated) String() string { return "" }
