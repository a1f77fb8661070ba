package tournament

import (
	"context"
	"fmt"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/progress"
	"github.com/contender/contender/internal/text"
)

// A leagueKind is one of the two leagues that every entrant plays in.
type leagueKind string

const (
	oneOnOne leagueKind = "one-on-one"
	melee    leagueKind = "melee"
)

// meleeSize is the most entrants in a group of the melee league.
const meleeSize = 10

// A division is one league among at least two entries.
type division[E any] struct {
	referee[E]
	kind    leagueKind
	name    Division
	entries []E
	sizes   []int // that scores are divided by, in femto alone
}

// A fixture is a battle between two of a division's entries. Once it is played,
// its outcome's points are their scores.
type fixture struct {
	a, b    int
	seed    games.Seed
	outcome games.Outcome
}

// play plays every season, shows each battle to observe, and returns the ratings.
func (d *division[E]) play(ctx context.Context, report progress.Func, observe func(season int, f *fixture)) (*rater, error) {
	rater := newRater(len(d.entries))
	leftOver := nobody
	for season := 1; season <= d.Seasons; season++ {
		seed := d.Seed.For(string(d.kind)).For(string(d.name)).Key(season)
		order := shuffled(len(d.entries), seed.For("draw"))
		var groups [][]int
		if d.kind == melee {
			groups = nearEqualGroups(order)
		} else {
			groups, leftOver = pairUp(order, leftOver)
		}
		fixtures, err := d.playSeason(ctx, groups, seed, report.Step(season-1, d.Seasons))
		if err != nil {
			return nil, err
		}
		for _, f := range fixtures {
			a, b := counted(f.outcome.Points[0]), counted(f.outcome.Points[1])
			if d.sizes != nil {
				a, b = a/float64(d.sizes[f.a]), b/float64(d.sizes[f.b])
				f.outcome.Points = [2]float64{a, b}
			}
			rater.battle(f.a, f.b, a, b)
			observe(season, &f)
		}
		rater.endSeason()
	}
	return rater, nil
}

func shuffled(n int, seed games.Seed) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	rng := seed.Rand()
	rng.Shuffle(n, func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
}

const nobody = -1

// pairUp pairs entrants in their order. Whoever was left over last season plays
// two opponents in this one, and then nobody is left over.
func pairUp(order []int, owed int) (pairings [][]int, leftOver int) {
	if owed != nobody {
		order = slices.DeleteFunc(order, func(i int) bool { return i == owed })
		pairings, order = [][]int{{owed, order[0]}, {owed, order[1]}}, order[2:]
	}
	for ; len(order) >= 2; order = order[2:] {
		pairings = append(pairings, order[:2])
	}
	if len(order) == 1 {
		return pairings, order[0]
	}
	return pairings, nobody
}

// nearEqualGroups cuts entrants into as few groups of up to ten as it can, whose sizes differ by one at most.
func nearEqualGroups(order []int) [][]int {
	groups := make([][]int, (len(order)+meleeSize-1)/meleeSize)
	for g := range groups {
		size := len(order) / (len(groups) - g)
		groups[g], order = order[:size], order[size:]
	}
	return groups
}

// playSeason returns the battle of every pair in every group.
func (d *division[E]) playSeason(ctx context.Context, groups [][]int, seed games.Seed, report progress.Func) ([]fixture, error) {
	starts := make([]int, len(groups)+1)
	for g, group := range groups {
		starts[g+1] = starts[g] + int(pairs(len(group)))
	}
	fixtures := make([]fixture, 0, starts[len(groups)])
	for _, group := range groups {
		for k, a := range group {
			for _, b := range group[k+1:] {
				fixtures = append(fixtures, fixture{a: a, b: b, seed: seed.Key(len(fixtures))})
			}
		}
	}
	if d.kind == melee && d.game.GroupPlayer != nil {
		return fixtures, d.each(ctx, len(groups), d.unbatchedCost(meleeSize, d.Repeats), report, func(g int) error {
			d.playMelees(ctx, pick(d.entries, groups[g]), fixtures[starts[g]:starts[g+1]])
			return context.Cause(ctx)
		})
	}
	meet := d.game.Meet
	return fixtures, d.each(ctx, len(fixtures), d.unbatchedCost(2, d.Repeats), report, func(k int) (err error) {
		f := &fixtures[k]
		a, b := d.entries[f.a], d.entries[f.b]
		f.outcome = meet(a, b, f.seed, d.Repeats)
		f.outcome.Points, err = d.battleScores(a, b, f.outcome)
		return err
	})
}

// playMelees plays a group's melees and counts them as all of its pairs, which are
// in the order of playSeason. A round scores 2 for outliving the other, and 1
// for lasting as long.
func (d *division[E]) playMelees(ctx context.Context, group []E, fixtures []fixture) {
	fates := make([]games.Fate, len(group))
	for round := 0; round < d.Repeats && ctx.Err() == nil; round++ {
		d.game.GroupPlayer.Melee(group, everyoneAlone[:len(group)], fixtures[0].seed.Key(round), fates)
		next := 0
		for k, a := range fates {
			for _, b := range fates[k+1:] {
				fixtures[next].outcome.Add(games.Decide(float64(lasted(a)), float64(lasted(b))))
				next++
			}
		}
	}
	for k := range fixtures {
		fixtures[k].outcome.Points = winPoints(fixtures[k].outcome)
	}
}

// battleScores returns the scores of a battle between a and b.
func (r *referee[E]) battleScores(a, b E, outcome games.Outcome) ([2]float64, error) {
	scores := r.points(outcome)
	if !validScore(scores[0]) || !validScore(scores[1]) {
		return scores, fmt.Errorf("a league rates the ratio of two scores, which cannot be below 0, but %s against %s scored %v to %v",
			text.Quote(r.game.Format(a)), text.Quote(r.game.Format(b)), scores[0], scores[1])
	}
	return scores, nil
}
