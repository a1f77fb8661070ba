package teams

import (
	"iter"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
)

// Random returns a team. Most teams have many different skills, but good ones
// often have few, so half are drawn evenly from all teams and half are built
// from two to five tiers.
func (s *Space) Random(rng *games.Rand) Team {
	if rng.IntN(2) == 0 {
		return s.index().random(rng)
	}
	var tiers [5]uint8
	for i := range tiers {
		tiers[i] = uint8(s.MinSkill + rng.IntN(s.MaxSkill-s.MinSkill+1))
	}
	count := 2 + rng.IntN(len(tiers)-1)
	var t Team
	for i := range t {
		t[i] = tiers[rng.IntN(count)]
	}
	return s.rebalance(t, rng)
}

// Mutate moves a few points from one player to another, or shifts a whole tier
// of equal players, which single moves could only do through worse teams.
func (s *Space) Mutate(parent Team, rng *games.Rand) Team {
	const tries = 20 // the rules may allow only one team
	t := parent
	for try := 0; try < tries && t == parent; try++ {
		if rng.IntN(4) == 0 {
			t = s.shiftTier(t, rng)
		} else {
			t, _ = s.transfer(t, rng.IntN(coach.TeamSize), rng.IntN(coach.TeamSize), 1+rng.IntN(2)*rng.IntN(4))
		}
	}
	return t
}

// transfer moves points between two players. If the rules forbid that, it returns t and false.
func (s *Space) transfer(t Team, from, to, points int) (Team, bool) {
	if from == to || int(t[from])-points < s.MinSkill || int(t[to])+points > s.MaxSkill {
		return t, false
	}
	t[from] -= uint8(points)
	t[to] += uint8(points)
	return t.Sorted(), true
}

func (s *Space) shiftTier(t Team, rng *games.Rand) Team {
	tier := t[rng.IntN(coach.TeamSize)]
	shifted := min(max(int(tier)+2*rng.IntN(2)-1, s.MinSkill), s.MaxSkill)
	for i := range t {
		if t[i] == tier {
			t[i] = uint8(shifted)
		}
	}
	return s.rebalance(t, rng)
}

// Cross swaps the players of a run of ranks, then restores each child's total.
func (s *Space) Cross(a, b Team, rng *games.Rand) (Team, Team) {
	i, j := rng.IntN(coach.TeamSize), rng.IntN(coach.TeamSize)
	for k := min(i, j); k <= max(i, j); k++ {
		a[k], b[k] = b[k], a[k]
	}
	return s.rebalance(a, rng), s.rebalance(b, rng)
}

// rebalance restores the total one point per player, going down the ranks from a
// random one, which keeps tiers together better than scattering the points.
func (s *Space) rebalance(t Team, rng *games.Rand) Team {
	t = t.Sorted()
	excess := Total(t[:]) - s.Total
	for i := rng.IntN(coach.TeamSize); excess != 0; i = (i + 1) % coach.TeamSize {
		if excess > 0 && int(t[i]) > s.MinSkill {
			t[i]--
			excess--
		} else if excess < 0 && int(t[i]) < s.MaxSkill {
			t[i]++
			excess++
		}
	}
	return t.Sorted()
}

// Neighbours yields, once each, the teams that moving one point makes.
func (s *Space) Neighbours(t Team) iter.Seq[Team] {
	return func(yield func(Team) bool) {
		// The last of a tier gives and the first of a tier takes.
		for from := range t {
			if from+1 < coach.TeamSize && t[from+1] == t[from] {
				continue
			}
			for to := range t {
				if to > 0 && t[to-1] == t[to] {
					continue
				}
				if next, ok := s.transfer(t, from, to, 1); ok && next != t && !yield(next) {
					return
				}
			}
		}
	}
}
