package coach

import (
	"fmt"
	"sync"

	"github.com/contender/contender/games"
)

// remembered is the number of solved games that the exact coach keeps, at a
// kilobyte or two each. Series, mixes and advice ask for the same ones again.
const remembered = 1 << 13

// The exactCoach plays an equilibrium of each game.
type exactCoach struct {
	rules  *Rules
	mu     sync.Mutex
	solved map[[2]Team]func() solution
}

// Exact returns the coach that plays an equilibrium.
func Exact(rules *Rules) Coach { return &exactCoach{rules: rules} }

type solution struct {
	plan Plan
	odds Odds
}

func (c *exactCoach) Name() string              { return "exact coach" }
func (c *exactCoach) Cost() float64             { return 6e6 }
func (c *exactCoach) Plan(home, away Team) Plan { return c.solution(home, away).plan }
func (c *exactCoach) Odds(home, away Team) Odds { return c.solution(home, away).odds }

func (c *exactCoach) solution(home, away Team) solution {
	c.mu.Lock()
	solve := c.solved[[2]Team{home, away}]
	if solve == nil {
		if c.solved == nil || len(c.solved) == remembered {
			c.solved = map[[2]Team]func() solution{}
		}
		solve = sync.OnceValue(func() solution { return c.solve(home, away) })
		c.solved[[2]Team{home, away}] = solve
	}
	c.mu.Unlock()
	return solve()
}

// solve fails if rounding defeats the solver, since a match cannot return an
// error and no other number may pass for exact.
func (c *exactCoach) solve(home, away Team) solution {
	s := spareSolvers.Get().(*solver)
	p, err := s.plan(c.rules, home, away)
	spareSolvers.Put(s)
	if err != nil {
		games.Fail(fmt.Errorf("hockey: solving %v at home to %v: %w", home, away, err))
	}
	return solution{p, p.odds(c.rules)}
}
