package conformance

//lint:file-ignore ST1005 A message may start with the name of the method at fault.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
)

func (s subject[E]) checkScreening() error {
	// A game whose only word on luck is a Gambles method never promised to screen those entries.
	promised := s.game.Screener != nil || s.ownType().Implements(reflect.TypeFor[games.CostModeller[E]]())
	breedable := func(entry E) bool { return arena.Breedable(s.game, entry) == nil }
	for _, entry := range s.entries {
		notation := s.game.Format(entry)
		if again, err := s.game.Parse(notation); err == nil && breedable(again) != breedable(entry) {
			return fmt.Errorf("Breedable judges %s differently after it is read back", notation)
		}
		if promised && s.game.Breeds && breedable(entry) && !s.isGenome(entry) {
			return fmt.Errorf("%s uses luck, which no genome of a Certain game may; have Breedable refuse it", notation)
		}
	}
	return nil
}

// smallField returns a few opponents: ones without luck, if the game has such.
func (s subject[E]) smallField() []E {
	field := slices.DeleteFunc(slices.Clone(s.entries), func(e E) bool { return s.info.Certain && !s.game.Certain(e) })
	return field[max(len(field)-5, 0):]
}

// score returns an entry's total over one match with each of a field.
func (s subject[E]) score(entry E, field []E) (total float64) {
	for j, opponent := range field {
		total += s.info.Ranking.Score(s.game.Play(entry, opponent, seed.Key(j)))
	}
	return total
}

// exceeds reports whether x is above y by more than rounding.
func exceeds(x, y float64) bool { return x > y && !near(x, y, 1e-6) }

func (s subject[E]) checkImprover() error {
	field := s.smallField()
	improver, ok := s.game.Batcher.Batch(field).(games.Improver[E])
	if !ok {
		return nil
	}
	for i, start := range s.genomes() {
		if err := s.checkImprove(improver, start, field, seed.For("improve").Key(i)); err != nil {
			return fmt.Errorf("from %s against %s: %w", s.game.Format(start), s.spell(field...), err)
		}
	}
	return nil
}

func (s subject[E]) checkImprove(improver games.Improver[E], start E, field []E, seed games.Seed) error {
	given := func() string { return s.spell(start) + s.spell(field...) }
	before, rng, replay := given(), seed.Rand(), seed.Rand()
	end := improver.Improve(start, &rng)
	if given() != before {
		return errors.New("Improve changed an entry that it was given; copy it first")
	}
	if first, again := s.game.Format(end), s.game.Format(improver.Improve(start, &replay)); again != first {
		return fmt.Errorf("one seed gave %s, then %s", first, again)
	}
	if err := s.legalGenome(end, true); err != nil {
		return err
	}
	was, is, noise := s.score(start, field), s.score(end, field), 0.0
	if !s.info.Certain {
		both, err := arena.Expect(context.Background(), s.game, []E{start, end}, field, arena.Options{Seed: seed, Repeats: 1})
		if err != nil {
			return err
		}
		// A margin is two standard errors, so this is over five of the difference's.
		was, is, noise = s.info.Ranking.Score(both[0].Outcome), s.info.Ranking.Score(both[1].Outcome), 2*(both[0].Margin+both[1].Margin)
	}
	if exceeds(was, is+noise) {
		return fmt.Errorf("Improve gives %s, which scores %.6g where the start scored %.6g; return the start unless something is better", s.game.Format(end), is, was)
	}
	return nil
}

// listing returns the first mostListed genomes of an Enumerator and its count, if it lists them.
func (s subject[E]) listing() (listed []E, count int, ok bool) {
	if s.game.Enumerator == nil {
		return nil, 0, false
	}
	all, count, ok := s.game.Enumerator.Genomes()
	if !ok {
		return nil, 0, false
	}
	for genome := range all {
		if listed = append(listed, genome); len(listed) == mostListed {
			break
		}
	}
	return listed, count, true
}

func (s subject[E]) checkListing() error {
	listed, count, ok := s.listing()
	if !ok {
		return nil
	}
	if len(listed) != min(count, mostListed) {
		return fmt.Errorf("Genomes counts %d but yields %d", count, len(listed))
	}
	again, _, _ := s.listing()
	seen := make(map[string]bool, len(listed))
	for i, genome := range listed {
		notation := s.game.Format(genome)
		if seen[notation] {
			return fmt.Errorf("Genomes yields %s twice; if it reuses one entry's memory, yield copies", notation)
		}
		seen[notation] = true
		// Reading back costs more than listing, so a long list is checked at even steps.
		if i%(len(listed)/2000+1) != 0 && i != len(listed)-1 {
			continue
		}
		if i >= len(again) || s.game.Format(again[i]) != notation {
			return errors.New("Genomes yields another order the second time")
		}
		if err := s.legalGenome(genome, false); err != nil {
			return err
		}
	}
	if count <= mostListed {
		for _, genome := range s.bred() {
			if notation := s.game.Format(genome); !seen[notation] {
				return fmt.Errorf("Genomes leaves out %s, which Random or Mutate makes", notation)
			}
		}
	}
	return nil
}

// bred returns genomes that Random and Mutate make.
func (s subject[E]) bred() (genomes []E) {
	rng := seed.For("bred").Rand()
	for s.game.Breeds && len(genomes) < 200 {
		genome := s.game.Random(&rng)
		genomes = append(genomes, genome, s.game.Mutate(genome, &rng))
	}
	return genomes
}

func (s subject[E]) checkProver() error {
	genomes := s.genomes()
	if len(genomes) == 0 {
		return nil
	}
	if !s.info.Certain {
		return errors.New("only a game without luck can have proofs; if this is one, set Info.Certain")
	}
	field := s.smallField()
	rivals, listedAll := s.rivals(field)
	best, most := rivals[0], s.score(rivals[0], field)
	for _, rival := range rivals[1:] {
		if score := s.score(rival, field); score > most {
			best, most = rival, score
		}
	}
	// The weakest start leaves the proof the most to find.
	start := slices.MinFunc(genomes, func(a, b E) int { return cmp.Compare(s.score(a, field), s.score(b, field)) })
	var finished string
	for _, try := range []struct {
		how     string
		time    time.Duration
		workers int
	}{{"on one worker", workTime, 1}, {"on four workers", workTime, 4}, {"with a context that has ended", 0, 1}} {
		proof, inTime, err := s.prove(field, start, try.time, try.workers)
		switch {
		case err != nil:
		case exceeds(most, proof.Bound):
			err = fmt.Errorf("the bound is %.6g, but %s scores %.6g", proof.Bound, s.game.Format(best), most)
		case listedAll && exceeds(proof.Score, most):
			err = fmt.Errorf("%s scores %.6g, but the best that Genomes lists scores %.6g", s.game.Format(proof.Entry), proof.Score, most)
		case inTime && proof.Proved:
			if reply := s.game.Format(proof.Entry); cmp.Or(finished, reply) != reply {
				err = fmt.Errorf("the reply is %s, but %s on one; break ties in a fixed order", reply, finished)
			} else {
				finished = reply
			}
		}
		if err != nil {
			return fmt.Errorf("against %s, %s: %w", s.spell(field...), try.how, err)
		}
	}
	return nil
}

// rivals returns genomes to try against a proof's bound, and whether those are all that there are.
func (s subject[E]) rivals(field []E) (rivals []E, all bool) {
	// A stated cost may be a batch's, and one match by itself takes at least this long.
	const leastCost = 200
	most := budget.Count(listingBudget, float64(len(field))*max(s.info.MatchCost, leastCost), 20, mostListed)
	listed, count, ok := s.listing()
	if ok && 0 < count && count <= most && len(listed) == count {
		return listed, true
	}
	rivals = slices.Concat(s.genomes(), s.bred())
	return rivals[:min(len(rivals), most)], false
}

// prove runs a proof for a time, and checks what it says of its own entry.
func (s subject[E]) prove(field []E, start E, limit time.Duration, workers int) (games.Proof[E], bool, error) {
	given := func() string { return s.spell(start) + s.spell(field...) }
	before := given()
	var strayed atomic.Bool
	opts := games.ProofOptions{Workers: workers}
	if workers > 1 { // the others try it without
		opts.Progress = func(share float64) { strayed.CompareAndSwap(false, !(share >= 0 && share <= 1)) }
	}
	proof, inTime, err := runFor(limit, func(ctx context.Context) (games.Proof[E], error) {
		return s.game.Prover.Prove(ctx, field, start, opts)
	})
	if err != nil {
		return proof, false, fmt.Errorf("Prove must return what it has, with no error, even once its context ends: %w", err)
	}
	if err := s.legalGenome(proof.Entry, true); err != nil {
		return proof, false, err
	}
	switch played := s.score(proof.Entry, field); {
	case given() != before:
		err = errors.New("Prove changed an entry that it was given; copy it first")
	case strayed.Load():
		err = errors.New("Prove reports progress outside 0 to 1")
	case !near(played, proof.Score, 1e-6):
		err = fmt.Errorf("the proof's score is %.6g, but %s totals %.6g in %v by Play", proof.Score, s.game.Format(proof.Entry), played, s.info.Ranking)
	case exceeds(s.score(start, field), played):
		err = fmt.Errorf("the reply %s is worse than the start %s", s.game.Format(proof.Entry), s.game.Format(start))
	case exceeds(proof.Score, proof.Bound), proof.Proved && exceeds(proof.Bound, proof.Score), !proof.Proved && proof.Score >= proof.Bound:
		err = fmt.Errorf("the score is %.6g, the bound %.6g and Proved %t; Proved means that the score has reached the bound", proof.Score, proof.Bound, proof.Proved)
	}
	return proof, inTime, err
}

func (s subject[E]) checkMixer() error {
	mixer, genomes := s.game.Mixer, s.genomes()
	if len(genomes) == 0 {
		return nil
	}
	if _, ok := mixer.Mix(genomes[:1], []float64{0}); ok {
		return errors.New("Mix must return false if no weight is positive")
	}
	for _, entry := range s.entries {
		if s.isGenome(entry) {
			continue
		}
		if _, ok := mixer.Mix([]E{genomes[0], entry}, []float64{1, 1}); ok {
			return fmt.Errorf("Mix must return false for %s, which is no genome", s.game.Format(entry))
		}
	}
	for i := range min(len(genomes), 4) {
		parts := []E{genomes[i], genomes[(i+1)%len(genomes)]}
		if err := s.checkMix(parts, genomes[(i+2)%len(genomes)], seed.For("mixes").Key(i)); err != nil {
			return fmt.Errorf("%s weighted 3 to 1: %w", s.spell(parts...), err)
		}
	}
	return nil
}

func (s subject[E]) checkMix(parts []E, opponent E, seed games.Seed) error {
	before, weights := s.spell(parts...), []float64{3, 1}
	mix, ok := s.game.Mixer.Mix(parts, weights)
	if !ok {
		return errors.New("Mix returns false, though these are genomes")
	}
	if s.spell(parts...) != before || !slices.Equal(weights, []float64{3, 1}) {
		return errors.New("Mix changed what it was given; copy it first")
	}
	s.entries = []E{opponent, mix}
	if err := cmp.Or(s.legal(mix, true), s.checkMatches()); err != nil {
		return err
	}
	mixed := func(seed games.Seed) games.Outcome { return s.game.Play(mix, opponent, seed) }
	drawn := func(seed games.Seed) games.Outcome {
		rng := seed.For("part").Rand()
		return s.game.Play(parts[rng.IntN(4)/3], opponent, seed)
	}
	if err := s.sample(mixed, seed.Key(0)).agrees(s.sample(drawn, seed.Key(1))); err != nil {
		return fmt.Errorf("against %s, as a mix and drawn by weight, %w", s.game.Format(opponent), err)
	}
	return nil
}

func (s subject[E]) checkCarry() error {
	row := slices.Repeat([]float64{3}, s.info.Columns+1)
	entries, change := s.game.Crowd.Carry([][]float64{row, row})
	if len(entries) != 2 || change == "" {
		return fmt.Errorf("two rows of %d numbers give %d entries, and the change %q", len(row), len(entries), change)
	}
	return s.legal(entries[0], true)
}
