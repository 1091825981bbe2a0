package cli

import (
	"regexp"
	"runtime/debug"
	"strings"
	"testing"
)

func output(t *testing.T, args ...string) string {
	var stdout, stderr strings.Builder
	if status := run(t.Context(), args, &stdout, &stderr); status != statusOK {
		t.Errorf("%q: status %d: %s", args, status, &stderr)
	}
	return stdout.String()
}

func TestEveryCommandHasAnExample(t *testing.T) {
	flagIn := regexp.MustCompile(` --([a-z-]+)`)
	for _, cmd := range commands() {
		help := output(t, cmd.name, "--help")
		if len(cmd.examples) == 0 || cmd.summary == "" || cmd.about == "" {
			t.Errorf("%s lacks an example, a summary or a description", cmd.name)
		}
		for _, example := range cmd.examples {
			if !strings.HasPrefix(example+" ", "purser "+cmd.name+" ") || !strings.Contains(help, example) {
				t.Errorf("the help of %s does not show %q as its example", cmd.name, example)
			}
			own, _, _ := strings.Cut(example, " | ")
			for _, found := range flagIn.FindAllStringSubmatch(own, -1) {
				if cmd.flag(found[1]) == nil {
					t.Errorf("%q: there is no flag --%s", example, found[1])
				}
			}
		}
	}
}

func TestEveryFlagIsInThePageAndTheCompletions(t *testing.T) {
	page := strings.ReplaceAll(output(t, "manual"), `\-`, "-")
	texts := []string{page, output(t, "completion", "bash"), output(t, "completion", "zsh"),
		strings.ReplaceAll(output(t, "completion", "fish"), " -l ", " --")}
	for _, cmd := range commands() {
		for _, f := range cmd.flags {
			for i, text := range texts {
				if !strings.Contains(text, "--"+f.name) || !strings.Contains(text, strings.Join(f.words, " ")) && i > 0 {
					t.Errorf("text %d lacks --%s of %s, or its values", i, f.name, cmd.name)
				}
			}
		}
	}
}

func TestVersionAfterGoInstall(t *testing.T) {
	for noted, want := range map[string]string{"v1.2.0": "v1.2.0", "(devel)": "dev", "": "dev"} {
		if got := versionIn(&debug.BuildInfo{Main: debug.Module{Version: noted}}); got != want {
			t.Errorf("%q: got %q", noted, got)
		}
	}
}
