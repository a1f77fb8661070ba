package outlook

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/progress"
	"github.com/contender/contender/internal/stats"
)

const (
	// A chance from the most contests is good to about 1.5%, and from the usual 10%.
	mostContests, usualContests, fewestContests = 4000, 100, 20
	// mostRivals play in a contest. In a larger one, each stands for several.
	mostRivals = 5000
	// Everyone is scored against some of the rivals. More than the most would hardly
	// narrow the scores beside the doubt about the model.
	mostOpponents, fewestOpponents = 256, 8
	// usualEntries is how many entries an assessment is budgeted for.
	usualEntries = 10
	// rowCost is the nanoseconds that scoring an entry takes besides its matches.
	rowCost = 250
)

// A result is one simulated contest.
type result struct {
	scenario int
	rivals   int
	places   []int32 // by entry
}

// A simulation plays a contest.
type simulation[E any] struct {
	Contest
	game              *games.Capabilities[E]
	entries, field    []E
	rivals, opponents int
	// novelty is the concentration of the urn that opponents are drawn from.
	novelty float64
}

// simulate returns the results of as many contests as are affordable for so many
// entries. With an error from ctx, it returns those that it had finished.
func simulate[E any](ctx context.Context, game *games.Capabilities[E], entries, field []E, contest Contest, budgeted int, opts Options) ([]result, error) {
	if err := contest.Check(len(field)); err != nil {
		return nil, err
	} else if len(entries) == 0 {
		return nil, errors.New("an outlook needs an entry")
	}
	contest.Repeats = cmp.Or(contest.Repeats, game.Info.Repeats)
	meeting := float64(arena.MatchCost(game, field, arena.Options{Repeats: contest.Repeats}) * float64(contest.Repeats))
	if game.Certain(field...) && !game.Remembers(field...) {
		meeting = game.Info.MatchCost
	}
	s := simulation[E]{Contest: contest, game: game, entries: entries, field: field}
	n := contest.Entrants
	s.rivals = min(n, budget.Count(budget.Contests, meeting*usualContests*fewestOpponents, 50, mostRivals))
	rows := float64(s.rivals + budgeted)
	s.opponents = min(s.rivals, budget.Count(budget.Contests, meeting*usualContests*rows, fewestOpponents, mostOpponents))

	// A score's variance is this share of one match's: a part for the draw of the
	// field, and a part for the model's error. The urn makes up what too many opponents lack.
	variance, k := min(1/float64(n)+1/contest.Worth, 1), float64(s.opponents)
	if s.novelty = math.Inf(1); variance*k > 1 {
		s.novelty = k * (1 - variance) / (float64(variance*k) - 1)
	}

	results := make([]result, budget.Count(budget.Contests, rows*(float64(meeting*k)+rowCost), fewestContests, mostContests))
	count := progress.Func(opts.Progress).Counter(len(results))
	err := parallel.Do(ctx, opts.Workers, len(results), func(i int) (err error) {
		results[i], err = s.play(ctx, opts.Seed.Key(i))
		count(1)
		return err
	})
	if err != nil && !parallel.Stopped(ctx, err) {
		return nil, err
	}
	return slices.DeleteFunc(results, func(r result) bool { return r.places == nil }), err
}

// play draws a scenario and its rivals, and places each entry among them. A
// rival's meeting with itself stands in for its meeting with the entry.
func (s simulation[E]) play(ctx context.Context, seed games.Seed) (r result, err error) {
	rng := seed.Rand()
	r.scenario, r.rivals = stats.Pick(s.Scenarios, func(s Scenario) float64 { return s.Chance }, rng.Float64()), s.rivals
	players := make([]E, s.rivals, s.rivals+len(s.entries))
	others, keen := s.field[:len(s.field)-s.Keen], s.field[len(s.field)-s.Keen:]
	for i := range players {
		kind := others
		if len(others) == 0 || len(keen) > 0 && rng.Float64() < s.Scenarios[r.scenario].Keen {
			kind = keen
		}
		players[i] = kind[rng.IntN(len(kind))]
	}

	// A real contest has fashions that no model knows. Drawing opponents from a Pólya
	// urn gives each simulated one its own (Blackwell and MacQueen, "Ferguson
	// distributions via Pólya urn schemes", 1973).
	opponents := slices.Clone(players[:s.opponents])
	for i := 1; i < len(opponents); i++ {
		if rng.Float64() < float64(i)/(float64(i)+s.novelty) {
			opponents[i] = opponents[rng.IntN(i)]
		}
	}
	totals, err := arena.NewField(s.game, opponents).Play(ctx, append(players, s.entries...), arena.Options{Seed: seed.For("matches"), Repeats: s.Repeats, Workers: 1})
	if err != nil {
		return result{}, err
	}
	scores := make([]float64, len(totals))
	for i, total := range totals {
		scores[i] = s.game.Info.Ranking.Score(total)
	}
	rivals := scores[:s.rivals]
	slices.Sort(rivals)
	for _, score := range scores[s.rivals:] {
		notAhead, _ := slices.BinarySearch(rivals, score+float64(search.Tolerance*max(math.Abs(score), 1)))
		r.places = append(r.places, int32(1+(s.rivals-notAhead)*s.Entrants/s.rivals))
	}
	return r, nil
}
