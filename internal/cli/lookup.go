package cli

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/lookup"
	"github.com/purser-iac/purser/internal/puppet/inquiry"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// lookupSettings are the flags that `puppet lookup` has too.
type lookupSettings struct {
	merge, knockOutPrefix             string
	sortMergedArrays, mergeHashArrays bool
	valueType, fallback               string
	compile, explain, explainOptions  bool
}

func lookupCommand() *command {
	return &command{
		name:     "lookup",
		summary:  "print what Hiera gives a node, or each node of a fleet",
		operands: "[TARGET] KEY...", least: 1, most: many,
		about: "TARGET is a Puppet environment folder, by default the working one. The first KEY that is found counts.",
		examples: []string{
			"purser lookup ntp::servers --facts web1.json --explain",
			"purser lookup ./production users --merge deep --facts-dir facts",
		},
		keys: siteKeys(),
		flags: slices.Concat(lookupFlags(), nodeFlags(), rosterFlags(), []*flag{resultFormatFlag()},
			puppetFlags(), limitFlags(), logFlags()),
		target: func(operands []string) string { target, _ := splitLookup(operands); return target },
		check:  checkLookup,
		run:    runLookup,
	}
}

func lookupFlags() []*flag {
	return []*flag{
		oneOf("merge", "the `STRATEGY`, in place of that of lookup_options", "",
			[]string{"first", "unique", "hash", "deep", "reverse_deep", "unconstrained_deep"},
			func(s *settings, word string) { s.lookup.merge = word }),
		textFlag("knock-out-prefix", "in a deep merge, the `PREFIX` that removes an item",
			func(s *settings) *string { return &s.lookup.knockOutPrefix }),
		switchFlag("sort-merged-arrays", "in a deep merge, sort arrays",
			func(s *settings) *bool { return &s.lookup.sortMergedArrays }),
		switchFlag("merge-hash-arrays", "in a deep merge, merge the hashes of arrays by position",
			func(s *settings) *bool { return &s.lookup.mergeHashArrays }),
		textFlag("type", "the data `TYPE` that the value must have", func(s *settings) *string { return &s.lookup.valueType }),
		textFlag("default", "the `STRING` that serves if no key is found",
			func(s *settings) *string { return &s.lookup.fallback }),
		switchFlag("compile", "run the classifier and the node's code first, for the variables that they set",
			func(s *settings) *bool { return &s.lookup.compile }),
		switchFlag("explain", "list each level that is tried", func(s *settings) *bool { return &s.lookup.explain }),
		switchFlag("explain-options", "list where lookup_options are sought",
			func(s *settings) *bool { return &s.lookup.explainOptions }),
	}
}

// splitLookup takes the first of several operands for TARGET if it is written as a path, or names an environment.
func splitLookup(operands []string) (target string, keys []string) {
	first := operands[0]
	holds := func(name string) bool {
		_, err := os.Stat(filepath.Join(first, name))
		return err == nil
	}
	if len(operands) > 1 && (first[0] == '.' || filepath.IsAbs(first) || filepath.Ext(first) == ".pp" && holds("") ||
		slices.ContainsFunc([]string{"hiera.yaml", "environment.conf", "manifests"}, holds)) {
		return first, operands[1:]
	}
	return ".", operands
}

func checkLookup(s *settings) error {
	given := &s.lookup
	if (given.knockOutPrefix != "" || given.sortMergedArrays || given.mergeHashArrays) && given.merge != "deep" {
		return usagef("--knock-out-prefix, --sort-merged-arrays and --merge-hash-arrays need --merge deep")
	}
	if (given.explain || given.explainOptions) && s.asksFleet() {
		return usagef("--explain is for one node: name it with --node or --facts")
	}
	return nil
}

func (s *settings) question() inquiry.Question {
	given := &s.lookup
	question := inquiry.Question{Type: given.valueType, Compile: given.compile}
	_, question.Keys = splitLookup(s.operands)
	if given.fallback != "" || s.isTyped("default") {
		question.Default = value.NewFrozenString(given.fallback)
	}
	if given.merge != "" {
		question.Merge = value.NewFrozenString(given.merge)
	}
	if given.knockOutPrefix != "" || given.sortMergedArrays || given.mergeHashArrays {
		options := value.NewHash(4)
		options.SetString("strategy", question.Merge)
		options.SetString("sort_merged_arrays", value.Bool(given.sortMergedArrays))
		options.SetString("merge_hash_arrays", value.Bool(given.mergeHashArrays))
		if given.knockOutPrefix != "" {
			options.SetString("knockout_prefix", value.NewString(given.knockOutPrefix))
		}
		question.Merge = value.Freeze(options)
	}
	return question
}

// An asker puts the question to Hiera for one node. After an error the answer may be nil.
type asker func(context.Context, facts.Node) (*inquiry.Answer, error)

func runLookup(ctx context.Context, call *invocation) int {
	call.language, call.skipChecks, call.logLevel = languagePuppet, true, min(call.logLevel, catalog.LevelInfo)
	if !call.lookup.compile { // as in Puppet
		call.everyNode.classifier.Source = ""
	}
	if err := call.identify(); err != nil {
		return call.fail(report.Subject{}, err)
	}
	code, err := call.openPuppet()
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	question := call.question()
	ask := func(ctx context.Context, stored facts.Node) (*inquiry.Answer, error) {
		node, err := code.makeNode(ctx, stored)
		if err != nil {
			return nil, err
		}
		var answer *inquiry.Answer
		_, err = call.limits.Run(ctx, func(ctx context.Context) (_ *catalog.Catalog, err error) {
			answer, err = inquiry.Ask(ctx, question, func(ctx context.Context) (*catalog.Catalog, error) {
				return code.Compile(ctx, node)
			})
			return nil, err
		})
		return answer, err
	}
	if call.asksFleet() {
		return call.lookUpFleet(ctx, code.options, ask)
	}
	return call.lookUpNode(ctx, question, ask)
}

func (call *invocation) lookUpNode(ctx context.Context, question inquiry.Question, ask asker) int {
	tuneForOneCompile()
	stored, err := call.oneNode(ctx)
	var answer *inquiry.Answer
	if err == nil {
		answer, err = ask(ctx, stored)
	}
	if answer == nil {
		return call.fail(report.Subject{}, err)
	}
	about := report.Subject{Secrets: &answer.Secrets}
	call.log.Print(about, answer.Log...)
	call.adviseCompile(answer)
	switch given := &call.lookup; {
	case given.explain || given.explainOptions:
		return max(statusOf(err), call.answer(report.Explain(report.Explanation{
			Answer: answer, Merge: question.Merge, Data: given.explain, Options: given.explainOptions, Failed: err != nil,
		}, call.output)))
	case err != nil:
		return statusOf(err)
	case !answer.Found:
		return call.fail(about, catalog.Errorf(catalog.Position{},
			"Hiera has no value for '%s' on %s; --explain lists where it looked",
			strings.Join(question.Keys, "' or '"), stored.Name).WithCode("key-not-found"))
	}
	return call.answer(report.Data(answer.Value, call.output))
}

// adviseCompile says so if the answer may be another than the node's code would get, and reports whether it did.
func (call *invocation) adviseCompile(answer *inquiry.Answer) bool {
	i := slices.IndexFunc(answer.Log, func(m catalog.Message) bool { return m.Code == "unknown-variable" })
	if i < 0 || call.lookup.compile {
		return false
	}
	call.log.Print(report.Subject{Secrets: &answer.Secrets}, catalog.Message{
		Level: catalog.LevelNotice, Code: "lookup-without-compile",
		Text: answer.Log[i].Text + ". If the node's code sets it, give --compile",
	})
	return true
}

func (call *invocation) lookUpFleet(ctx context.Context, code puppet.Options, ask asker) int {
	tuneForManyCompiles()
	roster, err := call.roster(ctx, code)
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	work := func(ctx context.Context, member fleet.Member) (*inquiry.Answer, error) {
		stored, err := member.Facts(ctx)
		if err != nil {
			return nil, err
		}
		return ask(ctx, stored)
	}
	var tally lookup.Tally
	status, found, advised := statusOK, false, false
	add := func(m fleet.Member, answer *inquiry.Answer, err error) error {
		tally.Add(m.Name, answer, err)
		advised = advised || answer != nil && call.adviseCompile(answer)
		status, found = max(status, statusOf(err)), found || err == nil && answer.Found
		return nil
	}
	if err := fleet.Each(ctx, call.pool(), roster.Members, fleet.Shared(work), add); err != nil {
		return call.fail(report.Subject{}, err)
	}
	if !found {
		status = max(status, statusBadInput)
	}
	return max(status, call.answer(report.Groups(tally.Groups(), call.output)))
}
