package slab

import "strings"

// textBlock is small, because one string that is kept keeps its whole block.
const textBlock = 1024

// Texts is a [Slab] of strings. No yard lends one, so its strings are good for ever. The zero Texts is ready.
type Texts struct{ block strings.Builder }

// Join returns the parts one after the other.
func (t *Texts) Join(parts ...string) string {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	if size > textBlock/8 || len(parts) == 1 {
		return strings.Join(parts, "")
	}
	if size > t.block.Cap()-t.block.Len() {
		t.block.Reset()
		t.block.Grow(textBlock)
	}
	start := t.block.Len()
	for _, part := range parts {
		t.block.WriteString(part)
	}
	return t.block.String()[start:]
}
