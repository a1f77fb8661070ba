package cli

import (
	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/evolve/reply"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/text"
)

type scoreRequest struct {
	entries, fields []string
}

func (a *app) scoreCommand() *cobra.Command {
	var request scoreRequest
	command := &cobra.Command{
		Use:   "score GAME ENTRY... --field FILE",
		Short: "Show how entries would do in a field",
		Long: `Show the record, score and place that each entry could expect if it alone
joined the field's round robin. In a game with luck that is an expected place:
tournament --odds gives the chance of finishing first.`,
		Args: arguments("GAME", "ENTRY..."),
	}
	a.addExamples(command,
		example{anyGame, "score {game} {a} --field last-year.csv"},
		example{anyGame, "score {game} {a} {b} --field entries.txt"},
	)
	a.addFieldFlag(command, &request.fields)
	a.loader.AddInputFlags(command)
	a.addRepeatsFlag(command)
	return a.forGame(command, func(g Game, args []string) error {
		if len(request.fields) == 0 {
			return console.Misusef("missing --field FILE, the opponents to score against")
		}
		request.entries = args
		return g.score(a, request)
	})
}

type scoreResult struct {
	Game             string           `json:"game"`
	Rules            games.RuleChoice `json:"rules"`
	Seed             *games.Seed      `json:"seed,omitempty"`
	Field            int              `json:"field"`
	Rejected         []load.Rejection `json:"rejected"`
	Results          []placedRecord   `json:"results"`
	TournamentMethod string           `json:"tournament_method,omitempty"`
}

func (g bound[E]) score(a *app, request scoreRequest) error {
	game, files, err := load.Files(a.loader, g.kind, load.ToPlay, request.fields...)
	if err != nil {
		return err
	}
	entries, err := load.Entries(game, request.entries)
	if err != nil {
		return err
	}
	field := load.Pool(files)
	progress, finish := a.Progress("scoring")
	placings, err := arena.Place(a.ctx, game, entries, field, a.arenaOptions(progress))
	finish()
	if err != nil {
		return err
	}
	info := game.Info
	result := scoreResult{Game: info.Name, Rules: info.Rules, Field: len(field), Rejected: load.Rejections(files...), TournamentMethod: tournamentMethod(game)}
	alike, certain := likenesses(game, entries, field, files), game.Certain(field...)
	for i, placing := range placings {
		r := newRecord(game, reply.Record[E]{Entry: entries[i], Total: placing.Outcome, Method: arena.Method(game, placing.Sampled), Margin: placing.Margin})
		r.Likeness = alike[i]
		result.Results = append(result.Results, placedRecord{r, placing.Place, !certain || !game.Certain(entries[i]), placing.Rough})
		if placing.Rough {
			result.Seed = new(a.seed())
		}
	}
	if a.JSON {
		return printJSON(a, result)
	}
	table := placedTable(game, result.Results)
	a.Heading(info, result.Seed)
	a.Table(table.Header, table.Rows)
	a.Say("")
	a.Say("Places are out of %d: the field's %s and the newcomer.", len(field)+1, text.Count(len(field), "entry", "entries"))
	a.SayAll(table.Notes)
	return nil
}
