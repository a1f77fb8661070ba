package odds

import (
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/sunburn/internal/ranges"
)

// Which chain a pair gets depends on the workers, so no pair may leave a trace.
func TestAUsedChainSolvesAsANewOneDoes(t *testing.T) {
	wide := Rules{TurnLimit: 49, Opening: ranges.NewOpening(16, 40), Drive: 'D', HitChance: func(byte, int) float64 { return 0.5 }}
	huge, used := Ship{800, strings.Repeat("G", 20) + "D", 10}, new(chain)
	if _, _, ok := used.solve(wide, huge, huge); ok || used.pool.lent <= mostTosses {
		t.Fatal("the huge pair did not run out of memory")
	}
	rng := games.Seed(2).Rand()
	for n := range 100 {
		rules, a, b := randomFight(&rng)
		if n == 0 {
			rules.TurnLimit = wide.TurnLimit
		}
		wins, losses, ok := used.solve(rules, a, b)
		if w, l, solved := new(chain).solve(rules, a, b); wins != w || losses != l || ok != solved {
			t.Errorf("fight %d: a used chain gives %v, %v, %t, and a new one %v, %v, %t", n, wins, losses, ok, w, l, solved)
		}
	}
}
