package evolve_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/games/blotto"
)

func ExampleRun() {
	game, err := blotto.New(blotto.DefaultRules())
	if err != nil {
		log.Fatal(err)
	}
	var field []blotto.Entry
	for _, text := range []string{"10,10,10,10,10,10,10,10,10,10", "0,0,0,0,0,0,25,25,25,25", "2,4,5,7,9,11,13,15,16,18"} {
		entry, err := game.Parse(text)
		if err != nil {
			log.Fatal(err)
		}
		field = append(field, entry)
	}
	result, err := evolve.Run(context.Background(), game, evolve.Options[blotto.Entry]{
		Settings: evolve.Settings{Seed: 1, Population: 40, Generations: 10},
		Field:    field,
	})
	if err != nil {
		log.Fatal(err)
	}
	best := result.Best[0]
	fmt.Printf("scores %v a match (%s)\n", best.Fitness, best.Method)
	// Output: scores 1 a match (exact)
}

func ExampleResume() {
	game, err := blotto.New(blotto.DefaultRules())
	if err != nil {
		log.Fatal(err)
	}
	folder, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)

	ctx := context.Background()
	opts := evolve.Options[blotto.Entry]{Settings: evolve.Settings{Seed: 1, Population: 20, Generations: 5}, Folder: folder}
	if _, err := evolve.Run(ctx, game, opts); err != nil {
		log.Fatal(err)
	}
	result, err := evolve.Resume(ctx, game, folder, 10, evolve.Control{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("reached generation", len(result.History)-1)
	// Output: reached generation 10
}
