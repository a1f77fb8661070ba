package evolve_test

import (
	"math"
	"strings"
	"testing"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/toy"
)

type nanTraits struct{ toy.Game }

func (nanTraits) Traits() []games.Trait           { return []games.Trait{{Name: "ratio"}} }
func (nanTraits) Profile(_ int, values []float64) { values[0] = math.NaN() }

func TestTraitsMustBeFinite(t *testing.T) {
	opts := evolve.Options[int]{Settings: evolve.Settings{Population: 4, Generations: 1}}
	if _, err := evolve.Run(t.Context(), nanTraits{toy.Higher(9)}, opts); err == nil || !strings.Contains(err.Error(), "traits must be finite") {
		t.Errorf("got the error %v", err)
	}
}
