//go:build external

package cli

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestExternalOwnWorkflowIsSound(t *testing.T) {
	workflow := textOfFile(t, "../../.github/workflows/ci.yml")
	lint := func(text string) ([]byte, error) {
		return exec.Command("actionlint", scratchFile(t, "ci.yml", text)).CombinedOutput()
	}
	if said, err := lint(workflow); err != nil {
		t.Errorf("%v\n%s", err, said)
	}
	if _, err := lint(strings.Replace(workflow, "fail-fast", "fail-fastx", 1)); err == nil {
		t.Error("it passes with a misspelt key")
	}

	var targets []string
	for _, found := range regexp.MustCompile(`run: make ([a-z-]+)|target: \[(.*)\]`).FindAllStringSubmatch(workflow, -1) {
		targets = append(targets, strings.Split(found[1]+found[2], ", ")...)
	}
	if len(targets) == 0 {
		t.Error("it calls no make target")
	}
	makefile := textOfFile(t, "../../Makefile")
	for _, target := range targets {
		if !strings.Contains(makefile, "\n"+target+":") {
			t.Errorf("the Makefile has no target %s", target)
		}
	}
}
