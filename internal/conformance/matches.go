package conformance

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/stats"
)

var figureNames = [...]string{"wins", "ties", "losses", "points", "the other side's points"}

func figures(o games.Outcome) [len(figureNames)]float64 {
	return [...]float64{o.Wins, o.Ties, o.Losses, o.Points[0], o.Points[1]}
}

// alike reports whether two outcomes differ by no more than rounding.
func alike(o, p games.Outcome, tolerance float64) bool {
	x, y := figures(o), figures(p)
	return slices.EqualFunc(x[:], y[:], func(x, y float64) bool { return near(x, y, tolerance) })
}

func oneMatch(o games.Outcome) error {
	if !near(o.Matches(), 1, 1e-6) || min(o.Wins, o.Ties, o.Losses) < 0 || !finite(o.Points[0]+o.Points[1]) {
		return fmt.Errorf("%+v is not the outcome of one match", o)
	}
	return nil
}

// The mends for a game file's program.
const (
	takeLuck  = "; take all luck from the request's seed, and keep nothing from one match to the next"
	bothSeats = "; if a seat may have an advantage, put seats_matter = true in the game file"
)

// tell gives an outcome as the game's author knows it.
func (s subject[E]) tell(o games.Outcome) string {
	return s.mend(fmt.Sprintf("%+v", o), fmt.Sprintf("%v to %v", o.Points[0], o.Points[1]))
}

func (s subject[E]) checkMatches() error {
	return s.eachPair(func(a, b E, seed games.Seed) error {
		before := s.game.Format(a) + s.game.Format(b)
		first := s.game.Breeder.Play(a, b, seed.Key(0))
		if err := oneMatch(first); err != nil {
			return err
		}
		if s.game.Format(a)+s.game.Format(b) != before {
			return errors.New("playing changed an entry")
		}
		certain := s.game.Certain(a, b)
		for r := range budget.Count(replayBudget, s.info.MatchCost, 2, 8) {
			if again := s.game.Breeder.Play(a, b, seed.Key(0)); again != first {
				return fmt.Errorf("one seed gave %s, then %s%s", s.tell(first), s.tell(again), s.mend("", takeLuck))
			}
			if certain && s.game.Breeder.Play(a, b, seed.Key(r)) != first {
				return errors.New(s.mend("its Info says Certain, but the outcome changes with the seed; drop Certain, or name the entries that use luck in CostModel.UsesLuck",
					"the game file says certain = true, but the points change with the seed; take that line out"))
			}
		}
		if series := s.game.Meet(a, b, seed, 1); !alike(series, first, 1e-9) {
			return fmt.Errorf("a series of one gives %+v, but Play gives %+v", series, first)
		}
		if certain && s.game.Meet(a, b, seed.Key(1), 3) != s.game.Meet(a, b, seed.Key(2), 3) {
			return errors.New("its Info says Certain, but a series changes with the seed")
		}
		return nil
	})
}

// A sample gathers each of the figures of many matches.
type sample [len(figureNames)]stats.Sample

func (p *sample) add(o games.Outcome) {
	for f, x := range figures(o) {
		p[f].Add(x)
	}
}

func (s subject[E]) sample(play func(seed games.Seed) games.Outcome, seed games.Seed) (result sample) {
	for i := range budget.Count(sampleBudget, s.info.MatchCost, budget.Count(seatsBudget, s.info.MatchCost, 30, 200), 2000) {
		result.add(play(seed.Key(i)))
	}
	return result
}

// agrees allows five standard errors, and a little for events too rare to have been seen.
func (p sample) agrees(q sample) error {
	scale := max(1, math.Abs(p[3].Mean()), math.Abs(p[4].Mean()))
	for f, name := range figureNames {
		slack := 8 / float64(p[0].Count())
		if f >= 3 { // points
			slack *= scale
		}
		if math.Abs(p[f].Mean()-q[f].Mean()) > float64(5*math.Sqrt(p[f].MeanVariance()+q[f].MeanVariance()))+slack {
			return fmt.Errorf("%s average %.4g and %.4g per match", name, p[f].Mean(), q[f].Mean())
		}
	}
	return nil
}

func (s subject[E]) checkSeats() error {
	left := seatsBudget
	return s.eachPair(func(a, b E, seed games.Seed) error {
		first := func(seed games.Seed) games.Outcome { return s.game.Breeder.Play(a, b, seed) }
		second := func(seed games.Seed) games.Outcome { return s.game.Breeder.Play(b, a, seed).Flip() }
		if s.game.Certain(a, b) {
			if !alike(first(seed), second(seed), 1e-6) {
				return fmt.Errorf("the first seat gives %s, the second %s%s", s.tell(first(seed)), s.tell(second(seed)), s.mend("", bothSeats))
			}
			return nil
		}
		if left < 0 {
			return nil
		}
		inFirst := s.sample(first, seed.Key(0))
		left -= 2 * float64(inFirst[0].Count()) * s.info.MatchCost
		if err := inFirst.agrees(s.sample(second, seed.Key(1))); err != nil {
			return fmt.Errorf("in the first seat and the second, %w%s", err, s.mend("", bothSeats))
		}
		return nil
	})
}

func (s subject[E]) checkExpectations() error {
	left := expectBudget
	return s.eachPair(func(a, b E, seed games.Seed) error {
		if left < 0 {
			return nil
		}
		expected, ok := s.game.Expecter.Expect(a, b)
		if !ok {
			return nil
		}
		left -= 2 * s.info.ExpectCost
		if err := oneMatch(expected); err != nil {
			return err
		}
		if other, _ := s.game.Expecter.Expect(b, a); !alike(expected, other.Flip(), 1e-6) {
			return fmt.Errorf("the first seat expects %+v, the second %+v", expected, other.Flip())
		}
		if arena.Approximates(s.game) {
			return nil
		}
		play := func(seed games.Seed) games.Outcome { return s.game.Breeder.Play(a, b, seed) }
		if s.game.Certain(a, b) {
			if !alike(play(seed), expected, 1e-6) {
				return fmt.Errorf("a match gives %+v, but Expect %+v", play(seed), expected)
			}
			return nil
		}
		var exact sample
		exact.add(expected)
		if err := s.sample(play, seed).agrees(exact); err != nil {
			return fmt.Errorf("by Play and by Expect, %w", err)
		}
		return nil
	})
}

func (s subject[E]) checkBatches() error {
	// Enough opponents to fill several vectors and part of another, unless matches are slow.
	opponents := make([]E, budget.Count(batchBudget, s.info.MatchCost, 4, 150))
	rng := seed.For("batches").Rand()
	for j := range opponents {
		opponents[j] = s.entries[rng.IntN(len(s.entries))]
	}
	fast, plain := s.game.Batcher.Batch(opponents), games.PlainBatch(s.game, opponents)
	for _, repeats := range []int{1, 3} {
		rows := make([]games.Row[E], len(s.entries))
		for i, entry := range s.entries {
			rows[i] = games.Row[E]{Entry: entry, Seed: seed.Key(i), To: len(opponents), Total: games.Outcome{Ties: 1}}
			if i%2 == 1 {
				rows[i].From = rng.IntN(len(opponents))
				rows[i].To = rows[i].From + rng.IntN(len(opponents)-rows[i].From+1)
			}
		}
		for _, bothSides := range []bool{false, true} {
			got, want := s.playBatch(fast, rows, repeats, bothSides, len(opponents)), s.playBatch(plain, rows, repeats, bothSides, len(opponents))
			for i := range want {
				if alike(got[i], want[i], 1e-9) {
					continue
				}
				who := "opponent " + fmt.Sprint(i-len(rows))
				if i < len(rows) {
					who = fmt.Sprintf("%s against opponents %d to %d", s.game.Format(rows[i].Entry), rows[i].From, rows[i].To-1)
				}
				return fmt.Errorf("with %d repeats, %s totals %+v, but %+v by Play", repeats, who, got[i], want[i])
			}
		}
	}
	return nil
}

// playBatch returns the rows' totals, then the opponents', without points that a batch may leave out.
func (s subject[E]) playBatch(batch games.Batch[E], rows []games.Row[E], repeats int, bothSides bool, opponents int) []games.Outcome {
	rows = slices.Clone(rows)
	var theirs, totals []games.Outcome
	if bothSides {
		theirs = slices.Repeat([]games.Outcome{{Ties: 1}}, opponents)
	}
	batch.Play(rows, repeats, theirs)
	for _, row := range rows {
		totals = append(totals, row.Total)
	}
	totals = append(totals, theirs...)
	if s.info.Ranking == games.ByWins || s.info.Ranking == games.ByWinsAndTies {
		for i := range totals {
			totals[i].Points = [2]float64{}
		}
	}
	return totals
}

func (s subject[E]) checkPipeliner() error {
	var matches []games.Match[E]
	_ = s.eachPair(func(a, b E, seed games.Seed) error { // which only lists them
		matches = append(matches, games.Match[E]{A: a, B: b, Seed: seed, Outcome: games.Outcome{Ties: 7}})
		return nil
	})
	s.game.Pipeliner.PlayAll(context.Background(), matches)
	for _, m := range matches {
		if want := s.game.Breeder.Play(m.A, m.B, m.Seed); m.Outcome != want {
			return fmt.Errorf("for %s, PlayAll sets %+v, but Play gives %+v", s.spell(m.A, m.B), m.Outcome, want)
		}
	}
	return nil
}

func (s subject[E]) checkWorkers() error {
	var results [2][]games.Outcome
	for i, workers := range []int{1, 4} {
		var err error
		results[i], err = arena.RoundRobin(context.Background(), s.game, s.entries, arena.Options{Seed: seed, Repeats: 2, Workers: workers})
		if err != nil {
			return err
		}
	}
	if !slices.Equal(results[0], results[1]) {
		return errors.New("a round robin ends differently on one worker and on four")
	}
	return nil
}
