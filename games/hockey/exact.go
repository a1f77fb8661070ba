package hockey

import (
	"fmt"
	"sync"
)

// remembered is the number of solved games that the exact coach keeps, at a
// kilobyte or two each. Series, mixes and advice ask for the same ones again.
const remembered = 1 << 13

// The exactCoach plays an equilibrium of each game.
type exactCoach struct {
	rules  *Rules
	mu     sync.Mutex
	solved map[[2]team]func() solution
}

type solution struct {
	plan plan
	odds odds
}

func (c *exactCoach) name() string              { return "exact coach" }
func (c *exactCoach) cost() float64             { return 6e6 }
func (c *exactCoach) plan(home, away team) plan { return c.solution(home, away).plan }
func (c *exactCoach) odds(home, away team) odds { return c.solution(home, away).odds }

func (c *exactCoach) solution(home, away team) solution {
	c.mu.Lock()
	solve := c.solved[[2]team{home, away}]
	if solve == nil {
		if c.solved == nil || len(c.solved) == remembered {
			c.solved = map[[2]team]func() solution{}
		}
		solve = sync.OnceValue(func() solution { return c.solve(home, away) })
		c.solved[[2]team{home, away}] = solve
	}
	c.mu.Unlock()
	return solve()
}

// solve panics if rounding defeats the solver, since a match cannot return an
// error and no other number may pass for exact.
func (c *exactCoach) solve(home, away team) solution {
	p, err := newSolver(c.rules, home, away).plan()
	if err != nil {
		panic(fmt.Errorf("hockey: solving %v at home to %v: %w", home, away, err))
	}
	return solution{p, p.odds(c.rules)}
}
