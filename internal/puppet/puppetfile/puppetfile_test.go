package puppetfile

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	const text = `mod 'puppetlabs/stdlib', '9.0.0' # a comment, with a comma,
mod("puppetlabs-apt")
# mod 'commented'
=begin
mod 'in_a_block_comment'
=end
mod 'site', :local => true
mod 'own',
  local: true
moduledir 'external'
mod 'git',
  # its origin
  :git => 'https://example.com/a#b',
  :local_branch => true
mod 'data', git: 'x', install_path: 'hiera'
mod "computed-#{name}"
modulo 'nothing'
  mod 'last'`
	want := []string{
		"stdlib /e/modules 1", "apt /e/modules 2", "git /e/external 11", "data /e/hiera 15", "last /e/external 18",
	}
	for _, saved := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
		var got []string
		for _, m := range parse("/e/Puppetfile", saved) {
			got = append(got, fmt.Sprint(m.Name, " ", m.Folder, " ", m.Position.Line))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q", got)
		}
	}
}
