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
	model := eaopt.ModGenerational{
		Selector:  &selector[E]{ctx: ctx, island: island, ranking: ranking, genomes: make([]genome[E], 0, len(children)+1)},
		CrossRate: island.CrossoverRate,
		MutRate:   island.MutationRate,
	}
	population := eaopt.Population{Individuals: make(eaopt.Individuals, len(children)), RNG: rand.New(source{&island.Rng})}
	if err := model.Apply(&population); err != nil {
		return err
	}
	unwrap(children, population.Individuals)
	return context.Cause(ctx)
}

func unwrap[E any](members []Member[E], individuals eaopt.Individuals) {
	for i := range individuals {
		members[i] = individuals[i].Genome.(*genome[E]).Member
	}
}

// A selector is tournament selection from a ranking. It stands in for
// eaopt.SelTournament, which takes time in proportion to the population for
// each parent, refuses small ones, and often returns a wrong index.
type selector[E any] struct {
	ctx     context.Context
	island  *Island[E]
	ranking []Member[E]
	genomes []genome[E] // room for all the parents, so that each is not allocated
	parents eaopt.Individuals
}

// Apply returns copies of n parents, in a slice that the next call reuses.
func (s *selector[E]) Apply(n uint, _ eaopt.Individuals, _ *rand.Rand) (eaopt.Individuals, []int, error) {
	s.parents = s.parents[:0]
	for range n {
		best := len(s.ranking)
		for range s.island.Selection {
			best = min(best, s.island.Rng.IntN(len(s.ranking)))
		}
		s.genomes = append(s.genomes, genome[E]{s.ranking[best], s})
		s.parents = append(s.parents, eaopt.Individual{Genome: &s.genomes[len(s.genomes)-1]})
	}
	return s.parents, nil, context.Cause(s.ctx)
}

func (s *selector[E]) Validate() error { return nil }

// A genome is a member as an eaopt.Genome. Its operators draw from its island's
// generator, which is also the source of the one that eaopt passes them.
type genome[E any] struct {
	Member[E]
	from *selector[E]
}

// Evaluate is never called by the models that are used here.
func (g *genome[E]) Evaluate() (float64, error) { return -g.Fitness, nil }

func (g *genome[E]) Mutate(*rand.Rand) {
	if island := g.from.island; g.from.ctx.Err() == nil {
		g.Member = Member[E]{Entry: island.Mutate(g.Entry, &island.Rng)}
	}
}

func (g *genome[E]) Crossover(other eaopt.Genome, _ *rand.Rand) {
	mate, island := other.(*genome[E]), g.from.island
	a, b := island.Cross(g.Entry, mate.Entry, &island.Rng)
	g.Member, mate.Member = Member[E]{Entry: a}, Member[E]{Entry: b}
}

func (g *genome[E]) Clone() eaopt.Genome { return new(*g) }

// A source is a games.Rand as a source for math/rand, which eaopt uses.
type source struct{ *games.Rand }

func (s source) Int63() int64    { return int64(s.Uint64() >> 1) }
func (s source) Seed(seed int64) { *s.Rand = games.Seed(seed).Rand() }
