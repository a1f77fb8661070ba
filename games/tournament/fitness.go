package tournament

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/stats"
)

// Scores returns the score that [Run] would give each entry, in the entries'
// order, and skips the work behind the rest of a result. In a league it is the
// one-on-one rating in one open division. Test and Team, which do not score
// every entry alike, are refused.
func Scores[E any](ctx context.Context, game games.Game[E], entries []E, opts Options) (scores []float64, err error) {
	defer parallel.Recover(&err)
	if err := opts.checkFitness(); err != nil {
		return nil, err
	}
	if len(entries) < 2 {
		return nil, tooFew(len(entries))
	}
	r := newReferee(ctx, game, opts, entries)
	switch r.Schedule {
	case RoundRobin:
		totals, err := arena.RoundRobin(ctx, r.game, entries, r.arena(r.Progress))
		return scoresOf(totals, func(o games.Outcome) float64 { return stats.RoundScore(r.game.Info.Ranking.Score(o)) }), err
	case League:
		d := division[E]{referee: r, kind: oneOnOne, name: open, entries: entries}
		rater, err := d.play(ctx, r.Progress, func(int, *fixture) {})
		if err != nil {
			return nil, err
		}
		return scoresOf(rater.entrants, func(r ratedEntrant) float64 { return stats.RoundScore(r.rating) }), nil
	}
	stages, _, err := r.playStages(ctx, entries, r.Progress)
	return scoresOf(stages, Stages.score), err
}

// ScoresAgainst returns the score of each candidate if it alone joined the field, as
// the first entrant. All candidates get the same luck, and it plays only the
// bouts that bear on their scores.
//
// In a league, where eight random opponents would say little, it returns what
// the rating comes to on average: the mean worth of a battle with each entry of
// the field, as if all were rated 0.
func ScoresAgainst[E any](ctx context.Context, game games.Game[E], candidates, field []E, opts Options) (scores []float64, err error) {
	defer parallel.Recover(&err)
	if err := opts.checkFitness(); err != nil {
		return nil, err
	}
	if len(field) == 0 {
		return nil, errors.New("scoring needs a field of at least 1 entry")
	}
	r := newReferee(ctx, game, opts, slices.Concat(candidates, field))
	t := newFieldScorer(r, field)
	score := t.staged
	switch r.Schedule {
	case RoundRobin:
		score = t.roundRobin
	case League:
		score = t.league
	case Complete:
		if err := t.playField(ctx); err != nil {
			return nil, err
		}
	}
	scores = make([]float64, len(candidates))
	err = r.each(ctx, len(candidates), float64(len(field))*r.meetingCost(), r.Progress, func(i int) (err error) {
		scores[i], err = score(ctx, candidates[i])
		return err
	})
	return scores, err
}

func (o Options) checkFitness() error {
	if o.Schedule == Test || o.Schedule == Team {
		return fmt.Errorf("the %s schedule cannot be a fitness; choose from %s, %s, %s, %s", o.Schedule, RoundRobin, Basic, Complete, League)
	}
	return o.Check()
}

func scoresOf[T any](items []T, score func(T) float64) []float64 {
	scores := make([]float64, len(items))
	for i, item := range items {
		scores[i] = score(item)
	}
	return scores
}

// A fieldScorer is a tournament among a field, whose first seat is vacant for each candidate in turn.
type fieldScorer[E any] struct {
	referee[E]
	seats  scoredRoundRobin[E] // a copy of the field's first entry keeps the vacant seat
	batch  games.Batch[E]
	groups []int   // those that the first seat is drawn for
	others []tally // the bouts without it, which only Complete needs
}

func newFieldScorer[E any](r referee[E], field []E) *fieldScorer[E] {
	entries := slices.Concat(field[:1], field)
	t := &fieldScorer[E]{referee: r, seats: scoredRoundRobin[E]{r.game, entries, r.game.Info.Ranking.Score}}
	if r.Schedule == Basic || r.Schedule == Complete {
		t.seats = r.duels(entries)
	}
	if r.Schedule == League && r.hasPoints() && !r.ranksByPoints() {
		t.batch = games.PlainBatch(r.game, entries) // the game's own may leave out the points
	} else {
		t.batch = arena.NewBatch(r.ctx, t.seats.game, entries, r.Repeats)
	}
	groups := r.draw(len(entries))
	for g := range groups.count {
		if members, _ := groups.group(g); slices.Contains(members[:], 0) {
			t.groups = append(t.groups, g)
		}
	}
	return t
}

// playField works out the bouts that no candidate changes, which decide the
// score that gets one into the Winners' Circle.
func (t *fieldScorer[E]) playField(ctx context.Context) (err error) {
	t.others, _, err = t.playOpening(ctx, t.seats.entries, nil)
	if err != nil {
		return err
	}
	for i, keeper := range t.tallies(t.seats.entries[0]) {
		t.others[i].solo -= keeper.solo
		t.others[i].group -= keeper.group
		t.others[i].drawn -= keeper.drawn
	}
	return nil
}

// meetAll returns a candidate's total against the field, and adds to theirs unless it is nil.
func (t *fieldScorer[E]) meetAll(candidate E, theirs []games.Outcome) games.Outcome {
	rows := []games.Row[E]{{Entry: candidate, Seed: t.Seed.Key(0), From: 1, To: len(t.seats.entries)}}
	t.batch.Play(rows, t.Repeats, theirs)
	return rows[0].Total
}

func (t *fieldScorer[E]) roundRobin(_ context.Context, candidate E) (float64, error) {
	return stats.RoundScore(t.seats.score(t.meetAll(candidate, nil))), nil
}

// tallies returns what everyone earns in the duels and groups that a candidate is in.
func (t *fieldScorer[E]) tallies(candidate E) []tally {
	n := len(t.seats.entries)
	tallies := make([]tally, n)
	var theirs []games.Outcome
	if t.Schedule == Complete {
		theirs = make([]games.Outcome, n)
	}
	total := t.meetAll(candidate, theirs)
	for i, outcome := range theirs {
		tallies[i].solo = int64(t.seats.score(outcome))
	}
	tallies[0].solo = int64(t.seats.score(total))
	for _, g := range t.groups {
		members, seed := t.draw(n).group(g)
		addGroup(tallies, members, t.group(t.seat(candidate, members[:]), seed, groupBouts))
	}
	return tallies
}

// seat returns the entries of some entrants, the candidate among them.
func (t *fieldScorer[E]) seat(candidate E, entrants []int) []E {
	entries := pick(t.seats.entries, entrants)
	entries[slices.Index(entrants, 0)] = candidate
	return entries
}

func (t *fieldScorer[E]) staged(ctx context.Context, candidate E) (float64, error) {
	tallies := t.tallies(candidate)
	for i, other := range t.others {
		tallies[i].solo += other.solo
		tallies[i].group += other.group
		tallies[i].drawn += other.drawn
	}
	stages := t.normalise(tallies)
	if t.Schedule == Basic {
		return stages[0].score(), nil
	}
	var err error
	if circle := topSix(stages); slices.Contains(circle, 0) {
		alone := t.referee
		alone.Workers = 1 // the other candidates have the other cores
		err = alone.playCircle(ctx, t.seat(candidate, circle), circle, stages, nil)
	}
	return stages[0].score(), err
}

func (t *fieldScorer[E]) league(_ context.Context, candidate E) (float64, error) {
	field, theirs := t.seats.entries[1:], make([]games.Outcome, len(t.seats.entries))
	t.meetAll(candidate, theirs)
	var worth float64
	for j, enemy := range field {
		scores, err := t.battleScores(candidate, enemy, theirs[1+j].Flip())
		if err != nil {
			return 0, err
		}
		worth += margin(counted(scores[0]), counted(scores[1]))
	}
	return stats.RoundScore(worth / float64(len(field))), nil
}
