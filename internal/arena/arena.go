// Package arena plays matches in bulk, by the fastest path that a game offers,
// on many cores and with results that do not depend on how many.
//
// Seeds form a tree. Under a seed s, entry i meets opponent j with
// s.Key(i).Key(j), and their match r has that seed's Key(r).
package arena

import (
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/progress"
)

// Options say how to play.
type Options struct {
	Seed     games.Seed
	Repeats  int // matches a meeting; 0 means the game's default
	Workers  int // 0 means one a core
	Progress progress.Func
	// FewestSamples is the fewest matches that stand in for one entry's exact odds,
	// however slow they are. 0 means UsualFewestSamples.
	FewestSamples int
}

// UsualFewestSamples give a share of wins to within about 3%.
const UsualFewestSamples = 1000

// Part returns o for a step that makes up the given stretch of the progress.
func (o Options) Part(from, to float64) Options {
	o.Progress = o.Progress.Part(from, to)
	return o
}

func (o Options) repeats(info games.Info) int {
	if o.Repeats > 0 {
		return o.Repeats
	}
	return info.Repeats
}

// Breedable says why an entry cannot be a genome, or returns nil.
func Breedable[E any](game *games.Capabilities[E], entry E) error {
	if screener := game.Screener; screener != nil {
		return screener.Breedable(entry)
	}
	return nil
}

// NewBatch prepares opponents with the game's own batch, or else a plain one.
func NewBatch[E any](game *games.Capabilities[E], opponents []E) games.Batch[E] {
	if batcher := game.Batcher; batcher != nil {
		return batcher.Batch(opponents)
	}
	return games.PlainBatch(game, opponents)
}

// Variant returns a game whose meetings are decided by meet, and which is otherwise the same.
func Variant[E any](game *games.Capabilities[E], meet func(a, b E, seed games.Seed, repeats int) games.Outcome) *games.Capabilities[E] {
	variant := *game
	rules := variantRules[E]{game.Breeder, meet}
	variant.Breeder, variant.Series, variant.Batcher = rules, rules, nil
	return &variant
}

type variantRules[E any] struct {
	games.Breeder[E]
	meet func(a, b E, seed games.Seed, repeats int) games.Outcome
}

func (v variantRules[E]) Play(a, b E, seed games.Seed) games.Outcome { return v.meet(a, b, seed, 1) }

func (v variantRules[E]) PlaySeries(a, b E, seed games.Seed, repeats int) games.Outcome {
	return v.meet(a, b, seed, repeats)
}
