package puppetdb

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
)

// answering is a server's query endpoint over the sample.
func answering(t *testing.T) http.HandlerFunc {
	sample := openSample(t)
	return func(w http.ResponseWriter, r *http.Request) {
		body := must(jsonread.Parse("", string(must(io.ReadAll(r.Body)))))
		rows, err := sample.Query(r.Context(), field(body, "query"))
		if err != nil || r.URL.Path != "/pdb/query/v4" {
			http.Error(w, fmt.Sprint(err), http.StatusBadRequest)
			return
		}
		must(w.Write(must(jsonb.Encode(rows))))
	}
}

// serve returns a client that does not pause between attempts, and the count of its requests.
func serve(t *testing.T, options ClientOptions, handler http.HandlerFunc) (*Client, *atomic.Int32) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	options.URL = strings.Replace(server.URL, "//", "//admin:hunter2@", 1)
	client := must(NewClient(options))
	client.pause = 0
	return client, &requests
}

func mentions(t *testing.T, err error, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if err == nil || !strings.Contains(err.Error(), text) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want a mention of %q and none of the password", err, text)
		}
	}
}

func writeFile(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestNamesComeAPageAtATime(t *testing.T) {
	client, requests := serve(t, ClientOptions{}, answering(t))
	client.pageSize = 2
	want := []string{"bare", "db1.example.com", "web1.example.com", "web2.example.com"}
	if got := must(client.Names(t.Context())); !slices.Equal(got, want) || requests.Load() != 3 {
		t.Errorf("got %v in %d requests", got, requests.Load())
	}
}

func TestFactsFromEitherDatabase(t *testing.T) {
	client, _ := serve(t, ClientOptions{}, answering(t))
	for _, db := range []DB{client, openSample(t)} {
		node := must(db.Facts(t.Context(), "db1.example.com"))
		if node.Environment != "staging" || textField(node.Facts, "role") != "db" ||
			textField(node.Facts, "clientcert") != node.Name {
			t.Errorf("%s gave %+v", db, node)
		}
		_, err := db.Facts(t.Context(), `nope" or certname ~ "`)
		mentions(t, err, db.String(), "has no facts of nope")
	}
}

func TestAFleetAsksEachQuestionOnce(t *testing.T) {
	client, requests := serve(t, ClientOptions{}, answering(t))
	var nodes sync.WaitGroup
	for range 50 {
		nodes.Go(func() {
			if rows := must(client.Query(t.Context(), str("nodes {}"))); rows.Len() != 4 || !rows.Frozen() {
				t.Error(jsonb.Text(rows))
			}
		})
	}
	if nodes.Wait(); requests.Load() != 1 {
		t.Errorf("%d requests", requests.Load())
	}
}

func TestOneNodesEndIsNoAnswerForAnother(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	answer := answering(t)
	client, _ := serve(t, ClientOptions{}, func(w http.ResponseWriter, r *http.Request) {
		cancel()
		answer(w, r)
	})
	if _, err := client.Query(ctx, str("nodes {}")); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	if rows := must(client.Query(t.Context(), str("nodes {}"))); rows.Len() != 4 {
		t.Error(jsonb.Text(rows))
	}
}

func TestAServerThatFailsGivesAnError(t *testing.T) {
	reply := func(status int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(status)
			must(io.WriteString(w, body))
		}
	}
	for want, failure := range map[string]struct {
		handler  http.HandlerFunc
		requests int32
	}{
		"400 Bad Request: PQL parse error": {reply(400, "PQL parse\nerror"), 1},
		"403 Forbidden: not [redacted]":    {reply(403, "not hunter2"), 1},
		"404 Not Found: []":                {reply(404, "[]"), 1},
		"302 Found":                        {reply(302, "[]"), 1},
		"500 Internal Server Error":        {reply(500, "[]"), 1},
		"503 Service Unavailable":          {reply(503, "starting"), attempts},
		"no list of rows: (nothing)":       {reply(200, ""), 1},
		"no list of rows: <html>":          {reply(200, "<html>"), 1},
		"no list of rows: {}":              {reply(200, "{}"), 1},
		"no list of rows: [1]":             {reply(200, "[1]"), 1},
		`no list of rows: [{"a":1},`:       {reply(200, `[{"a":1},`), 1},
		"without a certname":               {reply(200, "[{}]"), 1},
		"first page of inventory twice":    {reply(200, `[{"certname":"a"},{"certname":"b"}]`), 2},
		"gave no answer: unexpected EOF": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "100")
			must(io.WriteString(w, "[]"))
		}, attempts},
	} {
		client, requests := serve(t, ClientOptions{}, failure.handler)
		client.pageSize = 2
		_, err := client.Names(t.Context())
		if mentions(t, err, "PuppetDB at http://127.0.0.1:", want); requests.Load() != failure.requests {
			t.Errorf("%s: %d requests", want, requests.Load())
		}
	}
}

func TestABusyServerIsAskedAgain(t *testing.T) {
	var refusals atomic.Int32
	answer := answering(t)
	client, _ := serve(t, ClientOptions{}, func(w http.ResponseWriter, r *http.Request) {
		if refusals.Add(1) < attempts {
			w.WriteHeader(http.StatusServiceUnavailable)
		} else {
			answer(w, r)
		}
	})
	if names := must(client.Names(t.Context())); len(names) != 4 {
		t.Error(names)
	}
}

func TestASilentServerIsWaitedForOnce(t *testing.T) {
	client, requests := serve(t, ClientOptions{Timeout: 20 * time.Millisecond}, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		_, err := client.Facts(t.Context(), name)
		mentions(t, err, "PuppetDB at http://127.0.0.1:", "did not answer within 20ms")
	}
	if requests.Load() > attempts {
		t.Errorf("%d requests", requests.Load())
	}
}

func TestCredentialsAreSent(t *testing.T) {
	options := ClientOptions{TokenFile: writeFile(t, "token", "\ufeffs3cret\r\n")}
	client, _ := serve(t, options, func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user+password+r.Header.Get("X-Authentication") == "adminhunter2s3cret" {
			must(io.WriteString(w, "[]"))
		}
	})
	if _, err := client.Names(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestBadOptions(t *testing.T) {
	const server = "https://u:hunter2@127.0.0.1:1"
	junk := writeFile(t, "junk", "hunter2\nmore")
	for _, url := range []string{
		"ftp://u:hunter2@127.0.0.1", "https://u:hunter2 @127.0.0.1", "https://127.0.0.1:1/hunter2@h", "http://", "",
	} {
		_, err := NewClient(ClientOptions{URL: url})
		mentions(t, err, "must look like https://HOST:PORT")
	}
	for want, options := range map[string]ClientOptions{
		"holds no certificate":       {URL: server, Authority: junk},
		"cannot use the certificate": {URL: server, Certificate: junk},
		"a token on one line":        {URL: server, TokenFile: junk},
		"junk.missing":               {URL: server, Key: junk + ".missing"},
	} {
		_, err := NewClient(options)
		mentions(t, err, "PuppetDB at https://127.0.0.1:1:", want)
	}
}

func TestClientCertificates(t *testing.T) {
	server := httptest.NewUnstartedServer(answering(t))
	server.TLS, server.Config.ErrorLog = &tls.Config{ClientAuth: tls.RequireAnyClientCert}, log.New(io.Discard, "", 0)
	server.TLS.MaxVersion = tls.VersionTLS12 // which refuses during the handshake, and so always with an alert
	server.StartTLS()
	defer server.Close()
	save := func(kind string, der []byte) string {
		return writeFile(t, "a.pem", string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})))
	}
	certificate := save("CERTIFICATE", server.Certificate().Raw)
	key := save("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)))
	ask := func(options ClientOptions) error {
		options.URL = server.URL + "/pdb/query/v4/"
		_, err := must(NewClient(options)).Names(t.Context())
		return err
	}
	if err := ask(ClientOptions{Authority: certificate, Certificate: certificate, Key: key}); err != nil {
		t.Error(err)
	}
	mentions(t, ask(ClientOptions{Authority: certificate}), server.URL, "--puppetdb-cert")
	mentions(t, ask(ClientOptions{Certificate: certificate, Key: key}), server.URL, "certificate")
}

func TestOnlyAWritableClientSaves(t *testing.T) {
	nodes := must(Snapshot(t.Context(), openSample(t)))[:2]
	var commands []string
	outcome := `{"processed":true}`
	handler := func(w http.ResponseWriter, r *http.Request) {
		commands = append(commands, r.URL.Query().Get("command")+" "+r.URL.Query().Get("certname"))
		must(io.WriteString(w, outcome))
	}
	reader, _ := serve(t, ClientOptions{}, handler)
	mentions(t, reader.Save(t.Context(), nodes), "unless --commit")
	writer, _ := serve(t, ClientOptions{Writable: true}, handler)
	want := []string{"replace_facts bare", "replace_facts db1.example.com", "replace_catalog db1.example.com"}
	if err := writer.Save(t.Context(), nodes); err != nil || !slices.Equal(commands, want) {
		t.Error(commands, err)
	}
	outcome = `{"processed":false,"timed_out":true}`
	mentions(t, writer.Save(t.Context(), nodes), "did not carry out replace_facts for bare")
}
