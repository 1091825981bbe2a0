package cli

import (
	"context"
	"regexp"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/report"
)

const (
	anyTarget    = "TARGET is a Puppet environment folder, a .pp file, or a CloudFormation or Heat template."
	puppetTarget = "TARGET is a Puppet environment folder or a .pp file."
)

func compileCommand() *command {
	return &command{
		name:     "compile",
		summary:  "print the catalog of one node or template",
		operands: "TARGET", least: 1, most: 1,
		about: anyTarget,
		examples: []string{
			"purser compile . --facts web1.json --type file",
			"purser compile shop.yaml --param Stage=prod --format json",
		},
		keys: siteKeys(),
		flags: slices.Concat(nodeFlags(), templateFlags(), only([]string{languagePuppet},
			textFlag("content", "print only the content of the file with this `TITLE`",
				func(s *settings) *string { return &s.content }),
		), []*flag{
			exportedFlag(), commitFlag(),
			formatFlag(report.Text, string(report.Template), string(report.TemplateJSON)),
			patternFlag("type", "show only resources whose type matches `REGEXP`, in any case", "(?i)",
				func(s *settings) **regexp.Regexp { return &s.output.Type }),
			patternFlag("title", "show only resources whose title matches `REGEXP`", "",
				func(s *settings) **regexp.Regexp { return &s.output.Title }),
		}, findingsFlags(), measureFlags(), sharedFlags()),
		check: checkCompile,
		run:   profiled(timed(runCompile)),
	}
}

func checkCompile(s *settings) error {
	filters := s.output.Type != nil || s.output.Title != nil || s.stored().onlyExported
	if format := s.output.Format; filters && (format == report.Puppet || format.IsTemplate()) {
		return usagef("--type, --title and --exported do not go with --format %s, which is deployed whole", format)
	}
	return nil
}

func (call *invocation) compile(ctx context.Context) (*catalog.Catalog, error) {
	if err := call.identify(); err != nil {
		return nil, err
	}
	if call.language != languagePuppet {
		return call.compileTemplate(ctx)
	}
	compile, err := call.loadPuppet()
	if err != nil {
		return nil, err
	}
	node, err := call.readNode(ctx)
	if err != nil {
		return nil, err
	}
	return compile(ctx, node)
}

// compileAndLog compiles the target and prints the log, which includes any error.
func (call *invocation) compileAndLog(ctx context.Context) (c *catalog.Catalog, about report.Subject, err error) {
	tuneForOneCompile()
	c, err = call.compile(ctx)
	if stopped := ctx.Err(); stopped != nil {
		call.fail(about, stopped)
		return nil, about, stopped
	}
	if c != nil {
		about.Secrets = &c.Secrets
	}
	call.log.Print(about, report.Messages(c, err)...)
	return c, about, err
}

func runCompile(ctx context.Context, call *invocation) int {
	c, about, err := call.compileAndLog(ctx)
	if err != nil {
		return statusOf(err)
	}
	if err := call.commitToPuppetDB(ctx); err != nil {
		return call.fail(about, err)
	}
	rendered, err := call.render(call.shown(c))
	if err != nil {
		return call.fail(about, err)
	}
	return call.answer(rendered)
}

func (call *invocation) render(c *catalog.Catalog) ([]byte, error) {
	if call.content == "" {
		return report.NewRenderer(call.output).Render(c)
	}
	content, err := report.Content(c, call.content)
	if isTerminal(call.stdout) { // a pipe or a file gets the very bytes
		content = report.Printable(content)
	}
	return []byte(content), err
}
