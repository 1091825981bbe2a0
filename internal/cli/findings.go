package cli

import (
	"context"
	"os"
	"path/filepath"

	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/wholefile"
)

// findingsSettings say where warnings and errors go beside the log.
type findingsSettings struct {
	sarifFile   string
	annotations bool
}

// findingsFlags are all that a command needs for SARIF and annotations: whatever its log is given goes there too.
func findingsFlags() []*flag {
	return []*flag{
		trusted(pathFlag("sarif", "write the warnings and errors to a `FILE` as SARIF",
			func(s *settings) *string { return &s.findings.sarifFile })),
		switchFlag("annotations", "repeat the warnings and errors on stderr as annotations for GitHub Actions",
			func(s *settings) *bool { return &s.findings.annotations }),
	}
}

// runReporting runs a command, and then writes its findings if they are asked for.
func (call *invocation) runReporting(ctx context.Context, cmd *command) int {
	if call.findings == (findingsSettings{}) {
		return cmd.run(ctx, call)
	}
	found := report.NewFindings(checkoutRoot(call.here))
	call.log.Gather(found)
	status := cmd.run(ctx, call)
	if ctx.Err() != nil {
		return status // a part of the findings would pass for all of them
	}
	if call.findings.annotations {
		_, _ = call.stderr.Write(found.Annotations()) // like the log, it has nowhere to report to
	}
	if file := call.findings.sarifFile; file != "" {
		if err := wholefile.Write(file, found.SARIF(ownVersion(), call.target), wholefile.Public); err != nil {
			return max(status, call.fail(report.Subject{}, err))
		}
	}
	return status
}

// checkoutRoot returns the top of the git checkout around the working folder, which is where a code host starts its
// paths; or else that folder.
func checkoutRoot(here string) string {
	for folder := here; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder
		}
	}
	return here
}
