package regex

import "slices"

// A Match says where a pattern and its groups matched in a text. It never changes.
type Match struct {
	re     *Regexp
	text   string
	spans  []int // start and end of each group; -1 for one that took no part
	inline [6]int
}

func newMatch(re *Regexp, text string) *Match {
	m := &Match{re: re, text: text}
	if size := 2 * len(re.pattern().groups); size <= len(m.inline) {
		m.spans = m.inline[:size]
	} else {
		m.spans = make([]int, size)
	}
	for i := range m.spans {
		m.spans[i] = -1
	}
	return m
}

// Found returns the match of a plain search for text[start:end], for code that takes a string or a pattern alike.
func Found(text string, start, end int) *Match {
	m := &Match{text: text, inline: [6]int{start, end}}
	m.spans = m.inline[:2]
	return m
}

// Regexp returns the pattern that matched, which is nil after [Found].
func (m *Match) Regexp() *Regexp { return m.re }

// Text returns the whole text that was searched.
func (m *Match) Text() string { return m.text }

// Len returns the number of groups, counting the whole match, which is group 0.
func (m *Match) Len() int { return len(m.spans) / 2 }

// Span returns the offsets of group i, or -1 twice if there is no such group or it took no part.
func (m *Match) Span(i int) (start, end int) {
	if i < 0 || i >= m.Len() {
		return -1, -1
	}
	return m.spans[2*i], m.spans[2*i+1]
}

// Group returns the text of group i, if it took part.
func (m *Match) Group(i int) (string, bool) {
	start, end := m.Span(i)
	if start < 0 {
		return "", false
	}
	return m.text[start:end], true
}

// Before returns the text before the match.
func (m *Match) Before() string { return m.text[:m.spans[0]] }

// After returns the text after the match.
func (m *Match) After() string { return m.text[m.spans[1]:] }

// Number returns the group that name stands for: of several, the last that took part. It is -1 for an unknown name.
func (m *Match) Number(name string) int {
	if m.re == nil {
		return -1
	}
	numbers := m.re.Numbers(name)
	for _, number := range slices.Backward(numbers) {
		if m.spans[2*number] >= 0 {
			return number
		}
	}
	if len(numbers) == 0 {
		return -1
	}
	return numbers[len(numbers)-1]
}

// LastGroup returns the number of the last group that took part, not counting the whole match, or -1.
func (m *Match) LastGroup() int {
	for i := m.Len() - 1; i > 0; i-- {
		if m.spans[2*i] >= 0 {
			return i
		}
	}
	return -1
}
