package require

import (
	"context"
	"fmt"
	"math"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/allowed"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/text"
)

const (
	// A climb towards the requirement gives up after so many mutants in a row come
	// no nearer. Breeding climbs often, so it is brief; finding the first members is thorough.
	briefPatience, thoroughPatience = 60, 3000
	// mostGains ends a climb whose gap shrinks for ever without closing, as one between real numbers can.
	mostGains = 5000
	// mostAttempts are the thorough climbs that look for the first members, where mutants are cheap.
	mostAttempts = 32
	// mostMembers are kept for breeding to fall back on.
	mostMembers = 64
)

// Mend climbs from a genome to one that meets the requirement, if it can.
func (r *Requirement[E]) Mend(ctx context.Context, entry E, rng *games.Rand) (E, bool) {
	return r.climb(ctx, entry, thoroughPatience, rng)
}

func (r *Requirement[E]) mendBriefly(entry E, rng *games.Rand) (E, bool) {
	return r.climb(context.Background(), entry, briefPatience, rng) // an operator has no context
}

// climb takes any mutant that is no further from meeting the requirement, so that it can cross level ground.
func (r *Requirement[E]) climb(ctx context.Context, entry E, patience int, rng *games.Rand) (E, bool) {
	gap := r.condition.Gap(r.profile(entry))
	for idle, gains := 0, 0; gap > 0 && idle < patience && gains < mostGains && ctx.Err() == nil; idle++ {
		mutant := r.game.Mutate(entry, rng)
		if next := r.condition.Gap(r.profile(mutant)); next < gap {
			entry, gap, idle, gains = mutant, next, 0, gains+1
		} else if next == gap {
			entry = mutant
		}
	}
	return entry, gap == 0
}

// Find returns some genomes that meet the requirement: those known, and others
// by climbing or listing. If there are none, the error says whether that is proved.
func (r *Requirement[E]) Find(ctx context.Context, known []E) ([]E, error) {
	var members []E
	for _, entry := range known {
		if arena.Breedable(r.game, entry) == nil && r.MetBy(entry) {
			members = append(members, entry)
		}
	}
	members = choose.Spaced(members, mostMembers)
	rng := games.Seed(0).For("requirement").Rand()
	attempts := budget.Count(budget.FindingLegal, thoroughPatience*r.game.Info.BreedCost, 1, mostAttempts)
	for i := 0; i < attempts && ctx.Err() == nil; i++ {
		if entry, ok := r.Mend(ctx, r.game.Random(&rng), &rng); ok {
			members = append(members, entry)
		}
	}
	if len(members) > 0 {
		return members, nil
	}
	members, complete := r.list(ctx)
	switch {
	case len(members) > 0:
		return choose.Spaced(members, mostMembers), nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case complete:
		return nil, fmt.Errorf("nothing meets Options.Require=%s; that is proved, by trying all the %s", text.Quote(r.source), r.game.Genomes())
	}
	return nil, fmt.Errorf("found no entry that meets Options.Require=%s; that is not proved, as there are too many to try them all. "+
		"Loosen it or, if you know an entry that meets it, add that to the field or the start entries", text.Quote(r.source))
}

// list goes through the game's genomes, if that is quick, until it has some that meet the requirement.
func (r *Requirement[E]) list(ctx context.Context) (members []E, complete bool) {
	if members, complete = search.Genomes(ctx, r.Game(nil), math.MaxInt); complete || r.game.Sifter == nil {
		return members, complete
	}
	return allowed.First(ctx, limited[E]{r.game, r})
}
