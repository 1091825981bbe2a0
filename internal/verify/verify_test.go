package verify

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/diff/difftest"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/interpreter/puppet"
)

func compile(t *testing.T, code string) *catalog.Catalog {
	options := puppet.Options{Target: "site.pp", Files: fstest.MapFS{"site.pp": {Data: []byte(code)}}}
	c, err := puppet.Compile(t.Context(), options, puppet.Node{Name: "web1"})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// Here other code plays Puppet's part. An external test of the command line has the real one.
func TestWhatCountsAsADifference(t *testing.T) {
	const ours = "notify { 'a': message => Sensitive('hunter2') } notify { 'b': }"
	for theirs, want := range map[string]string{
		"\n\n" + ours: "1 node beside Puppet: 1 the same, 0 different, 0 failed",
		"notify { 'a': message => Sensitive('hunter3') } notify { 'b': }": "message (a secret changed)",
		"notify { 'b': } notify { 'a': message => Sensitive('hunter2') }": "is Notify[b] for Puppet, and Notify[a] for purser",
		ours + " Notify['a'] -> Notify['b']":                              `before ["Notify[b]"] → (unset)`,
	} {
		text, err := report.NewRenderer(report.Options{Format: report.Puppet}).Render(compile(t, theirs))
		if err != nil {
			t.Fatal(err)
		}
		changes, err := (&Verifier{}).compare(string(text), compile(t, ours))
		if err != nil {
			t.Fatal(err)
		}
		got := string(Text(difftest.Single(diff.Heading{From: "Puppet"}, diff.Outcome{Node: "web1", Changes: changes}), false))
		if !strings.Contains(got, want) || strings.Contains(got, "hunter") {
			t.Errorf("%s: want %s, got\n%s", theirs, want, got)
		}
	}
}
