package cli

import (
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/evolve/reply"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/stats"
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
joined the field's round robin.`,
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
	Game     string           `json:"game"`
	Rules    games.RuleChoice `json:"rules"`
	Seed     *games.Seed      `json:"seed,omitempty"`
	Field    int              `json:"field"`
	Rejected []load.Rejection `json:"rejected"`
	Results  []placedRecord   `json:"results"`
}

const roughPlaces = "Places are approximate, because the field's own scores come from a sample of matches."

type placedRecord struct {
	record
	Place      int  `json:"place"`
	RoughPlace bool `json:"rough_place,omitempty"`
}

func newPlacedRecord[E any](game *games.Capabilities[E], entry E, placing arena.Placing) placedRecord {
	r := reply.Record[E]{Entry: entry, Total: placing.Outcome, Method: arena.Method(game, placing.Sampled), Margin: placing.Margin}
	return placedRecord{newRecord(game, r), placing.Place, placing.Rough}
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
	result := scoreResult{Game: info.Name, Rules: info.Rules, Field: len(field), Rejected: load.Rejections(files...)}
	for i, placing := range placings {
		result.Results = append(result.Results, newPlacedRecord(game, entries[i], placing))
		if placing.Rough {
			result.Seed = new(a.seed())
		}
	}
	if a.JSON {
		return printJSON(a, result)
	}
	a.printScore(result, info)
	return nil
}

func (a *app) printScore(result scoreResult, info games.Info) {
	a.Heading(info, result.Seed)
	var rows [][]string
	vaguest := result.Results[0]
	for _, r := range result.Results {
		rows = append(rows, append(r.cells(), strconv.Itoa(r.Place)))
		if r.Margin > vaguest.Margin {
			vaguest = r
		}
	}
	a.Table(append(recordHeader, "place"), rows)
	a.Say("")
	a.Say("%s", vaguest.legend(info))
	a.Say("Places are out of %d: the field's %s and the newcomer.", result.Field+1, text.Count(result.Field, "entry", "entries"))
	if result.Seed != nil {
		a.Say(roughPlaces)
	}
}

// A record is an entry's expected result against a field.
type record struct {
	Entry   string  `json:"entry"`
	Wins    float64 `json:"wins"`
	Ties    float64 `json:"ties"`
	Losses  float64 `json:"losses"`
	Score   float64 `json:"score"`
	Margin  float64 `json:"margin,omitempty"`
	Fitness float64 `json:"fitness"`
	Method  string  `json:"method"`
}

func newRecord[E any](game *games.Capabilities[E], r reply.Record[E]) record {
	score := game.Info.Ranking.Score(r.Total)
	return record{
		Entry: game.Format(r.Entry), Wins: tidy(r.Total.Wins), Ties: tidy(r.Total.Ties), Losses: tidy(r.Total.Losses),
		Score: tidy(score), Margin: tidy(r.Margin), Fitness: score / math.Round(r.Total.Matches()), Method: r.Method,
	}
}

var recordHeader = []string{"entry", "wins", "ties", "losses", "score", "per match"}

func (r record) cells() []string {
	return []string{r.Entry, text.Number(r.Wins, 2), text.Number(r.Ties, 2), text.Number(r.Losses, 2), text.WithMargin(r.Score, r.Margin, 2), text.Fitness(r.Fitness, 0)}
}

// legend says what the numbers in a record's cells are.
func (r record) legend(info games.Info) string {
	legend := "The score is " + scoreName(info) + ": " + r.Method
	if r.Margin > 0 {
		legend += ", with a 95% interval"
	}
	return legend + "."
}

// scoreName says what a game ranks by, in its own word for points.
func scoreName(info games.Info) string { return arena.ScoreName(info, info.Ranking) }

// tidy rounds away the noise that sums and products leave in the last bits, so that 0.5 prints as 0.5.
func tidy(x float64) float64 { return stats.Digits(x, 14) }
