package tournament

import (
	"slices"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
)

func armies(t testing.TB, n int) (games.Game[blotto.Entry], []blotto.Entry) {
	t.Helper()
	game, err := blotto.New(blotto.DefaultRules())
	if err != nil {
		t.Fatal(err)
	}
	rng := games.Seed(5).Rand()
	entries := make([]blotto.Entry, n)
	for i := range entries {
		entries[i] = game.Random(&rng)
	}
	return game, entries
}

var fitnesses = []Options{
	{Seed: 1},
	{Seed: 2, Schedule: Basic, Repeats: 3, Groups: 2},
	{Seed: 3, Schedule: Complete, Repeats: 3, Groups: 1},
	{Seed: 4, Schedule: Complete, Scoring: Aggressive, Repeats: 3, Groups: 2},
	{Seed: 5, Schedule: League, Repeats: 3},
}

func TestShortcutsGiveWhatRunGives(t *testing.T) {
	for _, n := range []int{2, 5, 14} {
		game, ships := fleet(t, n+8)
		checkShortcuts(t, game, ships[:n], ships[n:])
		war, entries := armies(t, n+8)
		checkShortcuts(t, war, entries[:n], entries[n:])
	}
}

func checkShortcuts[E any](t *testing.T, game games.Game[E], field, candidates []E) {
	t.Helper()
	scoresByRun := func(entries []E, opts Options) []float64 {
		scores := make([]float64, len(entries))
		for _, s := range mustRun(t, game, fieldOf(entries...), opts).Standings {
			scores[s.entrant] = s.Score
		}
		return scores
	}
	for _, opts := range fitnesses {
		got, err := Scores(t.Context(), game, field, opts)
		if want := scoresByRun(field, opts); err != nil || !slices.Equal(got, want) {
			t.Errorf("%+v: Scores gave %v (error %v), want %v", opts, got, err, want)
		}
		if opts.Schedule == League {
			continue
		}
		var want []float64
		for _, candidate := range candidates {
			want = append(want, scoresByRun(append([]E{candidate}, field...), opts)[0])
		}
		if got, err := ScoresAgainst(t.Context(), game, candidates, field, opts); err != nil || !slices.Equal(got, want) {
			t.Errorf("%+v: ScoresAgainst gave %v (error %v), want %v", opts, got, err, want)
		}
	}
}

func TestALeagueTrialIsTheMeanWorthAgainstTheField(t *testing.T) {
	got, err := ScoresAgainst(t.Context(), pips(), []int{20, 1}, []int{1, 20, 20, 20}, Options{Schedule: League})
	if want := []float64{200, -600}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v (error %v), want %v", got, err, want)
	}
}

// Blotto's batch counts wins alone, but its league is scored by points.
func TestALeagueTrialCountsPointsThatABatchLeavesOut(t *testing.T) {
	game, entries := armies(t, 2)
	points := game.Play(entries[0], entries[1], 0).Points
	got, err := ScoresAgainst(t.Context(), game, entries[:1], entries[1:], Options{Schedule: League})
	if want := margin(40*points[0], 40*points[1]); err != nil || got[0] != want || want == 0 {
		t.Errorf("got %v (error %v), want %v", got, err, want)
	}
}

func TestFitnessRefusals(t *testing.T) {
	_, err := Scores(t.Context(), higher, []int{1, 2, 3, 4}, Options{Schedule: Team})
	wantError(t, err, "cannot be a fitness")
	_, err = Scores(t.Context(), higher, []int{1}, Options{})
	wantError(t, err, "at least 2")
	_, err = ScoresAgainst(t.Context(), higher, []int{1}, nil, Options{})
	wantError(t, err, "at least 1")
}
