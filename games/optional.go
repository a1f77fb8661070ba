package games

import "iter"

// A Series is a game whose entries remember the earlier matches of a meeting.
// In any other game, match r of a meeting is Play(a, b, seed.Key(r)).
type Series[E any] interface {
	// PlaySeries plays a meeting of repeats matches and returns their sum. A
	// series of one is Play(a, b, seed.Key(0)).
	PlaySeries(a, b E, seed Seed, repeats int) Outcome
}

// A Batcher is a game with a fast way to play many matches.
type Batcher[E any] interface {
	// Batch prepares opponents, once, for any number of calls.
	Batch(opponents []E) Batch[E]
}

// A Batch is a list of opponents, ready to be played from many goroutines.
type Batch[E any] interface {
	// Play has each row's entry meet its opponents, repeats matches each, and
	// adds the outcomes to the row's Total. Unless theirs is nil, it adds
	// opponent j's side of them to theirs[j], and touches no element that no
	// row meets.
	//
	// The meeting with opponent j has the seed row.Seed.Key(j), and must end
	// just as it would without the batch. Points may be left out if the game's
	// ranking does not count them.
	Play(rows []Row[E], repeats int, theirs []Outcome)
}

// A Row is one entry's share of a call to [Batch.Play].
type Row[E any] struct {
	Entry    E
	Seed     Seed
	From, To int // it meets the opponents From to To-1, which may be none
	Total    Outcome
}

// An Expecter is a game that can work out a match's odds without sampling.
type Expecter[E any] interface {
	// Expect returns the expected outcome of one match, or false if it cannot
	// for these entries, in which case callers sample.
	Expect(a, b E) (Outcome, bool)
}

// A Profiler is a game that can say what an entry is made of, for histories and charts.
type Profiler[E any] interface {
	Traits() []Trait
	// Profile writes an entry's value for each trait into values.
	Profile(entry E, values []float64)
}

// A Trait is one number that describes an entry.
type Trait struct {
	// Name is a column heading in snake case, such as "missiles".
	Name string
	// Unit says what the number counts, such as "slots a ship".
	Unit string
	// Part marks the traits that add up to a whole entry. They share a unit
	// and are charted together.
	Part bool
}

// A Tracer is a game that can explain a match.
type Tracer[E any] interface {
	// Trace tells the match that Play(a, b, seed) plays, calling the sides A and B.
	Trace(a, b E, seed Seed) []Section
}

// A Section is part of an explanation: a title, a table, then notes. Any of them may be empty.
type Section struct {
	Title  string     `json:"title,omitempty"`
	Header []string   `json:"header,omitempty"`
	Rows   [][]string `json:"rows,omitempty"`
	Notes  []string   `json:"notes,omitempty"`
}

// A Neighbourer is a game whose entries can be polished by local search.
type Neighbourer[E any] interface {
	// Neighbours yields the legal entries one step away, in a fixed order.
	Neighbours(entry E) iter.Seq[E]
}

// A Measurer is a game that can tell different ideas from variations on one.
type Measurer[E any] interface {
	// Distance is 0 between an entry and itself, below 1 between variations on
	// one idea, and at least 1 between different ideas.
	Distance(a, b E) float64
}
