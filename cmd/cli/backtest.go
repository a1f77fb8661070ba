package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/evolve/forecast"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
)

func (a *app) backtestCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "backtest GAME FILE FILE...",
		Short: "Forecast each round from those before it, and show how that would have gone",
		Long: `Given past rounds, oldest first, run evolve --forecast for each round
on the earlier ones alone. Show the place that its entry would have taken, beside
two baselines: the last round's winner, and the best reply to the last round.`,
		Args: arguments("GAME", "FILE", "FILE..."),
	}
	a.addSearchRemark(command)
	a.addExamples(command, example{breeds, "backtest {game} round-1.csv round-2.csv round-3.csv"})
	a.loader.AddInputFlags(command)
	a.forGame(command, func(g Game, paths []string) error { return g.backtest(a, paths) })
	return a.takesPaths(command, 1)
}

type backtestResult struct {
	Game             string           `json:"game"`
	Rules            games.RuleChoice `json:"rules"`
	Seed             games.Seed       `json:"seed"`
	Rejected         []load.Rejection `json:"rejected"`
	Rounds           []backtestRound  `json:"rounds"`
	TournamentMethod string           `json:"tournament_method,omitempty"`
}

type backtestRound struct {
	Field string `json:"field"`
	placedRecord
	Of         int          `json:"of"`
	LastWinner placedRecord `json:"last_winner"`
	LastReply  placedRecord `json:"last_reply"`
}

func (g bound[E]) backtest(a *app, paths []string) error {
	game, files, err := load.Files(a.loader, g.kind, load.ToSearch, paths...)
	if err != nil {
		return err
	}
	progress, finish := a.Progress("backtesting")
	trials, err := forecast.Backtest(a.ctx, game, rounds(files), forecast.Options{Seed: a.seed(), Workers: a.workers, Progress: progress})
	finish()
	if len(trials) == 0 {
		return err
	}
	// The rounds that were finished are shown even after an interrupt.
	info := game.Info
	result := backtestResult{Game: info.Name, Rules: info.Rules, Seed: a.seed(), Rejected: load.Rejections(files...), TournamentMethod: tournamentMethod(game)}
	for i, trial := range trials {
		field := files[i+1].Entries()
		placed := func(p forecast.Placing[E]) placedRecord {
			r := newRecord(game, p.Record)
			r.Likeness = likenesses(game, []E{p.Entry}, field, files[i+1:i+2])[0]
			return placedRecord{r, p.Place, !game.Certain(field...) || !game.Certain(p.Entry), p.Rough}
		}
		result.Rounds = append(result.Rounds, backtestRound{files[i+1].Name, placed(trial.Forecast), trial.Of, placed(trial.LastWinner), placed(trial.LastReply)})
	}
	if a.JSON {
		return errors.Join(printJSON(a, result), err)
	}
	a.Heading(info, &result.Seed)
	a.Say("Each entry was chosen from the earlier rounds alone. A reply is the best that counter finds.")
	for i, round := range result.Rounds {
		table := placedTable(game, []placedRecord{round.placedRecord, round.LastWinner, round.LastReply})
		table.Title, table.Header = fmt.Sprintf("Round %d, %s: places out of %d", i+2, round.Field, round.Of), slices.Insert(table.Header, 0, "")
		for k, name := range []string{"forecast", "last winner", "best reply to last"} {
			table.Rows[k] = slices.Insert(table.Rows[k], 0, name)
		}
		a.Sections([]games.Section{table})
	}
	return err
}

// rounds returns each file's entries.
func rounds[E any](files []load.File[E]) [][]E {
	var list [][]E
	for _, file := range files {
		list = append(list, file.Entries())
	}
	return list
}

// forecastField returns the modelled field that follows the rounds in these files, and a label for it.
func forecastField[E any](a *app, game *games.Capabilities[E], files []load.File[E]) (field []E, label string, err error) {
	ctx, cancel := a.timed(a.timeLimit - a.timeLimit/4) // evolution needs the rest
	defer cancel()
	progress, finish := a.Progress("forecasting")
	field, err = forecast.Field(ctx, game, rounds(files), forecast.Options{Seed: a.seed(), Workers: a.workers, Progress: progress})
	finish()
	label = fmt.Sprintf("a model of round %d's field", len(files)+1)
	if parallel.Stopped(ctx, err) && a.ctx.Err() == nil {
		label = "part of " + label
		a.Warn("time ran out while forecasting, so the model lacks some of those who adapt; allow more --time for all of it")
	} else if err != nil {
		return nil, "", err
	}
	a.Note("evolving against %s: %d entries", label, len(field))
	return field, label, nil
}
