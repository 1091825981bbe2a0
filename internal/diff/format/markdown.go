package format

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/report"
)

const (
	// commentSize is what a comment on a pull request holds. It counts characters, so as many bytes are safe.
	commentSize = 65_000
	// closingSize is kept free for saying what was left out, and frameSize for what surrounds a group's changes.
	closingSize = 600
	frameSize   = 200
	// leastShare is the room that a group gets, at the cost of later ones, when not all fit.
	leastShare = 3000
	// foldedFrom is the number of lines from which a group is folded.
	foldedFrom = 30

	widestSpan     = 300
	shownRefreshes = 10
)

// An allowance is how much of one change or error is shown.
type allowance struct{ lines, width int }

// A comment is one attempt to fit a report into Markdown.
type comment struct {
	bytes.Buffer
	report *diff.Report
	allowance
	// rationed gives each part only its share of the room, so that the first does not crowd out the rest.
	rationed bool
	omitted  omissions
}

// omissions count what was left out.
type omissions struct{ failures, changes, groups, notes, lines, lineEnds int }

// Markdown writes a report that fits a comment on a pull request. If it must, it first shortens long changes, and
// then leaves changes out; its last line says how much.
func Markdown(out io.Writer, r *diff.Report) error {
	var c *comment
	attempts := []allowance{{math.MaxInt, math.MaxInt}, {200, 1000}, {50, 300}, {16, 200}, {16, 200}}
	for i, each := range attempts {
		c = &comment{report: r, allowance: each, rationed: i == len(attempts)-1}
		if c.write(); c.omitted.failures+c.omitted.changes+c.omitted.notes == 0 {
			break
		}
	}
	_, err := c.WriteTo(out)
	return err
}

func (c *comment) room() int { return commentSize - closingSize - c.Len() }

func (c *comment) write() {
	r := c.report
	fmt.Fprintf(c, "### purser diff: %s → %s\n\n**%s**\n\n", c.span(r.From), c.span(r.To), c.inline(r.Headline()))
	c.writeRefreshes()
	c.writeFailures(broken(r), len(r.Fixed)+len(r.Groups) > 0)
	c.writeFailures(fixed(r), len(r.Groups) > 0)
	c.writeGroups()
	c.writeFailures(failing(r), false)
	c.writeNotes()
	c.writeOmissions()
}

func (c *comment) writeRefreshes() {
	refreshes := c.report.Refreshes()
	if len(refreshes) == 0 {
		return
	}
	var named []string
	for _, refresh := range refreshes[:min(len(refreshes), shownRefreshes)] {
		if named = append(named, c.span(refresh.ID)); len(c.report.Nodes) > 1 {
			named[len(named)-1] += " on " + report.Counted(refresh.Nodes, "node")
		}
	}
	if more := len(refreshes) - len(named); more > 0 {
		named = append(named, fmt.Sprintf("and %d more", more))
	}
	fmt.Fprintf(c, "Refreshes %s.\n\n", strings.Join(named, ", "))
}

func (c *comment) writeNotes() {
	for _, note := range c.report.Notes {
		if text := "Note: " + c.inline(note) + "\n\n"; len(text) <= c.room() {
			c.WriteString(text)
		} else {
			c.omitted.notes++
		}
	}
}

// writeFailures takes only half of the room, if that is short and others wait for it.
func (c *comment) writeFailures(f fate, othersWait bool) {
	room := c.room()
	if c.rationed && othersWait {
		room /= 2
	}
	for i, failure := range f.failures {
		before := c.omitted
		text := c.heading(f.heading+" "+c.report.On(failure.Nodes)) + fenced("text", c.shorten(located(failure.Cause)))
		if room -= len(text); room < 0 {
			c.omitted = before
			c.omitted.failures += len(f.failures) - i
			return
		}
		c.WriteString(text)
	}
}

func (c *comment) heading(text string) string {
	return "#### " + c.inline(strings.TrimSpace(text)) + "\n\n"
}

func (c *comment) writeGroups() {
	for i, group := range c.report.Groups {
		room := c.room()
		if c.rationed {
			room = min(room, max(room/(len(c.report.Groups)-i), leastShare))
		}
		if !c.writeGroup(group, room) {
			for _, rest := range c.report.Groups[i:] {
				c.omitted.groups++
				c.omitted.changes += len(rest.Changes)
			}
			return
		}
	}
}

// writeGroup writes as many changes as there is room for, and reports whether that is any.
func (c *comment) writeGroup(group diff.Group, room int) bool {
	heading := c.heading("Changes " + c.report.On(group.Nodes))
	var blocks []string
	size, fence, contents := len(heading)+frameSize, 0, map[string]string{}
	for _, change := range group.Changes {
		before := c.omitted
		block := c.shorten(highlighted(spell(withoutRepeats(change, contents))))
		size, fence = size+len(block)+1, max(fence, longestRun(block))
		// The first change may exceed a share, but not the whole.
		if needed := size + 2*fence; needed > room && len(blocks) > 0 || needed > c.room() {
			c.omitted = before
			break
		}
		blocks = append(blocks, block)
	}
	if len(blocks) == 0 {
		return false
	}
	body := fenced("diff", strings.Join(blocks, "\n"))
	if more := len(group.Changes) - len(blocks); more > 0 {
		c.omitted.changes += more
		body += "… and " + report.Counted(more, "more change") + ".\n\n"
	}
	if strings.Count(body, "\n") >= foldedFrom {
		body = "<details><summary>" + report.Counted(len(group.Changes), "change") + "</summary>\n\n" + body + "</details>\n\n"
	}
	c.WriteString(heading + body)
	return true
}

// withoutRepeats lets a container point to the resource to which it hands its content on.
func withoutRepeats(change diff.Change, shown map[string]string) diff.Change {
	change.Attributes = slices.Clone(change.Attributes)
	for i, attribute := range change.Attributes {
		content := strings.Join(attribute.Diff, "\n")
		if first, seen := shown[content]; seen && change.Container {
			change.Attributes[i].Diff, change.Attributes[i].Note = nil, "as in "+first
		} else if !seen && content != "" {
			shown[content] = change.Title()
		}
	}
	return change
}

// highlighted moves the signs of a file's lines to the margin, where a code host looks for them.
func highlighted(change string) string {
	const indent = "      "
	return strings.NewReplacer("\n"+indent+"+", "\n+"+indent, "\n"+indent+"-", "\n-"+indent).Replace(change)
}

func (c *comment) shorten(text string) string {
	lines := strings.Split(text, "\n")
	if more := len(lines) - c.lines; more > 0 {
		c.omitted.lines += more
		lines = append(lines[:c.lines], "    … "+report.Counted(more, "more line"))
	}
	for i, line := range lines {
		lines[i] = c.cut(line, c.width)
	}
	return strings.Join(lines, "\n")
}

func (c *comment) cut(line string, size int) string {
	if len(line) <= size {
		return line
	}
	c.omitted.lineEnds++
	for size > 0 && !utf8.RuneStart(line[size]) {
		size--
	}
	return line[:size] + "…"
}

func (c *comment) writeOmissions() {
	var parts []string
	add := func(n int, format, noun string) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf(format, report.Counted(n, noun)))
		}
	}
	add(c.omitted.failures, "%s", "error")
	add(c.omitted.changes, "%s", "change")
	add(c.omitted.groups, "among them all those of %s", "group")
	add(c.omitted.notes, "%s", "note")
	add(c.omitted.lines, "%s", "line")
	add(c.omitted.lineEnds, "the end of %s", "long line")
	if len(parts) > 0 {
		fmt.Fprintf(c, "---\n\n**Left out to fit a comment:** %s. `--format html` shows everything.\n", strings.Join(parts, ", "))
	} else {
		c.Truncate(c.Len() - 1)
	}
}

// inline returns text as it is if no Markdown can read anything into it, and else as code.
func (c *comment) inline(text string) string {
	isMarkup := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" ,;.()-…'", r)
	}
	// A colon before a space starts neither an address nor the name of a picture.
	if len(text) > widestSpan || strings.ContainsFunc(strings.ReplaceAll(text, ": ", " "), isMarkup) ||
		strings.Contains(strings.ToLower(text), "www.") || strings.HasPrefix(text, " ") {
		return c.span(text)
	}
	return text
}

// span returns text as code, in which nothing is a link, a mention or a tag.
func (c *comment) span(text string) string {
	text = c.cut(report.OneLine(text), widestSpan)
	ticks := strings.Repeat("`", longestRun(text)+1)
	if len(ticks) > 1 || text == "" {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

func fenced(language, text string) string {
	fence := strings.Repeat("`", max(3, longestRun(text)+1))
	return fence + language + "\n" + text + "\n" + fence + "\n\n"
}

// longestRun returns the most backticks that stand together in text.
func longestRun(text string) (longest int) {
	run := 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}
