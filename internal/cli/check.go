package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/check"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/source"
)

type checkSettings struct {
	tasks, strict bool
	excluded      []exclusion
}

// An exclusion is a pattern of --exclude. One with a slash starts from base; one without fits a name at any depth.
type exclusion struct {
	base  string
	names []string
}

func checkCommand() *command {
	return &command{
		name:     "check",
		summary:  "parse and validate files, without evaluating them",
		operands: "PATH...", least: 1, most: many,
		about: "Each PATH is a file or a folder. Manifests, plans, EPP, ERB, Hiera's configuration and data, and\n" +
			"CloudFormation and Heat templates are told by place and content; other files are left alone.",
		examples: []string{"purser check .", "purser check site data --exclude spec --sarif purser.sarif"},
		flags: slices.Concat([]*flag{
			resultFormatFlag(),
			{name: "exclude", usage: "leave out what fits the `PATTERN`, a name or a path; may repeat", repeats: true, set: setExclusion},
			switchFlag("strict", "fail on warnings too", func(s *settings) *bool { return &s.checking.strict }),
			switchFlag("tasks", "read every manifest as a plan", func(s *settings) *bool { return &s.checking.tasks }),
			languageFlag("the `LANGUAGE` of each PATH that is a file, if it does not tell"),
			compatFlag(),
			{name: "jobs", usage: "check `N` files at a time (default: one for each core)", set: setJobs},
		}, findingsFlags(), logFlags()),
		run: runCheck,
	}
}

func setExclusion(s *settings, pattern, base string) error {
	if pattern = strings.TrimRight(filepath.ToSlash(pattern), "/"); !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	names := strings.Split(strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/"), "/")
	s.checking.excluded = append(s.checking.excluded, exclusion{base, names})
	return nil
}

func (s *checkSettings) excludes(path string) bool {
	return slices.ContainsFunc(s.excluded, func(e exclusion) bool {
		inside, err := filepath.Rel(e.base, path)
		return err == nil && startsWith(strings.Split(filepath.ToSlash(inside), "/"), e.names)
	})
}

// startsWith reports whether the first names of a path fit those of a pattern, in which ** is any number of them.
func startsWith(path, pattern []string) bool {
	switch {
	case len(pattern) == 0:
		return true
	case len(path) == 0:
		return false
	case pattern[0] == "**":
		return startsWith(path, pattern[1:]) || startsWith(path[1:], pattern)
	}
	return source.MatchName(pattern[0], path[0], true) && startsWith(path[1:], pattern[1:])
}

// A checkSummary is the result of check, as JSON has it.
type checkSummary struct {
	Version  int           `json:"version"`
	Errors   int           `json:"errors"`
	Warnings int           `json:"warnings"`
	Files    []checkedFile `json:"files"`
}

type checkedFile struct {
	File     string            `json:"file"`
	Kind     check.Kind        `json:"kind"`
	Messages []json.RawMessage `json:"messages"`
}

func runCheck(ctx context.Context, call *invocation) int {
	tuneForManyFiles()
	options := check.Options{
		Compat: call.compat, Tasks: call.checking.tasks, Jobs: call.nodes.jobs, Excludes: call.checking.excludes,
	}
	if call.isTyped("lang") { // a default is about TARGET
		options.Assume = check.Kind(strings.Replace(call.language, languagePuppet, string(check.Manifest), 1))
	}
	var paths []string
	for _, operand := range call.operands {
		paths = append(paths, absolute(call.here, operand))
	}
	results, err := check.Run(ctx, paths, options)
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	summary, status := checkSummary{Version: 1, Files: []checkedFile{}}, statusOK
	for _, result := range results {
		for _, m := range result.Messages {
			if m.Level == catalog.LevelError {
				summary.Errors++
			} else {
				summary.Warnings++
			}
		}
		if about := (report.Subject{Secrets: result.Secrets}); call.output.Format == report.JSON {
			call.log.Record(about, result.Messages...)
			messages := messagesAsJSON(call.here, about, result.Messages)
			summary.Files = append(summary.Files, checkedFile{report.Shorten(call.here, result.File), result.Kind, messages})
		} else {
			call.log.Print(about, result.Messages...)
		}
		if result.Fault {
			status = statusFault
		}
	}
	if summary.Errors > 0 || call.checking.strict && summary.Warnings > 0 {
		status = max(status, statusBadInput)
	}
	text := fmt.Sprintf("%s checked: %s, %s\n",
		report.Counted(len(results), "file"), report.Counted(summary.Errors, "error"), report.Counted(summary.Warnings, "warning"))
	return max(status, call.answerIn(call.output.Format, []byte(text), summary))
}

// messagesAsJSON spells messages as the JSON log does.
func messagesAsJSON(root string, about report.Subject, messages []catalog.Message) []json.RawMessage {
	var lines bytes.Buffer
	report.NewLog(&lines, report.LogOptions{Format: report.JSON, Root: root}).Print(about, messages...)
	objects := []json.RawMessage{}
	for line := range bytes.Lines(lines.Bytes()) {
		objects = append(objects, line)
	}
	return objects
}
