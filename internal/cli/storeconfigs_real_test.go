//go:build puppetdb

package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
)

// This test needs the server that `make test-puppetdb` starts.

func realServerFlags() []string {
	files := os.Getenv("PUPPETDB_FILES")
	certificate, key := filepath.Join(files, "cert.pem"), filepath.Join(files, "key.pem")
	return []string{"--puppetdb", os.Getenv("PUPPETDB_HTTPS"),
		"--puppetdb-cacert", certificate, "--puppetdb-cert", certificate, "--puppetdb-key", key}
}

func (s storeconfigsSite) ask(args ...string) string {
	return s.purser(slices.Concat([]string{"puppetdb"}, args, realServerFlags())...)
}

func (s storeconfigsSite) emptyServer() {
	for node := range strings.FieldsSeq(s.ask("nodes")) {
		command := strings.NewReader(`{"command":"delete","version":1,"payload":{"certname":"` + node + `"}}`)
		reply, err := http.Post(os.Getenv("PUPPETDB_HTTP")+"/pdb/admin/v1/cmd", "application/json", command)
		s.check(err)
		s.check(reply.Body.Close())
	}
}

func (s storeconfigsSite) setUpPuppet() {
	files := &txtar.Archive{Files: []txtar.File{
		{Name: "conf/puppetdb.conf", Data: []byte("[main]\nserver_urls = " + os.Getenv("PUPPETDB_HTTPS") + "\n")},
	}}
	for name, from := range map[string]string{
		"ssl/certs/ca.pem":                                        "$PUPPETDB_FILES/cert.pem",
		"ssl/certs/localhost.pem":                                 "$PUPPETDB_FILES/cert.pem",
		"ssl/private_keys/localhost.pem":                          "$PUPPETDB_FILES/key.pem",
		"modules/terminus/lib/puppet/functions/puppetdb_query.rb": "$PUPPETDB_TERMINUS/puppet/functions/puppetdb_query.rb",
	} {
		text, err := os.ReadFile(os.ExpandEnv(from))
		s.check(err)
		files.Files = append(files.Files, txtar.File{Name: name, Data: text})
	}
	s.check(txtar.Write(files, s.root))
}

// puppet compiles a node, which also stores its catalog.
func (s storeconfigsSite) puppet(node string) string {
	command := exec.Command("puppet", "catalog", "compile", node, "--render-as", "json", "--log_level", "err",
		"--confdir", s.path("conf"), "--ssldir", s.path("ssl"), "--vardir", s.path("var"), "--environmentpath", s.root,
		"--basemodulepath", s.path("modules"), "--certname", "localhost", "--certificate_revocation", "false",
		"--storeconfigs", "--storeconfigs_backend", "puppetdb", "--facts_terminus", "puppetdb", "--http_keepalive_timeout", "0")
	var log bytes.Buffer
	command.Env, command.Stderr = append(os.Environ(), "RUBYLIB="+os.Getenv("PUPPETDB_TERMINUS")), &log
	output, err := command.Output()
	if err != nil {
		s.Fatalf("puppet: %v\n%s%s", err, output, &log)
	}
	return s.outline(string(output))
}

// stored has a line for each resource and edge that the server holds of a node, once the given producer's have arrived.
func (s storeconfigsSite) stored(node, producer string) string {
	arrived := fmt.Sprintf("catalogs[certname] { certname = %q and producer = %q }", node, producer)
	for tries := 0; !strings.Contains(s.ask("query", arrived), node); tries++ {
		if time.Sleep(100 * time.Millisecond); tries == 600 {
			s.Fatalf("the server never stored the catalog of %s from %s", node, producer)
		}
	}
	var edges []map[string]string
	s.check(json.Unmarshal([]byte(s.ask("query", fmt.Sprintf("edges { certname = %q }", node))), &edges))
	lines := make([]string, len(edges))
	for i, edge := range edges {
		lines[i] = fmt.Sprintln(edge)
	}
	slices.Sort(lines)
	resources := s.ask("resources", fmt.Sprintf("certname = %q", node), "--json")
	return s.outline(`{"resources":`+resources+"}") + strings.Join(lines, "")
}

func TestRealPuppetCollectsAndStoresTheSame(t *testing.T) {
	site := newStoreconfigsSite(t)
	site.emptyServer()
	site.setUpPuppet()
	site.ask("add-facts", site.path("facts"), "--commit")
	site.archive.Files = slices.DeleteFunc(site.archive.Files,
		func(f txtar.File) bool { return strings.HasPrefix(f.Name, "expected/") })
	for _, node := range site.nodes {
		snapshot := site.path("before-" + node + ".json")
		site.ask("snapshot", snapshot)
		ours, theirs := site.compile(node, realServerFlags()...), site.puppet(node)
		site.same(node+" from the server", theirs, ours)
		site.same(node+" from a snapshot", theirs, site.compile(node, "--puppetdb", snapshot))

		storedByPuppet := site.stored(node, "localhost")
		site.compile(node, append(realServerFlags(), "--commit")...)
		site.same("what is stored of "+node, storedByPuppet, site.stored(node, "purser"))

		site.archive.Files = append(site.archive.Files, txtar.File{Name: "expected/" + node, Data: []byte(theirs)})
		if os.Getenv("RECORD") == "" {
			site.same("the recording of "+node, site.read("expected/"+node), theirs)
		}
	}
	if os.Getenv("RECORD") != "" {
		site.check(os.WriteFile(storeconfigsFile, txtar.Format(site.archive), 0o666))
	}
}
