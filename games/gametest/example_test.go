package gametest_test

import (
	"fmt"
	"strconv"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/gametest"
)

// auction is won by the higher bid, but gives level bids to the first seat.
type auction struct{}

func (auction) Parse(text string) (int, error) { return strconv.Atoi(text) }
func (auction) Format(bid int) string          { return strconv.Itoa(bid) }

func (auction) Play(a, b int, _ games.Seed) games.Outcome {
	return games.Decide(float64(a)+0.5, float64(b))
}

func ExampleCheck() {
	fmt.Println(gametest.Check(auction{}, 3, 8))
	// Output: seats: 3 against 3: in the first seat and the second, wins average 1 and 0 per match
}
