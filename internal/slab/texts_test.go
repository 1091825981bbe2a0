package slab

import (
	"strings"
	"testing"
)

func TestLaterTextsLeaveEarlierOnesAlone(t *testing.T) {
	var texts Texts
	var made []string
	for n := range 2 * textBlock {
		made = append(made, texts.Join("<", strings.Repeat("x", n), ">"))
	}
	for n, text := range made {
		if text != "<"+strings.Repeat("x", n)+">" {
			t.Fatalf("text %d is %q", n, text)
		}
	}
}
