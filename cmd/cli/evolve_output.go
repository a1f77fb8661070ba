package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/evolve"
	"github.com/contender/contender/evolve/outlook"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/text"
)

// evolveResult is what evolve and resume print.
type evolveResult struct {
	Game  string           `json:"game"`
	Rules games.RuleChoice `json:"rules"`
	Seed  games.Seed       `json:"seed"`
	Run   string           `json:"run"`
	// Generations were bred; it is below Settings.Generations if time ran out.
	Generations int `json:"generations"`
	// Matches counts all that the run played, and not only those that selected entries.
	Matches    int64            `json:"matches"`
	Best       []finalist       `json:"best"`
	Hurried    bool             `json:"hurried,omitempty"`
	Score      string           `json:"fitness_is"`
	Opponents  int              `json:"opponents"`
	FieldLabel string           `json:"field_label,omitempty"`
	Settings   evolve.Settings  `json:"settings"`
	Rejected   []load.Rejection `json:"rejected,omitzero"`
	Forecast   *forecastNote    `json:"forecast,omitempty"`
	Portfolio  *portfolio       `json:"portfolio,omitempty"`

	contest   *outlook.Contest
	outlook   *outlook.Summary
	neverBred bool // a gladiatorial run had no mating event
	warnings  []string
}

type finalist struct {
	evolve.Finalist[string]
	arena.Likeness
	Outlook *outlook.Outlook `json:"outlook,omitempty"`
}

type portfolio struct {
	// First is the chance that one of the entries wins.
	First float64 `json:"first"`
}

func newEvolveResult[E any](game *games.Capabilities[E], folder string, result *evolve.Result[E]) evolveResult {
	info := game.Info
	outcome := evolveResult{
		Game: info.Name, Rules: info.Rules, Seed: result.Settings.Seed, Run: folder, Generations: len(result.History) - 1,
		Matches: result.Matches, Best: []finalist{}, Score: result.Score, Opponents: len(result.Opponents), Settings: result.Settings,
		FieldLabel: result.FieldLabel, Hurried: result.Hurried, warnings: result.Warnings,
	}
	outcome.neverBred = result.Settings.Events > 0 && outcome.Generations > 0 && result.History[outcome.Generations].Events == 0
	var entries, field []E
	for _, f := range result.Best {
		entries = append(entries, f.Entry)
	}
	if result.Settings.Opponents != evolve.Population && result.FieldLabel == "" {
		field = result.Opponents
	}
	for i, likeness := range arena.Likenesses(game, entries, field) {
		f := result.Best[i]
		outcome.Best = append(outcome.Best, finalist{evolve.Finalist[string]{Entry: game.Format(f.Entry), Fitness: f.Fitness, Method: f.Method, Margin: tidy(f.Margin)}, likeness, nil})
	}
	if summary := result.Outlook; summary != nil {
		outcome.contest, outcome.outlook, outcome.Forecast = result.Contest, summary, newForecastNote(*result.Contest, *summary)
		for i := range outcome.Best {
			outcome.Best[i].Outlook = &summary.Entries[i]
		}
		if result.Contest.Portfolio > 0 {
			outcome.Portfolio = &portfolio{summary.AnyFirst}
		}
	}
	return outcome
}

func (a *app) printEvolved(result evolveResult, info games.Info) error {
	if result.Generations < result.Settings.Generations {
		a.Warn("time ran out at generation %d of %d; to go on, run: %s", result.Generations, result.Settings.Generations, a.resumeLine(result.Run))
	}
	if result.Hurried {
		a.Warn("time ran out during the final ranking, so only its leader is shown; to redo it in full, run: %s --generations %d", a.resumeLine(result.Run), max(result.Generations, 1))
	}
	a.warnAll(result.warnings)
	if result.neverBred {
		a.Warn("no match had a winner, so no entry ever bred; try other rules or start entries")
	}
	if a.JSON {
		return printJSON(a, result)
	}
	a.Heading(info, &result.Seed)
	var rows [][]string
	var vaguest finalist
	var remarks []string
	for i, f := range result.Best {
		rows = append(rows, []string{strconv.Itoa(i + 1), f.Entry, text.Fitness(f.Fitness, f.Margin)})
		remarks = append(remarks, f.Remarks(f.Entry)...)
		if i == 0 || vagueness(f.Method, f.Margin) > vagueness(vaguest.Method, vaguest.Margin) {
			vaguest = f
		}
	}
	if len(rows) > 0 {
		table := games.Section{Header: []string{"place", "entry", "fitness"}, Rows: rows}
		if result.outlook != nil {
			table.Header[0], table.Notes = "choice", []string{"The entries are ordered by how often they come first or close."}
			addOutlooks(&table, *result.contest, *result.outlook)
		}
		a.Table(table.Header, table.Rows)
		a.Say("")
		a.SayAll(table.Notes)
		opponents := "the field's " + text.Count(result.Opponents, "entry", "entries")
		if result.Settings.Opponents == evolve.Population {
			opponents = "the " + text.Count(result.Opponents, "evolved entry", "evolved entries") + " in opponents.csv"
		} else if result.FieldLabel != "" {
			opponents = result.FieldLabel + ", " + text.Count(result.Opponents, "entry", "entries")
		}
		if vaguest.Margin > 0 {
			vaguest.Method += ", with a 95% interval"
		}
		a.Say("Fitness is %s against %s: %s.", result.Score, opponents, vaguest.Method)
		if result.Settings.Opponents == evolve.Population {
			a.Say("The best were chosen to beat those, so expect less against other people's entries.")
		}
		if required := result.Settings.Require; required != "" {
			a.Say("Only entries that meet %s were searched.", text.Quote(required))
		}
		a.Say("These are the best found in %s of %d, not proved the best.", text.Count(result.Generations, "generation", "generations"), result.Settings.Population)
		a.SayAll(remarks)
	}
	if pair := result.Settings.Map; pair != "" {
		a.Say("The best entry in each cell of %s: %s, drawn in map.png", text.Plain(pair), filepath.Join(result.Run, "map.csv"))
	}
	a.Say("Charts and report: %s", filepath.Join(result.Run, "report.html"))
	return nil
}

// control returns how to carry out a run under the shared flags, and a function that removes the progress bar.
func (a *app) control() (evolve.Control, func()) {
	progress, finish := a.Progress("evolving")
	return evolve.Control{Workers: a.workers, Time: a.timeLimit, Progress: progress}, finish
}

func (a *app) resumeLine(folder string) string {
	if strings.HasPrefix(folder, "-") {
		folder = "./" + folder
	}
	return a.resumeCommandLine(folder)
}

// explainStop adds to the error that ended a run how to go on, where that is possible.
func (a *app) explainStop(folder string, err error) error {
	switch {
	case errors.Is(err, evolve.ErrSettings):
		return console.Misuse(err)
	case errors.Is(err, evolve.ErrResumable) && a.ctx.Err() != nil && errors.Is(err, context.Cause(a.ctx)):
		return fmt.Errorf("interrupted, and saved; to go on, run: %s", a.resumeLine(folder))
	case errors.Is(err, evolve.ErrResumable) && errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%v; to go on, run: %s", err, a.resumeLine(folder))
	case errors.Is(err, evolve.ErrResumable):
		return fmt.Errorf("%v; once that is mended, go on with: %s", err, a.resumeLine(folder))
	}
	return err
}
