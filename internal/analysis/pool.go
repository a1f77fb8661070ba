package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/payoff"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
)

// A pool is the distinct entries of every round, one round after another.
type pool[E any] struct {
	game     *games.Capabilities[E]
	entries  []E
	members  []member // one for each entry
	rounds   []stretch
	distance func(i, j int) float64
	workers  int
}

// A member is what is known of a distinct entry of one round.
type member struct {
	notation, name string
	copies         int
	kind           int // its type, from 0
}

// A stretch is one round's part of a pool.
type stretch struct {
	name               string
	from, to, entrants int
}

func newPool[E any](ctx context.Context, game *games.Capabilities[E], fields []Field[E], opts arena.Options) (*pool[E], error) {
	p := &pool[E]{game: game, workers: opts.Workers}
	for _, field := range fields {
		from, seen := len(p.members), map[string]int{}
		for _, entrant := range field.Entrants {
			notation := game.Format(entrant.Entry)
			i, ok := seen[notation]
			if !ok {
				i, seen[notation] = len(p.members), len(p.members)
				p.entries, p.members = append(p.entries, entrant.Entry), append(p.members, member{notation: notation, name: entrant.Name})
			}
			p.members[i].copies++
		}
		p.rounds = append(p.rounds, stretch{field.Name, from, len(p.members), len(field.Entrants)})
	}
	if game.Measurer != nil {
		p.distance = func(i, j int) float64 { return game.Measurer.Distance(p.entries[i], p.entries[j]) }
		return p, nil
	}
	return p, p.measureByResults(ctx, opts)
}

// measureByResults takes entries to be alike if they do alike against a few of the pool.
func (p *pool[E]) measureByResults(ctx context.Context, opts arena.Options) error {
	const opponents, luckyMatches = 32, 20 // more of either would tell types apart better, and take longer
	var probes []E
	chosen, _ := spaced(p.shares(), opponents)
	for _, i := range chosen {
		probes = append(probes, p.entries[i])
	}
	if !p.game.Certain(p.entries...) && !p.game.Remembers(p.entries...) {
		opts.Repeats = luckyMatches
	}
	results, err := payoff.Between(ctx, p.game, p.entries, probes, payoff.Options{Seed: opts.Seed.For("types"), Repeats: opts.Repeats, Workers: opts.Workers})
	p.distance = func(i, j int) (apart float64) {
		for k, result := range results[i] {
			apart += math.Abs(result - results[j][k])
		}
		return apart
	}
	return err
}

// shares returns each entry's share of its own round, so that rounds count alike.
func (p *pool[E]) shares() (shares []float64) {
	for _, round := range p.rounds {
		for _, m := range p.members[round.from:round.to] {
			shares = append(shares, float64(m.copies)/float64(round.entrants))
		}
	}
	return shares
}

// spaced returns the positions of all the weights, if there are at most n, and otherwise of a fair sample of n.
// It takes any that outweighs a step. Then it lays the rest end to end, and takes one at every step.
func spaced(weights []float64, n int) (chosen []int, step float64) {
	if len(weights) > n {
		rising, total := slices.Sorted(slices.Values(weights)), 0.0
		for _, weight := range rising {
			total += weight
		}
		for last := len(rising) - 1; n > 1 && rising[last] >= total/float64(n); last-- {
			total, n = total-rising[last], n-1
		}
		step = total / float64(n)
	}
	passed := 0.0
	for i, weight := range weights {
		if weight >= step {
			chosen = append(chosen, i)
			continue
		}
		if math.Round((passed+weight)/step) > math.Round(passed/step) {
			chosen = append(chosen, i)
		}
		passed += weight
	}
	return chosen, step
}

// nearest returns, for each entry from from to to-1, which of the centres it is nearest to.
func (p *pool[E]) nearest(ctx context.Context, from, to int, centres []int) ([]int, error) {
	nearest := make([]int, to-from)
	return nearest, parallel.Do(ctx, p.workers, len(nearest), func(i int) error {
		if nearest[i] = slices.Index(centres, from+i); nearest[i] >= 0 {
			return nil
		}
		least := math.Inf(1)
		for k, centre := range centres {
			if distance := p.distance(from+i, centre); k == 0 || distance < least {
				nearest[i], least = k, distance
			}
		}
		return nil
	})
}

// describe sorts the entries into types, and returns the typical ones and what each round played.
func (p *pool[E]) describe(ctx context.Context) (typical []string, rounds []Round, err error) {
	centres, err := p.sortIntoTypes(ctx)
	if err != nil {
		return nil, nil, err
	}
	for _, centre := range centres {
		typical = append(typical, p.members[centre].notation)
	}
	traits := p.traits()
	for r, s := range p.rounds {
		members := p.members[s.from:s.to]
		rounds = append(rounds, Round{
			Field: s.name, Entrants: s.entrants, Distinct: len(members),
			Traits: traits[r], Commonest: commonest(members), Types: typesPlayed(members, len(centres), s.entrants),
		})
	}
	return typical, rounds, nil
}

// A Common entry is one that several entrants sent.
type Common struct {
	Entry  string `json:"entry"`
	Copies int    `json:"copies"`
}

func commonest(members []member) []Common {
	const most = 8
	common := []Common{}
	for _, m := range members {
		if m.copies > 1 {
			common = append(common, Common{m.notation, m.copies})
		}
	}
	slices.SortStableFunc(common, func(a, b Common) int { return cmp.Compare(b.Copies, a.Copies) })
	return common[:min(most, len(common))]
}
