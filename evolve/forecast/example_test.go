package forecast_test

import (
	"context"
	"fmt"
	"log"

	"github.com/contender/contender/evolve/forecast"
	"github.com/contender/contender/evolve/reply"
	"github.com/contender/contender/games/blotto"
)

func ExampleField() {
	ctx := context.Background()
	game, err := blotto.New(blotto.Rules{Soldiers: 9, Values: []int{2, 3, 4}})
	if err != nil {
		log.Fatal(err)
	}
	var lastYear []blotto.Entry
	for _, notation := range []string{"3,3,3", "0,3,6", "2,2,5"} {
		entry, err := game.Parse(notation)
		if err != nil {
			log.Fatal(err)
		}
		lastYear = append(lastYear, entry)
	}
	nextYear, err := forecast.Field(ctx, game, [][]blotto.Entry{lastYear}, forecast.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	best, err := reply.Best(ctx, game, nextYear, reply.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(nextYear), "modelled opponents; submit", game.Format(best.Entry))
	// Output: 12000 modelled opponents; submit 4,4,1
}
