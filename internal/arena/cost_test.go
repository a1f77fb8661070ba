package arena

import (
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/toy"
)

// In a thinking game, entry 0 gambles and takes 1,000 nanoseconds a series to think.
type thinking struct{ toy.Game }

func (thinking) Gambles(entry int) bool { return entry == 0 }

func (thinking) Thinking(int, int) float64 { return 1000 }

func TestMatchCostFollowsTheField(t *testing.T) {
	game := thinking{toy.Higher(5)}
	game.Facts.MatchCost = 10
	opts := Options{Repeats: 10}
	if got := MatchCost(games.CapabilitiesOf(game), []int{1, 2}, opts); got != 10 {
		t.Errorf("without a thinker, got %v", got)
	}
	if got, want := MatchCost(games.CapabilitiesOf(game), []int{0, 2}, opts), (10*10+1000+10)/20.0; got != want {
		t.Errorf("with a thinker, got %v, want %v", got, want)
	}
}
