package hockey

import (
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/gametest"
)

// Teams that did well in the course.
const (
	nineEightOne = "9 9 9 9 9 8 8 8 8 8 1 1 1 1 1"
	tenFiveThree = "10 10 10 10 10 5 5 5 5 5 3 3 3 3 3"
	sevenFour    = "7 7 7 7 7 7 7 7 7 7 4 4 4 4 4"
	nineNines    = "9 9 9 9 9 9 9 9 9 4 1 1 1 1 1"
)

func entry(t testing.TB, notation string) Entry {
	t.Helper()
	e, err := standard.Parse(notation)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestContract(t *testing.T) {
	gametest.Test(t, games.Game[Entry](standard),
		entry(t, nineNines), entry(t, "mix 3: "+sevenFour+" + 1: "+tenFiveThree), entry(t, "counter"), entry(t, "best-reply"))
	for _, rules := range variants {
		g := mustOpen(rules)
		manager, _ := g.Parse("counter")
		gametest.Test(t, games.Game[Entry](g), manager)
	}
}
