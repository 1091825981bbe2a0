//go:build external

package randomtest

import (
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
)

const deepest = 4

var ruleName = regexp.MustCompile(`\$[A-Z][a-z]+`)

// A grammar has rules by their names, which begin with a dollar sign.
type grammar map[string]*rule

// A rule's leaves are those of its choices that name no rule.
type rule struct{ choices, leaves []string }

func readGrammar(t *testing.T, file string) grammar {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	g := grammar{}
	var open *rule
	for line := range strings.Lines(string(text)) {
		switch content := strings.TrimSpace(line); {
		case content == "" || line[0] == '#':
		case line[0] != ' ':
			open = &rule{}
			g["$"+strings.TrimSuffix(content, ":")] = open
		default:
			for choice := range strings.SplitSeq(content, " ¦ ") {
				open.choices = append(open.choices, choice)
				if !ruleName.MatchString(choice) {
					open.leaves = append(open.leaves, choice)
				}
			}
		}
	}
	for _, name := range ruleName.FindAllString(string(text), -1) {
		if g[name] == nil {
			t.Fatalf("%s has no rule for %s", file, name)
		}
	}
	return g
}

// sample returns count different sentences.
func (g grammar) sample(seed uint64, count int) []string {
	random, seen := rand.New(rand.NewPCG(seed, 0)), map[string]bool{}
	var sentences []string
	for len(sentences) < count {
		if sentence := g.draw(random, "$Start", deepest); !seen[sentence] {
			seen[sentence], sentences = true, append(sentences, sentence)
		}
	}
	return sentences
}

// draw ends in leaves when depth is used up. A rule without leaves only gathers others, and uses none of it.
func (g grammar) draw(random *rand.Rand, name string, depth int) string {
	r := g[name]
	choices := r.choices
	if depth == 0 && r.leaves != nil {
		choices = r.leaves
	}
	return ruleName.ReplaceAllStringFunc(choices[random.IntN(len(choices))], func(inner string) string {
		if r.leaves == nil {
			return g.draw(random, inner, depth)
		}
		return g.draw(random, inner, random.IntN(depth))
	})
}
