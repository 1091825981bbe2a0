// Package puppetfile reads which modules a Puppetfile has r10k or g10k install.
//
// A Puppetfile is Ruby, and is not run: a module counts if a line starts with "mod" and its name in quotes.
package puppetfile

import (
	"path"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/textfile"
)

// A Module is one that is installed from elsewhere.
type Module struct {
	// Name is without its author.
	Name string
	// Folder is the one that it is installed in, which should be on the module path.
	Folder   string
	Position catalog.Position
}

var format = source.Format[[]Module]{Name: "Puppetfile", Parse: func(file, text string) ([]Module, error) {
	return parse(file, textfile.Decode(text)), nil
}}

// Read returns the modules of the Puppetfile in an environment's folder, but for those marked local, in order.
// Without such a file there are none. The caller must not change them.
func Read(files *source.Reader, root string) ([]Module, error) {
	file := path.Join(root, "Puppetfile")
	if files.Kind(file) != source.File {
		return nil, nil
	}
	return format.Load(files, file)
}

func parse(file, text string) (modules []Module) {
	moduleFolder := "modules"
	for _, s := range statements(text) {
		word, rest := s.text[:len(s.text)-len(strings.TrimLeft(s.text, "abcdefghijklmnopqrstuvwxyz_"))], s.text
		argument := quotedAtStart(rest[len(word):])
		switch {
		case argument == "":
		case word == "moduledir":
			moduleFolder = argument
		case word == "mod" && !strings.HasPrefix(option(rest, "local"), "true"):
			folder := quotedAtStart(option(rest, "install_path"))
			if folder == "" {
				folder = moduleFolder
			}
			if !source.IsAbs(folder) {
				folder = path.Join(path.Dir(file), folder)
			}
			name := argument[strings.LastIndexAny(argument, "-/")+1:]
			modules = append(modules, Module{name, path.Clean(folder), catalog.Position{File: file, Line: s.line}})
		}
	}
	return modules
}

type statement struct {
	text string
	line int
}

// statements joins each line to those that continue it, and drops comments.
func statements(text string) (all []statement) {
	var lines []string
	inComment, number := false, 0
	for line := range strings.Lines(text + "\n") {
		number++
		if inComment || strings.HasPrefix(line, "=begin") {
			inComment = !strings.HasPrefix(line, "=end")
			continue
		}
		if line = strings.TrimSpace(withoutComment(line)); line == "" {
			continue
		}
		if len(lines) == 0 {
			all = append(all, statement{line: number})
		}
		if lines = append(lines, line); !strings.ContainsAny(line[len(line)-1:], `,({>\`) {
			all[len(all)-1].text, lines = strings.Join(lines, " "), nil
		}
	}
	return all
}

func withoutComment(line string) string {
	var quote rune
	for i, c := range line {
		switch {
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '#':
			return line[:i]
		}
	}
	return line
}

// quotedAtStart returns the string that text starts with, or "" if there is none, or only running it would tell.
func quotedAtStart(text string) string {
	if text = strings.TrimLeft(text, " \t("); text == "" || text[0] != '"' && text[0] != '\'' {
		return ""
	}
	quoted, _, _ := strings.Cut(text[1:], text[:1])
	if strings.Contains(quoted, "#{") {
		return ""
	}
	return quoted
}

// option returns the text from the value of an option onwards, in either of Ruby's spellings.
func option(text, name string) string {
	for part := range strings.SplitSeq(text, ",") {
		rest, found := strings.CutPrefix(strings.TrimLeft(part, " \t{:"), name)
		if found && strings.IndexAny(rest, " \t:=") == 0 {
			return strings.TrimLeft(rest, " \t:=>")
		}
	}
	return ""
}
