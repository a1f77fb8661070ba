package evolve

import (
	"slices"
	"testing"

	"github.com/contender/contender/evolve/internal/ga"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/toy"
)

// A pedigree is a game that shows where each entry came from: crossing adds 100 and mutating 1,000.
type pedigree struct{ toy.Game }

func (pedigree) Cross(a, b int, _ *games.Rand) (int, int) { return a + 100, b + 100 }
func (pedigree) Mutate(n int, _ *games.Rand) int          { return n + 1000 }

func TestMatingEventReplacesLosersWithWinnersChildren(t *testing.T) {
	for seed := range games.Seed(50) {
		var winners, want []int
		game := pedigree{toy.Game{Size: 10, Match: func(a, b int, seed games.Seed) games.Outcome {
			if seed%2 == 0 {
				return games.Decide(0, 0)
			}
			winners = append(winners, max(a, b))
			want = slices.DeleteFunc(want, func(n int) bool { return n == min(a, b) })
			return games.Decide(float64(a), float64(b))
		}}}
		start := []int{1, 2, 3, 4, 5}
		want = slices.Clone(start)
		settings := Settings{Seed: seed, Model: Gladiatorial, Population: 5, Generations: 1, Events: 1, Unranked: true, Yardstick: new(0), Finalists: new(0)}
		result := mustRun(t, game, Options[int]{Settings: settings, Start: start})
		if len(winners) != 2 || winners[0] == winners[1] || len(want) != 3 || !slices.Contains(want, winners[0]) {
			t.Fatalf("seed %d: the four were not distinct: winners %v, survivors %v", seed, winners, want)
		}
		want = append(want, winners[0]+1100, winners[1]+1100)
		if got := slices.Sorted(slices.Values(result.Population)); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("seed %d: got %v, want %v", seed, got, want)
		}
		if record := result.History[1]; record.Events != 1 || record.Drawn != float64(record.Matches-2)/float64(record.Matches) {
			t.Errorf("seed %d: got %+v", seed, record)
		}
	}
}

func TestGladiatorsWhoOnlyDrawDoNotHang(t *testing.T) {
	settings := Settings{Model: Gladiatorial, Population: 8, Generations: 3, Events: 1_000_000, Yardstick: new(0)}
	record := last(mustRun(t, toy.Higher(1), Options[int]{Settings: settings}).History)
	if record.Events != 0 || record.Drawn != 1 || record.Matches != 3*ga.MostDraws {
		t.Errorf("got %+v", record)
	}
}
