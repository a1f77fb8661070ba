package sunburn

import (
	"slices"
	"testing"
	"time"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
)

func randomShips(g *game, n int) []Ship {
	rng := games.Seed(1).Rand()
	ships := make([]Ship, n)
	for i := range ships {
		ships[i] = g.Random(&rng)
	}
	return ships
}

// evolvedShips are mutants of designs that evolution finds. They are larger
// and slower than random ships, so their fights have more states.
func evolvedShips(t testing.TB, g *game, n int) []Ship {
	designs := []string{"SSSSSSSDMMMMMMMMMMDM20", "SSSSSSSGGGGGGGGGGGDG11", "SSSSSSSMMMMMMMMMMMDM20", "SSSSSSGGGGGGGGGDDGDG1", "SSSSSSDDGGGGGGGGGGDG1"}
	rng := games.Seed(1).Rand()
	ships := make([]Ship, n)
	for i := range ships {
		ships[i] = g.Mutate(mustParse(t, g, designs[rng.IntN(len(designs))]), &rng)
	}
	return ships
}

// shotByShot is the game with the plain twin for its simulator, and no other power.
type shotByShot struct {
	games.Game[Ship]
	plain *game
}

func (s shotByShot) Play(a, b Ship, seed games.Seed) games.Outcome {
	return s.plain.fightShotByShot(a, b, seed).outcome()
}

// roundRobin plays a triple round robin on one core, and counts its fights.
func roundRobin(b *testing.B, g games.Game[Ship], ships []Ship) (fights float64) {
	if _, err := arena.RoundRobin(b.Context(), games.CapabilitiesOf(g), ships, arena.Options{Repeats: 3, Workers: 1}); err != nil {
		b.Fatal(err)
	}
	return float64(3 * len(ships) * (len(ships) - 1) / 2)
}

// plainCost returns the seconds that a shot-by-shot fight among these ships takes.
func plainCost(b *testing.B, g *game, ships []Ship) float64 {
	start := time.Now()
	fights := roundRobin(b, shotByShot{g, g}, ships[:min(len(ships), 300)])
	return time.Since(start).Seconds() / fights
}

func BenchmarkShotByShot(b *testing.B) {
	g := mustOpen(b, DefaultRules())
	ships, fights := randomShips(g, 300), 0.0
	for b.Loop() {
		fights += roundRobin(b, shotByShot{g, g}, ships)
	}
	b.ReportMetric(fights/b.Elapsed().Seconds(), "fights/s")
}

// BenchmarkRoundRobin opens the game afresh each time, so it pays for its tables as a command does.
func BenchmarkRoundRobin(b *testing.B) {
	g := mustOpen(b, DefaultRules())
	ships, fights := randomShips(g, 1000), 0.0
	plain := plainCost(b, g, ships)
	for b.Loop() {
		fights += roundRobin(b, mustOpen(b, DefaultRules()), ships)
	}
	rate := fights / b.Elapsed().Seconds()
	b.ReportMetric(rate, "fights/s")
	b.ReportMetric(rate*plain, "x-shot-by-shot")
}

func BenchmarkPlay(b *testing.B) {
	g := mustOpen(b, DefaultRules())
	ships := randomShips(g, 1000)
	plain := plainCost(b, g, ships)
	for i := 0; b.Loop(); i++ {
		g.Play(ships[i%1000], ships[i%997], games.Seed(i))
	}
	b.ReportMetric(plain*float64(b.N)/b.Elapsed().Seconds(), "x-shot-by-shot")
}

// BenchmarkExpect reports the cost of a pair's exact odds, in shot-by-shot fights among the same ships.
func BenchmarkExpect(b *testing.B) {
	for _, set := range ruleSets() {
		g := mustOpen(b, set.Rules)
		measure := func(ships []Ship) func(*testing.B) {
			return func(b *testing.B) {
				plain := plainCost(b, g, ships)
				var costs []float64
				for i := 0; b.Loop(); i++ {
					start := time.Now()
					g.Expect(ships[i%300], ships[(i+1)%293])
					costs = append(costs, time.Since(start).Seconds()/plain)
				}
				slices.Sort(costs)
				b.ReportMetric(costs[len(costs)/2], "median-fights/pair")
				b.ReportMetric(costs[len(costs)/2]*plain*1e9, "median-ns/pair")
				b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/plain, "mean-fights/pair")
			}
		}
		b.Run(set.Name+"/random", measure(randomShips(g, 300)))
		b.Run(set.Name+"/evolved", measure(evolvedShips(b, g, 300)))
	}
}

func BenchmarkMeleeOfSix(b *testing.B) {
	g := mustOpen(b, DefaultRules())
	ships, sides := randomShips(g, 1000), []int{0, 1, 2, 3, 4, 5}
	fates := make([]games.Fate, len(sides))
	for i := 0; b.Loop(); i++ {
		g.Melee(ships[i%990:][:len(sides)], sides, games.Seed(i), fates)
	}
}
