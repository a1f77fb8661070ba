package evolve

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/roster"
)

func TestDefaultsFindTheProvedOptima(t *testing.T) {
	game, err := blotto.New(blotto.DefaultRules())
	must(t, err)
	// Wins plus half of ties, over the field's size. In two rounds several entries share it.
	for round, optimum := range []float64{(1238 + 4.0/2) / 1349, (767 + 6.0/2) / 902, (1009 + 11.0/2) / 1321} {
		file, err := roster.Open(fmt.Sprintf("../../shared/fields/riddler-%d.csv", round+1), roster.Options{})
		if errors.Is(err, fs.ErrNotExist) {
			t.Skip("the real fields are not beside this checkout")
		}
		must(t, err)
		field, err := roster.Read(file, games.Game[blotto.Entry](game))
		must(t, err)
		for seed := range games.Seed(10) {
			// The best never falls, so a run can end once it is there.
			result := mustRun(t, game, Options[blotto.Entry]{
				Settings: Settings{Seed: seed}, Field: field.Entries(),
				Observe: func(r Record, _ []blotto.Entry) bool { return r.Best < optimum },
			})
			if got := result.Best[0]; got.Fitness != optimum {
				t.Errorf("round %d, seed %d: got %+v, want %v", round+1, seed, got, optimum)
			}
		}
	}
}
