package ga

import (
	"context"
	"math/rand"

	"github.com/MaxHalford/eaopt"

	"github.com/contender/contender/games"
)

// eaopt's own loop takes fitness to belong to a genome alone, and keeps
// generators whose state a checkpoint would have to hold. So its models and its
// migration are applied here one generation at a time, on that generation's luck.

// Migrate has each island swap so many members, at random, with the next. No
// island may be smaller than the one before it.
func Migrate[E any](islands []*Island[E], migrants int, seed games.Seed) {
	populations := make(eaopt.Populations, len(islands))
	for i, island := range islands {
		for _, m := range island.Members {
			populations[i].Individuals = append(populations[i].Individuals, eaopt.Individual{Genome: &genome[E]{Member: m}})
		}
	}
	eaopt.MigRing{NMigrants: uint(migrants)}.Apply(populations, rand.New(source{new(seed.Rand())}))
	for i, island := range islands {
		unwrap(island.Members, populations[i].Individuals)
	}
}

// mate fills children by eaopt's generational model, with parents from a ranking, best first.
func (island *Island[E]) mate(ctx context.Context, children, ranking []Member[E]) error {
	return island.newSelector(ctx, newPool(ranking, true)).fill(children)
}

func unwrap[E any](members []Member[E], individuals eaopt.Individuals) {
	for i := range individuals {
		members[i] = individuals[i].Genome.(*genome[E]).Member
	}
}

// A selector gives eaopt its parents, by the island's Chooser.
type selector[E any] struct {
	ctx      context.Context
	island   *Island[E]
	rng      *rand.Rand // the island's, as eaopt takes it
	pool     *Pool[E]
	distinct bool // a member cannot be both parents

	genomes  []genome[E] // room for parents, so that each is not allocated
	parents  eaopt.Individuals
	indexes  []int
	unscored []*genome[E] // the children made since the last Evaluate
}

func (island *Island[E]) newSelector(ctx context.Context, pool *Pool[E]) *selector[E] {
	return &selector[E]{ctx: ctx, island: island, rng: rand.New(source{&island.Rng}), pool: pool, genomes: make([]genome[E], 0, len(pool.members)+1)}
}

// fill replaces members with children, as yet unscored.
func (s *selector[E]) fill(children []Member[E]) error {
	model := eaopt.ModGenerational{Selector: s, CrossRate: s.island.CrossoverRate, MutRate: s.island.MutationRate}
	population := eaopt.Population{Individuals: make(eaopt.Individuals, len(children)), RNG: s.rng}
	if err := model.Apply(&population); err != nil {
		return err
	}
	unwrap(children, population.Individuals)
	return context.Cause(s.ctx)
}

// Apply returns copies of n parents and their places, in slices that the next call reuses.
func (s *selector[E]) Apply(n uint, _ eaopt.Individuals, _ *rand.Rand) (eaopt.Individuals, []int, error) {
	s.parents, s.indexes = s.parents[:0], s.indexes[:0]
	out := nobody
	for range n {
		i := s.island.Choose(s.pool, out, &s.island.Rng)
		if s.distinct {
			out = i
		}
		s.parents, s.indexes = append(s.parents, s.wrap(s.pool.members[i])), append(s.indexes, i)
	}
	return s.parents, s.indexes, context.Cause(s.ctx)
}

func (s *selector[E]) Validate() error { return nil }

// wrap never marks an individual as evaluated, since eaopt's Crossover would leave
// that mark, and the parent's fitness, on the second child. The genome knows instead.
func (s *selector[E]) wrap(m Member[E]) eaopt.Individual {
	s.genomes = append(s.genomes, genome[E]{m, s})
	return eaopt.Individual{Genome: &s.genomes[len(s.genomes)-1], Fitness: -m.Fitness}
}

// A genome is a member as an eaopt.Genome. Its operators draw from its island's
// generator, which is also the source of the one that eaopt passes them.
type genome[E any] struct {
	Member[E]
	from *selector[E]
}

// Evaluate returns a cost, as eaopt minimises. eaopt asks for one child at a time,
// so the first to be asked has all that are waiting scored together.
func (g *genome[E]) Evaluate() (float64, error) {
	if s := g.from; g.Trials == 0 {
		children := make([]Member[E], len(s.unscored))
		for i, child := range s.unscored {
			children[i] = child.Member
		}
		if err := s.island.scoreNew(s.ctx, children); err != nil {
			return 0, err
		}
		for i, child := range s.unscored {
			child.Member = children[i]
		}
		s.unscored = s.unscored[:0]
	}
	return -g.Fitness, nil
}

func (g *genome[E]) become(entry E) {
	if g.Trials > 0 {
		g.from.unscored = append(g.from.unscored, g)
	}
	g.Member = Member[E]{Entry: entry}
}

func (g *genome[E]) Mutate(*rand.Rand) {
	if island := g.from.island; g.from.ctx.Err() == nil {
		g.become(island.Mutate(g.Entry, &island.Rng))
	}
}

func (g *genome[E]) Crossover(other eaopt.Genome, _ *rand.Rand) {
	mate, island := other.(*genome[E]), g.from.island
	a, b := island.Cross(g.Entry, mate.Entry, &island.Rng)
	g.become(a)
	mate.become(b)
}

func (g *genome[E]) Clone() eaopt.Genome { return new(*g) }

// A source is a games.Rand as a source for math/rand, which eaopt uses.
type source struct{ *games.Rand }

func (s source) Int63() int64    { return int64(s.Uint64() >> 1) }
func (s source) Seed(seed int64) { *s.Rand = games.Seed(seed).Rand() }
