package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/purser-iac/purser/internal/manual"
	"github.com/purser-iac/purser/internal/promise"
)

// Each line is one thing that a user's script or configuration could depend on, so a new choice drops none.
func TestCommandLineStays(t *testing.T) {
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	addOperands := func(name string, least, most int) {
		for count := least; count <= max(least, most); count++ {
			add("%s with operands: %d", name, count)
		}
		if most == many {
			add("%s with operands: more", name)
		}
	}
	for _, action := range puppetDBActions() {
		addOperands("puppetdb "+action.name, action.least, action.most)
	}
	for _, shell := range manual.Shells() {
		add("completion %s", shell)
	}
	for meaning, status := range map[string]int{
		"fine": statusOK, "bad input": statusBadInput, "changes": statusChanges, "usage": statusUsage, "fault": statusFault,
		"interrupted": statusInterrupted,
	} {
		add("exit status %d: %s", status, meaning)
	}
	for _, name := range configKeyNames(commands()) {
		add("%s has %s", configName, name)
	}
	for _, cmd := range commands() {
		addOperands(cmd.name, cmd.least, cmd.most)
		for _, key := range cmd.keys {
			add("%s reads %s", cmd.name, key.name)
		}
		for _, f := range cmd.flags {
			add("%s is --%s", f.variable(), f.name)
			add("%s --%s %s", cmd.name, f.name, usageOf(f))
			for _, word := range f.words {
				add("%s --%s=%s", cmd.name, f.name, word)
			}
		}
	}
	promise.Keep(t, promises+"command-line.txt", lines)
}

func usageOf(f *flag) string {
	parts := []string{"VALUE"}
	if f.isSwitch {
		parts[0] = "is a switch"
	}
	if f.repeats {
		parts = append(parts, "repeats")
	}
	if f.fallback != "" {
		parts = append(parts, "by default "+f.fallback)
	}
	return strings.Join(parts, ", ")
}
