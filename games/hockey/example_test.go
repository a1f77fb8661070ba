package hockey_test

import (
	"context"
	"fmt"
	"log"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey"
)

func Example() {
	game, err := hockey.New(hockey.DefaultRules())
	if err != nil {
		log.Fatal(err)
	}
	a, _ := game.Parse("9 9 9 9 9 8 8 8 8 8 1 1 1 1 1")
	b, _ := game.Parse("3 3 3 3 3 5 5 5 5 5 10 10 10 10 10")
	pair, _ := game.(games.Expecter[hockey.Entry]).Expect(a, b)
	fmt.Printf("%v nets %.1f goals per pair against %v\n", a, pair.Points[0]-pair.Points[1], b)
	// Output: 9,9,9,9,9,8,8,8,8,8,1,1,1,1,1 nets 6.5 goals per pair against 10,10,10,10,10,5,5,5,5,5,3,3,3,3,3
}

func ExamplePlayer() {
	player, err := hockey.NewPlayer(context.Background(), hockey.DefaultRules(), "9 9 9 9 9 8 8 8 8 8 1 1 1 1 1", 1)
	if err != nil {
		log.Fatal(err)
	}
	team, _ := player.Team()
	fmt.Println(team)
	lines, _ := player.Lines([]int{7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 4, 4, 4, 4, 4}, true)
	answer, _ := player.Answer([]int{4, 7, 4, 7, 7})
	fmt.Println(len(lines), len(answer))
	_, err = player.Send()
	fmt.Println(err)
	// Output:
	// [9 9 9 9 9 8 8 8 8 8 1 1 1 1 1]
	// 3 5
	// out of turn: we are at home, and answer away's next line
}
