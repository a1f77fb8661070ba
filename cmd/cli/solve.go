package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/flagvalue"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/evolve/equilibrium"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
)

type solveRequest struct {
	iterations int
	out        folderOut
}

func (a *app) solveCommand() *cobra.Command {
	var request solveRequest
	command := &cobra.Command{
		Use:   "solve GAME",
		Short: "Find a mix of entries that nothing beats by much",
		Long: `Find what to play when nothing is known about the field: a mix of entries, a
draw from it for when only one can be entered, and the edge of the best reply that
a fresh, longer search finds. Only zero-sum games can be solved, which includes
those whose points always add up to the same. It takes up to a few minutes; stopped
by --time or Ctrl-C, it gives the mix so far.`,
		Args: arguments("GAME"),
	}
	a.addSearchRemark(command)
	a.addExamples(command,
		example{solves, "solve {game}"},
		example{solves, "solve {game} --rules {rules} --time 1m --out mix.csv"},
		example{solves, "solve {game} --set {setting}"},
	)
	command.Flags().Var(flagvalue.Count(&request.iterations, 1, limit.Generations), "iterations", "the most times to add replies to the mix (default: by the game's cost)")
	request.out.addFlag(command)
	a.addTimeFlag(command)
	return a.forGame(command, func(g Game, _ []string) error { return g.solve(a, request) })
}

type solveResult struct {
	Game      string           `json:"game"`
	Rules     games.RuleChoice `json:"rules"`
	Seed      games.Seed       `json:"seed"`
	Run       string           `json:"run,omitempty"`
	Draw      string           `json:"draw"`
	BestReply string           `json:"best_reply"`
	Edge      float64          `json:"edge"`
	Margin    float64          `json:"margin,omitempty"`
	Method    string           `json:"method"`
	Proved    bool             `json:"proved"`
	Bound     *float64         `json:"bound,omitempty"`
	Proof     *proofScope      `json:"proof,omitempty"`
	Stopped   bool             `json:"stopped"`
	Rechecked []edgeRecord     `json:"rechecked,omitempty"`
	Players   []edgeRecord     `json:"players,omitempty"`
	AsEntry   string           `json:"as_entry,omitempty"`
	Mix       []weightedEntry  `json:"mix"`
	History   []float64        `json:"history"` // the edge found at each iteration
}

type weightedEntry struct {
	Entry  string  `json:"entry"`
	Weight float64 `json:"weight"`
}

type edgeRecord struct {
	Entry  string  `json:"entry"`
	Edge   float64 `json:"edge"`
	Margin float64 `json:"margin,omitempty"`
	Method string  `json:"method"`
}

func (g bound[E]) solve(a *app, request solveRequest) error {
	game, err := load.Game(a.loader, g.kind, load.ToSearch)
	if err != nil {
		return err
	}
	info := game.Info
	release, err := request.claim(a, info)
	if err != nil {
		return err
	}
	defer release()
	progress, finish := a.Progress("solving")
	opts := equilibrium.Options{Seed: a.seed(), Workers: a.workers, Iterations: request.iterations, Time: a.timeLimit, Progress: progress}
	solved, err := equilibrium.Solve(a.ctx, game, opts)
	finish()
	if err != nil {
		return err
	}
	result := newSolveResult(game, solved, a.seed())
	if solved.Stopped {
		a.Warn("stopped after %s, with the mix still growing or its check unfinished; a longer run gives a safer one", text.Count(len(solved.History), "iteration", "iterations"))
	}
	// The result is printed even if it cannot be saved.
	result.Run, err = result.save(a, request, info, solved.Chart())
	if a.JSON {
		return errors.Join(printJSON(a, result), err)
	}
	a.Heading(info, &result.Seed)
	a.SayAll(result.advice())
	if g.kind.Protocol != "" {
		a.Say("To play a series live, move by move, see '%s'.", a.Command("coach", info.Name, "--help"))
	}
	a.SayAll(result.verdict(info))
	a.Sections(result.tables(10))
	if err == nil {
		a.Say("")
		a.Say("The whole mix, its chart and a report are in %s", result.Run)
	}
	return err
}

func newSolveResult[E any](game *games.Capabilities[E], solved *equilibrium.Result[E], seed games.Seed) solveResult {
	edges := func(replies ...equilibrium.Reply[E]) (records []edgeRecord) {
		for _, r := range replies {
			records = append(records, edgeRecord{game.Format(r.Entry), stats.RoundScore(r.Edge), tidy(r.Margin), r.Method})
		}
		return records
	}
	info, best := game.Info, edges(solved.BestReply)[0]
	result := solveResult{
		Game: info.Name, Rules: info.Rules, Seed: seed, Draw: game.Format(solved.Draw),
		BestReply: best.Entry, Edge: best.Edge, Margin: best.Margin, Method: best.Method, Proved: solved.Proved, Stopped: solved.Stopped,
		Rechecked: edges(solved.Rechecked...), Players: edges(solved.Players...), History: []float64{},
	}
	if solved.Bound != nil && game.Genomes() == games.AllEntries {
		result.Bound = new(max(stats.RoundScore(*solved.Bound), result.Edge))
	}
	if solved.Tried != "" {
		result.Proof = new(newProofScope(game, solved.Proved))
	}
	if solved.AsEntry != nil {
		result.AsEntry = game.Format(*solved.AsEntry)
	}
	for _, share := range solved.Mix {
		result.Mix = append(result.Mix, weightedEntry{game.Format(share.Entry), share.Weight})
	}
	for _, step := range solved.History {
		result.History = append(result.History, tidy(step.Edge))
	}
	return result
}
