package games

import "context"

// This file holds the capabilities that change how matches are played.

// A Series is a game whose entries remember the earlier matches of a meeting.
// In any other game, match r of a meeting is Play(a, b, seed.Key(r)).
type Series[E any] interface {
	// PlaySeries plays a meeting of repeats matches and returns their sum. A
	// series of one is Play(a, b, seed.Key(0)).
	PlaySeries(a, b E, seed Seed, repeats int) Outcome
}

// A LongSeries is a [Series] whose meetings may take so long that they must be able to stop part way.
type LongSeries[E any] interface {
	Series[E]
	// PlaySeriesUntil is PlaySeries, but returns soon after ctx ends, with any outcome.
	PlaySeriesUntil(ctx context.Context, a, b E, seed Seed, repeats int) Outcome
}

// A Batcher is a game with its own way to play many matches, or to search
// against them: see [Improver].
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

// PlainBatch returns a batch that plays one meeting at a time, or hands them to a
// [Pipeliner]. It is what a game without a [Batcher] gets, and what every other
// batch must agree with.
func PlainBatch[E any](game Game[E], opponents []E) Batch[E] {
	return plainBatch[E]{CapabilitiesOf(game), opponents}
}

type plainBatch[E any] struct {
	game      *Capabilities[E]
	opponents []E
}

func (b plainBatch[E]) Play(rows []Row[E], repeats int, theirs []Outcome) {
	if b.game.pipelines() {
		b.pipeline(rows, repeats, theirs)
		return
	}
	for i := range rows {
		row := &rows[i]
		for j := row.From; j < row.To; j++ {
			outcome := b.game.Meet(row.Entry, b.opponents[j], row.Seed.Key(j), repeats)
			row.Total.Add(outcome)
			if theirs != nil {
				theirs[j].Add(outcome.Flip())
			}
		}
	}
}

// An Expecter is a game that can work out a match's odds without sampling.
type Expecter[E any] interface {
	// Expect returns the expected outcome of one match, or false if it cannot
	// for these entries, in which case callers sample.
	Expect(a, b E) (Outcome, bool)
}

// A CostModeller is a game whose cost and luck are more than its [Info] can state.
type CostModeller[E any] interface {
	CostModel() CostModel[E]
}

// A CostModel says which entries are lucky or slow, and how Play and Expect
// trade accuracy for speed. Any field may be left zero.
type CostModel[E any] struct {
	// UsesLuck picks out the entries of a Certain game whose matches do use
	// their seed. No genome may be one.
	UsesLuck func(entry E) bool
	// Remembers picks out the entries of a [Series] that use the earlier matches
	// of a meeting. If it is nil, all may. No genome may be one, if it is set.
	Remembers func(entry E) bool
	// ExtraCost returns roughly the nanoseconds that an entry that uses luck adds
	// to a meeting of so many matches, beyond their MatchCost.
	ExtraCost func(entry E, matches int) float64
	// PlayMethod and ExpectMethod name what Play and [Expecter.Expect] hold for,
	// as "fast coach" and "exact coach". Where they differ, Play stands in for
	// a better but slower Expect, and the two need not agree on average.
	PlayMethod, ExpectMethod string
	// Prepare splits the work of Expect(a, b) into jobs that may run side by
	// side, and whose results Expect then finds ready.
	Prepare func(a, b E) []func()
}

// A LivePlayer is a game that is played move by move, and can take one side against
// an opponent outside the program. Its [Kind] describes the commands in Protocol.
type LivePlayer interface {
	// PlayLive starts a session for an entry in the game's notation, or with "" for
	// the game's own choice. Ctx holds for the whole session.
	PlayLive(ctx context.Context, entry string, seed Seed) (Session, error)
}

// A Session answers one line with another, for one goroutine. It returns an error
// for a command that is illegal or out of turn, and is then as it was.
type Session func(command string) (reply string, err error)

// A GroupPlayer is a game in which entrants die, and can fight in groups.
// Staged tournaments then score survival and kills.
type GroupPlayer[E any] interface {
	// Duel returns the fates in the match that Play(a, b, seed) plays.
	Duel(a, b E, seed Seed) [2]Fate
	// Melee plays one bout and writes each entry's fate. Entries with the same
	// number in sides are team-mates.
	Melee(entries []E, sides []int, seed Seed, fates []Fate)
}

// A Fate is how a bout went for one entrant.
type Fate struct {
	Died  int // the turn of its death, from 1, or 0 if it lived
	Kills int // enemies killed, up to and including that turn
}
