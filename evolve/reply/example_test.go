package reply_test

import (
	"context"
	"fmt"
	"log"

	"github.com/contender/contender/evolve/reply"
	"github.com/contender/contender/games/blotto"
)

func ExampleBest() {
	game, err := blotto.New(blotto.Rules{Soldiers: 9, Values: []int{2, 3, 4}})
	if err != nil {
		log.Fatal(err)
	}
	var field []blotto.Entry
	for _, notation := range []string{"3,3,3", "0,3,6", "2,2,5"} {
		entry, err := game.Parse(notation)
		if err != nil {
			log.Fatal(err)
		}
		field = append(field, entry)
	}
	best, err := reply.Best(context.Background(), game, field, reply.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(best.Total.Wins, "wins, proved:", best.Proved)
	// Output: 3 wins, proved: true
}
