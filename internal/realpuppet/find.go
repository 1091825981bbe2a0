package realpuppet

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// packaged is where the makers' packages put the program, which is not always on the PATH.
const packaged = "/opt/puppetlabs/bin/puppet"

// Find returns the command line of the ruby that runs a puppet program, or the installed one if program is empty.
func Find(program string) ([]string, error) {
	if program == "" {
		for _, candidate := range []string{"puppet", packaged} {
			if found, err := exec.LookPath(candidate); err == nil {
				return rubyOf(found)
			}
		}
		return nil, errors.New("Puppet is not installed: there is no puppet on the PATH, nor at " + packaged)
	}
	found, err := exec.LookPath(program)
	if err != nil {
		return nil, fmt.Errorf("there is no Puppet at %s: %w", program, errors.Unwrap(err))
	}
	return rubyOf(found)
}

// rubyOf takes the one in the program's first line. A wrapper names none, and has one beside it or on the PATH.
func rubyOf(program string) ([]string, error) {
	program, err := filepath.EvalSymlinks(program)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(program)
	if err != nil {
		return nil, err
	}
	defer file.Close()                              //nolint:errcheck // it is only read
	first, _, _ := bufio.NewReader(file).ReadLine() // a program that is empty has no such line
	if line, isScript := strings.CutPrefix(string(first), "#!"); isScript && strings.Contains(line, "ruby") {
		return strings.Fields(line), nil
	}
	folder := filepath.Dir(program)
	onWindows := filepath.Join(folder, "..", "puppet", "bin", "ruby")
	for _, candidate := range []string{filepath.Join(folder, "ruby"), onWindows, "ruby"} {
		if found, err := exec.LookPath(candidate); err == nil {
			return []string{found}, nil
		}
	}
	return nil, fmt.Errorf("cannot find the ruby that runs %s", program)
}
