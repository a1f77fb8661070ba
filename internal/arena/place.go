package arena

import (
	"context"
	"math"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
)

// A Placing is how one entry would do if it alone joined a field's round robin.
type Placing struct {
	Estimate
	// Place is 1 more than the number of entrants with a higher expected score.
	Place int
	// Rough reports that the place rests on sampled or approximate scores.
	Rough bool
}

// Place returns each entry's placing. Its Estimate is the one that Expect gives.
func Place[E any](ctx context.Context, game *games.Capabilities[E], entries, field []E, opts Options) (placings []Placing, err error) {
	defer parallel.Recover(&err)
	standings, rough, err := fieldStandings(ctx, game, field, opts.Part(0, 0.5))
	if err != nil {
		return nil, err
	}
	info := game.Info
	placings = make([]Placing, len(entries))
	place := func(i int, total Estimate, theirs []games.Outcome) {
		placings[i] = Placing{total, 1, rough || total.Sampled}
		score := info.Ranking.Score(total.Outcome)
		// Sums of exact odds differ in their last bits with the order of adding.
		score += float64(1e-10 * max(math.Abs(score), 1))
		ahead := 0
		for k, standing := range standings {
			if standing.Add(theirs[k*len(field)/len(standings)]); info.Ranking.Score(standing) > score {
				ahead++
			}
		}
		placings[i].Place += ahead * len(field) / max(len(standings), 1)
	}
	if !playIsExact(game, entries) || !playIsExact(game, field) {
		return placings, expectEach(ctx, game, entries, field, opts.Part(0.5, 1), place)
	}
	batch := NewBatch(ctx, game, field, opts.repeats(info))
	return placings, parallel.Do(ctx, opts.Workers, len(entries), func(i int) error {
		row := []games.Row[E]{{Entry: entries[i], Seed: opts.Seed.Key(i), To: len(field)}}
		theirs := make([]games.Outcome, len(field))
		batch.Play(row, opts.repeats(info), theirs)
		place(i, Estimate{Outcome: row[0].Total}, theirs)
		return nil
	})
}

// fieldStandings returns the expected totals of a field's round robin. Where
// those would take too long, it averages played round robins and calls them rough.
// Where even one would, it returns only the totals of evenly spaced entries.
func fieldStandings[E any](ctx context.Context, game *games.Capabilities[E], field []E, opts Options) (totals []games.Outcome, rough bool, err error) {
	opts.Seed = opts.Seed.For("standings")
	meetings := float64(len(field)) * float64(len(field)-1) / 2
	info := game.Info
	info.MatchCost = MatchCost(game, field, opts)
	repeats := opts.repeats(info)
	if affordable := budget.LongestStandings / info.MatchCost; meetings > affordable {
		some := make([]E, min(max(int(affordable)/len(field), 100), len(field)))
		for k := range some {
			some[k] = field[k*len(field)/len(some)]
		}
		totals, err = NewField(game, field).Play(ctx, some, opts)
		for k := range totals {
			totals[k] = totals[k].Times(float64(len(field)-1) / float64(len(field))) // less its meeting with itself
		}
		return totals, true, err
	}
	if playIsExact(game, field) || meetings*ExpectCost(game, len(field), opts, field...) <= budget.Standings {
		return ExpectRoundRobin(ctx, game, field, opts)
	}
	if game.Series == nil {
		opts.Repeats = budget.Count(budget.PlayedStandings, meetings*info.MatchCost, 1, 1000)
	}
	totals, err = RoundRobin(ctx, game, field, opts)
	for i := range totals {
		totals[i] = totals[i].Times(float64(repeats) / float64(opts.repeats(info)))
	}
	return totals, true, err
}
