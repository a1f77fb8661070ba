// Package toy holds tiny games whose answers are known, for tests.
package toy

import (
	"fmt"
	"strconv"

	"github.com/contender/contender/games"
)

// A Game is played between the numbers from 0 to Size-1.
type Game struct {
	Size  int
	Facts games.Info
	Match func(a, b int, seed games.Seed) games.Outcome
}

// Higher returns the game that the higher number wins.
func Higher(size int) Game {
	return Game{size, games.Info{Certain: true}, func(a, b int, _ games.Seed) games.Outcome {
		return games.Decide(float64(a), float64(b))
	}}
}

// Circle returns rock, paper, scissors for an odd size: each number beats the
// half of the others that come before it around a circle.
func Circle(size int) Game {
	return Game{size, games.Info{Certain: true}, func(a, b int, _ games.Seed) games.Outcome {
		return games.Decide(float64((b-a+size)%size), float64((a-b+size)%size))
	}}
}

// Dice returns the game in which each side adds a random fraction of size to its number.
func Dice(size int) Game {
	return Game{size, games.Info{Repeats: 3}, func(a, b int, seed games.Seed) games.Outcome {
		rng := seed.Rand()
		roll := func(n int) float64 { return float64(n) + float64(rng.Float64()*float64(size)) }
		return games.Decide(roll(a), roll(b))
	}}
}

func (g Game) Info() games.Info                             { return g.Facts }
func (g Game) Format(n int) string                          { return strconv.Itoa(n) }
func (g Game) Play(a, b int, seed games.Seed) games.Outcome { return g.Match(a, b, seed) }
func (g Game) Random(rng *games.Rand) int                   { return rng.IntN(g.Size) }
func (g Game) Mutate(n int, rng *games.Rand) int            { return (n + g.Size + 2*rng.IntN(2) - 1) % g.Size }
func (g Game) Cross(a, b int, _ *games.Rand) (int, int)     { return (a + b) / 2, (a + b + 1) / 2 }

func (g Game) Parse(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n >= g.Size {
		return 0, fmt.Errorf("not a number from 0 to %d", g.Size-1)
	}
	return n, nil
}

// All returns every entry, in order.
func (g Game) All() []int {
	all := make([]int, g.Size)
	for n := range all {
		all[n] = n
	}
	return all
}
