package final

import (
	"context"
	"math"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/stats"
)

// A Verdict is an evolve.Finalist, and is explained there.
type Verdict[E any] struct {
	Entry   E
	Fitness float64
	Method  string
	Margin  float64
}

// A Schedule is a tournament format that gave a run its fitness.
type Schedule[E any] struct {
	Name string
	// Enter returns each entry's fitness if it alone joined a tournament of the opponents.
	Enter func(ctx context.Context, entries, opponents []E, seed games.Seed) ([]float64, error)
	// Cost returns the work of entering one entry among so many opponents.
	Cost func(opponents int) float64
}

// Judge scores entries against the opponents as the score command does, or
// under a schedule by the mean of fresh tournaments.
func (f *Final[E]) Judge(ctx context.Context, entries []E) ([]Verdict[E], error) {
	if f.Schedule != nil {
		return f.judgeBySchedule(ctx, entries, f.share(budget.Judging), 10)
	}
	opts := f.options("final")
	opts.Progress = f.Progress.Part(0.5, 1)
	estimates, err := arena.Expect(ctx, f.Game, entries, f.opponents, opts)
	if err != nil {
		return nil, err
	}
	verdicts := make([]Verdict[E], len(entries))
	for i, e := range estimates {
		f.judged += e.Played
		verdicts[i] = Verdict[E]{entries[i], arena.PerMatch(f.Game.Info.Ranking, e.Outcome), arena.Method(f.Game, e.Sampled), e.Margin / math.Round(e.Matches())}
	}
	return verdicts, nil
}

// JudgeInHaste is Judge for one entry when time is up. Where that would be slow, it takes a sample.
func (f *Final[E]) JudgeInHaste(ctx context.Context, entry E) ([]Verdict[E], error) {
	if f.Schedule != nil {
		return f.judgeBySchedule(ctx, []E{entry}, budget.AfterStop, 2)
	}
	if n := len(f.opponents); f.judgingCost(n)*float64(n) <= budget.AfterStop {
		return f.Judge(ctx, []E{entry})
	}
	evaluator := f.evaluator(f.opponents, "final")
	mean, margin, err := evaluator.Sample(ctx, entry, evaluator.Meetings(budget.AfterStop))
	return []Verdict[E]{{entry, f.Game.Info.Ranking.Score(mean), arena.SampleMethod(f.Game), margin}}, err
}

func (f *Final[E]) judgeBySchedule(ctx context.Context, entries []E, allowance float64, fewest int) ([]Verdict[E], error) {
	tournaments := budget.Count(allowance, f.Schedule.Cost(len(f.opponents))*float64(len(entries)), fewest, 200)
	scores := make([]stats.Sample, len(entries))
	for t := range tournaments {
		fitness, err := f.Schedule.Enter(ctx, entries, f.opponents, f.Seed("final").Key(t))
		if err != nil {
			return nil, err
		}
		f.judged += float64(len(entries) * len(f.opponents) * f.Repeats)
		for i := range scores {
			scores[i].Add(fitness[i])
		}
		f.Progress.Part(0.5, 1).Report(float64(t+1) / float64(tournaments))
	}
	verdicts := make([]Verdict[E], len(entries))
	for i, score := range scores {
		verdicts[i] = Verdict[E]{entries[i], score.Mean(), "sampled, " + f.Schedule.Name + " schedule", score.Margin()}
	}
	return verdicts, nil
}
