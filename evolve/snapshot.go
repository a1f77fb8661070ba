package evolve

import (
	"fmt"

	"github.com/contender/contender/evolve/internal/ga"
	"github.com/contender/contender/evolve/internal/rundir"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// snapshot returns the run's state as a checkpoint, with entries in their notation.
func (r *run[E]) snapshot() *rundir.Checkpoint {
	c := &rundir.Checkpoint{Score: r.scoreName(), MatchScore: matchScoreName(r.game.Info), Traits: traitsOf(r.game), Measuring: r.measuring, Probes: r.probesToSave()}
	for _, m := range r.members {
		c.Members = append(c.Members, rundir.Member{Entry: r.game.Format(m.Entry), Fitness: m.Fitness, Trials: m.Trials, Age: m.Age})
	}
	if r.grid != nil {
		c.Map = r.grid.chart(r.members)
	}
	for _, record := range r.history {
		c.History = append(c.History, rundir.Record(record))
	}
	return c
}

// restore is the reverse of snapshot.
func (r *run[E]) restore(c *rundir.Checkpoint) error {
	if n := len(c.Members); n != r.Population && (r.grid == nil || n == 0) {
		return fmt.Errorf("it holds %d entries, not %d", len(c.Members), r.Population)
	}
	for _, m := range c.Members {
		entry, err := parseSaved(r.game, m.Entry)
		if err != nil {
			return err
		}
		r.members = append(r.members, ga.Member[E]{Entry: entry, Fitness: m.Fitness, Trials: m.Trials, Age: m.Age})
	}
	ga.Crown(r.members)
	r.measuring = c.Measuring
	for _, record := range c.History {
		champion, err := parseSaved(r.game, record.Champion)
		if err != nil {
			return err
		}
		r.history, r.champions = append(r.history, Record(record)), append(r.champions, champion)
	}
	return nil
}

// recall returns a finished run's result.
func (r *run[E]) recall(findings *rundir.Findings) (result *Result[E], err error) {
	result = r.result()
	result.Matches = max(result.Matches, findings.Matches) // an early release did not count them
	if result.Opponents, err = parseAll(r.game, findings.Opponents); err != nil {
		return nil, err
	}
	if r.rules.Field != nil {
		result.Opponents = r.rules.Field.Entries
	}
	if findings.Prospects != nil {
		result.Outlook = &findings.Prospects.Summary
	}
	for _, f := range findings.Best {
		entry, err := parseSaved(r.game, f.Entry)
		if err != nil {
			return nil, err
		}
		result.Best = append(result.Best, Finalist[E]{entry, f.Fitness, f.Method, f.Margin})
	}
	return result, nil
}

// formatFinalists returns finalists with their entries in notation.
func formatFinalists[E any](game games.Game[E], finalists []Finalist[E]) []rundir.Finalist {
	spelled := make([]rundir.Finalist, len(finalists))
	for i, f := range finalists {
		spelled[i] = rundir.Finalist{Entry: game.Format(f.Entry), Fitness: f.Fitness, Method: f.Method, Margin: f.Margin}
	}
	return spelled
}

func parseSaved[E any](game games.Game[E], notation string) (E, error) {
	entry, err := game.Parse(notation)
	if err != nil {
		err = fmt.Errorf("the game cannot read back %s: %w", text.Quote(notation), err)
	}
	return entry, err
}

func parseAll[E any](game games.Game[E], notations []string) (entries []E, err error) {
	entries = make([]E, len(notations))
	for i, notation := range notations {
		if entries[i], err = parseSaved(game, notation); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

func formatAll[E any](game games.Game[E], entries []E) []string {
	notations := make([]string, len(entries))
	for i, entry := range entries {
		notations[i] = game.Format(entry)
	}
	return notations
}
