package live

import (
	"fmt"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
)

// Planned is the Coach that plays one side of the fast or the exact coach's plans. It learns nothing.
type Planned struct {
	Rules *coach.Rules
	Plans coach.Coach
	Rand  *games.Rand

	plan   coach.Plan
	formed int // which of home's choices
}

// Form implements Coach.
func (c *Planned) Form(g *Game) coach.Lineup {
	c.plan = c.Plans.Plan(g.Seats())
	choices := c.plan.Home
	if !g.Home {
		choices = c.plan.Away()
	}
	chances := make([]float64, len(choices))
	for i, choice := range choices {
		chances[i] = choice.Chance
	}
	c.formed = draw(chances, c.Rand)
	return choices[c.formed].Lines
}

// Choose implements Coach.
func (c *Planned) Choose(g *Game) int {
	switch {
	case !g.Home:
		return 0
	case len(g.Ours) > 0:
		return finish(c.Rules, g)
	}
	answers, err := c.Rules.Answers(c.plan, g.Opponent, g.Theirs[0])
	if err != nil {
		games.Fail(fmt.Errorf("hockey: answering %v with %v: %w", g.Theirs[0], g.Team, err))
	}
	return draw(answers[c.formed][:], c.Rand)
}

// Review implements Coach.
func (*Planned) Review(*Game) {}

// Seats returns the team at home and the team away.
func (g *Game) Seats() (home, away coach.Team) {
	if g.Home {
		return g.Team, g.Opponent
	}
	return g.Opponent, g.Team
}

// finish returns home's best answer to the second line, which gives the third away.
func finish(rules *coach.Rules, g *Game) int {
	second, third := g.Theirs[1], g.LastLine()
	net := func(answer int) int {
		return rules.LookUpRound(g.Left[answer], second).Net() + rules.LookUpRound(g.Left[1-answer], third).Net()
	}
	if net(1) > net(0) {
		return 1
	}
	return 0
}

// draw picks an index by chances that add up to 1.
func draw(chances []float64, rng *games.Rand) int {
	left := rng.Float64()
	for i, chance := range chances {
		if left -= chance; left < 0 {
			return i
		}
	}
	return slices.Index(chances, slices.Max(chances))
}
