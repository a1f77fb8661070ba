package evolve

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/text"
)

// A run is an evolution under way: what never changes, then its state.
type run[E any] struct {
	Settings
	Control
	task      task
	game      *games.Capabilities[E]
	player    *games.Capabilities[E] // the game, or its exact odds if they are the fitness
	operators operators[E]
	field     *arena.Field[E] // nil unless entries meet one
	yardstick *arena.Field[E] // nil until it is needed
	label     string          // of the field
	start     []E
	observer  func(Record, []E) bool
	began     time.Time // of this sitting
	hurried   bool      // time ran out during the final

	// The state changes only when a generation is complete.
	members   []member[E] // island after island
	history   []Record
	champions []E

	// afterGeneration, if not nil, is called whenever the state has changed.
	afterGeneration func() error
}

// A member is an entry in the population.
type member[E any] struct {
	entry    E
	fitness  float64
	trials   int  // generations that fitness is the mean of; 0 for a new entry
	age      int  // generations spent in the elite
	champion bool // marks the fittest, wherever it migrates
}

func newRun[E any](game *games.Capabilities[E], opts Options[E]) (*run[E], error) {
	if !game.Breeds {
		return nil, games.ErrPlayOnly
	}
	for _, entry := range opts.Start {
		if err := arena.Breedable(game, entry); err != nil {
			return nil, fmt.Errorf("cannot start from %s: %w", text.Quote(game.Format(entry)), err)
		}
	}
	r := &run[E]{Control: opts.Control, game: game, player: game, label: opts.FieldLabel, start: opts.Start, observer: opts.Observe}
	r.task = describeTask(game, opts)
	r.began = time.Now()
	var err error
	if r.Settings, err = opts.Settings.complete(r.task); err != nil {
		return nil, err
	}
	if r.operators, err = chooseOperators(game, &r.Settings); err != nil {
		return nil, mark(ErrSettings, err)
	}
	if r.Exact && r.task.expects {
		r.player = arena.Odds(game)
	}
	if r.meetsField() {
		r.field = arena.NewField(r.player, opts.Field)
	}
	return r, nil
}

// generation returns the number of the last complete generation, or -1.
func (r *run[E]) generation() int { return len(r.history) - 1 }

// seed returns the stream for a purpose in the generation being made.
func (r *run[E]) seed(purpose string) games.Seed { return r.Seed.For(purpose).Key(len(r.history)) }

// play returns the options for matches that earn fitness.
func (r *run[E]) play(seed games.Seed) arena.Options {
	return arena.Options{Seed: seed, Repeats: r.Repeats, Workers: r.Workers}
}

// errEnough ends breeding or the final early, but not the run.
var errEnough = errors.New("enough searching")

// finish breeds the remaining generations and holds the final.
func (r *run[E]) finish(ctx context.Context) (*Result[E], error) {
	var opponents []E
	var best []Finalist[E]
	err := r.search(ctx)
	if err == nil {
		opponents, best, err = r.final(ctx)
	}
	if interrupted(ctx, err) && r.generation() >= 0 {
		opponents, best = nil, r.leaders()
	} else if err != nil {
		return nil, err
	}
	result := r.result()
	result.Opponents, result.Best = opponents, best
	return result, err
}

// interrupted reports whether an error only says that ctx has ended.
func interrupted(ctx context.Context, err error) bool {
	return ctx.Err() != nil && errors.Is(err, context.Cause(ctx))
}

// timed returns a context that also ends, with errEnough, so long after any time limit.
func (r *run[E]) timed(ctx context.Context, overtime time.Duration) (context.Context, context.CancelFunc) {
	if r.Time <= 0 {
		return context.WithCancel(ctx)
	}
	return context.WithDeadlineCause(ctx, r.began.Add(r.Time).Add(overtime), errEnough)
}

// search breeds until the last generation or the time limit. Generation 0 is
// made however long it takes, as there is no result without it.
func (r *run[E]) search(ctx context.Context) error {
	timed, cancel := r.timed(ctx, 0)
	defer cancel()
	if err := r.prepareYardstick(ctx); err != nil {
		return err
	}
	var err error
	if r.generation() < 0 {
		err = r.advance(ctx, r.founders(), tally{})
	}
	if err == nil {
		err = r.drive(timed)
	}
	return pick(errors.Is(err, errEnough), nil, err)
}

// founders returns the first population, with the start entries dealt among the islands.
func (r *run[E]) founders() []member[E] {
	members := make([]member[E], r.Population)
	rng := r.seed("founders").Rand()
	for i := range members {
		members[i].entry = r.game.Random(&rng)
	}
	for i, entry := range r.start {
		members[i*len(members)/len(r.start)].entry = entry
	}
	return members
}

// advance makes a generation of newly bred members: some climb, all earn their
// fitness, and the result is recorded. On an error the state is as it was.
func (r *run[E]) advance(ctx context.Context, members []member[E], played tally) error {
	if !r.Unranked {
		against := r.drawOpposition()
		if err := r.climbChildren(ctx, members, against, &played); err != nil {
			return err
		}
		scoring, err := r.score(ctx, members, against)
		if err != nil {
			return err
		}
		// Gladiators are selected by their own fights; this tournament only watches.
		if r.Model != Gladiatorial {
			played.add(scoring)
		}
	}
	champion := crown(members)
	record, err := r.observe(ctx, members, champion, played)
	if err != nil {
		return err
	}
	r.members = members
	r.history = append(r.history, record)
	r.champions = append(r.champions, champion.entry)
	r.report(0)
	if r.observer != nil && !r.observer(record, entriesOf(ranked(members))) {
		return errEnough
	}
	if r.afterGeneration != nil {
		return r.afterGeneration()
	}
	return nil
}

// report tells Progress how far the run is, given the share of the final that is done.
func (r *run[E]) report(final float64) {
	if r.Progress == nil {
		return
	}
	weight := pick(*r.Finalists > 0, min(0.4, 40/float64(r.Generations)), 0)
	bred := pick(final > 0, 1, float64(r.generation())/float64(r.Generations))
	r.Progress(min(1, bred*(1-weight)+final*weight))
}

func (r *run[E]) result() *Result[E] {
	return &Result[E]{
		Settings:   r.Settings,
		Score:      r.scoreName(),
		FieldLabel: r.label,
		Hurried:    r.hurried,
		History:    r.history,
		Champions:  r.champions,
		Traits:     traitsOf(r.game),
		Population: entriesOf(ranked(r.members)),
	}
}

// crown marks and returns the first of the members with the highest fitness.
func crown[E any](members []member[E]) member[E] {
	best := 0
	for i := range members {
		members[i].champion = false
		if members[i].fitness > members[best].fitness {
			best = i
		}
	}
	members[best].champion = true
	return members[best]
}

// ranked returns a copy of the members, fittest first, with equals in their old order.
func ranked[E any](members []member[E]) []member[E] {
	type key struct {
		fitness float64
		index   int
	}
	keys := make([]key, len(members))
	for i := range members {
		keys[i] = key{members[i].fitness, i}
	}
	slices.SortFunc(keys, func(a, b key) int {
		if a.fitness != b.fitness {
			return pick(a.fitness > b.fitness, -1, 1)
		}
		return a.index - b.index
	})
	sorted := make([]member[E], len(members))
	for i, k := range keys {
		sorted[i] = members[k.index]
	}
	return sorted
}

func entriesOf[E any](members []member[E]) []E {
	entries := make([]E, len(members))
	for i := range members {
		entries[i] = members[i].entry
	}
	return entries
}

// spaced returns at most n items, evenly spaced and ending with the last.
func spaced[T any](items []T, n int) []T {
	n = min(n, len(items))
	chosen := make([]T, n)
	for i := range chosen {
		chosen[i] = items[(i+1)*len(items)/n-1]
	}
	return chosen
}

// drawn returns n items drawn at random without replacement, or all if there are no more.
func drawn[T any](items []T, n int, seed games.Seed) []T {
	if n >= len(items) {
		return items
	}
	// Selection sampling: Knuth, The Art of Computer Programming, 3.4.2, Algorithm S.
	rng := seed.Rand()
	chosen := make([]T, 0, n)
	for i := 0; len(chosen) < n; i++ {
		if rng.IntN(len(items)-i) < n-len(chosen) {
			chosen = append(chosen, items[i])
		}
	}
	return chosen
}
