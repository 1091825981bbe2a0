// Package promise lets tests hold purser to what it has promised: the lists in fixtures/promises, each line of which
// is a name, flag or key that must stay. A list only ever grows.
package promise

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/purser-iac/purser/internal/wholefile"
)

var update = flag.Bool("update", false, "add what is new to the lists of promises")

// Keep fails the test unless the list in a file is exactly what purser offers today. With -update it adds what is new.
func Keep(t *testing.T, file string, offered []string) {
	t.Helper()
	if err := keep(file, offered, *update); err != nil {
		t.Error(err)
	}
}

func keep(file string, offered []string, record bool) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var heading, promised []string
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") {
			heading = append(heading, line)
		} else if line != "" {
			promised = append(promised, line)
		}
	}
	broken := complaint(file+" promises what has gone or changed", without(promised, offered))
	added := without(offered, promised)
	if !record || len(added) == 0 {
		return errors.Join(broken, complaint(file+" lacks what is new; if it is to stay for ever, run `make promises`", added))
	}
	lines := append(heading, slices.Sorted(slices.Values(append(promised, added...)))...)
	return errors.Join(broken, wholefile.Write(file, []byte(strings.Join(lines, "\n")+"\n"), 0o644))
}

// without returns the lines that others lacks, sorted and each once.
func without(lines, others []string) []string {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(lines))), func(line string) bool {
		_, found := slices.BinarySearch(others, line)
		return found
	})
}

func complaint(what string, lines []string) error {
	if len(lines) == 0 {
		return nil
	}
	return fmt.Errorf("%s:\n\t%s", what, strings.Join(lines, "\n\t"))
}
