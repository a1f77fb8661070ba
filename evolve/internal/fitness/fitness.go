// Package fitness holds the tournament in which a generation earns its fitness.
package fitness

import (
	"context"
	"slices"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/arena"
)

// Rules say whom a run's entries meet, and how often. The counts are the
// settings of the same names in package evolve.
type Rules[E any] struct {
	Game  *games.Capabilities[E]
	Field *arena.Field[E] // nil unless entries meet one
	Peers bool            // entries meet each other, and the archive

	Sample, Archive, Repeats, Workers int
	// Schedule is empty for a round robin.
	Schedule tournament.Schedule
	Scoring  tournament.Scoring
}

// weight returns how much the field, or the peers, count towards fitness.
func (r *Rules[E]) weight() float64 {
	if r.Peers && r.Field != nil {
		return 0.5
	}
	return 1
}

// A Tally counts matches, and the ties among them.
type Tally struct{ Matches, Ties float64 }

func (t *Tally) count(outcomes ...games.Outcome) {
	for _, o := range outcomes {
		t.Add(Tally{o.Matches(), o.Ties})
	}
}

// Add adds u to t.
func (t *Tally) Add(u Tally) {
	t.Matches += u.Matches
	t.Ties += u.Ties
}

// A Round is one generation's tournament.
type Round[E any] struct {
	*Rules[E]
	// Played counts what Score has played. Under a schedule it counts duels alone.
	Played Tally

	seed    func(purpose string) games.Seed
	field   *arena.Field[E] // Rules.Field or a sample of it
	archive []E
}

// NewRound draws a generation's opponents, given the champions before it and its luck.
func (r *Rules[E]) NewRound(champions []E, seed func(purpose string) games.Seed) *Round[E] {
	round := &Round[E]{Rules: r, seed: seed, field: r.Field}
	if r.Field != nil && len(r.Field.Entries) > r.Sample {
		round.field = arena.NewField(r.Game, choose.Drawn(r.Field.Entries, r.Sample, seed("field sample")))
	}
	if r.Peers {
		round.archive = choose.Spaced(champions, r.Archive)
	}
	return round
}

// Sparring returns opponents like this round's for children to climb against, given their parents' generation.
func (r *Round[E]) Sparring(parents []E) (opponents []E) {
	if r.Peers {
		opponents = slices.Concat(r.archive, choose.Drawn(parents, r.Sample, r.seed("sparring")))
	}
	if r.field != nil {
		opponents = append(opponents, r.field.Entries...)
	}
	return opponents
}

// Score returns each entry's fitness: its mean score per match.
func (r *Round[E]) Score(ctx context.Context, entries []E) ([]float64, error) {
	amongPeers, againstField := r.meetPeers, r.meetField
	if r.Schedule != "" {
		amongPeers, againstField = r.schedulePeers, r.scheduleField
	}
	var parts []func(context.Context, []E) ([]float64, error)
	if r.Peers {
		parts = append(parts, amongPeers)
	}
	if r.field != nil {
		parts = append(parts, againstField)
	}
	fitness := make([]float64, len(entries))
	for _, part := range parts {
		scores, err := part(ctx, entries)
		if err != nil {
			return nil, err
		}
		for i, score := range scores {
			fitness[i] += float64(r.weight() * score)
		}
	}
	return fitness, nil
}

// ScoreApart is Score on luck and a tally of the caller's, so that islands may call it at once.
func (r Round[E]) ScoreApart(ctx context.Context, entries []E, seed games.Seed, played *Tally) ([]float64, error) {
	r.seed, r.Played = seed.For, Tally{}
	scores, err := r.Score(ctx, entries)
	played.Add(r.Played)
	return scores, err
}

func (r *Round[E]) meetField(ctx context.Context, entries []E) ([]float64, error) {
	totals, err := r.meet(ctx, entries, r.field, "field")
	return r.perMatch(totals), err
}

// meetPeers has each entry meet the archive and Sample others, or all of them if
// there are no more. A panel of Sample+1 plays a round robin and the rest each meet
// Sample of the panel, so that all are measured against nearly the same opponents.
func (r *Round[E]) meetPeers(ctx context.Context, entries []E) ([]float64, error) {
	order := make([]int, len(entries))
	for i := range order {
		order[i] = i
	}
	size := min(r.Sample+1, len(entries))
	if size < len(entries) {
		rng := r.seed("panel").Rand()
		rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	seated := make([]E, len(entries))
	for seat, i := range order {
		seated[seat] = entries[i]
	}
	panel, err := arena.RoundRobin(ctx, r.Game, seated[:size], r.options("round robin"))
	if err != nil {
		return nil, err
	}
	for _, total := range panel {
		r.Played.count(total.Times(0.5)) // each match is in two totals
	}
	rest, err := r.meet(ctx, seated[size:], arena.NewField(r.Game, seated[:size-1]), "peers")
	if err != nil {
		return nil, err
	}
	totals, err := r.meet(ctx, entries, arena.NewField(r.Game, r.archive), "archive")
	for seat, total := range append(panel, rest...) {
		totals[order[seat]].Add(total)
	}
	return r.perMatch(totals), err
}

// meet has each entry play all of some opponents.
func (r *Round[E]) meet(ctx context.Context, entries []E, opponents *arena.Field[E], purpose string) ([]games.Outcome, error) {
	totals, err := opponents.Play(ctx, entries, r.options(purpose))
	r.Played.count(totals...)
	return totals, err
}

func (r *Round[E]) options(purpose string) arena.Options {
	return arena.Options{Seed: r.seed(purpose), Repeats: r.Repeats, Workers: r.Workers}
}

func (r *Round[E]) perMatch(totals []games.Outcome) []float64 {
	scores := make([]float64, len(totals))
	for i, total := range totals {
		scores[i] = arena.PerMatch(r.Game.Info.Ranking, total)
	}
	return scores
}
