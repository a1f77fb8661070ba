package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/flagvalue"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/evolve/forecast"
	"github.com/contender/contender/evolve/outlook"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

// forecastFlags turn a command from the field as it was to the next one.
type forecastFlags struct {
	on                  bool
	entrants, portfolio int
}

func (f *forecastFlags) add(command *cobra.Command) {
	command.Flags().BoolVar(&f.on, "forecast", false, "model the next contest's field, from the rules and any --field files as past rounds, oldest first")
	command.Flags().Var(flagvalue.Count(&f.entrants, 1, limit.Entries), "entrants", "how many others a forecast expects to enter (default: as in the last round, or 50)")
}

func (f forecastFlags) check() error {
	switch {
	case !f.on && f.entrants > 0:
		return console.Misusef("--entrants needs --forecast")
	case !f.on && f.portfolio > 0:
		return console.Misusef("--portfolio needs --forecast")
	}
	return nil
}

// readFields opens a game, and reads the --field files and then any others.
func readFields[E any](a *app, kind games.Kind[E], f forecastFlags, use load.Use, fields, others []string) (game *games.Capabilities[E], read, rest []load.File[E], err error) {
	paths := slices.Concat(fields, others)
	if f.on {
		game, read, err = load.Rounds(a.loader, kind, len(fields), paths...)
	} else {
		game, read, err = load.Files(a.loader, kind, use, paths...)
	}
	if err != nil {
		return nil, nil, nil, err
	}
	return game, read[:len(fields):len(fields)], read[len(fields):], nil
}

// pastRounds returns each file's entries, and the options for a forecast from them.
func pastRounds[E any](a *app, files []load.File[E], progress func(float64)) (rounds [][]E, opts forecast.Options) {
	opts = forecast.Options{Seed: a.seed(), Workers: a.workers, Progress: progress}
	for i, file := range files {
		if rounds = append(rounds, file.Entries()); file.Carried {
			opts.Carried = append(opts.Carried, i)
		}
	}
	return rounds, opts
}

// A round of under fewEntrants is more likely a few known entries than a whole contest.
const fewEntrants = 10

// A modelledField is the forecast of the round after some files.
type modelledField[E any] struct {
	entries []E
	contest outlook.Contest
	label   string
}

func modelField[E any](a *app, game *games.Capabilities[E], files []load.File[E], f forecastFlags) (m modelledField[E], err error) {
	ctx, cancel := a.timed(a.timeLimit - a.timeLimit/4) // evolution needs the rest
	defer cancel()
	progress, finish := a.Progress("forecasting")
	rounds, opts := pastRounds(a, files, progress)
	opts.Entrants, opts.Portfolio = f.entrants, f.portfolio
	m.entries, m.contest, err = forecast.Model(ctx, game, rounds, opts)
	finish()
	m.contest.Repeats, m.label = a.repeats, "a model of the crowd"
	if len(files) > 0 {
		m.label = "a model of the next round"
	}
	if parallel.Stopped(ctx, err) && a.ctx.Err() == nil {
		if len(m.entries) == 0 {
			return m, fmt.Errorf("time ran out before any of the field was modelled; allow more --time (%w)", err)
		}
		m.label = "part of " + m.label
		a.Warn("time ran out while forecasting, so the model lacks some of its keen entrants and flatters any entry; allow more --time for all of it")
	} else if err != nil {
		return m, err
	}
	a.Note("the field is %s: %d entries", m.label, len(m.entries))
	if f.entrants == 0 && m.contest.Entrants < fewEntrants {
		a.Note("the outlook is for %s, as in the last round; give --entrants if you expect more", text.Count(m.contest.Entrants, "other entrant", "other entrants"))
	}
	return m, nil
}

// addOutlooks puts each entry's outlook at the end of its row of a table.
func addOutlooks(table *games.Section, contest outlook.Contest, summary outlook.Summary) {
	outlooks := contest.Table(summary, summary.Entries...)
	table.Header, table.Notes = append(table.Header, outlooks.Header...), append(table.Notes, outlooks.Notes...)
	for i, cells := range outlooks.Rows {
		table.Rows[i] = append(table.Rows[i], cells...)
	}
}

// A forecastNote tells JSON's reader what an outlook rests on.
type forecastNote struct {
	Entrants  int                `json:"entrants"`
	Rivals    int                `json:"rivals,omitempty"`
	Contests  int                `json:"contests"`
	Basis     string             `json:"basis"`
	Scenarios []outlook.Scenario `json:"scenarios"`
}

func newForecastNote(contest outlook.Contest, summary outlook.Summary) *forecastNote {
	return &forecastNote{contest.Entrants, summary.Rivals, summary.Contests, contest.Basis, contest.Scenarios}
}
