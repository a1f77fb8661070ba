package genome_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/genome"
)

// stutter is won by the entry that has "AB" more often.
type stutter struct{ genome.Genome[string] }

func (stutter) Play(a, b string, _ games.Seed) games.Outcome {
	return games.Decide(float64(strings.Count(a, "AB")), float64(strings.Count(b, "AB")))
}

func Example() {
	letters, err := genome.Letters(6, "ABC")
	if err != nil {
		log.Fatal(err)
	}
	settings := evolve.Settings{Seed: 1, Population: 20, Generations: 5}
	result, err := evolve.Run(context.Background(), stutter{letters}, evolve.Options[string]{Settings: settings, Field: []string{"ABABCC"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Best[0].Entry)
	// Output: ABABAB
}
