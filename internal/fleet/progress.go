package fleet

import (
	"fmt"
	"io"
	"strings"
	"time"
)

const (
	redrawInterval = 100 * time.Millisecond
	widestBar      = 30
	eraseLine      = "\r\x1b[K"
)

// Progress is a bar on the last line of a terminal. A nil Progress shows nothing.
type Progress struct {
	terminal io.Writer
	columns  int

	total, done, failed int
	started, drawn      time.Time
	visible             bool
}

// NewProgress returns a bar for a terminal of the given width.
func NewProgress(terminal io.Writer, columns int) *Progress {
	return &Progress{terminal: terminal, columns: columns}
}

// Erase makes room for other output, until the next node is done. Only the caller of [Each] may call it.
func (p *Progress) Erase() {
	if p != nil && p.visible {
		fmt.Fprint(p.terminal, eraseLine)
		p.visible = false
	}
}

func (p *Progress) start(total int) {
	if p != nil && total > 0 {
		p.total, p.done, p.failed, p.started = total, 0, 0, time.Now()
		p.draw()
	}
}

func (p *Progress) advance(failed bool) {
	if p == nil {
		return
	}
	if p.done++; failed {
		p.failed++
	}
	if !p.visible || time.Since(p.drawn) >= redrawInterval {
		p.draw()
	}
}

func (p *Progress) draw() {
	p.drawn, p.visible = time.Now(), true
	line := fmt.Sprintf("%d/%d nodes", p.done, p.total)
	if p.failed > 0 {
		line += fmt.Sprintf(", %d failed", p.failed)
	}
	if p.done > 0 {
		left := p.drawn.Sub(p.started) / time.Duration(p.done) * time.Duration(p.total-p.done)
		line += fmt.Sprintf(", %s left", left.Round(time.Second))
	}
	// A line that wraps could not be erased.
	room := max(p.columns-1, 0)
	if width := min(widestBar, room-len(line)-len("[] ")); width > 0 {
		full := width * p.done / p.total
		line = "[" + strings.Repeat("=", full) + strings.Repeat(" ", width-full) + "] " + line
	}
	fmt.Fprint(p.terminal, eraseLine+line[:min(len(line), room)])
}
