package cli

import (
	"io/fs"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/limit"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// settings are the values of all flags, checked. Every path is absolute.
type settings struct {
	// operands are as they were typed.
	operands []string
	target   string
	// here is the working folder.
	here string
	// files stands for the root of the file system. It is nil, for the machine's, unless the code is at a git revision.
	files fs.FS
	// typed are the flags on the command line itself, as opposed to its defaults.
	typed []*flag
	// given has the values of each flag as they were written, wherever that was.
	given map[string][]string

	language   string
	skipChecks bool
	limits     limit.Limits
	noExec     bool
	ruby       puppet.RubyMode

	modulePath    []string
	compat        int
	node          string
	puppetProgram string
	factsFile     string
	everyNode     everyNodeSettings
	site          siteSettings
	lookup        lookupSettings
	puppetDB      puppetDBSettings

	// parameters are the values of --param, by name.
	parameters     map[string]string
	parameterFiles []string
	environments   []string
	stateFile      string

	output  report.Options
	content string
	colour  string
	graph   graphSettings

	logLevel  catalog.Level
	logFormat report.Format
	checking  checkSettings
	testing   testSettings
	findings  findingsSettings

	nodes   rosterSettings
	diff    diffSettings
	shard   shardSettings
	summary summarySettings
	measure measureSettings
	out     string
}

// isTyped reports whether any of these flags is on the command line itself.
func (s *settings) isTyped(names ...string) bool {
	return slices.ContainsFunc(s.typed, func(f *flag) bool { return slices.Contains(names, f.name) })
}
