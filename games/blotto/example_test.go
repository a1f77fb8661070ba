package blotto_test

import (
	"fmt"
	"log"

	"github.com/contender/contender/games/blotto"
)

func Example() {
	game, err := blotto.New(blotto.DefaultRules())
	if err != nil {
		log.Fatal(err)
	}
	allIn, err := game.Parse("0,0,0,0,0,0,0,0,0,100")
	if err != nil {
		log.Fatal(err)
	}
	even, err := game.Parse("[10 10 10 10 10 10 10 10 10 10]")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Play(allIn, even, 0).Points)

	_, err = game.Parse("10,10,10,10,10,10,10,10,10,11")
	fmt.Println(err)
	// Output:
	// [10 45]
	// adds up to 101, more than the 100 soldiers an entry has
}
