package evolve

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/evolve/internal/ga"
	"github.com/contender/contender/internal/arena"
)

const (
	mostCandidates = 500 // from the population, and again from the champions
	mostJudged     = 64  // unless more finalists are wanted
	mostJurors     = 500 // in coevolution, from the population and again from the champions

	// leastOvertime is how long after Control.Time a final may always go on.
	leastOvertime = 2 * time.Second
)

// final chooses the best distinct ideas. Candidates are screened on fresh
// matches and the leading ones polished; a shortlist is then judged on matches
// that no choice has yet depended on, exactly where the game allows. If time
// runs out, only the entry that leads by then is judged.
func (r *run[E]) final(ctx context.Context, result *Result[E]) error {
	if *r.Finalists == 0 {
		return nil
	}
	jury := r.jury()
	opponents := jury.Entries
	if r.rules.Field == nil {
		affordable := r.effort() * expectBudget / r.task.judgingCost(len(opponents)) / float64(*r.Finalists)
		opponents = choose.Spaced(opponents, clamp(affordable, 8, pick(r.scheduled(), 60, len(opponents))))
	}
	timed, cancel := r.timed(ctx, max(leastOvertime, r.Time/5))
	defer cancel()
	var judged []Finalist[E]
	shortlist, err := r.shortlist(timed, jury, len(opponents))
	if err == nil {
		judged, err = r.judge(timed, shortlist, opponents)
	}
	if result.Hurried = errors.Is(err, errEnough); result.Hurried {
		judged, err = r.judge(ctx, slices.Concat(shortlist, r.champions[r.generation():])[:1], opponents)
	}
	if err != nil {
		return err
	}
	slices.SortStableFunc(judged, func(a, b Finalist[E]) int { return cmp.Compare(b.Fitness, a.Fitness) })
	result.Opponents, result.Best = opponents, choose.IdeasOf(r.game, judged, func(f Finalist[E]) E { return f.Entry }, *r.Finalists)
	return nil
}

// effort returns the share of its budgets that the final gets, so that a short search has a short final.
func (r *run[E]) effort() float64 {
	searched := r.entryCost(r.task, r.opponentCount(r.task)) * float64(r.Population) * float64(len(r.history))
	return max(0.05, min(searched/(searchBudget/4), 1))
}

// jury returns the opponents that finalists are chosen against. In coevolution
// it spans the whole run, so that an entry cannot win by answering the latest fashion.
func (r *run[E]) jury() *arena.Field[E] {
	if r.rules.Field != nil {
		return arena.NewField(r.game, r.rules.Field.Entries)
	}
	population := choose.Drawn(ga.Entries(r.members), min(len(r.champions), mostJurors), r.seed("jury"))
	return arena.NewField(r.game, slices.Concat(choose.Spaced(r.champions, mostJurors), population))
}

// shortlist returns the entries worth judging against so many opponents, the
// most promising first. With an error, it returns any that it had ranked.
func (r *run[E]) shortlist(ctx context.Context, jury *arena.Field[E], opponents int) ([]E, error) {
	population := r.ranked()
	champions := choose.Spaced(r.champions, mostCandidates)
	slices.Reverse(champions)
	// The ideas further down a large population are worth more than the variations at its top.
	candidates := choose.Unique(r.game, choose.Ideas(r.game, population, 4**r.Finalists), population[:min(mostCandidates, len(population))], champions)
	if r.scheduled() {
		return choose.Unique(r.game, champions[:1], choose.Ideas(r.game, candidates, 2**r.Finalists)), nil
	}
	if *r.Polish && r.rules.Field != nil {
		swept, err := r.sweep(ctx, jury.Entries)
		if err != nil {
			return nil, err
		}
		candidates = choose.Unique(r.game, candidates, swept)
	}
	screen := race[E]{run: r, jury: jury, seed: r.seed("screen")}
	candidates, _, err := screen.rank(ctx, candidates, r.effort()*screenBudget)
	if err != nil {
		return nil, err
	}
	// Judging the best start entry too means that nothing worse than it is reported first.
	start, _, err := screen.rank(ctx, choose.Unique(r.game, r.start), r.effort()*screenBudget/3)
	if err != nil {
		return candidates, err
	}
	var polished []E
	if *r.Polish {
		if polished, err = r.polishAll(ctx, choose.Ideas(r.game, candidates, *r.Finalists), jury); err != nil {
			return polished, err
		}
		screen.seed = r.seed("screen again")
		again, _, err := screen.rank(ctx, choose.Unique(r.game, polished), r.effort()*screenBudget/3)
		if err != nil {
			return polished, err
		}
		polished = again
	}
	needed := choose.Unique(r.game, choose.Ideas(r.game, slices.Concat(polished, candidates), *r.Finalists), start[:min(1, len(start))])
	// What is left of the budget goes to runners-up, whom judging may prefer.
	affordable := clamp(r.effort()*expectBudget/2/(r.task.judgingCost(opponents)*float64(opponents)), 0, mostJudged)
	list := choose.Unique(r.game, needed, polished, candidates)
	return list[:min(len(list), max(len(needed), affordable))], nil
}

// judge scores entries as the score command does.
func (r *run[E]) judge(ctx context.Context, entries, opponents []E) ([]Finalist[E], error) {
	if r.scheduled() {
		return r.judgeBySchedule(ctx, entries, opponents)
	}
	estimates, err := arena.Expect(ctx, r.game, entries, opponents, arena.Options{
		Seed: r.seed("final"), Workers: r.Workers, Repeats: pick(r.task.series && !r.task.certain, r.Repeats, 0),
		Progress: func(share float64) { r.report(0.5 + share/2) },
	})
	if err != nil {
		return nil, err
	}
	finalists := make([]Finalist[E], len(entries))
	for i, e := range estimates {
		finalists[i] = Finalist[E]{entries[i], arena.PerMatch(r.game.Info.Ranking, e.Outcome), arena.Method(r.game, e.Sampled), e.Margin / math.Round(e.Matches())}
		if err := r.checkScore(entries[i], finalists[i].Fitness); err != nil {
			return nil, err
		}
	}
	return finalists, nil
}

// leaders returns the last generation's best ideas with the fitness they had in it.
func (r *run[E]) leaders() []Finalist[E] {
	var best []Finalist[E]
	for _, m := range choose.IdeasOf(r.game, ga.Ranked(r.members), func(m ga.Member[E]) E { return m.Entry }, *r.Finalists) {
		best = append(best, Finalist[E]{Entry: m.Entry, Fitness: m.Fitness, Method: "provisional, not scored again"})
	}
	return best
}

// judgeBySchedule is judge for a tournament format: the mean of fresh tournaments.
func (r *run[E]) judgeBySchedule(ctx context.Context, entries, opponents []E) ([]Finalist[E], error) {
	cost := r.entryCost(r.task, len(opponents)) * float64(len(entries))
	tournaments := clamp(r.effort()*expectBudget/cost, 10, 200)
	scores := make([]moments, len(entries))
	for t := range tournaments {
		fitness, err := r.rules.Enter(ctx, entries, opponents, r.seed("final").Key(t))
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

func (r *run[E]) report(share float64) {
	_, final := r.stages()
	final.Report(share)
}
