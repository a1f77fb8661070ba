package throws_test

import (
	"fmt"
	"log"

	"github.com/contender/contender/games/throws"
)

func Example() {
	game, err := throws.New(throws.DefaultRules())
	if err != nil {
		log.Fatal(err)
	}
	redDevils, err := game.Parse("reddevils")
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range []string{"turn-taker", "always:5000"} {
		partner, err := game.Parse(name)
		if err != nil {
			log.Fatal(err)
		}
		points := game.Play(redDevils, partner, 1).Points
		fmt.Printf("RedDevils %.0f, %s %.0f\n", points[0], name, points[1])
	}
	// Output:
	// RedDevils 819200, turn-taker 813732
	// RedDevils 987096, always:5000 5000
}
