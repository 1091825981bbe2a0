//go:build puppetdb

package puppetdb

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// These tests need the server that `make test-puppetdb` starts.

func realOptions(t *testing.T) ClientOptions {
	files := os.Getenv("PUPPETDB_FILES")
	if files == "" {
		t.Fatal("there is no server: run make test-puppetdb")
	}
	certificate := filepath.Join(files, "cert.pem")
	return ClientOptions{URL: os.Getenv("PUPPETDB_HTTPS"), Writable: true,
		Authority: certificate, Certificate: certificate, Key: filepath.Join(files, "key.pem")}
}

// realServer returns a client of the server, which then holds the sample and nothing else.
func realServer(t *testing.T) (*Client, []*Node) {
	client := must(NewClient(realOptions(t)))
	nodes := must(Snapshot(t.Context(), openSample(t)))
	removeEveryNode(t, client)
	if err := client.Save(t.Context(), nodes); err != nil {
		t.Fatal(err)
	}
	return client, nodes
}

func removeEveryNode(t *testing.T, client *Client) {
	for _, row := range must(client.Select(t.Context(), "nodes", nil)) {
		command := `{"command":"delete","version":1,"payload":{"certname":"` + textField(row, "certname") + `"}}`
		must(client.post(t.Context(), "pdb/admin/v1/cmd", nil, []byte(command)))
	}
}

func TestRealServerGivesTheRecordedAnswers(t *testing.T) {
	client, _ := realServer(t)
	var file bytes.Buffer
	for _, r := range recordings(t) {
		if file.WriteString(r.query + "\n"); r.isComment() {
			continue
		}
		got := answerOf(t, client, r.query)
		if file.WriteString(answerMark + got + "\n"); got != r.answer && os.Getenv("RECORD") == "" {
			t.Errorf("%s\n got %s\nwant %s", r.query, got, r.answer)
		}
	}
	if _, err := client.Names(t.Context()); err != nil { // or else a dead server would have refused everything
		t.Fatal(err)
	}
	if os.Getenv("RECORD") != "" {
		if err := os.WriteFile(queriesFile, file.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRealServerGivesBackWhatWasSaved(t *testing.T) {
	client, saved := realServer(t)
	client.pageSize = 3
	copied := must(Snapshot(t.Context(), client))
	for _, node := range slices.Concat(saved, copied) {
		if node.Status = nil; node.Catalog != nil {
			for _, r := range node.Catalog.Resources {
				slices.Sort(r.Tags)
			}
		}
	}
	if difference := cmp.Diff(saved, copied); difference != "" || len(copied) != 4 {
		t.Errorf("%d nodes: %s", len(copied), difference)
	}
	if difference := cmp.Diff(must(openSample(t).Names(t.Context())), must(client.Names(t.Context()))); difference != "" {
		t.Error(difference)
	}
}

func TestRealServerDemandsCertificates(t *testing.T) {
	anonymous, distrustful := realOptions(t), realOptions(t)
	anonymous.Certificate, anonymous.Key, distrustful.Authority = "", "", ""
	for want, options := range map[string]ClientOptions{"--puppetdb-cert": anonymous, "--puppetdb-cacert": distrustful} {
		if _, err := must(NewClient(options)).Names(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a mention of %s", err, want)
		}
	}
}
