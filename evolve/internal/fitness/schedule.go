package fitness

import (
	"context"
	"slices"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/tournament"
)

// Enter returns each entry's fitness if it alone joined a tournament of the
// opponents, under the schedule.
func (r *Rules[E]) Enter(ctx context.Context, entries, opponents []E, seed games.Seed) ([]float64, error) {
	scores, err := tournament.ScoresAgainst(ctx, r.Game, entries, opponents, r.tournament(seed))
	return r.perDuel(scores, len(opponents)), err
}

func (r *Round[E]) schedulePeers(ctx context.Context, entries []E) ([]float64, error) {
	// A league's few pairings would say little, so there everyone meets a panel.
	if len(entries) > r.Sample+1 || r.Schedule == tournament.League {
		panel := slices.Concat(choose.Drawn(entries, r.Sample, r.seed("panel")), r.archive)
		r.Played.Matches += float64(len(entries) * len(panel) * r.Repeats)
		return r.Enter(ctx, entries, panel, r.seed("schedule"))
	}
	all := slices.Concat(entries, r.archive)
	r.Played.Matches += float64(len(all) * (len(all) - 1) / 2 * r.Repeats)
	scores, err := tournament.Scores(ctx, r.Game, all, r.tournament(r.seed("schedule")))
	if err != nil {
		return nil, err
	}
	return r.perDuel(scores[:len(entries)], len(all)-1), nil
}

func (r *Round[E]) scheduleField(ctx context.Context, entries []E) ([]float64, error) {
	r.Played.Matches += float64(len(entries) * len(r.field.Entries) * r.Repeats)
	return r.Enter(ctx, entries, r.field.Entries, r.seed("field"))
}

func (r *Rules[E]) tournament(seed games.Seed) tournament.Options {
	return tournament.Options{Schedule: r.Schedule, Scoring: r.Scoring, Seed: seed, Repeats: r.Repeats, Workers: r.Workers}
}

// perDuel turns scores in a tournament into fitness. A league's rating is a mean already.
func (r *Rules[E]) perDuel(scores []float64, opponents int) []float64 {
	if r.Schedule != tournament.League {
		for i := range scores {
			scores[i] /= float64(opponents * r.Repeats)
		}
	}
	return scores
}
