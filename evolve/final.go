package evolve

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/evolve/internal/final"
	"github.com/contender/contender/evolve/internal/ga"
	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/evolve/outlook"
)

// holdFinal fills in the result's best entries and their opponents. If time runs
// out, only the entry that leads by then is judged, if even that can be done in time.
func (r *run[E]) holdFinal(ctx context.Context, result *Result[E]) error {
	if *r.Finalists == 0 {
		return nil
	}
	f := r.newFinal(result.Population)
	result.Opponents = f.Opponents()
	timed, cancel := r.timed(ctx, overtime)
	defer cancel()
	var verdicts []final.Verdict[E]
	shortlist, err := f.Shortlist(timed)
	if err == nil {
		verdicts, result.Outlook, err = r.judge(timed, f, shortlist)
	}
	if result.Hurried = errors.Is(err, errEnough); result.Hurried {
		verdicts, result.Outlook, err = r.judgeInHaste(ctx, f, append(shortlist, r.champions[r.generation()])[0])
	}
	if err != nil {
		return err
	}
	result.Matches += f.Matches()
	for _, verdict := range verdicts {
		if err := r.checkScore(verdict.Entry, verdict.Fitness); err != nil {
			return err
		}
		result.Best = append(result.Best, Finalist[E](verdict))
	}
	return nil
}

// judge returns the finalists in order: by their fitness, or for a contest by their outlook.
func (r *run[E]) judge(ctx context.Context, f *final.Final[E], shortlist []E) ([]final.Verdict[E], *outlook.Summary, error) {
	if r.contest == nil {
		verdicts, err := f.Judge(ctx, shortlist)
		slices.SortStableFunc(verdicts, func(a, b final.Verdict[E]) int { return cmp.Compare(b.Fitness, a.Fitness) })
		return choose.IdeasOf(r.game, verdicts, func(v final.Verdict[E]) E { return v.Entry }, *r.Finalists), nil, err
	}
	chosen, err := f.Choose(ctx, shortlist, *r.contest)
	if err != nil {
		return nil, nil, err
	}
	verdicts, err := f.Judge(ctx, chosen)
	if err != nil {
		return nil, nil, err
	}
	summary, err := r.assess(ctx, chosen)
	return verdicts, summary, err
}

// judgeInHaste is judge for the leader alone, when time is up.
func (r *run[E]) judgeInHaste(ctx context.Context, f *final.Final[E], leader E) (verdicts []final.Verdict[E], summary *outlook.Summary, err error) {
	hasty, cancel := context.WithTimeoutCause(ctx, search.Grace, errEnough)
	defer cancel()
	if verdicts, err = f.JudgeInHaste(hasty, leader); errors.Is(err, errEnough) {
		return []final.Verdict[E]{final.Verdict[E](r.leaders()[0])}, nil, nil
	}
	if err == nil && r.contest != nil {
		if summary, err = r.assess(hasty, []E{leader}); errors.Is(err, errEnough) {
			err = nil
		}
	}
	return verdicts, summary, err
}

func (r *run[E]) newFinal(population []E) *final.Final[E] {
	f := &final.Final[E]{
		Game: r.game, Population: population, Champions: r.champions, Start: r.start, Finalists: *r.Finalists, Polish: *r.Polish,
		Bred: r.generationCost(r.task) * float64(len(r.history)),
		Seed: r.seed, Repeats: r.Repeats, Workers: r.Workers,
	}
	_, f.Progress = r.stages()
	if r.rules.Field != nil {
		f.Field = r.rules.Field.Entries
	}
	if r.scheduled() {
		f.Schedule = &final.Schedule[E]{Name: string(r.Schedule), Enter: r.rules.Enter, Cost: func(opponents int) float64 { return r.entryCost(r.task, opponents) }}
	}
	return f
}

// leaders returns the last generation's best ideas with the fitness they had in it.
func (r *run[E]) leaders() []Finalist[E] {
	var best []Finalist[E]
	for _, m := range choose.IdeasOf(r.game, ga.Ranked(r.members), func(m ga.Member[E]) E { return m.Entry }, *r.Finalists) {
		best = append(best, Finalist[E]{Entry: m.Entry, Fitness: m.Fitness, Method: "provisional, not scored again"})
	}
	return best
}
