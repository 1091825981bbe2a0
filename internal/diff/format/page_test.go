//go:build external

package format

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/purser-iac/purser/internal/browsertest"
	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/diff/difftest"
)

func open(t *testing.T, r *diff.Report) *browsertest.Page {
	var page bytes.Buffer
	if err := HTML(&page, r); err != nil {
		t.Fatal(err)
	}
	return browsertest.Open(t, page.Bytes())
}

func click(selector string) chromedp.Action[chromedp.Void] {
	return chromedp.Click(chromedp.CSS(selector))
}

func search(page *browsertest.Page, words string) {
	browsertest.Get(page, chromedp.Evaluate[string](`document.getElementById("search").value = ""`))
	page.Do(chromedp.SendKeys(chromedp.CSS("#search"), words))
}

func expect(t *testing.T, page *browsertest.Page, selector string, want ...string) {
	t.Helper()
	if got := page.Texts(selector); !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", selector, got, want)
	}
}

func TestExternalPageOfTenThousandNodes(t *testing.T) {
	page := open(t, sample(10_000))
	expect(t, page, "#count", "1004 changes")
	expect(t, page, "#inert")
	if first := page.Texts(".section > summary")[0]; !strings.HasPrefix(first, "Newly fails on 2 nodes") {
		t.Errorf("the first section is %q", first)
	}
	// What keeps the page quick is that it builds little.
	if elements := len(page.Texts("main *")); elements > 2000 {
		t.Errorf("%d elements", elements)
	}
	for _, scheme := range []string{"light", "dark"} {
		page.Prefer(scheme)
		page.Photograph(scheme)
		if least := browsertest.Get(page, chromedp.Evaluate[float64](leastContrast)); least < 4.5 {
			t.Errorf("in the %s, some text has a contrast of %.1f", scheme, least)
		}
	}
	browsertest.Get(page, chromedp.Evaluate[bool](`window.scrollTo(0, document.body.scrollHeight), true`))
	page.Do(chromedp.WaitReady(chromedp.CSS("main > .section:nth-child(60)")))

	search(page, "WORKER_connections")
	expect(t, page, ".title", "File[/etc/nginx/nginx.conf]")
	expect(t, page, "pre.added", "+  worker_connections 4096;")
	expect(t, page, "pre.added mark", "worker_connections")
	search(page, "web-09990")
	expect(t, page, ".title", "Package[chrony]", "Package[ntp]", "Class[Chrony]", "File[/etc/nginx/nginx.conf]", "Cron[backup]")
	page.Do(click(".nodes > summary"), chromedp.WaitReady(chromedp.CSS(".nodes .chip")))
	expect(t, page, ".nodes .chip:first-child", "web-09990.example.com")
	page.Photograph("search")
	page.Do(click("input[name=added]"), click("input[name=container]"))
	expect(t, page, ".title", "Package[ntp]", "File[/etc/nginx/nginx.conf]", "Cron[backup]")
	page.Do(chromedp.SendKeys(chromedp.CSS("#type"), "Cron"))
	expect(t, page, ".value", "0 → 9991")
	expect(t, page, "#count", "1 of 1004 changes")
	page.Do(click("#fold"))
	expect(t, page, ".value")
	page.Do(click(".change > summary"), chromedp.WaitVisible(chromedp.CSS(".value")))
	search(page, "nowhere")
	expect(t, page, "main", "Nothing matches.")
}

// leastContrast gives the lowest ratio, by WCAG's formula, of any text on the page to what is behind it.
const leastContrast = `(() => {
	const light = (colour) => colour.match(/[\d.]+/g).slice(0, 3).map((n) => n / 255)
		.map((n) => n <= 0.04045 ? n / 12.92 : ((n + 0.055) / 1.055) ** 2.4)
		.reduce((sum, n, i) => sum + n * [0.2126, 0.7152, 0.0722][i], 0.05);
	const behind = (e) => getComputedStyle(e).backgroundColor.startsWith("rgba") ? behind(e.parentElement)
		: getComputedStyle(e).backgroundColor;
	return Math.min(...[...document.querySelectorAll("header *, #tools :not(option), main *")]
		.filter((e) => [...e.childNodes].some((child) => child.nodeType === Node.TEXT_NODE))
		.map((e) => light(getComputedStyle(e).color) / light(behind(e))).map((ratio) => Math.max(ratio, 1 / ratio)));
})()`

func TestExternalPageKeepsTextAsText(t *testing.T) {
	text := markup + strings.Repeat("long", 80)
	page := open(t, marked(text, "a"+markup, "b"+markup, "c"))
	search(page, "</script> [a](")
	expect(t, page, "b, #made")
	expect(t, page, ".title", "File["+text+"]")
	expect(t, page, "pre.added", "+"+text)
	expect(t, page, ".sides code", text, text)
	expect(t, page, ".error", text+":1: "+text+"\n"+text)
	page.Photograph("wide")
	page.Do(chromedp.EmulateViewport(390, 1400))
	page.Photograph("narrow")
	if browsertest.Get(page, chromedp.Evaluate[bool](`document.documentElement.scrollWidth > window.innerWidth`)) {
		t.Error("long text makes the page wider than the window")
	}
}

func TestExternalPageOfNoChange(t *testing.T) {
	page := open(t, difftest.Single(diff.Heading{From: "a", To: "b"}, diff.Outcome{Node: "web1"}))
	expect(t, page, "h1", "No changes.")
	expect(t, page, "main *, #tools:not([hidden]), #inert")
}
