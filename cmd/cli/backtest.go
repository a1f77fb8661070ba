package cli

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/contender/contender/evolve/forecast"
	"github.com/contender/contender/games"
)

func (a *app) backtestCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "backtest GAME FILE FILE...",
		Short: "Forecast each round from those before it, and show how that would have gone",
		Long: `Given past rounds, oldest first, run "contender evolve --forecast" for each round
on the earlier ones alone. Show the place that its entry would have taken, beside
two baselines: the last round's winner, and the best reply to the last round.`,
		Example: `  contender backtest blotto round-1.csv round-2.csv round-3.csv`,
		Args:    arguments("GAME", "FILE", "FILE..."),
	}
	a.addInputFlags(command)
	return a.forGame(command, func(g game, paths []string) error { return g.backtest(a, paths) })
}

type backtestResult struct {
	Game     string           `json:"game"`
	Rules    games.RuleChoice `json:"rules"`
	Seed     games.Seed       `json:"seed"`
	Rejected []rejection      `json:"rejected"`
	Rounds   []backtestRound  `json:"rounds"`
}

type backtestRound struct {
	Field string `json:"field"`
	placedRecord
	Of         int          `json:"of"`
	LastWinner placedRecord `json:"last_winner"`
	LastReply  placedRecord `json:"last_reply"`
}

func (g bound[E]) backtest(a *app, paths []string) error {
	game, inputs, err := g.load(a, paths...)
	if err != nil {
		return err
	}
	progress, finish := a.progress("backtesting")
	trials, err := forecast.Backtest(a.ctx, game, rounds(inputs), forecast.Options{Seed: a.seed(), Workers: a.workers, Progress: progress})
	finish()
	if len(trials) == 0 {
		return err
	}
	// The rounds that were finished are shown even after an interrupt.
	info := game.Info
	result := backtestResult{Game: info.Name, Rules: info.Rules, Seed: a.seed(), Rejected: rejections(inputs)}
	placed := func(p forecast.Placing[E]) placedRecord {
		return placedRecord{newRecord(game, p.Record), p.Place, p.Rough}
	}
	for i, trial := range trials {
		result.Rounds = append(result.Rounds, backtestRound{inputs[i+1].name, placed(trial.Forecast), trial.Of, placed(trial.LastWinner), placed(trial.LastReply)})
	}
	if a.json {
		return errors.Join(printJSON(a, result), err)
	}
	a.printBacktest(result, info)
	return err
}

func (a *app) printBacktest(result backtestResult, info games.Info) {
	a.heading(info, &result.Seed)
	a.say("%s", result.Rounds[0].legend(info))
	for i, round := range result.Rounds {
		section := games.Section{
			Title:  fmt.Sprintf("Round %d, %s: places out of %d", i+2, round.Field, round.Of),
			Header: append(append([]string{""}, recordHeader...), "place"),
		}
		add := func(name string, r placedRecord) {
			section.Rows = append(section.Rows, append(append([]string{name}, r.cells()...), strconv.Itoa(r.Place)))
		}
		add("forecast", round.placedRecord)
		add("last winner", round.LastWinner)
		add("best reply to last", round.LastReply)
		if round.RoughPlace || round.LastWinner.RoughPlace {
			section.Notes = []string{roughPlaces}
		}
		a.sections([]games.Section{section})
	}
}

// rounds returns each file's entries.
func rounds[E any](inputs []input[E]) [][]E {
	var list [][]E
	for _, in := range inputs {
		list = append(list, in.Entries())
	}
	return list
}

// forecastField returns the modelled field that follows the rounds in these files, and a label for it.
func forecastField[E any](a *app, game *games.Capabilities[E], inputs []input[E]) (field []E, label string, err error) {
	progress, finish := a.progress("forecasting")
	field, err = forecast.Field(a.ctx, game, rounds(inputs), forecast.Options{Seed: a.seed(), Workers: a.workers, Progress: progress})
	finish()
	if err != nil {
		return nil, "", err
	}
	label = fmt.Sprintf("a model of round %d's field", len(inputs)+1)
	a.note("evolving against %s: %d entries", label, len(field))
	return field, label, nil
}
