package equilibrium_test

import (
	"context"
	"fmt"
	"log"

	"github.com/contender/contender/evolve/equilibrium"
	"github.com/contender/contender/games/blotto"
)

func ExampleSolve() {
	game, err := blotto.New(blotto.Rules{Soldiers: 6, Values: []int{2, 3, 4}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := equilibrium.Solve(context.Background(), game, equilibrium.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("nothing beats the mix:", result.BestReply.Edge < 1e-6)
	fmt.Println("proved:", result.Proved)
	// Output:
	// nothing beats the mix: true
	// proved: true
}
