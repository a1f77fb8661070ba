package console

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/rivo/uniseg"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Progress returns a function that shows the share done, from 0 to 1, with the
// time left, and another that removes the bar. There is a bar only on a
// terminal, and only once the work has taken a moment.
func (c *Console) Progress(task string) (update func(share float64), finish func()) {
	file, ok := c.Stderr.(*os.File)
	if c.Quiet || !ok || !term.IsTerminal(int(file.Fd())) {
		return func(float64) {}, func() {}
	}
	bar := newBar(file, task)
	next := time.Now().Add(300 * time.Millisecond)
	return func(share float64) {
		if now := time.Now(); now.After(next) {
			next = now.Add(100 * time.Millisecond)
			bar.draw(share)
		}
	}, bar.erase
}

// A bar keeps one line of a terminal. The library only words that line, since
// on Windows it does not erase what it has drawn.
type bar struct {
	terminal io.Writer
	wording  *progressbar.ProgressBar
	width    int // of what is showing
}

const barSteps = 10_000

func newBar(terminal io.Writer, task string) *bar {
	return &bar{terminal: terminal, wording: progressbar.NewOptions(barSteps+1, // never full: a full bar stops drawing
		progressbar.OptionSetWriter(io.Discard),
		progressbar.OptionSetDescription(task),
		progressbar.OptionSetWidth(30),
		progressbar.OptionSetPredictTime(true),
	)}
}

func (b *bar) draw(share float64) {
	_ = b.wording.Set(int(min(max(share, 0), 1) * barSteps)) // a bar that cannot be drawn is no reason to stop the work
	b.show(strings.TrimSpace(b.wording.String()))
}

func (b *bar) erase() {
	if b.width > 0 {
		b.show("")
	}
}

// show writes over the line, and leaves the cursor at its start.
func (b *bar) show(line string) {
	width := uniseg.StringWidth(line)
	fmt.Fprintf(b.terminal, "\r%s%s\r", line, strings.Repeat(" ", max(b.width-width, 0)))
	b.width = width
}
