package sunburn

import "github.com/contender/contender/games"

// plainOdds follows every way that a fight can go, a turn at a time.
func (g *game) plainOdds(a, b Ship) games.Outcome {
	var total [verdicts]float64
	var now states
	for at := g.opening.Nearest; at <= g.opening.Farthest(); at++ {
		now.add(g.newDuel(a, b, at, true), g.opening.Chance(at)/2)
		now.add(g.newDuel(a, b, at, false), g.opening.Chance(at)/2)
	}
	for turn := 0; turn < g.rules.TurnLimit && len(now.duels) > 0; turn++ {
		var next states
		for i, d := range now.duels {
			byA, byB := g.hitChances(d.a, d.at), g.hitChances(d.b, d.at)
			for hitsByA, p := range byA {
				for hitsByB, q := range byB {
					after, chance := d, float64(now.chances[i]*p*q)
					if chance < 1e-17 {
						continue
					}
					v := after.finishTurn(hitsByA, hitsByB)
					if total[v] += chance; v == open {
						next.add(after, chance)
					}
				}
			}
		}
		now = next
	}
	return outcome(total[won], max(1-total[won]-total[lost], 0), total[lost])
}

// states holds the chance of each state that a fight may be in.
type states struct {
	duels   []duel
	chances []float64
	index   map[[4]int32]int
}

func (s *states) add(d duel, chance float64) {
	key := [4]int32{int32(d.a.size()), int32(d.b.size()), int32(d.at)}
	if d.aStepsFirst {
		key[3] = 1
	}
	i, ok := s.index[key]
	if !ok {
		if s.index == nil {
			s.index = map[[4]int32]int{}
		}
		i, s.index[key] = len(s.duels), len(s.duels)
		s.duels, s.chances = append(s.duels, d), append(s.chances, 0)
	}
	s.chances[i] += chance
}

func (g *game) hitChances(h hull, at int) []float64 {
	chances := []float64{1}
	for _, s := range []system(h.core) {
		if s != drive {
			chances = addShot(chances, g.rules.chance(s, at))
		}
	}
	return chances
}
