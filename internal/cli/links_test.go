package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	markdownCode    = regexp.MustCompile("(?ms)^```.*?^```|^    [^\n]*")
	markdownLink    = regexp.MustCompile(`\]\(([^):\s]+)\)`) // without a scheme
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchors    = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchorsOf names a page's headings as code hosts do.
func anchorsOf(page string) (anchors []string) {
	for _, heading := range markdownHeading.FindAllStringSubmatch(markdownCode.ReplaceAllString(page, ""), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	for name, page := range manualPages(t) {
		for _, link := range markdownLink.FindAllStringSubmatch(markdownCode.ReplaceAllString(page, ""), -1) {
			file, anchor, _ := strings.Cut(link[1], "#")
			target := filepath.Join(projectRoot, name)
			if file != "" {
				target = filepath.Join(filepath.Dir(target), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %s leads to no file", name, link[1])
			} else if text, _ := os.ReadFile(target); anchor != "" && !slices.Contains(anchorsOf(string(text)), anchor) {
				t.Errorf("%s: %s leads to no heading", name, link[1])
			}
		}
	}
}
