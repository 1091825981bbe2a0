// Package fuzz gives the fuzz targets their seeds: the project's own fixtures, and seeded mutations of them.
//
// The targets are in two packages, since fuzzing slows with the size of the program: parsers, and compilers.
package fuzz

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// project is the root of the repository, from the folder of a package of targets.
const project = "../../.."

// Cases returns each fixture of a language as an archive: the code is the comment, and its other files follow.
func Cases(tb testing.TB, language string) []*txtar.Archive {
	var cases []*txtar.Archive
	for _, text := range Files(tb, "fixtures/"+language+"/*.txtar") {
		common := &txtar.Archive{}
		current := common
		for _, section := range txtar.Parse([]byte(text)).Files {
			switch section.Name, _, _ = strings.Cut(section.Name, " "); section.Name {
			case "case":
				current = &txtar.Archive{Comment: section.Data, Files: slices.Clone(common.Files)}
				cases = append(cases, current)
			case "expect", "error", "note":
			default:
				current.Files = append(current.Files, section)
			}
		}
	}
	return cases
}

// Parts returns the texts in Puppet's fixtures whose file has the extension. The main manifests count as ".pp".
func Parts(tb testing.TB, extension string) []string {
	var texts []string
	for _, archive := range Cases(tb, "puppet") {
		for _, file := range append(archive.Files, txtar.File{Name: "site.pp", Data: archive.Comment}) {
			if filepath.Ext(file.Name) == extension {
				texts = append(texts, string(file.Data))
			}
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// Files returns the texts of the project's files that match a pattern.
func Files(tb testing.TB, pattern string) []string {
	files, _ := filepath.Glob(filepath.Join(project, pattern))
	if len(files) == 0 {
		tb.Fatalf("no file matches %s", pattern)
	}
	texts := make([]string, len(files))
	for i, file := range files {
		bytes, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		texts[i] = string(bytes)
	}
	return texts
}
