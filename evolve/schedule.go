package evolve

import (
	"context"
	"math"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/tournament"
)

func (s *Settings) league() bool { return s.Schedule == tournament.League }

// scheduleRepeats returns the matches that a pair plays in the schedule as published.
func (s *Settings) scheduleRepeats() int { return pick(s.league(), 40, 10) }

// groupCost returns roughly what a schedule's group bouts cost an entrant, in matches.
func (s *Settings) groupCost(t task) float64 {
	// A melee of six costs far more than batched duels; elsewhere a group plays its 15 pairs.
	bout := pick(t.brawls, 160.0, 15)
	switch s.Schedule {
	case tournament.Basic:
		return 216 * bout
	case tournament.Complete:
		return 500 * bout
	}
	return 0
}

func (r *run[E]) scheduleOptions(seed games.Seed) tournament.Options {
	return tournament.Options{
		Schedule: r.Schedule, Scoring: r.Scoring,
		Seed: seed, Repeats: r.Repeats, Workers: r.Workers,
	}
}

// perDuel turns scores in a tournament into fitness. A rating is a mean already.
func (r *run[E]) perDuel(scores []float64, opponents int) []float64 {
	if !r.league() {
		for i := range scores {
			scores[i] /= float64(opponents * r.Repeats)
		}
	}
	return scores
}

// enter returns each entry's fitness if it alone joined a tournament of the opponents.
func (r *run[E]) enter(ctx context.Context, entries, opponents []E, seed games.Seed) ([]float64, error) {
	scores, err := tournament.ScoresAgainst(ctx, r.game, entries, opponents, r.scheduleOptions(seed))
	return r.perDuel(scores, len(opponents)), err
}

// trialBySchedule is trial for a tournament format. Its tally counts duels alone.
func (r *run[E]) trialBySchedule(ctx context.Context, entries []E, against opposition[E]) (fitness []float64, played tally, err error) {
	fitness = make([]float64, len(entries))
	credit := func(scores []float64, meetings int) {
		for i := range fitness {
			fitness[i] += float64(r.weight() * scores[i])
		}
		played.matches += float64(meetings * r.Repeats)
	}
	switch all := slices.Concat(entries, against.archive); {
	case !r.coevolves():
	case len(entries) <= r.Sample+1 && !r.league(): // a league's few pairings would say little
		scores, err := tournament.Scores(ctx, r.game, all, r.scheduleOptions(r.seed("schedule")))
		if err != nil {
			return nil, played, err
		}
		credit(r.perDuel(scores, len(all)-1), len(all)*(len(all)-1)/2)
	default:
		panel := slices.Concat(drawn(entries, r.Sample, r.seed("panel")), against.archive)
		scores, err := r.enter(ctx, entries, panel, r.seed("schedule"))
		if err != nil {
			return nil, played, err
		}
		credit(scores, len(entries)*len(panel))
	}
	if against.field != nil {
		scores, err := r.enter(ctx, entries, against.field.Entries, r.seed("field"))
		if err != nil {
			return nil, played, err
		}
		credit(scores, len(entries)*len(against.field.Entries))
	}
	return fitness, played, nil
}

// judgeBySchedule is judge for a tournament format: the mean of fresh tournaments.
func (r *run[E]) judgeBySchedule(ctx context.Context, entries, opponents []E) ([]Finalist[E], error) {
	cost := r.entryCost(r.task, len(opponents)) * float64(len(entries))
	tournaments := clamp(r.effort()*expectBudget/cost, 10, 200)
	scores := make([]moments, len(entries))
	for t := range tournaments {
		fitness, err := r.enter(ctx, entries, opponents, r.seed("final").Key(t))
		if err != nil {
			return nil, err
		}
		for i := range scores {
			scores[i].add(fitness[i])
		}
		r.report(0.5 + 0.5*float64(t+1)/float64(tournaments))
	}
	// Student's t at 95%, to within 0.04 for ten samples or more.
	t95 := 1.96 + 2.4/float64(tournaments-1)
	finalists := make([]Finalist[E], len(entries))
	for i, score := range scores {
		margin := t95 * score.deviation() / math.Sqrt(float64(tournaments-1))
		finalists[i] = Finalist[E]{entries[i], score.mean(), "sampled, " + string(r.Schedule) + " schedule", margin}
	}
	return finalists, nil
}
