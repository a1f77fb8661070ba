package evolve

import (
	"iter"
	"math"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/toy"
)

// A hill is a game with every optional power that evolution uses. The numbers
// below 200 lie on a ridge with a peak every 50, and the higher ground wins.
type hill struct{ toy.Game }

const summit = 150

func height(n int) float64 {
	peak := min((n+25)/50*50, summit)
	return float64(peak)/40 - math.Abs(float64(n-peak))
}

func hillOdds(a, b int) float64 { return 0.5 + (height(a)-height(b))/120 }

var (
	sureHill = hill{toy.Game{Size: 200, Facts: games.Info{Name: "hill", Certain: true}, Match: func(a, b int, _ games.Seed) games.Outcome {
		return games.Decide(height(a), height(b))
	}}}
	// The stated cost is high to keep the budgets of tests small.
	noisyHill = hill{toy.Game{Size: 200, Facts: games.Info{Name: "hill", MatchCost: 20_000}, Match: func(a, b int, seed games.Seed) games.Outcome {
		rng := seed.Rand()
		return games.Decide(hillOdds(a, b), rng.Float64())
	}}}
	hillField = []int{3, 20, 48, 50, 77, 99, 100, 120, 149, 151, 180}
)

func (hill) Distance(a, b int) float64 { return math.Abs(float64(a-b)) / 25 }

func (g hill) Neighbours(n int) iter.Seq[int] {
	return func(yield func(int) bool) { _ = yield((n+1)%g.Size) && yield((n+g.Size-1)%g.Size) }
}

func (hill) Traits() []games.Trait {
	return []games.Trait{{Name: "behind", Unit: "steps", Part: true}, {Name: "ahead", Unit: "steps", Part: true}}
}

func (g hill) Profile(n int, values []float64) { values[0], values[1] = float64(n), float64(g.Size-n) }

// An exactHill is a noisy hill that knows its odds.
type exactHill struct{ hill }

func (exactHill) Expect(a, b int) (games.Outcome, bool) {
	p := hillOdds(a, b)
	return games.Outcome{Wins: p, Losses: 1 - p}, true
}

// variedSettings, with hillField, use every part of the state between them.
var variedSettings = map[string]Settings{
	"field":        {Seed: 1, Population: 21, Islands: 4, MigrateEvery: 2, Restart: new(2), Immigrants: new(0.3), Finalists: new(3)},
	"coevolution":  {Seed: 2, Opponents: Population, Population: 15, Sample: 6, Archive: new(3), Yardstick: new(4), Finalists: new(2)},
	"both":         {Seed: 3, Opponents: Both, Population: 9, Sample: 4, Repeats: 2, LocalSearch: new(0.3), Yardstick: new(0), Finalists: new(2)},
	"gladiatorial": {Seed: 4, Opponents: Both, Model: Gladiatorial, Population: 11, Islands: 2, MigrateEvery: 3, Unranked: true, Yardstick: new(0), Finalists: new(2)},
	"steady-state": {Seed: 6, Model: SteadyState, Parents: Roulette, Population: 11, Islands: 2, MigrateEvery: 2, Sample: 4, Repeats: 2, Finalists: new(1)},
	"plus":         {Seed: 7, Model: Plus, Parents: Rank, Population: 9, Repeats: 2, Finalists: new(1)},
	"ring":         {Seed: 8, Model: Ring, Population: 9, Islands: 2, MigrateEvery: 3, Repeats: 2, Finalists: new(1)},
	"annealing":    {Seed: 9, Model: Annealing, Population: 23, Repeats: 2, Finalists: new(1)},
	"map-elites":   {Seed: 10, Model: MapElites, Population: 6, Repeats: 2, Finalists: new(1)},
	"schedule":     {Seed: 5, Schedule: "basic", Scoring: "aggressive", Population: 6, Repeats: 1, Finalists: new(1)},
}
