package games

import (
	"cmp"
	"context"
	"slices"
)

// A Pipeliner is a game whose matches are played elsewhere, as in another process. It is
// asked for many at a time, so that it need not wait for one before it sends the next.
type Pipeliner[E any] interface {
	// PlayAll sets each match's Outcome to what Play would return. If ctx ends
	// first, it calls [Fail] with the cause, even in the middle of a match.
	PlayAll(ctx context.Context, matches []Match[E])
}

// A Match is one of a [Pipeliner]'s.
type Match[E any] struct {
	A, B    E
	Seed    Seed
	Outcome Outcome
}

// mostPipelined matches are asked for at a time. More would take memory and save no waiting.
const mostPipelined = 4096

// pipelines reports whether a meeting is separate matches, which go to a Pipeliner.
func (c *Capabilities[E]) pipelines() bool {
	return c.Pipeliner != nil && c.Series == nil && c.LongSeries == nil
}

func (c *Capabilities[E]) playAll(matches []Match[E]) {
	c.Pipeliner.PlayAll(cmp.Or(c.ctx, context.Background()), matches)
}

// meetAll gives each meeting the Outcome that Meet would.
func (c *Capabilities[E]) meetAll(meetings []Match[E], repeats int) {
	played, times := repeats, 1.0
	if c.Info.Certain && c.Cost.UsesLuck == nil {
		played, times = 1, float64(repeats)
	}
	count := len(meetings) * played
	matches := make([]Match[E], min(count, mostPipelined))
	for first := 0; first < count; first += len(matches) {
		matches = matches[:min(len(matches), count-first)]
		for k := range matches {
			matches[k] = meetings[(first+k)/played]
			matches[k].Seed = matches[k].Seed.Key((first + k) % played)
		}
		c.playAll(matches)
		for k, match := range matches {
			meetings[(first+k)/played].Outcome.Add(match.Outcome)
		}
	}
	for i, m := range meetings {
		meetings[i].Outcome = c.checked(m.A, m.B, m.Outcome).Times(times)
	}
}

// pipeline is Play for a game that pipelines. It adds outcomes up in the same order.
func (b plainBatch[E]) pipeline(rows []Row[E], repeats int, theirs []Outcome) {
	type place struct{ row, opponent int }
	count := 0
	for _, row := range rows {
		count += max(row.To-row.From, 0)
	}
	places := slices.Grow([]place(nil), min(count, mostPipelined))
	meetings := slices.Grow([]Match[E](nil), cap(places))
	for i, row := range rows {
		for j := row.From; j < row.To; j++ {
			places, meetings = append(places, place{i, j}), append(meetings, Match[E]{A: row.Entry, B: b.opponents[j], Seed: row.Seed.Key(j)})
			if count--; count > 0 && len(meetings) < mostPipelined {
				continue
			}
			b.game.meetAll(meetings, repeats)
			for k, at := range places {
				if rows[at.row].Total.Add(meetings[k].Outcome); theirs != nil {
					theirs[at.opponent].Add(meetings[k].Outcome.Flip())
				}
			}
			places, meetings = places[:0], meetings[:0]
		}
	}
}
