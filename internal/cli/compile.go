package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/facts"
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
		keys: sharedKeys(),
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

func templateFlags() []*flag {
	return slices.Concat(
		only([]string{languageCloudFormation, languageHeat},
			&flag{name: "param", usage: "a template's parameter, as `NAME=VALUE`; may repeat", repeats: true, set: setParameter},
			pathFlag("state", "the `FILE` with the ids, attributes and parameters of the deployed stack",
				func(s *settings) *string { return &s.stateFile })),
		only([]string{languageCloudFormation},
			pathsFlag("param-file", "a `FILE` of CloudFormation parameters; may repeat",
				func(s *settings) *[]string { return &s.parameterFiles })),
		only([]string{languageHeat},
			pathsFlag("env-file", "a Heat environment `FILE`; may repeat", func(s *settings) *[]string { return &s.environments })))
}

// setParameter never shows the argument, which may be a secret.
func setParameter(s *settings, argument, _ string) error {
	name, value, found := strings.Cut(argument, "=")
	if !found || name == "" {
		return errors.New("a parameter is given as NAME=VALUE")
	}
	if s.parameters == nil {
		s.parameters = map[string]string{}
	}
	s.parameters[name] = value
	return nil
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
	switch call.language {
	case languageCloudFormation:
		return call.compileCloudFormation(ctx)
	case languageHeat:
		return call.compileHeat(ctx)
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

func runCompile(ctx context.Context, call *invocation) int {
	tuneForOneCompile()
	c, err := call.compile(ctx)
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
	if err := call.commitToPuppetDB(ctx); err != nil {
		return call.fail(about, err)
	}
	if err := call.print(call.shown(c)); err != nil {
		return call.fail(about, err)
	}
	return statusOK
}

func (call *invocation) readNode(ctx context.Context) (facts.Node, error) {
	if node, wanted, err := call.nodeFromPuppetDB(ctx); wanted {
		return node, err
	}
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
