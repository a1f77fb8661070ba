package arena

import (
	"context"

	"github.com/contender/contender/games"
)

// Adapt returns a game with the operators and listing that it chooses for one search: see [games.Adapter].
// They replace any that the caller had set, as does its model of the crowd.
func Adapt[E any](ctx context.Context, game *games.Capabilities[E], known []E, limited bool) *games.Capabilities[E] {
	if game.Adapter == nil {
		return game
	}
	adapted := *game
	adapted.Adapter = nil // the searches within this one keep the choice
	if chosen := game.Adapter.Adapt(ctx, known, limited); chosen != nil {
		c := games.CapabilitiesOf(chosen)
		adapted.Breeder, adapted.Info.BreedCost = rebred[E]{game.Breeder, c.Breeder}, c.Info.BreedCost
		adapted.OperatorSet, adapted.Neighbourer, adapted.Enumerator, adapted.Sifter = c.OperatorSet, c.Neighbourer, c.Enumerator, c.Sifter
		if _, ok := chosen.(games.CrowdModeller[E]); ok {
			adapted.Crowd = c.Crowd
		}
	}
	return &adapted
}

// rebred plays as one game does, and breeds as another.
type rebred[E any] struct {
	games.Game[E]
	operators[E]
}

type operators[E any] interface {
	Random(rng *games.Rand) E
	Mutate(entry E, rng *games.Rand) E
	Cross(a, b E, rng *games.Rand) (E, E)
}
