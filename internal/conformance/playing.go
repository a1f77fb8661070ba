package conformance

//lint:file-ignore ST1005 A message may start with the name of the method at fault.

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/parallel"
)

func (s subject[E]) checkLongSeries() error {
	return s.eachPair(func(a, b E, seed games.Seed) error {
		for _, repeats := range []int{1, 3} {
			got, want := s.game.LongSeries.PlaySeriesUntil(context.Background(), a, b, seed, repeats), s.game.Series.PlaySeries(a, b, seed, repeats)
			if !alike(got, want, 1e-9) {
				return fmt.Errorf("with %d repeats, PlaySeriesUntil gives %+v, but PlaySeries gives %+v", repeats, got, want)
			}
		}
		_, _, err := runFor(0, func(ended context.Context) (games.Outcome, error) {
			return s.game.LongSeries.PlaySeriesUntil(ended, a, b, seed, limit.Repeats), nil
		})
		return err
	})
}

// checkLivePlay cannot know a game's commands, so it tries only lines that are none.
func (s subject[E]) checkLivePlay() error {
	const nonsense = "\x00 no such thing"
	if _, err := s.game.LivePlayer.PlayLive(context.Background(), nonsense, seed); err == nil {
		return fmt.Errorf("PlayLive accepts the entry %q", nonsense)
	}
	for _, entry := range []string{"", s.game.Format(s.entries[0])} {
		session, err := s.game.LivePlayer.PlayLive(context.Background(), entry, seed)
		if err != nil {
			return fmt.Errorf("PlayLive refuses the entry %q: %w", entry, err)
		} else if session == nil {
			return fmt.Errorf("PlayLive returns no session for the entry %q", entry)
		}
		for _, command := range []string{"", nonsense} {
			if reply, err := session(command); err == nil {
				return fmt.Errorf("a session answers %q with %q; return an error for a line that is no command", command, reply)
			}
		}
	}
	return nil
}

// checkCosts checks the cost model. That luck stays with the entries it names is for checkMatches.
func (s subject[E]) checkCosts() error {
	model := s.game.Cost
	for _, entry := range s.entries {
		for _, matches := range []int{1, s.info.Repeats} {
			if model.ExtraCost == nil || s.game.Certain(entry) {
				continue
			}
			if cost := model.ExtraCost(entry, matches); cost < 0 || !finite(cost) {
				return fmt.Errorf("ExtraCost is %v for %s; it must be finite, and 0 or more", cost, s.game.Format(entry))
			}
		}
	}
	if model.Prepare == nil {
		return nil
	}
	return s.somePairs(budget.Count(expectBudget, 3*s.info.ExpectCost, 2, 8), func(a, b E, seed games.Seed) error {
		results := func() string {
			odds, ok := s.game.Odds(a, b)
			return fmt.Sprintf("%s and %s, a match of %+v and odds of %+v (%t)", s.game.Format(a), s.game.Format(b), s.game.Play(a, b, seed), odds, ok)
		}
		before, jobs := results(), model.Prepare(a, b)
		if err := parallel.Do(context.Background(), 4, len(jobs), func(i int) error { jobs[i](); return nil }); err != nil {
			return err
		}
		if after := results(); after != before {
			return fmt.Errorf("Prepare may only save time, but it turned %s into %s", before, after)
		}
		return nil
	})
}

func (s subject[E]) checkGroups() error {
	tries := budget.Count(sampleBudget, s.info.MatchCost, 2, 20)
	err := s.eachPair(func(a, b E, seed games.Seed) error {
		for try := range tries {
			if err := s.checkDuel(a, b, seed.Key(try)); err != nil {
				return err
			}
		}
		return nil
	})
	for try := 0; try < tries && err == nil; try++ {
		// Every other melee has two teams; in the rest each entrant is alone.
		rng := seed.For("melees").Key(try).Rand()
		entries, sides := make([]E, 2+try%5), make([]int, 2+try%5)
		for i := range entries {
			entries[i], sides[i] = s.entries[rng.IntN(len(s.entries))], i%[]int{len(entries), 2}[try%2]
		}
		if err = s.checkMelee(entries, sides, seed.Key(try)); err != nil {
			err = fmt.Errorf("a melee of %s on the sides %v: %w", s.spell(entries...), sides, err)
		}
	}
	return err
}

func (s subject[E]) checkDuel(a, b E, seed games.Seed) error {
	fates := s.game.GroupPlayer.Duel(a, b, seed)
	if again := s.game.GroupPlayer.Duel(a, b, seed); again != fates {
		return fmt.Errorf("one seed gave the duels %+v and %+v", fates, again)
	}
	outlives := func(x, y games.Fate) bool { return y.Died > 0 && (x.Died == 0 || x.Died > y.Died) }
	if o := s.game.Play(a, b, seed); o.Wins == 1 && outlives(fates[1], fates[0]) || o.Losses == 1 && outlives(fates[0], fates[1]) {
		return fmt.Errorf("Play gives %+v, but in Duel the loser outlives the winner, %+v; both must play the same match from a seed", o, fates)
	}
	return possibleFates(fates[:], []int{0, 1})
}

func (s subject[E]) checkMelee(entries []E, sides []int, seed games.Seed) error {
	given := func() string { return fmt.Sprint(s.spell(entries...), sides) }
	before := given()
	fates, reused := make([]games.Fate, len(entries)), slices.Repeat([]games.Fate{{Died: 7, Kills: 7}}, len(entries))
	s.game.GroupPlayer.Melee(entries, sides, seed, fates)
	s.game.GroupPlayer.Melee(entries, sides, seed, reused)
	switch {
	case given() != before:
		return errors.New("it changed the entries or sides that it was given; copy them first")
	case !slices.Equal(fates, reused):
		return fmt.Errorf("one seed gave %+v, then %+v; Melee must overwrite every fate, and take its luck from the seed", fates, reused)
	}
	return possibleFates(fates, sides)
}

func possibleFates(fates []games.Fate, sides []int) error {
	for i, fate := range fates {
		dead := 0
		for j, other := range fates {
			if sides[j] != sides[i] && other.Died > 0 && (fate.Died == 0 || other.Died <= fate.Died) {
				dead++
			}
		}
		if fate.Died < 0 || fate.Kills < 0 || fate.Kills > dead {
			return fmt.Errorf("the fates %+v are impossible: none may be negative, and kills count only enemies who died no later than the killer", fates)
		}
	}
	return nil
}
