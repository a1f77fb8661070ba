package tournament_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/games/tournament"
)

func Example() {
	const entries = `name,entry
Even,"10,10,10,10,10,10,10,10,10,10"
All in,"0,0,0,0,0,0,0,0,0,100"
Top four,"0,0,0,0,0,0,25,25,25,25"
`
	game, err := blotto.New(blotto.DefaultRules())
	if err != nil {
		log.Fatal(err)
	}
	file, err := roster.Load("entries", strings.NewReader(entries), roster.Options{})
	if err != nil {
		log.Fatal(err)
	}
	field, err := roster.Read(file, game)
	if err != nil {
		log.Fatal(err)
	}
	result, err := tournament.Run(context.Background(), game, field, tournament.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range result.Standings {
		fmt.Printf("%d. %s %v-%v-%v\n", s.Place, s.Name, s.Wins, s.Ties, s.Losses)
	}
	// Output:
	// 1. Top four 2-0-0
	// 2. Even 1-0-1
	// 3. All in 0-0-2
}

func ExampleRate() {
	ratings, err := tournament.Rate([]tournament.Battle{
		{Season: 1, A: "Rammer", B: "Sitter", ScoreA: 2000, ScoreB: 100},
		{Season: 1, A: "Dodger", B: "Sniper", ScoreA: 1200, ScoreB: 600},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range ratings {
		fmt.Printf("%s %.2f\n", r.Name, r.Rating)
	}
	// Output:
	// Rammer 800.00
	// Dodger 185.10
	// Sniper -185.10
	// Sitter -800.00
}
