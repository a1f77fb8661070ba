// Package power holds the optional interfaces that only the built-in games
// need. They are discovered like those of package games, but are not promised
// to library users.
package power

import (
	"context"
	"iter"

	"github.com/contender/contender/games"
)

// A Screener is a game in which some entries can play but not breed.
type Screener[E any] interface {
	// Breedable says why an entry cannot be a genome, or returns nil. Only
	// genomes may be mutated, crossed, improved or asked for neighbours.
	Breedable(entry E) error
}

// A Gambler is a Certain game with exceptions: entries whose matches do use their seed.
type Gambler[E any] interface {
	Gambles(entry E) bool
}

// A Thinker is a game in which some entries take far longer to play than its MatchCost.
type Thinker[E any] interface {
	// Thinking returns roughly the nanoseconds that an entry adds to a series of so many matches.
	Thinking(entry E, matches int) float64
}

// A Namer is a game with built-in players that are entered by name.
type Namer interface {
	// Players lists them as a user would type them, such as "always:N".
	Players() []string
}

// A Resizer is a game whose rules can follow the numbered columns of a file's header.
type Resizer interface {
	// Resize returns the setting that gives an entry this many columns.
	Resize(columns int) games.Setting
}

// An Operators game offers named genetic operators, which an experiment can
// choose in place of its Mutate and Cross.
type Operators[E any] interface {
	Mutations() []Mutation[E]
	Crossovers() []Crossover[E]
}

// A Mutation is a named alternative to Mutate.
type Mutation[E any] struct {
	Name   string
	Mutate func(entry E, rng *games.Rand) E
}

// A Crossover is a named alternative to Cross.
type Crossover[E any] struct {
	Name  string
	Cross func(a, b E, rng *games.Rand) (E, E)
}

// An Improver is a games.Batch with a local search of its own, faster than
// trying neighbours one by one.
type Improver[E any] interface {
	// Improve climbs from a genome to a local optimum of the score against the
	// whole batch. The result is never worse than the start.
	Improve(entry E, rng *games.Rand) E
}

// An Enumerator is a game with few enough genomes to try them all.
type Enumerator[E any] interface {
	// Genomes yields each genome once, in a fixed order, and counts them. It
	// returns false if there are too many under these rules.
	Genomes() (all iter.Seq[E], count int, ok bool)
}

// A Prover is a game that can search all of its genomes for the best reply to a field.
type Prover[E any] interface {
	// Prove starts from a good genome. When ctx ends it returns what it has,
	// with no error. A finished proof does not depend on workers. Progress, if
	// not nil, is told the share done, from 0 to 1, by one goroutine at a time.
	Prove(ctx context.Context, field []E, start E, workers int, progress func(share float64)) (Proof[E], error)
}

// A Proof is the best reply found, and a score that no genome exceeds. Scores
// are totals over one match with each entry of the field.
type Proof[E any] struct {
	Entry        E
	Score, Bound float64
	Proved       bool
}

// A Brawler is a game in which entrants really die, and can fight in groups.
type Brawler[E any] interface {
	// Duel returns the fates in the match that Play(a, b, seed) plays.
	Duel(a, b E, seed games.Seed) [2]Fate
	// Melee plays one bout and writes each entry's fate. Entries with the same
	// number in sides are team-mates.
	Melee(entries []E, sides []int, seed games.Seed, fates []Fate)
}

// A Fate is how a bout went for one entrant.
type Fate struct {
	Died  int // the turn of its death, from 1, or 0 if it lived
	Kills int // enemies killed, up to and including that turn
}

// An Approximator is a game whose Play stands in for a better, slower Expect,
// so that the two need not agree on average.
type Approximator interface {
	// Methods names what each holds for, as "fast coach" and "exact coach".
	// They are equal where the rules make Play and Expect agree.
	Methods() (play, expect string)
}

// A Preparer is a games.Expecter whose work on one meeting can be shared among cores.
type Preparer[E any] interface {
	// Prepare returns independent jobs, whose results Expect(a, b) then finds ready.
	Prepare(a, b E) []func()
}

// An Adviser is a game with more to say about a pairing than its odds.
type Adviser[E any] interface {
	Advise(a, b E) Findings
}

// Findings are an explanation for people, with figures for programs.
type Findings struct {
	Sections []games.Section
	Figures  []Figure
}

// A Figure is a named list of numbers, often of one. Its name is in snake case.
type Figure struct {
	Name   string
	Values []float64
}

// A Student is a game that can answer questions about itself by computation.
// An experiment names a study and checks claims against its figures.
type Student interface {
	Studies() []Study
}

// A Study is one such computation.
type Study struct {
	Name string
	// Figures names the one-valued figures that Run reports, so that an
	// experiment's claims can be checked for slips before any work is done.
	Figures []string
	Run     func(ctx context.Context, seed games.Seed, workers int) (Findings, error)
}

// A Curver is a game whose rules are worth a chart.
type Curver interface {
	Curves() Curves
}

// Curves are functions of one variable, such as each weapon's chance to hit by range.
type Curves struct {
	Title, XLabel, YLabel string
	X                     []float64
	Names                 []string
	Y                     [][]float64 // a list for each name, as long as X
}

// A Mixer is a game in which a mix of genomes can itself be entered.
type Mixer[E any] interface {
	// Mix returns the entry that draws one of entries for each match, by weight.
	// It returns false unless they are genomes and some weight is positive.
	Mix(entries []E, weights []float64) (E, bool)
}
