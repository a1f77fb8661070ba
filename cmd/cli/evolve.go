package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/flagvalue"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/evolve"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

type evolveRequest struct {
	settings       evolve.Settings
	fields, starts []string
	forecast       forecastFlags
	out            folderOut
	flags          []string // the flags that shape the result, as words
}

func (a *app) evolveCommand() *cobra.Command {
	var request evolveRequest
	command := &cobra.Command{
		Use:   "evolve GAME [--field FILE]... [--forecast]",
		Short: "Evolve strong entries, against a field or by coevolution",
		Long: `Evolve entries against a field or, without one, against each other. The best
distinct entries are scored again and printed. A run folder keeps the history, the
charts, a report and a checkpoint, so that resume can carry the run on.

To enter a contest that is yet to be played, give --forecast. The field is then a
model of who will enter, and the entries are chosen by their chance of winning.

Defaults are sized to the game and the field, and run.json records them. To search
for a set time, give --time with more --generations than will fit in it. Scoring
the best entries then takes a few seconds more.`,
		Args: arguments("GAME"),
	}
	a.addSearchRemark(command)
	a.addExamples(command,
		example{breeds, "evolve {game} --field last-year.csv"},
		example{breeds, "evolve {game}"},
		example{breeds, "evolve {game} --start mine.csv --generations 300 --out runs/mine"},
		example{breeds, "evolve {game} --field last-year.csv --model map-elites"},
		example{breeds, "evolve {game} --forecast --entrants 30"},
		example{breeds, "evolve {game} --forecast --field round-1.csv --field round-2.csv"},
		example{both(breeds, hasGroups), "evolve {game} --rules {rules} --model gladiatorial --events 100"},
		example{both(breeds, hasGroups), "evolve {game} --field entries.csv --schedule complete --scoring aggressive"},
	)
	command.Flags().SortFlags = false
	a.addFieldFlag(command, &request.fields)
	request.forecast.add(command)
	command.Flags().Var(flagvalue.Count(&request.forecast.portfolio, 1, limit.Portfolio), "portfolio", "how many entries a forecast is to pick, which win in different cases")
	a.addFilesFlag(command, &request.starts, "start", "a `FILE` of entries to put in the first population")
	addRequireFlag(command, &request.settings.Require)
	request.out.addFlag(command)
	a.addTimeFlag(command)
	addSettingFlags(command, &request.settings)
	a.addRepeatsFlag(command)
	flagvalue.Group(command, "The size of the search", "generations population islands finalists")
	flagvalue.Group(command, "Fitness", "opponents repeats exact schedule scoring sample archive yardstick")
	flagvalue.Group(command, "Breeding", "model parents selection elite crossover crossover-rate mutation mutation-rate local-search events cooling map")
	flagvalue.Group(command, "Variety", "migrate-every migrants immigrants niching restart")
	a.loader.AddInputFlags(command)
	return a.forGame(command, func(g Game, _ []string) error {
		if err := request.forecast.check(); err != nil {
			return err
		}
		request.settings.Seed, request.settings.Repeats = a.seed(), a.repeats
		request.flags = resultFlags(command)
		if err := request.out.check(a, outdir.Folder{Kind: outdir.Run}, slices.Concat(request.fields, request.starts)...); err != nil {
			return err
		}
		return g.evolve(a, request)
	})
}

func (g bound[E]) evolve(a *app, request evolveRequest) error {
	game, fields, starts, err := readFields(a, g.kind, request.forecast, load.ToSearch, request.fields, request.starts)
	if err != nil {
		return err
	}
	info, files := game.Info, slices.Concat(fields, starts)
	opts := evolve.Options[E]{Settings: request.settings, Field: load.Pool(fields), Command: a.repeatCommand([]string{"evolve", info.Name}, info, request.flags, request.settings.Seed)}
	if opts.Start, err = startEntries(a, game, starts, request.settings.Population); err != nil {
		return err
	}
	for _, file := range files {
		opts.Inputs = append(opts.Inputs, evolve.Input{Name: file.Name, SHA256: file.SHA256()})
	}
	if opts.Opponents == evolve.Population && (len(opts.Field) > 0 || request.forecast.on) {
		return console.Misusef("--opponents population would ignore the field; choose field or both")
	}
	if request.forecast.on {
		if err := evolveForForecast(a, game, fields, request.forecast, &opts); err != nil {
			return err
		}
	}
	dir, result, err := runEvolution(a, game, opts, request.out)
	if err != nil {
		return a.explainStop(dir, err)
	}
	outcome := newEvolveResult(game, dir, result)
	outcome.Rejected = load.Rejections(files...)
	if err := a.printEvolved(outcome, info); err != nil {
		return err
	}
	return export(a, request.out, outcome.Run, "best.csv", outcome)
}

// evolveForForecast turns a run from past rounds to a model of the next.
func evolveForForecast[E any](a *app, game *games.Capabilities[E], rounds []load.File[E], flags forecastFlags, opts *evolve.Options[E]) error {
	roundRobin := opts.Schedule == "" || opts.Schedule == tournament.RoundRobin
	if !roundRobin && flags.portfolio > 0 {
		return console.Misusef("--portfolio is for a round robin, not --schedule %s", opts.Schedule)
	}
	if opts.Finalists != nil && flags.portfolio > 0 {
		return console.Misusef("--portfolio sets how many entries are reported, so leave out --finalists")
	}
	// Settings are checked before the slow part, where past rounds can stand for the field.
	if len(opts.Field) > 0 {
		if _, err := parallel.Await(a.ctx, func() (evolve.Settings, error) { return opts.Complete(game) }); err != nil {
			return a.explainStop("", err)
		}
	}
	began := time.Now()
	model, err := modelField(a, game, rounds, flags)
	if err != nil {
		return err
	}
	if opts.Field, opts.FieldLabel = model.entries, model.label; roundRobin {
		opts.Contest = &model.contest
	} else {
		a.Warn("only a round robin has an outlook, so the entries are ranked by their fitness")
	}
	if a.timeLimit > 0 {
		a.timeLimit = max(a.timeLimit-time.Since(began), a.timeLimit/4, 1) // evolution gets what is left, but never nothing
	}
	return nil
}

// runEvolution carries out a run in the folder that out names, or else in a new
// one, which appears only once it can be resumed.
func runEvolution[E any](a *app, game *games.Capabilities[E], opts evolve.Options[E], out folderOut) (dir string, result *evolve.Result[E], err error) {
	control, finish := a.control()
	defer finish()
	opts.Control = control
	for {
		opts.Folder = cmp.Or(out.folder(), outdir.Unused(fmt.Sprintf("%s-%d", game.Info.Name, opts.Seed)))
		result, err = evolve.Run(a.ctx, game, opts)
		overtaken := errors.Is(err, fs.ErrExist) && !errors.Is(err, evolve.ErrResumable) && outdir.Exists(opts.Folder)
		if !overtaken || out.folder() != "" {
			return opts.Folder, result, err
		}
	}
}

// startEntries returns as many entries of the --start files as can breed and fit in the population.
func startEntries[E any](a *app, game *games.Capabilities[E], files []load.File[E], population int) ([]E, error) {
	var entries []E
	for _, file := range files {
		var skipped []error
		for _, entrant := range file.Entrants {
			if err := arena.Breedable(game, entrant.Entry); err != nil {
				skipped = append(skipped, fmt.Errorf("%s: line %d cannot start a run: %w", file.Name, entrant.Line, err))
			} else {
				entries = append(entries, entrant.Entry)
			}
		}
		if len(skipped) > 0 && (a.loader.Strict() || len(skipped) == len(file.Entrants)) {
			return nil, skipped[0]
		} else if len(skipped) > 0 {
			a.Warn("%v; %s left out in all", skipped[0], text.Count(len(skipped), "entry", "entries"))
		}
	}
	if population > 0 && len(entries) > population {
		a.Warn("only the first %d of %d start entries fit in the population; raise --population to use them all", population, len(entries))
		entries = entries[:population]
	}
	return entries, nil
}

// addSettingFlags adds a flag for each of a run's settings.
func addSettingFlags(command *cobra.Command, s *evolve.Settings) {
	flags := command.Flags()
	addGenerationsFlag(command, &s.Generations, "generations to breed after the first population")
	flags.Var(flagvalue.Count(&s.Population, 2, limit.Population), "population", "entries per generation, over all islands")
	flagvalue.AddChoice(command, &s.Model, "model", "generational (the default) or gladiatorial; against a field, also steady-state, plus, ring, annealing or map-elites; or the baselines hill-climbing and random-search", evolve.Models()...)
	flags.Var(flagvalue.Count(&s.Islands, 1, limit.Islands), "islands", "populations that breed apart")
	flags.Var(flagvalue.OptionalCount(&s.Finalists, 1, limit.Finalists), "finalists", "the most entries to report (default 10, or fewer where scoring is slow)")

	flagvalue.AddChoice(command, &s.Opponents, "opponents", "whom entries play: population, field or both (default: the field if there is one)",
		evolve.Population, evolve.Field, evolve.Both)
	flags.BoolVar(&s.Exact, "exact", false, "take fitness from exact odds: no luck, but slower")
	addScheduleFlags(command, &s.Schedule, &s.Scoring, tournament.RoundRobin, tournament.Basic, tournament.Complete, tournament.League)
	flags.Var(flagvalue.Count(&s.Sample, 1, limit.Entries), "sample", "the most opponents that an entry meets per generation, from the population and from the field")
	flags.Var(flagvalue.OptionalCount(&s.Archive, 0, limit.Archive), "archive", "past champions that join the population as opponents; 0 for none")
	flags.Var(flagvalue.OptionalCount(&s.Yardstick, 0, limit.Archive), "yardstick", "fixed opponents that measure progress; 0 for none")

	flagvalue.AddChoice(command, &s.Parents, "parents", "how parents are chosen: tournament, rank or roulette (default tournament)", evolve.Tournament, evolve.Rank, evolve.Roulette)
	flags.Var(flagvalue.Count(&s.Selection, 1, limit.Selection), "selection", "entries that compete in a tournament to be each parent")
	flags.Var(flagvalue.OptionalCount(&s.Elite, 0, limit.Population), "elite", "an island's best entries that live on unchanged")
	flags.Var(flagvalue.OptionalShare(&s.CrossoverRate), "crossover-rate", "the chance that two parents are crossed")
	flags.Var(flagvalue.OptionalShare(&s.MutationRate), "mutation-rate", "the chance that a child is mutated")
	flags.StringVar(&s.Crossover, "crossover", "", "one of the game's crossovers, by `NAME`")
	flags.StringVar(&s.Mutation, "mutation", "", "one of the game's mutations, by `NAME`")
	flags.Var(flagvalue.Count(&s.Events, 1, limit.Events), "events", "mating events per gladiatorial generation (default: half the population)")
	flags.Var(flagvalue.OptionalShare(&s.Cooling), "cooling", "the share of its temperature that annealing keeps each generation (default 0.9)")
	flags.StringVar(&s.Map, "map", "", "the two traits, as `A,B`, in each of whose cells map-elites keeps the best entry (default: the game's pair)")
	flags.Var(flagvalue.Count(&s.MigrateEvery, 1, limit.Generations), "migrate-every", "generations between migrations")
	flags.Var(flagvalue.OptionalCount(&s.Migrants, 0, limit.Population), "migrants", "entries that an island swaps with the next")
	flags.Var(flagvalue.OptionalShare(&s.Immigrants), "immigrants", "the share of children that are random entries instead")
	flags.Var(flagvalue.OptionalShare(&s.LocalSearch), "local-search", "the share of children that climb to a local optimum; 0 also turns that off for the finalists")
	flags.Var(flagvalue.OptionalSwitch(&s.Niching), "niching", "keep near copies of one entry from filling an island")
	flags.Var(flagvalue.OptionalCount(&s.Restart, 0, limit.Generations), "restart", "generations without progress before an island starts afresh; 0 for never")
}
