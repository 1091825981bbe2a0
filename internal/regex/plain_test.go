package regex

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestWhatIsPlainlyValidParses(t *testing.T) {
	const runs = 300_000
	pieces := strings.Fields(`a z 0 9 , - - ^ $ . : & && | ( ( ) ) (?: (?i: (?<= [ [ [^ ] ] { } {2} {1,} {,2} {1,3} {3,1}
		{999999} * + ? \ \A \z \d \W \- \] \\ \1 \k \p \u \xff \c é [:xdigit:] [:nothing:] [: :] a-z z-a [a-f0-9] (a|b)`)
	random, plain := rand.New(rand.NewPCG(1, 2)), 0
	for range runs {
		var source strings.Builder
		for range 1 + random.IntN(6) {
			source.WriteString(pieces[random.IntN(len(pieces))])
		}
		if text := source.String(); isPlainlyValid(text, 0) {
			plain++
			if parsed, reason := parse(text, 0); reason != "" {
				t.Fatalf("%#q is refused: %s", text, reason)
			} else if parsed.needsUnicode {
				t.Fatalf("%#q needs Unicode", text)
			}
		}
	}
	if plain < runs/20 {
		t.Errorf("only %d patterns were plain", plain)
	}
}

func TestAPlainPatternIsParsedOnFirstUse(t *testing.T) {
	re := MustCompile(`\A[[:xdigit:]]{1,4}(:[a-f\d_-]+)?(?:\/(1[01]|9))?\z`, 0)
	if re.NeedsUnicode() || re.parsed.Load() != nil {
		t.Error("it was parsed at once")
	}
	if matched, err := re.Matches("fe80:a/11"); err != nil || !matched || re.Groups() != 2 {
		t.Errorf("got %v, %v and %d groups", matched, err, re.Groups())
	}
}

func TestDeepPatternsAreRefusedAtOnce(t *testing.T) {
	nested := func(depth int, inside string) string {
		return strings.Repeat("(", depth) + inside + strings.Repeat(")", depth)
	}
	for _, source := range []string{nested(maxNesting, "a"), "[a]" + nested(maxNesting-1, "[a]")} {
		if _, err := Compile(source, 0); err == nil || !strings.Contains(err.Error(), "depth limit") {
			t.Errorf("%.10s: got %.50v", source, err)
		}
	}
}
