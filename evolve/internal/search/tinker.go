package search

import (
	"context"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
)

// Imagined is how many opponents a person tests their changes against. With
// more, everyone would be led to the same few entries, and more slowly.
const Imagined = 64

// Tinker improves each entry in place as a person would. They make so many tries
// with the crowd's Tweak, and keep each that scores more against a few of the opponents.
func Tinker[E any](ctx context.Context, game *games.Capabilities[E], entries []E, tries []int, opponents []E, opts arena.Options) error {
	const sharing = 16 // people who imagine the same opponents, which are then prepared less often
	count := opts.Progress.Counter(len(entries))
	return parallel.Do(ctx, opts.Workers, (len(entries)+sharing-1)/sharing, func(group int) (err error) {
		rng := opts.Seed.Key(group).Rand()
		field := NewEvaluator(game, game.Info.Ranking.Score, Even(choose.Drawn(opponents, Imagined, games.Seed(rng.Uint64()))), opts)
		for i := group * sharing; i < min((group+1)*sharing, len(entries)) && err == nil; i++ {
			if tries[i] > 0 {
				person := field.Quick(games.Seed(rng.Uint64()), 1)
				person.tweak = game.Crowd.Tweak
				// The start is scored before any try, and the climb ends once it has spent more than this.
				entries[i], err = person.Climb(ctx, entries[i], person.Cost(1)*(float64(tries[i])+0.5), &rng)
			}
			count(1)
		}
		return err
	})
}
