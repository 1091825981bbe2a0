package report

import "slices"

// Copying what was written a moment ago is several times faster than quoting it again. Each type here remembers a
// place in the output, so it must always be given the same output, which may only grow.

// A lastString writes JSON strings, of which many equal the one before.
type lastString struct {
	text       string
	start, end int
}

func (l *lastString) append(out []byte, text string) []byte {
	if text == l.text && l.end > 0 {
		return append(out, out[l.start:l.end]...)
	}
	l.text, l.start = text, len(out)
	out = appendJSONString(out, text)
	l.end = len(out)
	return out
}

// A lastList writes compact JSON arrays of strings, of which many end as the one before does.
type lastList struct {
	texts []string
	end   int
	// tails has at n the length of the last n texts as they were written, each with the byte that follows it.
	tails []int
}

func (l *lastList) append(out []byte, texts []string) []byte {
	if len(texts) == 0 {
		return append(out, '[', ']')
	}
	shared := 0
	for shared < min(len(texts), len(l.texts)) && texts[len(texts)-1-shared] == l.texts[len(l.texts)-1-shared] {
		shared++
	}
	l.tails = slices.Grow(l.tails, len(texts)+1)[:len(texts)+1]
	out = append(out, '[')
	for i, text := range texts[:len(texts)-shared] {
		start := len(out)
		out = append(appendJSONString(out, text), ',')
		l.tails[len(texts)-i] = len(out) - start
	}
	for n := shared + 1; n <= len(texts); n++ {
		l.tails[n] += l.tails[n-1]
	}
	out = append(out, out[l.end-l.tails[shared]:l.end]...)
	out[len(out)-1] = ']'
	l.texts, l.end = texts, len(out)
	return out
}
