package experiments_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/contender/contender/experiments"
	"github.com/contender/contender/games/sunburn"
)

func Example() {
	const file = `
game = "sunburn"
rules = "book"
runs = 6
seed = 1
model = "gladiatorial"
population = 50
generations = 40

[sweep]
set.shield_factor = [1, 4]

[[claim]]
text = "Better generators are more popular"
measure = "shields"
versus = "shield_factor=1"
above = 0
`
	known := []experiments.Game{experiments.NewGame(sunburn.Kind())}
	experiment, err := experiments.Read("shields.toml", strings.NewReader(file), known)
	if err != nil {
		log.Fatal(err)
	}
	folder, err := os.MkdirTemp("", "shields")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)

	result, err := experiment.Run(context.Background(), experiments.Options{Folder: folder})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range result.Claims {
		fmt.Printf("%s: %s\n", finding.Claim, finding.Verdict)
	}
	// Output: Better generators are more popular: holds
}
