package coach

import "slices"

// The fastCoach gives each side a short menu of ways to form lines, and mixes
// them to suit the two teams. Both sides know both menus, but not what the
// other has drawn from its own. Home answers the first line on the guess that
// the rest follows the menu.
type fastCoach struct {
	rules      *Rules
	home, away [menuSize]pattern
	stairs     menuStairs
}

// Fast returns the coach that is quick enough for tournaments and searches.
func Fast(rules *Rules) Coach { return newFastCoach(rules, homeMenu, awayMenu) }

func newFastCoach(rules *Rules, home, away menu) *fastCoach {
	c := &fastCoach{rules: rules, home: home.patterns(), away: away.patterns()}
	c.stairs = newMenuStairs(&c.home)
	return c
}

func (c *fastCoach) Name() string  { return "fast coach" }
func (c *fastCoach) Cost() float64 { return 1700 }

// A menuGame is the game between the two menus. Each of its words has a byte
// for each of home's lineups.
type menuGame struct {
	// rounds holds tallies, by away's lineup, away's line and home's line.
	rounds [menuSize][LineCount][LineCount]uint64
	// payoffs holds home's net goals plus TeamSize, by away's lineup.
	payoffs [menuSize]uint64
	// homeTurns and awayTurns are the two mixes, in parts of turns.
	homeTurns, awayTurns [menuSize]int32
}

// The mixes count turns of fictitious play, after some to warm up. With a power
// of two every chance is a binary fraction, so sums of results are exact.
const (
	warmUp = 8
	turns  = 32
)

func (c *fastCoach) solve(home, away *Team, g *menuGame) {
	scorers, holders := c.rules.matchUpAll(home, away)
	table := tallies()
	var firstLines [menuSize]Line
	for j := range c.away {
		// Home can only tell lineups apart by their first lines, so away keeps one
		// for each. A tie goes to the earlier lineup, so a copy is never drawn.
		firstLines[j] = c.away[j].line(0, away)
		if slices.Contains(firstLines[:j], firstLines[j]) {
			g.payoffs[j] = g.payoffs[0]
			continue
		}
		for l := range c.away[j] {
			scoreA, scoreB, scoreC := c.stairs.against(&c.away[j][l], &scorers)
			holdA, holdB, holdC := c.stairs.against(&c.away[j][l], &holders)
			rounds := &g.rounds[j][l]
			rounds[0], rounds[1], rounds[2] = lookUp(table, scoreA, holdA), lookUp(table, scoreB, holdB), lookUp(table, scoreC, holdC)
		}
		g.payoffs[j] = bestNets(&g.rounds[j])
	}
	g.mix()
}

// matchUpAll counts, for each of away's players, those of home's who would score and those who would not concede.
func (r *Rules) matchUpAll(home, away *Team) (scorers, holders [TeamSize]uint8) {
	// atLeast[TopSkill+skill] counts home's players of that skill or more.
	var atLeast [3*TopSkill + 1]uint8
	for _, skill := range home {
		atLeast[TopSkill+int(skill)]++
	}
	count := uint8(0)
	for i := TopSkill + r.MaxSkill; i > TopSkill+r.MinSkill-r.Margin; i-- {
		count += atLeast[i]
		atLeast[i] = count
	}
	for rank, skill := range away {
		scorers[rank] = atLeast[TopSkill+int(skill)+r.Margin]
		holders[rank] = atLeast[TopSkill+int(skill)-r.Margin+1]
	}
	return scorers, holders
}

// bestNets returns the payoff of each of home's lineups, with its best answer.
func bestNets(rounds *[LineCount][LineCount]uint64) uint64 {
	a1, b1, c1 := nets(rounds[0][0]), nets(rounds[0][1]), nets(rounds[0][2])
	a2, b2, c2 := nets(rounds[1][0]), nets(rounds[1][1]), nets(rounds[1][2])
	a3, b3, c3 := nets(rounds[2][0]), nets(rounds[2][1]), nets(rounds[2][2])
	return greater(a1+greater(b2+c3, c2+b3), greater(b1+greater(a2+c3, c2+a3), c1+greater(a2+b3, b2+a3)))
}

// mix has the sides take turns to make the best reply to all of the other's
// turns so far: Brown, "Iterative solution of games by fictitious play" (1951).
func (g *menuGame) mix() {
	// A running total keeps its lineup's index in its low bits, and the least is best.
	var home, away [menuSize]int32
	var forHome, forAway [menuSize][menuSize]int32
	for j, payoffs := range g.payoffs {
		home[j], away[j] = int32(j), int32(j)
		for i := range menuSize {
			step := int32(uint8(payoffs)) * menuSize
			forHome[j][i], forAway[i][j] = -step, step
			payoffs >>= 8
		}
	}
	j := int32(0)
	for turn := range warmUp + turns {
		i := bestReply(&home, &forHome[j])
		j = bestReply(&away, &forAway[i])
		if turn >= warmUp {
			g.homeTurns[i]++
			g.awayTurns[j]++
		}
	}
}

// bestReply adds steps to the totals t, and returns the index of the least.
func bestReply(t, steps *[menuSize]int32) int32 {
	a, b, c, d := t[0]+steps[0], t[1]+steps[1], t[2]+steps[2], t[3]+steps[3]
	e, f, g, h := t[4]+steps[4], t[5]+steps[5], t[6]+steps[6], t[7]+steps[7]
	t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7] = a, b, c, d, e, f, g, h
	return min(min(min(a, b), min(c, d)), min(min(e, f), min(g, h))) & (menuSize - 1)
}

// score returns the result of two lineups, with home's best answer.
func (g *menuGame) score(home, away int) Score {
	// Three tallies would carry from goals into net goals, so these have a byte for each.
	round := func(awayLine, homeLine int) int {
		t := byteAt(g.rounds[away][awayLine][homeLine], home&(menuSize-1))
		return t/netStep<<8 | t%netStep
	}
	a2, b2, c2 := round(1, 0), round(1, 1), round(1, 2)
	a3, b3, c3 := round(2, 0), round(2, 1), round(2, 2)
	best := max(round(0, 0)+max(b2+c3, c2+b3), round(0, 1)+max(a2+c3, c2+a3), round(0, 2)+max(a2+b3, b2+a3))
	goals, net := best&0xff, best>>8-TeamSize
	return Score{goals, goals - net}
}

func (c *fastCoach) Odds(home, away Team) Odds {
	var g menuGame
	c.solve(&home, &away, &g)
	var total Odds
	for j, awayTurns := range g.awayTurns {
		if awayTurns == 0 {
			continue
		}
		for i, homeTurns := range g.homeTurns {
			if homeTurns > 0 {
				total.add(g.score(i, j), float64(homeTurns*awayTurns)/(turns*turns))
			}
		}
	}
	return total
}

func (c *fastCoach) Plan(home, away Team) Plan {
	var g menuGame
	c.solve(&home, &away, &g)
	var p Plan
	for i, count := range g.homeTurns {
		if count > 0 {
			p.Home = append(p.Home, Choice{c.home[i].lineup(&home), float64(count) / turns})
		}
	}
	for j, count := range g.awayTurns {
		if count > 0 {
			sent := c.away[j].lineup(&away)
			answers := make([][LineCount]float64, len(p.Home))
			for i, h := range p.Home {
				answers[i][c.rules.bestAnswer(h.Lines, sent)] = 1
			}
			p.Openings = append(p.Openings, Opening{[]Choice{{sent, float64(count) / turns}}, answers})
		}
	}
	return p
}

// bestAnswer returns home's best answer to the first line of a lineup that it expects.
func (r *Rules) bestAnswer(home, expected Lineup) int {
	best, bestScore := 0, r.lookUpGame(home, expected, 0)
	for answer := 1; answer < LineCount; answer++ {
		if s := r.lookUpGame(home, expected, answer); s.better(bestScore) {
			best, bestScore = answer, s
		}
	}
	return best
}
