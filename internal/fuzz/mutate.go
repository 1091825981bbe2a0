package fuzz

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"testing"
)

// Seed gives a target its samples, and that many mutations of them, the same on every run. So plain `go test` is a
// quick fuzzing run. Under -fuzz, which finds its own mutations, only the samples are added.
func Seed(f *testing.F, samples []string, mutations int) {
	if len(samples) == 0 {
		f.Fatal("there are no samples")
	}
	if flag.Lookup("test.fuzz").Value.String() != "" {
		for _, sample := range samples {
			f.Add(sample)
		}
		return
	}
	mutator := NewMutator(1, samples)
	for range mutations {
		f.Add(mutator.Next())
	}
}

// A Mutator damages samples in the ways that people do: most of what it makes still parses.
type Mutator struct {
	random  *rand.Rand
	samples []string
	token   *regexp.Regexp
}

// NewMutator returns a mutator whose results depend on the seed alone.
func NewMutator(seed uint64, samples []string) *Mutator {
	return &Mutator{rand.New(rand.NewPCG(seed, 0)), samples, regexp.MustCompile(`'[^'\n]*'|[$@:]?\w+[?!]?`)}
}

// Next returns a sample with one change.
func (m *Mutator) Next() string {
	text, donor := m.pick(m.samples), m.pick(m.samples)
	words := m.token.FindAllStringIndex(text, -1)
	if len(words) == 0 || m.random.IntN(5) == 0 {
		return text[:m.random.IntN(len(text)+1)] + donor[m.random.IntN(len(donor)+1):]
	}
	choices := []string{
		"0", "-1", "1.5", "''", "[]", "{}", "[[]]", "undef", "nil", "null", "default", "/a/", "'é'", "9223372036854775807",
	}
	if m.random.IntN(2) == 0 {
		choices = m.token.FindAllString(text+" "+donor, -1)
	}
	at := words[m.random.IntN(len(words))]
	return text[:at[0]] + m.pick(choices) + text[at[1]:]
}

func (m *Mutator) pick(choices []string) string { return choices[m.random.IntN(len(choices))] }
