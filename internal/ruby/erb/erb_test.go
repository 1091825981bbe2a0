package erb_test

import (
	"errors"
	"testing"

	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/erb"
	"github.com/purser-iac/purser/internal/ruby/rubytest"
	"github.com/purser-iac/purser/internal/ruby/standard"
)

func TestTemplates(t *testing.T) { rubytest.Run(t, "testdata/*.rb") }

func TestLinesAreKept(t *testing.T) {
	for text, line := range map[string]int{
		"<% raise %>":                            1,
		"a\nb\n<%= raise %>":                     3,
		"<% if true -%>\n  <%- raise; end -%>\n": 2,
		"<%\n1\n-%>\r\n<%=\nraise\n%>":           5,
		"<%# a\nb %>\n<% raise %>":               3,
	} {
		program, err := erb.Parse("a.erb", text, "-")
		if err != nil {
			t.Fatal(err)
		}
		_, err = standard.Runtime().New(ruby.Host{}).Run(program)
		if e, ok := errors.AsType[*ruby.Exception](err); !ok || e.File != "a.erb" || e.Line != line {
			t.Errorf("%q: got %#v, want line %d", text, err, line)
		}
	}
}
