// Package adaptive is the hockey player that learns its opponent during a series.
//
// It makes three forecasts: the opponent's next team, its lines, and its answers.
// Each mixes simple guesses, weighted by their records. The player replies to a
// forecast only while that pays, and otherwise plays an equilibrium.
package adaptive

import (
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/live"
	"github.com/contender/contender/games/hockey/internal/teams"
)

// New returns the player's two halves for one series. It falls back on a mix of teams and on a coach's plans.
func New(space *teams.Space, safe teams.Mix, plans coach.Coach, seed games.Seed) (live.Picker, live.Coach) {
	shared := &allowance{goals: startingAllowance}
	return newPicker(space, safe, shared, new(seed.Key(0).Rand())).pick, newLearner(&space.Rules, plans, shared, new(seed.Key(1).Rand()))
}

// An allowance is the goals that the player may still lose by leaving the
// equilibrium. What its forecasts win is added, and what they lose is taken. So an
// opponent that acts out a habit in order to punish the reply gains little in all.
type allowance struct{ goals float64 }

// A larger allowance recovers sooner from early mistakes, and gives more to such an opponent.
const (
	startingAllowance = 9
	allowancePerPair  = 0.05
	// Below ampleAllowance, about one bad pair, it acts on a forecast only some of the time.
	ampleAllowance = 6
)

// chance returns how often the player may act on a forecast.
func (a *allowance) chance() float64 { return min(max(a.goals/ampleAllowance, 0), 1) }

// Weights say how far each of some guesses is trusted, and add up to 1.
type weights []float64

func evenWeights(n int) weights { return slices.Repeat(weights{1 / float64(n)}, n) }

// revival is the share of weight that is spread evenly after each update. More
// follows a change of habit sooner, and blurs a steady one.
const revival = 0.02

// update multiplies each weight by how well its guess did, which must be positive.
// With revival, that is the rule known as fixed share.
func (w weights) update(fit func(i int) float64) {
	total := 0.0
	for i := range w {
		w[i] = float64(w[i] * fit(i))
		total += w[i]
	}
	for i := range w {
		w[i] = float64((1-revival)*w[i])/total + revival/float64(len(w))
	}
}

// drift moves the weights only part of the way that update would. They then settle on how
// often each guess is right, where update would chase the latest.
func (w weights) drift(fit func(i int) float64) {
	const step = 0.1
	updated := slices.Clone(w)
	updated.update(fit)
	for i := range w {
		w[i] += float64(step * (updated[i] - w[i]))
	}
}

// nearness is 1 for no difference, and falls as more points of skill would have to
// move. It gives a near miss some credit, so that noise does not hide a habit.
func nearness(moved int) float64 {
	x := 1 + float64(float64(moved)/2)
	return 1 / (x * x * x)
}
