package report

import (
	"encoding/json"
	"math/rand/v2"
	"testing"
)

func TestRepeatsAreWrittenAsIfAnew(t *testing.T) {
	words, random := []string{"", "a", "class", `say "hi"`, "é\n"}, rand.New(rand.NewPCG(1, 2))
	var out []byte
	var text lastString
	var list lastList
	for range 5000 {
		texts := make([]string, random.IntN(5))
		for i := range texts {
			texts[i] = words[random.IntN(len(words))]
		}
		word, start := words[random.IntN(len(words))], len(out)
		out = append(list.append(append(text.append(append(out, '['), word), ','), texts), ']')
		if want, err := json.Marshal([]any{word, texts}); err != nil || string(out[start:]) != string(want) {
			t.Fatalf("got %s, want %s, %v", out[start:], want, err)
		}
	}
}
