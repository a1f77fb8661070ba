package conformance

//lint:file-ignore ST1005 A message may start with the name of the method at fault.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/contender/contender/games"
)

func (s subject[E]) checkConstantSum() error {
	first := s.game.Play(s.entries[0], s.entries[1], seed).Points
	return s.eachPair(func(a, b E, seed games.Seed) error {
		if points := s.game.Play(a, b, seed).Points; !near(points[0]+points[1], first[0]+first[1], 1e-6) {
			return fmt.Errorf("the points are %v, but %v in another match; %s promises one total", points, first, s.mend("Info.ConstantSum", "constant_sum"))
		}
		return nil
	})
}

func (s subject[E]) checkReplier() error {
	field := s.smallField()
	pool, ok := s.game.Pool(field)
	if !ok || len(s.genomes()) == 0 {
		return nil
	}
	if !s.info.Certain {
		return errors.New("only a game without luck can have exact replies; if this is one, set Info.Certain")
	}
	for _, weights := range [][]float64{{1, 1, 1, 1, 1}, {0.3, 0, 0.05, 0.25, 0.4}, {0, 7, 0, 0, 0}} {
		if err := s.checkPool(pool, field, weights[:len(field)]); err != nil {
			return fmt.Errorf("against %s, weighted %v: %w", s.spell(field...), weights[:len(field)], err)
		}
	}
	return s.checkGuess()
}

func (s subject[E]) checkGuess() error {
	const most = 12
	guess := func(ctx context.Context) ([]E, error) {
		return s.game.Replier.Guess(ctx, most, new(seed.Rand())), nil
	}
	var finished [][]E
	for _, limit := range []time.Duration{workTime, workTime, 0} {
		entries, inTime, err := runFor(limit, guess)
		for _, entry := range entries {
			err = cmp.Or(err, s.legalGenome(entry, true))
		}
		if err != nil {
			return fmt.Errorf("Guess: %w", err)
		}
		if len(entries) > most {
			return fmt.Errorf("Guess gives %d entries when asked for at most %d", len(entries), most)
		}
		if inTime {
			finished = append(finished, entries)
		}
	}
	if len(finished) > 1 && s.spell(finished[0]...) != s.spell(finished[1]...) {
		return errors.New("one seed gave two guesses; take all of Guess's luck from its generator")
	}
	return nil
}

func (s subject[E]) checkPool(pool games.Pool[E], field []E, weights []float64) error {
	score := func(entry E) (total float64) {
		for j, weight := range weights {
			total += weight * s.score(entry, field[j:j+1])
		}
		return total
	}
	given := slices.Clone(weights)
	scores := pool.Scores(given)
	if !slices.EqualFunc(scores, field, func(stated float64, entry E) bool { return near(stated, score(entry), 1e-6) }) {
		return fmt.Errorf("Scores gives %.6g, which is not what each entry totals in %v by Play", scores, s.info.Ranking)
	}
	rivals, _ := s.rivals(field)
	for _, limit := range []time.Duration{workTime, 0} {
		proof, _, err := runFor(limit, func(ctx context.Context) (games.Proof[E], error) { return pool.BestReply(ctx, given), nil })
		if err == nil {
			err = s.legalGenome(proof.Entry, true)
		}
		if err != nil {
			return fmt.Errorf("BestReply: %w", err)
		}
		if played := score(proof.Entry); !near(played, proof.Score, 1e-6) {
			return fmt.Errorf("BestReply's score is %.6g, but %s totals %.6g in %v by Play", proof.Score, s.game.Format(proof.Entry), played, s.info.Ranking)
		}
		if proof.Proved && exceeds(proof.Bound, proof.Score) {
			return fmt.Errorf("BestReply's score is %.6g and its bound %.6g; Proved means that the score has reached the bound", proof.Score, proof.Bound)
		}
		for _, rival := range rivals {
			if exceeds(score(rival), proof.Bound) {
				return fmt.Errorf("BestReply's bound is %.6g, but %s scores %.6g", proof.Bound, s.game.Format(rival), score(rival))
			}
		}
	}
	if !slices.Equal(given, weights) {
		return errors.New("the pool changed the weights that it was given; copy them first")
	}
	return nil
}
