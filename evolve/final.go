package evolve

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/contender/contender/internal/arena"
)

const (
	mostCandidates = 500 // from the population, and again from the champions
	mostJudged     = 64  // unless more finalists are wanted
	mostJurors     = 500 // in coevolution, from the population and again from the champions
)

// final chooses the best distinct ideas. Candidates are screened on fresh
// matches and the leading ones polished; a shortlist is then judged on matches
// that no choice has yet depended on, exactly where the game allows.
func (r *run[E]) final(ctx context.Context) (opponents []E, best []Finalist[E], err error) {
	if *r.Finalists == 0 {
		return nil, nil, nil
	}
	jury := r.jury()
	opponents = jury.Entries
	if r.field == nil {
		affordable := r.effort() * expectBudget / r.task.judgingCost(len(opponents)) / float64(*r.Finalists)
		opponents = spaced(opponents, clamp(affordable, 8, pick(r.scheduled(), 60, len(opponents))))
	}
	shortlist, err := r.shortlist(ctx, jury, len(opponents))
	if err != nil {
		return nil, nil, err
	}
	judged, err := r.judge(ctx, shortlist, opponents)
	if err != nil {
		return nil, nil, err
	}
	slices.SortStableFunc(judged, func(a, b Finalist[E]) int { return cmp.Compare(b.Fitness, a.Fitness) })
	return opponents, ideas(r, judged, func(f Finalist[E]) E { return f.Entry }, *r.Finalists), nil
}

// effort returns the share of its budgets that the final gets, so that a short search has a short final.
func (r *run[E]) effort() float64 {
	searched := r.entryCost(r.task, r.opponentCount(r.task)) * float64(r.Population) * float64(len(r.history))
	return max(0.05, min(searched/(searchBudget/4), 1))
}

// jury returns the opponents that finalists are chosen against. In coevolution
// it spans the whole run, so that an entry cannot win by answering the latest fashion.
func (r *run[E]) jury() *arena.Field[E] {
	if r.field != nil {
		return arena.NewField(r.game, r.field.Entries)
	}
	population := drawn(entriesOf(r.members), min(len(r.champions), mostJurors), r.seed("jury"))
	return arena.NewField(r.game, slices.Concat(spaced(r.champions, mostJurors), population))
}

// shortlist returns the entries worth judging against so many opponents.
func (r *run[E]) shortlist(ctx context.Context, jury *arena.Field[E], opponents int) ([]E, error) {
	population := entriesOf(ranked(r.members))
	champions := spaced(r.champions, mostCandidates)
	slices.Reverse(champions)
	// The ideas further down a large population are worth more than the variations at its top.
	candidates := r.unique(r.ideas(population, 4**r.Finalists), population[:min(mostCandidates, len(population))], champions)
	if r.scheduled() {
		return r.unique(champions[:1], r.ideas(candidates, 2**r.Finalists)), nil
	}
	if *r.Polish && r.field != nil {
		swept, err := r.sweep(ctx, jury.Entries)
		if err != nil {
			return nil, err
		}
		candidates = r.unique(candidates, swept)
	}
	screen := race[E]{run: r, jury: jury, seed: r.seed("screen")}
	candidates, _, err := screen.rank(ctx, candidates, r.effort()*screenBudget)
	if err != nil {
		return nil, err
	}
	// Judging the best start entry too means that nothing worse than it is reported first.
	start, _, err := screen.rank(ctx, r.unique(r.start), r.effort()*screenBudget/3)
	if err != nil {
		return nil, err
	}
	var polished []E
	if *r.Polish {
		if polished, err = r.polishAll(ctx, r.ideas(candidates, *r.Finalists), jury); err != nil {
			return nil, err
		}
		screen.seed = r.seed("screen again")
		if polished, _, err = screen.rank(ctx, r.unique(polished), r.effort()*screenBudget/3); err != nil {
			return nil, err
		}
	}
	needed := r.unique(r.ideas(slices.Concat(polished, candidates), *r.Finalists), start[:min(1, len(start))])
	// What is left of the budget goes to runners-up, whom judging may prefer.
	affordable := clamp(r.effort()*expectBudget/2/(r.task.judgingCost(opponents)*float64(opponents)), 0, mostJudged)
	list := r.unique(needed, polished, candidates)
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
		finalists[i] = Finalist[E]{entries[i], r.perMatch(e.Outcome), arena.Method(r.game, e.Sampled), e.Margin / math.Round(e.Matches())}
		if err := r.checkScore(entries[i], finalists[i].Fitness); err != nil {
			return nil, err
		}
	}
	return finalists, nil
}

// leaders returns the last generation's best ideas with the fitness they had in it.
func (r *run[E]) leaders() []Finalist[E] {
	var best []Finalist[E]
	for _, m := range ideas(r, ranked(r.members), func(m member[E]) E { return m.entry }, *r.Finalists) {
		best = append(best, Finalist[E]{Entry: m.entry, Fitness: m.fitness, Method: "provisional, not scored again"})
	}
	return best
}

// ideas returns the first n items whose entries are no variation on one chosen before them.
func ideas[E, T any](r *run[E], items []T, entry func(T) E, n int) []T {
	var chosen []T
	for _, item := range items {
		if len(chosen) == n {
			break
		}
		if !slices.ContainsFunc(chosen, func(c T) bool { return r.operators.distance(entry(item), entry(c)) < 1 }) {
			chosen = append(chosen, item)
		}
	}
	return chosen
}

func (r *run[E]) ideas(entries []E, n int) []E { return ideas(r, entries, func(e E) E { return e }, n) }

// unique joins lists, keeping only the first of each entry.
func (r *run[E]) unique(lists ...[]E) []E {
	var entries []E
	seen := map[string]bool{}
	for _, entry := range slices.Concat(lists...) {
		if notation := r.game.Format(entry); !seen[notation] {
			seen[notation] = true
			entries = append(entries, entry)
		}
	}
	return entries
}
