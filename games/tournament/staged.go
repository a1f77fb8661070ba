package tournament

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/progress"
)

// staged plays Complete or Basic. The bout counts and scale factors in this
// file are those of RoboWar 4.5, whose D is Repeats and whose G is Groups.
func (c *contest[E]) staged(ctx context.Context, result *Result) error {
	n := len(c.entries)
	var recordsCost float64
	if c.game.GroupPlayer != nil {
		recordsCost = pairs(n) * c.meetingCost()
	}
	parts := progress.Func(c.Progress).Split(c.openingCost(n)+c.circleCost(n), recordsCost, c.finishCost(n))
	stages, records, err := c.playStages(ctx, c.entries, parts[0])
	if err == nil && c.game.GroupPlayer != nil {
		// The game's own verdicts on the same duels.
		records, err = arena.RoundRobin(ctx, c.bouts(), c.entries, c.arena(parts[1]))
	}
	if err != nil {
		return err
	}
	result.RankedBy = "solo + group"
	if c.Schedule == Complete {
		result.RankedBy += " + Winners' Circle"
	}
	result.Standings = make([]Standing, n)
	for i := range stages {
		result.Standings[i] = c.standing(i, records[i], stages[i].score())
		result.Standings[i].Stages = &stages[i]
	}
	rank(result.Standings, false)
	result.noteTooFewForGroups(n)
	return c.duels(c.entries).finish(ctx, result, false, c.Options, parts[2])
}

func (r *Result) noteTooFewForGroups(n int) {
	if n < groupSize {
		r.Notes = append(r.Notes, fmt.Sprintf("groups need %d entrants and there are %d, so only duels count", groupSize, n))
	}
}

func (s Stages) score() float64 { return float64(s.Solo + s.Group + s.CircleSolo + s.CircleGroup) }

// playStages returns each entry's scores, and its total in the first duels.
func (r *referee[E]) playStages(ctx context.Context, entries []E, report progress.Func) ([]Stages, []games.Outcome, error) {
	parts := report.Split(r.openingCost(len(entries)), r.circleCost(len(entries)))
	tallies, totals, err := r.playOpening(ctx, entries, parts[0])
	if err != nil {
		return nil, nil, err
	}
	stages := r.normalise(tallies)
	if r.Schedule == Complete {
		circle := topSix(stages)
		err = r.playCircle(ctx, pick(entries, circle), circle, stages, parts[1])
	}
	return stages, totals, err
}

func (r *referee[E]) openingCost(n int) float64 {
	return pairs(n)*r.meetingCost() + r.groupsCost(r.draw(n))
}

// playOpening plays the duels and the groups, in which everyone takes part.
func (r *referee[E]) playOpening(ctx context.Context, entries []E, report progress.Func) ([]tally, []games.Outcome, error) {
	n, duels := len(entries), r.duels(entries)
	parts := report.Split(pairs(n)*r.meetingCost(), r.groupsCost(r.draw(n)))
	totals, err := arena.RoundRobin(ctx, duels.game, entries, r.arena(parts[0]))
	if err != nil {
		return nil, nil, err
	}
	tallies := make([]tally, n)
	for i, total := range totals {
		tallies[i].solo = int64(duels.score(total))
	}
	return tallies, totals, r.playGroups(ctx, entries, r.draw(n), tallies, parts[1])
}

// normalise scales each group score to raw·D(n−1)/(12F), F being the groups that the entrant was drawn for.
func (o Options) normalise(tallies []tally) []Stages {
	stages := make([]Stages, len(tallies))
	for i, t := range tallies {
		stages[i].Solo = t.solo
		if t.drawn > 0 {
			stages[i].Group = scale(t.group, o.duelsEach(len(tallies)), 12*t.drawn)
		}
	}
	return stages
}

// duelsEach returns D(n−1).
func (o Options) duelsEach(n int) int64 { return int64(o.Repeats) * int64(n-1) }

// scale returns raw·times/over rounded down, with no overflow on the way.
func scale(raw, times, over int64) int64 {
	high, low := bits.Mul64(uint64(raw), uint64(times))
	quotient, _ := bits.Div64(high, low, uint64(over))
	return int64(quotient)
}

// topSix returns the entrants with the highest scores, best first. A tie goes to the earlier.
func topSix(stages []Stages) []int {
	top := make([]int, 0, groupSize+1)
	for i := range stages {
		at := len(top)
		for at > 0 && stages[i].score() > stages[top[at-1]].score() {
			at--
		}
		top = slices.Insert(top, at, i)[:min(len(top)+1, groupSize)]
	}
	return top
}

// The Winners' Circle plays ⌊8D/3⌋ bouts per pair, and 96G bouts as a group.
func (o Options) circleDuels() int { return 8 * o.Repeats / 3 }

const circleBouts = 96

func (r *referee[E]) circleCosts(n int) (duels, group float64) {
	if r.Schedule != Complete {
		return 0, 0
	}
	if n >= groupSize {
		group = r.unbatchedCost(groupSize, circleBouts) * float64(r.Groups)
	}
	return pairs(min(n, groupSize)) * r.boutsCost(r.circleDuels()), group
}

func (r *referee[E]) circleCost(n int) float64 {
	duels, group := r.circleCosts(n)
	return duels + group
}

// playCircle plays the Winners' Circle among the entries of the entrants in
// circle, and writes their scores into everyone's stages.
func (r *referee[E]) playCircle(ctx context.Context, entries []E, circle []int, stages []Stages, report progress.Func) error {
	n, duels := len(stages), r.duels(entries)
	parts := report.Split(r.circleCosts(n))
	opts := r.arena(parts[0])
	opts.Seed, opts.Repeats = r.Seed.For("circle duels"), r.circleDuels()
	totals, err := arena.RoundRobin(ctx, duels.game, entries, opts)
	if err != nil {
		return err
	}
	for k, i := range circle {
		stages[i].InCircle = true
		stages[i].CircleSolo = scale(int64(duels.score(totals[k])), 3*int64(n-1), 80)
	}
	if n < groupSize {
		return nil
	}
	sessions := make([][groupSize]int64, r.Groups)
	seed := r.Seed.For("circle group")
	err = r.each(ctx, len(sessions), r.unbatchedCost(groupSize, circleBouts), parts[1], func(s int) error {
		sessions[s] = r.group(entries, seed.Key(s), circleBouts)
		return nil
	})
	for k, i := range circle {
		var raw int64
		for _, scores := range sessions {
			raw += scores[k]
		}
		stages[i].CircleGroup = scale(raw, r.duelsEach(n), 384*int64(r.Groups))
	}
	return err
}
