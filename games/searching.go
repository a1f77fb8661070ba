package games

import (
	"context"
	"iter"
)

// This file holds the capabilities that help a search. A genome is an entry
// that can be bred: any entry, unless the game is a [Screener].

// A Screener is a game in which some entries can play but not breed.
type Screener[E any] interface {
	// Breedable says why an entry cannot be a genome, or returns nil. Only
	// genomes are mutated, crossed, improved or asked for their neighbours.
	Breedable(entry E) error
}

// An OperatorSet is a game with named genetic operators, which a run can
// choose in place of its Mutate and Cross.
type OperatorSet[E any] interface {
	Mutations() []Mutation[E]
	Crossovers() []Crossover[E]
}

// A Mutation is a named alternative to Mutate.
type Mutation[E any] struct {
	Name   string
	Mutate func(entry E, rng *Rand) E
}

// A Crossover is a named alternative to Cross.
type Crossover[E any] struct {
	Name  string
	Cross func(a, b E, rng *Rand) (E, E)
}

// A Neighbourer is a game whose entries can be polished by local search.
type Neighbourer[E any] interface {
	// Neighbours yields the legal entries one step away, in a fixed order.
	Neighbours(entry E) iter.Seq[E]
}

// An Improver is a [Batch] with a local search of its own, faster than trying
// neighbours one by one. A game with no fast way to play can embed [PlainBatch].
type Improver[E any] interface {
	// Improve climbs from a genome to a local optimum of the score against the
	// whole batch. The result is never worse than the start.
	Improve(entry E, rng *Rand) E
}

// A Measurer is a game that can tell different ideas from variations on one.
type Measurer[E any] interface {
	// Distance is 0 between an entry and itself, below 1 between variations on
	// one idea, and at least 1 between different ideas.
	Distance(a, b E) float64
}

// An Enumerator is a game with few enough genomes to try them all.
type Enumerator[E any] interface {
	// Genomes yields each genome once, in a fixed order, and counts them. It
	// returns false if there are too many under these rules.
	Genomes() (all iter.Seq[E], count int, ok bool)
}

// A Sifter is a game whose genomes are those that pass a test, among numbered
// candidates. Unlike an [Enumerator] it need not count them, and the listing is
// shared among workers, so it suits millions of candidates.
type Sifter[E any] interface {
	// Candidates counts them, and says roughly how many nanoseconds it takes to
	// make and test one. It returns false if there are too many to number.
	Candidates() (count int64, cost float64, ok bool)
	// Sift yields the genomes among the candidates from to to-1, in order. Every
	// genome is exactly one candidate.
	Sift(from, to int64) iter.Seq[E]
}

// An Adapter is a game whose way of searching depends on the search.
type Adapter[E any] interface {
	// Adapt returns the game whose Random, Mutate, Cross, named operators,
	// neighbours, listing, [Info.BreedCost] and any model of the crowd one search
	// is to use, or nil for its own.
	//
	// The search knows of some legal entries, which help where those are hard to
	// find. If it is limited, as by a requirement, the game may no longer pass
	// over an entry on the ground that another is as good.
	//
	// If ctx ends first, it makes do with the entries that it has, or calls [Fail] with ctx's cause.
	Adapt(ctx context.Context, known []E, limited bool) Breeder[E]
}

// A Prover is a game without luck that can search all of its genomes for the
// best reply to a field, without trying each.
type Prover[E any] interface {
	// Prove starts from a good genome. When ctx ends it returns what it has,
	// with no error. A finished proof does not depend on the workers.
	Prove(ctx context.Context, field []E, start E, opts ProofOptions) (Proof[E], error)
}

// ProofOptions say how to work on a proof. The zero value is ready to use.
type ProofOptions struct {
	Workers int // 0 means one per core
	// Progress, if not nil, is told the share done, from 0 to 1, by one goroutine at a time.
	Progress func(share float64)
}

// A Proof is the best reply found, and a score that no genome exceeds. Scores
// are totals over one match with each entry of the field.
type Proof[E any] struct {
	Entry        E
	Score, Bound float64
	Proved       bool // Score has reached Bound
}

// A Replier is a game without luck that can work out its best reply to any mix
// directly, and so quickly that a search may ask thousands of times.
type Replier[E any] interface {
	// Pool prepares entries, once, to be mixed in any proportions. It returns
	// false if these rules have no such method, whatever the entries.
	Pool(entries []E) (Pool[E], bool)
	// Guess returns at most n genomes whose even mix is near an equilibrium, for
	// a search to start from. It may return none, and a worse guess if ctx ends.
	Guess(ctx context.Context, n int, rng *Rand) []E
}

// A Pool is a list of entries, ready to be mixed from many goroutines. A mix has
// a weight of at least 0 for each. A score against it is the sum, over one match
// with each entry, of the score times the weight.
type Pool[E any] interface {
	// Scores returns the score of each of the pool's own entries against a mix.
	Scores(weights []float64) []float64
	// BestReply returns the genome that scores most against a mix. If ctx ends or
	// the work is too great, it returns what it has, unproved.
	BestReply(ctx context.Context, weights []float64) Proof[E]
}

// A Mixer is a game in which a mix of genomes can itself be entered. Its
// other entries only choose a genome for each match, so none gains more against
// a mix than the best genome does.
type Mixer[E any] interface {
	// Mix returns the entry that draws one of entries for each match, by weight.
	// It returns false unless they are genomes and some weight is positive.
	Mix(entries []E, weights []float64) (E, bool)
}

// A Coarsener is a game whose entries are finely divided, as real numbers are. A
// large mix is then far quicker to grow on a coarse grid of them.
type Coarsener[E any] interface {
	// Coarsen returns the game whose genomes are those on the grid, and the entries
	// moved onto it. The game is nil if these rules have no such grid.
	Coarsen(entries []E) (Breeder[E], []E)
	// Blur moves an entry of the grid by a random part of a step. A reply to many
	// such entries then gains nothing by passing each point of the grid by a little.
	Blur(entry E, rng *Rand) E
}
