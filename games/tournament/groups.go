package tournament

import (
	"context"
	"slices"
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/progress"
)

// groupBouts is the bouts that each random group plays.
const groupBouts = 6

// A draw is the random groups of six among n entrants. Any one of them can be
// drawn without the others, so they take no memory.
type draw struct {
	seed    games.Seed
	n       int
	count   int   // of groups
	inEvery []int // the entrants, if any, that are in every group
}

// draw returns n·G groups, or none if there are too few entrants for one.
func (o Options) draw(n int, inEvery ...int) draw {
	d := draw{seed: o.Seed.For("groups"), n: n, inEvery: inEvery}
	if n >= groupSize {
		d.count = n * o.Groups
	}
	return d
}

// group returns the members of group g, and the seed of its bouts.
func (d draw) group(g int) (members [groupSize]int, seed games.Seed) {
	rng := d.seed.Key(g).Rand()
	for drawn := copy(members[:], d.inEvery); drawn < groupSize; {
		if i := rng.IntN(d.n); !slices.Contains(members[:drawn], i) {
			members[drawn] = i
			drawn++
		}
	}
	return members, d.seed.Key(g)
}

// A tally is an entrant's raw scores before the Winners' Circle.
type tally struct {
	solo, group int64
	drawn       int64 // the groups that it played in
}

func (r *referee[E]) groupsCost(d draw) float64 {
	return float64(d.count) * r.unbatchedCost(groupSize, groupBouts)
}

// playGroups plays a draw's groups and adds them to the tallies.
func (r *referee[E]) playGroups(ctx context.Context, entries []E, d draw, tallies []tally, report progress.Func) error {
	var mu sync.Mutex
	return r.each(ctx, d.count, r.unbatchedCost(groupSize, groupBouts), report, func(g int) error {
		members, seed := d.group(g)
		scores := r.group(pick(entries, members[:]), seed, groupBouts)
		mu.Lock()
		defer mu.Unlock()
		addGroup(tallies, members, scores)
		return nil
	})
}

func addGroup(tallies []tally, members [groupSize]int, scores [groupSize]int64) {
	for k, i := range members {
		tallies[i].group += scores[k]
		tallies[i].drawn++
	}
}

func pick[E any](entries []E, indices []int) []E {
	picked := make([]E, len(indices))
	for k, i := range indices {
		picked[k] = entries[i]
	}
	return picked
}
