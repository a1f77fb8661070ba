package tournament

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/stats"
)

// A Tiebreak is a way to part entrants whose scores are equal.
type Tiebreak string

// The tiebreaks. More is better in each.
const (
	ByHeadToHead Tiebreak = "head-to-head" // the score in their meetings with each other
	ByPoints     Tiebreak = "points"       // points for
	ByNet        Tiebreak = "net"          // points for, less points against
	ByWins       Tiebreak = "wins"
)

var tiebreaks = []Tiebreak{ByHeadToHead, ByPoints, ByNet, ByWins}

func (t Tiebreak) needsPoints() bool { return t == ByPoints || t == ByNet }

// checkTiebreaks refuses, before any play, one that the game gives nothing to go by.
func (r *referee[E]) checkTiebreaks() error {
	if i := slices.IndexFunc(r.Tiebreaks, Tiebreak.needsPoints); i >= 0 && (!r.hasPoints() || r.Schedule == Team) {
		return fmt.Errorf("Options.Tiebreaks=%s needs points for and against, which this tournament has none of; use %s or %s", r.Tiebreaks[i], ByHeadToHead, ByWins)
	}
	return nil
}

// breakTies parts each run of ranked standings that share a place, by the first
// tiebreak, and then those that still share one by the rest.
func (c scoredRoundRobin[E]) breakTies(ctx context.Context, standings []Standing, by []Tiebreak, opts Options) error {
	for len(by) > 0 && len(standings) > 0 {
		size := 1
		for size < len(standings) && standings[size].Place == standings[0].Place {
			size++
		}
		tied := standings[:size]
		if standings = standings[size:]; size == 1 {
			continue
		}
		merits, err := c.merits(ctx, tied, by[0], opts)
		if err != nil {
			return err
		}
		slices.SortStableFunc(tied, func(a, b Standing) int { return cmp.Compare(merits[b.entrant], merits[a.entrant]) })
		parted := merits[tied[0].entrant] != merits[tied[size-1].entrant]
		for k := 0; parted && k < size; k++ {
			if tied[k].Tiebreak = by[0]; k > 0 && merits[tied[k].entrant] == merits[tied[k-1].entrant] {
				tied[k].Place = tied[k-1].Place
			} else {
				tied[k].Place += k
			}
		}
		if err := c.breakTies(ctx, tied, by[1:], opts); err != nil {
			return err
		}
	}
	return nil
}

// merits returns what a tiebreak goes by, for each of some entrants.
func (c scoredRoundRobin[E]) merits(ctx context.Context, tied []Standing, by Tiebreak, opts Options) (map[int]float64, error) {
	values := make([]float64, len(tied))
	err := opts.each(ctx, len(tied), c.meetingCost(opts)*float64(len(tied)), nil, func(k int) error {
		switch s := &tied[k]; by {
		case ByWins:
			values[k] = s.Wins
		case ByPoints:
			values[k] = s.Points[0]
		case ByNet:
			values[k] = s.Points[0] - s.Points[1]
		case ByHeadToHead:
			var total games.Outcome
			for other := range tied {
				if other != k {
					total.Add(c.meet(s.entrant, tied[other].entrant, opts))
				}
			}
			values[k] = c.score(total)
		}
		return nil
	})
	merits := make(map[int]float64, len(tied))
	for k, value := range values {
		merits[tied[k].entrant] = stats.RoundScore(value)
	}
	return merits, err
}
