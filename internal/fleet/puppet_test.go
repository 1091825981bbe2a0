package fleet

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// meddler is a module whose Ruby changes all that it can reach: data from Hiera, a global, a core class and its own type.
var meddler = map[string]string{
	"manifests/zz.pp": `class { 'meddler': }`,
	"modules/meddler/manifests/init.pp": `class meddler(Meddler::Names $names) {
		gadget { $trusted['certname']: size => meddler::grow($names), text => template('meddler/text.erb') }
		Gadget <| |> -> notify { 'done': message => lookup('meddler::names') }
	}`,
	"modules/meddler/types/names.pp":     `type Meddler::Names = Array[Pattern[/\A\w/]]`,
	"modules/meddler/hiera.yaml":         "version: 5\n",
	"modules/meddler/data/common.yaml":   "meddler::names: [b, a]\n",
	"modules/meddler/templates/text.erb": `<%= (@names << @clientcert).sort!.to_yaml + 'x'.shout %>`,
	"modules/meddler/lib/helper.rb":      `class String; def shout = upcase + ($calls = $calls.to_i + 1).to_s; end`,
	"modules/meddler/lib/puppet/functions/meddler/grow.rb": `require_relative '../../../helper'
		Puppet::Functions.create_function(:'meddler::grow') { def grow(names) = names.push('c'.shout).size }`,
	"modules/meddler/lib/puppet/type/gadget.rb": `Puppet::Type.newtype(:gadget) do
		newparam(:name, namevar: true)
		newparam(:text)
		newproperty(:size) { munge { |size| ($sizes ||= []) << size; size } }
		autorequire(:service) { ['nginx'] }
	end`,
}

// The race detector makes this the test that compiles share nothing that they change.
func TestOneJobOrManyGiveTheSameBytes(t *testing.T) {
	const nodes = 24
	code := folderOf(t, meddler)
	if err := os.CopyFS(code, os.DirFS("../../fixtures/example")); err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for i := range nodes {
		family := [...]string{"Debian", "RedHat"}[i%2]
		files[fmt.Sprintf("web%d.example.com.yaml", i)] = fmt.Sprintf("{os: {family: %s}, processors: {count: %d}}", family, i+1)
	}
	members := discover(t, files)
	run := func(jobs int, transient bool, members []Member) map[string]string {
		environment, err := puppet.Load(puppet.Options{Target: code})
		if err != nil {
			t.Fatal(err)
		}
		compile := func(ctx context.Context, node facts.Node) (*catalog.Catalog, error) {
			return environment.Compile(ctx, puppet.Node{Name: node.Name, Facts: node.Facts})
		}
		out := filepath.Join(t.TempDir(), "out")
		options := Options{Pool: Pool{Jobs: jobs}, Out: out, Output: report.Options{Format: report.JSON}, Transient: transient}
		err = Run(t.Context(), compile, members, options, func(r *Result) {
			if r.Err != nil {
				t.Errorf("%s: %v", r.Name, r.Err)
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		return filesIn(t, out)
	}
	one := run(1, true, members)
	if diff := cmp.Diff(one, run(8, true, members)); diff != "" || len(one) != nodes {
		t.Errorf("%d catalogs (-one job +many):\n%s", len(one), diff)
	}
	last := members[nodes-1].Name + ".json"
	if diff := cmp.Diff(run(1, false, members[nodes-1:])[last], one[last]); diff != "" || !strings.Contains(one[last], "X2") {
		t.Errorf("the last node (-alone +after the others):\n%s\n%s", diff, one[last])
	}
}

func TestAResultOutlastsTheMemoryOfItsCompile(t *testing.T) {
	code := folderOf(t, map[string]string{"manifests/site.pp": `
		define step($after = undef) { notify { $title: message => Sensitive("secret of ${title}"), require => $after } }
		step { $trusted['certname']: }
		warning("about ${trusted['certname']}")
		file { '/a': owner => 'nobody-known' }
		case $facts['n'] % 5 {
			1: { notify { $trusted['certname']: } }
			2: { step { 'b': after => Step['none'] } }
			3: { File['/a'] -> Step[$trusted['certname']] -> File['/a'] }
			4: { file { '/b': mode => 'nonsense' } }
		}`})
	files := map[string]string{}
	for i := range 15 {
		files[fmt.Sprintf("web%02d.yaml", i)] = fmt.Sprintf("{'n': %d}", i)
	}
	environment, err := puppet.Load(puppet.Options{Target: code})
	if err != nil {
		t.Fatal(err)
	}
	compile := func(ctx context.Context, node facts.Node) (*catalog.Catalog, error) {
		return environment.Compile(ctx, puppet.Node{Name: node.Name, Facts: node.Facts})
	}
	run := func(transient bool) (shown []string, failed int) {
		var results []*Result
		options := Options{Pool: Pool{Jobs: 1}, Transient: transient}
		if err := Run(t.Context(), compile, discover(t, files), options, func(r *Result) { results = append(results, r) }); err != nil {
			t.Fatal(err)
		}
		for _, r := range results {
			shown = append(shown, fmt.Sprint(r.Log, r.Err, r.Types, r.Secrets.Mask("secret of "+r.Name)))
			if r.Err != nil {
				failed++
			}
		}
		return shown, failed
	}
	want, _ := run(false)
	if got, failed := run(true); !cmp.Equal(want, got) || failed != 12 {
		t.Errorf("%d nodes fail (-own memory +lent):\n%s", failed, cmp.Diff(want, got))
	}
}
