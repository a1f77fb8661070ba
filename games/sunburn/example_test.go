package sunburn_test

import (
	"fmt"
	"log"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/sunburn"
)

func Example() {
	game, err := sunburn.New(sunburn.DefaultRules())
	if err != nil {
		log.Fatal(err)
	}
	missiles, err := game.Parse("SSSSSSSDMMMMMMMMMMDM20")
	if err != nil {
		log.Fatal(err)
	}
	guns, err := game.Parse("sssssss ggggggggggg dg, 11")
	if err != nil {
		log.Fatal(err)
	}
	odds, _ := game.(games.Expecter[sunburn.Ship]).Expect(missiles, guns)
	fmt.Printf("%v beats %v with chance %.6f\n", missiles, guns, odds.Wins)
	// Output: SSSSSSSDMMMMMMMMMMDM20 beats SSSSSSSGGGGGGGGGGGDG11 with chance 0.641038
}
