package cli

import (
	"context"
	"fmt"
	"regexp"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/report"
)

func compileCommand() *command {
	return &command{
		name:    "compile",
		summary: "print the catalog of one node",
		flags: append([]*flag{
			textFlag("node", "the node's `CERTNAME` (default: from its facts)", func(s *settings) *string { return &s.node }),
			pathFlag("facts", "the node's facts, a JSON or YAML `FILE` (default: a small built-in set)",
				func(s *settings) *string { return &s.factsFile }),
			formatFlag(report.Text),
			patternFlag("type", "show only resources whose type matches `REGEXP`, in any case", "(?i)",
				func(s *settings) **regexp.Regexp { return &s.output.Type }),
			patternFlag("title", "show only resources whose title matches `REGEXP`", "",
				func(s *settings) **regexp.Regexp { return &s.output.Title }),
			textFlag("content", "print only the content of the file with this `TITLE`",
				func(s *settings) *string { return &s.content }),
		}, sharedFlags()...),
		check: checkCompile,
		run:   runCompile,
	}
}

func checkCompile(s *settings) error {
	if s.output.Format == report.Puppet && (s.output.Type != nil || s.output.Title != nil) {
		return usagef("--type and --title do not go with --format puppet, which an agent needs whole")
	}
	return nil
}

func runCompile(ctx context.Context, call *invocation) int {
	tuneForOneCompile()
	compile, err := call.load()
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	node, err := call.readNode()
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	c, err := compile(ctx, node)
	if ctx.Err() != nil {
		return call.fail(report.Subject{}, ctx.Err())
	}
	var about report.Subject
	if c != nil {
		about.Secrets = &c.Secrets
	}
	call.log.Print(about, report.Messages(c, err)...)
	if err != nil {
		return statusOf(err)
	}
	if err := call.print(c); err != nil {
		return call.fail(about, err)
	}
	return statusOK
}

func (call *invocation) readNode() (facts.Node, error) {
	if call.factsFile != "" {
		return facts.Read(call.factsFile, call.node)
	}
	node, err := facts.Builtin(call.node, call.compat)
	call.log.Print(report.Subject{}, catalog.Message{
		Level: catalog.LevelNotice,
		Code:  "builtin-facts",
		Text:  fmt.Sprintf("No --facts given: compiling %s with built-in facts (%s)", node.Name, facts.BuiltinSystem),
	})
	return node, err
}

func (call *invocation) print(c *catalog.Catalog) error {
	bytes, err := call.render(c)
	if err != nil {
		return err
	}
	if _, err := call.stdout.Write(bytes); err != nil {
		return fmt.Errorf("cannot write the catalog: %w", err)
	}
	return nil
}

func (call *invocation) render(c *catalog.Catalog) ([]byte, error) {
	if call.content == "" {
		call.output.Colour = call.colours(call.stdout)
		return report.NewRenderer(call.output).Render(c)
	}
	content, err := report.Content(c, call.content)
	if isTerminal(call.stdout) { // a pipe or a file gets the very bytes
		content = report.Printable(content)
	}
	return []byte(content), err
}
