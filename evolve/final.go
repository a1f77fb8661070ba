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
		verdicts, err = f.Judge(timed, shortlist)
	}
	if result.Hurried = errors.Is(err, errEnough); result.Hurried {
		hasty, cancel := context.WithTimeoutCause(ctx, search.Grace, errEnough)
		defer cancel()
		verdicts, err = f.JudgeInHaste(hasty, append(shortlist, r.champions[r.generation()])[0])
		if errors.Is(err, errEnough) {
			verdicts, err = []final.Verdict[E]{final.Verdict[E](r.leaders()[0])}, nil
		}
	}
	if err != nil {
		return err
	}
	result.Matches += f.Matches()
	slices.SortStableFunc(verdicts, func(a, b final.Verdict[E]) int { return cmp.Compare(b.Fitness, a.Fitness) })
	for _, verdict := range choose.IdeasOf(r.game, verdicts, func(v final.Verdict[E]) E { return v.Entry }, *r.Finalists) {
		if err := r.checkScore(verdict.Entry, verdict.Fitness); err != nil {
			return err
		}
		result.Best = append(result.Best, Finalist[E](verdict))
	}
	return nil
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
