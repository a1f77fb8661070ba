package coach

import (
	"math/bits"
	"sync"
)

// A round depends only on who can score against whom. With both lines strongest
// first, that is two staircases: for each of away's players, how many of home's
// would score against that player, and how many would at least not concede.
// There are 252 staircases, so one small table serves any lines under any rules.
//
// A staircase is numbered by adding up stair[place][count] over away's places:
// the combinatorial number system (Knuth, TAOCP 7.2.1.3).
var stair = func() (terms [LineSize][LineSize + 1]uint16) {
	for place := range terms {
		for count := 1; count <= LineSize; count++ {
			if terms[place][count] = terms[place][count-1]; place == 0 {
				terms[place][count]++
			} else {
				terms[place][count] += terms[place-1][count]
			}
		}
	}
	return terms
}()

// A shape is the two staircases of a round, a byte each.
type shape = uint16

// shapeTerm returns what away's player in one place adds to a shape.
func shapeTerm(place, scorers, holders int) shape {
	return stair[place][scorers]<<8 | stair[place][holders]
}

// matchUp counts the players of home's who would score against one of away's,
// and those who would not concede.
func (r *Rules) matchUp(home []uint8, away uint8) (scorers, holders int) {
	for _, skill := range home {
		lead := int(skill) - int(away)
		if lead >= r.Margin {
			scorers++
		}
		if lead > -r.Margin {
			holders++
		}
	}
	return scorers, holders
}

// A tally is a round's score, packed so that home prefers the greater:
// netStep·(net goals + LineSize) + home's goals.
type tally = uint8

const netStep = 8

func untally(t tally) Score {
	home := int(t % netStep)
	return Score{home, home - (int(t/netStep) - LineSize)}
}

// tallies returns the result of each shape of round under home's best arrangement.
var tallies = sync.OnceValue(func() *[1 << 16]tally {
	table := new([1 << 16]tally)
	// best[used] is the most that a set of home's players earns against as many of away's strongest.
	var best [1 << LineSize]tally
	var bySize [LineSize + 1][]uint
	for used := range uint(len(best)) {
		bySize[bits.OnesCount(used)] = append(bySize[bits.OnesCount(used)], used)
	}
	var extend func(place, leastScorers, leastHolders int, partial shape)
	extend = func(place, leastScorers, leastHolders int, partial shape) {
		if place == LineSize {
			table[partial] = best[len(best)-1]
			return
		}
		for scorers := leastScorers; scorers <= LineSize; scorers++ {
			for holders := max(scorers, leastHolders); holders <= LineSize; holders++ {
				for _, used := range bySize[place+1] {
					best[used] = 0
					for left := used; left != 0; left &= left - 1 {
						player := bits.TrailingZeros(left)
						best[used] = max(best[used], best[used&^(1<<player)]+faceOffTally(player, scorers, holders))
					}
				}
				extend(place+1, scorers, holders, partial+shapeTerm(place, scorers, holders))
			}
		}
	}
	extend(0, 0, 0, 0)
	return table
})

// faceOffTally returns what home's player in one place adds to a tally.
func faceOffTally(place, scorers, holders int) tally {
	switch {
	case place < scorers:
		return 2*netStep + 1
	case place < holders:
		return netStep
	}
	return 0
}

// LookUpRound returns the score of two lines under home's best arrangement.
func (r *Rules) LookUpRound(home, away Line) Score {
	var s shape
	for place, skill := range away {
		scorers, holders := r.matchUp(home[:], skill)
		s += shapeTerm(place, scorers, holders)
	}
	return untally(tallies()[s])
}

// lookUpGame returns the score that Rounds gives.
func (r *Rules) lookUpGame(home, away Lineup, answer int) Score {
	second, third := home[(answer+1)%LineCount], home[(answer+2)%LineCount]
	rest := r.LookUpRound(second, away[1]).plus(r.LookUpRound(third, away[2]))
	if swapped := r.LookUpRound(third, away[1]).plus(r.LookUpRound(second, away[2])); swapped.better(rest) {
		rest = swapped
	}
	return r.LookUpRound(home[answer], away[0]).plus(rest)
}

// LookUpAll returns home's net goals plus LineSize for every pair of lines, a
// row for each of away's.
func (r *Rules) LookUpAll(home, away []Line) [][]uint8 {
	var terms [LineSize][TopSkill + 1][]shape // for each of home's lines
	term := func(place int, skill uint8) []shape {
		if terms[place][skill] == nil {
			terms[place][skill] = make([]shape, len(home))
			for i := range home {
				scorers, holders := r.matchUp(home[i][:], skill)
				terms[place][skill][i] = shapeTerm(place, scorers, holders)
			}
		}
		return terms[place][skill]
	}
	table, rows, cells := tallies(), make([][]uint8, len(away)), make([]uint8, len(away)*len(home))
	for j, l := range away {
		row := cells[j*len(home):][:len(home)]
		a, b, c, d, e := term(0, l[0]), term(1, l[1]), term(2, l[2]), term(3, l[3]), term(4, l[4])
		a, b, c, d, e = a[:len(row)], b[:len(row)], c[:len(row)], d[:len(row)], e[:len(row)] // spares bounds checks
		for i := range row {
			row[i] = table[a[i]+b[i]+c[i]+d[i]+e[i]] / netStep
		}
		rows[j] = row
	}
	return rows
}

// Masks for working on the eight bytes of a word at once.
const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// greater returns the greater of each pair of bytes, all below 128.
func greater(a, b uint64) uint64 {
	excess := (a | highBits) - b
	keep := excess & highBits
	return b + excess&(keep-keep>>7)
}

// byteAt returns one byte of a word, from 0 for the lowest.
func byteAt(word uint64, i int) int { return int(uint8(word >> (8 * i))) }
