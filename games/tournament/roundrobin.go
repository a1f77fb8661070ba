package tournament

import (
	"cmp"
	"context"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/payoff"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/progress"
	"github.com/contender/contender/internal/stats"
)

func (c *contest[E]) roundRobin(ctx context.Context, result *Result) error {
	n, ranking := len(c.entries), c.game.Info.Ranking
	parts := progress.Func(c.Progress).Split(pairs(n)*c.meetingCost(), c.oddsCost(), c.finishCost(n))
	totals, err := arena.RoundRobin(ctx, c.game, c.entries, c.arena(parts[0]))
	if err != nil {
		return err
	}
	hasPoints, err := c.fillPoints(ctx, totals)
	if err != nil {
		return err
	}
	result.RankedBy = arena.ScoreName(c.game.Info, ranking)
	if result.Standings, err = c.rankTotals(ctx, totals, hasPoints); err != nil {
		return err
	}
	if c.Odds {
		if err := c.addOdds(ctx, result, totals, parts[1]); err != nil {
			return err
		}
	}
	played := scoredRoundRobin[E]{c.game, c.entries, ranking.Score}
	if err := played.finish(ctx, result, c.hasPoints(), c.Options, parts[2]); err != nil || result.Pairings == nil {
		return err
	}
	if result.Pairings.Counted = result.RankedBy; c.hasPoints() {
		result.Pairings.Counted = cmp.Or(c.game.Info.Points, "points")
	}
	if c.HideEntries {
		return nil
	}
	shown := make([]E, min(n, limit.PageRows))
	for row := range shown {
		shown[row] = c.entries[result.Standings[row].entrant]
	}
	if scoring, ok := c.parts(shown); ok {
		result.Pairings.Parts = &scoring
	}
	return nil
}

// rankTotals returns a round robin's standings. A standing is large, so it ranks first, and makes each where it belongs.
func (c *contest[E]) rankTotals(ctx context.Context, totals []games.Outcome, hasPoints bool) ([]Standing, error) {
	const standingCost = 200 // nanoseconds
	n, ranking := len(totals), c.game.Info.Ranking
	rows := rankScores(n, func(i int) float64 { return stats.RoundScore(ranking.Score(totals[i])) })
	standings, points := make([]Standing, n), make([][2]float64, n)
	err := c.each(ctx, n, standingCost, nil, func(i int) error {
		score, s := ranking.Score(totals[i]), &standings[rows[i]]
		*s = c.standing(i, totals[i], score)
		if c.ranksByPoints() {
			s.PerMatch = new(stats.RoundScore(score / (float64(n-1) * float64(c.Repeats))))
		}
		if hasPoints {
			s.Points = &points[rows[i]]
			*s.Points = *roundedPoints(totals[i])
		}
		return nil
	})
	givePlaces(standings, true)
	return standings, err
}

// A scoredRoundRobin is a round robin that has been played, or will be: who is in it, at
// what game, and what a meeting scores.
type scoredRoundRobin[E any] struct {
	game    *games.Capabilities[E]
	entries []E
	score   func(games.Outcome) float64
}

// meet plays the meeting of entries i and j as their round robin does, and returns it from i's side.
func (c scoredRoundRobin[E]) meet(i, j int, opts Options) games.Outcome {
	if i > j {
		return c.meet(j, i, opts).Flip()
	}
	return c.game.Meet(c.entries[i], c.entries[j], arena.PairSeed(opts.Seed, i, j), opts.Repeats)
}

// scores returns both sides' scores for a meeting.
func (c scoredRoundRobin[E]) scores(o games.Outcome) (mine, theirs float64) {
	return stats.RoundScore(c.score(o)), stats.RoundScore(c.score(o.Flip()))
}

func (c scoredRoundRobin[E]) meetingCost(opts Options) float64 {
	return c.game.Info.MatchCost * float64(opts.Repeats)
}

// finish breaks the ties of ranked standings, and adds the meetings that the options ask for.
func (c scoredRoundRobin[E]) finish(ctx context.Context, result *Result, points bool, opts Options, report progress.Func) error {
	if err := c.breakTies(ctx, result.Standings, opts.Tiebreaks, opts); err != nil {
		return err
	}
	parts := report.Split(opts.replayedPairs(len(result.Standings)))
	if err := addHeadToHead(ctx, result, c, opts, parts[0]); err != nil {
		return err
	}
	return c.addPairings(ctx, result, points, opts, parts[1])
}

// addHeadToHead plays the leaders' meetings again. Keeping every meeting until
// the leaders are known would take memory by the square of the entries.
func addHeadToHead[E any](ctx context.Context, result *Result, played scoredRoundRobin[E], opts Options, report progress.Func) error {
	top := result.Standings[:min(opts.HeadToHead, len(result.Standings))]
	if len(top) == 0 {
		return nil
	}
	names, chosen := make([]string, len(top)), make([]int, len(top))
	for a, standing := range top {
		names[a], chosen[a] = standing.Name, standing.entrant
	}
	scores, err := payoff.Excerpt(ctx, played.game, played.entries, chosen, payoff.Options{
		Seed: opts.Seed, Repeats: opts.Repeats, Workers: opts.Workers, Progress: report,
		Value: func(meeting games.Outcome) float64 { return stats.RoundScore(played.score(meeting)) },
	})
	for a := range scores {
		scores[a][a] = 0 // nobody meets themselves in a tournament
	}
	result.HeadToHead = &HeadToHead{names, scores}
	return err
}

// replayedPairs counts the meetings that finish plays again.
func (o Options) replayedPairs(n int) (headToHead, pairings float64) {
	return pairs(min(o.HeadToHead, n)), min(pairs(n), float64(o.MostPairings))
}

func (r *referee[E]) finishCost(n int) float64 {
	headToHead, pairings := r.replayedPairs(n)
	return (headToHead + pairings) * r.meetingCost()
}
