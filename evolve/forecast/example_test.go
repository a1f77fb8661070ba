package forecast_test

import (
	"context"
	"fmt"
	"log"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/evolve/forecast"
	"github.com/contender/contender/games/blotto"
)

func ExampleModel() {
	ctx := context.Background()
	game, err := blotto.New(blotto.Rules{Soldiers: 30, Values: []int{1, 2, 3, 4}})
	if err != nil {
		log.Fatal(err)
	}
	field, contest, err := forecast.Model(ctx, game, nil, forecast.Options{Seed: 1, Entrants: 20})
	if err != nil {
		log.Fatal(err)
	}
	result, err := evolve.Run(ctx, game, evolve.Options[blotto.Entry]{Field: field, Contest: &contest})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("better than an even chance among 21:", result.Outlook.Entries[0].First > 1.0/21)
	// Output: better than an even chance among 21: true
}
