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
		keys:  siteKeys(),
		flags: slices.Concat(nodeFlags(), templateFlags(), []*flag{resultFormatFlag()}, sharedFlags()),
		run:   runWhy,
	}
}

func runWhy(ctx context.Context, call *invocation) int {
	ctx, request := lineage.Ask(ctx)
	c, _, err := call.compileAndLog(ctx)
	if err != nil {
		return statusOf(err)
	}
	operands := append(slices.Clip(call.operands), "")
	answer := why.Ask(c, request.Account, operands[1], operands[2])
	status := call.answer(report.Why(c, answer, call.output))
	if !answer.Known() {
		return statusBadInput
	}
	return status
}
