// Package teams holds the legal teams under some rules, and the ways to find a
// good one: variation, counters, best replies and the equilibrium mix.
package teams

import (
	"math"
	"slices"
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
)

// A Team is its players' skills, strongest first.
type Team = coach.Team

// A Space is the teams that some rules allow. Many goroutines may share one.
type Space struct {
	coach.Rules
	Total int
	// Fast is the coach by which teams are compared.
	Fast coach.Coach

	index   func() *index
	solving sync.Mutex
	solved  Mix // nil until Equilibrium has finished
}

// NewSpace returns the teams whose skills add up to total, of which there must be one.
func NewSpace(rules coach.Rules, total int) *Space {
	s := &Space{Rules: rules, Total: total}
	s.Fast, s.index = coach.Fast(&s.Rules), sync.OnceValue(func() *index { return newIndex(s) })
	return s
}

// Count returns the number of teams.
func (s *Space) Count() int { return s.index().count() }

// Numbered returns the team with a number below Count. The most even is the first.
func (s *Space) Numbered(number int) Team { return s.index().team(number) }

// Edge returns one team's net goals per pair against another, with the fast coach.
func (s *Space) Edge(mine, theirs Team) float64 {
	return games.ByNetPoints.Edge(coach.PlayPair(s.Fast, mine, theirs))
}

// An index numbers the legal teams. Counting skills up from the least,
// ways[n][top][sum] is the number of ways that n players, none above top, add up to sum.
type index struct {
	least, top, sum int
	ways            [coach.TeamSize + 1][][]int
}

func newIndex(r *Space) *index {
	c := &index{least: r.MinSkill, top: r.MaxSkill - r.MinSkill, sum: r.Total - coach.TeamSize*r.MinSkill}
	for n := range c.ways {
		c.ways[n] = [][]int{make([]int, c.sum+1)}
		c.ways[n][0][0] = 1
		for top := 1; top <= c.top; top++ {
			c.ways[n] = append(c.ways[n], slices.Clone(c.ways[n][top-1]))
			for sum := top; sum <= c.sum && n > 0; sum++ {
				c.ways[n][top][sum] += c.ways[n-1][top][sum-top]
			}
		}
	}
	return c
}

func (c *index) count() int { return c.ways[coach.TeamSize][c.top][c.sum] }

func (c *index) team(number int) Team {
	var t Team
	top, sum := c.top, c.sum
	for i := range t {
		ways := c.ways[coach.TeamSize-i]
		for top > 0 && number < ways[top-1][sum] {
			top--
		}
		if top > 0 {
			number -= ways[top-1][sum]
		}
		t[i] = uint8(c.least + top)
		sum -= top
	}
	return t
}

// random returns any team, each as likely as the next.
func (c *index) random(rng *games.Rand) Team { return c.team(rng.IntN(c.count())) }

// Total adds up skills.
func Total(skills []uint8) int {
	sum := 0
	for _, skill := range skills {
		sum += int(skill)
	}
	return sum
}

// Moves returns how many points must move from one player to another to turn t into u.
func Moves(t, u Team) int {
	moved := 0
	for i := range t {
		moved += max(int(t[i])-int(u[i]), 0)
	}
	return moved
}

// Counter adds 3 to a team's six weakest players and takes 2 from the other
// nine. Points beyond the legal range go to, or come from, the nearest players
// in rank that have room, the stronger first.
func (s *Space) Counter(opponent Team) Team {
	var skills [coach.TeamSize]int
	for rank, skill := range opponent {
		if skills[rank] = int(skill) - 2; rank >= coach.TeamSize-6 {
			skills[rank] = int(skill) + 3
		}
	}
	for rank := range skills {
		for distance := 1; distance < coach.TeamSize; distance++ {
			for _, other := range []int{rank - distance, rank + distance} {
				if other >= 0 && other < coach.TeamSize {
					given := max(min(skills[rank]-s.MaxSkill, s.MaxSkill-skills[other]), 0)
					taken := max(min(s.MinSkill-skills[rank], skills[other]-s.MinSkill), 0)
					skills[rank] += taken - given
					skills[other] -= taken - given
				}
			}
		}
	}
	var t Team
	for rank, skill := range skills {
		t[rank] = uint8(skill)
	}
	return t.Sorted()
}

// Nearest returns a legal team that is near some skills, which may be fractions or out of range.
func (s *Space) Nearest(skills [coach.TeamSize]float64) Team {
	var t Team
	for rank := range t {
		t[rank] = uint8(s.MinSkill)
	}
	for range s.Total - Total(t[:]) {
		neediest, most := 0, math.Inf(-1)
		for rank, skill := range skills {
			if lack := skill - float64(t[rank]); lack > most && int(t[rank]) < s.MaxSkill {
				neediest, most = rank, lack
			}
		}
		t[neediest]++
	}
	return t.Sorted()
}
