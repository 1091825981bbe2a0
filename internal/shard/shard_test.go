package shard

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	if part, err := Parse("2/4"); part != (Part{2, 4}) || err != nil {
		t.Errorf("got %v, %v", part, err)
	}
	for _, text := range []string{"", "2", "0/4", "5/4", "a/4", "1/4/4", "1/1000000"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q is taken", text)
		}
	}
}

// The sizes are fixed, since a node must stay in its shard from one release to the next.
func TestEachNodeIsInOneShard(t *testing.T) {
	sizes := make([]int, 4)
	for node := range 1000 {
		for i := range sizes {
			if (Part{i + 1, len(sizes)}).Has(fmt.Sprintf("web%d.example.com", node)) {
				sizes[i]++
			}
		}
	}
	if want := []int{271, 237, 281, 211}; !slices.Equal(sizes, want) {
		t.Errorf("got %v, want %v", sizes, want)
	}
	if !(Part{}).Has("web1") {
		t.Error("the whole run lacks a node")
	}
}

func TestGather(t *testing.T) {
	t.Chdir(t.TempDir())
	save := func(file, command string, part Part, run Run) {
		encoded, err := Encode(command, part, run, file)
		if err == nil {
			err = os.WriteFile(file, encoded, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for i, file := range []string{"a", "b", "c"} {
		save(file, "fleet", Part{i + 1, 3}, Run{"--compat": "8"})
	}
	save("diff", "diff", Part{2, 3}, Run{"--compat": "8"})
	save("half", "fleet", Part{2, 2}, Run{"--compat": "8"})
	save("strict", "fleet", Part{2, 3}, Run{"--compat": "8", "--strict": "true"})
	for file, text := range map[string]string{"newer": `{"version": 2, "shard": "x"}`, "facts": `{"os": "Debian"}`} {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	for files, want := range map[string]string{
		"c a b":    "a b c",
		"a c":      "shard 2 of 3 is missing",
		"b":        "shards 1, 3 of 3 are missing",
		"a b a":    "shard 1/3 is given twice: in a and in a",
		"a diff":   "diff is not of the same run as a: it is from diff, not from fleet",
		"a half":   "half is not of the same run as a: it is one of 2 shards, not of 3",
		"strict a": "a is not of the same run as strict: they differ in --strict ('' and 'true')",
		"newer":    "newer has version 2, and this purser reads version 1: use a newer one",
		"facts":    "facts is not a file that --result wrote",
	} {
		results, err := Gather(strings.Fields(files))
		found := make([]string, len(results))
		for i := 0; i < len(results) && err == nil; i++ {
			err = results[i].Decode(&found[i])
		}
		got := strings.Join(found, " ")
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", files, got, want)
		}
	}
}
