package cli

import (
	"strconv"

	"github.com/spf13/cobra"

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
joined the field's round robin.`,
		Example: `  contender score blotto 3,5,8,10,13,1,26,30,2,2 --field last-year.csv
  contender score sunburn GLMDSSMGLSDSMLGMLSDS16 SSSSSSSDMMMMMMMMMMDM20 --field fleet.txt`,
		Args: arguments("GAME", "ENTRY..."),
	}
	addFieldFlag(command, &request.fields)
	a.addInputFlags(command)
	a.addRepeatsFlag(command)
	return a.forGame(command, func(g game, args []string) error {
		if len(request.fields) == 0 {
			return misusef("missing --field FILE, the opponents to score against")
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
	Rejected []rejection      `json:"rejected"`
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
	game, inputs, err := g.load(a, request.fields...)
	if err != nil {
		return err
	}
	entries, err := parseEntries(game, request.entries)
	if err != nil {
		return err
	}
	field := pool(inputs)
	progress, finish := a.progress("scoring")
	placings, err := arena.Place(a.ctx, game, entries, field, a.arenaOptions(progress))
	finish()
	if err != nil {
		return err
	}
	info := game.Info
	result := scoreResult{Game: info.Name, Rules: info.Rules, Field: len(field), Rejected: rejections(inputs)}
	for i, placing := range placings {
		result.Results = append(result.Results, newPlacedRecord(game, entries[i], placing))
		if placing.Rough {
			result.Seed = new(a.seed())
		}
	}
	if a.json {
		return printJSON(a, result)
	}
	a.printScore(result, info)
	return nil
}

func (a *app) printScore(result scoreResult, info games.Info) {
	a.heading(info, result.Seed)
	var rows [][]string
	vaguest := result.Results[0]
	for _, r := range result.Results {
		rows = append(rows, append(r.cells(), strconv.Itoa(r.Place)))
		if r.Margin > vaguest.Margin {
			vaguest = r
		}
	}
	a.table(append(recordHeader, "place"), rows)
	a.say("")
	a.say("%s", vaguest.legend(info))
	a.say("Places are out of %d: the field's %s and the newcomer.", result.Field+1, text.Count(result.Field, "entry", "entries"))
	if result.Seed != nil {
		a.say(roughPlaces)
	}
}
