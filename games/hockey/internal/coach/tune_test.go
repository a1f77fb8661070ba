package coach

import (
	"flag"
	"math"
	"testing"

	"github.com/contender/contender/games"
)

var tuneMoves = flag.Int("tune", 0, "try this many changes to the fast coach's menus, and log the result")

// TestTuneMenus climbs from the present menus to ones with a smaller mean error.
// Its games have seed 1, which nothing that measures the fast coach may use.
func TestTuneMenus(t *testing.T) {
	if *tuneMoves == 0 {
		t.Skip("run with -v -tune 20000")
	}
	var trials []trial
	for _, source := range standard().all() {
		trials = append(trials, source.trials(1, 1000)...)
	}
	rng := games.Seed(1).Rand()
	rng.Shuffle(len(trials), func(i, j int) { trials[i], trials[j] = trials[j], trials[i] })
	errors := make([]float64, len(trials))
	measure := func(c *fastCoach) (mean float64) {
		for i := range trials {
			errors[i] = math.Abs(trials[i].error(c))
			mean += errors[i] / float64(len(trials))
		}
		return mean
	}
	best := [2]menu{homeMenu, awayMenu}
	before := measure(standardFast)
	after := before
	for range *tuneMoves {
		next := varyMenus(best, &rng)
		if c := newFastCoach(&standardVariant.Rules, next[0], next[1]); improves(c, trials, errors, rng.IntN(len(trials))) {
			best, after = next, measure(c)
		}
	}
	t.Logf("the mean error fell from %.4f to %.4f\nhome: %q\naway: %q", before, after, best[0], best[1])
}

// varyMenus swaps a few players of one lineup, or of a copy of another.
func varyMenus(menus [2]menu, rng *games.Rand) [2]menu {
	changed := &menus[rng.IntN(2)][rng.IntN(menuSize)]
	letters := []byte(*changed)
	if rng.IntN(8) == 0 {
		letters = []byte(menus[rng.IntN(2)][rng.IntN(menuSize)])
	}
	for range 1 + rng.IntN(2) {
		i, j := rng.IntN(TeamSize), rng.IntN(TeamSize)
		for letters[i] == letters[j] {
			j = rng.IntN(TeamSize)
		}
		letters[i], letters[j] = letters[j], letters[i]
	}
	*changed = string(letters)
	return menus
}

// improves reports whether a coach's errors add up to less. It gives up early
// on one that is a standard deviation behind.
func improves(c *fastCoach, trials []trial, errors []float64, start int) bool {
	var sum, squares float64
	for n := range trials {
		i := (start + n) % len(trials)
		change := math.Abs(trials[i].error(c)) - errors[i]
		sum, squares = sum+change, squares+change*change
		if n > 60 && sum > math.Sqrt(squares) {
			return false
		}
	}
	return sum < 0
}
