//go:build external

package draw

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/purser-iac/purser/internal/browsertest"
	"github.com/purser-iac/purser/internal/graph"
)

// mermaidPage draws each chart with Mermaid itself, and then lists under #results what came of it.
const mermaidPage = `<!DOCTYPE html><meta charset="utf-8"><body><script src="%s"></script><script>
(async () => {
	const results = [];
	for (const chart of %s) {
		const picture = document.body.appendChild(document.createElement('div'));
		try {
			picture.innerHTML = (await mermaid.render('chart' + results.length, chart)).svg;
			results.push({
				links: picture.querySelectorAll('.flowchart-link').length,
				labels: [...picture.querySelectorAll('.node, .cluster-label')].map((label) => label.textContent),
			});
		} catch (error) {
			results.push({error: String(error)});
		}
	}
	Object.assign(document.body.appendChild(document.createElement('pre')), {id: 'results', textContent: JSON.stringify(results)});
})();
</script>`

// A drawing is what Mermaid made of a chart.
type drawing struct {
	Links  int
	Labels []string
	Error  string
}

func drawnByMermaid(t *testing.T, sketches []sketch) (drawings []drawing) {
	library := os.Getenv("MERMAID")
	if library == "" {
		t.Fatal("MERMAID must be the path of mermaid.min.js: `make test-external` fetches it")
	}
	var charts []string
	for _, s := range sketches {
		charts = append(charts, string(s.write(t, "mermaid")))
	}
	quoted, _ := json.Marshal(charts) // strings always can be
	p := browsertest.Open(t, fmt.Appendf(nil, mermaidPage, &url.URL{Scheme: "file", Path: library}, quoted))
	if err := json.Unmarshal([]byte(browsertest.Get(p, chromedp.Text(chromedp.CSS("#results")))), &drawings); err != nil {
		t.Fatal(err)
	}
	return drawings
}

func TestExternalMermaidDrawsTheCharts(t *testing.T) {
	titles := append(awkwardTitles(), "fa:fa-user", "$$x^2$$", "**a** _b_", "style:#f00;", "1. end", "http://a.b/c")
	named := awkward()
	for _, title := range titles[len(awkwardTitles()):] {
		named.add("File", title, named.add("Class", title, ""))
	}
	sketches := []sketch{named, controller(12), newSketch()}
	for seed := range uint64(12) {
		sketches = append(sketches, tangle(seed))
	}
	drawings := drawnByMermaid(t, sketches)
	for i, s := range sketches {
		nodes, links := s.graph(graph.Fitting).Shown()
		if got := drawings[i]; got.Error != "" || got.Links != len(links) || len(got.Labels) != len(nodes) {
			t.Errorf("got %d nodes and %d links, want %d and %d: %s\n%s",
				len(got.Labels), got.Links, len(nodes), len(links), got.Error, s.write(t, "mermaid"))
		}
	}
	// Mermaid drops the space at which it breaks a line.
	labels := strings.Split(strings.ReplaceAll(strings.Join(drawings[0].Labels, "\n"), " ", ""), "\n")
	for _, title := range titles {
		title = strings.ReplaceAll(title, " ", "")
		if !slices.Contains(labels, "File"+title) || !slices.Contains(labels, "Class"+title) {
			t.Errorf("%q is not among %q", title, labels)
		}
	}
}
