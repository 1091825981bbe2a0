package check

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/source"
)

const site = `
-- hiera.yaml --
version: 5
hierarchy: [{name: Common, path: common.yaml}]
-- data/common.yaml --
port: [80
-- manifests/site.pp --
node 'a' {}
node 'A' {}
-- modules/web/manifests/init.pp --
class other {}
-- modules/web/plans/deploy.pp --
plan web::deploy() {}
-- modules/web/templates/a.epp --
<%= $a $b %>
-- modules/web/templates/a.erb --
<% if @a %>
-- modules/web/files/hiera.yaml --
: only handed to nodes [
-- modules/web/spec/fixtures/broken.pp --
class {
-- .git/broken.pp --
class {
-- compose.yaml --
Resources: {cpus: 2}
-- stack.yaml --
Resources:
  Queue: {Type: AWS::SQS::Queue, DependsOn: Missing}
-- heat.yaml --
heat_template_version: wallaby
`

func TestEachFileIsTakenForWhatItIs(t *testing.T) {
	root := t.TempDir()
	if err := txtar.Write(txtar.Parse([]byte(site)), root); err != nil {
		t.Fatal(err)
	}
	want := []string{
		"data/common.yaml hiera-data error",
		"gone.pp unreadable error",
		"heat.yaml heat",
		"hiera.yaml hiera-config",
		"manifests/site.pp manifest error",
		"modules/web/manifests/init.pp manifest warning",
		"modules/web/plans/deploy.pp plan",
		"modules/web/templates/a.epp epp error",
		"modules/web/templates/a.erb erb error",
		"stack.yaml cloudformation error",
	}
	for _, jobs := range []int{1, 4} {
		results, err := Run(t.Context(), []string{root, filepath.Join(root, "gone.pp")}, Options{Compat: 8, Jobs: jobs})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, result := range results {
			line := fmt.Sprint(report.Shorten(root, result.File), " ", result.Kind)
			for _, m := range result.Messages {
				line += " " + m.Level.String()
			}
			got = append(got, line)
		}
		if difference := cmp.Diff(want, got); difference != "" {
			t.Errorf("%d jobs: %s", jobs, difference)
		}
	}
}

func TestALoopOfLinksIsEnteredOnce(t *testing.T) {
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, "site.pp"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(root, filepath.Join(root, "again")); err != nil {
		t.Fatal(err)
	}
	found := gather(t.Context(), source.NewStore(nil).Reader(), []string{root}, nil)
	if len(found) != 1 || found[0].path != filepath.Join(root, "site.pp") {
		t.Errorf("got %v", found)
	}
}
