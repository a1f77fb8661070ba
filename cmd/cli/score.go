package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/evolve/outlook"
	"github.com/contender/contender/evolve/reply"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

type scoreRequest struct {
	typed, entryFiles, fields []string
	forecast                  forecastFlags
}

func (a *app) scoreCommand() *cobra.Command {
	var request scoreRequest
	command := &cobra.Command{
		Use:   "score GAME [ENTRY...] [--field FILE]... [--forecast]",
		Short: "Show how entries would do in a field, or in the next contest",
		Long: `Show the record, score and place that each entry could expect if it alone
joined the field's round robin. In a game with luck that is an expected place:
tournament --odds gives the chance of finishing first.

With --forecast, show each entry's chances in a contest yet to be played.`,
		Args: func(c *cobra.Command, args []string) error {
			if len(request.entryFiles) > 0 && len(args) == 1 {
				return nil
			}
			return arguments("GAME", "ENTRY...")(c, args)
		},
	}
	a.addExamples(command,
		example{anyGame, "score {game} {a} --field last-year.csv"},
		example{anyGame, "score {game} {a} {b} --field entries.txt"},
		example{breeds, "score {game} --entries ideas.csv --forecast --entrants 30"},
	)
	a.addFieldFlag(command, &request.fields)
	a.addFilesFlag(command, &request.entryFiles, "entries", "a `FILE` of entries to score, which may have names")
	request.forecast.add(command)
	a.loader.AddInputFlags(command)
	a.addRepeatsFlag(command)
	return a.forGame(command, func(g Game, args []string) error {
		if len(request.fields) == 0 && !request.forecast.on {
			return console.Misusef("missing --field FILE, the opponents to score against, or --forecast")
		} else if err := request.forecast.check(); err != nil {
			return err
		}
		request.typed = args
		return g.score(a, request)
	})
}

type scoreResult struct {
	Game             string           `json:"game"`
	Rules            games.RuleChoice `json:"rules"`
	Seed             *games.Seed      `json:"seed,omitempty"`
	Field            int              `json:"field"`
	Rejected         []load.Rejection `json:"rejected"`
	Results          []scoredEntry    `json:"results"`
	Forecast         *forecastNote    `json:"forecast,omitempty"`
	TournamentMethod string           `json:"tournament_method,omitempty"`
}

type scoredEntry struct {
	Name string `json:"name,omitempty"`
	placedRecord
	Outlook *outlook.Outlook `json:"outlook,omitempty"`
}

func (g bound[E]) score(a *app, request scoreRequest) error {
	game, fields, files, err := readFields(a, g.kind, request.forecast, load.ToPlay, request.fields, request.entryFiles)
	if err != nil {
		return err
	}
	entries, err := load.Entries(game, request.typed)
	if err != nil {
		return err
	}
	result := scoreResult{Game: game.Info.Name, Rules: game.Info.Rules, Rejected: load.Rejections(slices.Concat(fields, files)...), Results: make([]scoredEntry, len(entries))}
	for _, file := range files {
		for _, entrant := range file.Entrants {
			entries, result.Results = append(entries, entrant.Entry), append(result.Results, scoredEntry{Name: entrant.Name})
		}
	}
	var table games.Section
	if request.forecast.on {
		table, err = scoreInForecast(a, game, entries, fields, request.forecast, &result)
	} else {
		table, err = scoreInField(a, game, entries, fields, &result)
	}
	if err != nil {
		return err
	} else if a.JSON {
		return printJSON(a, result)
	}
	if len(files) > 0 {
		table.Header = slices.Insert(table.Header, 0, "name")
		for i, scored := range result.Results {
			table.Rows[i] = slices.Insert(table.Rows[i], 0, scored.Name)
		}
	}
	a.Heading(game.Info, result.Seed)
	a.Table(table.Header, table.Rows)
	a.Say("")
	a.SayAll(table.Notes)
	return nil
}

// scoreInField fills in the result for a known field, and returns its table.
func scoreInField[E any](a *app, game *games.Capabilities[E], entries []E, files []load.File[E], result *scoreResult) (table games.Section, err error) {
	field := load.Pool(files)
	progress, finish := a.Progress("scoring")
	placings, err := arena.Place(a.ctx, game, entries, field, a.arenaOptions(progress))
	finish()
	if err != nil {
		return table, err
	}
	result.Field, result.TournamentMethod = len(field), tournamentMethod(game)
	alike, certain := likenesses(game, entries, field, files), game.Certain(field...)
	records := make([]placedRecord, len(placings))
	for i, placing := range placings {
		r := newRecord(game, reply.Record[E]{Entry: entries[i], Total: placing.Outcome, Method: arena.Method(game, placing.Sampled), Margin: placing.Margin})
		r.Likeness = alike[i]
		records[i] = placedRecord{r, placing.Place, !certain || !game.Certain(entries[i]), placing.Rough}
		if result.Results[i].placedRecord = records[i]; placing.Rough {
			result.Seed = new(a.seed())
		}
	}
	table = placedTable(game, records)
	table.Notes = slices.Insert(table.Notes, 0, "Places are out of "+text.Number(float64(len(field)+1), 0)+": the field's "+text.Count(len(field), "entry", "entries")+" and the newcomer.")
	return table, nil
}

// scoreInForecast does the same for a modelled field. A record is then scaled to the expected entrants.
func scoreInForecast[E any](a *app, game *games.Capabilities[E], entries []E, files []load.File[E], flags forecastFlags, result *scoreResult) (table games.Section, err error) {
	if err := limit.Check("the number of entries to forecast for", len(entries), 1, limit.Outlooks); err != nil {
		return table, err
	}
	model, err := modelField(a, game, files, flags)
	if err != nil {
		return table, err
	}
	progress, finish := a.Progress("scoring")
	defer finish()
	opts := a.arenaOptions(progress)
	estimates, err := arena.Expect(a.ctx, game, entries, model.entries, opts.Part(0, 0.5))
	if err != nil {
		return table, err
	}
	summary, err := outlook.Assess(a.ctx, game, entries, model.entries, model.contest, outlook.Options{Seed: a.seed(), Workers: a.workers, Progress: opts.Part(0.5, 1).Progress})
	if err != nil {
		return table, err
	}
	result.Field, result.Seed, result.Forecast = model.contest.Entrants, new(a.seed()), newForecastNote(model.contest, summary)
	table.Header = []string{"entry", "per match"}
	scale := float64(model.contest.Entrants) / float64(len(model.entries))
	for i, e := range estimates {
		r := newRecord(game, reply.Record[E]{Entry: entries[i], Total: e.Times(scale), Method: arena.Method(game, e.Sampled), Margin: e.Margin * scale})
		result.Results[i].placedRecord, result.Results[i].Outlook = placedRecord{r, summary.Entries[i].Median, true, true}, &summary.Entries[i]
		table.Rows = append(table.Rows, []string{r.Entry, text.Fitness(r.Fitness, e.Margin/e.Matches())})
	}
	table.Notes = []string{"The score is " + scoreName(game.Info) + " against " + model.label + "."}
	addOutlooks(&table, model.contest, summary)
	return table, nil
}
