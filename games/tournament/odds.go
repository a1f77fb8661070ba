package tournament

import (
	"context"
	"math"
	"sync/atomic"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/progress"
	"github.com/contender/contender/internal/stats"
)

// replays returns how often to play the tournament again: by default, for about
// five seconds of one core, or up to twenty to reach 200 replays.
func (c *contest[E]) replays() int {
	switch {
	case !c.Odds || c.certain:
		return 0
	case c.Replays > 0:
		return c.Replays
	}
	affordable := budget.Replays / c.replayCost()
	if affordable < 200 {
		return int(min(max(4*affordable, 20), 200)) / 10 * 10
	}
	return int(min(affordable, 10_000)) / 100 * 100
}

// replayCost returns the nanoseconds that one round robin takes.
func (c *contest[E]) replayCost() float64 {
	n := len(c.entries)
	cost := pairs(n) * c.meetingCost()
	if extra := c.game.Cost.ExtraCost; extra != nil {
		for _, entry := range c.entries {
			cost += float64(float64(n-1) * extra(entry, c.Repeats))
		}
	}
	return cost
}

// oddsCosts returns the nanoseconds for the expected scores, and for the replays.
func (c *contest[E]) oddsCosts() (expect, replay float64) {
	if !c.Odds {
		return 0, 0
	}
	n := len(c.entries)
	return pairs(n) * arena.ExpectCost(c.game, n, c.arena(nil)), c.replayCost() * float64(c.replays())
}

func (c *contest[E]) oddsCost() float64 {
	expect, replay := c.oddsCosts()
	return expect + replay
}

// addOdds gives the standings their odds.
func (c *contest[E]) addOdds(ctx context.Context, result *Result, totals []games.Outcome, report progress.Func) error {
	parts := report.Split(c.oddsCosts())
	opts := c.arena(parts[0])
	opts.Seed = c.Seed.For("expect")
	expected, sampled, err := arena.ExpectRoundRobin(ctx, c.game, c.entries, opts)
	if err != nil {
		return err
	}
	result.OddsMethod, result.Replays = arena.Method(c.game, sampled), c.replays()
	chances, err := c.chancesOfFirst(ctx, totals, parts[1])
	if err != nil {
		return err
	}
	for row := range result.Standings {
		s := &result.Standings[row]
		chance := chances[s.entrant]
		low, high := chance, chance
		if result.Replays > 0 {
			low, high = stats.Wilson(chance, result.Replays)
		}
		s.Odds = &Odds{stats.RoundScore(c.game.Info.Ranking.Score(expected[s.entrant])), chance, low, high}
	}
	return nil
}

// chancesOfFirst returns each entrant's share of the first places in the
// replays, or, in a game without luck, in the totals that it always gives.
func (c *contest[E]) chancesOfFirst(ctx context.Context, totals []games.Outcome, report progress.Func) ([]float64, error) {
	chances := make([]float64, len(c.entries))
	replays := c.replays()
	if replays == 0 {
		first := leaders(c.game.Info.Ranking, totals)
		for _, i := range first {
			chances[i] = 1 / float64(len(first))
		}
		return chances, nil
	}
	// Shares are whole numbers, so that they add up alike in any order. Every
	// count of leaders up to 20 divides the prize exactly.
	const prize int64 = 232_792_560_000
	shares := make([]atomic.Int64, len(c.entries))
	seed := c.Seed.For("replays")
	err := c.each(ctx, replays, c.replayCost(), report, func(replay int) error {
		totals, err := arena.RoundRobin(ctx, c.game, c.entries, arena.Options{Seed: seed.Key(replay), Repeats: c.Repeats, Workers: 1})
		first := leaders(c.game.Info.Ranking, totals)
		for _, i := range first {
			shares[i].Add(prize / int64(len(first)))
		}
		return err
	})
	for i := range chances {
		chances[i] = float64(shares[i].Load()) / float64(prize*int64(replays))
	}
	return chances, err
}

// leaders returns the entrants that share the highest score.
func leaders(ranking games.Ranking, totals []games.Outcome) []int {
	var first []int
	best := math.Inf(-1)
	for i, total := range totals {
		score := stats.RoundScore(ranking.Score(total))
		if score > best {
			best, first = score, first[:0]
		}
		if score == best {
			first = append(first, i)
		}
	}
	return first
}
