package evolve

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
)

// polishAll climbs from each of some entries, spending most on the first.
// With an error, it returns how far they got.
func (r *run[E]) polishAll(ctx context.Context, entries []E, jury *arena.Field[E]) ([]E, error) {
	polished, seed := slices.Clone(entries), r.seed("polish")
	if improver := jury.Improver; improver != nil {
		return polished, parallel.Do(ctx, r.Workers, len(entries), func(i int) error {
			rng := seed.Key(i).Rand()
			polished[i] = improver.Improve(entries[i], &rng)
			return nil
		})
	}
	left := float64(r.effort() * polishBudget)
	for i := range polished {
		budget := left * pick(i == len(polished)-1, 1, 0.35)
		entry, spent, err := race[E]{r, jury, seed.Key(i)}.polish(ctx, entries[i], budget)
		if polished[i], left = entry, left-spent; err != nil {
			return polished, err
		}
		r.report(0.5 * float64(i+1) / float64(len(polished)))
	}
	return polished, nil
}

// A race compares entries against a jury within a budget of stated nanoseconds.
type race[E any] struct {
	*run[E]
	jury *arena.Field[E]
	seed games.Seed
}

// polish moves to an entry's best neighbour until none is better or the budget is spent.
func (c race[E]) polish(ctx context.Context, entry E, budget float64) (best E, spent float64, err error) {
	neighbourer := c.game.Neighbourer
	const (
		usualSteps     = 5
		mostNeighbours = 5000
	)
	for step := 0; neighbourer != nil && spent < budget; step++ {
		c.seed = c.seed.Key(step)
		var neighbours []E
		for neighbour := range neighbourer.Neighbours(entry) {
			if neighbours = append(neighbours, neighbour); len(neighbours) == mostNeighbours {
				break
			}
		}
		leaders, cost, err := c.rank(ctx, neighbours, 0.8*budget/usualSteps)
		if err != nil {
			return entry, spent, err
		}
		// The best few then meet the entry afresh, as their lead so far may be luck.
		challenge := append([]E{entry}, leaders[:min(3, len(leaders))]...)
		scores, more, _, err := c.heat(ctx, challenge, 0.2*budget/usualSteps, c.seed.For("challenge"))
		if err != nil {
			return entry, spent, err
		}
		spent += cost + more
		winner := slices.Index(scores, slices.Max(scores))
		if winner <= 0 {
			break
		}
		entry = challenge[winner]
	}
	return entry, spent, nil
}

// rank orders entries, best first, by successive halving: each round has an
// equal share of the budget, and only the better half goes on to the next.
// Karnin, Koren and Somekh, "Almost optimal exploration in multi-armed bandits" (2013).
func (c race[E]) rank(ctx context.Context, entries []E, budget float64) (order []E, spent float64, err error) {
	type runner struct {
		entry E
		score float64
	}
	runners := make([]runner, len(entries))
	for i, entry := range entries {
		runners[i].entry = entry
	}
	rounds := max(1, bits.Len(uint(len(entries)))-2)
	share := budget / float64(rounds)
	if c.task.certain && c.meetingCost()*float64(len(entries)*len(c.jury.Entries)) <= budget {
		share = budget // one round will settle it
	}
	order = slices.Clone(entries)
	for round, left := 0, len(entries); round < rounds && left > 1; round, left = round+1, (left+1)/2 {
		scores, cost, settled, err := c.heat(ctx, order[:left], share, c.seed.Key(round))
		if err != nil {
			return nil, spent, err
		}
		spent += cost
		for i, score := range scores {
			// A round has about as many matches an entry as all before it together.
			runners[i].score = pick(settled || round == 0, score, (runners[i].score+score)/2)
		}
		slices.SortStableFunc(runners[:left], func(a, b runner) int { return cmp.Compare(b.score, a.score) })
		for i := range left {
			order[i] = runners[i].entry
		}
		if settled {
			break
		}
	}
	return order, spent, nil
}

// meetingCost returns the stated nanoseconds of the shortest meeting that is worth playing.
func (c race[E]) meetingCost() float64 { return c.task.matchCost * float64(c.shortestMeeting()) }

func (c race[E]) shortestMeeting() int { return pick(c.task.series && !c.task.certain, c.Repeats, 1) }

// heat returns each entry's mean score a match in as sure a test as the budget
// buys, what that cost, and whether it was free of luck.
func (c race[E]) heat(ctx context.Context, entries []E, budget float64, seed games.Seed) (scores []float64, spent float64, settled bool, err error) {
	jurors := len(c.jury.Entries)
	opts := arena.Options{Seed: seed, Repeats: c.shortestMeeting(), Workers: c.Workers}
	affordable := budget / c.meetingCost() / float64(len(entries)) // meetings an entry
	opponents := c.jury
	spent = c.task.info.ExpectCost * float64(len(entries)*jurors)
	if settled = c.task.expects && !c.task.certain && spent <= budget; settled {
		opponents = arena.NewField(arena.Odds(c.game), c.jury.Entries)
	} else {
		if sample := clamp(affordable, min(8, jurors), jurors); sample < jurors {
			opponents = arena.NewField(c.game, choose.Drawn(c.jury.Entries, sample, seed.For("jurors")))
		} else if settled = c.task.certain; !settled {
			opts.Repeats *= pick(c.task.series, 1, clamp(affordable/float64(jurors), 1, 100_000))
		}
		spent = c.task.matchCost * float64(len(entries)*len(opponents.Entries)*opts.Repeats)
	}
	totals, err := opponents.Play(ctx, entries, opts)
	for _, total := range totals {
		scores = append(scores, arena.PerMatch(c.game.Info.Ranking, total))
	}
	return scores, float64(spent), settled, err // the conversion keeps it out of a fused sum
}
