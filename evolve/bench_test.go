package evolve_test

import (
	"testing"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/sunburn"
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
