// Package verify compiles a node with the installed Puppet on the inputs that purser had, and compares the catalogs.
//
// Both are compared as an agent would get them, by internal/diff, with Puppet's as the first side. So no outcome holds
// a secret of either side.
package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// A Verifier is Puppet with the code of one site. It is safe for concurrent use.
type Verifier struct {
	puppet *Puppet
	inputs *value.Hash
	root   string
	ignore []diff.Rule
}

// New returns a verifier of compiles with the given options.
func New(installed *Puppet, options puppet.Options, ignore []diff.Rule) (*Verifier, error) {
	inputs, root, err := sharedInputs(options)
	return &Verifier{installed, inputs, root, ignore}, err
}

// Verify compares Puppet's answer for a node with purser's: its catalog, which may be nil after a failure.
func (v *Verifier) Verify(
	ctx context.Context, node puppet.Node, ours *catalog.Catalog, failure error,
) (diff.Outcome, error) {
	outcome := diff.Outcome{Node: node.Name, Identity: diff.IdentityOf(node.Name, node.Facts), Notes: liberties(ours)}
	job, err := jobFor(v.inputs, node)
	if err != nil {
		return outcome, err
	}
	theirs, err := v.puppet.ask(ctx, job)
	if err != nil {
		theirs.Error = err.Error()
	} else if theirs.Catalog == "" && theirs.Error == "" {
		theirs.Error = "Puppet crashed, or the code made it exit"
	}
	if ours == nil {
		ours = &catalog.Catalog{}
	}
	for _, text := range theirs.Secrets {
		ours.Secrets.Add(text)
	}
	if theirs.Error != "" {
		// Puppet names the node, which would keep nodes that fail alike apart.
		outcome.Before = diff.CauseOf(errors.New(strings.TrimSuffix(theirs.Error, " on node "+node.Name)), v.root, ours)
	}
	if failure != nil {
		outcome.After = diff.CauseOf(failure, v.root, ours)
	}
	if outcome.Before != nil && outcome.After != nil { // a report keeps one cause for both
		outcome.After.Message += "\nPuppet: " + outcome.Before.Message
	}
	if outcome.Before == nil && outcome.After == nil {
		outcome.Changes, err = v.compare(theirs.Catalog, ours)
		return outcome, err
	}
	return outcome, ctx.Err()
}

func (v *Verifier) compare(theirText string, ours *catalog.Catalog) ([]diff.Change, error) {
	ourText, err := report.NewRenderer(report.Options{Format: report.Puppet}).Render(ours)
	if err != nil {
		return nil, err
	}
	first, err := diff.ParseCatalog("Puppet's catalog", theirText)
	if err != nil {
		return nil, err
	}
	second, err := diff.ParseCatalog("purser's catalog", string(ourText))
	if err != nil {
		return nil, err
	}
	first.Root, second.Root, second.Catalog.Secrets = v.root, v.root, ours.Secrets
	changes := diff.Compare(first, second, diff.Options{Exact: true, Ignore: v.ignore})
	if whole := compareWhole(first.Catalog, second.Catalog); len(whole) > 0 && len(changes) == 0 {
		changes = append(changes, diff.Change{Action: diff.Changed, ID: "Catalog", Type: "Catalog", Attributes: whole})
	}
	return changes, nil
}

// compareWhole compares what belongs to no resource: the list of classes, and the order of the resources, which an
// agent follows where no edge decides. A resource that only one side has is reported elsewhere, or ignored.
func compareWhole(theirs, ours *catalog.Catalog) (found []diff.Attribute) {
	compare := func(name string, first, second []string) {
		first, second = append(first, "nothing"), append(second, "nothing")
		for i := range min(len(first), len(second)) {
			if first[i] != second[i] {
				note := fmt.Sprintf("number %d is %s for Puppet, and %s for purser", i+1, first[i], second[i])
				found = append(found, diff.Attribute{Name: name, Note: report.OneLine(ours.Secrets.Mask(note))})
				return
			}
		}
	}
	first, second := idsOf(theirs), idsOf(ours)
	shared := common(first, second)
	if compare("order", shared, common(second, first)); len(shared) == len(first) && len(shared) == len(second) {
		compare("classes", classesOf(theirs), classesOf(ours))
	}
	return found
}

func idsOf(c *catalog.Catalog) []string {
	ids := make([]string, len(c.Resources))
	for i, r := range c.Resources {
		ids[i] = r.ID
	}
	return ids
}

func classesOf(c *catalog.Catalog) (names []string) {
	classes, _ := c.Metadata.GetString("classes")
	for _, class := range value.Flatten(classes) {
		name, _ := value.Text(class)
		names = append(names, name)
	}
	return names
}

// common returns the items of a list that another has too, each once.
func common(list, other []string) []string {
	left := make(map[string]bool, len(other))
	for _, item := range other {
		left[item] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(item string) bool {
		kept := left[item]
		left[item] = false
		return !kept
	})
}

// liberties says what purser put in place of the real thing in one compile, which Puppet cannot.
func liberties(ours *catalog.Catalog) (notes []string) {
	for i := 0; ours != nil && i < len(ours.Log); i++ {
		switch message := ours.Log[i]; message.Code {
		case "eyaml-stand-in":
			notes = append(notes, "purser has stand-ins for eyaml's values. Puppet cannot: it needs hiera.yaml's keys.")
		case "mock":
			notes = append(notes, report.OneLine(message.Text)+" for purser alone: Puppet calls the real one.")
		case "ignored-module":
			notes = append(notes, "purser ignores a module. Puppet cannot: it needs the module, and evaluates it.")
		}
	}
	return notes
}
