package manual

import (
	"fmt"
	"strings"
)

// Shells are those that [Completion] knows.
func Shells() []string { return []string{"bash", "zsh", "fish"} }

// Completion returns the script for one of the [Shells].
func Completion(shell string, commands []Command) string {
	names := make([]string, len(commands))
	for i, cmd := range commands {
		names[i] = cmd.Name
	}
	commands = append(commands[:len(commands):len(commands)], Command{Name: "help", Summary: "describe a command", Words: names})
	switch shell {
	case "zsh":
		return zsh(commands)
	case "fish":
		return fish(commands)
	}
	return bash(commands)
}

// bashStart copes with --flag=value, which bash hands over as three words. It needs no package of completion helpers.
const bashStart = `# Completion of purser for bash.

_purser_offer() {
	local line
	while IFS= read -r line; do COMPREPLY+=("$line"); done < <(compgen "$@" -- "$word")
	if [[ $1 != -W ]]; then compopt -o filenames 2>/dev/null; fi
	return 0
}

_purser() {
	local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} flags= operands=
	COMPREPLY=()
	if [[ $word == = ]]; then
		word=
	elif [[ $before == = ]]; then
		before=${COMP_WORDS[COMP_CWORD - 2]}
	fi
	if ((COMP_CWORD == 1)); then
		_purser_offer -W '%s --help --version'
		return
	fi
	case ${COMP_WORDS[1]} in
`

const bashEnd = `	esac
	if [[ $word == -* ]]; then
		_purser_offer -W "$flags --help"
	elif [[ $operands ]]; then
		_purser_offer -W "$operands"
	else
		_purser_offer -f
	fi
}

complete -F _purser purser
`

func bash(commands []Command) string {
	var names []string
	var out strings.Builder
	for _, cmd := range commands {
		var flags []string
		fmt.Fprintf(&out, "\t%s)\n\t\tcase $before in\n", cmd.Name)
		for _, f := range cmd.Flags {
			flags = append(flags, "--"+f.Name)
			action := [...]string{
				words: "_purser_offer -W '" + strings.Join(f.Words, " ") + "'; ", files: "_purser_offer -f; ", folders: "_purser_offer -d; ",
			}[f.offer()]
			if !f.IsSwitch {
				fmt.Fprintf(&out, "\t\t--%s) %sreturn ;;\n", f.Name, action)
			}
		}
		fmt.Fprintf(&out, "\t\tesac\n\t\tflags='%s' operands='%s'\n\t\t;;\n", strings.Join(flags, " "), strings.Join(cmd.Words, " "))
		names = append(names, cmd.Name)
	}
	return fmt.Sprintf(bashStart, strings.Join(names, " ")) + out.String() + bashEnd
}

const zshStart = `#compdef purser

_purser() {
	if ((CURRENT == 2)); then
		local -a commands=(%s
		)
		_describe command commands
		compadd -- --help --version
		return
	fi
	shift words
	((CURRENT--))
	case $words[1] in
`

// zshEnd serves a file in $fpath as well as one that is sourced.
const zshEnd = `	esac
}

if [[ $funcstack[1] == _purser ]]; then _purser "$@"; else compdef _purser purser; fi
`

func zsh(commands []Command) string {
	quoted := func(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
	literal := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, ":", `\:`).Replace
	var summaries, out strings.Builder
	for _, cmd := range commands {
		summaries.WriteString("\n\t\t\t" + quoted(cmd.Name+":"+cmd.Summary))
		fmt.Fprintf(&out, "\t%s)\n\t\t_arguments -S '--help[describe the command]'", cmd.Name)
		for _, f := range cmd.Flags {
			spec := "--" + f.Name + "[" + literal(f.description()) + "]"
			if !f.IsSwitch {
				action := [...]string{nothing: " ", words: "(" + strings.Join(f.Words, " ") + ")", files: "_files", folders: "_files -/"}
				spec = "--" + f.Name + "=[" + literal(f.description()) + "]:" + literal(f.placeholder()) + ":" + action[f.offer()]
			}
			if f.Repeats {
				spec = "*" + spec
			}
			out.WriteString(" \\\n\t\t\t" + quoted(spec))
		}
		operands := "*:path:_files"
		if cmd.Words != nil {
			operands = "1:word:(" + strings.Join(cmd.Words, " ") + ")"
		}
		out.WriteString(" \\\n\t\t\t" + quoted(operands) + "\n\t\t;;\n")
	}
	return fmt.Sprintf(zshStart, summaries.String()) + out.String() + zshEnd
}

const fishStart = `# Completion of purser for fish.

function __purser_runs
    set -l words (commandline -opc)
    test "$words[2]" = "$argv[1]"
end

complete -c purser -l help -d 'describe the command'
complete -c purser -n __purser_runs -l version -d 'print the version'
`

func fish(commands []Command) string {
	quoted := func(text string) string { return "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(text) + "'" }
	out := []byte(fishStart)
	for _, cmd := range commands {
		start := "complete -c purser -n '__purser_runs " + cmd.Name + "'"
		out = fmt.Appendf(out, "\ncomplete -c purser -n __purser_runs -f -a %s -d %s\n", cmd.Name, quoted(cmd.Summary))
		if cmd.Words != nil {
			out = fmt.Appendf(out, "%s -f -a '%s'\n", start, strings.Join(cmd.Words, " "))
		}
		for _, f := range cmd.Flags {
			value := [...]string{
				nothing: " -x", words: " -x -a '" + strings.Join(f.Words, " ") + "'",
				files: " -r -F", folders: " -x -a '(__fish_complete_directories)'",
			}[f.offer()]
			out = fmt.Appendf(out, "%s -l %s%s -d %s\n", start, f.Name, value, quoted(f.description()))
		}
	}
	return string(out)
}
