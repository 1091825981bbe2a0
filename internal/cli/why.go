package cli

import (
	"context"
	"slices"

	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/why"
)

func whyCommand() *command {
	return &command{
		name:     "why",
		summary:  "tell where a resource, a value or an order comes from",
		operands: "TARGET ID [ATTRIBUTE | ID]", least: 2, most: 3,
		about: anyTarget + "\nWith an attribute, it tells what set the value. With a second id, what orders the two.",
		examples: []string{
			"purser why . --facts web1.json 'File[/etc/motd]' mode",
			"purser why . --facts web1.json 'Package[nginx]' 'Service[nginx]'",
			"purser why shop.yaml --param Stage=prod LogsBucket",
		},
		keys:  sharedKeys(),
		flags: slices.Concat(nodeFlags(), templateFlags(), []*flag{answerFormatFlag()}, sharedFlags()),
		run:   runWhy,
	}
}

func answerFormatFlag() *flag {
	return oneOf("format", "the `FORMAT` of the answer", "text", []string{"text", "json"},
		func(s *settings, word string) { s.output.Format = report.Format(word) })
}

func runWhy(ctx context.Context, call *invocation) int {
	tuneForOneCompile()
	ctx, request := lineage.Ask(ctx)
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
	operands := append(slices.Clip(call.operands), "")
	answer := why.Ask(c, request.Account, operands[1], operands[2])
	call.output.Colour = call.colours(call.stdout)
	status := call.answer(report.Why(c, answer, call.output))
	if !answer.Known() {
		return statusBadInput
	}
	return status
}
