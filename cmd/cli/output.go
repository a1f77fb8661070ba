package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
)

// say prints one line of results.
func (a *app) say(format string, args ...any) {
	fmt.Fprintln(a.stdout, text.Plain(fmt.Sprintf(format, args...)))
}

// table prints results in aligned columns.
func (a *app) table(header []string, rows [][]string) {
	_ = text.WriteTable(a.stdout, header, rows) // reported on exit
}

// sections prints explanations, with an empty line before each.
func (a *app) sections(sections []games.Section) {
	for _, section := range sections {
		a.say("")
		if section.Title != "" {
			a.say("%s", section.Title)
		}
		a.table(section.Header, section.Rows)
		for _, note := range section.Notes {
			a.say("%s", note)
		}
	}
}

// printJSON prints a command's result for --json.
func printJSON[T any](a *app, result T) error { return text.WriteJSON(a.stdout, result) }

// warn prints a line on standard error about something that may change the result.
func (a *app) warn(format string, args ...any) {
	fmt.Fprintln(a.stderr, text.Plain(fmt.Sprintf(format, args...)))
}

// note is warn for lines that --quiet leaves out.
func (a *app) note(format string, args ...any) {
	if !a.quiet {
		a.warn(format, args...)
	}
}

// progress returns a function that shows the share done, from 0 to 1, with the
// time left, and another that removes the bar. There is a bar only on a
// terminal, and only once the work has taken a moment.
func (a *app) progress(task string) (update func(share float64), finish func()) {
	file, ok := a.stderr.(*os.File)
	if a.quiet || !ok || !term.IsTerminal(int(file.Fd())) {
		return func(float64) {}, func() {}
	}
	const steps = 10_000
	bar := progressbar.NewOptions(steps+1, // never full: a full bar stops drawing
		progressbar.OptionSetWriter(file),
		progressbar.OptionSetDescription(task),
		progressbar.OptionSetWidth(30),
		progressbar.OptionSetPredictTime(true),
	)
	next, shown := time.Now().Add(300*time.Millisecond), false
	// A bar that cannot be drawn is no reason to stop the work.
	update = func(share float64) {
		if now := time.Now(); now.After(next) {
			next, shown = now.Add(100*time.Millisecond), true
			_ = bar.Set(int(min(max(share, 0), 1) * steps))
		}
	}
	return update, func() {
		if shown {
			_ = bar.Clear()
			shown = false
		}
	}
}

// heading prints what a result holds for, with the seed unless it is nil, and an empty line.
func (a *app) heading(info games.Info, seed *games.Seed) {
	if seed == nil {
		a.say("%s, rules: %s", info.Name, info.Rules)
	} else {
		a.say("%s, rules: %s; seed %d", info.Name, info.Rules, *seed)
	}
	a.say("")
}

// tidy rounds away the noise that sums and products leave in the last bits, so that 0.5 prints as 0.5.
func tidy(x float64) float64 { return stats.Digits(x, 14) }
