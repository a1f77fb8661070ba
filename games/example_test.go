package games_test

import (
	"fmt"

	"github.com/contender/contender/games"
)

func ExampleOutcome() {
	var total games.Outcome
	total.Add(games.Decide(45, 10))
	total.Add(games.Decide(20, 20))
	fmt.Println(total.Wins, total.Ties, total.Losses)
	fmt.Println(games.ByWinsAndTies.Score(total), games.ByNetPoints.Score(total))
	// Output:
	// 1 1 0
	// 1.5 35
}

func ExampleSeed_Key() {
	// Each match has its own stream, so it can be played in any order, or again.
	seed := games.Seed(7).For("final")
	first, again := seed.Key(3).Rand(), seed.Key(3).Rand()
	fmt.Println(first.IntN(1000) == again.IntN(1000))
	// Output: true
}
