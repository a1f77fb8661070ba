package evolve

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/contender/contender/evolve/internal/fitness"
	"github.com/contender/contender/evolve/internal/ga"
	"github.com/contender/contender/evolve/internal/rundir"
	"github.com/contender/contender/evolve/outlook"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/progress"
	"github.com/contender/contender/internal/text"
)

// A run is an evolution under way: what never changes, then its state.
type run[E any] struct {
	Settings
	Control
	task      task
	game      *games.Capabilities[E] // kept to the requirement
	unlimited *games.Capabilities[E] // which makes opponents
	given     *games.Capabilities[E] // as the caller has it
	model     model[E]
	operators ga.Operators[E]
	grid      *grid[E] // nil unless the model keeps a map
	rules     fitness.Rules[E]
	yardstick *arena.Field[E]  // nil until it is needed
	label     string           // of the field
	contest   *outlook.Contest // that the field models, or nil
	start     []E
	began     time.Time // of this sitting

	observe func(Record, []E) bool
	// save, if not nil, is called whenever the state has changed.
	save func() error
	// stopping ends when a run with a folder is stopped or fails, and probed holds the probes of its last checkpoint.
	stopping context.Context
	probed   []rundir.Probe

	// The state changes only when a generation is complete.
	members   []ga.Member[E] // island after island
	history   []Record
	champions []E
	measuring int64 // matches that the history leaves out
}

func newRun[E any](ctx context.Context, game *games.Capabilities[E], opts Options[E]) (r *run[E], err error) {
	if !game.Breeds {
		return nil, games.ErrPlayOnly
	}
	for _, entry := range opts.Start {
		if err := arena.Breedable(game, entry); err != nil {
			return nil, fmt.Errorf("cannot start from %s: %w", text.Quote(game.Format(entry)), err)
		}
	}
	if err := opts.fitContest(); err != nil {
		return nil, mark(ErrSettings, err)
	}
	r = &run[E]{Control: opts.Control, given: game, label: opts.FieldLabel, contest: opts.Contest, start: opts.Start, observe: opts.Observe, began: time.Now()}
	if err = r.prepare(ctx, opts); err != nil {
		return nil, err
	}
	game = r.game
	if r.model, err = findModel[E](opts.Model); err != nil {
		return nil, mark(ErrSettings, err)
	}
	opts.Model, r.task = r.model.name, describeTask(game, r.model.modelNeeds, opts)
	if r.Settings, err = opts.Settings.complete(r.task); err != nil {
		return nil, mark(ErrSettings, err)
	}
	// A resumed run is given the complete settings, and must find the same costs.
	r.task.matchCost = arena.MatchCost(game, opts.Field, arena.Options{Repeats: r.Repeats})
	if r.operators, err = chooseOperators(game, &r.Settings); err != nil {
		return nil, mark(ErrSettings, err)
	}
	if r.Model.Uses("map") {
		if r.grid, err = newGrid(ctx, r.unlimited, r.Map); err != nil {
			return nil, err
		}
		r.Map, r.operators.Cell = r.grid.name(), r.grid.cell
	}
	r.rules = fitness.Rules[E]{
		Game: game, Peers: r.coevolves(), Schedule: r.Schedule, Scoring: r.Scoring,
		Sample: r.Sample, Archive: *r.Archive, Repeats: r.Repeats, Workers: r.Workers,
	}
	if r.Exact && r.task.expects {
		r.rules.Game = arena.Odds(game)
	}
	if r.meetsField() {
		r.rules.Field = arena.NewField(r.rules.Game, opts.Field)
	}
	return r, nil
}

// generation returns the number of the last complete generation, or -1.
func (r *run[E]) generation() int { return len(r.history) - 1 }

// seed returns the stream for a purpose in the generation being made. So a
// checkpoint needs no generator's state.
func (r *run[E]) seed(purpose string) games.Seed { return r.Seed.For(purpose).Key(len(r.history)) }

// A time limit ends breeding a little early, and the final a little late, so
// that a usual final fits between the two and the run still ends within two
// seconds of the limit. Past that there remain one hasty score and the charts.
const (
	longestReserve = 4 * time.Second
	overtime       = 1200 * time.Millisecond
)

// errEnough ends breeding or the final early, but not the run.
var errEnough = errors.New("enough searching")

// finish breeds the remaining generations and holds the final.
func (r *run[E]) finish(ctx context.Context) (*Result[E], error) {
	err := r.search(ctx)
	if r.generation() < 0 {
		return nil, err
	}
	result := r.result()
	if err == nil {
		err = r.holdFinal(ctx, result)
	}
	if parallel.Stopped(ctx, err) {
		result.Opponents, result.Outlook, result.Best = nil, nil, r.leaders()
	} else if err != nil {
		return nil, err
	}
	return result, err
}

// search breeds until the last generation or the time limit. Generation 0 may
// go into overtime, as there is no result without it.
func (r *run[E]) search(ctx context.Context) error {
	first, cancel := r.timed(ctx, overtime)
	defer cancel()
	err := r.prepareYardstick(first)
	if err == nil {
		err = r.evolve(first, 0)
	}
	if r.generation() < 0 && errors.Is(err, errEnough) {
		return errNoTime
	}
	rest, cancel := r.timed(ctx, -min(r.Time/4, longestReserve))
	defer cancel()
	if err == nil {
		err = r.evolve(rest, r.Generations)
	}
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

var errNoTime = mark(context.DeadlineExceeded,
	errors.New("time ran out before the first generation was scored, so there is no result; allow more time, or use a smaller population"))

// timed returns a context that also ends, with errEnough, so long after (or before) any time limit.
func (r *run[E]) timed(ctx context.Context, extra time.Duration) (context.Context, context.CancelFunc) {
	if r.Time <= 0 {
		return context.WithCancel(ctx)
	}
	return context.WithDeadlineCause(ctx, r.began.Add(r.Time).Add(extra), errEnough)
}

// announce tells of a new generation. It returns errEnough if the observer wants no more.
func (r *run[E]) announce(record Record) error {
	breeding, _ := r.stages()
	breeding.Report(float64(r.generation()) / float64(r.Generations))
	if r.observe != nil && !r.observe(record, r.ranked()) {
		return errEnough
	}
	if r.save != nil {
		return r.save()
	}
	return nil
}

// stages divides the progress between breeding and the final, which takes about as long as 40 generations.
func (r *run[E]) stages() (breeding, final progress.Func) {
	share := 0.0
	if *r.Finalists > 0 {
		share = min(0.4, 40/float64(r.Generations))
	}
	whole := progress.Func(r.Progress)
	return whole.Part(0, 1-share), whole.Part(1-share, 1)
}

// ranked returns the population, fittest first.
func (r *run[E]) ranked() []E { return ga.Entries(ga.Ranked(r.members)) }

// result returns all of the result but the final's part.
func (r *run[E]) result() *Result[E] {
	return &Result[E]{
		Settings:   r.Settings,
		Score:      r.scoreName(),
		FieldLabel: r.label,
		Contest:    r.contest,
		History:    r.history,
		Champions:  r.champions,
		Matches:    r.history[r.generation()].Matches + r.measuring,
		Traits:     traitsOf(r.game),
		Population: r.ranked(),
	}
}

// scoreName says what fitness counts.
func (r *run[E]) scoreName() string {
	switch {
	case r.league():
		return "league rating"
	case r.scheduled():
		return string(r.Schedule) + " score per duel"
	}
	return matchScoreName(r.game.Info)
}

func matchScoreName(info games.Info) string {
	return arena.ScoreName(info, info.Ranking) + " per match"
}
