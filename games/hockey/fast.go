package hockey

import "slices"

// The fastCoach gives each side a short menu of ways to form lines, and mixes
// them to suit the two teams. Both sides know both menus, but not what the
// other has drawn from its own. Away's lineups all start with different lines,
// so home answers the first on the guess that the rest follows the menu.
type fastCoach struct {
	table func() *table
	menus *menus
}

// menuSize is the number of bytes in a word, so that all of home's lineups are weighed at once.
const menuSize = 8

// A pattern lists the players of each line by rank, from 0 for the strongest.
type pattern [lineCount][lineSize]uint8

type menus struct{ home, away [menuSize]pattern }

// tunedMenus give each player's line, strongest player first. Away sends line a
// first. TestTuneMenus found them.
var tunedMenus = menus{
	home: patterns(
		"aaaaabbbbbccccc", "cbaaabbbbccccaa", "cbaaabacacbbbcc", "aaaaacbbbbbcccc",
		"aabbbabbaaccccc", "aaabbbbaccccbac", "abaacbbacbabccc", "aacabbbbcbccaca",
	),
	away: patterns(
		"ccaaabbbbbaaccc", "bbbaaaaacccbbcc", "aabccbcbaaabbcc", "acacbbbacbacbac",
		"babaaabbbaccccc", "acbbbbbccaaaacc", "cccccbaaaaabbbb", "bbbbcaaacbccaca",
	),
}

func patterns(spelled ...string) (menu [menuSize]pattern) {
	for i, letters := range spelled {
		var filled [lineCount]int
		for rank, letter := range letters {
			l := letter - 'a'
			menu[i][l][filled[l]] = uint8(rank)
			filled[l]++
		}
	}
	return menu
}

func (p *pattern) lineup(players team) (lines lineup) {
	for l, ranks := range p {
		for i, rank := range ranks {
			lines[l][i] = players[rank]
		}
	}
	return lines
}

// numberLines writes the table's numbers for the lines that a menu makes of a team.
func (t *table) numberLines(menu *[menuSize]pattern, players *team, numbers *[menuSize]split) {
	var terms [lineSize][16]uint16 // by place in the line, then rank
	for rank, skill := range players {
		for place := range terms {
			terms[place][rank] = uint16(multisets[lineSize-place][skill-t.least])
		}
	}
	for i := range menu {
		for l := range menu[i] {
			r := &menu[i][l]
			numbers[i][l] = terms[0][r[0]&15] + terms[1][r[1]&15] + terms[2][r[2]&15] + terms[3][r[3]&15] + terms[4][r[4]&15]
		}
	}
}

// A menuGame is the game between the two menus.
type menuGame struct {
	home, away [menuSize]split // lines as the table numbers them
	// payoffs has a word for each of away's lineups, and in it a byte for each
	// of home's: its net goals plus teamSize.
	payoffs [menuSize]uint64
	// homeDraws and awayDraws are the two mixes, in parts of draws.
	homeDraws, awayDraws [menuSize]int32
}

// The mixes count draws turns of fictitious play, after some to warm up. With a
// power of two every chance is a binary fraction, so sums are exact.
const (
	warmUp = 8
	draws  = 32
)

func (c fastCoach) name() string  { return "fast coach" }
func (c fastCoach) cost() float64 { return 1500 }

func (c fastCoach) solve(t *table, home, away *team, g *menuGame) {
	t.numberLines(&c.menus.home, home, &g.home)
	t.numberLines(&c.menus.away, away, &g.away)
	for j, lines := range g.away {
		if slices.ContainsFunc(g.away[:j], func(earlier split) bool { return earlier[0] == lines[0] }) {
			g.payoffs[j] = g.payoffs[0] // a tie goes to the earlier lineup, so this one is never drawn
		} else {
			g.payoffs[j] = g.weigh(t, lines)
		}
	}
	g.mix()
}

// weigh returns the payoffs of all home's lineups against one of away's.
func (g *menuGame) weigh(t *table, away split) uint64 {
	a1, b1, c1 := g.rounds(t.row(away[0]))
	a2, b2, c2 := g.rounds(t.row(away[1]))
	a3, b3, c3 := g.rounds(t.row(away[2]))
	return greater(a1+greater(b2+c3, c2+b3), greater(b1+greater(a2+c3, c2+a3), c1+greater(a2+b3, b2+a3)))
}

// rounds returns the payoffs of home's first, second and third lines in a row
// of the table, a byte for each lineup.
func (g *menuGame) rounds(row []tally) (a, b, c uint64) {
	for i := menuSize - 1; i >= 0; i-- {
		lines := &g.home[i]
		a = a<<8 | uint64(row[lines[0]])
		b = b<<8 | uint64(row[lines[1]])
		c = c<<8 | uint64(row[lines[2]])
	}
	const nets = (0xff / netStep) * lowBits
	return a / netStep & nets, b / netStep & nets, c / netStep & nets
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
			step := int32(payoff(payoffs, i)) * menuSize
			forHome[j][i], forAway[i][j] = -step, step
		}
	}
	j := int32(0)
	for turn := range warmUp + draws {
		i := bestReply(&home, &forHome[j&(menuSize-1)])
		j = bestReply(&away, &forAway[i&(menuSize-1)])
		if turn >= warmUp {
			g.homeDraws[i]++
			g.awayDraws[j]++
		}
	}
}

// bestReply adds steps to totals, and returns the index of the least.
func bestReply(t, steps *[menuSize]int32) int32 {
	a, b, c, d := t[0]+steps[0], t[1]+steps[1], t[2]+steps[2], t[3]+steps[3]
	e, f, g, h := t[4]+steps[4], t[5]+steps[5], t[6]+steps[6], t[7]+steps[7]
	t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7] = a, b, c, d, e, f, g, h
	return min(min(min(a, b), min(c, d)), min(min(e, f), min(g, h))) & (menuSize - 1)
}

func (c fastCoach) odds(home, away team) odds {
	var g menuGame
	t := c.table()
	c.solve(t, &home, &away, &g)
	var total odds
	for j, awayDraws := range g.awayDraws {
		if awayDraws == 0 {
			continue
		}
		for i, homeDraws := range g.homeDraws {
			if homeDraws > 0 {
				total.add(t.bestGame(g.home[i], g.away[j]), float64(homeDraws*awayDraws)/(draws*draws))
			}
		}
	}
	return total
}

// bestGame returns the score when home makes its best answer. Lines are given by number.
func (t *table) bestGame(home, away split) score {
	// Three tallies would carry from goals into net goals, so these have a byte for each.
	widen := func(row []tally, line uint16) int { return int(row[line]/netStep)<<8 | int(row[line]%netStep) }
	first, second, third := t.row(away[0]), t.row(away[1]), t.row(away[2])
	a2, b2, c2 := widen(second, home[0]), widen(second, home[1]), widen(second, home[2])
	a3, b3, c3 := widen(third, home[0]), widen(third, home[1]), widen(third, home[2])
	best := max(
		widen(first, home[0])+max(b2+c3, c2+b3),
		widen(first, home[1])+max(a2+c3, c2+a3),
		widen(first, home[2])+max(a2+b3, b2+a3),
	)
	goals, net := best&0xff, best>>8-teamSize
	return score{goals, goals - net}
}

func (c fastCoach) plan(home, away team) plan {
	var g menuGame
	t := c.table()
	c.solve(t, &home, &away, &g)
	var p plan
	for i, count := range g.homeDraws {
		if count > 0 {
			p.home = append(p.home, choice{c.menus.home[i].lineup(home), float64(count) / draws})
		}
	}
	for j, count := range g.awayDraws {
		if count > 0 {
			sent := c.menus.away[j].lineup(away)
			answers := make([][lineCount]float64, len(p.home))
			for i, h := range p.home {
				answers[i][t.bestAnswer(h.lines, sent)] = 1
			}
			p.openings = append(p.openings, opening{[]choice{{sent, float64(count) / draws}}, answers})
		}
	}
	return p
}

// bestAnswer returns home's best answer to the first line of a lineup that it expects.
func (t *table) bestAnswer(home, expected lineup) int {
	best := 0
	for answer := 1; answer < lineCount; answer++ {
		if t.game(home, expected, answer).better(t.game(home, expected, best)) {
			best = answer
		}
	}
	return best
}
