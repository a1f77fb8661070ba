package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/text"
)

type evolveRequest struct {
	settings       evolve.Settings
	fields, starts []string
	forecast       bool
	out            runOut
	typed          []string // the flags that shape the result, as words
}

func (a *app) evolveCommand() *cobra.Command {
	var request evolveRequest
	command := &cobra.Command{
		Use:   "evolve GAME [--field FILE]... [--forecast]",
		Short: "Evolve strong entries, against a field or by coevolution",
		Long: `Evolve entries against a field or, without one, against each other. The best
distinct ideas are scored again and printed. A run folder keeps the history, the
charts, a report and a checkpoint, so "contender resume" can carry the run on.

Defaults are sized to the game and the field, and run.json records them. To search
for a set time, give --time with more --generations than will fit in it. Scoring
the best entries then takes a few seconds more.`,
		Example: `  contender evolve sunburn
  contender evolve blotto --field last-year.csv
  contender evolve blotto --forecast --field round-1.csv --field round-2.csv
  contender evolve hockey --start my-teams.csv --generations 300 --out runs/mine
  contender evolve sunburn --rules book --model gladiatorial --events 100
  contender evolve sunburn --field fleet.csv --schedule complete --scoring aggressive`,
		Args: arguments("GAME"),
	}
	command.Flags().SortFlags = false
	addFieldFlag(command, &request.fields)
	command.Flags().BoolVar(&request.forecast, "forecast", false, "treat the --field files as past rounds, oldest first, and evolve for the next")
	command.Flags().StringArrayVar(&request.starts, "start", nil, "a `FILE` of entries to put in the first population")
	request.out.addFlag(command)
	a.addTimeFlag(command)
	addSettingFlags(command, &request.settings)
	a.addRepeatsFlag(command)
	a.addInputFlags(command)
	return a.forGame(command, func(g game, _ []string) error {
		if request.forecast && len(request.fields) == 0 {
			return misusef("--forecast needs a --field FILE for each past round, oldest first")
		}
		request.settings.Seed, request.settings.Repeats = a.seed(), a.repeats
		request.typed = shapingFlags(command)
		if err := request.out.check(a, outdir.Folder{Kind: outdir.Run}, slices.Concat(request.fields, request.starts)...); err != nil {
			return err
		}
		return g.evolve(a, request)
	})
}

func (g bound[E]) evolve(a *app, request evolveRequest) error {
	game, inputs, err := g.load(a, slices.Concat(request.fields, request.starts)...)
	if err != nil {
		return err
	}
	info := game.Info
	opts := evolve.Options[E]{Settings: request.settings, Field: pool(inputs[:len(request.fields)]), Command: repeatCommand([]string{"evolve", info.Name}, info, request.typed, request.settings.Seed)}
	if opts.Start, err = startEntries(a, game, inputs[len(request.fields):], request.settings.Population); err != nil {
		return err
	}
	for _, in := range inputs {
		opts.Inputs = append(opts.Inputs, evolve.Input{Name: in.name, SHA256: in.sha256()})
	}
	if opts.Opponents == evolve.Population && len(opts.Field) > 0 {
		return misusef("--opponents population would ignore --field; choose field or both")
	}
	if request.forecast {
		if _, err := opts.Complete(game); err != nil {
			return a.explainStop("", err) // before the slow part
		}
		began := time.Now()
		if opts.Field, opts.FieldLabel, err = forecastField(a, game, inputs[:len(request.fields)]); err != nil {
			return err
		}
		if a.timeLimit > 0 {
			a.timeLimit = max(a.timeLimit-time.Since(began), a.timeLimit/4) // evolution gets what is left, but never nothing
		}
	}
	dir, result, err := runEvolution(a, game, opts, request.out)
	if err != nil {
		return a.explainStop(dir, err)
	}
	outcome := newEvolveResult(game, dir, result)
	outcome.Rejected = rejections(inputs)
	if err := a.printEvolved(outcome, info); err != nil {
		return err
	}
	return export(a, request.out, outcome.Run, "best.csv", outcome)
}

// runEvolution carries out a run in the folder that out names, or else in a new
// one, which appears only once it can be resumed.
func runEvolution[E any](a *app, game *games.Capabilities[E], opts evolve.Options[E], out runOut) (dir string, result *evolve.Result[E], err error) {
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
func startEntries[E any](a *app, game *games.Capabilities[E], inputs []input[E], population int) ([]E, error) {
	var entries []E
	for _, in := range inputs {
		var skipped []error
		for _, entrant := range in.Entrants {
			if err := arena.Breedable(game, entrant.Entry); err != nil {
				skipped = append(skipped, fmt.Errorf("%s: line %d cannot start a run: %w", in.name, entrant.Line, err))
			} else {
				entries = append(entries, entrant.Entry)
			}
		}
		if len(skipped) > 0 && (a.input.Strict || len(skipped) == len(in.Entrants)) {
			return nil, skipped[0]
		} else if len(skipped) > 0 {
			a.warn("%v; %s left out in all", skipped[0], text.Count(len(skipped), "entry", "entries"))
		}
	}
	if population > 0 && len(entries) > population {
		a.warn("only the first %d of %d start entries fit in the population; raise --population to use them all", population, len(entries))
		entries = entries[:population]
	}
	return entries, nil
}
