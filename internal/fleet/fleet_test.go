package fleet

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/report"
)

func folderOf(t *testing.T, files map[string]string) string {
	folder := t.TempDir()
	for name, text := range files {
		file := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func filesIn(t *testing.T, folder string) map[string]string {
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			t.Fatal(err)
		}
		files[entry.Name()] = string(text)
	}
	return files
}

func discover(t *testing.T, files map[string]string) []Member {
	source, err := OpenFolder(folderOf(t, files))
	if err != nil {
		t.Fatal(err)
	}
	roster, err := Choose(t.Context(), Choice{Source: source})
	if err != nil {
		t.Fatal(err)
	}
	return roster.Members
}

func manyNodes(count int) map[string]string {
	files := map[string]string{}
	for i := range count {
		files[fmt.Sprintf("n%03d.json", i)] = "{}"
	}
	return files
}

func TestBrokenNodesStopNothing(t *testing.T) {
	members := discover(t, map[string]string{
		"a.json": "{}", "a-b.yaml": "x: 1", "garbled.json": "{", "refused.json": "{}", "twice.json": "{}", "twice.yaml": "{}",
		"z.yml": "{}", "README": "", ".hidden.json": "",
	})
	out := folderOf(t, map[string]string{"refused.json": "stale"})
	compile := func(_ context.Context, node facts.Node) (*catalog.Catalog, error) {
		if node.Name == "refused" {
			return nil, errors.New("no")
		}
		return &catalog.Catalog{Name: node.Name}, nil
	}
	var got []string
	options := Options{Pool: Pool{Jobs: 3}, Out: out, Output: report.Options{Format: report.Puppet}}
	err := Run(t.Context(), compile, members, options, func(r *Result) {
		got = append(got, fmt.Sprint(r.Name, " ", r.Err == nil, " ", len(r.Log)))
	})
	want := []string{"a true 0", "a-b true 0", "garbled false 1", "refused false 1", "twice false 1", "z true 0"}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
	if files := filesIn(t, out); len(files) != 3 || !strings.Contains(files["a-b.json"], `"name":"a-b"`) {
		t.Errorf("wrote %v", files)
	}
	if info, err := os.Stat(filepath.Join(out, "a.json")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("a catalog with secrets in the clear: %v, %v", info, err)
	}
}

func TestResultsDoNotPileUp(t *testing.T) {
	const jobs = 2
	var started atomic.Int64
	compile := func(context.Context, facts.Node) (*catalog.Catalog, error) {
		started.Add(1)
		return &catalog.Catalog{}, nil
	}
	var delivered int64
	err := Run(t.Context(), compile, discover(t, manyNodes(300)), Options{Pool: Pool{Jobs: jobs}}, func(*Result) {
		if delivered++; started.Load()-delivered > jobs*backlog {
			t.Errorf("%d nodes started by result %d", started.Load(), delivered)
		}
	})
	if err != nil || delivered != 300 {
		t.Errorf("%d results, %v", delivered, err)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	compile := func(_ context.Context, node facts.Node) (*catalog.Catalog, error) {
		if node.Name == "n002" {
			cancel()
		}
		return &catalog.Catalog{}, ctx.Err()
	}
	out := folderOf(t, map[string]string{"n002.json": "earlier"})
	options := Options{Pool: Pool{Jobs: 1}, Out: out, Output: report.Options{Format: report.JSON}}
	err := Run(ctx, compile, discover(t, manyNodes(100)), options, func(r *Result) {
		if r.Err != nil {
			t.Errorf("%s is reported as failed", r.Name)
		}
	})
	if files := filesIn(t, out); !errors.Is(err, context.Canceled) || len(files) != 3 || files["n002.json"] != "earlier" {
		t.Errorf("got %v and %v", err, files)
	}
}

func TestAnEmptyFolderIsRefused(t *testing.T) {
	if _, err := OpenFolder(t.TempDir()); err == nil || !strings.Contains(err.Error(), "has no facts") {
		t.Errorf("got %v", err)
	}
}
