package hockey

import (
	"fmt"
	"iter"

	"github.com/contender/contender/games"
)

// Random returns a team. Most teams have many different skills, but good ones
// often have few, so half are drawn evenly from all teams and half are built
// from two to five tiers.
func (g *game) Random(rng *games.Rand) Entry {
	if rng.IntN(2) == 0 {
		return Entry{team: g.teamIndex().random(rng)}
	}
	var tiers [5]uint8
	for i := range tiers {
		tiers[i] = uint8(g.rules.MinSkill + rng.IntN(g.rules.MaxSkill-g.rules.MinSkill+1))
	}
	count := 2 + rng.IntN(len(tiers)-1)
	var t team
	for i := range t {
		t[i] = tiers[rng.IntN(count)]
	}
	return Entry{team: g.rebalance(t, rng)}
}

// Mutate moves a few points from one player to another, or shifts a whole tier
// of equal players, which single moves could only do through worse teams.
func (g *game) Mutate(entry Entry, rng *games.Rand) Entry {
	const tries = 20 // the rules may allow only one team
	t := entry.team
	for try := 0; try < tries && t == entry.team; try++ {
		if rng.IntN(4) == 0 {
			t = g.shiftTier(t, rng)
		} else {
			t, _ = g.transfer(t, rng.IntN(teamSize), rng.IntN(teamSize), 1+rng.IntN(2)*rng.IntN(4))
		}
	}
	return Entry{team: t}
}

// transfer moves points between two players. If the rules forbid that, it returns t and false.
func (g *game) transfer(t team, from, to, points int) (team, bool) {
	if from == to || int(t[from])-points < g.rules.MinSkill || int(t[to])+points > g.rules.MaxSkill {
		return t, false
	}
	t[from] -= uint8(points)
	t[to] += uint8(points)
	return t.Sorted(), true
}

func (g *game) shiftTier(t team, rng *games.Rand) team {
	tier := t[rng.IntN(teamSize)]
	shifted := min(max(int(tier)+2*rng.IntN(2)-1, g.rules.MinSkill), g.rules.MaxSkill)
	for i := range t {
		if t[i] == tier {
			t[i] = uint8(shifted)
		}
	}
	return g.rebalance(t, rng)
}

// Cross swaps the players of a run of ranks, then restores each child's total.
func (g *game) Cross(a, b Entry, rng *games.Rand) (Entry, Entry) {
	i, j := rng.IntN(teamSize), rng.IntN(teamSize)
	for k := min(i, j); k <= max(i, j); k++ {
		a.team[k], b.team[k] = b.team[k], a.team[k]
	}
	return Entry{team: g.rebalance(a.team, rng)}, Entry{team: g.rebalance(b.team, rng)}
}

// rebalance restores the total one point per player, going down the ranks from a
// random one, which keeps tiers together better than scattering the points.
func (g *game) rebalance(t team, rng *games.Rand) team {
	t = t.Sorted()
	excess := total(t[:]) - g.rules.Total
	for i := rng.IntN(teamSize); excess != 0; i = (i + 1) % teamSize {
		if excess > 0 && int(t[i]) > g.rules.MinSkill {
			t[i]--
			excess--
		} else if excess < 0 && int(t[i]) < g.rules.MaxSkill {
			t[i]++
			excess++
		}
	}
	return t.Sorted()
}

// Neighbours yields, once each, the teams that moving one point makes.
func (g *game) Neighbours(entry Entry) iter.Seq[Entry] {
	t := entry.team
	return func(yield func(Entry) bool) {
		// The last of a tier gives and the first of a tier takes.
		for from := range t {
			if from+1 < teamSize && t[from+1] == t[from] {
				continue
			}
			for to := range t {
				if to > 0 && t[to-1] == t[to] {
					continue
				}
				if next, ok := g.transfer(t, from, to, 1); ok && next != t && !yield(Entry{team: next}) {
					return
				}
			}
		}
	}
}

// Distance counts teams as different ideas once a line's worth of points has moved.
func (g *game) Distance(a, b Entry) float64 {
	if (a.manager != nil || b.manager != nil) && a.String() != b.String() {
		return 1
	}
	return float64(moves(a.team, b.team)) / lineSize
}

// Traits are the number of players of each skill.
func (g *game) Traits() []games.Trait {
	var traits []games.Trait
	for skill := g.rules.MinSkill; skill <= g.rules.MaxSkill; skill++ {
		traits = append(traits, games.Trait{Name: fmt.Sprint("skill_", skill), Unit: "players per team", Part: true})
	}
	return traits
}

// Profile counts a team's players, or a mix's on average. Other managers have none.
func (g *game) Profile(entry Entry, values []float64) {
	clear(values)
	for _, share := range entry.shares() {
		for _, skill := range share.team {
			values[int(skill)-g.rules.MinSkill] += share.weight
		}
	}
}
