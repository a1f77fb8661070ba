package roster_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/roster"
)

func Example() {
	const saved = `Spring Blotto
Your name;Your strategy
Ada;0 0 0 0 0 0 25 25 25 25
Bob;50, 50
Chloé;[0, 1, 2, 16, 21, 3, 2, 1, 32, 22]
`
	game, err := blotto.New(blotto.DefaultRules())
	if err != nil {
		log.Fatal(err)
	}
	file, err := roster.Load("form.csv", strings.NewReader(saved), roster.Options{})
	if err != nil {
		log.Fatal(err)
	}
	field, err := roster.Read(file, game)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(field.Layout)
	for _, entrant := range field.Entrants {
		fmt.Println(entrant.Name, game.Format(entrant.Entry))
	}
	for _, row := range field.Rejected {
		fmt.Println("line", row.Line, row.Reason)
	}
	// Output:
	// form.csv: read 2 entries (separated by semicolons) in "Your strategy", names in "Your name"; passed over line 1
	// Ada 0,0,0,0,0,0,25,25,25,25
	// Chloé 0,1,2,16,21,3,2,1,32,22
	// line 4 has 2 numbers, but the rules have 10 towns
}
