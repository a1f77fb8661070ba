package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/evolve/forecast"
	"github.com/contender/contender/evolve/outlook"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/publish"
	"github.com/contender/contender/internal/text"
)

type backtestRequest struct {
	paths, flags []string
	out          string
}

func (a *app) backtestCommand() *cobra.Command {
	var request backtestRequest
	command := &cobra.Command{
		Use:   "backtest GAME FILE...",
		Short: "Forecast each round from those before it, and show how that would have gone",
		Long: `Given past rounds, oldest first, run evolve --forecast for each round on the
earlier ones, with its true number of --entrants. Show the place that its entry
would have taken, and whether that fell in its interval. Beside it stand the last
round's winner, the best replies to the last round and to all rounds, and the
forecast from no rounds at all.

A single round is forecast from the rules alone.`,
		Args: arguments("GAME", "FILE..."),
	}
	a.addSearchRemark(command)
	a.addExamples(command, example{breeds, "backtest {game} round-1.csv round-2.csv round-3.csv --out backtest.html"})
	addOutFlag(command, &request.out, "the `PATH` of a .csv, .json, .md, .txt, .xlsx, .html or chart file to write, or of a folder for a table, JSON and a report")
	a.loader.AddInputFlags(command)
	a.forGame(command, func(g Game, paths []string) error {
		request.paths, request.flags = paths, resultFlags(command)
		if request.out != "" {
			if _, err := publish.BacktestFiles(request.out, a.loader.Sources(paths...)...); err != nil {
				return err
			}
		}
		return g.backtest(a, request)
	})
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
	Of         int             `json:"of"`
	Outlook    outlook.Outlook `json:"outlook"`
	InInterval bool            `json:"in_interval"`
	// A round with none before it has no baselines.
	LastWinner  *placedRecord `json:"last_winner,omitempty"`
	LastReply   *placedRecord `json:"last_reply,omitempty"`
	PooledReply *placedRecord `json:"pooled_reply,omitempty"`
	ModelAlone  *placedRecord `json:"model_alone,omitempty"`
}

var trialNames = []string{"forecast", "last winner", "best reply to last", "best reply to all", "model alone"}

// records returns the round's, in the order of trialNames.
func (r backtestRound) records() []placedRecord {
	if r.LastWinner == nil {
		return []placedRecord{r.placedRecord}
	}
	return []placedRecord{r.placedRecord, *r.LastWinner, *r.LastReply, *r.PooledReply, *r.ModelAlone}
}

func (g bound[E]) backtest(a *app, request backtestRequest) error {
	game, files, err := load.Rounds(a.loader, g.kind, len(request.paths), request.paths...)
	if err != nil {
		return err
	}
	// A carried round is only a past to forecast from, since its entries never met under these rules.
	tried := slices.DeleteFunc(slices.Clone(files[min(1, len(files)-1):]), func(f load.File[E]) bool { return f.Carried })
	if len(tried) == 0 {
		return errors.New("no round to test was played under these rules; give its own with --rules or --set")
	}
	progress, finish := a.Progress("backtesting")
	rounds, opts := pastRounds(a, files, progress)
	var trials []forecast.Trial[E]
	if len(rounds) > 1 {
		trials, err = forecast.Backtest(a.ctx, game, rounds, opts)
	} else if trial, failure := forecast.Try(a.ctx, game, nil, rounds[0], opts); failure == nil {
		trials = append(trials, trial)
	} else {
		err = failure
	}
	finish()
	if len(trials) == 0 {
		return err
	}
	// The rounds that were finished are shown even after an interrupt.
	info := game.Info
	result := backtestResult{Game: info.Name, Rules: info.Rules, Seed: a.seed(), Rejected: load.Rejections(files...), TournamentMethod: tournamentMethod(game)}
	var tables []games.Section
	for i, trial := range trials {
		round := newBacktestRound(game, trial, tried[i], len(files) > 1)
		result.Rounds, tables = append(result.Rounds, round), append(tables, backtestTable(game, round))
	}
	intro := "Each entry was chosen from the rules, any earlier rounds, and its own round's number of entrants. A reply is the best that counter finds. The model of the crowd is " + game.Crowd.Basis + "."
	if a.JSON {
		err = errors.Join(printJSON(a, result), err)
	} else {
		a.Heading(info, &result.Seed)
		a.Say("%s", intro)
		a.Sections(tables)
	}
	if request.out == "" {
		return err
	}
	command := text.Command(a.repeatCommand(append([]string{"backtest", info.Name}, request.paths...), info, request.flags, result.Seed)...)
	notes := []string{"Low and high are the 80% interval that the forecast gave for its place.", result.Rounds[0].legend(info)}
	results := publish.Backtest(info.Name, intro, result.published(), notes, command, result)
	paths, failure := publish.BacktestFiles(request.out)
	for i := 0; i < len(paths) && failure == nil; i++ {
		failure = a.publish(paths[i], results)
	}
	return errors.Join(failure, err)
}

func newBacktestRound[E any](game *games.Capabilities[E], trial forecast.Trial[E], file load.File[E], hasPast bool) backtestRound {
	field := file.Entries()
	placed := func(p forecast.Placing[E]) *placedRecord {
		r := newRecord(game, p.Record)
		r.Likeness = likenesses(game, []E{p.Entry}, field, []load.File[E]{file})[0]
		return &placedRecord{r, p.Place, !game.Certain(field...) || !game.Certain(p.Entry), p.Rough}
	}
	round := backtestRound{Field: file.Name, placedRecord: *placed(trial.Forecast), Of: trial.Of, Outlook: trial.Outlook}
	round.InInterval = round.Outlook.Low <= round.Place && round.Place <= round.Outlook.High
	if hasPast {
		round.LastWinner, round.LastReply = placed(trial.LastWinner), placed(trial.LastReply)
		round.PooledReply, round.ModelAlone = placed(trial.PooledReply), placed(trial.ModelAlone)
	}
	return round
}

func backtestTable[E any](game *games.Capabilities[E], round backtestRound) games.Section {
	table := placedTable(game, round.records())
	table.Title, table.Header = fmt.Sprintf("%s: places out of %d", round.Field, round.Of), slices.Insert(table.Header, 0, "")
	for k := range table.Rows {
		table.Rows[k] = slices.Insert(table.Rows[k], 0, trialNames[k])
	}
	side := "outside"
	if round.InInterval {
		side = "inside"
	}
	table.Notes = append(table.Notes, fmt.Sprintf("The forecast's place is %s its 80%% interval, %d to %d.", side, round.Outlook.Low, round.Outlook.High))
	return table
}

func (r backtestResult) published() (trials []publish.Trial) {
	for _, round := range r.Rounds {
		for k, record := range round.records() {
			trial := publish.Trial{Round: round.Field, Method: trialNames[k], Entry: record.Entry, Place: record.Place, Of: round.Of, Fitness: record.Fitness}
			if k == 0 {
				trial.Low, trial.High = round.Outlook.Low, round.Outlook.High
			}
			trials = append(trials, trial)
		}
	}
	return trials
}
