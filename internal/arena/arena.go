// Package arena plays matches in bulk, by the fastest path that a game offers,
// on many cores and with results that do not depend on how many.
//
// Seeds form a tree. Under a seed s, entry i meets opponent j with
// s.Key(i).Key(j), and their match r has that seed's Key(r).
package arena

import (
	"slices"
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/power"
)

// jobCost is the nanoseconds of play that make a job worth handing to a goroutine.
const jobCost = 100_000

// Options say how to play.
type Options struct {
	Seed    games.Seed
	Repeats int // matches a meeting; 0 means the game's default
	Workers int // 0 means one a core
	// Progress, if not nil, is told the share done, from 0 to 1, by one goroutine at a time.
	Progress func(share float64)
}

func (o Options) repeats(info games.Info) int {
	if o.Repeats > 0 {
		return o.Repeats
	}
	return info.Repeats
}

// Part returns o for a step that makes up the given stretch of the progress.
func (o Options) Part(from, to float64) Options {
	if whole := o.Progress; whole != nil {
		o.Progress = func(share float64) { whole(from + float64(share*(to-from))) }
	}
	return o
}

// Report tells Progress, if there is one, the share done.
func (o Options) Report(share float64) {
	if o.Progress != nil {
		o.Progress(share)
	}
}

// Meter returns a function that counts finished work out of a total and reports it.
func (o Options) Meter(total int) func(work int) {
	if o.Progress == nil || total == 0 {
		return func(int) {}
	}
	var mu sync.Mutex
	done := 0
	return func(work int) {
		mu.Lock()
		defer mu.Unlock()
		done += work
		o.Progress(float64(done) / float64(total))
	}
}

// Certain reports whether matches among these entries are free of luck.
func Certain[E any](game games.Game[E], entries ...E) bool {
	gambler, ok := game.(power.Gambler[E])
	return games.Describe(game).Certain && !(ok && slices.ContainsFunc(entries, gambler.Gambles))
}

// Breedable says why an entry cannot be a genome, or returns nil.
func Breedable[E any](game games.Game[E], entry E) error {
	if screener, ok := game.(power.Screener[E]); ok {
		return screener.Breedable(entry)
	}
	return nil
}

// Meeting returns the plain way to play repeats matches between two entries
// and add them up, which it checks as [Play] does. Every batch must agree with it.
func Meeting[E any](game games.Game[E]) func(a, b E, seed games.Seed, repeats int) games.Outcome {
	if series, ok := game.(games.Series[E]); ok {
		return func(a, b E, seed games.Seed, repeats int) games.Outcome {
			return checked(game, a, b, series.PlaySeries(a, b, seed, repeats))
		}
	}
	if _, gambles := game.(power.Gambler[E]); !gambles && games.Describe(game).Certain {
		return func(a, b E, seed games.Seed, repeats int) games.Outcome {
			return Play(game, a, b, seed.Key(0)).Times(float64(repeats))
		}
	}
	return func(a, b E, seed games.Seed, repeats int) games.Outcome {
		var total games.Outcome
		for r := range repeats {
			total.Add(game.Play(a, b, seed.Key(r)))
		}
		return checked(game, a, b, total)
	}
}

// NewBatch prepares opponents with the game's own batch, or else with PlainBatch.
func NewBatch[E any](game games.Game[E], opponents []E) games.Batch[E] {
	if batcher, ok := game.(games.Batcher[E]); ok {
		return batcher.Batch(opponents)
	}
	return PlainBatch(game, opponents)
}

// PlainBatch returns a batch that plays one meeting at a time: the twin of every game's own.
func PlainBatch[E any](game games.Game[E], opponents []E) games.Batch[E] {
	return plainBatch[E]{Meeting(game), opponents}
}

type plainBatch[E any] struct {
	meet      func(a, b E, seed games.Seed, repeats int) games.Outcome
	opponents []E
}

func (b plainBatch[E]) Play(rows []games.Row[E], repeats int, theirs []games.Outcome) {
	for i := range rows {
		row := &rows[i]
		for j := row.From; j < row.To; j++ {
			outcome := b.meet(row.Entry, b.opponents[j], row.Seed.Key(j), repeats)
			row.Total.Add(outcome)
			if theirs != nil {
				theirs[j].Add(outcome.Flip())
			}
		}
	}
}
