package coach

import "slices"

// This file serves a coach who plays one side only, and meets lines that no plan foresaw.

// Sorted returns the line strongest first.
func (l Line) Sorted() Line {
	slices.Sort(l[:])
	slices.Reverse(l[:])
	return l
}

// Without returns the players who are left once some lines have played, or false if they cannot form those lines.
func (t Team) Without(lines ...Line) ([]uint8, bool) {
	left := t[:]
	for _, l := range lines {
		for _, skill := range l {
			i := slices.Index(left, skill)
			if i < 0 {
				return nil, false
			}
			left = slices.Delete(left, i, i+1)
		}
	}
	return left, true
}

// Completions lists a team's lineups that start with one of its lines. The other two come in one order only.
func (t Team) Completions(first Line) (all []Lineup) {
	rest, _ := t.Without(first)
	// The list is in order of strength, so a line's complement is as far from the other end.
	lines := Lines(rest)
	for i := range (len(lines) + 1) / 2 {
		all = append(all, Lineup{first, lines[i], lines[len(lines)-1-i]})
	}
	return all
}

// Splits returns every line that a team can form, and every three of them that use each player once.
func (t Team) Splits() ([]Line, [][LineCount]uint16) {
	all := newLineups(t)
	return all.lines, all.splits
}

// Away lists all of away's choices.
func (p Plan) Away() (choices []Choice) {
	for _, o := range p.Openings {
		choices = append(choices, o.Away...)
	}
	return choices
}

// Answers returns the chances that each of home's choices answers a first line
// with each of its lines. For a line outside the plan, they are the answers that
// guarantee most, however away has split the rest. In an equilibrium that is at
// least the value of the game.
func (r *Rules) Answers(p Plan, away Team, first Line) ([][LineCount]float64, error) {
	for _, o := range p.Openings {
		if o.Away[0].Lines[0] == first {
			return o.Answers, nil
		}
	}
	awayLines, splits := []Line(nil), []split(nil)
	for _, lineup := range away.Completions(first) {
		splits = append(splits, appendLineup(&awayLines, lineup))
	}
	homeLines, mix, chances := []Line(nil), []split(nil), []float64(nil)
	for _, c := range p.Home {
		mix, chances = append(mix, appendLineup(&homeLines, c.Lines)), append(chances, c.Chance)
	}
	var a answerer
	a.setMix(r.LookUpAll(homeLines, awayLines), mix, chances)
	return a.answers(splits)
}

// appendLineup adds a lineup's lines to a list, and returns their places.
func appendLineup(lines *[]Line, l Lineup) split {
	n := uint16(len(*lines))
	*lines = append(*lines, l[:]...)
	return split{n, n + 1, n + 2}
}

// BestAnswer returns which of home's lines does best against a first line, given
// the chances of the lineups that start with it.
func (r *Rules) BestAnswer(home Lineup, expected []Choice) int {
	var nets [LineCount]float64
	for _, away := range expected {
		for answer := range nets {
			nets[answer] += float64(away.Chance * float64(r.lookUpGame(home, away.Lines, answer).Net()))
		}
	}
	return slices.Index(nets[:], slices.Max(nets[:]))
}

// BestAtHome returns the lineup that does best against away's choices, whose
// chances add up to 1, and its expected net goals. The solver's search for
// home's replies rounds differently, so using it here would break ties another
// way and change seeded series.
func (r *Rules) BestAtHome(home Team, expected []Choice) (best Lineup, net float64) {
	expected = slices.Clone(expected)
	slices.SortStableFunc(expected, func(a, b Choice) int { return slices.Compare(a.Lines[0][:], b.Lines[0][:]) })
	var sent []Line
	for _, away := range expected {
		sent = append(sent, away.Lines[:]...)
	}
	all := newLineups(home)
	rounds, most := r.LookUpAll(all.lines, sent), -1.0
	blocks := make([]block, len(sent))
	for group := range slices.Chunk(all.splits, groupSize) {
		groupRounds(blocks, rounds, group)
		var totals, a, b, c [groupSize]float64
		for k := range expected {
			byA, byB, byC := finish(&blocks[LineCount*k], &blocks[LineCount*k+1], &blocks[LineCount*k+2])
			for i := range totals {
				a[i] += float64(expected[k].Chance * float64(byteAt(byA, i)))
				b[i] += float64(expected[k].Chance * float64(byteAt(byB, i)))
				c[i] += float64(expected[k].Chance * float64(byteAt(byC, i)))
			}
			// One answer must serve all the lineups that share a first line.
			if k+1 == len(expected) || sent[LineCount*(k+1)] != sent[LineCount*k] {
				for i := range totals {
					totals[i], a[i], b[i], c[i] = totals[i]+max(a[i], b[i], c[i]), 0, 0, 0
				}
			}
		}
		for i, s := range group {
			if totals[i] > most {
				best, most = all.lineup(s), totals[i]
			}
		}
	}
	return best, most - TeamSize
}
