package puppet

import (
	"errors"
	"iter"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/natives"
)

func execResource() *natives.ResourceType {
	return &natives.ResourceType{
		Name: "exec", KeysMayRepeat: true,
		Attributes: declareAttributes("provider returns group refresh unless onlyif",
			keyAttribute("command", acceptIf("it must be a string or an array of strings", isCommand)),
			checkedAttribute("path", acceptSearchPath),
			checkedAttribute("user", func(i *natives.Instance, v value.Value) (value.Value, error) {
				if OnWindows(i) {
					return nil, errors.New("unable to execute commands as other users on Windows")
				}
				return v, nil
			}),
			checkedAttribute("cwd", acceptAbsolutePath),
			checkedAttribute("logoutput", acceptWord("true false on_failure")),
			checkedAttribute("environment", acceptEnvironment(`\w=`)),
			checkedAttribute("umask", acceptText("the umask must be octal digits", func(mask string) bool {
				return textMatches(`^0?[0-7]{1,4}$`, mask)
			})),
			checkedAttribute("timeout", acceptIf("the timeout must be a number", isTimeout)),
			checkedAttribute("tries", acceptNumberFrom(1, `^\d+$`, "tries must be an integer, at least 1")),
			checkedAttribute("try_sleep", acceptNumberFrom(0, `^[-\d.]+$`, "it must be a number that is not negative")),
			checkedAttribute("refreshonly", acceptTrueOrFalse),
			checkedAttribute("creates", eachItem(acceptAbsolutePath)),
		),
		Check:     checkExecResource,
		Relations: execRelations,
	}
}

// isCommand reports whether v is a command line, or an array that starts with a program's name.
func isCommand(v value.Value) bool {
	_, ok := firstOf(v).(*value.String)
	return ok
}

func acceptSearchPath(_ *natives.Instance, v value.Value) (value.Value, error) {
	for _, folder := range value.Flatten(v) {
		if _, ok := folder.(*value.String); !ok {
			return nil, errors.New("it must be a string or an array of strings")
		}
	}
	return v, nil
}

func acceptEnvironment(pattern string) acceptor {
	return eachItem(acceptIf("invalid environment setting; each must be NAME=value", func(v value.Value) bool {
		return stringMatches(pattern, v)
	}))
}

func isTimeout(v value.Value) bool {
	_, err := rubytext.ToFloat(firstOf(v))
	return err == nil
}

// acceptNumberFrom takes a number that is not under least, or a string of the given form that spells one.
func acceptNumberFrom(least float64, pattern, wanted string) acceptor {
	return acceptIf(wanted, func(v value.Value) bool {
		if text, spelt := value.Text(v); spelt && !textMatches(pattern, text) {
			return false
		}
		number, err := rubytext.ToFloat(v)
		return err == nil && number >= least
	})
}

// checkExecResource wants a search path for any command that does not start with an absolute path.
// Only the two stock providers that run commands without a shell do so.
func checkExecResource(i *natives.Instance) error {
	provider, named := providerOf(i)
	direct := !named || provider == "posix" || provider == "windows"
	for _, name := range [...]string{"refresh", "unless", "onlyif", "command"} {
		given := i.Values.Value(name)
		if given == nil || isUnknown(given) || !direct && (name == "refresh" || !value.Truthy(given)) {
			continue
		}
		commands := []value.Value{given}
		if name == "unless" || name == "onlyif" {
			commands = itemsOf(given)
		}
		for _, command := range commands {
			if _, isArray := command.(*value.Array); !isCommand(command) && (name != "refresh" || !isArray) {
				return refuseAttribute(name, "a command must be a string or an array of strings")
			}
			if direct && i.Values.Value("path") == nil && !isAbsoluteOnNode(i, programOf(command)) {
				return refuseAttribute(name, "the command is not qualified and no path was specified; qualify it, or specify a path")
			}
		}
	}
	return nil
}

func programOf(command value.Value) string {
	line, isLine := value.Text(command)
	if !isLine {
		program, _ := value.Text(firstOf(command))
		return program
	}
	for rest := range lineStarts(line) {
		for _, quote := range [...]string{`"`, `'`} {
			if program, ok := quotedStart(rest, quote); ok {
				return program
			}
		}
	}
	program, _, _ := strings.Cut(line, " ")
	return program
}

// lineStarts yields all that is left of text from the start of each line.
func lineStarts(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for more := true; more && yield(text); {
			_, text, more = strings.Cut(text, "\n")
		}
	}
}

func quotedStart(text, quote string) (string, bool) {
	rest, opened := strings.CutPrefix(text, quote)
	if !opened {
		return "", false
	}
	inside, _, closed := strings.Cut(rest, quote)
	return inside, closed && inside != ""
}

func execRelations(i *natives.Instance) ([]natives.Relation, error) {
	relations := comeAfter(nil, "file", i.Values.Value("cwd"))
	command, _ := value.Text(firstOf(i.Values.Value("command")))
	relations = afterPrograms(relations, i, command)
	for rest := range lineStarts(command) {
		if program, ok := quotedStart(rest, `"`); ok {
			relations = append(relations, natives.Relation{Type: "file", Title: program})
		}
	}
	for _, name := range [...]string{"onlyif", "unless"} {
		for _, check := range itemsOf(i.Values.Value(name)) {
			line, _ := value.Text(firstOf(check))
			relations = afterPrograms(relations, i, line)
		}
	}
	if !rubytext.IsDigits(i.Text("user")) {
		relations = comeAfter(relations, "user", i.Values.Value("user"))
	}
	return relations, nil
}

// afterPrograms adds the absolute path that starts each line of a command.
func afterPrograms(relations []natives.Relation, i *natives.Instance, command string) []natives.Relation {
	windows := OnWindows(i)
	for word := range lineStarts(command) {
		if end := strings.IndexAny(word, " \t\r\n\f\v"); end >= 0 {
			word = word[:end]
		}
		if windows && startsWithDrive(word) && len(word) > 3 || !windows && strings.HasPrefix(word, "/") && len(word) > 1 {
			relations = append(relations, natives.Relation{Type: "file", Title: word})
		}
	}
	return relations
}
