package evolve_test

import (
	"testing"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/hockey"
	"github.com/contender/contender/games/sunburn"
	"github.com/contender/contender/games/throws"
)

// BenchmarkGladiatorial is one run of the book's experiment 4.1.
func BenchmarkGladiatorial(b *testing.B) {
	game, err := sunburn.Kind().Open(games.RuleChoice{Set: "book"})
	if err != nil {
		b.Fatal(err)
	}
	settings := evolve.Settings{
		Model: evolve.Gladiatorial, Population: 200, Generations: 100, Events: 100,
		Unranked: true, Yardstick: new(0), Finalists: new(0),
	}
	for b.Loop() {
		settings.Seed++
		if _, err := evolve.Run(b.Context(), game, evolve.Options[sunburn.Ship]{Settings: settings}); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkLargePopulation is a default run of 1,000 entries with its folder and
// charts. Under -cpuprofile it shows how much of the time the simulators have.
func BenchmarkLargePopulation(b *testing.B) {
	benchmarkLarge(b, blotto.Kind())
	benchmarkLarge(b, sunburn.Kind())
	benchmarkLarge(b, hockey.Kind())
	benchmarkLarge(b, throws.Kind())
}

func benchmarkLarge[E any](b *testing.B, kind games.Kind[E]) {
	b.Run(kind.Name, func(b *testing.B) {
		game, err := kind.Open(games.RuleChoice{})
		if err != nil {
			b.Fatal(err)
		}
		for b.Loop() {
			opts := evolve.Options[E]{Settings: evolve.Settings{Seed: 1, Population: 1000}, Folder: b.TempDir()}
			if _, err := evolve.Run(b.Context(), game, opts); err != nil {
				b.Fatal(err)
			}
		}
	})
}
