// Package manual writes what a package ships beside the binary: completion for shells, and the manual page.
// Both come from the table of commands, so neither can fall behind.
package manual

import "strings"

// A Command is one verb of the command line.
type Command struct {
	Name, Summary string
	// Operands is how the usage line spells them, and About says what they may be.
	Operands, About string
	// Words, unless nil, are what the first operand may be. Otherwise operands are completed as paths.
	Words    []string
	Examples []string
	Flags    []Flag
}

// A Flag is one option of a command.
type Flag struct {
	Name string
	// Usage has the placeholder for the value in backquotes.
	Usage, Default string
	// Words are all the values that the flag takes, if they are few.
	Words             []string
	IsSwitch, Repeats bool
}

// placeholder returns the word that stands for the flag's value.
func (f Flag) placeholder() string {
	if parts := strings.Split(f.Usage, "`"); len(parts) >= 3 {
		return parts[1]
	}
	return "VALUE"
}

func (f Flag) description() string { return strings.ReplaceAll(f.Usage, "`", "") }

// An offer is what a shell proposes for a flag's value.
type offer uint8

const (
	noValue offer = iota
	nothing
	words
	files
	folders
)

func (f Flag) offer() offer {
	switch word := f.placeholder(); {
	case f.IsSwitch:
		return noValue
	case f.Words != nil:
		return words
	case strings.Contains(word, "FILE") || strings.Contains(word, "PATH") || strings.Contains(word, "PROGRAM"):
		return files
	case strings.Contains(word, "FOLDER") || strings.Contains(word, "DIR"):
		return folders
	}
	return nothing
}
