package cli

import (
	"slices"
	"strings"
)

// flagsFirst puts the command first and its operands last, because the parser stops at the first operand.
func flagsFirst(args []string, all []*command) ([]string, error) {
	var flags, operands []string
	possible := all // until the command is known
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--":
			operands, i = append(operands, args[i+1:]...), len(args)
		case len(arg) < 2 || arg[0] != '-':
			operands = append(operands, arg)
			if cmd := commandNamed(operands[0], all); cmd != nil {
				possible = []*command{cmd}
			}
		case strings.Contains(arg, "=") || takesNoValue(flagName(arg), possible) || i+1 == len(args):
			flags = append(flags, arg)
		default:
			flags, i = append(flags, arg+"="+args[i+1]), i+1
		}
	}
	if len(operands) == 0 {
		return args, checkOwnFlags(flags)
	}
	cmd := commandNamed(operands[0], all)
	switch {
	case cmd != nil:
	case operands[0] == "version":
		return []string{"--version"}, nil
	case operands[0] == "help" && len(operands) > 1 && commandNamed(operands[1], all) == nil:
		return nil, noSuchCommand(operands[1], all)
	default:
		return operands, nil
	}
	for _, arg := range flags {
		switch name := flagName(arg); {
		case name == "h" || name == "help":
			return []string{"help", cmd.name}, nil
		case name == "v" || name == "version":
			return []string{"--version"}, nil
		case cmd.flag(name) == nil:
			return nil, noSuchFlag(cmd, name, all)
		case !strings.Contains(arg, "=") && !cmd.flag(name).isSwitch:
			return nil, usagef("--%s needs a value", name)
		}
	}
	return slices.Concat(operands[:1], flags, []string{"--"}, operands[1:]), nil
}

// noSuchFlag names the commands that do have the flag, or else the nearest flag of this one.
func noSuchFlag(cmd *command, name string, all []*command) error {
	var owners []string
	for _, other := range all {
		if other.flag(name) != nil {
			owners = append(owners, other.name)
		}
	}
	if owners != nil {
		return usagef("%s has no flag --%s: that is for %s", cmd.name, name, listed(owners))
	}
	return usagef("%s has no flag --%s%s", cmd.name, name, didYouMean(name, flagNames(cmd)))
}

// checkOwnFlags refuses a flag that comes without a command.
func checkOwnFlags(flags []string) error {
	for _, arg := range flags {
		if name := flagName(arg); !takesNoValue(name, nil) {
			return usagef("there is no flag --%s without a command%s", name, didYouMean(name, []string{"help", "version"}))
		}
	}
	return nil
}

func commandNamed(name string, all []*command) *command {
	if i := slices.IndexFunc(all, func(cmd *command) bool { return cmd.name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

func flagName(arg string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return name
}

func takesNoValue(name string, cmds []*command) bool {
	return slices.Contains([]string{"h", "help", "v", "version"}, name) || slices.ContainsFunc(cmds, func(cmd *command) bool {
		f := cmd.flag(name)
		return f != nil && f.isSwitch
	})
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
