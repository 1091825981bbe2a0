package rubyapi_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// What Puppet itself defines is tested by fixtures/puppet/ruby-api.txtar. These tests are of purser's own choices.

func load(t *testing.T, template string) *puppet.Environment {
	t.Helper()
	environment, err := puppet.Load(puppet.Options{Target: "/code", Files: fstest.MapFS{
		"code/manifests/site.pp":         {Data: []byte("notify { 'n': message => template('m/t.erb') }\n")},
		"code/modules/m/templates/t.erb": {Data: []byte(template)},
	}})
	if err != nil {
		t.Fatal(err)
	}
	return environment
}

func render(t *testing.T, environment *puppet.Environment) (string, error) {
	facts, os := value.NewHash(2), value.NewHash(1)
	os.SetString("names", value.NewStrings([]string{"a", "b"}))
	facts.SetString("os", os)
	facts.SetString("with-hyphen", value.Int(1))
	compiled, err := environment.Compile(t.Context(), puppet.Node{Name: "node", Facts: facts})
	if err != nil {
		return "", err
	}
	text, _ := value.Text(compiled.Resource("Notify[n]").Parameters.Value("message"))
	return text, nil
}

func TestFactsAreTheNodes(t *testing.T) {
	environment := load(t, `<%= [Facter.value('os.names.1'), Facter[:os].value, Facter.fact(:nope), @with_hyphen] %>`)
	got, err := render(t, environment)
	if want := `["b", {"names"=>["a", "b"]}, nil, 1]`; got != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestNoRescueHidesWhatIsLacking(t *testing.T) {
	for code, name := range map[string]string{
		"Puppet::Util::Execution.execute('true')": "Execution.execute",
		"Puppet::FileServing::Content":            "Puppet::FileServing",
		"scope.catalog.relationship_graph":        "Catalog#relationship_graph",
		"scope.newscope":                          "Scope#newscope",
	} {
		_, err := render(t, load(t, "<%= ("+code+" rescue 'hidden') %>"))
		if err == nil || !strings.Contains(err.Error(), name) || !strings.Contains(err.Error(), "t.erb:1") {
			t.Errorf("%s: got %v, want an error that names %s and its place", code, err, name)
		}
	}
}

func TestErrorsPointIntoTheRubyCode(t *testing.T) {
	_, err := render(t, load(t, "\n<% raise 'boom' %>"))
	failure, ok := errors.AsType[*catalog.Error](err)
	if !ok || len(failure.Notes) != 1 || failure.Notes[0].Position.String() != "/code/modules/m/templates/t.erb:2" {
		t.Errorf("got %#v, want a note on line 2 of the template", err)
	}
}

func TestCompilesDoNotSeeEachOther(t *testing.T) {
	environment := load(t, `<%= [respond_to?(:added), Puppet[:added]] %><% def added = 1; Puppet[:added] = 1 %>`)
	for range 2 {
		if got, err := render(t, environment); got != "[false, nil]" {
			t.Errorf("got %s (%v)", got, err)
		}
	}
}
