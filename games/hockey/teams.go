package hockey

import (
	"iter"
	"slices"

	"github.com/contender/contender/games"
)

// A teamIndex numbers the legal teams. Counting skills up from the least,
// ways[n][top][sum] is the number of ways that n players, none above top, add up to sum.
type teamIndex struct {
	least, top, sum int
	ways            [teamSize + 1][][]int
}

func newTeamIndex(r Rules) *teamIndex {
	c := &teamIndex{least: r.MinSkill, top: r.MaxSkill - r.MinSkill, sum: r.Total - teamSize*r.MinSkill}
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

func (c *teamIndex) count() int { return c.ways[teamSize][c.top][c.sum] }

// team returns the team with a number below count. The most even is the first.
func (c *teamIndex) team(number int) team {
	var t team
	top, sum := c.top, c.sum
	for i := range t {
		ways := c.ways[teamSize-i]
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
func (c *teamIndex) random(rng *games.Rand) team { return c.team(rng.IntN(c.count())) }

// mostGenomes is the most teams that are worth trying one by one.
const mostGenomes = 5_000_000

// Genomes implements games.Enumerator.
func (g *game) Genomes() (iter.Seq[Entry], int, bool) {
	c := g.teamIndex()
	return func(yield func(Entry) bool) {
		for number := range c.count() {
			if !yield(Entry{team: c.team(number)}) {
				return
			}
		}
	}, c.count(), c.count() <= mostGenomes
}

func total(skills []uint8) int {
	sum := 0
	for _, skill := range skills {
		sum += int(skill)
	}
	return sum
}

// moves returns how many points must move from one player to another to turn t into u.
func moves(t, u team) int {
	moved := 0
	for i := range t {
		moved += max(int(t[i])-int(u[i]), 0)
	}
	return moved
}
