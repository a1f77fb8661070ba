// Package crowd models how people spread soldiers over towns in Colonel Blotto.
//
// A person is a choice of one level for each of a few habits, made
// independently. The share of people at each level is all that is fitted to real
// contests, by evolve/forecast/internal/fitcrowd, which writes fitted.go.
package crowd

import (
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/stats"
)

// A Habit is one respect in which people differ.
type Habit int

// A person has only one of the two aims, by how the contest is ranked.
const (
	AimToWin     Habit = iota // how much of the towns' value they fight for
	AimForPoints              // the same, where points are added up
	Taste                     // which towns those are
	Token                     // what they leave in the others
	Slope                     // how much more a better town gets
	Wobble                    // how far they stray from that
	Rounding                  // how they treat round numbers
	Effort                    // how many changes they then try under the real rules
	Habits                    // the count
)

var aimNames = []string{"a minority", "just over half", "two thirds", "most", "all"}

// Levels names each habit, and then its levels.
var Levels = [Habits]struct {
	Habit string
	Names []string
}{
	AimToWin:     {"value fought for, where matches count", aimNames},
	AimForPoints: {"value fought for, where points count", aimNames},
	Taste:        {"towns chosen", []string{"the best", "the better but not the best", "the better", "any", "the worst"}},
	Token:        {"left in other towns", []string{"none", "one soldier", "a fifth of the mean", "a third", "a half"}},
	Slope:        {"soldiers by value", []string{"level", "its square root", "in proportion", "its square"}},
	Wobble:       {"straying", []string{"none", "a little", "some", "much"}},
	Rounding:     {"round numbers", []string{"ignored", "used", "one above", "up to three above"}},
	Effort:       {"changes tried", []string{"0", "8", "30", "120"}},
}

// What the levels stand for.
var (
	// aims are ranges for the share of all value that a person's towns exceed.
	aims = [][2]float64{{0.15, 0.45}, {0.5, 0.5}, {0.55, 0.7}, {0.7, 0.92}, {1, 1}}
	// tastes weigh a town's rank by value, from 0 to 1, against a random number in that range.
	tastes = []float64{5, 1, 1, 0, -2.5}
	// tokens are shares of the mean soldiers per town, and at least one soldier unless first.
	tokens  = []float64{0, 0, 0.2, 1.0 / 3, 0.5}
	wobbles = []float64{0, 0.15, 0.4, 0.8}
	efforts = []int{0, 8, 30, 120}
)

// The levels that are told apart by more than a number.
const (
	justOverHalf    = 1
	concedesTheBest = 1

	ignoresRounding, usesRounding, oneAbove, someAbove = 0, 1, 2, 3
)

// A Fit is what is learnt from real contests.
type Fit struct {
	// Shares holds the share of people at each level of each habit.
	Shares [Habits][]float64
	// Worth is [games.CrowdModel.Worth], and Fields counts those fitted to.
	Worth  float64
	Fields int
}

// Choices are one person's level of each habit, or Unused.
type Choices [Habits]int

// Unused stands for the aim that a contest has no use for.
const Unused = -1

// Tries returns how many changes the person tries.
func (c Choices) Tries() int { return efforts[c[Effort]] }

// Choose draws a person for a contest that is or is not ranked by points.
func (f *Fit) Choose(byPoints bool, rng *games.Rand) (c Choices) {
	for habit, shares := range f.Shares {
		c[habit] = stats.PickWeight(shares, rng.Float64())
	}
	if byPoints {
		c[AimToWin] = Unused
	} else {
		c[AimForPoints] = Unused
	}
	return c
}

// Unfitted returns equal shares.
func Unfitted() (f Fit) {
	for habit, levels := range Levels {
		for range levels.Names {
			f.Shares[habit] = append(f.Shares[habit], 1/float64(len(levels.Names)))
		}
	}
	return f
}
