package live

import (
	"fmt"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/internal/stats"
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
	c.formed = stats.Pick(choices, func(choice coach.Choice) float64 { return choice.Chance }, c.Rand.Float64())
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
	return stats.PickWeight(answers[c.formed][:], c.Rand.Float64())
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
